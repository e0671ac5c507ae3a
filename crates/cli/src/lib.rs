//! The `acmotion` command: arguments and presentation only.
//!
//! This crate is internal. The command line is stable; the Rust interface is not.

#![forbid(unsafe_code)]

mod commands;
pub mod destination;
pub mod file_kind;
pub mod filming;
mod gzip;
pub mod input;
mod names;
pub mod options;
pub mod output;
pub mod playing;
mod progress;
mod quotes;
pub mod recording;
mod values;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

/// The exit code for bad input. Commands that judge something use 1 for a bad verdict.
const BAD_INPUT: u8 = 2;

/// Plays Asheron's Call motion as the retail client does.
#[derive(Debug, Parser)]
#[command(name = "acmotion", version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let ran = quotes::arguments().and_then(|arguments| Cli::parse_from(arguments).command.run());
    ran.unwrap_or_else(|error| {
        if output::reader_has_left() {
            return ExitCode::SUCCESS;
        }
        let message = output::printable(&format!("{error:#}"));
        // With standard error closed too, only the exit code can tell.
        let _ = writeln!(io::stderr(), "error: {message}");
        ExitCode::from(BAD_INPUT)
    })
}
