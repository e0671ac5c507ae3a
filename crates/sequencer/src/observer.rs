//! What a sequencer reports while it works.

use motion_table::{AnimationId, Hook, MotionCommand};

use crate::{Node, Rule, SequencerError};

/// Receives a sequencer's reports, in order. A method left out compiles to nothing.
pub trait Observer {
    /// Playback left a frame that has this hook (P25).
    #[inline]
    fn hook(&mut self, _animation: AnimationId, _frame: u32, _hook: &Hook) {}

    /// A request finished playing, or without `success` was flushed. A stop reports as Ready (S22).
    #[inline]
    fn done(&mut self, _command: MotionCommand, _success: bool) {}

    /// A limit cut short something that would hang or exhaust the retail client.
    #[inline]
    fn hazard(&mut self, _hazard: Hazard) {}

    /// The table walk took a step.
    #[inline]
    fn walk(&mut self, _step: WalkStep) {}
}

/// Ignores every report.
impl Observer for () {}

/// Something that would hang, crash or exhaust the retail client, and was cut short (D6).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Hazard {
    /// One advance finished 4,096 nodes or left 65,536 frames.
    #[error("the step was too long for the speed; the rest of its time was discarded")]
    TimeDiscarded,
    /// One advance raised 65,536 hooks and signals, or one run of an object's scripts did.
    #[error("too many hooks in one step; the rest were dropped")]
    HooksDropped,
    /// Root motion was not finite.
    #[error("the step's root motion overflowed and was discarded")]
    MotionOverflow,
    /// A request found 1,024 nodes or pending entries.
    #[error("requests outran playback; the backlog of links and actions was flushed")]
    Backlog,
    /// Re-applying modifiers nested 16 deep or took 256 items (S18).
    #[error("the table's modifiers displace each other without end; some were left unapplied")]
    ModifierLoop,
    /// Stopping completely did not empty the modifier list in 128 stops (S20).
    #[error("a modifier could not be stopped; the list was cleared")]
    StopLoop,
    /// An object had 256 scripts queued, or 256 ramps.
    #[error("scripts or ramps came faster than they played; the oldest was dropped")]
    EffectsDropped,
}

/// One step of the table walk.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum WalkStep {
    /// A start request begins (S22).
    Start {
        /// What was asked for.
        command: MotionCommand,
        /// How fast.
        speed: f32,
    },
    /// A stop request begins (S19).
    Stop(MotionCommand),
    /// A request to stop everything begins (S20).
    StopAll,
    /// A return to the table's default state begins (S21).
    Initialise,
    /// Where the object stood when the request came (S4).
    Standing {
        /// The stance.
        style: MotionCommand,
        /// The substate.
        substate: MotionCommand,
        /// The substate's speed.
        speed: f32,
    },
    /// The table was consulted.
    Lookup {
        /// What was looked for.
        lookup: Lookup,
        /// Whether the table has it.
        found: bool,
    },
    /// A rule took effect, or barred the way.
    Rule {
        /// The rule, and what it did.
        rule: Rule,
        /// The command that it acted on.
        command: MotionCommand,
    },
    /// A node joined the queue.
    Queued(Node),
    /// A clip was left out because its animation is not loaded (P8).
    Skipped(AnimationId),
    /// Links that the request made redundant were removed (S25).
    Trimmed(usize),
    /// The request ended, with the number of done signals that it waits for.
    Outcome(Result<u16, SequencerError>),
}

/// A question put to the table (S3).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lookup {
    /// The substate that a style rests in.
    Default {
        /// The stance.
        style: MotionCommand,
    },
    /// A looping cycle.
    Cycle {
        /// The stance.
        style: MotionCommand,
        /// The state within it.
        substate: MotionCommand,
    },
    /// A modifier.
    Modifier {
        /// The stance, or `NONE` for any.
        style: MotionCommand,
        /// The modifier.
        command: MotionCommand,
    },
    /// A transition or an action.
    Link {
        /// The stance.
        style: MotionCommand,
        /// The substate being left, or `NONE` for anywhere.
        from: MotionCommand,
        /// The destination.
        to: MotionCommand,
    },
}
