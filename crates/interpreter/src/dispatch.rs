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
            Input::SetScale(scale) => self.me.scale = scale,
            Input::Teleport => self.teleport(),
            Input::SetPhysics(physics) => self.set_physics(physics),
            Input::SetLocal(local) => self.me.local = local,
            Input::SetAbilities(abilities) => self.me.extras().abilities = abilities,
            Input::StickTo(target) => return self.stick_to_object(target),
            Input::TargetReport {
                target,
                location,
                velocity,
            } => self.consider_report(target, location, velocity),
            Input::TargetLost(target) => self.lose_target(target),
            _ if !self.me.has_table() => return self.settle(Ruling::NoTable),
            Input::Exhaustion => self.reapply(false),
            Input::Move(goal, params) => {
                return self.announcing(|call| call.request_move(goal, params));
            }
            Input::Start(motion) => return self.announcing(|call| call.perform_start(motion)),
            Input::Stop(motion) => return self.announcing(|call| call.perform_stop(motion)),
            Input::StartInterpreted(motion) => return self.perform(|call| call.start(motion)),
            Input::StopInterpreted(motion) => return self.perform(|call| call.stop(motion)),
            Input::StopCompletely => self.announcing(Self::perform_stop_completely),
            Input::Press(key) => return self.announcing(|call| call.press(key)),
            Input::Release(command) => return self.announcing(|call| call.release(command)),
            Input::TakeControl => return self.announcing(Self::take_control),
            Input::HoldRun(run) => self.announcing(|call| call.hold_run(run)),
            Input::ChargeJump => return self.announcing(Self::charge_jump),
            Input::ReleaseJump(seconds) => return self.release_jump(seconds),
            Input::Jump(extent) => return self.jump(extent),
        }
        Ok(())
    }
}
