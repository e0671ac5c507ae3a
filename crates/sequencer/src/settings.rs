//! The choices in which the default differs from the September 2013 client (D1-D3, D7).

use motion_table::Numbering;

use crate::SMALL;

/// How a [`Rig`](crate::Rig) plays.
///
/// ```
/// # use sequencer::Settings;
/// let settings = Settings::strict_retail().with_frame_epsilon(1e-5)?;
/// assert!(settings.is_strict_retail());
/// # Ok::<(), sequencer::SettingsError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    frame_epsilon: f64,
    strict_retail: bool,
    numbering: Numbering,
}

/// Why a setting is refused: a frame epsilon with which a reversed node could start outside its
/// last frame.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("the frame epsilon must be at least 1e-6 and below 1, not {0}")]
pub struct SettingsError(f64);

impl Default for Settings {
    fn default() -> Self {
        Self {
            frame_epsilon: 1e-5,
            strict_retail: false,
            numbering: Numbering::default(),
        }
    }
}

impl Settings {
    /// The September 2013 client's behaviour: its frame epsilon (D1), no animations for modifiers
    /// (D2), and no Falling for a forward command that is no motion (D3).
    pub fn strict_retail() -> Self {
        Self {
            frame_epsilon: f64::from(SMALL),
            strict_retail: true,
            ..Self::default()
        }
    }

    /// Sets how far below the end of its range a reversed node starts, in frames (P5).
    pub fn with_frame_epsilon(self, frame_epsilon: f64) -> Result<Self, SettingsError> {
        if !(1e-6..1.0).contains(&frame_epsilon) {
            return Err(SettingsError(frame_epsilon));
        }
        Ok(Self {
            frame_epsilon,
            ..self
        })
    }

    /// Sets the numbering that both the tables and the messages use (D7).
    #[must_use]
    pub fn with_numbering(self, numbering: Numbering) -> Self {
        Self { numbering, ..self }
    }

    /// The frame epsilon (D1).
    #[inline]
    pub fn frame_epsilon(&self) -> f64 {
        self.frame_epsilon
    }

    /// Whether D2 and D3 follow the September 2013 client.
    #[inline]
    pub fn is_strict_retail(&self) -> bool {
        self.strict_retail
    }

    /// The command numbering (D7).
    #[inline]
    pub fn numbering(&self) -> Numbering {
        self.numbering
    }
}
