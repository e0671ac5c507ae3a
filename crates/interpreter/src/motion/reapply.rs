//! Replaying the remembered state on the table (I24-I26, D3).

use motion_table::MotionCommand as Command;
use sequencer::Requests;

use super::ground::needs_no_ground;
use crate::call::Call;
use crate::event::Relay;
use crate::local::is_gait_or_stance;
use crate::{Contact, Event, Interpreter, Listener, MotionState};

impl<L: Listener> Call<'_, L> {
    /// I24, compiled once for the callers that are not packets.
    #[inline(never)]
    pub(crate) fn reapply(&mut self, block_jumps: bool) {
        self.reapply_inline(block_jumps);
    }

    /// I24, I25. The order of these requests is all there is to the cycle priority (I26).
    #[inline(always)]
    pub(crate) fn reapply_inline(&mut self, block_jumps: bool) {
        let me = &mut *self.me;
        if me.local && me.autonomous {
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
        if block_jumps || !me.is_unhindered() {
            return self.reapply_with_care(block_jumps);
        }
        if let Ok(table) = &mut me.sequencer.requests(&mut Relay(self.listener)) {
            start_or_report(table, state.style, 1.0);
            start_or_report(table, state.forward, state.forward_speed);
            set_axis(
                table,
                state.sidestep,
                state.sidestep_speed,
                Command::SIDE_STEP_RIGHT,
            );
            set_axis(table, state.turn, state.turn_speed, Command::TURN_RIGHT);
        }
        me.finish_actions();
    }

    /// I25 in full, through I17 and I18.
    #[cold]
    fn reapply_with_care(&mut self, block_jumps: bool) {
        let state = self.me.state;
        self.restart(state.style, 1.0, block_jumps);
        if let Some(stand_in) = self.stand_in_for(state.forward) {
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

    /// I25, step 3: what plays in place of the forward command and the sidestep, if they cannot.
    fn stand_in_for(&mut self, forward: Command) -> Option<Command> {
        if !self.me.passes_contact(forward) {
            self.note(
                "I25",
                forward,
                "needs the ground, so Falling plays until the object lands",
            );
            Some(Command::FALLING)
        } else if !is_motion(forward) && !self.me.sequencer.rig().settings().is_strict_retail() {
            self.note("D3", forward, "is no motion at all, so Falling plays");
            Some(Command::FALLING)
        } else if self.me.long_jump {
            self.note("I25", forward, "waits while a long jump is being charged");
            Some(Command::READY)
        } else {
            None
        }
    }

    fn restore_axis(&mut self, command: Command, speed: f32, axis: Command, block_jumps: bool) {
        if command != Command::NONE {
            return self.restart(command, speed, block_jumps);
        }
        // A refusal here means only that the axis was idle already.
        let _ = self.stop_unrecorded(axis);
        self.flush_unless_in_world();
    }

    fn restart(&mut self, command: Command, speed: f32, block_jumps: bool) {
        if let Err(error) = self.start_unrecorded(command, speed, block_jumps) {
            self.emit(Event::Refused { command, error });
        }
        self.flush_unless_in_world();
    }
}

impl Interpreter {
    /// Whether I17, I18 and I28 would pass this state's requests straight to the table, as they do
    /// for anything that is standing, walking or running on the ground. Not asking again for each
    /// request saves a fifth of a change of state.
    #[inline(always)]
    fn is_unhindered(&self) -> bool {
        let MotionState {
            style,
            forward,
            sidestep,
            turn,
            ..
        } = self.state;
        let idle_or_gait = |command| command == Command::NONE || is_gait_or_stance(command);
        self.in_world
            && self.contact == Contact::Ground
            && !self.long_jump
            && is_gait_or_stance(style)
            && is_gait_or_stance(forward)
            && idle_or_gait(sidestep)
            && idle_or_gait(turn)
    }
}

#[inline(always)]
fn start_or_report<L: Listener>(table: &mut Requests<Relay<L>>, command: Command, speed: f32) {
    if let Err(refusal) = table.start(command, speed) {
        std::hint::cold_path();
        table.observer().0.event(Event::Refused {
            command,
            error: refusal.into(),
        });
    }
}

#[inline(always)]
fn set_axis<L: Listener>(
    table: &mut Requests<Relay<L>>,
    command: Command,
    speed: f32,
    axis: Command,
) {
    if command == Command::NONE {
        let _ = table.stop(axis);
    } else {
        start_or_report(table, command, speed);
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
