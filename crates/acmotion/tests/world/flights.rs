//! Jumps over flat ground.

use crate::records::Take::*;
use crate::stage::*;

const UP: Vec3 = Vec3::new(1.0, 0.0, 4.9);

#[test]
fn i52_a_jump_reaches_its_height_along_the_heading_and_lands_where_it_left() {
    let mut stage = Stage::with_player();
    let start = Position {
        origin: Vec3::new(0.0, 0.0, 20.0),
        rotation: Quat::from_heading(90.0),
        ..at(0.0, 0.0)
    };
    stage.world.place(A, start).unwrap();
    stage.apply(A, Input::Press(M::WALK_FORWARD.into()));
    stage.run(1);
    stage.apply(A, Input::Jump(1.0));
    let mut top = 0f32;
    for _ in 0..96 {
        stage.run(1);
        top = top.max(stage.origin(A).z);
    }
    assert!(
        (top - 20.0 - skills::jump_height(300, 0.0, 1.0)).abs() < 0.01,
        "{top}"
    );
    let end = stage.origin(A);
    assert!(
        end.x > 7.0 && end.y.abs() < 1e-3 && end.z == 20.0,
        "{end:?}"
    );
    assert_eq!(stage.showing(A).0, Walk);
}

#[test]
fn o18_a_vector_update_flies_a_remote_creature_and_wakes_a_sleeping_object() {
    let mut stage = Stage::with(creature(at(0.0, 0.0)));
    stage.create(B, door(M::OFF, at(0.0, 0.0)));
    stage.run(32);
    stage.throw(A, UP);
    stage.throw(B, UP);
    assert_eq!(stage.watch(A, 40), [Idle, Fall, Idle]);
    for origin in [A, B].map(|id| stage.origin(id)) {
        assert!(
            (origin.x - 1.0).abs() < 0.04 && origin.z == 0.0,
            "{origin:?}"
        );
    }
}

#[test]
fn a_teleport_in_mid_air_ends_the_flight_at_the_new_height() {
    let high = Position {
        origin: Vec3::new(5.0, 0.0, 50.0),
        ..at(0.0, 0.0)
    };
    for by_server in [true, false] {
        let mut stage = Stage::with(creature(at(0.0, 0.0)));
        stage.throw(A, UP);
        stage.run(8);
        if by_server {
            stage.correct(A, high, 1);
        } else {
            stage.world.place(A, high).unwrap();
            stage.apply(A, Input::Teleport);
        }
        assert_eq!(stage.watch(A, 64), [Idle]);
        assert_eq!(stage.origin(A), high.origin);
    }
}

#[test]
fn o20_a_hidden_object_hangs_in_the_air() {
    let mut stage = Stage::with(Description {
        velocity: UP,
        ..creature(at(0.0, 0.0))
    });
    stage.run(8);
    stage.set_state(A, PhysicsState::GRAVITY | PhysicsState::HIDDEN);
    let origin = stage.origin(A);
    stage.run(64);
    assert!(origin.z > 0.5 && stage.origin(A) == origin);
}

#[test]
fn nothing_flies_without_gravity_or_without_flat_ground() {
    for (state, flat_ground) in [
        (PhysicsState::empty(), true),
        (PhysicsState::GRAVITY, false),
    ] {
        let mut stage = Stage::with(Description {
            state,
            ..creature(at(0.0, 0.0))
        });
        stage.world.settings_mut().flat_ground = flat_ground;
        stage.throw(A, UP);
        stage.run(8);
        assert_eq!(stage.origin(A), Vec3::ZERO);
    }
}

#[test]
fn i49_a_jump_too_weak_to_rise_lands_at_once() {
    for key in [None, Some(M::WALK_FORWARD)] {
        let mut stage = Stage::with_player();
        if let Some(key) = key {
            stage.apply(A, Input::Press(key.into()));
        }
        stage.apply(A, Input::Jump(0.0));
        assert_eq!(stage.actor(A).contact(), Some(Contact::Air));
        stage.run(4);
        assert_eq!(
            (stage.actor(A).contact(), stage.origin(A).z),
            (Some(Contact::Ground), 0.0)
        );
    }
}
