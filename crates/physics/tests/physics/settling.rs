//! B27, B28 and B40.

use motion_table::{LandblockBuilder, Vec3};
use physics::{Footing, Halt, Heights, Level, Shape, State, Terrain};

use crate::rig::*;

/// The commonest states of captured missiles.
const ARROW: State = State::from_bits_retain(0x2_0748);
const BOLT: State = State::from_bits_retain(0x2_8B48);

#[test]
fn b27_friction_swallows_a_slow_rebound() {
    let lands = [plain()];
    let (ground, mut rig) = (
        map(&lands),
        Rig::thrown([1.0, 1.0, 0.105], [5.0, 0.0, -4.0]),
    );
    rig.step(&ground).unwrap();
    assert_near(rig.origin(), [1.16667, 1.0, SOLE], 1e-5);
    assert_near(rig.body.velocity(), [5.0, 0.0, 0.21633], 1e-5);
    rig.step(&ground).unwrap();
    assert_near(rig.body.velocity(), [4.52483, 0.0, 0.0], 1e-5);
    assert_eq!(2 + rig.steps_until(&ground, Rig::at_rest), 32);
    assert_near(rig.origin(), [2.67441, 1.0, SOLE], 1e-5);
}

#[test]
fn b27_a_fast_rebound_lifts_the_body_off_again() {
    let lands = [plain()];
    let (ground, mut rig) = (
        map(&lands),
        Rig::thrown([1.0, 1.0, 0.105], [0.0, 0.0, -10.0]),
    );
    rig.step(&ground).unwrap();
    assert!(rig.on_ground());
    assert_near(rig.body.velocity(), [0.0, 0.0, 0.51633], 1e-5);
    rig.step(&ground).unwrap();
    assert_eq!(rig.body.footing(), Footing::Air);
    assert_near(rig.origin(), [1.0, 1.0, SOLE + 0.01721], 1e-5);
    assert_eq!(2 + rig.steps_until(&ground, Rig::on_ground), 6);
    assert_eq!(rig.steps_until(&ground, Rig::at_rest), 1);
}

#[test]
fn b27_ground_is_walkable_up_to_48_381_degrees() {
    let footing = |degrees: f64| {
        let ramp = Terrain(Heights(|x, _| {
            (x - 169.0 * 192.0) * libm::tan(degrees.to_radians())
        }));
        Rig::placed([5.0, 5.0, 0.0], &ramp).body.footing()
    };
    assert_eq!(
        [48.38, 48.382].map(footing),
        [Footing::Ground, Footing::Touching]
    );
}

#[test]
fn b27_the_bounce_acts_on_the_velocity_that_was_set_while_settling() {
    let mut rig = Rig::thrown([1.0, 1.0, 0.105], [0.0, 0.0, -4.0]);
    let (body, position) = (&mut rig.body, &mut rig.position);
    let path = body.integrate(*position, rig.state, DT);
    let settling = body.travel(position, &path, &rig.shape, rig.state, &map(&[plain()]));
    let settling = settling.unwrap();
    assert_eq!(
        (settling.before, settling.after),
        (Footing::Air, Footing::Ground)
    );
    assert!(body.velocity().z < -4.0);
    body.set_velocity(Vec3::new(1.0, 0.0, -20.0));
    body.finish(settling, rig.state);
    assert_near(body.velocity(), [1.0, 0.0, 1.0], 1e-5);
}

#[test]
fn b27_on_walkable_before_and_after_only_a_sled_bounces() {
    let lands = [plain()];
    let rebound = |state| {
        let mut rig = Rig::placed([1.0, 1.0, 0.0], &map(&lands)).with(state);
        rig.body.set_velocity(Vec3::new(0.0, 0.0, 1.0));
        // It has no support, as it is rising, and yet is pushed into the ground.
        rig.walk([0.0, 0.0, -0.2], &map(&lands)).unwrap();
        rig.body.velocity().z
    };
    assert_eq!(rebound(State::INELASTIC), 1.0);
    assert_eq!(rebound(State::INELASTIC | State::SLEDDING), 0.0);
}

#[test]
fn b28_a_missile_stops_dead_at_its_first_hit_and_is_ordinary_from_then_on() {
    let lands = [slope(12)];
    for (state, plays_script) in [(ARROW, false), (BOLT, true)] {
        let mut rig = Rig::thrown([47.0, 50.0, 101.0], [45.0, 0.0, 0.0]);
        rig.state = state;
        assert_eq!(rig.step(&map(&lands)), Ok(None));
        let strike = rig.step_to(rig.position, 0.2, &map(&lands));
        let strike = strike.unwrap().unwrap();
        assert_eq!((strike.object, strike.plays_script), (None, plays_script));
        assert_eq!(strike.state.bits(), state.bits() & !0x340);
        assert!((49.5..50.5).contains(&rig.origin().x), "{rig:?}");
        assert!(rig.at_rest());
    }
}

