//! Reading the values of arguments, so that each kind is spelt the same for every command.

use std::ops::RangeInclusive;

use acmotion::ObjectId;
use anyhow::{Context, Result, ensure};
use motion_table::{LandblockId, MotionCommand, Numbering, RecordKind, SetupId, TableId};

/// Hex is read in any letter case, with any spaces.
fn squeezed(text: &str) -> String {
    text.to_lowercase().split_whitespace().collect()
}

/// A record's id: hex, with or without `0x`.
pub(crate) fn record_id(text: &str) -> Result<u32> {
    let digits = squeezed(text);
    u32::from_str_radix(digits.strip_prefix("0x").unwrap_or(&digits), 16)
        .ok()
        .context("an id is up to eight hexadecimal digits, such as 0x09000001")
}

fn id_of(kind: RecordKind, text: &str) -> Option<u32> {
    let id = record_id(text).ok()?;
    (RecordKind::of(id) == Some(kind)).then_some(id)
}

pub(crate) fn table_id(text: &str) -> Result<TableId> {
    let id = id_of(RecordKind::Table, text).map(TableId);
    id.context("a motion table's id is hex, like 0x09000001")
}

pub(crate) fn setup_id(text: &str) -> Result<SetupId> {
    let id = id_of(RecordKind::Setup, text).map(SetupId);
    id.context("a setup's id is hex, like 0x02000001")
}

/// A landblock, by its four digits or by any of its cells; or two opposite corners, joined by `-`.
pub(crate) fn landblocks(text: &str) -> Result<RangeInclusive<LandblockId>> {
    let one = |text: &str| {
        let (digits, id) = (squeezed(text), record_id(text).ok()?);
        match digits.strip_prefix("0x").unwrap_or(&digits).len() {
            4 => Some(LandblockId::of_cell(id << 16)),
            8 => Some(LandblockId::of_cell(id)),
            _ => None,
        }
    };
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let corners = one(first).zip(one(last)).map(|(first, last)| first..=last);
    corners.context(
        "a landblock is four hexadecimal digits, like A9B4, and a rectangle is like A8B3-AAB5",
    )
}

/// An actor's id: decimal, or hex after `0x`.
pub(crate) fn object_id(text: &str) -> Result<ObjectId> {
    let id = match squeezed(text).strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16),
        None => text.trim().parse(),
    };
    let id = id.ok().map(ObjectId);
    id.context("an actor's id is a number, like 3 or 0x50000001")
}

pub(crate) fn seconds(text: &str) -> Result<f64> {
    let seconds = text.trim().parse::<f64>().ok();
    let seconds = seconds.filter(|seconds| seconds.is_finite());
    seconds.context("a time is a number of seconds, like 12.5")
}

pub(crate) fn port_range(text: &str) -> Result<RangeInclusive<u16>> {
    let port = |text: &str| {
        let port = text.trim().parse::<u16>().ok();
        port.context("give a port or a range of them, such as 9000-9001")
    };
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    let range = port(low)?..=port(high)?;
    ensure!(!range.is_empty(), "the lower port comes first");
    Ok(range)
}

/// The command that `option` names, if it was given. Its meaning depends on `--numbering`, so it
/// is read after the other arguments.
pub(crate) fn command(
    option: &'static str,
    text: Option<&str>,
    numbering: Numbering,
) -> Result<Option<MotionCommand>> {
    let command = text.map(|text| numbering.parse(text));
    command.transpose().context(option)
}

/// The stance that `--style` names, if it was given.
pub(crate) fn style(text: Option<&str>, numbering: Numbering) -> Result<Option<MotionCommand>> {
    let style = command("--style", text, numbering)?;
    ensure!(
        style.is_none_or(|style| style.is_style()),
        "--style takes a stance, such as NonCombat or Magic, and {:?} is not one; did you mean --motion?",
        text.unwrap_or_default()
    );
    Ok(style)
}
