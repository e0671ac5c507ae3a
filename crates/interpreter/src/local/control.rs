//! Who has control, and what interrupts the keys (K8, K13-K16, K19-K23).

use motion_table::MotionCommand as Command;

use super::controls::Axis;
use crate::exchange::Exchange;
use crate::{Event, HoldKey, Interpreter, Listener, MotionError, MotionState, Ruling};

impl Interpreter {
    /// Whether the forward command is Dead, which no key can change (K19).
    pub(crate) fn is_dead(&self) -> bool {
        self.state.forward == Command::DEAD
    }

    /// Why a movement key that is down does not move the player; `None` if it does, or is up.
    pub fn hindrance(&self, key: Command) -> Option<Ruling> {
        let (controls, axis) = (self.controls(), Axis::of(key)?);
        controls.keys_down().find(|&down| down == key)?;
        Some(if self.is_dead() {
            Ruling::Dead
        } else if controls.counted_keys().all(|counted| counted != key) {
            Ruling::KeyForgotten
        } else if !controls.has_control && self.move_status().is_some() {
            Ruling::KeyWaitsForMove
        } else if !controls.has_control {
            Ruling::KeyWaitsForMotions
        } else if controls.posing {
            Ruling::KeyWaitsForPosture
        } else if controls.newest(axis)?.command != key
            || (axis == Axis::Forward && controls.auto_run)
        {
            Ruling::KeyOutranked
        } else {
            return None;
        })
    }
}

impl<L: Listener> Exchange<'_, L> {
    /// The lists are kept, so that held keys act again when the server is done (K14).
    #[cold]
    pub(crate) fn lose_control(&mut self) {
        self.controls().has_control = false;
        self.controls().end_auto_run();
        self.cancel_charge();
    }

    /// Stops whatever the server had ordered, and sends nothing (K15).
    pub(crate) fn take_control(&mut self) {
        if self.controls().has_control || self.me.is_dead() {
            return;
        }
        (self.controls().has_control, self.me.autonomous) = (true, true);
        self.emit(Event::PlayerControl);
        self.perform_stop_completely();
        self.stop_gliding();
        let runs = self.controls().runs();
        self.hold_run(runs);
        self.apply_keys();
    }

    /// A held key acts again as soon as the server's order has played (K16).
    pub(crate) fn resume_control(&mut self) {
        let is_idle = self.me.sequencer.pending().is_empty() && !self.is_moving_to();
        if is_idle && self.me.controls().awaits_control() {
            self.take_control();
        }
    }

    /// A key that is still down then counts for nothing until it is pressed again (K8).
    pub(super) fn halt(&mut self) {
        self.controls().strike(|_| true);
        self.controls().end_auto_run();
        if !self.me.is_dead() {
            self.perform_stop_completely();
        }
        self.send_state();
    }

    /// Cancels the charge if there is one, and otherwise halts a player that moves (K8).
    pub(crate) fn escape(&mut self) {
        if self.controls().charge.is_some() {
            self.cancel_charge();
        } else if !self.me.is_standing_still() {
            self.halt();
        }
    }

    /// A spell or an attack does not interrupt what the server has ordered (K8).
    pub(crate) fn halt_if_in_control(&mut self) {
        if self.controls().has_control {
            self.halt();
        }
    }

    /// While the player is dead, starting or stopping anything drops the keys instead (K19).
    pub(crate) fn require_life(&mut self, command: Command) -> Result<(), MotionError> {
        if !self.me.is_dead() {
            return Ok(());
        }
        let controls = self.controls();
        (controls.listed, controls.run_key) = Default::default();
        controls.end_auto_run();
        self.cancel_charge();
        self.settle(Ruling::Dead.about(command))
    }

    /// Auto-run and a server's move-to both go on (K20).
    pub(crate) fn lose_focus(&mut self) {
        for key in self.controls().keys_down() {
            // The state that follows is sent whatever the table says to a key that takes over.
            let _ = self.release(key);
        }
        self.cancel_charge();
        self.let_go_of_keys();
    }

    /// Keys are ignored from now until the next PlayerCreate (K23).
    pub(crate) fn log_off(&mut self) {
        self.let_go_of_keys();
        self.controls().logged_off = true;
    }

    fn let_go_of_keys(&mut self) {
        self.controls().let_go();
        let runs = self.controls().runs();
        self.hold_run(runs);
        if self.controls().has_control {
            self.apply_keys();
            self.send_state();
        }
    }

    /// Held keys go on acting at the new place (K21). The state that is then sent must wait for the
    /// host to find the footing there, so it is made from the demand for the teleport.
    pub(crate) fn follow_teleport(&mut self) {
        if self.controls().end_auto_run() {
            self.apply_keys();
        }
        self.emit(Event::SendState);
    }

    /// A new object has a new raw state, but the player's fingers have not moved (K22).
    pub(crate) fn take_up_keys(&mut self) {
        self.controls().end_auto_run();
        self.controls().charge = None;
        if self.me.autonomous {
            self.restore_keys();
        } else {
            self.lose_control();
        }
    }

    /// Gives a raw state that has been reset the keys that are held.
    pub(crate) fn restore_keys(&mut self) {
        let controls = *self.controls();
        if controls.has_control && controls.runs() {
            self.me.raw.hold_key = HoldKey::Run;
        }
        let idle = MotionState {
            style: self.me.state.style,
            ..MotionState::default()
        };
        let has_work = controls.is_held() || (controls.keyed && self.me.state != idle);
        if has_work && self.me.has_table() && !self.me.is_dead() {
            self.apply_keys();
        }
    }
}
