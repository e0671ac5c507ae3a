//! Free motion over level ground: jumps, slides, bounces and missiles.

use crate::records::Take::*;
use crate::stage::*;

const UP: Vec3 = Vec3::new(1.0, 0.0, 3.92);
const LANDING: Event = Event::Struck {
    object: None,
    missile: false,
};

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
    assert_eq!(stage.watch(A, 64), [Idle, Fall, Idle]);
    // Gravity begins in the second step (B23), so it flies for 28. Then it slides 0.24 m (B25).
    for origin in [A, B].map(|id| stage.origin(id)) {
        assert!(
            (origin.x - 1.115).abs() < 0.001 && origin.z == 0.0,
            "{origin:?}"
        );
    }
}

fn high() -> Position {
    Position {
        origin: Vec3::new(5.0, 0.0, 50.0),
        ..at(0.0, 0.0)
    }
}

#[test]
fn a_hosts_teleport_in_mid_air_ends_the_flight_at_the_new_height() {
    let mut stage = Stage::with(creature(at(0.0, 0.0)));
    stage.throw(A, UP);
    stage.run(8);
    stage.world.place(A, high()).unwrap();
    stage.apply(A, Input::Teleport);
    assert_eq!(stage.watch(A, 64), [Idle]);
    assert_eq!(stage.origin(A), high().origin);
}

#[test]
fn o3_a_servers_teleport_keeps_the_velocity_and_moves_the_ground() {
    let mut stage = Stage::with(creature(at(0.0, 0.0)));
    stage.throw(A, UP);
    stage.run(8);
    stage.correct(A, high(), 1);
    assert_eq!(stage.watch(A, 64), [Idle, Fall, Idle]);
    assert!(stage.origin(A).x > 5.3 && stage.origin(A).z == 50.0);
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
fn nothing_flies_without_flat_ground() {
    let mut stage = Stage::with(creature(at(0.0, 0.0)));
    stage.world.settings_mut().flat_ground = false;
    stage.throw(A, UP);
    stage.run(8);
    assert_eq!(stage.origin(A), Vec3::ZERO);
}

#[test]
fn b27_a_hard_landing_bounces_by_the_described_elasticity() {
    for (elasticity, landings) in [(None, 2), (Some(0.0), 1)] {
        let velocity = Vec3::new(0.0, 0.0, 9.8);
        let mut stage = Stage::with(Description {
            velocity,
            elasticity,
            ..creature(at(5.0, 5.0))
        });
        stage.run(96);
        assert_eq!(stage.count(A, LANDING), landings);
        assert_eq!(stage.world.velocity(A), Some(Vec3::ZERO));
    }
}

#[test]
fn b25_a_body_slides_by_the_described_friction() {
    let slide = |friction| {
        let velocity = Vec3::new(4.0, 0.0, 0.0);
        let mut stage = Stage::with(Description {
            velocity,
            friction,
            ..creature(at(0.0, 5.0))
        });
        stage.run(32);
        stage.origin(A).x
    };
    assert_eq!([slide(Some(0.0)), slide(Some(1.0))], [4.0, 0.0]);
    // The integral of 4 × 0.05^t until the speed is 0.25, less what whole steps lose.
    assert!((1.15..1.25).contains(&slide(None)), "{}", slide(None));
}

#[test]
fn d10_a_missile_meets_no_ground_and_one_at_rest_stays_so() {
    let mut stage = Stage::with(arrow(at(5.0, 5.0), Vec3::new(3.0, 0.0, 0.0)));
    stage.create(B, arrow(at(5.0, 5.0), Vec3::ZERO));
    stage.run(32);
    assert!((stage.origin(A) - Vec3::new(8.0, 5.0, -4.9)).length() < 1e-3);
    assert_eq!(stage.origin(B), at(5.0, 5.0).origin);

    stage
        .world
        .throw(B, Vec3::new(0.0, 3.0, 0.0), Vec3::ZERO)
        .unwrap();
    stage.run(32);
    assert!((stage.origin(B) - Vec3::new(5.0, 8.0, -4.9)).length() < 1e-3);
}

#[test]
fn what_a_host_says_is_in_the_air_stays_there_until_it_says_otherwise() {
    let mut stage = Stage::with(creature(at(5.0, 5.0)));
    stage.tell(A, state(M::RUN_FORWARD));
    stage.run(16);
    stage.apply(A, Input::Contact(Contact::Air));
    let origin = stage.origin(A);
    assert_eq!(stage.watch(A, 64), [Stop, Fall]);
    assert_eq!(stage.origin(A), origin);
    stage.apply(A, Input::Contact(Contact::Ground));
    assert_eq!(stage.watch(A, 32).last(), Some(&Run));
    assert!(stage.origin(A).y > origin.y + 2.0 && stage.origin(A).z == 0.0);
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
