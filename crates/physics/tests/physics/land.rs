//! B33 and B34.

use motion_table::{LandblockBuilder, LandblockId, Quat, SetupBuilder, SetupId, Vec3};
use physics::{Shape, State};

use crate::rig::*;

/// Recorded from the retail client. The corners' heights are fitted to the recording.
#[test]
fn b33_the_recorded_player_stands_on_its_cells_triangles() {
    let lands = [land(|i, j| match (i, j) {
        (3, 6) => 98,
        (3, 7) => 96,
        _ => 94,
    })];
    let rows = [
        (
            [62.967_594, 165.145_45],
            95.2473,
            [-0.083_045, 0.0, 0.996_546],
            -89.6891,
            95.252_3,
        ),
        (
            [71.748_84, 164.573_09],
            96.24372,
            [-0.163_846, 0.081_923, 0.983_078],
            -96.3417,
            96.248_726,
        ),
    ];
    for ([x, y], height, normal, d, z) in rows {
        let surface = lands[0].surface(x, y);
        assert_near([surface.height, surface.plane.d], [height, d], 5e-5);
        assert_near(surface.plane.normal, normal, 1e-6);
        let rig = Rig::placed([x, y, 0.0], &map(&lands));
        assert_near(rig.origin(), [x, y, z], 2e-5);
        assert_eq!(
            (rig.position.cell, rig.body.plane()),
            (0xA9B3_0017, surface.plane)
        );
    }
}

#[test]
fn b33_each_cut_has_its_own_two_triangles() {
    // Cell (0, 0) of the map is cut from south-west to north-east, and cell (1, 0) the other way.
    let corner = |i: usize, j: usize| [[1, 17], [5, 49]][i % 2][j % 2];
    let land = built(LandblockBuilder::new(LandblockId::new(0, 0)).heights(corner));
    let points = [(18.0, 6.0), (6.0, 18.0), (30.0, 6.0), (42.0, 18.0)];
    let heights = points.map(|(x, y)| land.surface(x, y).height);
    assert_near(heights, [15.0, 21.0, 15.0, 21.0], 1e-5);
    for ((x, y), z) in points.into_iter().zip(heights) {
        let plane = land.surface(x, y).plane;
        assert_near([plane.distance(Vec3::new(x, y, z))], [0.0], 1e-5);
        assert_eq!(land.surface(x + 0.7, y - 0.3).plane, plane);
    }
}

#[test]
fn b34_the_foot_is_below_the_first_spheres_scaled_centre() {
    let setup = SetupBuilder::new(SetupId(0x0200_0001), []).step_down(1.5);
    let setup = setup.sphere([0.0, 1.0, 0.475], 0.48).sphere([0.0; 3], 9.0);
    let shape = Shape::of(&setup.build(), 2.0);
    assert_eq!((shape.sphere().radius, shape.step_down()), (0.96, 3.0));
    assert_near(
        shape.foot(Quat::from_heading(90.0)),
        [2.0, 0.0, -0.01],
        1e-6,
    );

    let mut rig = Rig::thrown([58.0, 5.0, 0.0], [0.0; 3]);
    (rig.shape, rig.position.rotation) = (shape, Quat::from_heading(90.0));
    rig.place(&map(&[slope(12)])).unwrap();
    assert_near(rig.origin(), [58.0, 5.0, 106.01], 1e-5);
}

#[test]
fn b34_water_lowers_the_ground_by_its_corners() {
    let lake = LandblockBuilder::new(HOME).water(|i, j| (1..=2).contains(&i) && j <= 1);
    let lands = [built(lake)];
    let depth = |(x, y)| SOLE - Rig::placed([x, y, 0.0], &map(&lands)).origin().z;
    let points = [
        (80.0, 5.0),
        (30.0, 5.0),
        (11.9, 5.0),
        (12.0, 5.0),
        (30.0, 35.9),
        (30.0, 36.0),
    ];
    assert_near(points.map(depth), [0.0, 0.9, 0.1, 0.45, 0.45, 0.1], 1e-6);

    let mut wader = Rig::placed([23.9, 5.0, 0.0], &map(&lands));
    wader.walk([0.2, 0.0, 0.0], &map(&lands)).unwrap();
    assert_near(wader.origin(), [24.1, 5.0, SOLE - 0.9], 1e-5);
    assert!(wader.on_ground() && wader.body.plane().water);
}

#[test]
fn b34_depth_is_measured_along_the_normal() {
    let river = built(
        LandblockBuilder::new(HOME)
            .heights(|i, _| 18 * i as u8)
            .water(|_, j| j < 2),
    );
    assert_near([river.surface(4.0, 4.0).height], [3.0 - 0.9 / 0.8], 1e-5);
}

#[test]
fn b34_b28_the_sea_blocks_all_but_missiles() {
    let east = || LandblockBuilder::new(LandblockId::new(0xAA, 0xB3));
    let cell_after = |east: LandblockBuilder, state| {
        let lands = [plain(), built(east)];
        let mut rig = Rig::placed([191.9, 5.0, 0.0], &map(&lands)).with(state);
        rig.walk([0.2, 0.0, 0.0], &map(&lands)).unwrap();
        rig.position.cell
    };
    let (sea, island) = (east().water(|_, _| true), east().water(|i, j| i + j < 16));
    assert!(built(sea.clone()).is_sea());
    assert_eq!(cell_after(sea.clone(), State::empty()), 0xA9B3_0039);
    assert_eq!(cell_after(sea, State::MISSILE), 0xAAB3_0001);
    assert_eq!(cell_after(island, State::empty()), 0xAAB3_0001);
}
