//! Time, range and scenery (P30-P32, P34, O5), and a change of table (S27).

use crate::records::Take::*;
use crate::stage::*;

fn steps(clock: &mut StepClock, seconds: f64) -> Vec<f32> {
    clock.advance(seconds).unwrap().collect()
}

fn scenery(setup: SetupId) -> Description {
    Description {
        setup: Some(setup),
        state: PhysicsState::STATIC,
        position: Some(at(0.0, 0.0)),
        ..Description::default()
    }
}

#[test]
fn p30_a_placement_falls_back_to_0_and_new_objects_ask_for_101() {
    for (placement, x) in [(101, 101.0), (7, 0.0)] {
        assert_eq!(
            Stage::with(Description {
                placement,
                ..scenery(CHEST)
            })
            .part(A)
            .x,
            x
        );
    }
    let mut stage = Stage::new();
    let body = library().body(None, Some(CHEST)).unwrap();
    stage
        .world
        .spawn(
            body,
            Spawn::object().with_id(A),
            at(0.0, 0.0),
            &mut stage.events,
        )
        .unwrap();
    assert_eq!(stage.part(A).x, 101.0);
    // O4: a position without a placement chooses 0.
    stage.correct(A, at(0.0, 0.0), 0);
    assert_eq!(stage.part(A).x, 0.0);
}

#[test]
fn p30_p34_scenery_loops_its_default_animation_at_30_on_the_spot_with_its_hooks() {
    let mut stage = Stage::with(scenery(FLAG));
    stage.world.update(0.75, &mut stage.events).unwrap();
    // 22.5 frames of an 8-frame loop.
    assert_eq!(
        (stage.showing(A), stage.hooks(A).len()),
        ((Flutter, 6.0), 3)
    );
    assert_eq!(stage.origin(A), Vec3::ZERO);

    stage.set_state(A, PhysicsState::empty());
    stage.run(8);
    assert!(stage.origin(A).y > 0.5);
}

#[test]
fn p31_no_step_is_taken_until_a_thirtieth_of_a_second_has_passed() {
    let clock = &mut StepClock::new();
    assert_eq!(
        [0.015, 0.015, 0.015].map(|time| steps(clock, time)),
        [vec![], vec![], vec![0.045]]
    );
    assert_eq!(steps(clock, f64::from(1.0f32 / 30.0)).len(), 1);
    assert_eq!(steps(clock, 0.2), [0.2]);
}

#[test]
fn p31_a_long_frame_is_cut_into_fifths_and_a_short_rest_carries_over() {
    let clock = &mut StepClock::new();
    assert_eq!(steps(clock, 0.5), [0.2, 0.2, 0.1]);
    assert_eq!((steps(clock, 0.42), clock.lead()), (vec![0.2, 0.2], 0.02));
    // The gate counts from the last update, so the rest does not open it early.
    assert!(steps(clock, 0.02).is_empty());
    assert_eq!(steps(clock, 0.02), [0.06]);
    assert_eq!(steps(clock, 2.0).len(), 10);
}

#[test]
fn p31_p34_a_pause_of_over_two_seconds_is_lost() {
    let mut stage = Stage::with(scenery(FLAG));
    stage.world.update(2.01, &mut stage.events).unwrap();
    assert_eq!((stage.showing(A).1, stage.world.lead()), (0.0, 0.0));
}

#[test]
fn a_time_that_is_negative_or_not_finite_is_refused_and_changes_nothing() {
    let Stage {
        mut world,
        mut events,
        ..
    } = Stage::with(scenery(FLAG));
    for time in [-0.1, f32::NAN, f32::INFINITY] {
        assert_eq!(
            world.update(time.into(), &mut events),
            Err(MotionError::InvalidNumber)
        );
        assert_eq!(
            world.step(time, &mut events),
            Err(MotionError::InvalidNumber)
        );
        assert!(world.begin_step(time, &mut events).is_err());
    }
    assert_eq!((world.now(), world.lead()), (0.0, 0.0));
}

