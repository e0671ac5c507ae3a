//! Shows what was played: as one self-contained web page, or as glTF.
//!
//! A [`Recorder`] watches an input being played and makes a [`Film`]. A [`Cast`] adds the models
//! from the DAT, and [`write_page`] or [`write_glb`] writes the two out.
//!
//! This crate is internal to the `acmotion` command. Its Rust interface may change in any release.

#![forbid(unsafe_code)]

mod bones;
mod cast;
mod error;
mod film;
mod glb;
mod names;
mod page;
mod shape;
mod solo;

pub use cast::Cast;
pub use error::{Error, MAX_ACTORS, MAX_KEYS, MAX_MARKS, MAX_PAGE_MEGABYTES, MAX_SAMPLES};
pub use film::{Film, MAX_BYSTANDERS, Recorder, Selection};
pub use glb::{is_own_glb, write_glb};
pub use names::Aliases;
pub use page::{is_own_page, write_page};
pub use solo::{MAX_SOLO_FRAMES, Solo};
