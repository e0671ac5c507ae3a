//! Snapshots and the flight recorder. The evidence is the library's agreement with itself.

mod continuing;
mod town;
