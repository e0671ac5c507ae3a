//! A flight recording under `acmotion replay`.

use acmotion::{
    Events, Goal, Input, Library, MoveParams, ObjectId, Position, Settings, Spawn, Vec3, World,
};

use crate::support::{ROOT, acmotion, refusal, stdout};

const SAMPLE: &str = "tests/samples/chase.recording.jsonl";

#[test]
fn a_wrapped_recording_plays_to_the_actors_state_by_its_own_settings() {
    let mut library = Library::with_settings(Settings::strict_retail());
    let dat = acmotion::Dat::new(demo::dat()).unwrap();
    let body = library
        .load(&dat, Some(demo::MANNEQUIN_TABLE), None)
        .unwrap();
    let (mut world, events) = (World::new(library), &mut Events::new());
    let [chaser, quarry] = [1, 2].map(ObjectId);
    for (id, x) in [(chaser, 0.0), (quarry, 80.0)] {
        let at = Position {
            origin: Vec3::new(x, 5.0, 0.0),
            ..Position::default()
        };
        world
            .spawn(body.clone(), Spawn::creature().with_id(id), at, events)
            .unwrap();
    }
    world.start_recording(chaser, 25).unwrap();
    world
        .apply(
            chaser,
            Input::Move(Goal::Object(quarry), MoveParams::default()),
            events,
        )
        .unwrap();
    for _ in 0..200 {
        world.step(0.04, events).unwrap();
    }
    let actor = world.actor(chaser).unwrap();
    let replay = |args: &[&str]| stdout(acmotion(args).write_stdin(actor.recording().unwrap()), 0);

    assert!(replay(&["replay", "-"]).contains("is in the recorded state, bit for bit"));
    let trace = replay(&["replay", "-", "--json"]);
    let last: serde_json::Value = serde_json::from_str(trace.lines().last().unwrap()).unwrap();
    assert_eq!(last["substate"], "RunForward");
    assert_eq!(last["frame"], actor.sequencer().frame());
}

#[test]
fn the_sample_plays_by_its_own_settings() {
    let args = ["replay", SAMPLE, "--dat", "tests/samples/records.dat"];
    assert!(refusal(acmotion(&args).arg("--strict-retail")).contains("has settings of its own"));
    let timeline = stdout(&mut acmotion(&args), 0);
    assert!(
        timeline.contains("is in the recorded state, bit for bit"),
        "{timeline}"
    );
}

#[test]
fn a_recording_that_misses_its_state_plays_to_the_end_and_exits_1() {
    let sample = std::fs::read_to_string(format!("{ROOT}/{SAMPLE}")).unwrap();
    let (calls, expectation) = sample.trim_end().rsplit_once('\n').unwrap();
    let id = serde_json::from_str::<serde_json::Value>(expectation).unwrap()["id"].take();
    let step = format!(r#"{{"op":"step","id":{id},"dt":0.04,"contact":"ground"}}"#);
    for format in [&[][..], &["--json"], &["--explain"]] {
        let replay = |text: String, code| {
            let mut command = acmotion(&["replay", "-", "--dat", "tests/samples/records.dat"]);
            let outcome = command.args(format).write_stdin(text).assert().code(code);
            let output = outcome.get_output().clone();
            assert!(!output.stdout.is_empty());
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
        };
        let complaint = "is not in the recorded state";
        assert!(!replay(sample.clone(), 0).contains(complaint));
        assert!(replay(format!("{calls}\n{step}\n{expectation}"), 1).contains(complaint));
    }
}

#[test]
fn a_missed_state_exits_1_even_if_nobody_reads_that_far() {
    let sample = std::fs::read_to_string(format!("{ROOT}/{SAMPLE}")).unwrap();
    let (calls, expectation) = sample.trim_end().rsplit_once('\n').unwrap();
    let steps = "{\"op\":\"step\",\"id\":2,\"dt\":0.04,\"contact\":\"ground\"}\n".repeat(1000);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("{calls}\n{steps}{expectation}")).unwrap();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_acmotion"))
        .args(["replay", "--json", "--dat", "tests/samples/records.dat"])
        .arg(file.path())
        .current_dir(ROOT)
        .stdout(writer)
        .output();
    assert_eq!(output.unwrap().status.code(), Some(1));
}

#[test]
fn a_recording_made_with_other_records_is_refused() {
    let other = acmotion::dat::to_bytes(demo::records().into_iter().map(|mut record| {
        if let acmotion::records::Record::Table(table) = &mut record {
            table.cycles.pop();
        }
        (record.id(), record.to_bytes().unwrap())
    }));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, other.unwrap()).unwrap();
    let message = refusal(acmotion(&["replay", SAMPLE, "--dat"]).arg(file.path()));
    assert!(
        message.contains("line 2: the snapshot was taken with a different motion table 0x09000001"),
        "{message}"
    );
}
