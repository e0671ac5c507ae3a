//! Lints on what the table walk can get to: styles and links.

use std::collections::{BTreeMap, HashSet};

use acmotion::{MotionCommand, Numbering};
use motion_table::{MotionTable, key};

use super::{Lint, Notes, Severity};
use crate::List;
use crate::slot::{Slot, name, slots};

struct Map {
    numbering: Numbering,
    default_style: MotionCommand,
    /// By the style's index, which is all that a key keeps.
    defaults: BTreeMap<u16, (MotionCommand, MotionCommand)>,
    cycles: HashSet<u32>,
}

pub(super) fn check(table: &MotionTable, numbering: Numbering, notes: &mut Notes) {
    let map = Map {
        numbering,
        default_style: table.default_style,
        defaults: table
            .style_defaults
            .iter()
            .map(|&pair| (pair.0.index(), pair))
            .collect(),
        cycles: table.cycles.iter().map(|entry| entry.key).collect(),
    };
    let mut check_style = |style, severity, outcome| {
        if let Err(reason) = map.rest(style) {
            let place = format!("style {}", map.name(style));
            notes.add(
                severity,
                Lint::MissingDefault,
                place,
                format!("{reason}, so {outcome}"),
            );
        }
    };
    check_style(
        table.default_style,
        Severity::Error,
        "the table cannot start (S21)",
    );
    for &(style, _) in map
        .defaults
        .values()
        .filter(|(style, _)| *style != table.default_style)
    {
        check_style(
            style,
            Severity::Warning,
            "the style cannot be entered (S11)",
        );
    }
    for (slot, _) in slots(table, numbering).filter(|(slot, _)| slot.list == List::Link) {
        if let Err(reason) = map.reach(slot) {
            notes.add(
                Severity::Warning,
                Lint::UnreachableLink,
                slot.named(numbering),
                reason,
            );
        }
    }
}

impl Map {
    /// Why no request at any speed looks this link up, if none does.
    fn reach(&self, link: Slot) -> Result<(), String> {
        let style = link
            .style
            .ok_or("links are never looked up under style 0 (S7)")?;
        let (rest, to) = (self.rest(style)?, link.motion);
        let catalogued = self.numbering.command(to.index());
        if catalogued != to && self.numbering.name(catalogued).is_some() {
            let name = self.name(catalogued);
            return Err(format!(
                "a link is found by all 32 bits, and {name} is 0x{:08X} (S3)",
                catalogued.0
            ));
        }
        let from = link.from.unwrap_or(rest);
        // S7: at a negative speed the two ends are exchanged, so an action or a style can lead.
        if !from.is_action() && !from.is_style() {
            self.enters(style, from)?;
        }
        if to.is_style() {
            self.rest(to)?;
            if from.index() != rest.index() {
                return Err(format!(
                    "a style is entered only from {} (S11)",
                    self.name(rest)
                ));
            }
        } else if to.is_action() {
            if !self.cycles.contains(&key(style, from)) {
                return Err(format!(
                    "{}, and an action needs the style's own (S15)",
                    self.no_cycle(style, from)
                ));
            }
        } else if to.is_substate() || to == rest {
            self.enters(style, to)?;
        } else {
            return Err(format!(
                "{} is not a substate, an action or a style (S10)",
                self.name(to)
            ));
        }
        Ok(())
    }

    /// The substate that a style rests in, if the style can be entered.
    fn rest(&self, style: MotionCommand) -> Result<MotionCommand, String> {
        match self.defaults.get(&style.index()) {
            Some(&(_, rest)) if self.cycles.contains(&key(style, rest)) => Ok(rest),
            Some(&(_, rest)) => Err(format!(
                "{}, its default substate",
                self.no_cycle(style, rest)
            )),
            None => Err(format!("{} has no default substate", self.name(style))),
        }
    }

    /// S12: a style borrows the cycles that it lacks from the default style.
    fn enters(&self, style: MotionCommand, substate: MotionCommand) -> Result<(), String> {
        let has = |style| self.cycles.contains(&key(style, substate));
        if has(style) || has(self.default_style) {
            return Ok(());
        }
        Err(format!("{} (S12)", self.no_cycle(style, substate)))
    }

    fn no_cycle(&self, style: MotionCommand, substate: MotionCommand) -> String {
        format!(
            "{} has no cycle for {}",
            self.name(style),
            self.name(substate)
        )
    }

    fn name(&self, command: MotionCommand) -> String {
        name(command, self.numbering)
    }
}
