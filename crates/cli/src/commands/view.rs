//! `acmotion view`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::destination::Product;
use crate::filming::FilmOptions;

/// Write a web page that shows a scenario, a message log or a capture in 3D
///
/// The page is one file, which works from disk and offline. It has a timeline of each actor's
/// inputs and animations, and says why a request did not play.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  acmotion view -o demo.html
  acmotion view session.pcap --dat client_portal.dat --id 0x50000001 --from 60 --to 90 -o walk.html")]
pub(crate) struct Args {
    /// Where to write the page, or - for standard output
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    #[command(flatten)]
    film: FilmOptions,
}

pub(crate) fn run(
    Args {
        output,
        film: options,
    }: Args,
) -> Result<ExitCode> {
    let destination = options.destination(&output, Product::Page)?;
    let (film, cast) = options.explained_film()?;
    destination.write(|out| Ok(view::write_page(&film, &cast, &options.title(), out)?))?;
    Ok(ExitCode::SUCCESS)
}
