//! Snapshots and the flight recorder. The evidence is the library's agreement with itself.

mod continuing;
mod recorder;
mod refusals;
mod samples;
mod town;
