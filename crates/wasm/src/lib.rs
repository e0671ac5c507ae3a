//! The WebAssembly half of the npm package, whose public half is in `package/src`.
//!
//! What happens every frame crosses the boundary as numbers, and everything else as JSON in the
//! shapes of `package/src/types.ts`.
//!
//! This crate is internal: its interface may change in any release.

#![allow(unreachable_pub, reason = "wasm-bindgen exports only `pub` items")]
#![allow(missing_docs, reason = "the package documents each export")]

mod arguments;
mod clock;
mod dat;
mod events;
mod failure;
mod fields;
mod figures;
mod frame;
mod ground;
mod player;
mod records;
mod results;
mod updates;
mod world;

use wasm_bindgen::prelude::wasm_bindgen;

/// Whether this many bytes can be copied in. A copy that finds no room would trap.
#[wasm_bindgen(js_name = hasRoom)]
pub fn has_room(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    std::hint::black_box(&mut probe)
        .try_reserve_exact(bytes)
        .is_ok()
}

/// The name of every command, from which the build makes the `CommandName` type.
#[wasm_bindgen(js_name = commandNames)]
pub fn command_names() -> Vec<String> {
    let numbering = acmotion::Numbering::Final;
    let label = |command| numbering.label(command).into();
    numbering.commands().map(label).collect()
}