#[test]
fn p32_a_held_placeless_or_frozen_object_is_not_stepped() {
    let standing = || creature(at(0.0, 0.0));
    for (description, frame) in [
        (standing(), 3.0),
        (
            Description {
                parent: Some(B),
                location: 1,
                ..standing()
            },
            0.0,
        ),
        (
            Description {
                position: None,
                ..standing()
            },
            0.0,
        ),
        (
            Description {
                state: PhysicsState::FROZEN,
                ..standing()
            },
            0.0,
        ),
    ] {
        let mut stage = Stage::new();
        stage.create(B, standing());
        stage.create(A, description);
        stage.run(3);
        assert_eq!(stage.showing(A).1, frame);
    }
}

#[test]
fn o20_the_time_spent_frozen_is_not_made_up() {
    let mut stage = Stage::with(creature(at(0.0, 0.0)));
    stage.set_state(A, PhysicsState::FROZEN);
    stage.run(43);
    stage.set_state(A, PhysicsState::GRAVITY);
    stage.run(2);
    assert_eq!(stage.showing(A), (Idle, 2.0));
}

#[test]
fn p32_animation_stops_beyond_96_m_from_the_player_across_landblocks() {
    for (limit_range, frames) in [(true, [3.0, 0.0]), (false, [3.0, 3.0])] {
        let mut stage = Stage::with_player();
        stage.world.settings_mut().limit_range = limit_range;
        for (id, y) in [(B, 97.0), (C, 95.0)] {
            stage.create(
                id,
                creature(Position {
                    cell: 0x0100_0001,
                    ..at(0.0, y)
                }),
            );
        }
        stage.run(3);
        assert_eq!([B, C].map(|id| stage.showing(id).1), frames);
        let ahead = |id| {
            stage
                .world
                .time_ahead(stage.world.position(id).unwrap(), 0.5)
        };
        assert_eq!(
            [B, C].map(ahead),
            [0.5, if limit_range { 0.0 } else { 0.5 }]
        );
    }
}

#[test]
fn o5_a_near_object_glides_and_a_far_or_never_stepped_one_snaps() {
    for (y, steps, glides) in [(10.0, 1, true), (100.0, 1, false), (10.0, 0, false)] {
        let mut stage = Stage::with_player();
        stage.create(B, creature(at(0.0, y)));
        stage.run(steps);
        stage.correct(B, at(1.0, y), 0);
        assert_eq!(
            (stage.actor(B).is_gliding(), stage.origin(B).x == 0.0),
            (glides, glides)
        );
        stage.run(8);
        assert!((stage.origin(B).x - 1.0).abs() < 0.05);
    }
}

#[test]
fn s27_another_table_forgets_the_motion_unreported_and_the_same_one_does_not() {
    let mut stage = Stage::with(creature(at(0.0, 0.0)));
    stage.tell(A, actions(M::READY, &[M::WAVE]));
    stage.run(5);
    let set_table = |stage: &mut Stage, table| {
        let body = stage
            .world
            .library_mut()
            .body(Some(table), Some(MODEL))
            .unwrap();
        stage.world.set_body(A, body, &mut stage.events).unwrap();
        stage.showing(A)
    };
    assert_eq!(set_table(&mut stage, CREATURE), (Wave, 5.0));
    assert_eq!(set_table(&mut stage, DOOR), (Swing, 0.0));
    stage.run(80);
    assert_eq!(set_table(&mut stage, CREATURE), (Idle, 0.0));
    stage.run(3);
    assert_eq!(stage.showing(A), (Idle, 3.0));
    let ended = |success| {
        stage.count(
            A,
            Event::Done {
                command: M::WAVE,
                success,
            },
        )
    };
    assert_eq!([false, true].map(ended), [0, 0]);
}
