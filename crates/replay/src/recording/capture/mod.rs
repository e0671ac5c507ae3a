//! Lifts whole messages out of a packet capture (wire.md 9), a layer to each module.

mod connections;
mod copies;
mod datagram;
mod file;
mod packet;
mod queue;
mod reader;
mod reassembly;
mod sequence;
mod traffic;

pub use file::MAX_CAPTURE_RECORD_BYTES;
pub(crate) use file::recognises;
pub(super) use reader::Capture;
pub use reassembly::MAX_UNFINISHED_BYTES;
