//! Traces: an actor's state after each input, as JSON lines, and their comparison.

mod compare;
mod line;
mod writer;

pub use compare::{CompareError, Difference, Divergence, Verdict, compare};
pub use line::{Name, TraceEvent, TraceLine};
pub use writer::{MAX_EVENTS_PER_LINE, TraceWriter};
