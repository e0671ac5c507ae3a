//! One object's playback: requests in, root motion and completions out.

use std::sync::Arc;

use motion_table::{MotionCommand, Transform, Vec3};

use crate::playback::Queue;
use crate::pose::look_ahead;
use crate::selection::{PendingQueue, State, Walk, refuse};
use crate::{Node, Observer, Pending, Playhead, Rig, WalkStep};

/// Why a sequencer turned a call down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SequencerError {
    /// The rig has no table.
    #[error("there is no motion table")]
    NoTable,
    /// No rule of the table walk applies.
    #[error("the table has no way to do that from the current state")]
    NoRoute,
    /// A speed or a time is not finite, or would overflow the table's rates.
    #[error("the number is not finite or is too large")]
    InvalidNumber,
}

/// One object's place in its table, its node queue and its pending requests.
///
/// Call [`start`](Self::start) and [`stop`](Self::stop) at any time. Each step, call
/// [`advance`](Self::advance) and then [`sweep`](Self::sweep).
///
/// ```
#[doc = include_str!("doctest_rig.txt")]
/// // The Ready cycle plays 8 frames a second.
/// let mut sequencer = Sequencer::new(rig);
/// sequencer.initialise(&mut ());
/// sequencer.start(M::READY, 2.0, &mut ())?;
/// sequencer.advance(0.25, &mut ())?;
/// sequencer.sweep(&mut ());
/// assert_eq!(sequencer.frame(), 4.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias("CSequence", "MotionTableManager"))]
pub struct Sequencer {
    pub(crate) rig: Arc<Rig>,
    pub(crate) queue: Queue,
    pub(crate) state: State,
    pub(crate) pending: PendingQueue,
}

impl Sequencer {
    /// A sequencer with no state yet; see [`initialise`](Self::initialise). A scenery rig's
    /// animation is playing already (P30).
    pub fn new(rig: Arc<Rig>) -> Self {
        let mut queue = Queue::default();
        if rig.table.is_none() {
            queue.append(&rig, 0..rig.clips.len() as u32, 1.0);
        }
        Self {
            rig,
            queue,
            state: State::default(),
            pending: PendingQueue::default(),
        }
    }

    /// Enters the table's default state (S21). Without a table it does nothing.
    #[doc(alias = "SetDefaultState")]
    pub fn initialise<O: Observer>(&mut self, observer: &mut O) {
        if self.rig.table.is_some() {
            let _ = self.request(
                WalkStep::Initialise,
                MotionCommand::READY,
                observer,
                |walk| walk.initialise().or(Some(0)),
            );
        }
    }

    /// Requests a style, a substate, an action or a modifier (S8-S17).
    #[doc(alias("DoObjectMotion", "GetObjectSequence"))]
    #[inline(always)]
    pub fn start<O: Observer>(
        &mut self,
        command: MotionCommand,
        speed: f32,
        observer: &mut O,
    ) -> Result<(), SequencerError> {
        self.request(
            WalkStep::Start { command, speed },
            command,
            observer,
            |walk| walk.start(command, speed),
        )
    }

    /// Stops the substate or a modifier (S19).
    #[doc(alias = "StopObjectMotion")]
    #[inline(always)]
    pub fn stop<O: Observer>(
        &mut self,
        command: MotionCommand,
        observer: &mut O,
    ) -> Result<(), SequencerError> {
        self.request(
            WalkStep::Stop(command),
            MotionCommand::READY,
            observer,
            |walk| walk.request_stop(command),
        )
    }

    /// Stops every modifier and the substate (S20).
    #[doc(alias = "StopObjectCompletely")]
    pub fn stop_all<O: Observer>(&mut self, observer: &mut O) -> Result<(), SequencerError> {
        self.request(WalkStep::StopAll, MotionCommand::READY, observer, |walk| {
            Some(walk.stop_all())
        })
    }

    #[inline(always)]
    fn request<O: Observer>(
        &mut self,
        step: WalkStep,
        done: MotionCommand,
        observer: &mut O,
        route: impl FnOnce(&mut Walk<O>) -> Option<u16>,
    ) -> Result<(), SequencerError> {
        let Some(table) = &self.rig.table else {
            observer.walk(step);
            return refuse(SequencerError::NoTable, observer);
        };
        Walk::new(&self.rig, table, &mut self.state, &mut self.queue, observer).request(
            step,
            done,
            &mut self.pending,
            route,
        )
    }

