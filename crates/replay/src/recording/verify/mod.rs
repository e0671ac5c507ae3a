//! Scores the library against what a recorded client reported.
//!
//! `docs/recordings.md` gives the method.

mod change;
mod classify;
mod doubt;
mod flight;
mod judge;
mod knowledge;
mod messages;
mod score;
mod search;
mod visit;

pub use change::{Change, Measure, Residual};
pub use classify::Skip;
pub use judge::verify;
pub use messages::{Excuse, Match, MessageScore, ScoredMessage, Tally};
pub use score::{Comparison, Inexact, Interval, Score, Verdict};
