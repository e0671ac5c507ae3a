//! The records of the ground, and any body on any terrain.

use acmotion::records::{
    Landblock, LandblockBuilder, LandblockId, Position, Quat, Region, RegionBuilder, Sphere,
    Transform, Vec3,
};
use arbitrary::{Result, Unstructured};
use physics::{Body, Footing, Land, Landblocks, Lookup, Shape, State, Terrain, normalized};

fn assert_same_but_for_padding(written: &[u8], read: &[u8]) {
    assert_eq!(written.len(), read.len());
    let mut pairs = written.iter().zip(read);
    assert!(pairs.all(|(&ours, &theirs)| ours == theirs || ours == 0));
}

fn assert_finite_ground(landblock: &Landblock, region: &Region) {
    let land = Land::new(landblock, region);
    for point in 0..17 * 17_u16 {
        let surface = land.surface(f32::from(point / 17) * 12.0, f32::from(point % 17) * 12.0);
        assert!(surface.height.is_finite() && surface.plane.d.is_finite());
        assert!(surface.plane.normal.z > 0.0);
    }
}

/// A landblock.
pub fn landblock(bytes: &[u8]) {
    if let Ok(landblock) = Landblock::from_bytes(bytes) {
        assert_same_but_for_padding(&landblock.to_bytes().unwrap(), bytes);
        assert_finite_ground(&landblock, &RegionBuilder::new("").build());
    }
}

/// A region.
pub fn region(bytes: &[u8]) {
    if let Ok(region) = Region::from_bytes(bytes) {
        assert_same_but_for_padding(&region.to_bytes().unwrap(), bytes);
        let hills = LandblockBuilder::new(LandblockId::new(1, 1));
        assert_finite_ground(
            &hills.heights(|i, j| (i * 28 + j * 3) as u8).build(),
            &region,
        );
    }
}

/// A terrain, a body, and what happens to it.
pub fn sweep(bytes: &[u8]) {
    let _ = roam(&mut Unstructured::new(bytes));
}

/// Mostly within ±`usual`, and now and then any bits at all.
fn number(input: &mut Unstructured, usual: f32) -> Result<f32> {
    Ok(match input.arbitrary::<i8>()? {
        i8::MIN => input.arbitrary()?,
        share => f32::from(share) / 127.0 * usual,
    })
}

fn vector(input: &mut Unstructured, usual: f32) -> Result<Vec3> {
    let mut along = || number(input, usual);
    Ok(Vec3::new(along()?, along()?, along()?))
}

fn roam(input: &mut Unstructured) -> Result<()> {
    let (corners, relief, wet): ([u8; 81], u8, u8) = input.arbitrary()?;
    let corner = |i, j| corners[Landblock::corner(i, j)];
    // At the map's corner, with the sea to its north, and a landblock to its east that never comes.
    let home = LandblockBuilder::new(LandblockId::new(0, 0))
        .heights(|i, j| corner(i, j) % relief.max(1))
        .water(|i, j| corner(j, i) < wet);
    let sea = LandblockBuilder::new(LandblockId::new(0, 1)).water(|_, _| true);
    let lands = [home, sea].map(|land| Land::new(&land.build(), &RegionBuilder::new("").build()));
    let terrain = Terrain(Landblocks(|id: LandblockId| match (id.x(), id.y()) {
        (0, y @ 0..=1) => Lookup::Ready(&lands[usize::from(y)]),
        (1, 0) => Lookup::Waiting,
        _ => Lookup::Missing,
    }));

    let sphere = Sphere {
        centre: vector(input, 1.0)?,
        radius: number(input, 2.0)?,
    };
    let spheres = &[sphere; 2][..input.int_in_range(0..=2)?];
    let (step_down, scale) = (number(input, 2.0)?, number(input, 3.0)?);
    let shape = Shape::new(spheres, step_down, input.arbitrary()?, scale);
    let (mut body, mut state) = (Body::NEW, State::GRAVITY);
    let mut position = Position {
        cell: 1,
        ..Position::default()
    };
    while !input.is_empty() {
        let before = position.origin;
        let settling = match input.int_in_range(0..=15)? {
            0 => {
                state = State::from_bits_retain(input.arbitrary()?);
                body.set_velocity(vector(input, 20.0)?);
                continue;
            }
            1 => {
                body.set_spin(vector(input, 9.0)?);
                body.set_friction(number(input, 1.0)?);
                body.set_elasticity(number(input, 0.2)?);
                body.set_raised(input.arbitrary()?);
                continue;
            }
            2 => {
                let mut told = Position {
                    cell: 1,
                    origin: vector(input, 100.0)? + Vec3::ONE * 99.0,
                    ..position
                };
                let placed = body.place(&mut told, &shape, state, &terrain);
                placed.inspect(|_| position = told)
            }
            choice => {
                let turn = Quat::from_rotation_vector(vector(input, 0.2)?);
                let root = Transform::new(vector(input, 0.6)?, turn);
                let mut path =
                    body.integrate(position.moved(root), state, number(input, 0.2)?.abs());
                path.gliding = choice == 3;
                body.travel(&mut position, &path, &shape, state, &terrain)
            }
        };
        if let Ok(settling) = settling {
            let strike = body.finish(settling, state);
            state = strike.map_or(state, |strike| strike.state);
        }
        assert!(body.is_valid() && position.is_finite());
        assert!(
            normalized(Position {
                origin: Vec3::ZERO,
                ..position
            })
            .is_some()
        );

        // Rounding is coarser than the tolerance for a body of absurd size or height.
        let foot = position.origin + shape.foot(position.rotation);
        let modest = position.origin.length() < 2000.0 && shape.sphere().radius < 1000.0;
        if position.origin != before && position.cell <= 64 && modest {
            let surface = lands[0].surface(foot.x, foot.y);
            let below = foot.z < surface.height - 0.01 && surface.plane.is_walkable();
            // One that is stuck, or is gliding on level ground, keeps a plane of its own.
            let own_plane = body.footing() == Footing::Ground && body.plane() != surface.plane;
            assert!(!below || own_plane, "{position:?} is below {surface:?}");
        }
    }
    Ok(())
}
