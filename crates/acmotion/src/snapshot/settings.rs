//! The settings that a snapshot or a recording was made with, as version 1 stores them.

use motion_table::Numbering;
use sequencer::{Settings, SettingsError};
use serde::{Deserialize, Serialize};

use super::SnapshotError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct StoredSettings {
    frame_epsilon_bits: u64,
    strict_retail: bool,
    numbering: StoredNumbering,
}

/// The stored form of [`Numbering`], with the names that `--numbering` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs, unreachable_pub)]
pub enum StoredNumbering {
    #[serde(rename = "final")]
    Final,
    #[serde(rename = "2013")]
    September2013,
}

impl StoredNumbering {
    pub(crate) fn of(live: Numbering) -> Self {
        match live {
            Numbering::September2013 => Self::September2013,
            _ => Self::Final,
        }
    }
}

impl StoredSettings {
    pub(super) fn of(live: &Settings) -> Self {
        Self {
            frame_epsilon_bits: live.frame_epsilon().to_bits(),
            strict_retail: live.is_strict_retail(),
            numbering: StoredNumbering::of(live.numbering()),
        }
    }

    pub(super) fn live(self) -> Result<Settings, SnapshotError> {
        settings(
            f64::from_bits(self.frame_epsilon_bits),
            self.strict_retail,
            self.numbering,
        )
        .map_err(|_| SnapshotError::Impossible("a frame epsilon out of range"))
    }
}

pub(crate) fn settings(
    frame_epsilon: f64,
    strict_retail: bool,
    numbering: StoredNumbering,
) -> Result<Settings, SettingsError> {
    let preset = if strict_retail {
        Settings::strict_retail()
    } else {
        Settings::default()
    };
    let numbering = match numbering {
        StoredNumbering::Final => Numbering::Final,
        StoredNumbering::September2013 => Numbering::September2013,
    };
    preset
        .with_numbering(numbering)
        .with_frame_epsilon(frame_epsilon)
}
