//! A sequencer's part of a snapshot. The stored types are frozen as version 1: their fields and
//! variants are the format, in the order written. Only the conversions follow the runtime.

mod identity;

use std::sync::Arc;

use motion_table::{AnimationId, MotionCommand, Vec3};
use serde::{Deserialize, Serialize};

pub(crate) use identity::Identity;

use crate::playback::Slot;
use crate::selection::{MAX_BACKLOG, MAX_MODIFIERS};
use crate::{Node, Pending, Rig, Role, Sequencer};

/// The most nodes that are restored. A request flushes a queue of [`MAX_BACKLOG`], and a route
/// adds at most four entries of 255 clips.
const MAX_NODES: usize = 8 * MAX_BACKLOG;

/// What a well-formed snapshot holds that the runtime never could.
#[derive(Clone, Copy, Debug)]
pub struct Impossible(pub &'static str);

/// Refuses with `fault` unless `holds`.
pub fn require(holds: bool, fault: &'static str) -> Result<(), Impossible> {
    holds.then_some(()).ok_or(Impossible(fault))
}

/// A B-tree of these. Collecting one brings in a sort for its type, and those come to 7 KB of the npm package.
pub fn tree_of<Tree: Default + Extend<T>, T>(items: impl IntoIterator<Item = T>) -> Tree {
    let mut tree = Tree::default();
    tree.extend(items);
    tree
}

/// A [`Sequencer`], without its rig.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredSequencer {
    style: u32,
    substate: u32,
    speed: f32,
    /// Commands and speeds, newest first.
    modifiers: Vec<(u32, f32)>,
    /// Ranges and rates, the playing one first.
    nodes: Vec<(Range, f32)>,
    frame: f64,
    velocity: [f32; 3],
    omega: [f32; 3],
    pending: Vec<StoredPending>,
    credit: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Range {
    animation: u32,
    low: u32,
    high: u32,
    role: StoredRole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
enum StoredRole {
    Link,
    Action,
    Modifier,
    Cycle,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct StoredPending {
    command: u32,
    signals: u16,
    blocks_jump: bool,
}

impl Range {
    fn of(node: Node) -> Self {
        let AnimationId(animation) = node.animation;
        let role = match node.role {
            Role::Link => StoredRole::Link,
            Role::Action => StoredRole::Action,
            Role::Modifier => StoredRole::Modifier,
            Role::Cycle => StoredRole::Cycle,
        };
        Self {
            animation,
            low: node.low,
            high: node.high,
            role,
        }
    }
}

impl StoredSequencer {
    /// The stored form of `live`.
    pub fn of(live: &Sequencer) -> Self {
        let pending = live.pending().iter().map(|entry| StoredPending {
            command: entry.command.0,
            signals: entry.signals,
            blocks_jump: entry.blocks_jump,
        });
        Self {
            style: live.style().0,
            substate: live.substate().0,
            speed: live.speed(),
            modifiers: live
                .modifiers()
                .map(|(command, speed)| (command.0, speed))
                .collect(),
            nodes: live
                .nodes()
                .map(|node| (Range::of(node), node.rate))
                .collect(),
            frame: live.frame(),
            velocity: live.velocity().into(),
            omega: live.omega().into(),
            pending: pending.collect(),
            credit: live.credit(),
        }
    }

    /// The sequencer again, playing `rig`.
    pub fn restore(&self, rig: &Arc<Rig>) -> Result<Sequencer, Impossible> {
        self.check(rig)?;
        let mut live = Sequencer::new(rig.clone());

        let (state, style) = (&mut live.state, MotionCommand(self.style));
        let rest = rig.table.as_ref().and_then(|table| table.default_of(style));
        require(
            rest.is_some() || style == MotionCommand::NONE,
            "a stance that the table lacks",
        )?;
        (state.style, state.rest) = (style, rest.unwrap_or(MotionCommand::NONE));
        (state.substate, state.speed) = (MotionCommand(self.substate), self.speed);
        let modifiers = self.modifiers.iter().rev();
        state.modifiers = modifiers
            .map(|&(command, speed)| (MotionCommand(command), speed))
            .collect();

        let slots = self.nodes.iter().map(|&(range, rate)| {
            let clip = rig.identity().clip(range);
            Ok(Slot {
                clip: clip.ok_or(Impossible("a node that the table lacks"))?,
                rate,
            })
        });
        live.queue.nodes = slots.collect::<Result<_, _>>()?;
        live.queue.position = self.frame;
        live.queue
            .drift
            .set(Vec3::from(self.velocity), Vec3::from(self.omega));

        let pending = self.pending.iter().map(|entry| Pending {
            command: MotionCommand(entry.command),
            signals: entry.signals,
            blocks_jump: entry.blocks_jump,
        });
        (live.pending.entries, live.pending.credit) = (pending.collect(), self.credit);
        Ok(live)
    }

    fn check(&self, rig: &Rig) -> Result<(), Impossible> {
        require(self.nodes.len() <= MAX_NODES, "too many nodes")?;
        require(
            self.pending.len() <= MAX_BACKLOG,
            "too many pending requests",
        )?;
        require(self.modifiers.len() <= MAX_MODIFIERS, "too many modifiers")?;
        let is_modifier = |&(command, _): &(u32, f32)| MotionCommand(command).is_modifier();
        require(
            self.modifiers.iter().all(is_modifier),
            "a listed modifier that is none",
        )?;

        let allowed = |speed| {
            rig.table
                .as_ref()
                .map_or(speed == 1.0, |table| table.allows_speed(speed))
        };
        let modifiers_allowed = self.modifiers.iter().all(|&(_, speed)| allowed(speed));
        require(
            allowed(self.speed) && modifiers_allowed,
            "a speed that the table would refuse",
        )?;
        require(
            self.nodes.iter().all(|(_, rate)| rate.is_finite()),
            "a rate that is not finite",
        )?;
        let drifts = [self.velocity, self.omega].map(Vec3::from);
        require(
            drifts.into_iter().all(Vec3::is_finite),
            "a velocity that is not finite",
        )?;

        let inside = self.nodes.first().map_or(self.frame == 0.0, |(range, _)| {
            (f64::from(range.low)..f64::from(range.high) + 1.0).contains(&self.frame)
        });
        require(inside, "a frame position outside its node")?;
        let awaited = self.pending.first().map_or(0, |oldest| oldest.signals);
        require(
            self.credit < awaited.max(1),
            "more done signals than are awaited",
        )
    }
}
