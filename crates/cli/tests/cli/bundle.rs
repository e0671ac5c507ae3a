use std::fs;
use std::path::Path;

use crate::support::{ROOT, acmotion, refusal, stdout};

fn run(folder: &Path, args: &[&str]) -> assert_cmd::Command {
    let mut command = acmotion(args);
    command.current_dir(folder);
    command
}

#[test]
fn traces_from_a_bundle_equal_those_from_the_original() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("original.dat"), demo::dat()).unwrap();
    fs::write(folder.join("demo.jsonl"), demo::SCENARIO).unwrap();
    let trace = |dat| {
        stdout(
            &mut run(folder, &["replay", "demo.jsonl", "--json", "--dat", dat]),
            0,
        )
    };
    let bundle = |args: &[&str]| {
        let mut command = run(
            folder,
            &[
                "bundle",
                "--dat",
                "original.dat",
                "--landblock",
                "a9b4",
                "--json",
                "-o",
                "bundle.dat",
            ],
        );
        let contents: serde_json::Value =
            serde_json::from_str(&stdout(command.args(args), 0)).unwrap();
        assert_eq!(
            contents["bytes"],
            fs::metadata(folder.join("bundle.dat")).unwrap().len()
        );
        contents["bytes"].as_u64().unwrap()
    };
    let original = trace("original.dat");
    assert!(original.lines().count() > 10);

    let whole = bundle(&["--table", "0x09000001", "--table", "9000002"]);
    assert!(trace("bundle.dat") == original);
    assert!(bundle(&["--timing-only"]) < whole / 4);
    // Without part frames, a hand stays in its placement, and so does the sword that it holds.
    let is_free = |line: &&str| !line.contains("\"id\":6,");
    let (bundled, original) = (trace("bundle.dat"), original.lines().filter(is_free));
    assert!(bundled.lines().filter(is_free).eq(original));
}

#[test]
fn the_input_is_never_overwritten_by_any_path() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let (input, bytes) = (folder.join("game/Client_Portal.dat"), demo::dat());
    fs::create_dir(folder.join("game")).unwrap();
    fs::write(&input, &bytes).unwrap();
    let mut outputs = vec!["game/Client_Portal.dat", "./game/../game/Client_Portal.dat"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&input, folder.join("alias.dat")).unwrap();
        outputs.push("alias.dat");
    }
    for dat in ["game", "game/Client_Portal.dat"] {
        for output in &outputs {
            let message = refusal(&mut run(folder, &["bundle", "--dat", dat, "-o", output]));
            assert!(message.contains("is also an input"), "{message}");
        }
    }
    // A hard link is a name of its own, which the new file takes over.
    fs::hard_link(&input, folder.join("twin.dat")).unwrap();
    stdout(
        &mut run(
            folder,
            &["bundle", "--dat", "game", "--timing-only", "-o", "twin.dat"],
        ),
        0,
    );
    assert!(fs::read(&input).unwrap() == bytes);
}

#[test]
fn a_refused_bundle_leaves_the_old_file_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("out.dat"), "old").unwrap();
    let dat = format!("{ROOT}/dat-fixtures/portal.dat");
    for (args, cause) in [
        (
            ["--table", "0x09000001,0x09000009"],
            "no motion table 0x09000009",
        ),
        (["--table", "0x02000001"], "is not the id of a motion table"),
        (["--setup", "0x02000099"], "no setup 0x02000099"),
    ] {
        let message = refusal(
            run(
                folder.path(),
                &["bundle", "--dat", &dat, "-o", "out.dat", "--force"],
            )
            .args(args),
        );
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(fs::read(folder.path().join("out.dat")).unwrap(), b"old");
}

