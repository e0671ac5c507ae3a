//! Asheron's Call's motion messages, to and from the interpreter's plain values.
//!
//! A client needs only [`decode_update`] and [`ClientMessage`]. [`Message`] reads either direction
//! and remembers how the sender wrote it, so that it encodes back to the same bytes; only padding,
//! booleans other than 1 and needlessly wide ids come back in their usual form. A message built
//! from plain values encodes as retail would write it.
//!
//! Bytes after a message's last field are ignored. NaN and infinity decode: the interpreter is what
//! drops them.
//!
//! ```
//! use interpreter::{ObjectId, Update};
//! use motion_table::Numbering;
//!
//! let bytes = [0x47, 0xF7, 0, 0, 2, 0, 0, 0x80, 5, 0, 0, 0];
//! let decoded = wire::decode_update(&bytes, Numbering::default())?;
//! assert_eq!(decoded, Some((ObjectId(0x8000_0002), Update::Delete { instance: 5 })));
//! # Ok::<(), wire::DecodeError>(())
//! ```

#![forbid(unsafe_code)]

mod block;
mod client;
mod create;
mod error;
mod message;
mod model;
mod opcode;
mod physics;
mod position;
mod raw_state;
mod reader;
mod request;
mod server;
mod writer;

pub use block::MovementBlock;
pub use client::{AutonomousPosition, ClientMessage, Jump, Report, encode_arrival};
pub use error::{DecodeError, EncodeError};
pub use interpreter::PartSwap;
pub use message::Message;
pub use request::ClientRequest;
pub use server::{ServerMessage, decode_update};

/// The most actions that one message holds: the count is five bits wide.
pub const MAX_ACTIONS: usize = 31;
