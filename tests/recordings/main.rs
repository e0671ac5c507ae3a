//! Checks on raw recordings, which are not ours to publish. Unless `ACMOTION_RECORDINGS` names
//! their folder, each is reported as ignored.
//!
//! To add one, write a `fn name(recordings: &Recordings)` and list it in its module's `TESTS`. One
//! that is left out is dead code, which the lints refuse.

/// Lists functions as a module's tests.
macro_rules! tests {
    ($($test:ident),* $(,)?) => {
        pub(crate) const TESTS: &[crate::Test] =
            &[$((concat!(module_path!(), "::", stringify!($test)), $test)),*];
    };
}

#[allow(dead_code, reason = "the tests of captures use the rest")]
#[path = "../suite/captures/build.rs"]
mod build;
mod items;
mod messages;
mod scores;
#[path = "../suite/captures/session.rs"]
mod session;

use std::io::Cursor;
use std::path::PathBuf;
use std::process::ExitCode;

use acmotion::{Body, Dat, Library, TableId};
use libtest_mimic::{Arguments, Trial};
use replay::recording::{Recording, RecordingOptions};

type Test = (&'static str, fn(&Recordings));

const MODULES: &[&[Test]] = &[items::TESTS, messages::TESTS, scores::TESTS];

/// The logs that captures are built from.
const LOGS: [&str; 5] = [
    "logs/run-turn-jump.jsonl",
    "logs/stance-and-backwards.jsonl",
    "logs/move-to.jsonl",
    "logs/running-jump.jsonl",
    "logs/standing-jumps.jsonl",
];

/// The folder of recordings.
struct Recordings(PathBuf);

impl Recordings {
    fn read(&self, name: &str) -> Vec<u8> {
        let path = self.0.join(name);
        std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
    }

    fn open(&self, name: &str) -> Recording<'static> {
        open(self.read(name))
    }
}

fn open(file: Vec<u8>) -> Recording<'static> {
    Recording::open(Cursor::new(file), RecordingOptions::default()).unwrap()
}

fn human_dat() -> Dat<&'static [u8]> {
    Dat::new(&include_bytes!("../../dat-fixtures/human.dat")[..]).unwrap()
}

fn human() -> Body {
    let body = Library::new().load(&human_dat(), Some(TableId(0x0900_0001)), None);
    body.unwrap()
}

fn main() -> ExitCode {
    let folder = std::env::var_os("ACMOTION_RECORDINGS").filter(|folder| !folder.is_empty());
    let trials = MODULES.concat().into_iter().map(|(name, test)| {
        let (folder, is_absent) = (folder.clone(), folder.is_none());
        let trial = Trial::test(name.trim_start_matches("recordings::"), move || {
            let folder = folder.ok_or("ACMOTION_RECORDINGS must name the recordings' folder")?;
            test(&Recordings(folder.into()));
            Ok(())
        });
        trial.with_ignored_flag(is_absent)
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}
