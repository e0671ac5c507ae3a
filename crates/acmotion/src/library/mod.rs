//! The records that are loaded, and the bodies made from them.

mod cache;
mod error;
mod file;
mod needs;
mod scripts;
mod shared;

use std::sync::Arc;

use motion_table::{
    Animation, AnimationId, MeshId, MotionTable, Record, RecordError, RecordKind, Script, ScriptId,
    ScriptTable, ScriptTableId, Setup, SetupId, TableId,
};
use rustc_hash::{FxHashMap, FxHashSet};
use sequencer::{Reel, Rig, Settings};

pub use self::error::LoadError;
pub(crate) use self::needs::NO_TABLE;
use self::needs::Source;
use crate::{Body, body};

/// Motion tables, animations, setups and scripts, and the [`Body`]s that are prepared from them once and
/// shared. It does no I/O: the host brings the bytes, from a [`Dat`](crate::Dat) or elsewhere.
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
    scripts: FxHashMap<ScriptId, Arc<Script>>,
    script_tables: FxHashMap<ScriptTableId, Arc<ScriptTable>>,
    /// The meshes that it has been given, which it marks as unavailable although they exist.
    meshes: FxHashSet<MeshId>,
    unavailable: FxHashSet<u32>,
    rigs: FxHashMap<Source, Arc<Rig>>,
    /// The records that may be given back.
    cached: FxHashMap<u32, cache::Idle>,
    spare_rigs: shared::SpareRigs,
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

    /// Adds a record from its bytes, and returns its id.
    pub fn add_record(&mut self, bytes: &[u8]) -> Result<u32, LoadError> {
        self.add(self.parse(bytes)?)
    }

    /// Adds a record, in place of any with its id, and returns that id. If the two differ, actors
    /// that exist keep the old one, and a body that uses the new one counts as another table to
    /// them. A mesh is accepted and not kept.
    ///
    /// Where a record is named as another kind, adding it cannot help. It is listed as missing
    /// until it is added a second time or marked, and bodies then do without it.
    pub fn add(&mut self, record: impl Into<Record>) -> Result<u32, LoadError> {
        let record = record.into();
        let id = record.id();
        let was_loaded = self.contains(id);
        self.spare_rigs.take();
        match record {
            Record::Table(table) if self.table(table.id) != Some(&table) => {
                Rig::check(&table)?;
                self.rigs.remove(&Source::Table(table.id));
                self.tables.insert(table.id, Arc::new(table));
            }
            Record::Animation(animation) => self.add_reel(Reel::new(animation)?),
            Record::Setup(mut setup) => {
                body::make_usable(&mut setup);
                self.setups.insert(setup.id, Arc::new(setup));
            }
            Record::Script(script) => {
                self.scripts
                    .insert(script.id, Arc::new(script.into_playable()?));
            }
            Record::ScriptTable(table) => {
                drop(self.script_tables.insert(table.id, Arc::new(table)))
            }
            Record::Mesh(mesh) => drop(self.meshes.insert(mesh.id)),
            _ => {}
        }
        self.cached.remove(&id);
        // A loaded id's mark is seen only where it is misnamed, and ends the host's fetching.
        if was_loaded || !self.contains(id) {
            self.unavailable.insert(id);
        } else {
            self.unavailable.remove(&id);
        }
        Ok(id)
    }

    fn add_reel(&mut self, reel: Reel) {
        let id = reel.id();
        if self.animation(id) == Some(&reel) {
            return;
        }
        let replaces = self.reels.insert(id, reel).is_some();
        // Actors know their own table by its rig, so the other rigs must stay.
        self.rigs.retain(|source, rig| match source {
            Source::Table(table) if replaces => !self.tables[table].animations().contains(&id),
            Source::Table(_) => rig.missing().binary_search(&id).is_err(),
            Source::Scenery(animation) => *animation != Some(id),
        });
    }

    /// Whether a record is loaded.
    pub fn contains(&self, id: u32) -> bool {
        self.tables.contains_key(&TableId(id))
            || self.reels.contains_key(&AnimationId(id))
            || self.setups.contains_key(&SetupId(id))
            || self.scripts.contains_key(&ScriptId(id))
            || self.script_tables.contains_key(&ScriptTableId(id))
    }

    /// A loaded table.
    pub fn table(&self, id: TableId) -> Option<&MotionTable> {
        self.tables.get(&id).map(Arc::as_ref)
    }

    /// A loaded animation.
    pub fn animation(&self, id: AnimationId) -> Option<&Reel> {
        self.reels.get(&id)
    }

    /// A body from loaded records. Without a table it takes the setup's own, or else loops the
    /// setup's default animation (I43, P30). A mesh's id in place of a setup's gives a model of
    /// that one part. Missing records are an error that lists them.
    pub fn body(
        &mut self,
        table: Option<TableId>,
        setup: Option<SetupId>,
    ) -> Result<Body, LoadError> {
        let body = self.passing_body(table, setup)?;
        self.keep_body(body.rig.table_id(), setup);
        Ok(body)
    }

    /// The same, but its records can still be given back.
    pub(crate) fn passing_body(
        &mut self,
        table: Option<TableId>,
        setup: Option<SetupId>,
    ) -> Result<Body, LoadError> {
        self.check_kinds(table, setup)?;
        let body = self.described_body(table, setup)?;
        self.limit_unavailable([(table, setup)]);
        Ok(body)
    }

    /// The same for the ids in a server's message, where one of the wrong kind is only missing (P8).
    pub(crate) fn described_body(
        &mut self,
        table: Option<TableId>,
        setup: Option<SetupId>,
    ) -> Result<Body, LoadError> {
        let source = self.whole_source(table, setup)?;
        let rig = match self.rigs.get(&source) {
            Some(rig) => rig.clone(),
            None => self.prepare(source)?,
        };
        Ok(self.body_of(rig, setup))
    }

    /// What a body's rig is made from, if all that it needs is loaded.
    fn whole_source(
        &self,
        table: Option<TableId>,
        setup: Option<SetupId>,
    ) -> Result<Source, LoadError> {
        let missing = self.missing(table, setup);
        if missing.is_empty() {
            Ok(self.source(table, setup))
        } else {
            Err(LoadError::Missing(missing))
        }
    }

    fn body_of(&self, rig: Arc<Rig>, setup: Option<SetupId>) -> Body {
        self.note_body_use(rig.table_id(), setup);
        Body {
            rig,
            setup: setup.and_then(|id| {
                self.setups
                    .get(&id)
                    .cloned()
                    .or_else(|| scripts::setup_of_mesh(id))
            }),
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

    fn prepare(&mut self, source: Source) -> Result<Arc<Rig>, LoadError> {
        let rig = self.new_rig(source)?;
        self.rigs.insert(source, rig.clone());
        Ok(rig)
    }

    fn new_rig(&self, source: Source) -> Result<Arc<Rig>, LoadError> {
        let reel = |id| self.reels.get(&id).cloned();
        Ok(Arc::new(match source {
            Source::Table(id) => {
                let table = self
                    .tables
                    .get(&id)
                    .ok_or_else(|| LoadError::Missing(vec![id.0]))?;
                Rig::lenient(table, reel, self.settings)?
            }
            Source::Scenery(animation) => Rig::scenery(animation.and_then(reel), self.settings),
        }))
    }
}
