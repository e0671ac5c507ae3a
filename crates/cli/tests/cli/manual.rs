//! The sessions that the manual shows print just what it says.

use std::fs;

use crate::support::{ROOT, acmotion};

/// Runs a page's `console` blocks in an empty folder. What `cat` shows is written to its file.
fn check(page: &str) {
    let text = fs::read_to_string(format!("{ROOT}/docs/{page}"))
        .unwrap()
        .replace('\r', "");
    let folder = tempfile::tempdir().unwrap();
    let blocks = text
        .split("```console")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap());
    let mut commands = 0;
    for entry in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
        let (line, shown) = entry.split_once('\n').unwrap_or((entry, ""));
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["cat", file] => fs::write(folder.path().join(file), shown).unwrap(),
            ["acmotion", ref args @ ..] => {
                let output = acmotion(args).current_dir(&folder).output().unwrap();
                let printed = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
                assert_eq!(printed.trim_end(), shown.trim_end(), "{page}: {line}");
                commands += 1;
            }
            _ => panic!("{page}: cannot run {line}"),
        }
    }
    assert!(commands > 2, "{page} shows no session");
}

#[test]
fn debugging() {
    check("debugging.md");
}

#[test]
fn timing() {
    check("timing.md");
}
