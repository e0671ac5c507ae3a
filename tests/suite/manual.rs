//! What the manual copies from elsewhere is still a true copy.

#[test]
fn the_manuals_client_is_the_example_and_has_at_most_80_lines() {
    let example = include_str!("../../crates/acmotion/examples/client.rs");
    let (start, end) = (
        example.find("use ").unwrap(),
        example.find("fn main").unwrap(),
    );
    assert!(include_str!("../../docs/embedding.md").contains(example[start..end].trim()));
    assert!(example.lines().count() <= 80);
}
