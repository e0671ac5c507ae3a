//! What is restored goes on as the original does.

use acmotion::*;
use proptest::prelude::*;

use super::town::{self, Happening, PLAYER, STEP};

fn restored(world: &World) -> World {
    let mut twin = World::new(town::library());
    twin.restore(&world.snapshot()).unwrap();
    twin
}

proptest! {
    #![proptest_config(town::config(16))]

    #[test]
    fn a_world_restored_after_every_happening_cannot_be_told_from_the_original(story in town::story()) {
        let mut world = town::busy_town();
        let mut twin = restored(&world);
        for happening in &story {
            prop_assert_eq!(happening.befall(&mut twin), happening.befall(&mut world));
            let bytes = twin.snapshot();
            prop_assert_eq!(&bytes, &world.snapshot());
            twin.restore(&bytes).unwrap();
        }
    }

    #[test]
    fn a_restored_actor_plays_on_bit_for_bit(story in town::story()) {
        let mut world = town::town(town::library());
        for happening in &story {
            happening.befall(&mut world);
        }
        let play = |mut actor: Actor| {
            let mut events = Events::new();
            let mut step = |_| {
                let offset = actor.begin_step(STEP, &EmptyScene, &mut events);
                actor.end_step(Contact::Ground, &EmptyScene, &mut events);
                offset
            };
            let offsets: Vec<_> = (0..60).map(&mut step).collect();
            (format!("{offsets:?} {:?}", events.as_slice()), actor.snapshot())
        };
        for (actor, _) in world.iter() {
            let twin = Actor::restore(&actor.snapshot(), &mut town::library()).unwrap();
            prop_assert_eq!(play(twin), play(actor.clone()));
        }
    }
}

#[test]
fn a_waiting_object_appears_if_the_restoring_library_has_its_records() {
    let (mut world, mut events) = (World::new(Library::new()), Events::new());
    world.receive(
        PLAYER,
        &town::create(demo::MANNEQUIN_TABLE, town::at(1.0, 1.0)),
        &mut events,
    );
    let sit = MotionState {
        forward: MotionCommand::SITTING,
        ..MotionState::default()
    };
    world.receive(PLAYER, &town::motion_update(1, sit.into()), &mut events);

    let mut twin = restored(&world);
    Happening::Frames(0.1, 1).befall(&mut twin);
    assert_eq!(
        twin.actor(PLAYER).unwrap().state().forward,
        MotionCommand::SITTING
    );
}

#[test]
fn equal_states_give_equal_bytes_whatever_was_once_allocated() {
    let world = town::town(town::library());
    let mut actor = world.actor(PLAYER).unwrap().clone();
    let fresh = actor.snapshot();
    let mut set = |abilities| {
        actor
            .apply(
                Input::SetAbilities(abilities),
                &EmptyScene,
                &mut Events::new(),
            )
            .unwrap();
        actor.snapshot()
    };
    assert_ne!(set(Abilities::from_skills(100, 100, 0.0)), fresh);
    assert_eq!(set(Abilities::default()), fresh);
}
