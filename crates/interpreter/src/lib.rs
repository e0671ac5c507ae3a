//! The motion interpreter.

#![forbid(unsafe_code)]

mod values;

pub use values::*;
