//! Bodies from a library that several threads are reading.

use std::sync::{Arc, OnceLock};

use motion_table::{SetupId, TableId};
use rustc_hash::FxHashMap;
use sequencer::Rig;

use super::needs::Source;
use super::{Library, LoadError};
use crate::Body;

/// A place for each table's rig that can be filled through a shared library. Any change of the
/// records empties it.
pub(super) type SpareRigs = OnceLock<FxHashMap<TableId, OnceLock<Arc<Rig>>>>;

impl Library {
    /// [`body`](Self::body) for any number of threads at once, as for [timing](Body::time). It does
    /// not keep [cached](Self::cache_record) records for good.
    pub fn shared_body(
        &self,
        table: Option<TableId>,
        setup: Option<SetupId>,
    ) -> Result<Body, LoadError> {
        self.check_kinds(table, setup)?;
        let source = self.whole_source(table, setup)?;
        let rig = match self.rigs.get(&source) {
            Some(rig) => rig.clone(),
            None => self.spare_rig(source)?,
        };
        Ok(self.body_of(rig, setup))
    }

    fn spare_rig(&self, source: Source) -> Result<Arc<Rig>, LoadError> {
        let Source::Table(table) = source else {
            return self.new_rig(source);
        };
        let empty = || {
            self.tables
                .keys()
                .map(|&id| (id, OnceLock::new()))
                .collect()
        };
        let place = &self.spare_rigs.get_or_init(empty)[&table];
        match place.get() {
            Some(rig) => Ok(rig.clone()),
            None => (self.new_rig(source)).map(|rig| place.get_or_init(|| rig).clone()),
        }
    }
}
