use std::fs;

use crate::support::{acmotion, refusal, stdout};

#[test]
fn the_dat_and_the_scenario_are_written() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = acmotion(&["demo", "-o", "demo.dat", "--scenario", "demo.jsonl"]);
    stdout(command.current_dir(&folder), 0);
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    assert!(read("demo.dat") == demo::dat());
    assert_eq!(read("demo.jsonl"), demo::SCENARIO.as_bytes());
    assert_eq!(
        stdout(&mut acmotion(&["demo", "--scenario", "-"]), 0),
        demo::SCENARIO
    );
}

#[test]
fn a_missing_shared_or_unwritable_destination_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (args, cause) in [
        (&["demo"][..], "--output"),
        (
            &["demo", "-o", "same", "--scenario", "./same"],
            "a file of their own",
        ),
        (
            &["demo", "-o", "absent/demo.dat"],
            "cannot write absent/demo.dat",
        ),
    ] {
        let message = refusal(acmotion(args).current_dir(&folder));
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}
