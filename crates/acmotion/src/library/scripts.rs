//! Physics scripts and their tables, and what is known of meshes.

use std::sync::Arc;

use interpreter::effects::{Awaited, Scripts};
use motion_table::{
    MeshId, RecordKind, Script, ScriptId, ScriptTable, ScriptTableId, Setup, SetupBuilder, SetupId,
    Transform,
};

use super::Library;

impl Scripts for Library {
    fn script(&self, id: ScriptId) -> Result<Option<&Script>, Awaited> {
        self.unless_awaited(self.scripts.get(&id), id.0, RecordKind::Script)
    }

    fn script_table(&self, id: ScriptTableId) -> Result<Option<&ScriptTable>, Awaited> {
        self.unless_awaited(self.script_tables.get(&id), id.0, RecordKind::ScriptTable)
    }
}

impl Library {
    /// No record of another kind could help, so an id of one is not waited for.
    fn unless_awaited<'a, T>(
        &self,
        found: Option<&'a Arc<T>>,
        id: u32,
        kind: RecordKind,
    ) -> Result<Option<&'a T>, Awaited> {
        if found.is_none() && RecordKind::of(id) == Some(kind) && !self.unavailable.contains(&id) {
            return Err(Awaited(id));
        }
        self.note_use(id);
        Ok(found.map(Arc::as_ref))
    }

    /// Whether a record is not loaded, and may still come.
    pub(crate) fn lacks(&self, id: u32) -> bool {
        !self.contains(id) && !self.unavailable.contains(&id)
    }

    /// Meshes are the host's to load, so any is taken to exist that it has not marked as unavailable.
    pub(crate) fn may_have_mesh(&self, id: MeshId) -> bool {
        is_mesh(id.0) && (!self.unavailable.contains(&id.0) || self.meshes.contains(&id))
    }
}

pub(super) fn is_mesh(id: u32) -> bool {
    RecordKind::of(id) == Some(RecordKind::Mesh)
}

/// The model of one part that a mesh stands for when it is named in place of a setup.
pub(super) fn setup_of_mesh(id: SetupId) -> Option<Arc<Setup>> {
    let setup = || SetupBuilder::new(id, [MeshId(id.0)]).placement(0, |_| Transform::IDENTITY);
    is_mesh(id.0).then(|| Arc::new(setup().build()))
}
