//! The stored forms of the interpreter's values and state, for snapshots and recordings.
//!
//! What a release has stored is frozen. In a snapshot, the order of their fields and variants is the
//! format; in a recording, their names are. Only the conversions follow the runtime.

// A stored type is public wherever another might show it.
#![allow(unreachable_pub)]

mod controls;
mod form;
mod inputs;
mod scalars;
mod state;
mod values;
mod versions;

pub use controls::Controls;
pub use form::{Check, Form};
pub use inputs::{Description, Input, Movement, Update};
pub use scalars::{Command, Hex, Real32, Real64, Rotation, Vector};
pub use state::StoredInterpreter;
pub use values::{Abilities, Contact, Location, Neighbour, Position, Relief, require_unit};
pub use versions::{Changed, Since, VERSION};
