//! The records that are loaded, and the bodies made from them.

use std::fmt::Write;
use std::sync::Arc;

use dat::{Dat, DatError};
use motion_table::{
    Animation, AnimationId, MotionTable, Record, RecordError, RecordKind, Setup, SetupId, TableId,
};
use rustc_hash::{FxHashMap, FxHashSet};
use sequencer::{Reel, Rig, RigError, Settings};

use crate::{Body, body};

/// Motion tables, animations and setups, and the [`Body`]s that are prepared from them once and
/// shared. It does no I/O: the host brings the bytes, from a [`Dat`] or from anywhere else.
///
/// ```
/// # use acmotion::records::{AnimationBuilder, Clip, TableBuilder};
/// # use acmotion::{MotionCommand as M, *};
/// # let (table, idle) = (TableId(0x0900_0001), AnimationId(0x0300_0001));
/// # let fetch = |id: u32| if id == idle.0 { AnimationBuilder::new(idle, 1, 8).build().to_bytes() } else {
/// #     TableBuilder::new(table, M::NON_COMBAT).cycle(M::NON_COMBAT, M::READY, Clip::whole(idle, 30.0)).build().to_bytes()
/// # };
/// let mut library = Library::new();
/// library.add_record(&fetch(table.0)?)?;
/// for id in library.missing(Some(table), None) {
///     library.add_record(&fetch(id)?)?;
/// }
/// let body = library.body(Some(table), None)?;
/// assert_eq!(body.rig().table_id(), Some(table));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Library {
    settings: Settings,
    skips_poses: bool,
    tables: FxHashMap<TableId, Arc<MotionTable>>,
    reels: FxHashMap<AnimationId, Reel>,
    setups: FxHashMap<SetupId, Arc<Setup>>,
    unavailable: FxHashSet<u32>,
    rigs: FxHashMap<Source, Arc<Rig>>,
}

/// A table that is never available. Naming it gives a body that does without its setup's own.
pub(crate) const NO_TABLE: TableId = TableId(u32::MAX);

/// What a rig is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Source {
    Table(TableId),
    Scenery(Option<AnimationId>),
}

