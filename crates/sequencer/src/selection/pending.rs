//! Requests waiting for their animations to finish (S22-S26).

use motion_table::MotionCommand;
use smallvec::SmallVec;

use crate::Observer;
use crate::playback::{Signals, drop_front};

/// An accepted request that has not completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pending {
    /// The command that it will complete as; Ready for a stop.
    pub command: MotionCommand,
    /// The number of done signals that it waits for, once it is the oldest.
    pub signals: u16,
    /// Whether the requester asked that no jump start while this is the oldest entry (I28).
    pub blocks_jump: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct PendingQueue {
    pub(crate) entries: SmallVec<[Pending; 4]>,
    /// Done signals that no entry has used yet.
    pub(crate) credit: u16,
    /// Actions completed since the owner last asked.
    pub(crate) finished_actions: u16,
}

impl PendingQueue {
    /// Adds an entry and returns how many links that makes redundant (S22, S25).
    #[inline(always)]
    pub(crate) fn push(&mut self, entry: Pending) -> usize {
        self.entries.push(entry);
        // Any older entry was examined when it was added, and can have gained no twin since.
        if entry.signals == 0 {
            return 0;
        }
        let entries = self.entries.as_mut_slice();
        let Some(twin) = find_twin(&entries[..entries.len() - 1], entry.command) else {
            return 0;
        };
        entries[twin + 1..]
            .iter_mut()
            .map(|later| usize::from(std::mem::take(&mut later.signals)))
            .sum()
    }

    /// Completes the oldest requests that wait for no signal (S24).
    #[inline(always)]
    pub(crate) fn sweep(&mut self, observer: &mut impl Observer) {
        if self.entries.first().is_some_and(|entry| entry.signals == 0) {
            let ready = self
                .entries
                .iter()
                .take_while(|entry| entry.signals == 0)
                .count();
            self.complete(ready, true, observer);
        }
    }

    /// S26: completes everything as failed.
    pub(crate) fn fail_all(&mut self, observer: &mut impl Observer) {
        if !self.entries.is_empty() {
            self.complete(self.entries.len(), false, observer);
            self.credit = 0;
        }
    }

    #[inline(never)]
    fn complete(&mut self, count: usize, success: bool, observer: &mut impl Observer) {
        for entry in &self.entries[..count] {
            self.finished_actions = self
                .finished_actions
                .saturating_add(entry.command.is_action().into());
            observer.done(entry.command, success);
        }
        drop_front(&mut self.entries, count);
    }
}

impl Signals for PendingQueue {
    /// S23. Signals are anonymous: a surplus one is credited to whichever entry is in front.
    #[inline(never)]
    fn signal(&mut self, observer: &mut impl Observer) {
        if self.entries.is_empty() {
            return;
        }
        self.credit += 1;
        let mut ready = 0;
        for entry in &self.entries {
            let Some(left) = self.credit.checked_sub(entry.signals) else {
                break;
            };
            self.credit = left;
            ready += 1;
        }
        self.complete(ready, true, observer);
        if self.entries.is_empty() {
            self.credit = 0;
        }
    }
}

/// S25: the newest of `older` that already leads to `command`, unless a barrier comes first.
#[inline(always)]
fn find_twin(older: &[Pending], command: MotionCommand) -> Option<usize> {
    let is_substate = command.is_substate() && !command.is_modifier();
    if !is_substate && !command.is_style() {
        return None;
    }
    for (at, entry) in older.iter().enumerate().rev() {
        let (other, waits) = (entry.command, entry.signals != 0);
        if other == command && (waits || !is_substate) {
            return Some(at);
        }
        let other_kind = if is_substate {
            other.is_style()
        } else {
            other.is_substate()
        };
        if waits && (other_kind || other.is_modifier() || other.is_action()) {
            return None;
        }
    }
    None
}
