//! Modifiers, and stopping (S17-S20, D2).

use motion_table::{EntryFlags, MotionCommand};

use super::Walk;
use super::walk::Cause;
use crate::{Hazard, Observer, Rule};

/// Shipped tables have two modifiers, and nest re-applications two deep.
pub(crate) const MAX_MODIFIERS: usize = 64;
const MAX_DEPTH: u16 = 16;
const MAX_TAKEN: u16 = 256;
const MAX_STOPS: usize = 128;

impl<O: Observer> Walk<'_, O> {
    /// Adds a motion on top of the cycle, in place of itself if it is active (S17).
    #[inline(always)]
    pub(super) fn select_modifier(
        &mut self,
        command: MotionCommand,
        speed: f32,
        cause: Cause,
    ) -> Option<u16> {
        let cycle = self.cycle(self.state.style, self.state.substate)?;
        if cycle.flags.contains(EntryFlags::NO_MODIFIERS) {
            self.note(Rule::TakesNoModifiers, command);
            return None;
        }
        let modifier = self.modifier(command)?;
        let old_speed = self
            .find_modifier(command)
            .map(|at| self.state.modifiers[at].1);
        let was_listed = old_speed.is_some();
        if was_listed || command == self.state.substate {
            self.stop(command);
            if self.find_modifier(command).is_some() || command == self.state.substate {
                self.note(Rule::UnstoppableModifier, command);
                return None;
            }
        }
        let rule = if old_speed == Some(speed) {
            Rule::SameModifier
        } else {
            Rule::NewModifier
        };
        self.note(rule, command);
        self.push_modifier(command, speed);
        self.add_physics(modifier, speed);
        let is_new = cause == Cause::Request && !was_listed;
        if modifier.count == 0 || !is_new || self.rig.settings.is_strict_retail() {
            return Some(0);
        }
        self.note(Rule::ModifierAnimations, command);
        self.queue
            .insert_links(self.rig, modifier.clips.clone(), speed);
        self.report_queued(modifier, speed);
        Some(modifier.count)
    }

    /// A new cycle has lost the modifiers' physics, so each is selected again (S18).
    #[inline]
    pub(super) fn reapply_modifiers(&mut self) {
        if !self.state.modifiers.is_empty() {
            self.reapply_listed_modifiers();
        }
    }

    fn reapply_listed_modifiers(&mut self) {
        self.depth += 1;
        // S18: an accepted item returns to the front, so of two modifiers the newest is applied
        // twice and the other not at all.
        for _ in 0..self.state.modifiers.len() {
            if self.taken == MAX_TAKEN {
                self.report_loop();
                break;
            }
            let Some((command, speed)) = self.state.modifiers.pop() else {
                break;
            };
            self.taken += 1;
            self.note(Rule::ReappliedModifier, command);
            let cause = if self.depth > MAX_DEPTH {
                self.report_loop();
                Cause::RunawayReapplication
            } else {
                Cause::Reapplication
            };
            self.select(command, speed, cause);
        }
        self.depth -= 1;
    }

    /// S19. Most stops find their axis idle already.
    #[inline(always)]
    pub(crate) fn request_stop(&mut self, command: MotionCommand) -> Option<u16> {
        if command != self.state.substate && self.state.modifiers.is_empty() {
            return self.refuse_stop(command);
        }

        self.stop(command)
    }

    #[inline(always)]
    fn refuse_stop(&mut self, command: MotionCommand) -> Option<u16> {
        self.note(Rule::NotPlaying, command);
        None
    }

    /// The cycle gives way to the default, and a modifier takes its physics back (S19).
    #[inline(never)]
    fn stop(&mut self, command: MotionCommand) -> Option<u16> {
        if command == self.state.substate && command.is_substate() {
            self.note(Rule::StoppedCycle, command);
            return Some(self.select(self.state.rest, 1.0, Cause::Stop).unwrap_or(0));
        }
        match self.find_modifier(command) {
            Some(at) if command.is_modifier() => self.stop_modifier(at),
            _ => self.refuse_stop(command),
        }
    }

    #[inline(always)]
    fn stop_modifier(&mut self, at: usize) -> Option<u16> {
        let (command, speed) = self.state.modifiers[at];
        let Some(modifier) = self.modifier(command) else {
            self.note(Rule::NoSuchModifier, command);
            return None;
        };
        self.note(Rule::StoppedModifier, command);
        self.add_physics(modifier, -speed);
        if at + 1 == self.state.modifiers.len() {
            self.state.modifiers.pop();
        } else {
            self.state.modifiers.remove(at);
        }
        Some(0)
    }

    /// Stops the modifiers, newest first, and then the cycle (S20).
    pub(crate) fn stop_all(&mut self) -> u16 {
        let state = &*self.state;
        let is_idle =
            state.modifiers.is_empty() && (state.substate, state.speed) == (state.rest, 1.0);
        let rule = if is_idle {
            Rule::NothingToStop
        } else {
            Rule::StoppedAll
        };
        self.note(rule, state.substate);
        let mut stops = 0;
        while let Some(&(command, _)) = self.state.modifiers.last() {
            if stops == MAX_STOPS {
                self.state.modifiers.clear();
                self.observer.hazard(Hazard::StopLoop);
                break;
            }
            stops += 1;
            if self.stop(command).is_none() {
                self.state.modifiers.pop();
            }
        }
        self.stop(self.state.substate).unwrap_or(0)
    }

    #[inline(always)]
    pub(super) fn push_modifier(&mut self, command: MotionCommand, speed: f32) {
        if self.state.modifiers.len() == MAX_MODIFIERS {
            self.state.modifiers.remove(0);
        }
        self.state.modifiers.push((command, speed));
    }

    /// The newest item for `command`.
    #[inline]
    fn find_modifier(&self, command: MotionCommand) -> Option<usize> {
        self.state
            .modifiers
            .iter()
            .rposition(|&(listed, _)| listed == command)
    }

    #[cold]
    fn report_loop(&mut self) {
        if !std::mem::replace(&mut self.reported_loop, true) {
            self.observer.hazard(Hazard::ModifierLoop);
        }
    }
}