/// Why records could not be loaded, or a body made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The container is damaged.
    #[error(transparent)]
    Dat(#[from] DatError),
    /// A record is malformed.
    #[error(transparent)]
    Record(#[from] RecordError),
    /// A record is well formed, but would poison playback.
    #[error(transparent)]
    Unfit(#[from] RigError),
    /// These records are needed, and are neither in the library nor in the file.
    #[error("missing records:{}", list(.0))]
    Missing(Vec<u32>),
    /// The file holds a record under another's id.
    #[error("record 0x{id:08X} says that it is 0x{found:08X}")]
    WrongId {
        /// The id asked for.
        id: u32,
        /// The id at the start of its bytes.
        found: u32,
    },
}

pub(crate) fn list(ids: &[u32]) -> String {
    ids.iter().fold(String::new(), |mut text, &id| {
        let kind = RecordKind::of(id).map_or_else(|| "record".to_owned(), |kind| kind.to_string());
        let _ = write!(
            text,
            "{} {kind} 0x{id:08X}",
            if text.is_empty() { "" } else { "," }
        );
        text
    })
}

impl Library {
    /// An empty library with the default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty library whose bodies play by `settings`.
    pub fn with_settings(settings: Settings) -> Self {
        Self {
            settings,
            ..Self::default()
        }
    }

    /// The same, but reading animations without their part frames. They play identically and load
    /// in a fraction of the time and memory, but give no poses: for servers and bots.
    #[must_use]
    pub fn without_poses(self) -> Self {
        Self {
            skips_poses: true,
            ..self
        }
    }

    /// The settings that its bodies play by.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Adds a table, an animation or a setup from its bytes, and returns its id.
    pub fn add_record(&mut self, bytes: &[u8]) -> Result<u32, LoadError> {
        self.add(self.parse(bytes)?)
    }

    /// Adds a record, in place of any with its id; actors that exist keep the old one, and a
    /// body that uses the new one counts as another table to them. A mesh is accepted and not kept.
    pub fn add(&mut self, record: impl Into<Record>) -> Result<u32, LoadError> {
        let record = record.into();
        let id = record.id();
        let replaced = match record {
            Record::Table(table) => {
                Rig::check(&table)?;
                self.tables.insert(table.id, Arc::new(table)).is_some()
            }
            Record::Animation(animation) => self
                .reels
                .insert(animation.id, Reel::new(animation)?)
                .is_some(),
            Record::Setup(mut setup) => {
                body::make_usable(&mut setup);
                self.setups.insert(setup.id, Arc::new(setup));
                false
            }
            _ => false,
        };
        if self.unavailable.remove(&id) || replaced {
            // Actors know their own table by its rig, so the other rigs must stay.
            let uses_it = |table: &Arc<MotionTable>| {
                table.id.0 == id || table.animations().contains(&AnimationId(id))
            };
            self.rigs.retain(|source, _| match source {
                Source::Table(table) => !self.tables.get(table).is_some_and(uses_it),
                Source::Scenery(animation) => *animation != Some(AnimationId(id)),
            });
        }
        Ok(id)
    }

    /// Says that a record will not come, so that bodies do without it as retail's do (P8).
    /// [`Rig::missing`] lists the animations that a table then lacks.
    pub fn mark_unavailable(&mut self, id: u32) {
        self.unavailable.insert(id);
    }

    /// Whether a record is loaded.
    pub fn contains(&self, id: u32) -> bool {
        self.tables.contains_key(&TableId(id))
            || self.reels.contains_key(&AnimationId(id))
            || self.setups.contains_key(&SetupId(id))
    }

    /// A loaded table.
    pub fn table(&self, id: TableId) -> Option<&MotionTable> {
        self.tables.get(&id).map(Arc::as_ref)
    }

    /// A loaded animation.
    pub fn animation(&self, id: AnimationId) -> Option<&Reel> {
        self.reels.get(&id)
    }

    /// The records that [`body`](Self::body) still needs. Adding them can bring more to light:
    /// a setup names a table, and a table its animations.
    pub fn missing(&self, table: Option<TableId>, setup: Option<SetupId>) -> Vec<u32> {
        let source = self.source(table, setup);
        let mut needed: Vec<u32> = setup
            .filter(|id| !self.setups.contains_key(id))
            .map(|id| id.0)
            .into_iter()
            .collect();
        let mut want =
            |id: AnimationId| needed.extend((!self.reels.contains_key(&id)).then_some(id.0));
        match source {
            _ if self.rigs.contains_key(&source) => {}
            Source::Scenery(animation) => animation.into_iter().for_each(want),
            Source::Table(id) => match self.tables.get(&id) {
                Some(table) => table.animations().into_iter().for_each(&mut want),
                None => needed.push(id.0),
            },
        }
        needed.retain(|id| !self.unavailable.contains(id));
        needed
    }

    /// A body from loaded records. Without a table it takes the setup's own, or else loops the
    /// setup's default animation (I43, P30). Missing records are an error that lists them.
    pub fn body(
        &mut self,
        table: Option<TableId>,
        setup: Option<SetupId>,
    ) -> Result<Body, LoadError> {
        let missing = self.missing(table, setup);
        if !missing.is_empty() {
            return Err(LoadError::Missing(missing));
        }
        let source = self.source(table, setup);
        let rig = match self.rigs.get(&source) {
            Some(rig) => rig.clone(),
            None => self.prepare(source)?,
        };
        Ok(Body {
            rig,
            setup: setup.and_then(|id| self.setups.get(&id).cloned()),
        })
    }

    /// Reads what a body needs from a file, and makes it. An error changes nothing.
    pub fn load<B: AsRef<[u8]>>(
        &mut self,
        dat: &Dat<B>,
        table: Option<TableId>,
        setup: Option<SetupId>,
    ) -> Result<Body, LoadError> {
        let mut added = Vec::new();
        let body = self
            .read_missing(dat, table, setup, &mut added)
            .and_then(|()| self.body(table, setup));
        if body.is_err() {
            for id in added {
                self.tables.remove(&TableId(id));
                self.reels.remove(&AnimationId(id));
                self.setups.remove(&SetupId(id));
            }
        }
        body
    }

    /// Adds every needed record that the file has, and notes each in `added`.
    pub(crate) fn read_missing<B: AsRef<[u8]>>(
        &mut self,
        dat: &Dat<B>,
        table: Option<TableId>,
        setup: Option<SetupId>,
        added: &mut Vec<u32>,
    ) -> Result<(), LoadError> {
        loop {
            let before = added.len();
            for id in self.missing(table, setup) {
                if self.read(dat, id)? {
                    added.push(id);
                }
            }
            if added.len() == before {
                return Ok(());
            }
        }
    }

    fn parse(&self, bytes: &[u8]) -> Result<Record, RecordError> {
        let kind = bytes
            .first_chunk()
            .and_then(|&id| RecordKind::of(u32::from_le_bytes(id)));
        if self.skips_poses && kind == Some(RecordKind::Animation) {
            Animation::from_bytes_without_part_frames(bytes).map(Record::from)
        } else {
            Record::from_bytes(bytes)
        }
    }

    /// Adds a missing record from a file, and says whether the file had it.
    pub(crate) fn read<B: AsRef<[u8]>>(
        &mut self,
        dat: &Dat<B>,
        id: u32,
    ) -> Result<bool, LoadError> {
        // An id of the wrong kind, such as a mesh's named as an animation, stays missing.
        let playable = matches!(
            RecordKind::of(id),
            Some(RecordKind::Table | RecordKind::Animation | RecordKind::Setup)
        );
        let Some(bytes) = dat.read(id)?.filter(|_| playable && !self.contains(id)) else {
            return Ok(false);
        };
        let record = self.parse(&bytes)?;
        if record.id() != id {
            return Err(LoadError::WrongId {
                id,
                found: record.id(),
            });
        }
        self.add(record).map(|_| true)
    }

    fn source(&self, table: Option<TableId>, setup: Option<SetupId>) -> Source {
        let setup = setup.and_then(|id| self.setups.get(&id));
        let table = table.or_else(|| setup?.default_table);
        let table = table.filter(|&id| id != NO_TABLE);
        let table =
            table.filter(|id| self.tables.contains_key(id) || !self.unavailable.contains(&id.0));
        table.map_or_else(
            || Source::Scenery(setup.and_then(|setup| setup.default_animation)),
            Source::Table,
        )
    }

    fn prepare(&mut self, source: Source) -> Result<Arc<Rig>, LoadError> {
        let reel = |id| self.reels.get(&id).cloned();
        let rig = Arc::new(match source {
            Source::Table(id) => {
                let table = self
                    .tables
                    .get(&id)
                    .ok_or_else(|| LoadError::Missing(vec![id.0]))?;
                Rig::lenient(table, reel, self.settings)?
            }
            Source::Scenery(animation) => Rig::scenery(animation.and_then(reel), self.settings),
        });
        self.rigs.insert(source, rig.clone());
        Ok(rig)
    }
}
