//! Which rule each input goes to.

use crate::exchange::Exchange;
use crate::{Input, Listener, MotionError, Ruling};

impl<L: Listener> Exchange<'_, L> {
    pub(crate) fn apply(&mut self, input: Input) -> Result<(), MotionError> {
        match input {
            Input::Start(_) | Input::StartInterpreted(_) if !input.is_finite() => {
                return self.settle(Ruling::SpeedNotFinite);
            }
            _ if !input.is_finite() => return self.settle(Ruling::NumberNotFinite),
            Input::Contact(contact) => self.set_contact(contact),
            Input::EnterWorld(contact) => self.enter_world(contact),
            Input::LeaveWorld => self.leave_world(),
            Input::TakeOut => self.take_out(),
            Input::Carry => self.carry(),
            Input::InSight(seen) => self.me.in_world = seen && !self.me.carried,
            Input::SetScale(scale) => self.me.scale = scale,
            Input::Teleport => self.teleport(),
            Input::SetPhysics(physics) => self.set_physics(physics),
            Input::SetLocal(local) => self.set_local(local),
            Input::SetAbilities(abilities) => self.me.extras().abilities = abilities,
            Input::StickTo(target) => return self.stick_to_object(target),
            Input::TargetReport {
                target,
                location,
                velocity,
            } => self.consider_report(target, location, velocity),
            Input::TargetLost(target) => self.lose_target(target),
            _ if !self.me.has_table() => {
                // The fingers move all the same, and a table may come.
                self.controls().note(input);
                return self.settle(Ruling::NoTable);
            }
            Input::Exhaustion => self.reapply(false),
            Input::Move(goal, params) => return self.request_own_move(goal, params),
            Input::Start(motion) => return self.request_raw(motion, Self::perform_start),
            Input::Stop(motion) => return self.request_raw(motion, Self::perform_stop),
            Input::StartInterpreted(motion) => return self.perform(|rules| rules.start(motion)),
            Input::StopInterpreted(motion) => return self.perform(|rules| rules.stop(motion)),
            Input::StopCompletely => self.request_stop_completely(),
            Input::Jump(extent) => return self.jump(extent),

            // The rest are the keys.
            _ if self.me.controls().is_logged_off() => {
                self.controls().note(input);
                return self.settle(Ruling::LoggedOff);
            }
            Input::Press(key) => return self.press(key),
            Input::Release(command) => return self.release(command),
            Input::HoldRun(_) | Input::RunByDefault(_) => {
                self.controls().note(input);
                let runs = self.controls().runs();
                self.change_gait(runs);
            }
            Input::AutoRun => return self.flip_auto_run(),
            Input::TakeControl if self.me.is_dead() => return self.settle(Ruling::Dead),
            Input::TakeControl => self.take_control(),
            Input::Escape => self.escape(),
            Input::Cast => self.halt_if_in_control(),
            Input::Attack => {
                self.cancel_charge();
                self.halt_if_in_control();
            }
            Input::LoseFocus => self.lose_focus(),
            Input::LogOff => self.log_off(),
            Input::MouseLook(on) => self.set_mouse_look(on),
            Input::MouseTurn(amount) => return self.mouse_turn(amount),
            Input::MouseWalk(down) => return self.mouse_walk(down),
            Input::ChargeJump => return self.charge_jump(),
            Input::FinishJump => return self.release_jump(None),
            Input::ReleaseJump(seconds) => return self.release_jump(Some(seconds)),
            Input::CancelJump => self.cancel_charge(),
        }
        Ok(())
    }

    /// Being named the player begins a new visit, in which keys count again (B19).
    pub(crate) fn set_local(&mut self, local: bool) {
        self.me.local = local;
        if local && self.me.controls().is_logged_off() {
            self.controls().logged_off = false;
        }
    }
}