#[test]
fn b28_a_run_of_strikes_counts_once_and_other_bodies_keep_their_bits() {
    let (lands, mut rig) = ([plain()], Rig::thrown([1.0, 1.0, 0.1], [0.0, 0.0, -10.0]));
    rig.state |= State::ALIGN_TO_PATH | State::SCRIPTED_COLLISION;
    rig.shape = Shape::new(
        &[motion_table::Sphere {
            centre: Vec3::ZERO,
            radius: 0.05,
        }],
        0.0,
        false,
        1.0,
    );
    let (state, ground) = (rig.state, map(&lands));
    let strike = rig.step(&ground).unwrap().unwrap();
    assert_eq!((strike.state, strike.plays_script), (state, false));
    // Pushed down while it rebounds, it hits the world again.
    assert_eq!(rig.walk([0.0, 0.0, -0.04], &ground), Ok(None));
    assert!(rig.on_ground());
    assert_eq!(rig.step(&ground), Ok(None));
    let strikes = (0..30).filter(|_| matches!(rig.step(&ground), Ok(Some(_))));
    assert_eq!(strikes.count(), 1);
}

#[test]
fn b28_a_missile_never_probes_for_the_ground() {
    let lands = [slope(-12)];
    let footing = |state| {
        let mut rig = Rig::placed([47.9, 50.0, 0.0], &map(&lands)).with(state);
        rig.walk([0.3, 0.0, 0.0], &map(&lands)).unwrap();
        rig.body.footing()
    };
    assert_eq!(footing(State::PATH_CLIPPED), Footing::Ground);
    assert_eq!(footing(State::MISSILE), Footing::Air);
}

#[test]
fn b40_a_foot_is_raised_from_any_depth_and_lowered_within_reach() {
    let lands = [slope(0)];
    let placed = |z, state| {
        let mut rig = Rig::thrown([5.0, 5.0, z], [0.0; 3]).with(state);
        rig.place(&map(&lands)).unwrap();
        (rig.origin().z, rig.body.footing())
    };
    let (ordinary, standing) = (State::empty(), (100.005, Footing::Ground));
    assert_eq!(placed(-900.0, ordinary), standing);
    assert_eq!(placed(101.5, ordinary), standing);
    assert_eq!(placed(101.51, ordinary), (101.51, Footing::Air));
    assert_eq!(placed(99.0, State::MISSILE), standing);
    assert_eq!(placed(100.1, State::MISSILE), (100.1, Footing::Air));
}

#[test]
fn b40_a_foot_is_not_lowered_onto_a_sheer_face() {
    let footing = |rise: f64| {
        let cliff = Terrain(Heights(|x, _| (x - 169.0 * 192.0) * rise));
        Rig::placed([0.0, 5.0, 1.0], &cliff).body.footing()
    };
    assert_eq!([11.4, 11.5].map(footing), [Footing::Touching, Footing::Air]);
}

#[test]
fn b40_placing_normalises_and_fails_over_the_sea_or_off_the_map() {
    let rig = Rig::placed([193.0, 20.0, 7.0], &Level);
    assert_eq!((rig.position.cell, rig.origin().x), (0xAAB3_0001, 1.0));

    let sea = [built(LandblockBuilder::new(HOME).water(|_, _| true))];
    for origin in [[5.0; 3], [-40_000.0, 5.0, 5.0], [5.0, 5.0, f32::NAN]] {
        let mut rig = Rig::thrown(origin, [0.0; 3]);
        let before = format!("{rig:?}");
        assert_eq!(rig.place(&map(&sea)), Err(Halt::Failed));
        assert_eq!(format!("{rig:?}"), before);
    }
    let mut bolt = Rig::thrown([5.0; 3], [9.0, 0.0, 0.0]).with(BOLT);
    assert_eq!(bolt.place(&map(&sea)), Ok(None));
}

#[test]
fn b40_a_body_without_spheres_stands_on_its_origin() {
    let mut rig = Rig::thrown([5.0, 5.0, 0.0], [0.0; 3]);
    rig.shape = Shape::DEFAULT;
    rig.place(&map(&[slope(0)])).unwrap();
    assert_eq!(rig.origin().z, 100.0);
}