/// The game's folder, with a map of four landblocks in which the ground is 6 m high.
fn game_with_a_map(folder: &Path) {
    use motion_table::{LandblockBuilder, LandblockId};

    let mut cells = acmotion::dat::DatWriter::for_cells(std::io::Cursor::new(Vec::new())).unwrap();
    for (x, y) in [(0xA9, 0xB4), (0xA9, 0xB5), (0xAA, 0xB4), (0xAA, 0xB5)] {
        let plateau = LandblockBuilder::new(LandblockId::new(x, y))
            .heights(|_, _| 3)
            .build();
        cells
            .add(plateau.id.0, &plateau.to_bytes().unwrap())
            .unwrap();
    }
    let region = motion_table::RegionBuilder::new("Plateau").build();
    let records = demo::records()
        .into_iter()
        .map(|record| (record.id(), record.to_bytes().unwrap()));
    let portal = acmotion::dat::to_bytes(records.chain([(region.id, region.to_bytes().unwrap())]));
    fs::create_dir(folder.join("game")).unwrap();
    fs::write(folder.join("game/client_portal.dat"), portal.unwrap()).unwrap();
    fs::write(
        folder.join("game/client_cell_1.dat"),
        cells.finish().unwrap().into_inner(),
    )
    .unwrap();
    let ops = r#"{"op":"full_rules"}
{"op":"spawn","id":1,"table":"0x09000001"}
{"op":"place","id":1,"cell":"0xA9B40001","position":[100,190,0],"heading":0}
{"op":"state","id":1,"forward":"RunForward"}
{"op":"tick","dt":0.03125,"count":64}"#;
    fs::write(folder.join("run.jsonl"), ops).unwrap();
}

#[test]
fn a_scenario_walks_on_the_folders_map_and_on_the_landblocks_that_a_bundle_carries() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    game_with_a_map(folder);
    let replay = |dat| {
        let output = run(folder, &["replay", "run.jsonl", "--json", "--dat", dat])
            .output()
            .unwrap();
        assert!(output.status.success());
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap())
    };
    let bundle = |chosen| {
        stdout(
            &mut run(
                folder,
                &[
                    "bundle",
                    "--dat",
                    "game",
                    "-o",
                    "town.dat",
                    "--landblock",
                    chosen,
                ],
            ),
            0,
        )
    };

    let [trace, warnings] = replay("game");
    let last: serde_json::Value = serde_json::from_str(trace.lines().last().unwrap()).unwrap();
    assert_eq!(
        (&last["cell"], last["position"][2].as_f64()),
        (&"0xA9B50021".into(), Some(6.0))
    );
    assert!(
        last["position"][1].as_f64() > Some(192.0) && warnings.is_empty(),
        "{warnings}"
    );

    assert!(bundle("AAB4 - 0xa9b5").contains("4 landblocks and the height table"));
    assert!(replay("town.dat") == [trace, warnings]);
    assert!(bundle("0xA9B40019,a9b4").contains("1 landblock and"));
    assert_eq!(
        replay("town.dat")[1]
            .matches("landblock 0xA9B5FFFF")
            .count(),
        1
    );

    fs::remove_file(folder.join("game/client_cell_1.dat")).unwrap();
    assert_eq!(
        replay("game")[1]
            .matches("has no client_cell_1.dat")
            .count(),
        1
    );
}

#[test]
fn landblocks_that_cannot_be_had_are_refused_and_the_cell_file_is_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    game_with_a_map(folder);
    let alone = format!("{ROOT}/dat-fixtures/portal.dat");
    for (dat, landblock, output, cause) in [
        (
            "game",
            "A9B3",
            "out.dat",
            "client_cell_1.dat has no landblock 0xA9B3FFFF",
        ),
        ("game", "A9B", "out.dat", "four hexadecimal digits"),
        (
            &alone,
            "A9B4",
            "out.dat",
            "client_cell_1.dat: there is none beside",
        ),
        ("game", "A9B4", "game/client_cell_1.dat", "is also an input"),
        (
            "game/client_portal.dat",
            "A9B4",
            "game/client_cell_1.dat",
            "is also an input",
        ),
    ] {
        let args = [
            "bundle",
            "--dat",
            dat,
            "--landblock",
            landblock,
            "-o",
            output,
            "--force",
        ];
        let message = refusal(&mut run(folder, &args));
        assert!(message.contains(cause), "{message}");
    }
}
