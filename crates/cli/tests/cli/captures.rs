//! Captures and logs as they are really saved: gzipped, cut off, or short of a packet.

use std::fs;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::support::{ROOT, acmotion, refusal};

const CAPTURE: &str = "tests/samples/lost-stop.pcap";

fn read(path: &str) -> Vec<u8> {
    fs::read(format!("{ROOT}/{path}")).unwrap()
}

fn gzip(bytes: &[u8], level: Compression) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), level);
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// The standard output and error of a command that must accept `input`.
#[track_caller]
fn run(command: &str, input: Vec<u8>) -> [String; 2] {
    let mut command = acmotion(&[command, "-"]);
    command.env("ACMOTION_DAT", "dat-fixtures/portal.dat");
    let output = command
        .write_stdin(input)
        .assert()
        .success()
        .get_output()
        .clone();
    [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap())
}

fn refused(input: Vec<u8>) -> String {
    refusal(acmotion(&["extract", "-"]).write_stdin(input))
}

#[test]
fn a_lost_stop_gets_a_warning_with_its_time() {
    for command in ["replay", "verify", "extract"] {
        let [_, warnings] = run(command, read(CAPTURE));
        let warning = "a packet from the server is missing between 1.100 s and 9.000 s";
        assert!(warnings.contains(warning), "{command}: {warnings}");
    }
    let [log, _] = run("extract", read(CAPTURE));
    let [timeline, warnings] = run("replay", log.into());
    assert!(timeline.contains("missing between 1.100 s and 9.000 s") && warnings.contains("lost"));
}

#[test]
fn a_log_that_marks_a_loss_is_replaced_like_any_other_extract() {
    let folder = tempfile::tempdir().unwrap();
    for _ in 0..2 {
        let mut command = acmotion(&["extract", CAPTURE, "-o"]);
        command.arg(folder.path().join("log")).assert().success();
    }
}

#[test]
fn a_gzipped_file_reads_like_the_plain_one() {
    let log = run("extract", read(CAPTURE))[0].clone().into_bytes();
    let scenario = read("tests/vectors/named/idle.scenario.jsonl");
    let recordings = ["replay", "verify", "extract"]
        .map(|command| [(command, read(CAPTURE)), (command, log.clone())]);
    for (command, plain) in recordings
        .into_iter()
        .flatten()
        .chain([("replay", scenario)])
    {
        // Joined gzip files are one file.
        let (head, tail) = plain.split_at(50);
        let packed = [head, tail].map(|part| gzip(part, Compression::default()));
        assert_eq!(run(command, packed.concat()), run(command, plain));
    }
}

#[test]
fn a_gzipped_capture_that_is_cut_off_yields_what_came_before() {
    let packed = gzip(&read(CAPTURE), Compression::none());
    let [log, warnings] = run("extract", packed[..packed.len() - 30].into());
    assert_eq!(log.lines().count(), 5);
    assert!(
        warnings.contains("the gzip archive is cut off"),
        "{warnings}"
    );
}

#[test]
fn a_damaged_gzip_file_is_refused() {
    let mut packed = gzip(&read(CAPTURE), Compression::none());
    packed[500] ^= 1;
    assert!(refused(packed).contains("a gzip archive, but a damaged one"));
}

#[test]
fn an_input_that_inflates_past_the_limit_is_refused() {
    // A record of 256 KiB, whose frame of zeros is no game packet.
    let mut record = vec![0; 16 + (1 << 18)];
    (record[10], record[14]) = (4, 4);
    let [header, record] =
        [&read(CAPTURE)[..24], &record].map(|part| gzip(part, Compression::best()));
    let message = refused([header, record.repeat(300)].concat());
    assert!(
        message.contains("past the limit of 200 times its size"),
        "{message}"
    );
}

#[test]
fn other_archives_are_named_for_what_they_are() {
    let tar = [&b"{odd name}"[..], &[0; 247], b"ustar  \0", &[0; 247]].concat();
    for (file, name) in [
        (b"\x28\xB5\x2F\xFD\x24".to_vec(), "a Zstandard archive"),
        (b"\x04\x22\x4D\x18\x64".to_vec(), "an LZ4 archive"),
        (b"\xFD7zXZ\0\0".to_vec(), "an xz archive"),
        (b"BZh91AY&SY".to_vec(), "a bzip2 archive"),
        (b"Rar!\x1A\x07\x01\0".to_vec(), "a RAR archive"),
        (gzip(&tar, Compression::default()), "a tar archive"),
        (tar, "a tar archive"),
    ] {
        let message = refused(file);
        assert!(
            message.contains(name) && message.contains("unpack it first"),
            "{message}"
        );
    }
}
