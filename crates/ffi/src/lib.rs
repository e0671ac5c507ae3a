//! acmotion: Asheron's Call's motion system, played as the retail client plays it.
//!
//! Make an `AcmWorld`, give it messages, keys and time, and read back the messages to send, events and
//! the meshes to draw. Lengths are metres and times seconds; +Y is forward or north, and +Z is up.
//!
//! These conventions hold for every function:
//!
//! - **Results.** It returns an `AcmStatus`: 0 for success, the retail client's code for a refusal,
//!   or a negative error. `acm_last_error` says why. An error changes nothing, unless stated.
//! - **Pointers.** A null or misaligned one is an error; an array of length 0 may be null. Any other
//!   must be valid for the length given, and no output may overlap another argument. The library
//!   keeps no pointer after it returns but those of `acm_world_set_heights`, and the caller frees
//!   nothing but the two kinds of handle.
//! - **Lists** come back through `out`, `capacity` and `count`. If they do not fit, the result is
//!   `ACM_STATUS_SHORT_BUFFER` and `count` is the capacity needed. Text is UTF-8, and its count
//!   includes the closing NUL.
//! - **Sizes.** A struct that may grow travels with its `sizeof`, in its first field or in a `size`
//!   argument, and later releases accept every earlier size. Start an input from its `_init` function.
//!   The other structs never change. Enums may gain values: pass over those that you do not know.
//! - **Flags** are integers, true unless 0. A record id of 0 means none.

#![expect(unsafe_code, reason = "the foreign interface")]
#![expect(
    clippy::missing_safety_doc,
    reason = "every function has the one contract above, on pointers, and its handle's on threads"
)]

mod boundary;
mod clock;
mod commands;
mod events;
mod explain;
mod figures;
mod ground;
mod hooks;
mod input;
mod movement;
mod objects;
mod outgoing;
mod player;
mod poses;
mod records;
mod snapshot;
mod status;
mod step;
mod timing;
mod updates;
mod values;
mod world;

pub use clock::*;
pub use commands::*;
pub use events::*;
pub use explain::*;
pub use figures::*;
pub use ground::*;
pub use hooks::*;
pub use input::*;
pub use movement::*;
pub use objects::*;
pub use outgoing::*;
pub use player::*;
pub use poses::*;
pub use records::*;
pub use snapshot::*;
pub use status::*;
pub use step::*;
pub use timing::*;
pub use updates::*;
pub use values::*;
pub use world::*;
