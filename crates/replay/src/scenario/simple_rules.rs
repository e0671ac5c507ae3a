//! The host that a scenario has until `full_rules`: no gravity, no range limit, no hooks that
//! act, and no smoothing or sequence numbers for anything but movement.

use acmotion::{
    Description, Events, Input, MotionError, MotionUpdate, ObjectId, PhysicsState, Position,
    PositionUpdate, Update, World, WorldSettings,
};

use super::input_ops::contact;
use crate::Outcome;

pub(super) fn settings() -> WorldSettings {
    let mut settings = WorldSettings::default();
    (settings.flat_ground, settings.limit_range) = (false, false);
    settings.hooks_act = false;
    settings.forgets = false;
    settings
}

pub(super) fn receive(
    world: &mut World,
    id: ObjectId,
    update: &Update,
    events: &mut Events,
) -> Outcome {
    let actor = world.actor(id);
    let is_this_instance =
        actor.is_some_and(|actor| Some(actor.sequences().instance) == update.instance());
    let physics = actor.map(|actor| actor.physics()).unwrap_or_default();
    let result = match update {
        _ if !update.is_finite() => return pass_on(world, id, update, events),
        Update::Player => world.apply(id, Input::SetLocal(true), events),
        Update::Create(description) if is_this_instance => match movement_of(description) {
            Some(movement) => return pass_on(world, id, &movement, events),
            None => Ok(()),
        },
        Update::Position(_) | Update::State { .. } | Update::Delete { .. } if !is_this_instance => {
            return Outcome::Dropped("that instance of the object does not exist");
        }
        Update::Position(update) => put(world, id, update, events),
        Update::State { state, .. } => {
            let physics = (physics - PhysicsState::GRAVITY) | (*state & PhysicsState::GRAVITY);
            world.apply(id, Input::SetPhysics(physics), events)
        }
        Update::Delete { .. } => delete(world, id, events),
        Update::Motion(_)
        | Update::PositionAndMotion(..)
        | Update::Vector { .. }
        | Update::Create(_)
        | Update::Recreate(_)
        | Update::Parent(_)
        | Update::Pickup { .. }
        | Update::Appearance { .. }
        | Update::PlayScript { .. }
        | Update::PlayScriptType { .. }
        | Update::Sound { .. }
        | Update::PlayerTeleport { .. }
        | Update::LogOff => return pass_on(world, id, update, events),
    };
    result.map_or(Outcome::Dropped("its numbers are unfit"), |()| {
        Outcome::Taken
    })
}

/// Even the local player is deleted, but its id stays local.
fn delete(world: &mut World, id: ObjectId, events: &mut Events) -> Result<(), MotionError> {
    let player = world.actor(id).filter(|actor| actor.is_local());
    let abilities = player.map(|actor| actor.abilities());
    world.remove(id, events);
    abilities.map_or(Ok(()), |abilities| {
        world.apply(id, Input::SetLocal(true), events)?;
        world.apply(id, Input::SetAbilities(abilities), events)
    })
}

fn pass_on(world: &mut World, id: ObjectId, update: &Update, events: &mut Events) -> Outcome {
    world.receive(id, update, events);
    Outcome::Taken
}

fn movement_of(description: &Description) -> Option<Update> {
    Some(Update::Motion(MotionUpdate {
        instance: description.sequences.instance,
        sequence: description.sequences.movement,
        control: description.sequences.control,
        autonomous: description.autonomous,
        movement: description.movement.clone()?,
    }))
}

fn put(
    world: &mut World,
    id: ObjectId,
    update: &PositionUpdate,
    events: &mut Events,
) -> Result<(), MotionError> {
    let own = world.position(id).unwrap_or_default().rotation;
    let rotation = update.position.rotation.normalized().unwrap_or(own);
    world.place(
        id,
        Position {
            rotation,
            ..update.position
        },
    )?;
    world.apply(id, contact(update.contact), events)
}
