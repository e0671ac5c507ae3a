//! Lints on a table's keys: their numbering, and repeats.

use std::collections::HashSet;

use acmotion::{MotionCommand, Numbering};
use motion_table::MotionTable;

use super::{Lint, Notes, Severity};
use crate::slot::{halves, name, slots};

/// The numbering that the table is in, which is reported unless it is `expected` (wire.md 8.3).
///
/// Only styles and links' destinations keep their class bits, and so can tell.
pub(super) fn numbering(table: &MotionTable, expected: Numbering, notes: &mut Notes) -> Numbering {
    let (other, label) = match expected {
        Numbering::Final => (Numbering::September2013, "September 2013"),
        _ => (Numbering::Final, "final"),
    };
    let styles = table.style_defaults.iter().map(|&(style, _)| style);
    let links = table.links.iter().flat_map(|group| &group.entries);
    let commands = styles.chain(links.map(|entry| MotionCommand(entry.key)));
    let only_in = |this: Numbering, that: Numbering| {
        commands
            .clone()
            .filter(move |&command| this.name(command).is_some() && that.name(command).is_none())
    };
    let outvotes = only_in(other, expected).count() > only_in(expected, other).count();
    let Some(witness) = only_in(other, expected).next().filter(|_| outvotes) else {
        return expected;
    };
    // A stance proves it. A few links could be leftovers in a table that was renumbered.
    let severity = if witness.is_style() {
        Severity::Error
    } else {
        Severity::Warning
    };
    let message = format!(
        "that is {} in the {label} numbering and nothing in the chosen one, so commands from index 0x10F up play the wrong entry or none",
        name(witness, other)
    );
    notes.add(
        severity,
        Lint::OtherNumbering,
        format!("command 0x{:08X}", witness.0),
        message,
    );
    other
}

/// Of entries with one key only the last is ever found (files.md 3.1).
pub(super) fn repeats(table: &MotionTable, numbering: Numbering, notes: &mut Notes) {
    let name = |command| name(command, numbering);
    let mut report =
        |place: String, message| notes.add(Severity::Warning, Lint::RepeatedKey, place, message);
    let hides = "it is listed again, and the later one hides the earlier";

    let mut styles = HashSet::new();
    for &(style, _) in table
        .style_defaults
        .iter()
        .filter(|(style, _)| !styles.insert(*style))
    {
        report(format!("default of {}", name(style)), hides);
    }
    let mut groups = HashSet::new();
    for group in table.links.iter().filter(|group| !groups.insert(group.key)) {
        let (style, from) = halves(group.key, numbering);
        let (style, from) = (
            style.map_or("any style".into(), name),
            from.map_or("anywhere".into(), name),
        );
        report(
            format!("{style} links from {from}"),
            "the group is listed again, and the later one hides every link of the earlier",
        );
    }
    // Each list, and each group of links, has keys of its own.
    let groups = table.links.iter().map(|group| &group.entries);
    let lists = [&table.cycles, &table.modifiers].into_iter().chain(groups);
    let owners = lists
        .enumerate()
        .flat_map(|(list, entries)| entries.iter().map(move |entry| (list, entry.key)));
    let mut keys = HashSet::new();
    for (key, (slot, _)) in owners.zip(slots(table, numbering)) {
        if !keys.insert(key) {
            report(slot.named(numbering).to_string(), hides);
        }
    }
}
