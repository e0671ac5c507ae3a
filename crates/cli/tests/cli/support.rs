//! Running the binary.

use assert_cmd::Command;

/// The repository's root, where the manual's commands are run.
pub(crate) const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// `acmotion ARGS`, run from the root and free of the user's environment.
pub(crate) fn acmotion(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_acmotion"));
    command.current_dir(ROOT).env_remove("ACMOTION_DAT");
    command.args(args);
    command
}

/// The standard output of a command that must exit with `code`.
#[track_caller]
pub(crate) fn stdout(command: &mut Command, code: i32) -> String {
    String::from_utf8(command.assert().code(code).get_output().stdout.clone()).unwrap()
}

/// The message of a command that must refuse its input and print nothing else.
#[track_caller]
pub(crate) fn refusal(command: &mut Command) -> String {
    let outcome = command.assert().code(2).stdout("");
    String::from_utf8(outcome.get_output().stderr.clone()).unwrap()
}
