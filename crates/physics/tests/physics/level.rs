//! Level ground where there is no map (D10), and floors that the terrain does not show (D11).

use motion_table::{LandblockId, Position, Vec3};
use physics::{Body, Footing, Halt, Landblocks, Level, Lookup, State, Sweep, Terrain};

use crate::rig::*;

#[test]
fn d10_a_jump_lands_at_exactly_the_height_that_it_left() {
    let mut rig = Rig::placed([5.0, 5.0, 94.37], &Level);
    assert!(rig.at_rest());
    for tenths in 10..90_u8 {
        rig.jump([0.0, 2.0, f32::from(tenths) / 10.0]);
        assert!(rig.steps_until(&Level, Rig::on_ground) > 4);
        rig.steps_until(&Level, Rig::at_rest);
        assert_eq!(rig.origin().z, 94.37);
    }
    assert_ne!(rig.position.cell, 0xA9B3_0001);
}

#[test]
fn d10_the_ground_is_wherever_a_standing_body_is() {
    let mut rig = Rig::thrown([5.0, 5.0, -0.25], [0.0; 3]);
    rig.body = Body::STANDING;
    for z in [-0.25, 40.0, 39.75] {
        rig.position.origin.z = z;
        rig.walk([0.1, 0.0, 0.1], &Level).unwrap();
        assert_eq!((rig.origin().z, rig.on_ground()), (z, true));
    }
}

#[test]
fn d10_the_ground_follows_a_glide_up_and_down() {
    let mut rig = Rig::placed([5.0, 5.0, 10.0], &Level);
    rig.gliding = true;
    for (root, z) in [([0.5, 0.0, 0.25], 10.25), ([0.0, 0.0, -2.0], 8.25)] {
        assert_eq!(rig.walk(root, &Level), Ok(None));
        assert_eq!(
            (rig.origin(), rig.on_ground()),
            (Vec3::new(5.5, 5.0, z), true)
        );
    }
    rig.jump([0.0, 0.0, 3.0]);
    rig.steps_until(&Level, Rig::on_ground);
    assert_eq!(rig.origin().z, 8.25);
}

#[test]
fn d10_a_missile_meets_no_ground_until_it_is_one_no_longer() {
    let mut rig = Rig::thrown([5.0, 5.0, 10.0], [20.0, 0.0, 0.0]).with(State::MISSILE);
    assert_eq!(rig.place(&Level), Ok(None));
    (0..60).for_each(|_| assert_eq!(rig.step(&Level), Ok(None)));
    assert_near(rig.origin(), [45.0, 5.0, 10.0 - 19.6], 1e-3);
    let z = rig.origin().z;
    rig.state -= State::MISSILE;
    rig.steps_until(&Level, Rig::at_rest);
    assert_eq!(rig.origin().z, z);
}

#[test]
fn d10_a_missile_that_is_created_at_rest_stays_until_it_is_thrown() {
    let mut rig = Rig::thrown([5.0, 5.0, 10.0], [0.0; 3]).with(State::MISSILE);
    rig.place(&Level).unwrap();
    (0..5).for_each(|_| assert_eq!(rig.step(&Level), Err(Halt::Still)));
    assert!(rig.at_rest());
    rig.body.set_velocity(Vec3::new(9.0, 0.0, 0.0));
    rig.step(&Level).unwrap();
    assert!(rig.origin().z < 10.0);
}

#[test]
fn d10_cell_0_and_indoor_cells_are_level_and_unbounded_even_with_a_map() {
    let hill = slope(12);
    let everywhere = Terrain(Landblocks(|_| Lookup::Ready(&hill)));
    for cell in [0, 0xA9B3_0105] {
        let mut rig = Rig::thrown([-500.0, 900.0, 3.0], [0.0; 3]);
        rig.position.cell = cell;
        rig.place(&everywhere).unwrap();
        rig.walk([-0.25, 0.0, 0.0], &everywhere).unwrap();
        assert_eq!(
            rig.position,
            Position {
                cell,
                ..at([-500.25, 900.0, 3.0])
            }
        );
        assert!(rig.on_ground());
    }
}

#[test]
fn d10_the_ground_goes_on_level_where_a_landblock_is_missing() {
    let lands = [land(|i, _| 2 * i as u8)];
    let mut rig = Rig::placed([191.0, 5.0, 0.0], &map(&lands));
    assert!(!rig.body.is_over_level());
    (0..50).for_each(|_| assert_eq!(rig.walk([0.2, 0.0, 0.0], &map(&lands)), Ok(None)));
    assert_eq!((rig.position.cell, rig.on_ground()), (0xAAB3_0001, true));
    assert_near([rig.origin().z], [16.0], 0.02);
    assert!(rig.body.is_over_level());
}

#[test]
fn a_body_is_held_still_while_its_landblock_is_on_its_way() {
    let (home, east) = (plain(), LandblockId::new(0xAA, 0xB3));
    let loading = Terrain(Landblocks(|id| match id {
        HOME => Lookup::Ready(&home),
        _ => Lookup::Waiting,
    }));
    let mut rig = Rig::thrown([191.5, 5.0, 9.0], [30.0, 0.0, 2.0]);
    let before = rig;
    (0..9).for_each(|_| assert_eq!(rig.step(&loading), Err(Halt::Waiting(east))));
    assert_eq!(rig, before);
    rig.position.origin.x = 200.0;
    assert_eq!(rig.place(&loading), Err(Halt::Waiting(east)));
}

#[test]
fn d11_a_body_on_a_bridge_stays_level_until_the_terrain_rises_to_meet_it() {
    let lands = [slope(12)];
    let (ground, mut rig) = (map(&lands), Rig::thrown([45.0, 5.0, 101.005], [0.0; 3]));
    let is_raised = |z| ground.is_raised(&at([45.0, 5.0, z]), &human());
    assert_eq!([100.1, 100.11].map(is_raised), [false, true]);
    rig.body.set_raised(true);
    rig.place(&ground).unwrap();
    rig.jump([0.0, 0.0, 3.0]);
    rig.steps_until(&ground, Rig::at_rest);
    for _ in 0..40 {
        rig.walk([0.25, 0.0, 0.0], &ground).unwrap();
        let x = rig.origin().x;
        assert_near(
            [rig.origin().z],
            [101.005 + (x - 50.0).max(0.0) / 2.0],
            3e-4,
        );
        assert!(rig.on_ground() && (x == 50.0 || rig.body.is_raised() == (x < 50.0)));
    }
    (0..60).for_each(|_| assert_eq!(rig.walk([-0.25, 0.0, 0.0], &ground), Ok(None)));
    assert_near([rig.origin().z], [100.005], 3e-4);
}

#[test]
fn d11_a_glide_climbs_from_the_terrain_to_a_porch_and_falls_once_that_is_gone() {
    let lands = [plain()];
    let (ground, mut rig) = (map(&lands), Rig::placed([5.0, 5.0, 0.0], &map(&lands)));
    rig.gliding = true;
    rig.walk([0.2, 0.0, 0.2], &ground).unwrap();
    assert_near([rig.origin().z], [SOLE], 1e-6);
    rig.body.set_raised(true);
    (0..10).for_each(|_| assert_eq!(rig.walk([0.2, 0.0, 0.2], &ground), Ok(None)));
    rig.gliding = false;
    rig.walk([0.2, 0.0, 0.0], &ground).unwrap();
    assert_near(rig.origin(), [7.4, 5.0, 2.0 + SOLE], 1e-5);
    rig.body.set_raised(false);
    rig.walk([0.2, 0.0, 0.0], &ground).unwrap();
    assert_eq!(rig.body.footing(), Footing::Air);
}
