//! Every command that the manual or `--help` shows runs in a shell, and prints what is shown.

#[allow(dead_code, reason = "the tests of captures use the rest")]
#[path = "../../../../tests/suite/captures/build.rs"]
mod capture;

use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::{Command, Output};
use std::{env, fs};

use flipbook::{Ani, AniFrame};
use tempfile::TempDir;

use crate::support::{ROOT, acmotion, stdout};

/// A folder with a stand-in for each of the reader's own files that an example names.
fn home() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    let waiting = |sequence: u16| {
        let sequence = sequence.swap_bytes();
        let message = format!("4CF70000 01000050 0100 {sequence:04X} 0200 0000 00003D00 00000000");
        capture::from_server(&capture::single(sequence.into(), &capture::hex(&message)))
    };
    let sprite = Ani::new("IMG", vec![AniFrame::new(1, 40), AniFrame::new(2, 80)]);
    for (name, bytes) in [
        ("client_portal.dat", demo::dat()),
        ("C:/Turbine/Asheron's Call/client_portal.dat", demo::dat()),
        ("demo.dat", demo::dat()),
        ("walk.scenario.jsonl", demo::SCENARIO.into()),
        (
            "session.pcap",
            capture::pcap(&Vec::from_iter((0..100).map(waiting))),
        ),
        ("DUCKPISTOL.ANI", sprite.to_bytes().unwrap()),
        (".local/share/bash-completion/completions/other", Vec::new()),
    ] {
        let path = home.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    for folder in ["dat-fixtures", "tests"] {
        symlink(Path::new(ROOT).join(folder), home.path().join(folder)).unwrap();
    }
    home
}

fn shell(home: &TempDir, script: &str) -> Output {
    let binaries = Path::new(env!("CARGO_BIN_EXE_acmotion")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap());
    let mut command = Command::new("sh");
    command.args(["-ec", script]).current_dir(home);
    command.env("PATH", path).env("HOME", home.path());
    command.env_remove("ACMOTION_DAT").output().unwrap()
}

#[track_caller]
fn assert_runs(home: &TempDir, script: &str) {
    let output = shell(home, script);
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{script}\n{complaint}");
}

/// Each page's code blocks of one language.
fn blocks(language: &str) -> impl Iterator<Item = Vec<String>> {
    let paths = fs::read_dir(format!("{ROOT}/docs")).unwrap();
    let paths = paths.map(|entry| entry.unwrap().path());
    let pages = paths.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages.map(move |path| {
        let text = fs::read_to_string(path).unwrap();
        let fence = format!("```{language}\n");
        let rests = text.split(&fence).skip(1);
        let blocks = rests.map(|rest| format!("\n{}", rest.split("```").next().unwrap()));
        blocks.collect()
    })
}

/// What `cat` shows is written to its file.
#[test]
fn each_session_prints_what_the_manual_shows() {
    let mut commands = 0;
    for page in blocks("console").filter(|page| !page.is_empty()) {
        let home = home();
        for entry in page.iter().flat_map(|block| block.split("\n$ ").skip(1)) {
            let (line, shown) = entry.split_once('\n').unwrap_or((entry, ""));
            if let Some(file) = line.strip_prefix("cat ") {
                fs::write(home.path().join(file), shown).unwrap();
            } else if line.starts_with("acmotion ") {
                let output = shell(&home, line);
                let printed = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
                assert_eq!(printed.trim_end(), shown.trim_end(), "{line}");
                commands += 1;
            }
        }
    }
    assert!(commands > 10, "only {commands} were found");
}

#[test]
fn each_script_in_the_manual_runs() {
    let scripts = blocks("sh").flatten();
    let scripts: Vec<_> = scripts
        .filter(|text| text.contains("\nacmotion "))
        .collect();
    assert!(scripts.len() > 5, "only {} were found", scripts.len());
    let home = home();
    scripts.iter().for_each(|script| assert_runs(&home, script));
}

#[test]
fn each_example_in_the_help_runs() {
    let (home, overview) = (home(), stdout(&mut acmotion(&["--help"]), 0));
    let listing = overview.split_once("Commands:\n").unwrap().1.lines();
    let names = listing.map_while(|line| line.split_whitespace().next());
    for name in names.filter(|&name| name != "help") {
        let help = stdout(&mut acmotion(&[name, "--help"]), 0);
        let (_, examples) = help.rsplit_once("\nExample").expect(name);
        assert!(examples.contains(&format!("acmotion {name}")), "{name}");
        assert_runs(&home, examples.split_once('\n').unwrap().1);
    }
}
