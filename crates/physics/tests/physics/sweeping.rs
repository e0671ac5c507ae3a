//! B35 to B39.

use motion_table::{LandblockBuilder, LandblockId, Position, Quat, Sphere, Transform, Vec3};
use physics::{Footing, Halt, Land, Level, Shape, State};

use crate::rig::*;

/// A human who stands just short of [`slope`]'s edge.
fn at_the_edge(lands: &[Land], state: State) -> Rig {
    Rig::placed([47.95, 36.1, 0.0], &map(lands)).with(state)
}

/// B39's four steps.
fn four_steps(rise: i32, state: State) -> [Rig; 4] {
    let lands = [slope(rise)];
    let mut rig = at_the_edge(&lands, state);
    [(); 4].map(|()| {
        let _ = rig.walk([0.1, 0.1, 0.0], &map(&lands));
        rig
    })
}

/// Level land, with the sea to its east.
fn coast() -> [Land; 2] {
    let sea = LandblockBuilder::new(LandblockId::new(0xAA, 0xB3)).water(|_, _| true);
    [plain(), built(sea)]
}

/// Recorded from the retail client.
#[test]
fn b35_a_share_is_shorter_uphill_and_keeps_its_length_downhill() {
    let lands = [land(|i, _| 2 * i as u8)];
    for (east, bent) in [
        (0.2, [0.198_621, 0.0, 0.016_552]),
        (-0.2, [-0.2, 0.0, -0.016_667]),
    ] {
        let mut rig = Rig::placed([2.0, 5.0, 0.0], &map(&lands));
        let start = rig.origin();
        rig.walk([east, 0.0, 0.0], &map(&lands)).unwrap();
        assert_near(rig.origin() - start, bent, 1e-6);
    }
}

#[test]
fn b35_shares_are_no_longer_than_the_radius_and_the_turn_is_shared_too() {
    let lands = coast();
    for (free_heading, heading) in [(false, 40.0), (true, 80.0)] {
        let mut rig = Rig::placed([191.0, 5.0, 0.0], &map(&lands));
        rig.shape = Shape::new(&[HUMAN_SPHERE; 2], 1.5, free_heading, 1.0);
        // Four shares of 0.4, of which the third meets the sea. The turn is given the long way round.
        let wanted = Position {
            origin: rig.origin() + Vec3::new(1.6, 0.0, 0.0),
            rotation: Quat::from_heading(440.0),
            ..rig.position
        };
        rig.step_to(wanted, DT, &map(&lands)).unwrap();
        assert_near(
            [rig.origin().x, rig.position.rotation.heading()],
            [191.8, heading],
            1e-3,
        );
    }
}

#[test]
fn b35_a_sweep_fails_if_its_first_share_is_bent_to_nothing() {
    let lands = [slope(30)];
    let mut rig = at_the_edge(&lands, State::EDGE_SLIDE);
    rig.walk([0.1, 0.0, 0.0], &map(&lands)).unwrap();
    assert_eq!(rig.body.wall(), Some(Vec3::new(-1.0, 0.0, 0.0)));
    assert_eq!(rig.walk([0.1, 0.0, 0.0], &map(&lands)), Err(Halt::Failed));
    // Walking away from the wall forgets it.
    rig.walk([-0.1, 0.1, 0.0], &map(&lands)).unwrap();
    assert_near(rig.origin(), [47.85, 36.2, 100.005], 1e-4);
    assert_eq!(rig.body.wall(), None);
}

#[test]
fn nearly_all_of_a_turning_walkers_steps_over_hills_are_strides() {
    let lands = [land(|i, j| ((7 * i + j * j) % 9) as u8)];
    let root = Transform::new(Vec3::new(0.0, 0.25, 0.0), Quat::from_heading(0.5));
    for shape in [human(), Shape::DEFAULT] {
        let mut rig = Rig::thrown([60.0, 90.0, -1.0], [0.0; 3]);
        rig.shape = shape;
        rig.place(&map(&lands)).unwrap();
        let strides = (0..1000).filter(|_| {
            let (mut quick, moved) = (rig, rig.position.moved(root));
            let Rig { body, position, .. } = &mut quick;
            let strode = body.try_stride(position, &moved, &shape, rig.state, &map(&lands));
            rig.step_to(moved, DT, &map(&lands)).unwrap();
            strode && quick == rig
        });
        assert!(strides.count() > 980);
    }
}

#[test]
fn b35_a_sweep_of_more_than_1000_shares_fails() {
    let walks = |radius, east| {
        let mut rig = Rig::placed([1.0, 1.0, 0.0], &Level);
        rig.shape = Shape::new(
            &[Sphere {
                radius,
                ..HUMAN_SPHERE
            }],
            0.1,
            false,
            1.0,
        );
        rig.walk([east, 0.0, 0.0], &Level).is_ok()
    };
    assert!(walks(0.5, 500.0));
    for (radius, east) in [
        (0.5, 500.1),
        (0.0, 0.1),
        (f32::NAN, 0.1),
        (0.5, 1e30),
        (0.5, f32::NAN),
    ] {
        assert!(!walks(radius, east), "{radius} {east}");
    }
}

