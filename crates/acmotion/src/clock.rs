//! How the retail client cuts time into steps (P31).

use interpreter::MotionError;

/// A hair under 1/30 s, so that a host that passes 1/30 as an f32 or as the difference of two
/// f64 times is not turned away by rounding.
const MIN_QUANTUM: f64 = 1.0 / 30.0 - ROUNDING;
const ROUNDING: f64 = 1e-7;
const MAX_QUANTUM: f64 = 0.2;
const HUGE_QUANTUM: f64 = 2.0;

/// Turns frame times into steps as retail does: none until 1/30 s has passed, none longer than
/// 0.2 s, and none at all for a pause of over 2 s (P31).
///
/// ```
/// let mut clock = acmotion::StepClock::new();
/// assert_eq!(clock.advance(0.02)?.count(), 0);
/// assert_eq!(clock.lead(), 0.02);
/// assert_eq!(clock.advance(0.48)?.collect::<Vec<_>>(), [0.2, 0.2, 0.1]);
/// # Ok::<(), acmotion::MotionError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(alias = "update_object")]
pub struct StepClock {
    /// Seconds since the last update, and seconds that it left unstepped.
    pub(crate) waited: f64,
    pub(crate) carried: f64,
}

/// The lengths of the steps that are due, in seconds.
#[derive(Clone, Debug, Default)]
pub struct Steps {
    full: u8,
    last: Option<f32>,
}

impl StepClock {
    /// A clock with no time on it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets `seconds` pass. A time that is negative or not finite changes nothing.
    pub fn advance(&mut self, seconds: f64) -> Result<Steps, MotionError> {
        if !(0.0..f64::INFINITY).contains(&seconds) {
            return Err(MotionError::InvalidNumber);
        }
        self.waited += seconds;
        let mut steps = Steps::default();
        if self.waited < MIN_QUANTUM {
            return Ok(steps);
        }
        let Self { waited, carried } = std::mem::take(self);
        let mut left = waited + carried;
        if left > HUGE_QUANTUM {
            return Ok(steps);
        }
        while left > MAX_QUANTUM + ROUNDING {
            steps.full += 1;
            left -= MAX_QUANTUM;
        }
        if steps.full == 0 || left > 1.0 / 30.0 {
            steps.last = Some(left as f32);
        } else {
            self.carried = left;
        }
        Ok(steps)
    }

    /// The seconds that have passed but not been stepped: how far to look ahead when drawing.
    pub fn lead(&self) -> f32 {
        (self.waited + self.carried) as f32
    }
}

impl Iterator for Steps {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.full == 0 {
            return self.last.take();
        }
        self.full -= 1;
        Some(MAX_QUANTUM as f32)
    }
}
