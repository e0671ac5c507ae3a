//! Presses and releases, auto-run and the run key (K2-K11).

use motion_table::MotionCommand as Command;

use super::Controls;
use super::controls::Axis;
use crate::exchange::Exchange;
use crate::{Event, HoldKey, Key, Listener, Motion, MotionError, MoveFlags, Ruling};

/// The bit of the commands that belong to the client's interface.
const INTERFACE: u32 = 0x0800_0000;

pub(super) const AUTO_RUN: Key = Key {
    command: Command::WALK_FORWARD,
    hold: HoldKey::Run,
};

impl<L: Listener> Exchange<'_, L> {
    pub(crate) fn controls(&mut self) -> &mut Controls {
        &mut self.me.extras().controls
    }

    /// The key that it wins against is not stopped first, and a refusal is sent too (K5).
    pub(crate) fn press(&mut self, key: Key) -> Result<(), MotionError> {
        let command = key.command;
        if key.is_auto_run() {
            if std::mem::replace(&mut self.controls().auto_run_key, true) {
                return self.settle(Ruling::KeyRepeats);
            }
            return self.flip_auto_run();
        }
        if command.0 & INTERFACE != 0 {
            return self.settle(Ruling::InterfaceCommand);
        }
        if !self.controls().put_down(command) {
            return self.settle(Ruling::KeyRepeats);
        }
        self.take_control();
        let axis = Axis::of(command);
        let takes_forward = axis.map_or(command.is_substate(), |axis| axis == Axis::Forward);
        if axis.is_some() {
            self.controls().list(key);
        }
        if takes_forward && self.controls().end_auto_run() {
            self.apply_keys();
        }
        if takes_forward && axis.is_none() && command != Command::READY {
            self.controls().posing = true;
        }
        if command.is_action() {
            self.halt();
        }
        let result = self.start_key(key);
        // Retail binds no key to a stance. One ends the forward motion (I5), so the keys act anew.
        if command.is_style() && result.is_ok() && self.controls().is_held() {
            self.apply_keys();
        }
        self.send_state();
        result
    }

    /// A release never takes control, so a server's move-to goes on (K6, K7).
    pub(crate) fn release(&mut self, command: Command) -> Result<(), MotionError> {
        let controls = self.controls();
        controls.let_up(command);
        let Some(axis) = Axis::of(command) else {
            return self.settle(Ruling::NoRelease);
        };
        let acting = controls.newest(axis).filter(|key| key.command == command);
        controls.strike(|listed| listed == command);
        if !controls.has_control {
            return self.settle(Ruling::ReleaseUnderServer);
        }
        // K6: a turn that is let go during a posture stays in the raw state.
        let is_overruled = controls.posing || (axis == Axis::Forward && controls.auto_run);
        let result = match (acting.filter(|_| !is_overruled), controls.newest(axis)) {
            (None, _) => self.settle(Ruling::KeyNotInEffect),
            (Some(_), Some(older)) => self.start_key(older),
            (Some(key), None) => {
                self.stop_key(key);
                Ok(())
            }
        };
        self.send_state();
        result
    }

    /// Auto-run is a switch, and no entry of a list (K9).
    pub(crate) fn flip_auto_run(&mut self) -> Result<(), MotionError> {
        let controls = self.controls();
        (controls.auto_run, controls.posing) = (!controls.auto_run, false);
        if controls.auto_run {
            self.take_control();
        }
        self.apply_keys();
        self.send_state();
        self.require_life(Command::NONE)
    }

    /// Takes no control. Retail sends nothing, and the server then shows the wrong gait (K11, D9).
    pub(crate) fn change_gait(&mut self, runs: bool) {
        let before = self.me.raw.hold_key;
        self.hold_run(runs);
        if self.me.raw.hold_key != before && self.controls().has_control {
            self.send_state();
        }
    }

    /// Brings each axis into line with its list (K3).
    pub(crate) fn apply_keys(&mut self) {
        let controls = *self.controls();
        let rest = (!controls.posing).then_some(Command::READY.into());
        let auto_run = controls.auto_run.then_some(AUTO_RUN);
        if let Some(key) = auto_run.or(controls.newest(Axis::Forward)).or(rest) {
            self.restart_key(key);
        }
        let idle_turn = [Command::SIDE_STEP_RIGHT, Command::TURN_RIGHT];
        for (axis, idle) in [
            (Axis::Turn, &idle_turn[..]),
            (Axis::Sidestep, &idle_turn[..1]),
        ] {
            // Death has emptied the lists, so they are read again.
            match self.controls().newest(axis) {
                Some(key) => self.restart_key(key),
                None => idle
                    .iter()
                    .for_each(|&command| self.stop_as_key(command.into())),
            }
        }
    }

    /// Starts a key that no call is waiting on, so its refusal is an event.
    pub(super) fn restart_key(&mut self, key: Key) {
        if let Err(error) = self.start_key(key) {
            self.emit(Event::Refused {
                command: key.command,
                error,
            });
        }
    }

    fn start_key(&mut self, key: Key) -> Result<(), MotionError> {
        let key = self.under_mouse_look(key, true);
        self.start_as_key(Motion::new(key.command).with_hold(key.hold))
    }

    fn stop_key(&mut self, key: Key) {
        let key = self.under_mouse_look(key, false);
        self.stop_as_key(Motion::new(key.command).with_hold(key.hold));
    }

    /// A raw start that is marked as the player's own, and stamped if it is an action (K2).
    pub(super) fn start_as_key(&mut self, mut motion: Motion) -> Result<(), MotionError> {
        self.require_life(motion.command)?;
        self.controls().keyed = true;
        motion.flags |= MoveFlags::AUTONOMOUS;
        motion.stamp = self.controls().stamp.wrapping_add(1) & 0x7FFF;
        self.perform_start(motion)?;
        if motion.command.is_action() {
            self.controls().stamp = motion.stamp;
        }
        Ok(())
    }

    /// The table refuses to stop what is not playing (I18), as after a charge that was cancelled.
    /// The key leaves both states all the same, or the next re-application would revive it.
    pub(super) fn stop_as_key(&mut self, motion: Motion) {
        if self.require_life(motion.command).is_ok() && self.perform_stop(motion).is_err() {
            self.me.record_stop(self.adjusted(motion));
            self.me.record_raw_stop(motion);
        }
    }
}