#[test]
fn b36_a_walker_is_lowered_within_its_reach_which_one_sphere_shortens() {
    // The step ends 0.3 past the edge, and so 0.3 above the slope.
    let lands = [slope(-24)];
    let footing = |spheres, step_down| {
        let mut rig = at_the_edge(&lands, State::empty());
        rig.shape = Shape::new(&vec![HUMAN_SPHERE; spheres], step_down, false, 1.0);
        rig.walk([0.35, 0.0, 0.0], &map(&lands)).unwrap();
        rig.body.footing()
    };
    assert_eq!(
        [footing(2, 0.31), footing(2, 0.29)],
        [Footing::Ground, Footing::Air]
    );
    assert_eq!(
        [footing(1, 0.96), footing(1, 0.97)],
        [Footing::Ground, Footing::Air]
    );
}

#[test]
fn b36_a_drop_beyond_the_reach_blocks_an_edge_slider_without_a_wall() {
    let lands = [slope(-24)];
    let mut rig = at_the_edge(&lands, State::EDGE_SLIDE);
    rig.shape = Shape::new(&[HUMAN_SPHERE; 2], 0.2, false, 1.0);
    let start = rig.position;
    rig.walk([0.35, 0.1, 0.0], &map(&lands)).unwrap();
    assert_eq!((rig.position, rig.body.wall()), (start, None));
    assert!(rig.on_ground());
}

#[test]
fn b36_the_edge_of_the_map_blocks() {
    let mut rig = Rig::thrown([0.1, 5.0, 0.0], [0.0; 3]);
    rig.position.cell = 0x0010_0001;
    rig.place(&Level).unwrap();
    let start = rig.position;
    assert_eq!(rig.walk([-0.2, 0.0, 0.0], &Level), Ok(None));
    assert_eq!((rig.position, rig.on_ground()), (start, true));
}

#[test]
fn b37_the_wall_faces_away_from_a_steep_slope_at_its_top_and_at_its_foot() {
    for (rise, north) in [(-30, 36.2), (30, 36.1)] {
        let [rig, ..] = four_steps(rise, State::EDGE_SLIDE);
        assert_near(rig.body.wall().unwrap(), [-1.0, 0.0, 0.0], 1e-6);
        assert_near([rig.origin().y], [north], 1e-5);
    }
}

#[test]
fn b38_a_blocked_slider_loses_its_velocity_and_keeps_its_plane() {
    let lands = coast();
    let mut rig = Rig::placed([191.9, 5.0, 0.0], &map(&lands));
    rig.body.set_velocity(Vec3::new(6.0, 1.0, 0.0));
    rig.step(&map(&lands)).unwrap();
    assert!(rig.at_rest() && rig.on_ground());
    assert_eq!((rig.origin().x, rig.body.stuck_count()), (191.9, 0));
}

#[test]
fn b38_b27_a_body_that_cannot_fall_is_stopped_and_then_given_a_plane() {
    let lands = coast();
    let mut rig = Rig::thrown([191.9, 5.0, 9.0], [0.0; 3]);
    let seen = [(); 3].map(|()| {
        rig.body.set_velocity(Vec3::new(6.0, 0.0, 0.0));
        let struck = rig.step(&map(&lands)).unwrap().is_some();
        let speed = rig.body.velocity().x;
        (rig.body.stuck_count(), speed, rig.on_ground(), struck)
    });
    assert_eq!(
        seen,
        [
            (1, 6.0, false, false),
            (2, 0.0, false, false),
            (0, 0.0, true, true)
        ]
    );
    assert_near([rig.body.plane().d], [SOLE - 9.0], 1e-5);

    let mut weightless = Rig::thrown([191.9, 5.0, 9.0], [6.0, 0.0, 0.0]);
    weightless.state = State::empty();
    weightless.step(&map(&lands)).unwrap();
    assert_eq!(weightless.body.stuck_count(), 0);
}

#[test]
fn b39_an_edge_slider_cannot_walk_off_walkable_ground() {
    for (rise, north) in [
        (30, [36.1, 36.2, 36.2, 36.3]),
        (-30, [36.2, 36.3, 36.4, 36.5]),
    ] {
        for (rig, y) in four_steps(rise, State::EDGE_SLIDE).iter().zip(north) {
            assert_near(rig.origin(), [47.95, y, 100.005], 2e-5);
            assert!(rig.on_ground());
        }
    }
}

#[test]
fn b39_any_other_walker_steps_inside_a_steep_rise_and_hops_out() {
    let steps = four_steps(30, State::empty());
    let footings = steps.map(|rig| rig.body.footing());
    assert_eq!(
        footings,
        [Footing::Air, Footing::Air, Footing::Touching, Footing::Air]
    );
    assert_near(steps[0].origin(), [48.05, 36.2, 100.005], 2e-5);
    assert_eq!(steps[1].position, steps[0].position);
    assert_near(steps[2].origin(), [48.05, 36.2, 100.005 + 0.0625], 2e-5);
    assert_near(steps[2].body.velocity(), [-0.33463, 0.0, -0.38563], 1e-5);
    assert_near(
        steps[3].origin(),
        [48.03672, 36.2, 100.0675 + 0.27178],
        3e-5,
    );
}

#[test]
fn b39_any_other_walker_falls_off_a_steep_drop() {
    let steps = four_steps(-30, State::empty());
    for (rig, lower) in steps.iter().zip([0.0, 0.0, 0.01633, 0.04356]) {
        assert_near(rig.origin(), [48.05, 36.2, 100.005 - lower], 2e-5);
        assert_eq!(rig.body.footing(), Footing::Air);
    }
}
