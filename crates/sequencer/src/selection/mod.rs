//! From commands to edits of the node queue, and back to completions (S1-S27).

mod lookup;
mod modifiers;
mod pending;
mod requests;
mod state;
mod walk;

pub(crate) use modifiers::MAX_MODIFIERS;
pub use pending::Pending;
pub(crate) use pending::PendingQueue;
pub(crate) use requests::MAX_BACKLOG;
pub(crate) use requests::refuse;
pub(crate) use state::State;
pub(crate) use walk::Walk;
