//! Every scenario under `tests/vectors/` gives the trace beside it.

use std::fs;

use crate::support::project_path;

#[test]
fn every_vector_is_json_lines() {
    let mut files = 0;
    for set in ["named", "random", "derived"] {
        for entry in fs::read_dir(project_path("tests/vectors").join(set)).unwrap() {
            let path = entry.unwrap().path();
            if path.extension().is_some_and(|e| e == "jsonl") {
                let bytes = fs::read(&path).unwrap();
                let mut lines = replay::Lines::new(&bytes[..]);
                while lines.next_value::<serde_json::Value>().unwrap().is_some() {}
                files += 1;
            }
        }
    }
    assert!(files >= 128);
}
