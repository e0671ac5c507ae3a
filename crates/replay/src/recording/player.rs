//! Gives the local player what the recorded one must have been given.

use acmotion::wire::{ClientRequest, Jump, Message, Report};
use acmotion::{
    Abilities, Action, Actor, Contact, Events, HoldKey, Input, MotionCommand, MotionError,
    MoveToState, ObjectId, World, skills,
};

use super::ahead::{Ahead, Sequel};
use super::keys;

/// Far above any character's skill, which stays under 1,000.
const MAX_SKILL: u32 = 4000;

/// What is remembered of the recorded client from one report to the next.
#[derive(Default)]
pub(super) struct Player {
    /// The teleport number of the last MoveToState; `None` before the first.
    teleport: Option<u16>,
    has_reported: bool,
    /// Whether the player has just been created, and no state has answered that yet (K22).
    is_new: bool,
    actions: Vec<Action>,
}

/// The player's object, which exists, and the way to give it inputs.
pub(super) struct Hands<'a> {
    id: ObjectId,
    world: &'a mut World,
    events: &'a mut Events,
    /// The first refusal of a key.
    refusal: Option<MotionError>,
}

impl<'a> Hands<'a> {
    pub(super) fn on(id: ObjectId, world: &'a mut World, events: &'a mut Events) -> Option<Self> {
        world.actor(id)?;
        Some(Self {
            id,
            world,
            events,
            refusal: None,
        })
    }

    fn actor(&self) -> &Actor {
        self.world
            .actor(self.id)
            .expect("no input removes an object")
    }

    fn give(&mut self, inputs: impl IntoIterator<Item = Input>) {
        for input in inputs {
            let result = self.world.apply(self.id, input, self.events);
            if matches!(input, Input::Press(_) | Input::Start(_)) {
                self.refusal = self.refusal.or(result.err());
            }
        }
    }

    /// Gives the player this run rate, or 1 for an unknown one.
    pub(super) fn set_run_rate(&mut self, run_rate: Option<f32>) {
        let (run_rate, actor) = (run_rate.unwrap_or(1.0), self.actor());
        let (abilities, state) = (actor.abilities(), actor.state());
        if abilities.run_rate == Some(run_rate) {
            return;
        }
        let travelling =
            state.forward != MotionCommand::READY || state.sidestep != MotionCommand::NONE;
        // I34: a run under way picks up its new rate only when it is re-applied.
        let reapply = (travelling && actor.is_autonomous()).then_some(Input::Exhaustion);
        self.give([Input::SetAbilities(abilities.with_run_rate(run_rate))]);
        self.give(reapply);
    }

    /// Says whether that sent a state (D9). The option is used, as it outlasts a loss of focus.
    fn take_gait(&mut self, keys: &MoveToState) -> bool {
        let (controls, runs) = (self.actor().controls(), keys.state.hold_key == HoldKey::Run);
        let changes = controls.runs() != runs;
        self.give(changes.then_some(Input::RunByDefault(runs)));
        changes && controls.has_control()
    }

    pub(super) fn release_silently(&mut self, sequel: &Sequel) {
        let controls = self.actor().controls();
        if !controls.has_control() {
            self.give(
                keys::silent_releases(controls, sequel)
                    .into_iter()
                    .map(Input::Release),
            );
        }
    }

    fn stand(&mut self, on_ground: bool) {
        let contact = if on_ground {
            Contact::Ground
        } else {
            Contact::Air
        };
        self.give([match self.actor().contact() {
            Some(_) => Input::Contact(contact),
            None => Input::EnterWorld(contact),
        }]);
    }

    fn press_axes(&mut self, keys: &MoveToState) -> bool {
        let had_control = self.actor().controls().has_control();
        let changes = keys::changes(self.actor(), &keys.state);
        let sends = changes
            .iter()
            .any(|input| had_control || !matches!(input, Input::Release(_)));
        self.give(changes);
        sends
    }
}

impl Player {
    pub(super) fn note_creation(&mut self) {
        self.is_new = true;
    }

