//! The manual's Rust blocks, compiled and run as doctests. They are included from here because a
//! published crate cannot reach outside its own folder.

#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct Embedding;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/debugging.md")]
struct Debugging;

#[cfg(doctest)]
#[doc = include_str!("../docs/effects.md")]
struct Effects;

#[cfg(doctest)]
#[doc = include_str!("../docs/flipbook.md")]
struct Flipbook;

#[cfg(doctest)]
#[doc = include_str!("../docs/snapshots.md")]
struct Snapshots;

#[cfg(doctest)]
#[doc = include_str!("../docs/timing.md")]
struct Timing;

#[cfg(doctest)]
#[doc = include_str!("../docs/from-ace.md")]
struct FromAce;
