//! `acmotion inspect`

use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;

use acmotion::Numbering;
use anyhow::{Result, ensure};
use comfy_table::{Table, presets};
use tools::inspect::{
    self, AnimationView, Census, ClipView, Damaged, EntryView, ScriptTableView, ScriptView,
    SetupView, TableView, View,
};
use tools::{Filter, List};

use crate::options::{DatOption, JsonOption, NumberingOption};
use crate::output::{self, count};
use crate::{progress, values};

/// Show a file's census, or one motion table, animation, setup or script in names
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  acmotion inspect --dat client_portal.dat
  acmotion inspect --dat client_portal.dat --motion Wave
  acmotion inspect 0x09000001 --dat client_portal.dat --style NonCombat --motion RunForward")]
pub(crate) struct Args {
    /// A motion table (0x09......), animation (0x03......), setup (0x02......), script (0x33......)
    /// or script table (0x34......)
    #[arg(value_parser = values::record_id)]
    id: Option<u32>,
    #[command(flatten)]
    dat: DatOption,
    /// Only the entries that apply in this stance
    #[arg(long, value_name = "NAME")]
    style: Option<String>,
    /// Only the entries for this motion, and the links that leave it
    #[arg(long, value_name = "NAME")]
    motion: Option<String>,
    #[command(flatten)]
    numbering: NumberingOption,
    #[command(flatten)]
    format: JsonOption,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let numbering = Numbering::from(args.numbering.numbering);
    let filter = Filter {
        numbering,
        style: values::style(args.style.as_deref(), numbering)?,
        motion: values::command("--motion", args.motion.as_deref(), numbering)?,
    };
    let dat = args.dat.open_required()?;
    let Some(id) = args.id else {
        let census = progress::during("reading", |progress| {
            inspect::census(&dat, filter, progress)
        })?;
        return show(&census, args.format, |out| {
            write_census(&census, filter, out)
        });
    };
    let view = inspect::record(&dat, id, filter)?;
    let has_motions = matches!(view, View::Table(_) | View::Animation(_));
    ensure!(
        has_motions || !filter.is_narrow(),
        "a script or a setup has no styles or motions; leave out --style and --motion"
    );
    show(&view, args.format, |out| match &view {
        View::Table(table) => write_table(table, out),
        View::Animation(animation) => write_animation(animation, out),
        View::Setup(setup) => write_setup(setup, out),
        View::Script(script) => write_script(script, out),
        View::ScriptTable(table) => write_script_table(table, out),
    })
}