    /// Gives the inputs that send `report` at `time`, and returns the first refusal of a key.
    pub(super) fn follow(
        &mut self,
        report: &Report,
        time: f64,
        ahead: &Ahead,
        mut hands: Hands,
    ) -> Option<MotionError> {
        let is_first = !std::mem::replace(&mut self.has_reported, true);
        match report {
            Report::Position(position) => hands.stand(position.contact),
            Report::Jump(jump) => {
                let abilities = jumping_as(jump, hands.actor().abilities());
                hands.stand(true);
                hands.give([Input::SetAbilities(abilities), Input::Jump(jump.extent)]);
                // The client has left the ground, even if this player would not.
                hands.stand(false);
            }
            Report::MoveToState(keys) => {
                // A client that logs in reports before it has met the ground, and may never again.
                let logs_in = (is_first || self.is_new) && keys::is_idle(&keys.state);
                hands.stand(keys.contact || logs_in);
                self.is_new |= logs_in && !keys.contact;
                self.press(keys, ahead.sent_along(time), &mut hands);
            }
        }
        hands.refusal
    }

    fn new_action(&self, keys: &MoveToState) -> Option<MotionCommand> {
        let is_new = |action: &&Action| self.actions.iter().all(|old| old.stamp != action.stamp);
        Some(keys.actions.iter().rfind(is_new)?.command)
    }

    /// Whether `keys` is only the first half of what the next message's cause sends (K8, K23).
    fn is_prelude(&self, keys: &MoveToState, next: Option<&Message>) -> bool {
        keys::is_idle(&keys.state)
            && match next {
                Some(Message::Request(request)) => matches!(request, ClientRequest::LogOff(_)),
                Some(Message::Client(next)) => {
                    matches!(&next.report, Report::MoveToState(next) if self.new_action(next).is_some())
                }
                Some(Message::Server(_)) | None => false,
            }
    }

    fn press(&mut self, keys: &MoveToState, next: Option<&Message>, hands: &mut Hands) {
        let action = self.new_action(keys);
        self.actions.clone_from(&keys.actions);
        let teleport = keys.sequences.teleport;
        let before = self.teleport.replace(teleport);
        // The world has sent these states by itself (K21, K22).
        let mut is_sent =
            std::mem::take(&mut self.is_new) || before.is_some_and(|before| before != teleport);
        is_sent |= hands.take_gait(keys);
        if hands.actor().controls().is_logged_off()
            || (action.is_none() && self.is_prelude(keys, next))
        {
            return;
        }
        // The server orders every change of stance, but may have done so before the recording.
        let style = keys.state.motion.style;
        let unseen_stance =
            Some(style).filter(|&style| style != hands.actor().raw_state().motion.style);
        for key in unseen_stance.into_iter().chain(action) {
            hands.give([Input::Press(key.into())]);
            is_sent = true;
        }
        if keys.long_jump != hands.actor().is_charging_long_jump() {
            hands.give([Input::CancelJump]);
            hands.give(keys.long_jump.then_some(Input::ChargeJump));
            is_sent |= keys.long_jump;
        }
        if !hands.press_axes(keys) && !is_sent {
            hands.give(keys::repetition(hands.actor(), keys));
        }
    }
}

/// The abilities, which no motion message gives, that launch a player as recorded (I52): the least
/// skill that is enough, and a burden for the rest.
fn jumping_as(jump: &Jump, mut abilities: Abilities) -> Abilities {
    let speed = |skill| skills::jump_velocity(skill, 0.0, jump.extent);
    let enough = (0..=MAX_SKILL).find(|&skill| speed(skill) >= jump.velocity.z);
    abilities.jump_skill = enough.unwrap_or(MAX_SKILL);
    let share = jump.velocity.z / speed(abilities.jump_skill);
    abilities.load = if (0.5..1.0).contains(&share) {
        2.0 - share * share
    } else {
        0.0
    };
    abilities
}

#[cfg(test)]
mod tests {
    use acmotion::Vec3;

    use super::*;

    fn fitted(skill: u32, load: f32) -> Abilities {
        let jump = Jump {
            extent: 1.0,
            velocity: Vec3::new(0.0, 0.0, skills::jump_velocity(skill, load, 1.0)),
            ..Jump::default()
        };
        jumping_as(&jump, Abilities::default())
    }

    #[test]
    fn a_jump_is_fitted_with_its_own_skill_up_to_the_limit() {
        assert_eq!(
            [300, 4000, 9000].map(|skill| fitted(skill, 0.0).jump_skill),
            [300, 4000, 4000]
        );
    }

    #[test]
    fn a_burdened_jump_is_fitted_between_two_skills() {
        let Abilities {
            jump_skill, load, ..
        } = fitted(300, 1.37);
        let error =
            skills::jump_velocity(jump_skill, load, 1.0) - skills::jump_velocity(300, 1.37, 1.0);
        assert!(error.abs() < 1e-5, "{error}");
    }
}
