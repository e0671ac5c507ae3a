//! One call into an interpreter, with the host's side of it.

use motion_table::{MotionCommand, Quat};
use sequencer::{Sequencer, WalkStep};

use crate::event::Relay;
use crate::{Event, Input, Interpreter, Listener, MotionError, Position, Scene};

/// The rules are methods of this type, spread over the modules that they belong to.
pub(crate) struct Call<'a, L> {
    pub(crate) me: &'a mut Interpreter,
    pub(crate) scene: &'a dyn Scene,
    pub(crate) listener: &'a mut L,
    /// Where this call has asked the host to put the object. The host has not done it yet, but
    /// the rules that follow must see it done.
    moved_to: Option<Position>,
}

impl<'a, L: Listener> Call<'a, L> {
    #[inline(always)]
    pub(crate) fn new(me: &'a mut Interpreter, scene: &'a dyn Scene, listener: &'a mut L) -> Self {
        Self {
            me,
            scene,
            listener,
            moved_to: None,
        }
    }

    pub(crate) fn apply(&mut self, input: Input) -> Result<(), MotionError> {
        if !input.is_finite() {
            let is_start = matches!(input, Input::Start(_) | Input::StartInterpreted(_));
            return Err(if is_start {
                MotionError::TableRefused
            } else {
                MotionError::InvalidNumber
            });
        }
        match input {
            Input::Contact(contact) => self.set_contact(contact),
            Input::EnterWorld(contact) => self.enter_world(contact),
            Input::LeaveWorld => self.leave_world(),
            Input::Teleport => self.teleport(),
            Input::SetPhysics(physics) => self.set_physics(physics),
            Input::SetLocal(local) => self.me.local = local,
            Input::SetAbilities(abilities) => self.me.extras().abilities = abilities,
            Input::StickTo(target) => self.stick_to_object(target),
            Input::TargetReport {
                target,
                location,
                velocity,
            } => {
                self.consider_report(target, location, velocity);
            }
            Input::TargetLost(target) => self.lose_target(target),
            _ if !self.me.has_table() => return Err(MotionError::NoTable),
            Input::Exhaustion => self.reapply(false),
            Input::Move(goal, params) => self.announcing(|call| call.request_move(goal, params)),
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

    /// Runs an operation on the sequencer, and then deals with what it completed (I29).
    #[inline(always)]
    pub(crate) fn play<T>(
        &mut self,
        operation: impl FnOnce(&mut Sequencer, &mut Relay<L>) -> T,
    ) -> T {
        let result = operation(&mut self.me.sequencer, &mut Relay(self.listener));
        self.me.finish_actions();
        result
    }

    #[inline]
    pub(crate) fn emit(&mut self, event: Event) {
        self.listener.event(event);
    }

    /// Tells an explaining listener that a rule decided something.
    #[inline(always)]
    pub(crate) fn note(
        &mut self,
        rule: &'static str,
        command: MotionCommand,
        effect: &'static str,
    ) {
        self.listener.walk(WalkStep::Rule {
            rule,
            command,
            effect,
        });
    }

    /// The object's own position. Before it is in the world it has none, and that reads as zero.
    pub(crate) fn position(&self) -> Position {
        let from_host = || {
            if self.me.in_world {
                self.scene.position()
            } else {
                Position::default()
            }
        };
        self.moved_to.unwrap_or_else(from_host)
    }

    pub(crate) fn heading(&self) -> f32 {
        self.position().rotation.heading()
    }

    pub(crate) fn set_heading(&mut self, degrees: f32) {
        self.moved_to = Some(Position {
            rotation: Quat::from_heading(degrees),
            ..self.position()
        });
        self.emit(Event::SetHeading { degrees });
    }

    /// O3.
    pub(crate) fn place(&mut self, position: Position) {
        self.moved_to = Some(position);
        self.emit(Event::Place { position });
        if !self.me.in_world {
            self.enter_world(self.me.contact);
        }
    }
}
