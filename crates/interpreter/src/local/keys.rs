//! The player's keys (I23).

use motion_table::MotionCommand as Command;

use crate::call::Call;
use crate::{Key, Listener, Motion, MotionError, MoveFlags};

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

impl<L: Listener> Call<'_, L> {
    pub(crate) fn press(&mut self, key: Key) -> Result<(), MotionError> {
        let in_control = self.me.autonomous;
        if let Some(axis) = Axis::of(key.command) {
            let keys = &mut self.me.extras().keys;
            // A keyboard repeats a key that is held.
            if in_control && keys.winner(axis) == Some(key) {
                return Ok(());
            }
            keys.held.retain(|held| held.command != key.command);
            keys.held.push(key);
            return if in_control {
                self.start_key(key)
            } else {
                self.take_control()
            };
        }
        if key.command.is_action() {
            return self.start_action(key);
        }
        if !in_control {
            // The held keys' refusals are not this key's.
            let _ = self.take_control();
        }
        self.start_key(key)
    }

    pub(crate) fn release(&mut self, command: Command) -> Result<(), MotionError> {
        let Some(axis) = Axis::of(command) else {
            return Ok(());
        };
        let keys = &mut self.me.extras().keys;
        let Some(at) = keys.held.iter().position(|key| key.command == command) else {
            return Ok(());
        };
        let winner = keys.winner(axis);
        let key = keys.held.remove(at);
        let successor = keys.winner(axis);
        if !self.me.autonomous {
            return self.take_control();
        }
        match successor {
            _ if winner != Some(key) => {}
            Some(other) => return self.start_key(other),
            // A refusal means only that something else stopped the motion while the key was down.
            None => drop(self.perform_stop(Motion::new(command).with_hold(key.hold))),
        }
        Ok(())
    }

    /// Presses every held key even if one is refused, and returns the first refusal.
    pub(crate) fn take_control(&mut self) -> Result<(), MotionError> {
        self.me.autonomous = true;
        self.perform_stop_completely();
        let keys = &self.me.extras().keys;
        let winners = [Axis::Forward, Axis::Sidestep, Axis::Turn].map(|axis| keys.winner(axis));
        winners
            .map(|key| key.map_or(Ok(()), |key| self.start_key(key)))
            .into_iter()
            .collect()
    }

    fn start_action(&mut self, key: Key) -> Result<(), MotionError> {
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

    fn start_key(&mut self, key: Key) -> Result<(), MotionError> {
        self.perform_start(request(key))
    }
}

fn request(key: Key) -> Motion {
    let motion = Motion::new(key.command).with_hold(key.hold);
    Motion {
        flags: motion.flags | MoveFlags::AUTONOMOUS,
        ..motion
    }
}
