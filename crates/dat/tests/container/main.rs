//! The container, and the records of the fixtures.

mod cells;
mod damage;
mod dump;
mod editing;
mod opening;
mod writing;

const ROOT: usize = 0x160;

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!(
        "{}/../../dat-fixtures/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

fn word(file: &[u8], offset: usize) -> usize {
    u32::from_le_bytes(*file[offset..].first_chunk().unwrap()) as usize
}

/// A copy of `file` with one 32-bit word changed.
fn patched(file: &[u8], offset: usize, value: usize) -> Vec<u8> {
    [
        &file[..offset],
        &(value as u32).to_le_bytes(),
        &file[offset + 4..],
    ]
    .concat()
}
