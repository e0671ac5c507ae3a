//! The requests that a table has entries for.

use std::sync::Arc;

use motion_table::{CommandClass, MotionCommand, key};
use rustc_hash::FxHashMap;

use crate::{Rig, Sequencer};

/// A request, and the state that it is made in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Route {
    /// The stance.
    pub style: MotionCommand,
    /// The substate that is looping; `NONE` for the stance's own default.
    pub from: MotionCommand,
    /// The stance, substate, action or modifier that is requested.
    pub motion: MotionCommand,
}

impl Route {
    /// A request made at rest in a stance.
    pub fn new(style: MotionCommand, motion: MotionCommand) -> Self {
        Self {
            style,
            from: MotionCommand::NONE,
            motion,
        }
    }

    /// The same request, made while another substate is looping.
    #[must_use]
    pub fn starting_from(self, from: MotionCommand) -> Self {
        Self { from, ..self }
    }

    /// Whether the table accepts it at speed 1.
    pub(super) fn plays(self, rig: &Arc<Rig>) -> bool {
        self.set_out(rig)
            .is_ok_and(|mut sequencer| sequencer.start(self.motion, 1.0, &mut ()).is_ok())
    }

    /// A sequencer in the route's first state with nothing pending, or else the request that fails.
    pub(super) fn set_out(self, rig: &Arc<Rig>) -> Result<Sequencer, Self> {
        let mut sequencer = Sequencer::new(rig.clone());
        sequencer.initialise(&mut ());
        if sequencer.start(self.style, 1.0, &mut ()).is_err() || sequencer.style() != self.style {
            return Err(self);
        }
        let rest = sequencer.substate();
        if self.from != MotionCommand::NONE && self.from != rest {
            let accepted = sequencer.start(self.from, 1.0, &mut ()).is_ok();
            if !accepted || sequencer.substate() != self.from {
                return Err(if accepted {
                    self
                } else {
                    Self::new(self.style, self.from).starting_from(rest)
                });
            }
        }
        sequencer.flush(&mut ());
        Ok(sequencer)
    }
}

impl Rig {
    /// The route of each of the table's links, cycles and modifiers that can be played, in
    /// ascending order. A cycle, a modifier and a from-anywhere link start at the stance's default.
    ///
    /// [`time`](Self::time) also takes the routes that the table walk puts together from these,
    /// such as a wave while running.
    pub fn routes(self: &Arc<Self>) -> Vec<Route> {
        self.routes_where(|_| true)
    }

    pub(super) fn routes_where(self: &Arc<Self>, wanted: impl Fn(&Route) -> bool) -> Vec<Route> {
        let Some(table) = &self.table else {
            return Vec::new();
        };
        // S3: a key keeps only the low bits of its stance and its command.
        let stances = self.stances();
        let by_key = stances
            .iter()
            .map(|&style| (key(style, MotionCommand::NONE) >> 16, style));
        let mut by_key: FxHashMap<_, _> = by_key.collect();
        by_key.entry(0).or_insert(table.default_style);
        let widen = |key: u32, class: CommandClass| {
            let named = self.settings.numbering().command(key as u16);
            if key as u16 == 0 {
                MotionCommand::NONE
            } else if named.class().is_empty() {
                MotionCommand(named.0 | class.bits())
            } else {
                named
            }
        };
        let route = |key: u32, from: MotionCommand, motion| {
            let style = *by_key.get(&(key >> 16))?;
            let from = if from == MotionCommand::NONE {
                table.default_of(style)?
            } else {
                from
            };
            Some(Route {
                style,
                from,
                motion,
            })
        };
        let at_rest = |class| move |key| route(key, MotionCommand::NONE, widen(key, class));
        let cycles = table.cycle_keys().map(at_rest(CommandClass::SUBSTATE));
        let modifiers = table.modifier_keys().map(at_rest(CommandClass::MODIFIER));
        let links = table
            .link_keys()
            .map(|(key, to)| route(key, widen(key, CommandClass::SUBSTATE), to));
        let mut routes: Vec<_> = cycles
            .chain(modifiers)
            .chain(links)
            .flatten()
            .filter(wanted)
            .collect();
        routes.sort_unstable();
        routes.dedup();
        routes.retain(|route| route.plays(self));
        routes
    }

    /// The stances that have a default substate and its cycle (S11), in ascending order.
    pub(super) fn stances(&self) -> Vec<MotionCommand> {
        let Some(table) = &self.table else {
            return Vec::new();
        };
        let playable = table
            .defaults()
            .filter(|&(style, rest)| table.cycle(style, rest).is_some());
        let mut stances: Vec<_> = playable.map(|(style, _)| style).collect();
        stances.sort_unstable();
        stances
    }
}
