//! One module for each command. Each has an `Args` and a `run`; an error means bad input.

mod bundle;
mod completions;
mod decode;
mod demo;
mod diff;
mod export;
mod extract;
mod flipbook;
mod inspect;
mod lint;
mod replay;
mod time;
mod verify;
mod view;

use std::process::ExitCode;

use anyhow::Result;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    Replay(replay::Args),
    View(view::Args),
    Export(export::Args),
    Diff(diff::Args),
    Verify(verify::Args),
    Decode(decode::Args),
    Extract(extract::Args),
    Time(time::Args),
    Inspect(inspect::Args),
    Lint(lint::Args),
    Bundle(bundle::Args),
    Demo(demo::Args),
    Flipbook(flipbook::Args),
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(self) -> Result<ExitCode> {
        match self {
            Self::Replay(args) => replay::run(args),
            Self::View(args) => view::run(args),
            Self::Export(args) => export::run(args),
            Self::Diff(args) => diff::run(args),
            Self::Verify(args) => verify::run(args),
            Self::Decode(args) => decode::run(args),
            Self::Extract(args) => extract::run(args),
            Self::Time(args) => time::run(args),
            Self::Inspect(args) => inspect::run(args),
            Self::Lint(args) => lint::run(args),
            Self::Bundle(args) => bundle::run(args),
            Self::Demo(args) => demo::run(args),
            Self::Flipbook(args) => flipbook::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}
