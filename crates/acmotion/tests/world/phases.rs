//! The step in two phases.

use crate::records::Take::*;
use crate::stage::*;

/// `A` walks north, 1/16 m in a step.
fn walker() -> Stage {
    let mut stage = Stage::with(Description {
        movement: Some(state(M::WALK_FORWARD).into()),
        ..creature(at(0.0, 0.0))
    });
    stage.world.settings_mut().flat_ground = false;
    stage
}

fn step(stage: &mut Stage, physics: impl FnMut(&mut Move)) {
    stage
        .world
        .begin_step(STEP, &mut stage.events)
        .unwrap()
        .iter_mut()
        .for_each(physics);
    stage.world.end_step(&mut stage.events);
}

#[test]
fn p33_travel_that_the_host_blocks_is_not_made_up() {
    let mut stage = walker();
    for _ in 0..8 {
        step(&mut stage, |wish| wish.to = wish.from);
    }
    step(&mut stage, |wish| {
        assert_eq!((wish.id, wish.from), (A, at(0.0, 0.0)))
    });
    assert_eq!((stage.origin(A).y, stage.showing(A)), (0.0625, (Walk, 1.0)));
}

#[test]
fn i31_the_hosts_contact_starts_and_ends_a_fall() {
    let mut stage = walker();
    step(&mut stage, |wish| wish.contact = Contact::Air);
    step(&mut stage, |wish| {
        assert_eq!((wish.contact, wish.to), (Contact::Air, wish.from))
    });
    assert_eq!(stage.showing(A).0, Fall);
    step(&mut stage, |wish| wish.contact = Contact::Ground);
    assert_eq!(stage.showing(A).0, Walk);
}

#[test]
fn a_position_that_is_not_finite_is_ignored() {
    let mut stage = walker();
    step(&mut stage, |wish| wish.to.origin.x = f32::NAN);
    assert_eq!(stage.origin(A), Vec3::ZERO);
}

#[test]
fn the_next_step_ends_one_that_was_left_open() {
    let mut stage = walker();
    for _ in 0..2 {
        stage.world.begin_step(STEP, &mut stage.events).unwrap();
    }
    stage.run(1);
    assert_eq!(stage.origin(A).y, 3.0 * 0.0625);
    assert!(stage.world.moves_mut().is_empty());
}

#[test]
fn teleports_and_deletions_between_the_phases_stand() {
    let mut stage = walker();
    stage.create(B, creature(at(0.0, 0.0)));
    stage.world.begin_step(STEP, &mut stage.events).unwrap();
    stage.correct(A, at(9.0, 9.0), 1);
    stage.send(B, Update::Delete { instance: 0 });
    stage.world.end_step(&mut stage.events);
    assert_eq!(
        (stage.world.position(A), stage.world.len()),
        (Some(at(9.0, 9.0)), 1)
    );
}

/// The objects that the next step lists.
fn listed(stage: &mut Stage) -> Vec<ObjectId> {
    let mut ids = Vec::new();
    step(stage, |wish| ids.push(wish.id));
    ids
}

#[test]
fn a_settled_object_is_listed_only_while_it_is_off_the_ground_or_disturbed() {
    let mut stage = walker();
    stage.create(B, door(M::OFF, at(0.0, 0.0)));
    let (body, mut falling) = (stage.actor(B).body(), Spawn::object().with_id(C));
    falling.contact = Some(Contact::Air);
    stage
        .world
        .spawn(body, falling, at(0.0, 0.0), &mut stage.events)
        .unwrap();
    listed(&mut stage);
    assert_eq!(listed(&mut stage), [A, C]);
    stage.tell(B, state(M::ON));
    assert_eq!(listed(&mut stage), [A, B, C]);
}

#[test]
fn i43_the_host_hears_of_the_velocity_that_a_missile_is_created_with() {
    let mut stage = walker();
    let velocity = Vec3::new(0.0, 20.0, 1.0);
    stage.create(
        B,
        Description {
            setup: Some(CHEST),
            creature: false,
            velocity,
            ..creature(at(0.0, 0.0))
        },
    );
    assert_eq!(
        stage.count(
            B,
            Event::SetVelocity {
                velocity,
                spin: Some(Vec3::ZERO)
            }
        ),
        1
    );
    assert_eq!(listed(&mut stage), [A, B]);
}

#[test]
fn a_settled_object_in_the_air_stays_listed_after_one_phase_steps() {
    let mut stage = Stage::with(door(M::OFF, at(0.0, 0.0)));
    stage.world.settings_mut().flat_ground = false;
    stage.apply(A, Input::Contact(Contact::Air));
    stage.run(32);
    assert!(stage.actor(A).is_settled());
    assert_eq!(
        stage
            .world
            .begin_step(STEP, &mut stage.events)
            .unwrap()
            .len(),
        1
    );
}
