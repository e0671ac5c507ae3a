//! B22 to B26, and B29.

use std::f32::consts::FRAC_PI_2;

use motion_table::{Quat, Vec3};
use physics::{Body, Footing, Halt, Level, Shape, State};

use crate::rig::*;

fn weightless(velocity: [f32; 3]) -> Rig {
    Rig {
        state: State::empty(),
        ..Rig::thrown([50.0; 3], velocity)
    }
}

#[test]
fn b22_friction_and_elasticity_have_defaults_and_limits() {
    let set = |value| {
        let mut body = Body::NEW;
        body.set_friction(value);
        body.set_elasticity(value);
        (body.friction(), body.elasticity())
    };
    assert_eq!((Body::NEW.friction(), Body::NEW.elasticity()), (0.95, 0.05));
    assert_eq!(
        [0.0, 0.07, 1.0, 1.5, -0.5, f32::NAN].map(set),
        [
            (0.0, 0.0),
            (0.07, 0.07),
            (1.0, 0.1),
            (0.95, 0.1),
            (0.95, 0.0),
            (0.95, 0.0)
        ]
    );
}

#[test]
fn b22_a_velocity_is_shortened_to_50_and_a_spin_is_not() {
    let mut body = Body::NEW;
    for scale in [20.0, 5e37] {
        body.set_velocity(Vec3::new(3.0, 0.0, 4.0) * scale);
        assert_near(body.velocity(), [30.0, 0.0, 40.0], 1e-5);
    }
    body.set_spin(Vec3::new(0.0, 0.0, 900.0));
    assert_eq!(body.spin().z, 900.0);

    let before = body;
    body.set_velocity(Vec3::new(f32::NAN, 0.0, 0.0));
    body.set_spin(Vec3::new(f32::INFINITY, 0.0, 0.0));
    assert_eq!(body, before);
}

#[test]
fn b22_a_velocity_within_epsilon_of_the_present_one_changes_nothing() {
    let mut body = Body::NEW;
    body.set_velocity(Vec3::ONE);
    body.set_velocity(Vec3::ONE * 1.0001);
    assert_eq!(body.velocity(), Vec3::ONE);
    body.set_velocity(Vec3::new(1.0, 1.0003, 1.0));
    assert_eq!(body.velocity().y, 1.0003);
}

#[test]
fn b23_the_ground_takes_away_gravity_and_spin_except_from_a_sled() {
    let written = |footing, state| {
        let mut body = Body::NEW;
        body.set_spin(Vec3::ONE);
        body.set_footing(footing, state);
        (body.acceleration(state).z, body.spin().z)
    };
    let sled = State::GRAVITY | State::SLEDDING;
    assert_eq!(written(Footing::Ground, State::GRAVITY), (0.0, 0.0));
    assert_eq!(written(Footing::Ground, sled), (-9.8, 1.0));
    assert_eq!(written(Footing::Touching, State::GRAVITY), (-9.8, 1.0));
    assert_eq!(written(Footing::Air, State::empty()), (0.0, 1.0));
}

#[test]
fn b23_d13_a_body_in_the_air_falls_when_it_gains_gravity() {
    let (lands, mut rig) = ([plain()], weightless([0.0; 3]));
    rig.place(&map(&lands)).unwrap();
    assert!(rig.at_rest());
    rig.state = State::GRAVITY;
    rig.steps_until(&map(&lands), Rig::at_rest);
    assert_near(rig.origin(), [50.0, 50.0, SOLE], 0.0003);
}

/// Recorded from the retail client.
#[test]
fn b24_a_jump_follows_the_recorded_arc() {
    for (over_ground, z) in [(1.333_318, 0.350_571), (3.431_947, -0.222_431)] {
        let mut rig = Rig::thrown([0.0, 0.0, 0.005], [0.0, 5.621_136, 2.619_16]);
        let seconds = over_ground / 5.621_136 / 8.0;
        for _ in 0..8 {
            rig.position = rig.body.integrate(rig.position, rig.state, seconds).to;
        }
        assert_near(rig.origin(), [0.0, over_ground, z], 1e-5);
    }
}

