//! The host's side of a call.

use std::collections::BTreeMap;

use super::*;

#[derive(Clone, Debug, Default)]
pub(crate) struct Stage {
    pub(crate) now: f64,
    pub(crate) position: Position,
    pub(crate) others: BTreeMap<ObjectId, Neighbour>,
    pub(crate) velocity: Vec3,
    pub(crate) distant: bool,
    pub(crate) constrained: bool,
    pub(crate) relays: bool,
}

impl Scene for Stage {
    fn now(&self) -> f64 {
        self.now
    }
    fn position(&self) -> Position {
        self.position
    }
    fn object(&self, id: ObjectId) -> Option<Neighbour> {
        self.others.get(&id).copied()
    }
    fn velocity(&self) -> Vec3 {
        self.velocity
    }
    fn is_distant(&self) -> bool {
        self.distant
    }
    fn is_constrained(&self) -> bool {
        self.constrained
    }
    fn relays_reports(&self) -> bool {
        self.relays
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Log {
    pub(crate) events: Vec<Event>,
    pub(super) steps: Vec<WalkStep>,
    pub(super) rulings: Vec<Ruling>,
}

impl Listener for Log {
    fn event(&mut self, event: Event) {
        self.events.push(event);
    }
    fn decision(&mut self, decision: Decision) {
        self.rulings.push(decision.ruling);
    }
    fn walk(&mut self, step: WalkStep) {
        self.steps.push(step);
    }
}

impl Log {
    /// Whether nothing was raised, and nothing reached the table.
    pub(crate) fn is_quiet(&self) -> bool {
        self.events.is_empty() && self.steps.is_empty()
    }
}
