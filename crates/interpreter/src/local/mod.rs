//! What only the local player does: keys, control, jumps, and telling the server (K1-K26, I46-I52).

mod control;
mod controls;
mod direct;
mod jump;
mod keys;
mod mouse;
mod outgoing;
pub mod skills;

pub use controls::Controls;
pub(crate) use controls::{MOVEMENT_KEYS, Mouse};
