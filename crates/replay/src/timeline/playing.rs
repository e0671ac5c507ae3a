//! Noticing, and putting into words, a change in what an actor plays.

use acmotion::{MotionCommand, Node, Role, Sequencer};

use crate::label;

/// The nodes that one line lists ahead of the cycle.
const NODES_SHOWN: usize = 4;

/// What an actor was playing when it was last looked at.
#[derive(Debug, Default)]
pub(super) struct Playing {
    state: Option<(MotionCommand, MotionCommand, f32)>,
    modifiers: Vec<(MotionCommand, f32)>,
    nodes: Vec<Node>,
}

/// How that differs from what it plays now.
#[derive(Clone, Copy, Debug)]
pub(super) enum Change {
    /// Its links are over, and its cycle has begun.
    Settled,
    /// Only its modifiers are others.
    Modifiers,
    /// Its state or its queue is another.
    Route,
}

impl Playing {
    /// Whether `sequencer` plays just what it did.
    pub(super) fn is_current(&self, sequencer: &Sequencer) -> bool {
        self.has_route(sequencer) && sequencer.modifiers().eq(self.modifiers.iter().copied())
    }

    fn has_route(&self, sequencer: &Sequencer) -> bool {
        self.state == Some(state_of(sequencer)) && sequencer.nodes().eq(self.nodes.iter().copied())
    }

    /// Catches up with `sequencer`, and says what is new.
    pub(super) fn follow(&mut self, sequencer: &Sequencer) -> Option<Change> {
        let finished = self.nodes.len().saturating_sub(sequencer.nodes().len());
        let last_finished = self.nodes.drain(..finished).next_back();
        if self.is_current(sequencer) {
            // An action reports its own end.
            let after_link = last_finished.is_some_and(|node| node.role != Role::Action);
            return (after_link && self.nodes.len() == 1).then_some(Change::Settled);
        }
        let same_route = self.has_route(sequencer);
        *self = Self {
            state: Some(state_of(sequencer)),
            modifiers: sequencer.modifiers().collect(),
            nodes: sequencer.nodes().collect(),
        };
        Some(if same_route {
            Change::Modifiers
        } else {
            Change::Route
        })
    }

    /// The stance, the substate and the modifiers.
    pub(super) fn motions(sequencer: &Sequencer) -> String {
        let numbering = sequencer.rig().settings().numbering();
        let substate = (sequencer.substate(), sequencer.speed());
        let motions: Vec<_> = ([substate].into_iter().chain(sequencer.modifiers()))
            .map(|(command, speed)| label::at_speed(command, speed, numbering))
            .collect();
        format!(
            "{} {}",
            label::command(sequencer.style(), numbering),
            motions.join(" + ")
        )
    }

    pub(super) fn describe(&self, sequencer: &Sequencer) -> String {
        let Some((last, ahead)) = self.nodes.split_last() else {
            return "plays nothing".into();
        };
        let mut route: Vec<_> = ahead.iter().take(NODES_SHOWN).map(passing).collect();
        if ahead.len() > NODES_SHOWN {
            route.push(format!("{} more", ahead.len() - NODES_SHOWN));
        }
        let verb = if last.rate == 0.0 { "hold" } else { "loop" };
        route.push(format!("{verb} {}", clip(last)));
        let route = route.join(", then ");
        if sequencer.rig().table_id().is_none() {
            return format!("plays its setup's animation: {route}");
        }
        format!("plays {}: {route}", Self::motions(sequencer))
    }
}

fn state_of(sequencer: &Sequencer) -> (MotionCommand, MotionCommand, f32) {
    (sequencer.style(), sequencer.substate(), sequencer.speed())
}

fn clip(node: &Node) -> String {
    let direction = if node.rate < 0.0 { " reversed" } else { "" };
    format!("{}{direction}", node.animation)
}

/// A node that plays once, with the time that its whole range takes.
fn passing(node: &Node) -> String {
    let role = match node.role {
        Role::Action => "action",
        Role::Modifier => "modifier",
        Role::Cycle => "lead-in",
        _ => "link",
    };
    let seconds = (f64::from(node.high) - f64::from(node.low) + 1.0) / f64::from(node.rate.abs());
    if seconds.is_finite() {
        format!("{role} {} ({seconds:.2} s)", clip(node))
    } else {
        format!("{role} {} (never ends)", clip(node))
    }
}
