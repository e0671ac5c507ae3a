//! Why a snapshot is refused.

use motion_table::{SetupId, TableId, name_records};
use sequencer::Settings;
use sequencer::snapshot::Impossible;

use super::SnapshotKind;
use interpreter::snapshot::VERSION;

/// Why a snapshot was not restored. Nothing has changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// The bytes are some other kind of data.
    #[error("this is not a snapshot: it does not start with ACMOSNAP")]
    NotASnapshot,
    /// The end is missing.
    #[error("the snapshot is cut short after {length} bytes")]
    CutShort {
        /// The bytes that there are.
        length: usize,
    },
    /// Bytes have been changed or added.
    #[error("the snapshot is damaged: its length or its checksum does not match")]
    Damaged,
    /// A later release wrote it.
    #[error("the snapshot is of version {version}, and this release reads up to version {VERSION}")]
    Newer {
        /// Its version.
        version: u16,
    },
    /// It is of a world where an actor is wanted, or the reverse.
    #[error("the snapshot is of {found}, not of {expected}")]
    WrongKind {
        /// What was wanted.
        expected: SnapshotKind,
        /// What it is.
        found: SnapshotKind,
    },
    /// It was taken with settings other than the library's.
    #[error(
        "the snapshot was taken with {}, but the library has {}",
        describe(saved),
        describe(current)
    )]
    DifferentSettings {
        /// The snapshot's.
        saved: Settings,
        /// The library's.
        current: Settings,
    },
    /// These records are not loaded. Adding them can bring more to light.
    #[error("the snapshot needs records that are not loaded: {}", name_records(.0.iter().copied()))]
    Missing(Vec<u32>),
    /// The loaded table, or one of its animations, would not play as the one it was taken with.
    #[error("the snapshot was taken with a different {}", name(*table, *setup))]
    DifferentTable {
        /// The table; `None` for scenery, where it is the setup's animation that differs.
        table: Option<TableId>,
        /// The setup.
        setup: Option<SetupId>,
    },
    /// Its checksum is right, but it holds something that no actor or world could.
    #[error("the snapshot is impossible: it holds {0}")]
    Impossible(&'static str),
}

impl From<Impossible> for SnapshotError {
    fn from(Impossible(fault): Impossible) -> Self {
        Self::Impossible(fault)
    }
}

fn describe(settings: &Settings) -> String {
    let rules = if settings.is_strict_retail() {
        "strict retail"
    } else {
        "default"
    };
    let (epsilon, numbering) = (settings.frame_epsilon(), settings.numbering());
    format!("{rules} rules, frame epsilon {epsilon} and {numbering:?} numbering")
}

fn name(table: Option<TableId>, setup: Option<SetupId>) -> String {
    match (table, setup) {
        (Some(table), _) => format!("motion table {table}, or different animations for it"),
        (None, Some(setup)) => format!("default animation or table for setup {setup}"),
        (None, None) => "body".to_owned(),
    }
}
