//! `acmotion view`, short of opening the page, which `tests/viewer` does in a browser.

use std::fs;

use crate::support::{acmotion, refusal, stdout};

#[test]
fn the_page_is_the_same_each_time_and_carries_the_licence_of_its_library() {
    let page = || stdout(&mut acmotion(&["view", "-o", "-"]), 0);
    let first = page();
    assert!(first.starts_with("<!doctype html>") && first.ends_with("</html>\n"));
    assert!(first.contains("three.js authors") && first.contains("Permission is hereby granted"));
    assert!(first == page());
}

#[test]
fn a_selection_that_leaves_nothing_says_what_there_is() {
    for (options, expected) in [
        (
            "--id 1,9",
            "there is no actor 9; the input has 1, 2, 3, 4, 5, 6, 7",
        ),
        ("--from 100", "the input runs from 0.000 s to 29.7"),
        ("--from 2 --to 1", "--from is later than --to"),
        ("--to NaN", "a time is a number of seconds"),
        ("--id rival", "an actor's id is a number"),
        ("--setup 0x02000099", "the DAT has no setup 0x02000099"),
        ("--setup 0x09000001", "a setup's id is hex"),
    ] {
        let message = refusal(acmotion(&["view", "-o", "-"]).args(options.split(' ')));
        assert!(message.contains(expected), "{options}: {message}");
    }
}

#[test]
fn too_many_actors_are_refused_with_a_way_out_that_works() {
    let spawn = |id| format!("{{\"op\":\"spawn\",\"id\":{id},\"table\":\"0x09000002\"}}\n");
    let crowd: String = (0..=view::MAX_ACTORS).map(spawn).collect();
    let command = || acmotion(&["view", "-", "-o", "-"]);
    let message = refusal(command().write_stdin(crowd.clone()));
    assert!(
        message.contains("more than 5000 actors") && message.contains("--id"),
        "{message}"
    );
    stdout(command().args(["--id", "0X10"]).write_stdin(crowd), 0);
}

#[test]
fn a_range_counts_only_its_own_actors() {
    let spawn = |id| format!("{{\"op\":\"spawn\",\"id\":{id},\"table\":\"0x09000002\"}}\n");
    let mut walk: String = (1..=view::MAX_ACTORS + 1).map(spawn).collect();
    let tick = "{\"op\":\"tick\",\"dt\":1}\n";
    walk += &[
        tick,
        tick,
        "{\"op\":\"state\",\"id\":1,\"forward\":\"On\"}\n",
        tick,
    ]
    .concat();
    let mut export = acmotion(&["export", "-", "--from", "1", "-o", "-"]);
    let outcome = export.write_stdin(walk).assert().success();
    let file = gltf::Gltf::from_slice(&outcome.get_output().stdout).unwrap();
    let actors = file.nodes().last().unwrap().children();
    assert_eq!(actors.len(), view::MAX_BYSTANDERS + 1);
    assert!(
        file.nodes()
            .any(|node| node.name() == Some("Actor 1 part 1"))
    );
    assert!(String::from_utf8_lossy(&outcome.get_output().stderr).contains("are left out"));
}

#[test]
fn neither_the_input_nor_an_earlier_page_is_lost() -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let (scenario, page) = (
        folder.path().join("in.jsonl"),
        folder.path().join("out.html"),
    );
    fs::write(&scenario, demo::SCENARIO)?;
    fs::write(&page, "earlier")?;
    for command in ["view", "export"] {
        let message = refusal(acmotion(&[command, "-o"]).args([&scenario, &scenario]));
        assert!(message.contains("is also an input"), "{message}");
        refusal(acmotion(&[command, "--id", "9", "--force", "-o"]).args([&page, &scenario]));
    }
    assert_eq!(fs::read_to_string(scenario)?, demo::SCENARIO);
    assert_eq!(fs::read_to_string(page)?, "earlier");
    Ok(())
}
