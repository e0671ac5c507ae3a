//! What each command that writes will replace, and what it leaves behind.

use std::fs::{self, File};
use std::path::Path;
use std::process::{self, Stdio};

use assert_cmd::Command;
use tempfile::TempDir;

use crate::support::{ROOT, acmotion, refusal, stdout};

/// Each is followed by its output.
const WRITERS: [&str; 6] = [
    "view --to 1 -o",
    "export --to 1 -o",
    "extract log -o",
    "bundle --dat portal -o",
    "demo -o",
    "demo --scenario",
];
const LOG: &str = "{\"t\":1.5,\"dir\":\"s2c\",\"hex\":\"46f7000001000050\"}\n";

fn home() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("log"), LOG).unwrap();
    fs::write(home.path().join("portal"), demo::dat()).unwrap();
    home
}

fn run(home: &TempDir, line: &str) -> Command {
    let mut command = acmotion(&Vec::from_iter(line.split(' ')));
    command.current_dir(home);
    command
}

/// For tests that connect the standard streams themselves.
fn bare(home: &TempDir, line: &str) -> process::Command {
    let mut command = process::Command::new(env!("CARGO_BIN_EXE_acmotion"));
    command.args(line.split(' ')).current_dir(home);
    command.env_remove("ACMOTION_DAT");
    command
}

fn listing(home: &TempDir) -> Vec<String> {
    let files = fs::read_dir(home).unwrap();
    let mut names =
        Vec::from_iter(files.map(|file| file.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

/// Files that cannot be made again, most in a format that some command writes.
fn treasures() -> Vec<(Vec<u8>, &'static str)> {
    let fixture = |name| fs::read(Path::new(ROOT).join("dat-fixtures").join(name)).unwrap();
    let capture = replay::parse_hex("D4C3B2A1 02000400 00000000 00000000 FFFF0000 01000000");
    let chat = r#"{"t":2.0,"dir":"s2c","hex":"e0f70000"}"#;
    let model = [
        b"glTF\x02\0\0\0\x44\0\0\0\x30\0\0\0JSON".as_slice(),
        br#"{"asset":{"version":"2.0","generator":"Other"}} "#,
    ];
    vec![
        (capture.unwrap(), "a packet capture"),
        (fixture("portal.dat"), "a portal DAT"),
        (fixture("edited-tiny.dat"), "a portal DAT"),
        (format!("{LOG}{chat}\n").into(), "JSON text"),
        (
            format!("{}{{\"op\":\"tick\"}}\n", demo::SCENARIO).into(),
            "JSON text",
        ),
        (b"<!doctype html>\n<p>My page".into(), "not "),
        (model.concat(), "not "),
    ]
}

#[test]
fn a_file_that_the_command_did_not_write_is_kept_unless_forced() {
    let home = home();
    let out = home.path().join("mine");
    for writer in WRITERS {
        for (bytes, kind) in treasures() {
            fs::write(&out, &bytes).unwrap();
            let message = refusal(&mut run(&home, &format!("{writer} mine")));
            let named = message.contains(&format!("cannot write mine: it is {kind}"));
            assert!(named && message.contains("--force"), "{writer}: {message}");
            assert!(fs::read(&out).unwrap() == bytes, "{writer}");
        }
        stdout(&mut run(&home, &format!("{writer} mine --force")), 0);
        assert!(fs::read(&out).unwrap() != treasures().pop().unwrap().0);
    }
    assert_eq!(listing(&home), ["log", "mine", "portal"]);
}

#[test]
fn an_empty_file_and_the_commands_own_output_need_no_flag() {
    let home = home();
    for writer in WRITERS {
        fs::write(home.path().join("out"), "").unwrap();
        for _ in 0..2 {
            stdout(&mut run(&home, &format!("{writer} out")), 0);
        }
        let other = WRITERS[usize::from(writer == WRITERS[0])];
        assert!(refusal(&mut run(&home, &format!("{other} out"))).contains("--force"));
    }
}

#[test]
fn a_read_only_file_is_kept_unless_forced() {
    for writer in WRITERS {
        let home = home();
        let out = File::create(home.path().join("out")).unwrap();
        let mut permissions = out.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        out.set_permissions(permissions).unwrap();
        drop(out);
        let message = refusal(&mut run(&home, &format!("{writer} out")));
        assert!(message.contains("out: it is read-only"), "{message}");
        stdout(&mut run(&home, &format!("{writer} out --force")), 0);
        assert!(!fs::read(home.path().join("out")).unwrap().is_empty());
    }
}

#[test]
fn an_input_is_never_replaced_even_through_a_redirection() {
    let home = home();
    let log = home.path().join("log");
    for command in ["extract", "view", "export"] {
        let appending = File::options().append(true).open(&log).unwrap();
        for outcome in [
            bare(&home, &format!("{command} log -o ./log --force")).output(),
            (bare(&home, &format!("{command} - -o log --force")))
                .stdin(File::open(&log).unwrap())
                .output(),
            (bare(&home, &format!("{command} log -o -")).stdout(appending)).output(),
        ] {
            let outcome = outcome.unwrap();
            let message = String::from_utf8(outcome.stderr).unwrap();
            assert!(message.contains("is also an input"), "{command}: {message}");
            assert_eq!(outcome.status.code(), Some(2));
            assert_eq!(fs::read_to_string(&log).unwrap(), LOG);
        }
    }
}

#[test]
fn demo_writes_both_files_or_neither() {
    let home = home();
    for line in [
        "demo -o new --scenario absent/new",
        "demo -o new --scenario log",
        "demo -o log --scenario new",
        "demo -o new --scenario .",
    ] {
        refusal(&mut run(&home, line));
        assert_eq!(listing(&home), ["log", "portal"], "{line}");
    }
}

/// An `extract -o out` that has taken far more than a pipe holds, and so is in mid-write.
fn extracting(home: &TempDir) -> process::Child {
    let mut command = bare(home, "extract - -o out");
    let mut child = command
        .stdin(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let input = child.stdin.as_mut().unwrap();
    std::io::Write::write_all(input, LOG.repeat(30_000).as_bytes()).unwrap();
    child
}

/// Killing is the harshest interruption: unlike Ctrl-C, nothing can tidy up after it.
#[test]
fn an_interrupted_command_leaves_the_old_file_and_no_other() {
    let home = home();
    fs::write(home.path().join("out"), LOG).unwrap();
    let mut child = extracting(&home);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(listing(&home), ["log", "out", "portal"]);
    assert_eq!(fs::read_to_string(home.path().join("out")).unwrap(), LOG);
}

#[test]
fn a_file_that_appears_during_the_work_is_kept() {
    let home = home();
    let mut child = extracting(&home);
    fs::write(home.path().join("out"), "notes").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(2));
    assert_eq!(fs::read(home.path().join("out")).unwrap(), b"notes");
}

#[test]
#[cfg(unix)]
fn a_replaced_file_keeps_its_mode() {
    use std::os::unix::fs::PermissionsExt;
    let private = tempfile::NamedTempFile::new().unwrap();
    stdout(acmotion(&["demo", "-o"]).arg(private.path()), 0);
    let mode = fs::metadata(&private).unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o600);
}
