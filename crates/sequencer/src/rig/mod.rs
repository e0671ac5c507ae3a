//! A table and its animations, prepared once and shared by every object that uses them.

mod clip;
mod index;
mod reel;
mod table;

use std::sync::OnceLock;

use motion_table::{AnimationId, MotionTable, TableId, name_records};

pub(crate) use clip::Clip;
pub(crate) use index::Index;
pub(crate) use reel::Frame;
pub use reel::Reel;
pub(crate) use table::{Entry, Table};

use crate::snapshot::Identity;
use crate::{Role, Settings};

/// The rate of a setup's default animation (P30).
const SCENERY_RATE: f32 = 30.0;

/// A motion table with its animations, checked and resolved so that playing needs no lookups.
/// It never changes; share it in an `Arc`.
///
/// ```
#[doc = include_str!("../doctest_rig.txt")]
/// let rig = Rig::new(&table, |_id| Some(reel.clone()), Settings::default())?;
/// assert_eq!(rig.table_id(), Some(table.id));
///
/// let bare = Rig::lenient(&table, |_id| None, Settings::default())?;
/// assert_eq!(bare.missing(), table.animations());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[doc(alias = "CMotionTable")]
pub struct Rig {
    pub(crate) clips: Vec<Clip>,
    pub(crate) table: Option<Table>,
    pub(crate) settings: Settings,
    missing: Vec<AnimationId>,
    pub(crate) identity: OnceLock<Identity>,
}

/// Why records cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RigError {
    /// The table names animations that are not loaded.
    #[error("motion table {id}: missing records: {}", name_records(missing.iter().map(|id| id.0)))]
    MissingAnimations {
        /// The table.
        id: TableId,
        /// The animations, in ascending order.
        missing: Vec<AnimationId>,
    },
    /// A table entry would poison playback.
    #[error("motion table {id}: entry 0x{key:08X} cannot be played: {reason}")]
    UnfitTable {
        /// The table.
        id: TableId,
        /// The entry's key.
        key: u32,
        /// What is wrong with it.
        reason: &'static str,
    },
    /// An animation would poison playback.
    #[error("animation {id} cannot be played: {reason}")]
    UnfitAnimation {
        /// The animation.
        id: AnimationId,
        /// What is wrong with it.
        reason: &'static str,
    },
}

impl Rig {
    /// Prepares a table, asking `reel` for each animation. Missing ones are an error.
    pub fn new(
        table: &MotionTable,
        reel: impl Fn(AnimationId) -> Option<Reel>,
        settings: Settings,
    ) -> Result<Self, RigError> {
        let rig = Self::lenient(table, reel, settings)?;
        if rig.missing.is_empty() {
            Ok(rig)
        } else {
            Err(RigError::MissingAnimations {
                id: table.id,
                missing: rig.missing,
            })
        }
    }

    /// Prepares a table that plays on without its missing animations, as retail does (P8).
    pub fn lenient(
        table: &MotionTable,
        reel: impl Fn(AnimationId) -> Option<Reel>,
        settings: Settings,
    ) -> Result<Self, RigError> {
        let reel = |id: AnimationId| if id.0 == 0 { None } else { reel(id) };
        let mut missing = table.animations();
        missing.retain(|&id| reel(id).is_none());
        let mut clips = Vec::new();
        let table = Some(Table::new(table, &mut clips, reel)?);
        Ok(Self {
            clips,
            table,
            settings,
            missing,
            identity: OnceLock::new(),
        })
    }

    /// A rig without a table: it loops `animation`, if there is one, and takes no commands (P30).
    pub fn scenery(animation: Option<Reel>, settings: Settings) -> Self {
        let clips = animation.map(|reel| {
            let whole = motion_table::Clip::whole(reel.id(), SCENERY_RATE);
            Clip::new(&whole, reel, Role::Cycle)
        });
        Self {
            clips: clips.into_iter().collect(),
            table: None,
            settings,
            missing: Vec::new(),
            identity: OnceLock::new(),
        }
    }

    /// Checks a table's numbers without preparing it.
    pub fn check(table: &MotionTable) -> Result<(), RigError> {
        table::check(table).map(drop)
    }

    /// The table's id, if the rig has a table.
    #[inline]
    pub fn table_id(&self) -> Option<TableId> {
        self.table.as_ref().map(|table| table.id)
    }

    /// The settings that it plays by.
    #[inline]
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The animations that a lenient rig plays without, in ascending order.
    pub fn missing(&self) -> &[AnimationId] {
        &self.missing
    }
}
