//! Records that the host can fetch again, and which are therefore given back when unused.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use motion_table::{AnimationId, RecordKind, ScriptId, ScriptTableId, SetupId, TableId};
use rustc_hash::FxHashSet;

use super::needs::Source;
use super::{Library, LoadError};

/// The sweeps in a row that a record must go unused for. With one a minute, that is two minutes at least.
const MAX_IDLE: u8 = 3;

/// The sweeps since a record was last used. Scripts are used through a shared library.
#[derive(Debug, Default)]
pub(super) struct Idle(AtomicU8);

impl Clone for Idle {
    fn clone(&self) -> Self {
        Self(self.0.load(Relaxed).into())
    }
}

impl Library {
    /// [`add_record`](Self::add_record) for a record that you can fetch again. A
    /// [`World`](crate::World) gives it back once no object has used it for two to three minutes, and
    /// asks for it again when one needs it. A record that you have added, or made a
    /// [`body`](Self::body) from, is never given back.
    pub fn cache_record(&mut self, bytes: &[u8]) -> Result<u32, LoadError> {
        let record = self.parse(bytes)?;
        let is_kept = self.contains(record.id()) && !self.cached.contains_key(&record.id());
        let id = self.add(record)?;
        if !is_kept && self.contains(id) {
            self.cached.insert(id, Idle::default());
        }
        Ok(id)
    }

    /// Caches what a file holds for a missing record, and says whether that is one.
    pub(crate) fn cache(&mut self, id: u32, bytes: Option<&[u8]>) -> Result<bool, LoadError> {
        let is_read = self.take(id, bytes)?;
        if is_read {
            self.cached.insert(id, Idle::default());
        }
        Ok(is_read)
    }

    pub(super) fn note_use(&self, id: u32) {
        if let Some(idle) = self.cached.get(&id) {
            idle.0.store(0, Relaxed);
        }
    }

    /// What a table or a setup names stays for as long as it does, so only those two are noted.
    pub(super) fn note_body_use(&self, table: Option<TableId>, setup: Option<SetupId>) {
        table.inspect(|id| self.note_use(id.0));
        setup.inspect(|id| self.note_use(id.0));
    }

    /// Keeps a body's records for good.
    pub(super) fn keep_body(&mut self, table: Option<TableId>, setup: Option<SetupId>) {
        table.and_then(|id| self.cached.remove(&id.0));
        setup.and_then(|id| self.cached.remove(&id.0));
    }

    /// Gives back the cached records that have gone unused for long enough. These bodies are in use.
    /// It allocates only if something goes.
    pub(crate) fn sweep(
        &mut self,
        bodies: impl Iterator<Item = (Option<TableId>, Option<SetupId>)>,
    ) {
        if self.cached.is_empty() {
            return;
        }
        for idle in self.cached.values_mut() {
            *idle.0.get_mut() = idle.0.get_mut().saturating_add(1);
        }
        bodies.for_each(|(table, setup)| self.note_body_use(table, setup));
        let lost_setups = self.give_back(|id| RecordKind::of(id) == Some(RecordKind::Setup));
        for setup in self.setups.values() {
            self.note_body_use(setup.default_table, None);
        }
        let lost_others = self.give_back(|id| RecordKind::of(id) != Some(RecordKind::Animation));
        if lost_setups || lost_others {
            let of_setups = (self.setups.values()).filter_map(|setup| setup.default_animation);
            let of_tables = self.tables.values().flat_map(|table| table.animations());
            let named: FxHashSet<u32> = of_setups.chain(of_tables).map(|id| id.0).collect();
            self.give_back(|id| !named.contains(&id));
        }
    }

    /// Removes the idle records that `may_go`, and says whether there were any.
    fn give_back(&mut self, may_go: impl Fn(u32) -> bool) -> bool {
        let gone: Vec<u32> = (self.cached)
            .extract_if(|&id, idle| *idle.0.get_mut() >= MAX_IDLE && may_go(id))
            .map(|(id, _)| id)
            .collect();
        for &id in &gone {
            self.remove(id);
            // If it was added twice, it has a mark, which would now say that it will never come.
            self.unavailable.remove(&id);
        }
        !gone.is_empty()
    }

    /// Removes a record, and any rig that is prepared from it alone.
    pub(super) fn remove(&mut self, id: u32) {
        self.spare_rigs.take();
        if self.tables.remove(&TableId(id)).is_some() {
            self.rigs.remove(&Source::Table(TableId(id)));
        }
        if self.reels.remove(&AnimationId(id)).is_some() {
            self.rigs.remove(&Source::Scenery(Some(AnimationId(id))));
        }
        self.setups.remove(&SetupId(id));
        self.scripts.remove(&ScriptId(id));
        self.script_tables.remove(&ScriptTableId(id));
    }
}
