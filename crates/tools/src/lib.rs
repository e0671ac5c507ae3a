//! Whole-file work: a census, records in names, lint, bundles and the export of timings.
//!
//! This crate is internal to the `acmotion` command. What the command prints and writes is stable;
//! the Rust interface is not.

#![forbid(unsafe_code)]

mod bundle;
mod file;
pub mod inspect;
pub mod lint;
mod scripts;
mod slot;
pub mod timing;

pub use bundle::{Contents, Selection, bundle};
pub use file::{FileError, Id, Progress};
pub use slot::{Filter, List, SlotName};
