//! The one conversion from float time.

use std::time::Duration;

/// A number of seconds that is negative, not finite, or more than a [`Duration`] holds.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{0:?} s is not a length of time: it must be 0 or more, and less than 2^64 s")]
pub struct TimeError(f64);

/// Converts float seconds to the nearest nanosecond, after which all sums are exact (F3).
///
/// ```
/// assert_eq!(flipbook::seconds(0.016), Ok(std::time::Duration::from_millis(16)));
/// assert!(flipbook::seconds(f32::NAN).is_err());
/// ```
pub fn seconds(seconds: impl Into<f64>) -> Result<Duration, TimeError> {
    let seconds = seconds.into();
    Duration::try_from_secs_f64(seconds).map_err(|_| TimeError(seconds))
}
