//! `acmotion time`

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;

use acmotion::dat::Storage;
use acmotion::{MotionCommand, Quat, Rig, Route, TimingError};
use anyhow::{Context, Result, ensure};
use tools::timing::{CsvExport, Export, HookRow, JsonExport, Row, TableError, Tables};

use crate::options::{DatOption, JsonOption, NumberingOption, RulesOptions};
use crate::output::{self, count};
use crate::{progress, values};

/// Say how long a motion takes, when its hooks fire and how far it moves
///
/// The request is made while the --from substate is looping and nothing is pending. With --all it
/// exits 1 if some table or route had to be left out.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  acmotion time --dat demo.dat --table 0x09000001 --style HandCombat --motion AttackHigh1 --speed 2
  acmotion time --dat demo.dat --table 0x09000001 --style NonCombat --from RunForward --motion Ready
  acmotion time --dat client_portal.dat --all --csv > timings.csv")]
pub(crate) struct Args {
    #[command(flatten)]
    dat: DatOption,
    /// The motion table
    #[arg(long, value_name = "ID", value_parser = values::record_id, required_unless_present = "all")]
    table: Option<u32>,
    /// The stance that the request is made in
    #[arg(long, value_name = "NAME", required_unless_present = "all")]
    style: Option<String>,
    /// The substate that is looping [default: the stance's own]
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
    /// The stance, substate, action or modifier to request
    #[arg(long, value_name = "NAME", required_unless_present = "all")]
    motion: Option<String>,
    /// The request's speed; negative plays backwards
    #[arg(long, default_value_t = 1.0, allow_negative_numbers = true)]
    speed: f32,
    /// Time every route of the file; --table, --style, --from and --motion then narrow the list
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    format: JsonOption,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    rules: RulesOptions,
    #[command(flatten)]
    numbering: NumberingOption,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let numbering = args.numbering.numbering.into();
    let settings = args.rules.settings()?.with_numbering(numbering);
    let wanted = [
        values::style(args.style.as_deref(), numbering)?,
        values::command("--from", args.from.as_deref(), numbering)?,
        values::command("--motion", args.motion.as_deref(), numbering)?,
    ];
    ensure!(
        args.speed.is_finite(),
        TimingError::InvalidSpeed(args.speed)
    );
    let dat = args.dat.open_required()?;
    let mut tables = Tables::new(&dat, settings)?;
    let (false, Some(id)) = (args.all, args.table) else {
        return export_all(&args, tables, wanted);
    };
    let rig = tables.rig(id)?;
    warn_of_missing(id, &rig);
    let [style, from, motion] = wanted.map(Option::unwrap_or_default);
    let timing = rig.time(
        Route {
            style,
            from,
            motion,
        },
        args.speed,
    );
    let timing = timing.with_context(|| format!("motion table 0x{id:08X}"))?;
    let row = Row::new(id, timing, args.speed, numbering);
    if row.missing_link {
        warn_of_missing_link(&row, &rig);
    }
    if args.format.json {
        output::print_json(&row)?;
    } else if args.csv {
        export(&args, |export| Ok(export.row(&row)?))?;
    } else {
        output::print(|out| Ok(describe(&row, out)?))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn export_all(
    args: &Args,
    mut tables: Tables<impl Storage>,
    wanted: [Option<MotionCommand>; 3],
) -> Result<ExitCode> {
    let ids = match args.table {
        // A table that was asked for by name must be there.
        Some(id) => tables.rig(id).map(|_| vec![id])?,
        None => tables.ids(),
    };
    let is_wanted = |route: &Route| {
        let mut pairs = wanted.iter().zip([route.style, route.from, route.motion]);
        pairs.all(|(wanted, command)| wanted.is_none_or(|wanted| wanted == command))
    };
    let bar = progress::bar("timing", ids.len() as u64);
    let (mut rows, mut complete) = (0, true);
    let mut leave_out = |why: String| {
        complete = false;
        output::warn(format_args!("left out: {why}"));
    };
    export(args, |export| {
        for id in bar.wrap_iter(ids.into_iter()) {
            let rig = match tables.rig(id) {
                Err(TableError::File(error)) => Err(error.of_record()?.into()),
                rig => rig,
            };
            let Ok(rig) =
                rig.map_err(|error| leave_out(format!("motion table 0x{id:08X}: {error}")))
            else {
                continue;
            };
            warn_of_missing(id, &rig);
            let numbering = rig.settings().numbering();
            for route in rig.routes().into_iter().filter(is_wanted) {
                match rig.time(route, args.speed) {
                    Ok(timing) => export.row(&Row::new(id, timing, args.speed, numbering))?,
                    Err(error) => {
                        let [style, from, motion] =
                            [route.style, route.from, route.motion].map(|c| numbering.label(c));
                        leave_out(format!(
                            "motion table 0x{id:08X}, {style}, {from} to {motion}: {error}"
                        ));
                    }
                }
                rows += 1;
            }
        }
        bar.finish_and_clear();
        Ok(())
    })?;
    if rows == 0 {
        output::warn("no route matches");
    }
    Ok(ExitCode::from(u8::from(!complete)))
}

fn export(args: &Args, write: impl FnOnce(&mut dyn Export) -> Result<()>) -> Result<()> {
    output::print(|out| {
        let mut export: Box<dyn Export> = if args.format.json {
            Box::new(JsonExport::new(out))
        } else if args.csv {
            Box::new(CsvExport::new(out)?)
        } else {
            Box::new(Listing(out))
        };
        write(&mut *export)?;
        Ok(export.finish()?)
    })
}

fn warn_of_missing(id: u32, rig: &Rig) {
    if let [first, ..] = rig.missing() {
        let missing = count(rig.missing().len(), "animation");
        output::warn(format_args!(
            "motion table 0x{id:08X} names {missing} that the file lacks, starting with {first}"
        ));
    }
}

fn warn_of_missing_link(row: &Row, rig: &Arc<Rig>) {
    let name = |command| rig.settings().numbering().label(command);
    let has_link = |route: &Route| {
        route.motion == row.motion_id
            && ![route.style, route.from].contains(&route.motion)
            && rig
                .time(*route, 1.0)
                .is_ok_and(|timing| !timing.missing_link)
    };
    let routes = rig.routes().into_iter().filter(has_link);
    let homes: Vec<_> = routes
        .map(|route| format!("in {} from {}", name(route.style), name(route.from)))
        .collect();
    let hint = if homes.is_empty() {
        "no stance has one".into()
    } else {
        format!("there is one {}", homes.join(", "))
    };
    output::warn(format_args!(
        "{} has no link from {} to {}, so its cycle starts at once; {hint}",
        row.style, row.from, row.motion
    ));
}

/// A line for each route.
struct Listing<'a>(&'a mut dyn Write);

impl Export for Listing<'_> {
    fn row(&mut self, row: &Row) -> io::Result<()> {
        let Row {
            table,
            style,
            from,
            motion,
            ..
        } = row;
        let seconds = row
            .seconds
            .map_or("holds".into(), |seconds| format!("{seconds:.3} s"));
        let period = row.cycle.as_ref().and_then(|cycle| cycle.period);
        let cycle = period.map(|period| format!(", then loops every {period:.3} s"));
        let hooks = count(row.hooks.len(), "hook");
        let link = if row.missing_link { ", no link" } else { "" };
        writeln!(
            self.0,
            "{table}  {style:<18} {from:<18} {motion:<22} {seconds:>9}  {hooks}{link}{}",
            cycle.unwrap_or_default()
        )
    }

