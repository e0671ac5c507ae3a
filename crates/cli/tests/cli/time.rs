//! `acmotion time`

use std::io::Cursor;

use acmotion::dat::DatWriter;
use assert_cmd::Command;
use motion_table::{
    AnimationBuilder, AnimationId, Clip, MotionCommand as M, TableBuilder, TableId,
};
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::support::{acmotion, refusal, stdout};

fn file(bytes: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}

fn time(dat: &NamedTempFile, options: &str) -> Command {
    let mut command = acmotion(&["time", "--dat"]);
    command.arg(dat.path()).args(options.split(' '));
    command
}

fn json(command: &mut Command, code: i32) -> Value {
    serde_json::from_str(&stdout(command.arg("--json"), code)).unwrap()
}

#[test]
fn the_export_has_each_route_as_the_single_query_gives_it() {
    let dat = file(&demo::dat());
    let all = json(&mut time(&dat, "--all"), 0);
    let all = all.as_array().unwrap();
    let one = json(
        &mut time(
            &dat,
            "--table 9000001 --style handcombat --motion ATTACKMED1",
        ),
        0,
    );
    assert_eq!(one["hooks"][0]["type"], "Attack");
    assert!(all.contains(&one));
    assert!(all.iter().any(|row| row["table"] == "0x09000002"));

    let csv = stdout(&mut time(&dat, "--all --csv"), 0);
    let rows: Vec<Vec<_>> = csv.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(rows.len(), all.len() + 1);
    for (cells, row) in rows[1..].iter().zip(all) {
        assert_eq!(cells.len(), rows[0].len());
        let cell = |name| cells[rows[0].iter().position(|&title| title == name).unwrap()];
        assert_eq!(cell("motion"), row["motion"]);
        assert_eq!(cell("seconds").parse().ok(), row["seconds"].as_f64());
        assert_eq!(
            cell("displacement_y").parse().ok(),
            row["displacement"][1].as_f64()
        );
        assert_eq!(
            cell("velocity_y").parse().ok(),
            row["cycle"]["velocity"][1].as_f64()
        );
    }
    let narrowed = json(
        &mut time(&dat, "--all --table 0x09000001 --motion AttackMed1"),
        0,
    );
    assert_eq!(narrowed, json!([one]));
}

#[test]
fn a_request_that_never_completes_has_no_seconds_and_holds() {
    let dat = file(&demo::dat());
    let row = json(
        &mut time(
            &dat,
            "--table 0x09000001 --style NonCombat --motion Wave --speed 0",
        ),
        0,
    );
    assert_eq!(
        (&row["seconds"], &row["holds"]),
        (&Value::Null, &json!(true))
    );
}

#[test]
fn a_time_of_0_for_want_of_a_link_is_marked_in_every_format() {
    let dat = file(&demo::dat());
    let route = "--table 0x09000001 --style HandCombat --motion Sitting";
    let output = time(&dat, route).output().unwrap();
    assert_eq!(
        String::from_utf8(output.stderr).unwrap(),
        "warning: HandCombat has no link from Ready to Sitting, so its cycle starts at once; \
         there is one in NonCombat from Ready\n"
    );
    let row = json(&mut time(&dat, route), 0);
    assert_eq!(
        (&row["seconds"], &row["missing_link"]),
        (&json!(0.0), &json!(true))
    );
    let csv = stdout(time(&dat, route).arg("--csv"), 0);
    let [titles, cells] = [0, 1].map(|at| csv.lines().nth(at).unwrap().split(','));
    assert!(
        titles
            .zip(cells)
            .any(|cell| cell == ("missing_link", "true"))
    );
    assert!(stdout(&mut time(&dat, "--all --motion TurnRight"), 0).contains(", no link"));
}

#[test]
fn a_damaged_table_is_left_out_of_an_export_and_a_missing_animation_holds() {
    let (idle, absent) = (AnimationId(0x0300_0001), AnimationId(0x0300_0002));
    let table = TableBuilder::new(TableId(0x0900_0002), M::NON_COMBAT)
        .style(M::NON_COMBAT, M::READY)
        .cycle(M::NON_COMBAT, M::READY, Clip::whole(idle, 30.0))
        .link(M::NON_COMBAT, M::READY, M::WAVE, Clip::whole(absent, 30.0));
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = DatWriter::new(&mut bytes).unwrap();
    writer
        .add(
            idle.0,
            &AnimationBuilder::new(idle, 1, 4)
                .build()
                .to_bytes()
                .unwrap(),
        )
        .unwrap();
    writer
        .add(0x0900_0001, &0x0900_0001_u32.to_le_bytes())
        .unwrap();
    writer
        .add(0x0900_0002, &table.build().to_bytes().unwrap())
        .unwrap();
    writer.finish().unwrap();
    let dat = file(bytes.get_ref());

    let output = time(&dat, "--all --json").output().unwrap();
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        warnings.contains("left out: motion table 0x09000001"),
        "{warnings}"
    );
    assert!(warnings.contains("0x03000002"), "{warnings}");
    let rows: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (&rows[0]["motion"], &rows[0]["holds"]),
        (&json!("Wave"), &json!(true))
    );
    assert!(refusal(&mut time(&dat, "--all --table 0x09000001")).contains("cut short"));
}

#[test]
fn bad_requests_name_their_cause() {
    let dat = file(&demo::dat());
    for (options, message) in [
        (
            "--table 0x09000001 --style HandCombat --motion Wave",
            "NonCombat has one",
        ),
        (
            "--table 0x09000001 --style NonCombat --motion Wav",
            "did you mean Wave?",
        ),
        (
            "--table 0x09000007 --style NonCombat --motion Wave",
            "the nearest is 0x09000002",
        ),
        (
            "--table 0x09000001 --style NonCombat --motion Wave --speed 1e30",
            "too large",
        ),
        ("--table 0x09000001 --style NonCombat", "--motion"),
        ("--all --speed NaN", "not finite"),
    ] {
        let said = refusal(&mut time(&dat, options));
        assert!(said.contains(message), "{options}: {said}");
    }
}
