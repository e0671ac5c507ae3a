//! The specification and the tests stay in step.

use std::collections::BTreeSet;
use std::fs;

use crate::support::project_path;

/// The text of every file with this extension, below a folder of the project.
fn texts(folder: &str, extension: &str) -> Vec<String> {
    let root = project_path(folder);
    let files = walkdir::WalkDir::new(root)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let wanted = files.filter(|path| path.extension().is_some_and(|found| found == extension));
    wanted
        .map(|path| fs::read_to_string(path).unwrap())
        .collect()
}

#[test]
fn every_rule_is_named_by_a_test() {
    let mut named = BTreeSet::new();
    for source in [texts("crates", "rs"), texts("tests/suite", "rs")].concat() {
        for test in source.split("#[test]").skip(1) {
            let name = test
                .split_once("fn ")
                .and_then(|(_, rest)| rest.split_once('('));
            named.extend(
                name.into_iter()
                    .flat_map(|(name, _)| name.split('_').map(str::to_uppercase)),
            );
        }
    }
    let pages = texts("docs/spec", "md").concat();
    let items = pages
        .lines()
        .filter_map(|line| line.strip_prefix("- **")?.split_once("**"));
    let is_rule = |label: &&str| {
        label
            .get(1..)
            .is_some_and(|number| number.parse::<u8>().is_ok())
    };
    let rules: Vec<_> = items.map(|(label, _)| label).filter(is_rule).collect();
    assert_eq!(rules.len(), 34 + 31 + 53 + 29 + 21 + 21 + 55 + 26);

    let unnamed: Vec<_> = rules
        .into_iter()
        .filter(|&rule| !named.contains(rule))
        .collect();
    assert_eq!(unnamed, [""; 0]);
}
