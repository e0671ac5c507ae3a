//! Which records a body needs, and which of those will never come.

use motion_table::{AnimationId, RecordKind, SetupId, TableId};

use super::scripts::is_mesh;
use super::{Library, LoadError};

/// The ids that are kept as unavailable, since a server can name any number. A client meets a few,
/// and the game's whole file has some 80,000 records of every kind.
const MAX_UNAVAILABLE: usize = 65_536;

/// A table that is never available. Naming it gives a body that does without its setup's own.
pub(crate) const NO_TABLE: TableId = TableId(u32::MAX);

/// What a rig is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Source {
    Table(TableId),
    Scenery(Option<AnimationId>),
}

impl Library {
    /// The records that [`body`](Self::body) still needs. Adding them can bring more to light:
    /// a setup names a table, and a table its animations.
    pub fn missing(&self, table: Option<TableId>, setup: Option<SetupId>) -> Vec<u32> {
        let animations = match self.source(table, setup) {
            source if self.rigs.contains_key(&source) => Vec::new(),
            Source::Scenery(animation) => Vec::from_iter(animation),
            Source::Table(id) => self
                .table(id)
                .map_or_else(Vec::new, |table| table.animations()),
        };
        let animations = animations
            .into_iter()
            .filter(|id| !self.reels.contains_key(id));
        let table = self
            .named_table(table, setup)
            .filter(|id| !self.tables.contains_key(id));
        let setup = setup.filter(|id| !self.setups.contains_key(id) && !is_mesh(id.0));
        (setup.map(|id| id.0).into_iter())
            .chain(table.map(|id| id.0))
            .chain(animations.map(|id| id.0))
            .filter(|id| !self.unavailable.contains(id))
            .collect()
    }

    /// Says that a record will not come, so that bodies do without it as retail's do (P8).
    /// [`Rig::missing`](crate::Rig::missing) lists the animations that a table then lacks.
    ///
    /// Once over 65,536 ids are marked, those that are not in use are forgotten, and are listed as
    /// missing again when they are next needed.
    pub fn mark_unavailable(&mut self, id: u32) {
        self.unavailable.insert(id);
    }

    /// Past the limit, keeps only the marks that these bodies need. It is not done while marking,
    /// where a body's later marks could push out its earlier ones without end.
    pub(crate) fn limit_unavailable(
        &mut self,
        bodies: impl IntoIterator<Item = (Option<TableId>, Option<SetupId>)>,
    ) {
        if self.unavailable.len() <= MAX_UNAVAILABLE {
            return;
        }
        let marked = std::mem::take(&mut self.unavailable);
        for (table, setup) in bodies {
            // Doing without a table brings the setup's default animation to light.
            for _ in 0..2 {
                let ids = self.missing(table, setup).into_iter();
                self.unavailable
                    .extend(ids.filter(|id| marked.contains(id)));
            }
        }
    }

    /// Refuses a caller's id that no record of its kind could have.
    pub(super) fn check_kinds(
        &self,
        table: Option<TableId>,
        setup: Option<SetupId>,
    ) -> Result<(), LoadError> {
        let check = |id: Option<u32>, expected| match id {
            Some(id) if RecordKind::of(id) != Some(expected) => {
                Err(LoadError::WrongKind { id, expected })
            }
            _ => Ok(()),
        };
        let setup = setup.filter(|id| !self.setups.contains_key(id) && !is_mesh(id.0));
        let table = table.filter(|id| *id != NO_TABLE && !self.tables.contains_key(id));
        check(setup.map(|id| id.0), RecordKind::Setup)?;
        check(table.map(|id| id.0), RecordKind::Table)
    }

    pub(super) fn source(&self, table: Option<TableId>, setup: Option<SetupId>) -> Source {
        match self.named_table(table, setup) {
            Some(id) if self.tables.contains_key(&id) || !self.unavailable.contains(&id.0) => {
                Source::Table(id)
            }
            _ => Source::Scenery(setup.and_then(|id| self.setups.get(&id)?.default_animation)),
        }
    }

    fn named_table(&self, table: Option<TableId>, setup: Option<SetupId>) -> Option<TableId> {
        let table = table.or_else(|| self.setups.get(&setup?)?.default_table);
        table.filter(|&id| id != NO_TABLE)
    }
}
