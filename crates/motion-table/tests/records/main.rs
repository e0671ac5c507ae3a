//! Commands, records and builders, through the public interface. What is expected here is derived
//! from the specification.

mod building;
mod commands;
mod interop;
mod land;
mod layouts;
mod meshes;
mod properties;
mod refusals;
mod scripts;

/// Bytes from hexadecimal text in which `#` starts a comment.
fn bytes(text: &str) -> Vec<u8> {
    let code = text.lines().filter_map(|line| line.split('#').next());
    hex::decode(code.flat_map(str::split_whitespace).collect::<String>()).unwrap()
}

/// The worked examples of files.md: a table and an animation.
fn examples() -> [Vec<u8>; 2] {
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/spec/files.md");
    let page = std::fs::read_to_string(page).unwrap();
    let blocks = page
        .split("```")
        .filter_map(|block| block.strip_prefix("hex"));
    blocks.map(bytes).collect::<Vec<_>>().try_into().unwrap()
}

fn refusal(bytes: &[u8]) -> String {
    motion_table::Record::from_bytes(bytes)
        .unwrap_err()
        .to_string()
}
