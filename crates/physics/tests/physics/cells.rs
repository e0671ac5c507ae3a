//! B30.

use motion_table::{LandblockBuilder, LandblockId, Position, Sphere, Vec3};
use physics::{Level, Shape, is_in_its_cell, normalized};

use crate::rig::*;

fn named(cell: u32, x: f32, y: f32) -> Option<(u32, f32, f32)> {
    let found = normalized(Position {
        cell,
        ..at([x, y, 7.0])
    })?;
    assert!(is_in_its_cell(&found) && found.origin.z == 7.0);
    Some((found.cell, found.origin.x, found.origin.y))
}

/// The first is recorded from the retail client.
#[test]
fn b30_a_position_is_named_by_the_cell_that_it_lies_in() {
    let named = |x, y| named(0xA9B3_0040, x, y).unwrap();
    assert_eq!(named(62.97, 165.15), (0xA9B3_0017, 62.97, 165.15));
    assert_eq!(named(193.0, 20.0), (0xAAB3_0001, 1.0, 20.0));
    assert_eq!(named(5.0, -1.0), (0xA9B2_0008, 5.0, 191.0));
    assert_eq!(named(-0.0001, 0.0001), (0xA9B3_0001, 0.0, 0.0));
    assert_eq!(named(23.999_998, 192.0), (0xA9B4_0001, 23.999_998, 0.0));
    assert_eq!(named(-384.0, 24.0), (0xA7B3_0002, 0.0, 24.0));
}

#[test]
fn b30_normalising_fails_off_the_map_and_for_numbers_that_are_no_cells() {
    assert_eq!(named(0x0000_0001, -1.0, 5.0), None);
    assert_eq!(named(0x10FE_0001, 5.0, 192.0), None);
    for x in [f32::NAN, f32::INFINITY, -1e30] {
        assert_eq!(named(0xA9B3_0001, x, 5.0), None);
    }
    for low in [0, 0x41, 0xFF, 0xFFFE] {
        assert_eq!(named(0xA9B3_0000 | low, 5.0, 5.0), None);
    }
    assert_eq!(named(0xA9B3_FFFF, 5.0, 5.0), Some((0xA9B3_0001, 5.0, 5.0)));
    assert_eq!(
        named(0xA9B3_0100, -5.0, 5.0),
        Some((0xA9B3_0100, -5.0, 5.0))
    );
}

#[test]
fn b30_the_quick_check_notices_each_edge_of_a_cell() {
    let inside = |x, y| {
        is_in_its_cell(&Position {
            cell: 0xA9B3_0017,
            ..at([x, y, 0.0])
        })
    };
    assert!(inside(48.0, 144.0) && inside(71.999_99, 167.999_98));
    let outside = [
        (47.999_996, 150.0),
        (72.0, 150.0),
        (50.0, 143.999_98),
        (50.0, 168.0),
    ];
    assert!(outside.iter().all(|&(x, y)| !inside(x, y)));
    assert!(!inside(f32::NAN, 150.0));
    assert!(is_in_its_cell(&Position {
        cell: 0,
        ..at([-900.0; 3])
    }));
}

#[test]
fn b30_a_moving_body_takes_the_cell_under_its_spheres_centre() {
    let mut rig = Rig::placed([22.5, 5.0, 0.0], &Level);
    let ahead = Sphere {
        centre: Vec3::new(1.0, 0.0, 0.5),
        radius: 0.5,
    };
    rig.shape = Shape::new(&[ahead], 0.5, false, 1.0);
    rig.walk([0.25, 0.0, 0.0], &Level).unwrap();
    assert_eq!(rig.position.cell, 0xA9B3_0001);
    rig.walk([0.5, 0.0, 0.0], &Level).unwrap();
    assert_eq!((rig.position.cell, rig.origin().x), (0xA9B3_0009, 23.25));
}

#[test]
fn b30_a_walker_crosses_into_the_next_landblock_with_its_plane() {
    let next = LandblockBuilder::new(LandblockId::new(0xAA, 0xB3));
    let lands = [
        land(|i, _| 2 * i as u8),
        built(next.heights(|i, _| 16 + 2 * i as u8)),
    ];
    let mut rig = Rig::placed([191.5, 5.0, 0.0], &map(&lands));
    rig.walk([1.45, 0.0, 0.0], &map(&lands)).unwrap();
    assert_eq!(rig.position.cell, 0xAAB3_0001);
    assert_near(rig.origin(), [0.94, 5.0, 16.0 + 0.94 / 12.0 + SOLE], 1e-4);
    assert_near([rig.body.plane().distance(rig.origin())], [SOLE], 1e-4);
}
