//! `acmotion bundle`

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use motion_table::LandblockId;
use tools::{Id, Selection};

use crate::destination::{ForceOption, Product};
use crate::options::{DatOption, JsonOption};
use crate::output::{self, count};
use crate::{progress, values};

/// Write a small DAT with just what some motion tables need
///
/// It holds the tables, the setups, and the animations and scripts that those name. It plays
/// exactly as the original does, but on level ground outside the landblocks that it is given.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  acmotion bundle --dat client_portal.dat --table 0x09000001 --setup 0x02000001 -o human.dat
  acmotion bundle --dat client_portal.dat --timing-only -o server.dat
  acmotion bundle --dat client_portal.dat --landblock A9B4 -o town.dat")]
pub(crate) struct Args {
    #[command(flatten)]
    dat: DatOption,
    /// A motion table to include; repeat it for more [default: all]
    #[arg(long, value_name = "ID", value_parser = values::record_id, value_delimiter = ',')]
    table: Vec<u32>,
    /// A setup to include, with its default table; repeat it for more [default: all]
    #[arg(long, value_name = "ID", value_parser = values::record_id, value_delimiter = ',')]
    setup: Vec<u32>,
    /// A script or script table to include besides [default: all, if nothing else is chosen]
    #[arg(long, value_name = "ID", value_parser = values::record_id, value_delimiter = ',')]
    script: Vec<u32>,
    /// A landblock to include, such as A9B4, or a rectangle such as A8B3-AAB5 [default: none]
    #[arg(long, value_name = "ID", value_parser = values::landblocks, value_delimiter = ',')]
    landblock: Vec<RangeInclusive<LandblockId>>,
    /// Leave out the part frames, which only drawing needs
    #[arg(long)]
    timing_only: bool,
    /// Where to write the bundle
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    force: ForceOption,
    #[command(flatten)]
    format: JsonOption,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    ensure!(
        args.output != *"-",
        "a bundle is written to a file; give its name"
    );
    let dat = args.dat.open_required()?;
    let inputs = Vec::from_iter(args.dat.path());
    let destination = args
        .force
        .destination(&args.output, Product::Dat, &inputs)?;
    let selection = Selection {
        tables: args.table,
        setups: args.setup,
        scripts: args.script,
        landblocks: args.landblock.iter().flat_map(rectangle).collect(),
        timing_only: args.timing_only,
    };
    let contents = destination.write(|out| {
        let (bytes, contents) = progress::during("bundling", |progress| {
            tools::bundle(&dat, &selection, progress)
        })?;
        out.write_all(&bytes)?;
        Ok(contents)
    })?;

    warn_of_missing("animations", &contents.missing_animations);
    warn_of_missing("scripts", &contents.missing_scripts);
    if args.format.json {
        output::print_json(&contents)?;
    } else {
        let mut summary = format!(
            "Wrote {}: {}, {}{} and {}, in {} bytes.",
            args.output.display(),
            count(contents.tables, "motion table"),
            count(contents.animations, "animation"),
            if contents.timing_only {
                " without part frames"
            } else {
                ""
            },
            count(contents.setups, "setup"),
            contents.bytes,
        );
        if contents.scripts + contents.script_tables > 0 {
            summary += &format!(
                "\nWith them: {} and {}.",
                count(contents.scripts, "script"),
                count(contents.script_tables, "script table")
            );
        }
        if contents.landblocks > 0 {
            summary += &format!(
                "\nFor the ground: {} and the height table.",
                count(contents.landblocks, "landblock")
            );
        }
        if let [first, ..] = contents.default_tables_left_out[..] {
            summary += &format!(
                "\nLeft out: {} that setups have by default, starting with {first}. --setup brings a setup's own.",
                count(contents.default_tables_left_out.len(), "table")
            );
        }
        output::print(|out| Ok(writeln!(out, "{}", output::printable(&summary))?))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The landblocks between two opposite corners.
fn rectangle(corners: &RangeInclusive<LandblockId>) -> impl Iterator<Item = LandblockId> {
    let (one, other) = (corners.start(), corners.end());
    let between = |one: u8, other: u8| one.min(other)..=one.max(other);
    between(one.x(), other.x())
        .flat_map(move |x| between(one.y(), other.y()).map(move |y| LandblockId::new(x, y)))
}

fn warn_of_missing(kind: &str, ids: &[Id]) {
    if !ids.is_empty() {
        let ids: Vec<_> = ids.iter().map(Id::to_string).collect();
        output::warn(format_args!(
            "the original lacks these {kind}, and so does the bundle: {}",
            ids.join(", ")
        ));
    }
}
