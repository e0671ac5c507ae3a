//! Where an entry lies in a motion table, in commands and in names (files.md 3.1).

use std::fmt;

use acmotion::{MotionCommand, Numbering};
use motion_table::{Clip, Entry, MotionTable};
use serde::Serialize;

/// The list that holds an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum List {
    /// What loops.
    Cycle,
    /// What is layered over a cycle.
    Modifier,
    /// What plays once.
    Link,
}

/// An entry's key, taken apart. `None` stands for any.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub(crate) list: List,
    pub(crate) style: Option<MotionCommand>,
    pub(crate) from: Option<MotionCommand>,
    pub(crate) motion: MotionCommand,
}

/// An entry's key in names.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct SlotName {
    /// The list that holds it.
    pub kind: List,
    /// Its style; `None` for any.
    pub style: Option<String>,
    /// The substate that a link leaves; `None` for any, and for other entries.
    pub from: Option<String>,
    /// The substate, the modifier, or a link's destination.
    pub motion: String,
}

/// Which entries to show, and how to name them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Filter {
    /// The numbering that the tables use.
    pub numbering: Numbering,
    /// Only entries that apply in this style.
    pub style: Option<MotionCommand>,
    /// Only entries for this motion, and links that leave it.
    pub motion: Option<MotionCommand>,
}

impl Filter {
    /// Whether it leaves anything out.
    pub fn is_narrow(&self) -> bool {
        self.style.is_some() || self.motion.is_some()
    }

    /// The entries that pass, in the file's order.
    pub(crate) fn entries(self, table: &MotionTable) -> impl Iterator<Item = (Slot, &Entry)> {
        // A key keeps only a command's index.
        let is = |a: MotionCommand, b: MotionCommand| a.index() == b.index();
        let has_style = |style| table.style_defaults.iter().any(|&(own, _)| is(own, style));
        let any_style = self.style.is_some_and(has_style);
        slots(table, self.numbering).filter(move |(slot, _)| {
            let in_style = |style| slot.style.map_or(any_style, |own| is(own, style));
            let about =
                |motion| is(slot.motion, motion) || slot.from.is_some_and(|from| is(from, motion));
            self.style.is_none_or(in_style) && self.motion.is_none_or(about)
        })
    }
}

/// Every entry with its key, in the file's order.
pub(crate) fn slots(
    table: &MotionTable,
    numbering: Numbering,
) -> impl Iterator<Item = (Slot, &Entry)> {
    let keyed = move |list, entry: &Entry| Slot {
        list,
        style: halves(entry.key, numbering).0,
        from: None,
        motion: numbering.command(entry.key as u16),
    };
    let cycles = table
        .cycles
        .iter()
        .map(move |entry| (keyed(List::Cycle, entry), entry));
    let modifiers = table
        .modifiers
        .iter()
        .map(move |entry| (keyed(List::Modifier, entry), entry));
    let links = table.links.iter().flat_map(move |group| {
        let (style, from) = halves(group.key, numbering);
        group.entries.iter().map(move |entry| {
            let (list, motion) = (List::Link, MotionCommand(entry.key));
            (
                Slot {
                    list,
                    style,
                    from,
                    motion,
                },
                entry,
            )
        })
    });
    cycles.chain(modifiers).chain(links)
}

/// The two commands of a key.
pub(crate) fn halves(
    key: u32,
    numbering: Numbering,
) -> (Option<MotionCommand>, Option<MotionCommand>) {
    let command = |index: u16| (index != 0).then(|| numbering.command(index));
    (command((key >> 16) as u16), command(key as u16))
}

/// A command's name, or else its value.
pub(crate) fn name(command: MotionCommand, numbering: Numbering) -> String {
    numbering
        .name(command)
        .map_or_else(|| format!("0x{:08X}", command.0), str::to_owned)
}

/// The frames that a clip plays of an animation with `frames` frames (P4).
pub(crate) fn played(clip: &Clip, frames: usize) -> (usize, usize) {
    let clamp = |bound: i32| (bound.cast_unsigned() as usize).min(frames.saturating_sub(1));
    (clamp(clip.low), clamp(clip.high).max(clamp(clip.low)))
}

impl Slot {
    pub(crate) fn named(self, numbering: Numbering) -> SlotName {
        let name = |command| name(command, numbering);
        SlotName {
            kind: self.list,
            style: self.style.map(name),
            from: self.from.map(name),
            motion: name(self.motion),
        }
    }
}

impl fmt::Display for SlotName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (style, motion) = (self.style.as_deref().unwrap_or("any style"), &self.motion);
        let from = self.from.as_deref().unwrap_or("anywhere");
        match self.kind {
            List::Cycle => write!(f, "{style} cycle {motion}"),
            List::Modifier => write!(f, "{style} modifier {motion}"),
            List::Link => write!(f, "{style} link {from} -> {motion}"),
        }
    }
}
