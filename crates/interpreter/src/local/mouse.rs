//! Turning with the mouse (K24-K26).

use motion_table::MotionCommand as Command;

use super::Mouse;
use super::controls::Axis;
use super::keys::AUTO_RUN;
use crate::exchange::Exchange;
use crate::{HoldKey, Key, Listener, Motion, MotionError, Ruling};

/// The least amount that turns the player.
const DEAD_ZONE: f32 = 0.02;
const MAX_SPEED: f32 = 1.5;
/// The seconds that the mouse lets pass between its messages.
const SEND_INTERVAL: f64 = 0.5;

impl<L: Listener> Exchange<'_, L> {
    /// A held turn key becomes a sidestep, and on leaving a turn again (K26).
    pub(crate) fn set_mouse_look(&mut self, on: bool) {
        if self.controls().mouse.is_some() == on {
            return;
        }
        self.take_control();
        self.controls().mouse = on.then(Mouse::default);
        let controls = *self.controls();
        if !on {
            if controls.newest(Axis::Turn).is_some() {
                self.stop_as_key(Command::SIDE_STEP_RIGHT.into());
            }
            self.apply_keys();
        } else if let Some(turn) = controls.newest(Axis::Turn) {
            self.restart_key(controls.newest(Axis::Sidestep).unwrap_or(turn));
        }
        self.send_state();
    }

    /// A change that comes too soon after the last message goes with a later call (K24).
    pub(crate) fn mouse_turn(&mut self, amount: f32) -> Result<(), MotionError> {
        let Some(mut mouse) = self.controls().mouse else {
            return self.settle(Ruling::NoMouseLook);
        };
        let (before, mut result) = (self.me.raw, Ok(()));
        if amount.abs() >= DEAD_ZONE {
            self.take_control();
            let command = if amount > 0.0 {
                Command::TURN_RIGHT
            } else {
                Command::TURN_LEFT
            };
            let turn = Motion::new(command).with_speed((2.0 * amount.abs()).min(MAX_SPEED));
            result = self.start_as_key(turn.with_hold(HoldKey::Run));
        } else if self.controls().has_control {
            self.stop_turning();
        }
        let now = self.scene.now();
        mouse.unsent |= self.me.raw != before;
        if mouse.unsent && mouse.sent_at.is_none_or(|then| now - then > SEND_INTERVAL) {
            mouse = Mouse {
                sent_at: Some(now),
                unsent: false,
            };
            self.send_state();
        }
        self.controls().mouse = Some(mouse);
        result
    }

    /// The left button runs forward, and enters no list (K25).
    pub(crate) fn mouse_walk(&mut self, down: bool) -> Result<(), MotionError> {
        let (run, mut result) = (
            Motion::new(AUTO_RUN.command).with_hold(AUTO_RUN.hold),
            Ok(()),
        );
        if down {
            if self.controls().mouse.is_none() {
                return self.settle(Ruling::NoMouseLook);
            }
            self.take_control();
            result = self.start_as_key(run);
        } else if self.controls().has_control {
            self.stop_as_key(run);
        } else {
            return self.settle(Ruling::ReleaseUnderServer);
        }
        self.send_state();
        result
    }

    /// What a key that starts or stops means in mouse look, where it ends the mouse's turn (K25).
    pub(super) fn under_mouse_look(&mut self, key: Key, starts: bool) -> Key {
        if self.controls().mouse.is_none() {
            return key;
        }
        let command = match key.command {
            Command::TURN_RIGHT => Command::SIDE_STEP_RIGHT,
            Command::TURN_LEFT => Command::SIDE_STEP_LEFT,
            other => other,
        };
        if starts || command == key.command {
            self.stop_turning();
        }
        Key { command, ..key }
    }

    fn stop_turning(&mut self) {
        if self.me.raw.motion.turn != Command::NONE {
            self.stop_as_key(Command::TURN_RIGHT.into());
        }
    }
}
