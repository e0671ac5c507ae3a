//! Drawing between steps (D8).

use crate::stage::*;

const FRAME: f64 = 1.0 / 144.0;

fn drawn(stage: &Stage) -> Position {
    let ahead = stage.actor(A).offset_ahead(stage.world.lead());
    stage.world.position(A).unwrap().moved(ahead)
}

/// How far the model moves north and turns right in each frame of a second at 144 Hz.
fn strides(motion: MotionState, scale: f32) -> Vec<(f32, f32)> {
    let mut stage = Stage::with(Description {
        scale,
        ..creature(at(0.0, 0.0))
    });
    stage.tell(A, motion);
    stage.run(24);
    let stride = |_| {
        let before = drawn(&stage);
        stage.world.update(FRAME, &mut stage.events).unwrap();
        let after = drawn(&stage);
        let turn = (before.rotation.conjugate() * after.rotation).heading();
        (after.origin.y - before.origin.y, turn)
    };
    (0..144).map(stride).collect()
}

#[test]
fn d8_a_runner_is_drawn_moving_evenly_in_either_direction() {
    // The run has 0.125 m in each of 32 frames a second.
    for (forward_speed, scale) in [(1.0, 1.0), (0.7, 2.0), (-0.65, 1.0)] {
        let expected = 4.0 * forward_speed * scale * FRAME as f32;
        for (stride, _) in strides(
            MotionState {
                forward_speed,
                ..state(M::RUN_FORWARD)
            },
            scale,
        ) {
            assert!(
                (stride - expected).abs() < 1e-4,
                "{stride} is not {expected}"
            );
        }
    }
}

#[test]
fn d8_a_turn_is_drawn_evenly() {
    let expected = (1.5 * FRAME as f32).to_degrees();
    for (_, turn) in strides(
        MotionState {
            turn: M::TURN_RIGHT,
            ..state(M::READY)
        },
        1.0,
    ) {
        assert!((turn - expected).abs() < 0.01, "{turn} is not {expected}");
    }
}

#[test]
fn an_object_that_playback_does_not_move_is_drawn_where_it_is() {
    let running = || {
        let mut stage = Stage::with(creature(at(0.0, 0.0)));
        stage.tell(A, state(M::RUN_FORWARD));
        stage.run(24);
        stage
    };
    assert_eq!(running().actor(A).offset_ahead(STEP).origin.y, 0.125);
    assert_eq!(
        running().actor(A).offset_ahead(f32::NAN),
        Transform::IDENTITY
    );
    for physics in [
        PhysicsState::HIDDEN,
        PhysicsState::FROZEN,
        PhysicsState::STATIC,
    ] {
        let mut stage = running();
        stage.set_state(A, physics);
        assert_eq!(stage.actor(A).offset_ahead(STEP), Transform::IDENTITY);
    }
    let mut gliding = running();
    gliding.correct(A, at(5.0, 5.0), 0);
    assert_eq!(gliding.actor(A).offset_ahead(STEP), Transform::IDENTITY);
}

#[test]
fn p29_a_scale_that_would_overflow_the_pose_counts_as_1() {
    let matrices = |scale| {
        let stage = Stage::with(Description {
            scale,
            ..creature(at(0.0, 0.0))
        });
        let mut matrices = [[0.0; 16]; 4];
        let pose = stage.actor(A).pose(Sampling::Smooth);
        pose.matrices(Transform::IDENTITY, &mut matrices);
        matrices
    };
    assert_eq!([f32::MAX, f32::MIN].map(matrices), [matrices(1.0); 2]);
    assert_eq!(matrices(1e9)[3][14], 3e9);
}
