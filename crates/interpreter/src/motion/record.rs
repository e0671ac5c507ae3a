//! Recording starts, stops and completions in the two states (I5, I29).

use motion_table::MotionCommand as Command;

use crate::{Action, HoldKey, Interpreter, Motion, MotionState, MoveFlags};

/// The most actions that a MoveToState can carry. A player's list stops at six (I19).
pub(crate) const MAX_RAW_ACTIONS: usize = 31;

/// The row of I5 that a command falls in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Turn,
    Sidestep,
    Forward,
    Style,
    Action,
    Other,
}

impl Row {
    fn interpreted(command: Command) -> Self {
        match command {
            Command::TURN_RIGHT => Self::Turn,
            Command::SIDE_STEP_RIGHT => Self::Sidestep,
            _ if command.is_substate() => Self::Forward,
            _ if command.is_style() => Self::Style,
            _ if command.is_action() => Self::Action,
            _ => Self::Other,
        }
    }

    fn raw(command: Command) -> Self {
        match command {
            Command::TURN_LEFT => Self::Turn,
            Command::SIDE_STEP_LEFT => Self::Sidestep,
            _ => Self::interpreted(command),
        }
    }
}

impl MotionState {
    fn start(&mut self, row: Row, Motion { command, speed, .. }: Motion) {
        match row {
            Row::Turn => (self.turn, self.turn_speed) = (command, speed),
            Row::Sidestep => (self.sidestep, self.sidestep_speed) = (command, speed),
            Row::Forward => (self.forward, self.forward_speed) = (command, speed),
            Row::Style => (self.style, self.forward) = (command, Command::READY),
            Row::Action | Row::Other => {}
        }
    }

    fn stop(&mut self, row: Row, command: Command) {
        match row {
            Row::Turn => self.turn = Command::NONE,
            Row::Sidestep => self.sidestep = Command::NONE,
            Row::Forward if command == self.forward => {
                (self.forward, self.forward_speed) = (Command::READY, 1.0);
            }
            Row::Style if command == self.style => self.style = Command::NON_COMBAT,
            _ => {}
        }
    }

    /// The stance stays, and so do the speeds of the sidestep and the turn (I21).
    pub(super) fn stop_every_axis(&mut self) {
        (self.forward, self.forward_speed) = (Command::READY, 1.0);
        (self.sidestep, self.turn) = (Command::NONE, Command::NONE);
    }
}

impl Interpreter {
    #[inline]
    pub(super) fn record_start(&mut self, motion: Motion) {
        if !motion.flags.contains(MoveFlags::MODIFY_INTERPRETED_STATE) {
            return;
        }
        let row = Row::interpreted(motion.command);
        self.state.start(row, motion);
        if row == Row::Action {
            self.extras().actions.push(action(motion));
        }
    }

    #[inline]
    pub(crate) fn record_stop(&mut self, Motion { command, flags, .. }: Motion) {
        if flags.contains(MoveFlags::MODIFY_INTERPRETED_STATE) {
            self.state.stop(Row::interpreted(command), command);
        }
    }

    pub(super) fn record_raw_start(&mut self, motion: Motion) {
        let Motion { command, flags, .. } = motion;
        let row = Row::raw(command);
        let same_style = row == Row::Style && command == self.raw.motion.style;
        if !flags.contains(MoveFlags::MODIFY_RAW_STATE)
            || command == Command::RUN_FORWARD
            || same_style
        {
            return;
        }
        self.raw.motion.start(row, motion);
        let hold = if flags.contains(MoveFlags::SET_HOLD_KEY) {
            HoldKey::Current
        } else {
            motion.hold
        };
        match row {
            Row::Turn => self.raw.turn_hold = hold,
            Row::Sidestep => self.raw.sidestep_hold = hold,
            Row::Forward => self.raw.forward_hold = hold,
            Row::Action => {
                let actions = &mut self.extras().raw_actions;
                if actions.len() == MAX_RAW_ACTIONS {
                    actions.remove(0);
                }
                actions.push(action(motion));
            }
            Row::Style | Row::Other => {}
        }
    }

    pub(crate) fn record_raw_stop(&mut self, Motion { command, flags, .. }: Motion) {
        if flags.contains(MoveFlags::MODIFY_RAW_STATE) {
            self.raw.motion.stop(Row::raw(command), command);
        }
    }

    /// I29: each completed action unsticks, and takes the oldest off both lists unexamined.
    #[inline(always)]
    pub(crate) fn finish_actions(&mut self) {
        let finished = self.sequencer.take_finished_actions();
        if finished > 0 {
            self.drop_actions(finished.into());
        }
    }

    #[inline(never)]
    fn drop_actions(&mut self, finished: usize) {
        self.unstick();
        let Some(extras) = &mut self.extras else {
            return;
        };
        for list in [&mut extras.actions, &mut extras.raw_actions] {
            list.drain(..finished.min(list.len()));
        }
    }
}

fn action(
    Motion {
        command,
        speed,
        stamp,
        flags,
        ..
    }: Motion,
) -> Action {
    Action {
        command,
        speed,
        stamp,
        autonomous: flags.contains(MoveFlags::AUTONOMOUS),
    }
}
