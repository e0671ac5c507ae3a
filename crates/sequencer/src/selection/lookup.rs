//! The walk's questions to the table, each reported to the observer (S3, S7).

use motion_table::MotionCommand;

use super::Walk;
use crate::rig::Entry;
use crate::{Lookup, Observer, WalkStep};

/// A command at a speed.
pub(super) type Motion = (MotionCommand, f32);

impl<'a, O: Observer> Walk<'a, O> {
    #[inline(always)]
    pub(super) fn default_of(&mut self, style: MotionCommand) -> Option<MotionCommand> {
        self.looked_up(Lookup::Default { style }, self.table.default_of(style))
    }

    #[inline(always)]
    pub(super) fn cycle(
        &mut self,
        style: MotionCommand,
        substate: MotionCommand,
    ) -> Option<&'a Entry> {
        self.looked_up(
            Lookup::Cycle { style, substate },
            self.table.cycle(style, substate),
        )
    }

    /// The current style's entry for a modifier, or else the one for any style.
    #[inline(always)]
    pub(super) fn modifier(&mut self, command: MotionCommand) -> Option<&'a Entry> {
        for style in [self.state.style, MotionCommand::NONE] {
            let found = self.table.modifier(style, command);
            if self
                .looked_up(Lookup::Modifier { style, command }, found)
                .is_some()
            {
                return found;
            }
        }
        None
    }

    /// S7, in the current style.
    #[inline(always)]
    pub(super) fn link(
        &mut self,
        (from, from_speed): Motion,
        (to, to_speed): Motion,
    ) -> Option<&'a Entry> {
        if from_speed < 0.0 || to_speed < 0.0 {
            self.reverse_link(from, to)
        } else {
            self.forward_link(self.state.style, from, to)
        }
    }

    /// S7 when a speed is negative. The second lookup ignores the destination, which is the
    /// source of S15's quirk.
    #[cold]
    fn reverse_link(&mut self, from: MotionCommand, to: MotionCommand) -> Option<&'a Entry> {
        let (style, rest) = (self.state.style, self.state.rest);
        self.stored_link(style, to, from)
            .or_else(|| self.stored_link(style, from, rest))
    }

    /// S7 when neither speed is negative.
    #[inline(always)]
    pub(super) fn forward_link(
        &mut self,
        style: MotionCommand,
        from: MotionCommand,
        to: MotionCommand,
    ) -> Option<&'a Entry> {
        match self.stored_link(style, from, to) {
            None => self.stored_link(style, MotionCommand::NONE, to),
            found => found,
        }
    }

    #[inline(always)]
    fn stored_link(
        &mut self,
        style: MotionCommand,
        from: MotionCommand,
        to: MotionCommand,
    ) -> Option<&'a Entry> {
        self.looked_up(
            Lookup::Link { style, from, to },
            self.table.link(style, from, to),
        )
    }

    #[inline(always)]
    fn looked_up<T>(&mut self, lookup: Lookup, answer: Option<T>) -> Option<T> {
        self.observer.walk(WalkStep::Lookup {
            lookup,
            found: answer.is_some(),
        });
        answer
    }
}