    fn finish(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn describe(row: &Row, out: &mut dyn Write) -> io::Result<()> {
    let Row {
        table,
        style,
        from,
        motion,
        speed,
        ..
    } = row;
    writeln!(
        out,
        "{motion} at speed {speed:?}, from {from} in {style}, table {table}"
    )?;
    match (row.seconds, &row.hold_reason) {
        (Some(0.0), _) => writeln!(
            out,
            "seconds       0: no link plays, so it completes at once"
        )?,
        (Some(seconds), _) => writeln!(out, "seconds       {seconds:.4}")?,
        (None, reason) => writeln!(
            out,
            "holds         {}",
            reason.as_deref().unwrap_or_default()
        )?,
    }
    describe_hooks("hook", &row.hooks, out)?;
    writeln!(out, "displacement  {} m", vector(row.displacement))?;
    let heading = Quat::from(row.rotation).heading();
    if (0.05..359.95).contains(&heading) {
        writeln!(
            out,
            "turn          {:.1}° to the right",
            (heading + 180.0) % 360.0 - 180.0
        )?;
    }
    let Some(cycle) = &row.cycle else {
        return Ok(());
    };
    match cycle.period {
        Some(period) => writeln!(out, "cycle period  {period:.4} s")?,
        None => writeln!(out, "cycle period  none: it holds one frame")?,
    }
    writeln!(out, "velocity      {} m/s", vector(cycle.velocity))?;
    writeln!(out, "turn rate     {:.3} rad/s", cycle.turn_rate)?;
    describe_hooks("cycle hook", &cycle.hooks, out)
}

fn describe_hooks(title: &str, hooks: &[HookRow], out: &mut dyn Write) -> io::Result<()> {
    hooks.iter().try_for_each(
        |HookRow {
             seconds,
             kind,
             animation,
             frame,
             ..
         }| {
            writeln!(
                out,
                "{title:<13} {seconds:.4} s  {kind}, leaving frame {frame} of {animation}"
            )
        },
    )
}

fn vector(components: [f32; 3]) -> String {
    let [right, forward, up] = components.map(|c| replay::label::rounded(c.into(), 3));
    format!("right {right}, forward {forward}, up {up}")
}
