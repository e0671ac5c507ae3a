//! Turns the client's reports back into the inputs that caused them.

use acmotion::wire::{Jump, Report};
use acmotion::{
    Action, Actor, Contact, HoldKey, Input, Motion, MotionCommand, MoveToState, RawState, skills,
};

/// Far above any character's skill, which stays under 1,000.
const MAX_SKILL: u32 = 4000;

/// The recorded player's hands: what they last held, so that only changes are pressed.
#[derive(Clone, Debug, Default)]
pub struct Player {
    held: RawState,
    actions: Vec<Action>,
}

impl Player {
    /// The inputs that bring `actor` to what `report` says, in order.
    pub fn follow(&mut self, report: &Report, actor: &Actor) -> Vec<Input> {
        let contact = if report.contact() {
            Contact::Ground
        } else {
            Contact::Air
        };
        let mut inputs = vec![Input::Contact(contact)];
        if let Report::Jump(jump) = report {
            let mut abilities = actor.abilities();
            abilities.jump_skill = jump_skill(jump);
            inputs.splice(
                ..0,
                [Input::SetAbilities(abilities), Input::Jump(jump.extent)],
            );
        } else if let Report::MoveToState(keys) = report {
            // The client refused its own jump. Only leaving the ground ends a charge here.
            if actor.is_charging_long_jump() && !keys.long_jump {
                inputs.insert(0, Input::Contact(Contact::Air));
            }
            self.press(keys, actor, &mut inputs);
        }
        inputs
    }

    /// The inputs that give `actor` this run rate, or 1 for an unknown one; none if it has it.
    pub(super) fn set_run_rate(run_rate: Option<f32>, actor: &Actor) -> Vec<Input> {
        let run_rate = run_rate.unwrap_or(1.0);
        let abilities = actor.abilities();
        let set = Input::SetAbilities(abilities.with_run_rate(run_rate));
        let state = actor.state();
        let travelling =
            state.forward != MotionCommand::READY || state.sidestep != MotionCommand::NONE;
        match abilities.run_rate {
            Some(known) if known == run_rate => Vec::new(),
            // I34: a run under way picks up its new rate only when it is re-applied.
            _ if travelling && actor.is_autonomous() => vec![set, Input::Exhaustion],
            _ => vec![set],
        }
    }

    fn press(&mut self, keys: &MoveToState, actor: &Actor, inputs: &mut Vec<Input>) {
        let is_new = |action: &&Action| self.actions.iter().all(|old| old.stamp != action.stamp);
        let new_actions: Vec<_> = keys.actions.iter().filter(is_new).collect();
        // The server orders every change of stance, but may have done so before the recording.
        let style = keys.state.motion.style;
        let unseen_stance =
            style != self.held.motion.style && style != actor.raw_state().motion.style;
        // I23: taking control, and an action, each begin with a complete stop.
        if !actor.is_autonomous() || !new_actions.is_empty() || unseen_stance {
            inputs.push(if actor.controls().has_control() {
                Input::StopCompletely
            } else {
                Input::TakeControl
            });
            self.held = RawState::default();
        }
        inputs.push(Input::HoldRun(keys.state.hold_key == HoldKey::Run));
        if unseen_stance {
            inputs.push(Input::Start(style.into()));
        }
        if keys.long_jump && !actor.is_charging_long_jump() {
            inputs.push(Input::ChargeJump);
        }
        inputs.extend(new_actions.into_iter().map(|action| {
            let mut motion = Motion::new(action.command).with_speed(action.speed);
            motion.stamp = action.stamp;
            Input::Start(motion)
        }));
        for change in axes(&self.held).into_iter().zip(axes(&keys.state)) {
            match change {
                (old, Some(new)) if old != Some(new) => inputs.push(Input::Start(new)),
                (Some(old), None) => inputs.push(Input::Stop(old)),
                _ => {}
            }
        }
        self.held = keys.state;
        self.actions.clone_from(&keys.actions);
    }
}

/// The key held on each axis: forward, sidestep and turn.
fn axes(state: &RawState) -> [Option<Motion>; 3] {
    let keys = state.motion;
    [
        (keys.forward, keys.forward_speed, state.forward_hold),
        (keys.sidestep, keys.sidestep_speed, state.sidestep_hold),
        (keys.turn, keys.turn_speed, state.turn_hold),
    ]
    .map(|(command, speed, hold)| {
        let idle = matches!(command, MotionCommand::READY | MotionCommand::NONE);
        (!idle).then(|| Motion::new(command).with_speed(speed).with_hold(hold))
    })
}

/// The skill, which no motion message gives, that launches an unburdened player as recorded (I52).
fn jump_skill(jump: &Jump) -> u32 {
    let error = |skill| (skills::jump_velocity(skill, 0.0, jump.extent) - jump.velocity.z).abs();
    let best = (0..=MAX_SKILL).min_by(|&a, &b| error(a).total_cmp(&error(b)));
    best.unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use acmotion::Vec3;

    use super::*;

    #[test]
    fn a_jump_is_fitted_with_its_own_skill_up_to_the_limit() {
        let fitted = |skill| {
            jump_skill(&Jump {
                extent: 1.0,
                velocity: Vec3::new(0.0, 0.0, skills::jump_velocity(skill, 0.0, 1.0)),
                position: None,
                sequences: Default::default(),
            })
        };
        assert_eq!([300, 4000, 9000].map(fitted), [300, 4000, 4000]);
    }
}
