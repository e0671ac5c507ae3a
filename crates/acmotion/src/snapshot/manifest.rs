//! What a snapshot was made with: its settings and its bodies.

use std::collections::BTreeSet;

use dat::{Dat, Storage};
use motion_table::{SetupId, TableId};
use rustc_hash::FxHashMap;
use sequencer::Settings;
use sequencer::snapshot::tree_of;
use serde::{Deserialize, Serialize};

use super::envelope::{Opened, open};
use super::settings::StoredSettings;
use super::{SnapshotError, SnapshotKind};
use crate::library::NO_TABLE;
use crate::{Actor, Body, Library, LoadError};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Manifest {
    settings: StoredSettings,
    /// In order of first use.
    bodies: Vec<StoredBody>,
    #[serde(skip)]
    places: FxHashMap<StoredBody, u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct StoredBody {
    table: Option<u32>,
    setup: Option<u32>,
    /// The records that it played without (P8).
    absent: BTreeSet<u32>,
    /// A world can be given bodies from a library other than its own.
    settings: StoredSettings,
    fingerprint: u32,
}

impl StoredBody {
    fn of(actor: &Actor) -> Self {
        let (rig, setup) = (actor.sequencer().rig(), actor.setup());
        let mut absent: BTreeSet<u32> = tree_of(rig.missing().iter().map(|id| id.0));
        if let Some(setup) = setup.filter(|_| rig.table_id().is_none()) {
            let is_still = actor.sequencer().nodes().len() == 0;
            absent.extend(setup.default_animation.filter(|_| is_still).map(|id| id.0));
        }
        Self {
            table: rig.table_id().map(|id| id.0),
            setup: setup.map(|setup| setup.id.0),
            absent,
            settings: StoredSettings::of(rig.settings()),
            fingerprint: rig.fingerprint(),
        }
    }

    fn ids(&self) -> (Option<TableId>, Option<SetupId>) {
        (self.table.map(TableId), self.setup.map(SetupId))
    }

    /// The ids to ask a library for. A body that had no table must not get its setup's own.
    fn request(&self) -> (Option<TableId>, Option<SetupId>) {
        let (table, setup) = self.ids();
        (table.or(Some(NO_TABLE)), setup)
    }

    /// The body from `library`, if it has what was absent or knows not to wait for it, and
    /// otherwise from a copy that is told so.
    fn make(
        &self,
        library: &mut Library,
        lenient: &mut Option<Library>,
    ) -> Result<Body, SnapshotError> {
        let (table, setup) = self.ids();
        let (asked, _) = self.request();
        let body = library.passing_body(asked, setup).or_else(|_| {
            let lenient = lenient.get_or_insert_with(|| library.clone());
            self.absent
                .iter()
                .for_each(|&id| lenient.mark_unavailable(id));
            lenient.body(asked, setup)
        });
        let is_same = |body: &Body| {
            (body.rig.table_id(), body.setup().map(|setup| setup.id)) == (table, setup)
                && body.rig.fingerprint() == self.fingerprint
        };
        match body {
            Ok(body) if is_same(&body) => Ok(body),
            Err(LoadError::Missing(ids)) => Err(SnapshotError::Missing(ids)),
            _ => Err(SnapshotError::DifferentTable { table, setup }),
        }
    }
}

impl Manifest {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self {
            settings: StoredSettings::of(settings),
            bodies: Vec::new(),
            places: FxHashMap::default(),
        }
    }

    /// Lists an actor's body, once, and returns its place in the list.
    pub(crate) fn enlist(&mut self, actor: &Actor) -> u32 {
        *self
            .places
            .entry(StoredBody::of(actor))
            .or_insert_with_key(|body| {
                self.bodies.push(body.clone());
                self.bodies.len() as u32 - 1
            })
    }

    /// Each listed body, if `library` makes it just as it was.
    pub(crate) fn bodies(&self, library: &mut Library) -> Result<Vec<Body>, SnapshotError> {
        let current = *library.settings();
        for saved in self
            .bodies
            .iter()
            .map(|body| body.settings)
            .chain([self.settings])
        {
            let saved = saved.live()?;
            if saved != current {
                return Err(SnapshotError::DifferentSettings { saved, current });
            }
        }
        let missing = self.missing(library);
        if !missing.is_empty() {
            return Err(SnapshotError::Missing(missing));
        }
        let mut lenient = None;
        self.bodies
            .iter()
            .map(|body| body.make(library, &mut lenient))
            .collect()
    }

    fn missing(&self, library: &Library) -> Vec<u32> {
        let mut missing = BTreeSet::new();
        for body in &self.bodies {
            let (table, setup) = body.request();
            missing.extend(
                library
                    .missing(table, setup)
                    .into_iter()
                    .filter(|id| !body.absent.contains(id)),
            );
        }
        missing.into_iter().collect()
    }
}

/// What a snapshot is of, and what restoring it needs.
///
/// ```
/// # use acmotion::*;
/// # let bytes = World::new(Library::with_settings(Settings::strict_retail())).snapshot();
/// # let fetch = |_: u32| Vec::new();
/// let info = SnapshotInfo::read(&bytes)?;
/// let mut library = Library::with_settings(*info.settings());
/// while let Some(&id) = info.missing(&library).first() {
///     library.add_record(&fetch(id))?;
/// }
/// let mut world = World::new(library);
/// world.restore(&bytes)?;
/// assert_eq!(world.snapshot(), bytes);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SnapshotInfo {
    kind: SnapshotKind,
    settings: Settings,
    manifest: Manifest,
}

impl SnapshotInfo {
    /// Checks a snapshot's version and checksum, and reads what it needs.
    pub fn read(snapshot: &[u8]) -> Result<Self, SnapshotError> {
        let Opened { kind, manifest, .. } = open(snapshot)?;
        Ok(Self {
            kind,
            settings: manifest.settings.live()?,
            manifest,
        })
    }

    /// Whether it is of an actor or a world.
    pub fn kind(&self) -> SnapshotKind {
        self.kind
    }

    /// The settings that it was taken with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The table and the setup of each body in it, as [`Library::body`] takes them. Objects that
    /// were still waiting for their records are not counted: they go on waiting.
    pub fn bodies(&self) -> impl ExactSizeIterator<Item = (Option<TableId>, Option<SetupId>)> {
        self.manifest.bodies.iter().map(StoredBody::ids)
    }

    /// The records that `library` still needs, in ascending order. Adding them can bring more to
    /// light. Those that the snapshot's actors played without are not needed.
    pub fn missing(&self, library: &Library) -> Vec<u32> {
        self.manifest.missing(library)
    }

    /// Reads from a file whichever of the needed records it has. Those that the snapshot's actors
    /// played without are marked as unavailable.
    pub fn load<B: Storage>(&self, library: &mut Library, dat: &Dat<B>) -> Result<(), LoadError> {
        for body in &self.manifest.bodies {
            let (table, setup) = body.request();
            body.absent
                .iter()
                .for_each(|&id| library.mark_unavailable(id));
            library.read_missing(dat, table, setup, &mut Vec::new())?;
        }
        Ok(())
    }
}
