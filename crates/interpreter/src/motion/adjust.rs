//! From raw to interpreted (I13).

use motion_table::MotionCommand as Command;

use crate::{HoldKey, Interpreter, MotionState, RawState};

const BACKWARDS: f64 = -0.65_f32 as f64;
const RUN_TURN: f64 = 1.5;
/// Half the walking speed, in units of the sidestep's own speed.
const SIDESTEP: f64 = 3.12_f32 as f64 / 1.25 * 0.5;
const MAX_SIDESTEP: f64 = 3.0;

/// Turns a creature's key into the command and signed speed that the table knows.
fn adjust(command: Command, speed: f32, run_rate: Option<f32>) -> (Command, f32) {
    let (command, factor) = match command {
        Command::WALK_BACKWARDS => (Command::WALK_FORWARD, BACKWARDS),
        Command::TURN_LEFT => (Command::TURN_RIGHT, -1.0),
        Command::SIDE_STEP_RIGHT => (Command::SIDE_STEP_RIGHT, SIDESTEP),
        Command::SIDE_STEP_LEFT => (Command::SIDE_STEP_RIGHT, -SIDESTEP),
        _ => (command, 1.0),
    };
    let speed = narrow(f64::from(speed) * factor);
    let Some(rate) = run_rate.map(f64::from) else {
        return (command, speed);
    };
    let wide = f64::from(speed);
    let (command, wide) = match command {
        Command::WALK_FORWARD if speed > 0.0 => (Command::RUN_FORWARD, wide * rate),
        Command::WALK_FORWARD => (command, wide * rate),
        Command::TURN_RIGHT => (command, wide * RUN_TURN),
        Command::SIDE_STEP_RIGHT => (command, (wide * rate).clamp(-MAX_SIDESTEP, MAX_SIDESTEP)),
        _ => (command, wide),
    };
    (command, narrow(wide))
}

/// A state may keep a speed that the table refuses, so an overflow must stay finite.
fn narrow(speed: f64) -> f32 {
    (speed as f32).clamp(f32::MIN, f32::MAX)
}

impl RawState {
    /// The interpreted state of a creature that holds these keys (I24): what a server
    /// broadcasts for a client's MoveToState.
    ///
    /// ```
    /// # use interpreter::{HoldKey, RawState};
    /// # use motion_table::MotionCommand;
    /// let mut keys = RawState { hold_key: HoldKey::Run, ..RawState::default() };
    /// keys.motion.forward = MotionCommand::WALK_FORWARD;
    /// let state = keys.interpret(2.375);
    /// assert_eq!((state.forward, state.forward_speed), (MotionCommand::RUN_FORWARD, 2.375));
    /// ```
    #[doc(alias("apply_raw_movement", "adjust_motion"))]
    pub fn interpret(&self, run_rate: f32) -> MotionState {
        let axis =
            |command, speed, hold| adjust(command, speed, self.runs(hold).then_some(run_rate));
        let raw = self.motion;
        let (forward, forward_speed) = axis(raw.forward, raw.forward_speed, self.forward_hold);
        let (sidestep, sidestep_speed) = axis(raw.sidestep, raw.sidestep_speed, self.sidestep_hold);
        let (turn, turn_speed) = axis(raw.turn, raw.turn_speed, self.turn_hold);
        let style = raw.style;
        MotionState {
            style,
            forward,
            forward_speed,
            sidestep,
            sidestep_speed,
            turn,
            turn_speed,
        }
    }

    fn runs(&self, hold: HoldKey) -> bool {
        hold == HoldKey::Run || (hold == HoldKey::Current && self.hold_key == HoldKey::Run)
    }
}

impl Interpreter {
    /// I13 for this object. Only creatures are adjusted.
    pub(crate) fn adjust(&self, command: Command, speed: f32, hold: HoldKey) -> (Command, f32) {
        if !self.creature {
            return (command, speed);
        }
        adjust(command, speed, self.raw.runs(hold).then(|| self.run_rate()))
    }
}
