//! Noticing, and putting into words, a change in what an actor plays.

use acmotion::{MotionCommand, Node, Role, Sequencer};

use crate::label;

/// The nodes that one line lists ahead of the cycle.
const NODES_SHOWN: usize = 4;

/// What an actor was playing when it was last looked at.
#[derive(Debug, Default)]
pub(super) struct Playing {
    state: (MotionCommand, MotionCommand, f32),
    modifiers: Vec<(MotionCommand, f32)>,
    nodes: Vec<Node>,
}

impl Playing {
    /// Catches up with `sequencer`, and says what is new.
    pub(super) fn follow(&mut self, sequencer: &Sequencer) -> Option<String> {
        let state = (sequencer.style(), sequencer.substate(), sequencer.speed());
        let finished = self.nodes.len().saturating_sub(sequencer.nodes().len());
        let as_planned = state == self.state
            && sequencer.modifiers().eq(self.modifiers.iter().copied())
            && sequencer.nodes().eq(self.nodes[finished..].iter().copied());
        if as_planned {
            // An action reports its own end.
            let after_link = self
                .nodes
                .drain(..finished)
                .next_back()
                .is_some_and(|node| node.role != Role::Action);
            let settled = after_link && self.nodes.len() == 1;
            return settled.then(|| format!("settles into {}", name(sequencer, state.1)));
        }
        *self = Self {
            state,
            modifiers: sequencer.modifiers().collect(),
            nodes: sequencer.nodes().collect(),
        };
        Some(self.describe(sequencer))
    }

    fn describe(&self, sequencer: &Sequencer) -> String {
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
        let (style, substate, speed) = self.state;
        let numbering = sequencer.rig().settings().numbering();
        let motions: Vec<_> = ([(substate, speed)].iter().chain(&self.modifiers))
            .map(|&(command, speed)| label::at_speed(command, speed, numbering))
            .collect();
        format!(
            "plays {} {}: {route}",
            name(sequencer, style),
            motions.join(" + ")
        )
    }
}

fn name(sequencer: &Sequencer, command: MotionCommand) -> String {
    label::command(command, sequencer.rig().settings().numbering())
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