#[test]
fn b24_a_vertical_jump_loses_a_little_at_its_top() {
    let lands = [plain()];
    let mut rig = Rig::placed([50.0, 50.0, SOLE], &map(&lands));
    rig.jump([0.0, 0.0, 3.5]);
    let mut after = |steps| {
        (0..steps).for_each(|_| assert_eq!(rig.step(&map(&lands)), Ok(None)));
        [rig.origin().z, rig.body.velocity().z]
    };
    assert_near(after(10), [0.62722, 0.23333], 1e-5);
    assert_near(after(1), [0.62178, -0.32667], 1e-5);
    assert_eq!(11 + rig.steps_until(&map(&lands), Rig::on_ground), 21);
}

#[test]
fn b24_a_body_at_rest_gains_speed_before_it_moves_and_never_passes_50() {
    let mut rig = Rig::thrown([50.0; 3], [0.0; 3]).with(State::MISSILE);
    assert_eq!(rig.step(&Level), Err(Halt::Still));
    assert_near(rig.body.velocity(), [0.0, 0.0, -9.8 * DT], 1e-6);
    (0..300).for_each(|_| assert_eq!(rig.step(&Level), Ok(None)));
    assert_near(rig.body.velocity(), [0.0, 0.0, -50.0 - 9.8 * DT], 1e-4);
}

#[test]
fn b24_spin_is_about_the_worlds_axes_unless_it_is_tiny() {
    let mut rig = weightless([0.0; 3]);
    rig.position.rotation = Quat::from_heading(90.0);
    let start = rig.position;
    rig.body.set_spin(Vec3::new(0.005, 0.0, 0.0));
    assert_eq!(rig.body.integrate(start, rig.state, DT).to, start);
    rig.body.set_spin(Vec3::new(0.0, -FRAC_PI_2, 0.0));
    let turned = rig.body.integrate(start, rig.state, 1.0).to.rotation;
    assert_near(turned * Vec3::new(0.0, 1.0, 0.0), [0.0, 0.0, 1.0], 1e-6);
}

#[test]
fn b24_root_motion_and_velocity_add() {
    let mut rig = Rig::placed([10.0, 10.0, 0.0], &Level);
    rig.body.set_friction(0.0);
    rig.body.set_velocity(Vec3::new(3.0, 0.0, 0.0));
    rig.walk([0.0, 0.2, 0.0], &Level).unwrap();
    assert_near(rig.origin(), [10.1, 10.2, 0.0], 1e-5);
}

/// The slide is derived from the specification. The recorded one is 0.817 in about 0.2 s.
#[test]
fn b25_a_slide_keeps_nine_tenths_of_its_speed_in_each_step() {
    let mut rig = Rig::placed([1.0, 1.0, 0.0], &Level);
    rig.body.set_velocity(Vec3::new(0.0, 5.621_136, 0.2));
    rig.step(&Level).unwrap();
    assert_near(rig.body.velocity(), [0.0, 5.621_136 * 0.904_966, 0.0], 1e-5);
    (0..5).for_each(|_| assert_eq!(rig.step(&Level), Ok(None)));
    let (slid, left) = (rig.origin().y - 1.0, rig.body.velocity().y);
    assert_near([slid, left], [0.80420, 3.08758], 1e-5);
}

#[test]
fn b25_there_is_no_friction_off_walkable_or_when_leaving_it() {
    for (footing, up) in [(Footing::Touching, 0.0), (Footing::Ground, 0.25)] {
        let mut rig = weightless([2.0, 0.0, up]);
        rig.body.set_footing(footing, rig.state);
        rig.body.integrate(rig.position, rig.state, DT);
        assert_eq!(rig.body.velocity(), Vec3::new(2.0, 0.0, up));
    }
}

