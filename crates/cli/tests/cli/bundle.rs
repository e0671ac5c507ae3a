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
    assert!(trace("bundle.dat") == original);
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
