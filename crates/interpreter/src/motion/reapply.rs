//! Replaying the remembered state on the table (I24-I26, D3).

use motion_table::MotionCommand as Command;

use super::ground::needs_no_ground;
use crate::exchange::Exchange;
use crate::{Event, Listener, MotionState, Ruling};

impl<L: Listener> Exchange<'_, L> {
    /// Asks the table for the whole state again (I24, I25). The order of these requests is all
    /// there is to the cycle priority (I26).
    #[inline(never)]
    pub(crate) fn reapply(&mut self, block_jumps: bool) {
        // A host's own move-to skips the raw state, which must then not replace it.
        let is_keyed = self.me.local && self.me.autonomous && !self.is_moving_to();
        let me = &mut *self.me;
        if is_keyed {
            me.state = if me.creature {
                me.raw.interpret(me.run_rate())
            } else {
                me.raw.motion
            };
        }
        let state = me.state;
        if state.forward == Command::RUN_FORWARD {
            me.remembered_run_rate = state.forward_speed;
        }
        self.restart(state.style, 1.0, block_jumps);
        if let Some((stand_in, ruling)) = self.stand_in_for(state.forward) {
            self.decide(ruling.about(state.forward));
            self.restart(stand_in, 1.0, block_jumps);
        } else {
            self.restart(state.forward, state.forward_speed, block_jumps);
            self.restore_axis(
                state.sidestep,
                state.sidestep_speed,
                Command::SIDE_STEP_RIGHT,
                block_jumps,
            );
        }
        self.restore_axis(
            state.turn,
            state.turn_speed,
            Command::TURN_RIGHT,
            block_jumps,
        );
    }

    /// What plays in place of the forward command and the sidestep, if they cannot (I25).
    #[inline(always)]
    fn stand_in_for(&self, forward: Command) -> Option<(Command, Ruling)> {
        if !self.me.passes_contact(forward) {
            Some((Command::FALLING, Ruling::FallsInstead))
        } else if !is_motion(forward) && !self.me.sequencer.rig().settings().is_strict_retail() {
            Some((Command::FALLING, Ruling::NoMotion))
        } else {
            self.me
                .long_jump
                .then_some((Command::READY, Ruling::WaitsForLongJump))
        }
    }

    #[inline(always)]
    fn restore_axis(&mut self, command: Command, speed: f32, axis: Command, block_jumps: bool) {
        if command != Command::NONE {
            return self.restart(command, speed, block_jumps);
        }
        // A refusal here means only that the axis was idle already.
        let _ = self.stop_unrecorded(axis);
        self.flush_unless_in_world();
    }

    #[inline(always)]
    fn restart(&mut self, command: Command, speed: f32, block_jumps: bool) {
        if let Err(error) = self.start_unrecorded(command, speed, block_jumps) {
            self.emit(Event::Refused { command, error });
        }
        self.flush_unless_in_world();
    }
}

#[inline]
fn is_motion(command: Command) -> bool {
    command.is_style() || command.is_substate() || command.is_modifier() || command.is_action()
}

impl MotionState {
    /// The cycle that a creature at rest takes up in this state, for hosts without a table (D3):
    /// forward, sidestep, turn or Ready, and Falling off the ground.
    ///
    /// Playback differs only where the table lacks the motion (I26), or where a sidestep and a
    /// turn began at different times (S30).
    pub fn cycle(&self, on_ground: bool) -> Command {
        if !is_motion(self.forward) || !(on_ground || needs_no_ground(self.forward)) {
            return Command::FALLING;
        }
        let axes = [self.forward, self.sidestep, self.turn];
        let mut cycles = axes
            .into_iter()
            .filter(|&axis| axis.is_substate() && axis != Command::READY);
        cycles.next().unwrap_or(Command::READY)
    }
}