    /// Marks the newest pending entry as one that blocks jumping (I28).
    #[inline]
    pub fn block_jumps(&mut self) {
        if let Some(entry) = self.pending.entries.last_mut() {
            entry.blocks_jump = true;
        }
    }

    /// Plays `seconds` and returns the root motion, in the object's axes (P18-P23).
    #[inline(always)]
    #[doc(alias = "update")]
    pub fn advance(
        &mut self,
        seconds: f32,
        observer: &mut impl Observer,
    ) -> Result<Transform, SequencerError> {
        if !seconds.is_finite() {
            return Err(SequencerError::InvalidNumber);
        }
        Ok(self
            .queue
            .advance(&self.rig, seconds, &mut self.pending, observer))
    }

    /// The root motion from the last step to `seconds` after it, with each frame's share spread
    /// evenly over that frame: for drawing between steps (D8). It changes nothing. A negative or
    /// non-finite time counts as 0.
    pub fn offset_ahead(&self, seconds: f32) -> Transform {
        self.queue.travel_ahead(&self.rig, look_ahead(seconds))
    }

    /// Completes the oldest requests that have nothing to wait for (S24).
    #[inline(always)]
    #[doc(alias = "CheckForCompletedMotions")]
    pub fn sweep(&mut self, observer: &mut impl Observer) {
        self.pending.sweep(observer);
    }

    /// Drops every link and completes every request as failed (S26).
    #[inline(never)]
    #[doc(alias = "HandleEnterWorld")]
    pub fn flush(&mut self, observer: &mut impl Observer) {
        self.queue.remove_links(&self.rig, usize::MAX);
        self.abandon(observer);
    }

    /// Completes every request as failed, and leaves the nodes (S26).
    #[doc(alias = "HandleExitWorld")]
    pub fn abandon(&mut self, observer: &mut impl Observer) {
        self.pending.fail_all(observer);
    }

    /// The number of actions that have completed, well or not, since this was last called.
    #[inline]
    pub fn take_finished_actions(&mut self) -> u16 {
        std::mem::take(&mut self.pending.finished_actions)
    }

    /// The rig that it plays.
    #[inline]
    pub fn rig(&self) -> &Arc<Rig> {
        &self.rig
    }

    /// The stance that is playing.
    pub fn style(&self) -> MotionCommand {
        self.state.style
    }

    /// The substate whose cycle is queued.
    pub fn substate(&self) -> MotionCommand {
        self.state.substate
    }

    /// The substate's speed.
    pub fn speed(&self) -> f32 {
        self.state.speed
    }

    /// The active modifiers and their speeds, newest first.
    pub fn modifiers(&self) -> impl ExactSizeIterator<Item = (MotionCommand, f32)> {
        self.state.modifiers.iter().rev().copied()
    }

    /// The queue. The first node is playing, and the last one loops (P12).
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node> + DoubleEndedIterator {
        self.queue
            .nodes
            .iter()
            .map(|slot| self.rig.clips[slot.clip as usize].describe(slot.rate))
    }

    /// The fractional position in the playing node's animation.
    pub fn frame(&self) -> f64 {
        self.queue.position
    }

    /// The queue's own velocity in m/s, in the object's axes. Root frames are not included.
    pub fn velocity(&self) -> Vec3 {
        self.queue.drift.velocity()
    }

    /// The queue's own angular velocity in rad/s, in the object's axes.
    pub fn omega(&self) -> Vec3 {
        self.queue.drift.omega()
    }

    /// The requests that have not completed, oldest first.
    #[inline]
    pub fn pending(&self) -> &[Pending] {
        &self.pending.entries
    }

    /// The done signals already received towards the oldest pending request (S23).
    pub fn credit(&self) -> u16 {
        self.pending.credit
    }

    /// Whether advancing and sweeping would change nothing until the next request.
    #[inline]
    pub fn is_settled(&self) -> bool {
        self.queue.is_still()
            && self
                .pending()
                .first()
                .is_none_or(|entry| entry.signals != 0)
    }

    /// The moment being shown, as a small value that can be posed on another thread.
    #[inline]
    pub fn playhead(&self) -> Playhead {
        Playhead::new(&self.queue)
    }
}
