//! The C functions, called as C calls them.

#![expect(unsafe_code, reason = "the foreign interface")]

/// Calls a C function.
macro_rules! c {
    ($call:expr) => {
        // SAFETY: every pointer in these tests is null, misaligned, or to a live value of the length given.
        unsafe { $call }
    };
}

mod client;
mod host;
mod loading;
mod misuse;
mod playing;
