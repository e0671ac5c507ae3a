//! `acmotion export`

use std::path::PathBuf;
use std::process::ExitCode;

use acmotion::Sampling;
use anyhow::{Context, Result, ensure};
use view::{Cast, Film, Solo};

use crate::destination::Product;
use crate::filming::FilmOptions;
use crate::{output, values};

/// Write what is played, or one motion of a table, as glTF for Blender or an engine
///
/// Each actor is a node that carries the root motion, with a node and a mesh for each part.
/// Y is up, and hooks are in the animation's extras.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  acmotion export -o demo.glb
  acmotion export --motion RunForward --keys linear -o run.glb
  acmotion export --dat client_portal.dat --table 0x09000001 --style HandCombat --motion AttackHigh1 -o punch.glb")]
pub(crate) struct Args {
    /// Where to write the binary glTF, or - for standard output
    #[arg(short, long, value_name = "FILE.glb")]
    output: PathBuf,
    /// How a pose goes from one key to the next
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    keys: Keys,
    /// Export this motion of --table, and no INPUT
    #[arg(long, value_name = "NAME", conflicts_with_all = ["input", "id", "from", "to", "ports", "names"])]
    motion: Option<String>,
    /// The stance to play --motion in [default: the table's own]
    #[arg(long, value_name = "NAME", requires = "motion")]
    style: Option<String>,
    /// The speed of --motion; negative plays it backwards [default: 1]
    #[arg(long, requires = "motion", allow_negative_numbers = true)]
    speed: Option<f32>,
    #[command(flatten)]
    film: FilmOptions,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Keys {
    #[default]
    /// Whole frames, as the client shows them
    Step,
    /// Smooth poses
    Linear,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let options = &args.film;
    let is_text = args
        .output
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("gltf"));
    ensure!(
        !is_text,
        "the output is binary glTF, so end its name in .glb"
    );
    let destination = options.destination(&args.output, Product::Glb)?;
    let (name, (film, cast)) = match &args.motion {
        Some(motion) => solo(&args, motion)?,
        None => (options.title(), options.film()?),
    };
    film.notes().iter().for_each(output::warn);
    let sampling = match args.keys {
        Keys::Step => Sampling::WholeFrames,
        Keys::Linear => Sampling::Smooth,
    };
    destination.write(|out| Ok(view::write_glb(&film, &cast, &name, sampling, out)?))?;
    Ok(ExitCode::SUCCESS)
}

fn solo(args: &Args, motion: &str) -> Result<(String, (Film, Cast))> {
    let (play, settings) = (&args.film.play, args.film.play.settings()?);
    let numbering = settings.numbering();
    let solo = Solo {
        table: play.table(),
        style: values::style(args.style.as_deref(), numbering)?,
        command: numbering.parse(motion).context("--motion")?,
        speed: args.speed.unwrap_or(1.0),
    };
    play.with_records(|dat| {
        let film = solo.film(dat, settings)?;
        let cast = args.film.cast(&film, dat)?;
        Ok((numbering.label(solo.command).into_owned(), (film, cast)))
    })
}