fn show(
    value: &impl serde::Serialize,
    format: JsonOption,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<ExitCode> {
    if format.json {
        output::print_json(value)?
    } else {
        output::print(write)?
    }
    Ok(ExitCode::SUCCESS)
}

fn write_census(census: &Census, filter: Filter, out: &mut dyn Write) -> Result<()> {
    let iteration = census
        .iteration
        .map_or(String::new(), |patch| format!(", iteration {patch}"));
    writeln!(
        out,
        "{} in {} bytes{iteration}",
        count(census.records, "record"),
        census.bytes
    )?;
    writeln!(out, "  motion tables: {}", census.tables)?;
    let Census {
        animations,
        frames,
        animations_with_root_motion: moving,
        ..
    } = census;
    writeln!(
        out,
        "  animations: {animations} ({}; {moving} with root motion)",
        count(*frames, "frame")
    )?;
    writeln!(
        out,
        "  setups: {}\n  meshes: {}\n  scripts: {} (and {})",
        census.setups,
        census.meshes,
        census.scripts,
        count(census.script_tables, "script table")
    )?;
    if !filter.is_narrow() {
        let hooks = census
            .hooks
            .iter()
            .map(|(kind, number)| row([kind, number]));
        columns(out, ["Hook", "Count"], hooks)?;
    } else if census.table_list.is_empty() {
        writeln!(out, "\nNo table has such an entry.")?;
    }
    let tables = census.table_list.iter().map(|table| {
        row([
            &table.id,
            &table.default_style,
            &table.styles,
            &table.cycles,
            &table.modifiers,
            &table.links,
        ])
    });
    columns(
        out,
        [
            "Table",
            "Default style",
            "Styles",
            "Cycles",
            "Modifiers",
            "Links",
        ],
        tables,
    )?;
    write_damaged(&census.damaged, out)
}

fn write_table(table: &TableView, out: &mut dyn Write) -> Result<()> {
    writeln!(
        out,
        "Motion table {}, which starts in {}",
        table.id, table.default_style
    )?;
    columns(
        out,
        ["Style", "Rests in"],
        table
            .styles
            .iter()
            .map(|style| row([&style.style, &style.default])),
    )?;
    for (list, heading) in [
        (List::Cycle, "Cycle"),
        (List::Modifier, "Modifier"),
        (List::Link, "Link"),
    ] {
        let rows = table
            .entries
            .iter()
            .filter(|entry| entry.slot.kind == list)
            .map(entry_row);
        columns(out, ["Style", heading, "Plays", ""], rows)?;
    }
    if table.entries.is_empty() {
        writeln!(out, "\nIt has no such entry.")?;
    }
    Ok(())
}

fn entry_row(entry: &EntryView) -> [String; 4] {
    let slot = &entry.slot;
    let motion = match slot.kind {
        List::Link => format!(
            "{} -> {}",
            slot.from.as_deref().unwrap_or("anywhere"),
            slot.motion
        ),
        List::Cycle | List::Modifier => slot.motion.clone(),
    };
    let clips: Vec<_> = entry.clips.iter().map(clip).collect();
    let mut rest = Vec::new();
    rest.extend(
        entry
            .velocity
            .map(|velocity| format!("velocity {velocity:?}")),
    );
    rest.extend(entry.omega.map(|omega| format!("omega {omega:?}")));
    rest.extend(entry.flags.iter().cloned());
    [
        slot.style.as_deref().unwrap_or("any").into(),
        motion,
        clips.join("\n"),
        rest.join(", "),
    ]
}

fn clip(clip: &ClipView) -> String {
    let ClipView {
        animation,
        low,
        high,
        rate,
        plays,
    } = clip;
    match *plays {
        None => format!("{animation} {low}..{high} at {rate} fps (missing or damaged)"),
        Some((first, last))
            if (first as i32, last as i32) == (*low, *high)
                || (first as i32 == *low && *high < 0) =>
        {
            format!("{animation} {first}..{last} at {rate} fps")
        }
        Some((first, last)) => {
            format!("{animation} {first}..{last} at {rate} fps (stored as {low}..{high})")
        }
    }
}

fn write_animation(animation: &AnimationView, out: &mut dyn Write) -> Result<()> {
    let (frames, parts) = (
        count(animation.frames, "frame"),
        count(animation.parts as usize, "part"),
    );
    writeln!(out, "Animation {}: {frames} of {parts}", animation.id)?;
    match animation.travel.zip(animation.heading) {
        Some((travel, heading)) => writeln!(
            out,
            "  its root frames add up to {travel:.3?} m and {heading:.1} degrees"
        )?,
        None => writeln!(out, "  it has no root frames")?,
    }
    let hooks = animation.hooks.iter().map(|hook| {
        row([
            &hook.frame,
            &hook.kind,
            &hook.direction,
            &payload(&hook.fields),
        ])
    });
    columns(out, ["Frame", "Hook", "Direction", ""], hooks)?;
    let uses = animation
        .uses
        .iter()
        .map(|used| row([&used.table, &used.slot, &clip(&used.clip)]));
    columns(out, ["Table", "Entry", "Plays"], uses)?;
    if animation.uses.is_empty() {
        writeln!(out, "\nNo such entry plays it.")?;
    }
    write_damaged(&animation.damaged, out)
}

fn write_setup(setup: &SetupView, out: &mut dyn Write) -> Result<()> {
    let SetupView {
        id, height, radius, ..
    } = setup;
    writeln!(
        out,
        "Setup {id}: {}, {height} m high, radius {radius} m",
        count(setup.parts.len(), "part")
    )?;
    writeln!(
        out,
        "  default motion table: {}",
        or_none(setup.default_table)
    )?;
    writeln!(
        out,
        "  default animation: {}",
        or_none(setup.default_animation)
    )?;
    writeln!(out, "  default script: {}", or_none(setup.default_script))?;
    writeln!(
        out,
        "  default script table: {}",
        or_none(setup.default_script_table)
    )?;
    writeln!(out, "  holding locations: {:?}", setup.holding_locations)?;
    writeln!(out, "  placements: {:?}", setup.placements)?;
    let parts = setup.parts.iter().enumerate();
    let parts = parts.map(|(index, part)| {
        row([
            &index,
            &part.mesh,
            &or_none(part.parent),
            &format!("{:?}", part.scale),
        ])
    });
    columns(out, ["Part", "Mesh", "Parent", "Scale"], parts)
}

fn write_script(script: &ScriptView, out: &mut dyn Write) -> Result<()> {
    let ScriptView { id, seconds, hooks } = script;
    writeln!(
        out,
        "Script {id}: {} in {seconds} s",
        count(hooks.len(), "hook")
    )?;
    let hooks = (hooks.iter()).map(|hook| row([&hook.seconds, &hook.kind, &payload(&hook.fields)]));
    columns(out, ["Seconds", "Hook", ""], hooks)
}

fn write_script_table(table: &ScriptTableView, out: &mut dyn Write) -> Result<()> {
    let ScriptTableView { id, scripts } = table;
    writeln!(out, "Script table {id}: {}", count(scripts.len(), "script"))?;
    let scripts = scripts.iter().map(|choice| {
        let script_type = format!("0x{:02X}", choice.script_type);
        row([&script_type, &choice.limit, &choice.script])
    });
    columns(out, ["Type", "Intensity up to", "Script"], scripts)
}

fn payload(fields: &serde_json::Map<String, serde_json::Value>) -> String {
    let fields = fields.iter().map(|(name, value)| format!("{name} {value}"));
    Vec::from_iter(fields).join(", ").replace('"', "")
}

fn write_damaged(damaged: &[Damaged], out: &mut dyn Write) -> Result<()> {
    columns(
        out,
        ["Damaged", ""],
        damaged
            .iter()
            .map(|record| row([&record.id, &record.error])),
    )
}

fn or_none(value: Option<impl Display>) -> String {
    value.map_or("none".into(), |value| value.to_string())
}

fn row<const N: usize>(cells: [&dyn Display; N]) -> [String; N] {
    cells.map(ToString::to_string)
}

/// Aligns rows under their headings, after a blank line. Without rows it writes nothing.
fn columns<const N: usize>(
    out: &mut dyn Write,
    headings: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Result<()> {
    let mut table = Table::new();
    table
        .load_preset(presets::NOTHING)
        .set_header(headings)
        .add_rows(rows);
    table
        .column_iter_mut()
        .for_each(|column| _ = column.set_padding((0, 2)));
    if !table.is_empty() {
        writeln!(out, "\n{}", table.trim_fmt())?;
    }
    Ok(())
}
