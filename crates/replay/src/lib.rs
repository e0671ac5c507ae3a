//! Scenarios, traces and recordings: reading them, playing them and comparing the results.
//!
//! This crate is internal to the `acmotion` command. Its file formats are stable; its Rust
//! interface is not.

#![forbid(unsafe_code)]

mod fields;
mod hex;
mod kind;
pub mod label;
mod lines;
mod observer;
pub mod recording;
pub mod scenario;
mod suggest;
mod timeline;
pub mod trace;

pub use hex::{HexError, parse_hex};
pub use kind::InputKind;
pub use lines::{Line, LineError, Lines, MAX_LINE_BYTES};
pub use observer::{Applied, Moment, Observer, Outcome};
pub use timeline::{Explainer, Timeline, describe as describe_event};
