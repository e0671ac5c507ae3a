//! The player's keys (I23).

use motion_table::MotionCommand as Command;

use crate::exchange::Exchange;
use crate::{
    HoldKey, Interpreter, Key, Listener, Motion, MotionError, MotionState, MoveFlags, Ruling,
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Keys {
    /// The movement keys that are down, oldest first. There are only six.
    pub(crate) held: Vec<Key>,
    /// The stamp of the last action that was accepted.
    pub(crate) stamp: u16,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Axis {
    Forward,
    Sidestep,
    Turn,
}

impl Axis {
    fn of(command: Command) -> Option<Self> {
        match command {
            Command::WALK_FORWARD | Command::WALK_BACKWARDS => Some(Self::Forward),
            Command::SIDE_STEP_RIGHT | Command::SIDE_STEP_LEFT => Some(Self::Sidestep),
            Command::TURN_RIGHT | Command::TURN_LEFT => Some(Self::Turn),
            _ => None,
        }
    }

    fn slot(self, state: &MotionState) -> Command {
        match self {
            Self::Forward => state.forward,
            Self::Sidestep => state.sidestep,
            Self::Turn => state.turn,
        }
    }
}

impl Keys {
    /// The newest key that is down on an axis.
    fn winner(&self, axis: Axis) -> Option<Key> {
        self.held
            .iter()
            .rfind(|key| Axis::of(key.command) == Some(axis))
            .copied()
    }
}

impl Interpreter {
    /// Whether the server has said Dead, which only the server can take back.
    pub(super) fn is_held_dead(&self) -> bool {
        !self.autonomous && self.state.forward == Command::DEAD
    }
}

impl<L: Listener> Exchange<'_, L> {
    pub(crate) fn press(&mut self, key: Key) -> Result<(), MotionError> {
        let (key, in_control) = (as_held(key), self.me.autonomous);
        if let Some(axis) = Axis::of(key.command) {
            let in_effect = in_control && axis.slot(&self.me.raw.motion) == key.command;
            let keys = &mut self.me.extras().keys;
            // A keyboard repeats a key that is held.
            if in_effect && keys.winner(axis) == Some(key) {
                return self.settle(Ruling::KeyHeldAlready);
            }
            keys.held.retain(|held| held.command != key.command);
            keys.held.push(key);
            return if in_control {
                self.start_axis(axis)
            } else {
                self.require_life(key.command)?;
                self.take_control()
            };
        }
        self.require_life(key.command)?;
        if key.command.is_action() {
            return self.start_action(key);
        }
        // The held keys' refusals are not this key's.
        if !in_control {
            let _ = self.take_control();
        }
        self.perform_start(request(key))?;
        if key.command.is_style() {
            // A stance ends the forward motion (I5) and a turn on the spot (S11).
            let _ = self.press_held_keys();
        }
        Ok(())
    }

    pub(crate) fn release(&mut self, command: Command) -> Result<(), MotionError> {
        let command = as_held(command.into()).command;
        let Some(axis) = Axis::of(command) else {
            return Ok(());
        };
        let keys = &mut self.me.extras().keys;
        let Some(at) = keys.held.iter().position(|key| key.command == command) else {
            return self.settle(Ruling::KeyNotInEffect);
        };
        let winner = keys.winner(axis);
        let key = keys.held.remove(at);
        let successor = keys.winner(axis);
        if self.me.is_held_dead() {
            self.me.record_raw_stop(command.into());
            return Ok(());
        }
        if !self.me.autonomous {
            return self.take_control();
        }
        match successor {
            _ if winner != Some(key) => self.decide(Ruling::KeyNotInEffect),
            Some(_) => return self.start_axis(axis),
            None => self.stop_key(Motion::new(command).with_hold(key.hold)),
        }
        Ok(())
    }

    pub(crate) fn take_control(&mut self) -> Result<(), MotionError> {
        self.require_life(Command::READY)?;
        self.me.autonomous = true;
        self.perform_stop_completely();
        if !self.me.passes_contact(Command::READY) {
            // The stop has put Ready in place of Falling (I21).
            self.reapply(false);
            self.flush();
        }
        self.press_held_keys()
    }

    fn require_life(&mut self, command: Command) -> Result<(), MotionError> {
        if self.me.is_held_dead() {
            return self.settle(Ruling::Dead.about(command));
        }
        Ok(())
    }

    /// A new table has reset both states (I42), but the player's fingers have not moved.
    pub(crate) fn restore_keys(&mut self, run_key: HoldKey) {
        self.me.raw.hold_key = run_key;
        if !self.me.has_table() {
            // No release is taken until there is a table again.
            self.me.extras().keys.held.clear();
        } else if self.me.autonomous {
            let _ = self.press_held_keys();
        }
    }

    /// Presses every held key even if one is refused, and returns the first refusal.
    fn press_held_keys(&mut self) -> Result<(), MotionError> {
        [Axis::Forward, Axis::Sidestep, Axis::Turn]
            .map(|axis| self.start_axis(axis))
            .into_iter()
            .collect()
    }

    /// Starts the axis's winning key. Even a refused one ends the key that it won against.
    fn start_axis(&mut self, axis: Axis) -> Result<(), MotionError> {
        let Some(key) = self.me.extras().keys.winner(axis) else {
            return Ok(());
        };
        self.perform_start(request(key)).inspect_err(|_| {
            let loser = axis.slot(&self.me.raw.motion);
            if Axis::of(loser).is_some() {
                self.stop_key(loser.into());
            }
        })
    }

    /// The table refuses to stop what is not playing (I18), as after a posture or a refused jump.
    /// The key must leave both states all the same, or the next re-application would revive it.
    fn stop_key(&mut self, motion: Motion) {
        if self.perform_stop(motion).is_err() {
            self.me.record_stop(self.adjusted(motion));
            self.me.record_raw_stop(motion);
        }
    }

    fn start_action(&mut self, key: Key) -> Result<(), MotionError> {
        // Asked first, or the stop would end the fall for an action that cannot start.
        self.require_ground(key.command)?;
        self.me.autonomous = true;
        self.perform_stop_completely();
        let stamp = (self.me.extras().keys.stamp + 1) & 0x7FFF;
        self.perform_start(Motion {
            stamp,
            ..request(key)
        })?;
        self.me.extras().keys.stamp = stamp;
        Ok(())
    }
}

/// The raw state cannot hold RunForward (I5), so a key bound to it is auto-run.
fn as_held(key: Key) -> Key {
    match key.command {
        Command::RUN_FORWARD => Key {
            command: Command::WALK_FORWARD,
            hold: HoldKey::Run,
        },
        _ => key,
    }
}

fn request(key: Key) -> Motion {
    let motion = Motion::new(key.command).with_hold(key.hold);
    Motion {
        flags: motion.flags | MoveFlags::AUTONOMOUS,
        ..motion
    }
}
