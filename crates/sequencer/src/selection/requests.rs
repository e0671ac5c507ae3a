//! A request from start to finish: its limits, its walk and its pending entry (S22, S25).

use motion_table::MotionCommand;

use super::{Pending, PendingQueue, Walk};
use crate::{Hazard, Observer, SequencerError, WalkStep};

/// The nodes or pending entries at which a request first flushes the backlog. An object that is
/// being stepped has a handful.
pub(crate) const MAX_BACKLOG: usize = 1024;

/// Makes a request of a sequencer that has a table.
pub(crate) struct Requests<'a, O> {
    pub(crate) walk: Walk<'a, O>,
    pub(crate) pending: &'a mut PendingQueue,
}

impl<O: Observer> Requests<'_, O> {
    #[inline(always)]
    pub(crate) fn start(
        &mut self,
        command: MotionCommand,
        speed: f32,
    ) -> Result<(), SequencerError> {
        self.begin(WalkStep::Start { command, speed });
        if !self.walk.table.allows_speed(speed) {
            std::hint::cold_path();
            return refuse(SequencerError::InvalidNumber, self.walk.observer);
        }
        self.limit_backlog();
        let signals = if self.walk.holds_style(command) {
            Some(0)
        } else {
            self.walk.start(command, speed)
        };
        self.conclude(command, signals)
    }

    #[inline(always)]
    pub(crate) fn stop(&mut self, command: MotionCommand) -> Result<(), SequencerError> {
        self.begin(WalkStep::Stop(command));
        self.limit_backlog();
        let signals = self.walk.request_stop(command);
        self.conclude(MotionCommand::READY, signals)
    }

    /// A request that is never refused, and completes as Ready.
    pub(crate) fn always(
        &mut self,
        step: WalkStep,
        walk: impl FnOnce(&mut Walk<O>) -> u16,
    ) -> Result<(), SequencerError> {
        self.begin(step);
        self.limit_backlog();
        let signals = walk(&mut self.walk);
        self.conclude(MotionCommand::READY, Some(signals))
    }

    #[inline(always)]
    fn begin(&mut self, request: WalkStep) {
        let state = &self.walk.state;
        self.walk.observer.walk(request);
        self.walk.observer.walk(WalkStep::Standing {
            style: state.style,
            substate: state.substate,
            speed: state.speed,
        });
    }

    #[inline(always)]
    fn conclude(
        &mut self,
        command: MotionCommand,
        signals: Option<u16>,
    ) -> Result<(), SequencerError> {
        let Some(signals) = signals else {
            return refuse(SequencerError::NoRoute, self.walk.observer);
        };
        let redundant = self.pending.push(Pending {
            command,
            signals,
            blocks_jump: false,
        });
        if redundant > 0 {
            let removed = self.walk.queue.remove_links(self.walk.rig, redundant);
            self.walk.observer.walk(WalkStep::Trimmed(removed));
        }
        self.walk.observer.walk(WalkStep::Outcome(Ok(signals)));
        Ok(())
    }

    #[inline(always)]
    fn limit_backlog(&mut self) {
        if self.walk.queue.nodes.spilled() || self.pending.entries.spilled() {
            self.flush_backlog();
        }
    }

    #[cold]
    fn flush_backlog(&mut self) {
        let Walk {
            rig,
            queue,
            observer,
            ..
        } = &mut self.walk;
        if queue.nodes.len().max(self.pending.entries.len()) >= MAX_BACKLOG {
            observer.hazard(Hazard::Backlog);
            queue.remove_links(rig, usize::MAX);
            self.pending.fail_all(*observer);
        }
    }
}

#[inline(always)]
pub(crate) fn refuse(
    refusal: SequencerError,
    observer: &mut impl Observer,
) -> Result<(), SequencerError> {
    observer.walk(WalkStep::Outcome(Err(refusal)));
    Err(refusal)
}
