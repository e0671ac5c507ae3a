//! A request from start to finish: its limits, its walk and its pending entry (S22, S25).

use motion_table::MotionCommand;

use super::{Pending, PendingQueue, State, Walk};
use crate::{Hazard, Observer, SequencerError, WalkStep};

/// The nodes or pending entries at which a request first flushes the backlog. An object that is
/// being stepped has a handful.
pub(crate) const MAX_BACKLOG: usize = 1024;

impl<O: Observer> Walk<'_, O> {
    /// Makes the request that `step` names and `route` finds the way for. It will complete as `done`.
    #[inline(always)]
    pub(crate) fn request(
        mut self,
        step: WalkStep,
        done: MotionCommand,
        pending: &mut PendingQueue,
        route: impl FnOnce(&mut Self) -> Option<u16>,
    ) -> Result<(), SequencerError> {
        let State {
            style,
            substate,
            speed,
            ..
        } = *self.state;
        self.observer.walk(step);
        self.observer.walk(WalkStep::Standing {
            style,
            substate,
            speed,
        });
        if matches!(step, WalkStep::Start { speed, .. } if !self.table.allows_speed(speed)) {
            std::hint::cold_path();
            return refuse(SequencerError::InvalidNumber, self.observer);
        }
        if self.queue.nodes.spilled() || pending.entries.spilled() {
            self.limit_backlog(pending);
        }
        let Some(signals) = route(&mut self) else {
            return refuse(SequencerError::NoRoute, self.observer);
        };
        let redundant = pending.push(Pending {
            command: done,
            signals,
            blocks_jump: false,
        });
        if redundant > 0 {
            let removed = self.queue.remove_links(self.rig, redundant);
            self.observer.walk(WalkStep::Trimmed(removed));
        }
        self.observer.walk(WalkStep::Outcome(Ok(signals)));
        Ok(())
    }

    #[cold]
    fn limit_backlog(&mut self, pending: &mut PendingQueue) {
        if self.queue.nodes.len().max(pending.entries.len()) >= MAX_BACKLOG {
            self.observer.hazard(Hazard::Backlog);
            self.queue.remove_links(self.rig, usize::MAX);
            pending.fail_all(self.observer);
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