#[test]
fn b25_a_slow_sled_stops_and_a_fast_one_runs_freely_on_a_slope() {
    let kept_in_a_second = |rise, speed| {
        let mut rig = Rig::placed([60.0, 50.0, 0.0], &map(&[slope(rise)]));
        rig.body.set_velocity(Vec3::new(0.0, speed, 0.0));
        rig.body.integrate(rig.position, State::SLEDDING, 1.0);
        rig.body.velocity().y / speed
    };
    // A rise of 4 in 24 is 9.5°, and one of 5 is 11.8°.
    let cases = [(5, 1.2), (5, 1.25), (5, 2.4), (5, 2.5), (4, 2.5), (0, 3.0)];
    let kept = cases.map(|(rise, speed)| kept_in_a_second(rise, speed));
    assert_near(kept, [0.0, 0.05, 0.05, 0.8, 0.05, 0.05], 1e-6);
}

#[test]
fn b26_an_offset_within_epsilon_only_turns_and_settles_nothing() {
    let mut rig = Rig::placed([0.0; 3], &Level).with(State::ALIGN_TO_PATH);
    let (body, mut wanted) = (rig.body, at([0.0002, 0.0002, 0.0002]));
    wanted.rotation = Quat::from_heading(40.0);
    assert_eq!(rig.step_to(wanted, DT, &Level), Err(Halt::Still));
    assert_eq!((rig.origin(), rig.body), (Vec3::ZERO, body));
    assert_eq!(rig.position.rotation, wanted.rotation);
}

#[test]
fn b26_an_aligned_body_points_along_its_path_without_roll() {
    let aligned = |path: [f32; 3]| {
        let mut rig = weightless(path).with(State::ALIGN_TO_PATH | State::MISSILE);
        rig.step_to(rig.position, 1.0, &Level).unwrap();
        rig.position.rotation
    };
    let example = aligned([3.0, 4.0, 12.0]);
    assert_near(example, [0.78935, 0.52623, -0.17541, -0.26312], 1e-5);
    assert_near([example.heading()], [36.870], 1e-3);
    for path in [
        [0.0, -2.0, 0.0],
        [-1.0, -9.0, -3.0],
        [1e-3, -9.0, 0.0],
        [0.0, 0.0, -4.0],
    ] {
        let (rotation, length) = (aligned(path), Vec3::from(path).length() as f32);
        assert_near(rotation * Vec3::new(0.0, length, 0.0), path, 1e-5);
        assert_near([(rotation * Vec3::new(1.0, 0.0, 0.0)).z], [0.0], 1e-6);
    }
}

#[test]
fn b26_a_sled_takes_the_heading_of_its_velocity_and_keeps_its_pitch() {
    let mut rig = weightless([-3.0, 0.0, 1.0]).with(State::SLEDDING);
    rig.position.rotation = Quat::from_rotation_vector(Vec3::new(libm::asinf(0.6), 0.0, 0.0));
    rig.step(&Level).unwrap();
    let forward = rig.position.rotation * Vec3::new(0.0, 1.0, 0.0);
    assert_near(forward, [-0.8, 0.0, 0.6], 1e-6);
}

#[test]
fn b26_d13_a_body_without_spheres_moves_all_the_same() {
    let mut rig = Rig::placed([1.0, 1.0, 0.0], &Level);
    rig.shape = Shape::new(&[], 0.0, false, 3.0);
    assert_eq!(rig.shape, Shape::DEFAULT);
    rig.walk([0.25, 0.0, 0.0], &Level).unwrap();
    assert_near(rig.origin(), [1.25, 1.0, 0.0], 1e-6);
}

#[test]
fn b29_a_body_rests_until_it_is_given_motion_and_nothing_wakes_scenery() {
    let mut rig = Rig::placed([1.0, 1.0, 0.0], &Level);
    assert!(rig.at_rest());
    rig.body.set_velocity(Vec3::new(1.0, 0.0, 0.0));
    assert!(!rig.at_rest() && rig.with(State::STATIC).at_rest());
    rig.steps_until(&Level, Rig::at_rest);
    let rested = rig;
    assert_eq!((rig.step(&Level), rig), (Err(Halt::Still), rested));
    rig.body.set_spin(Vec3::ONE);
    assert!(!rig.at_rest());
}
