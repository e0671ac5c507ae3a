//! Why a request played or did not, and what an actor is waiting on.

mod explanation;
#[cfg(feature = "serde")]
mod serial;
mod status;
mod walk;
mod witness;
mod words;

pub use explanation::{Explanation, Verdict};
pub use status::{Problem, ProblemKind, Status, Wait};
pub(crate) use witness::observe;
