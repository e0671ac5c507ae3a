//! What holds on any terrain.

use motion_table::{LandblockBuilder, LandblockId, Position, Quat, Sphere, Transform, Vec3};
use physics::{Footing, Land, Shape, State, Sweep, normalized};
use proptest::array::{uniform3, uniform17};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::rig::*;

/// The four landblocks at the map's south-west corner. The north-eastern one may be sea.
fn lands() -> impl Strategy<Value = Vec<Land>> {
    let corners = uniform17(uniform17(any::<(u8, u8)>()));
    let relief = prop_oneof![Just(4), Just(24), Just(60), Just(255)];
    (corners, relief, 0..3_u8).prop_map(|(corners, relief, wetness)| {
        let land = |(x, y): (u8, u8)| {
            let corner =
                |i: usize, j: usize| corners[8 * usize::from(x) + i][8 * usize::from(y) + j];
            let sea = |i: usize, j: usize| {
                wetness == 2 && 8 * usize::from(x) + i >= 8 && 8 * usize::from(y) + j >= 8
            };
            built(
                LandblockBuilder::new(LandblockId::new(x, y))
                    .heights(|i, j| corner(i, j).0 % relief)
                    .water(|i, j| sea(i, j) || corner(i, j).1 < 64 * wetness),
            )
        };
        [(0, 0), (0, 1), (1, 0), (1, 1)].map(land).into()
    })
}

/// A body of any shape and state, near the map's edge or the meeting of the four landblocks.
fn rigs() -> impl Strategy<Value = Rig> {
    let along = || prop_oneof![1.0..9.0_f32, 180.0..191.0_f32, 9.0..180.0_f32];
    let centre = prop_oneof![Just([0.0, 0.0, 0.5]), uniform3(-0.6..0.6_f32)];
    let shape = (
        centre,
        0.05..1.5_f32,
        0..3_usize,
        0.0..2.0_f32,
        any::<bool>(),
    );
    let motion = (
        uniform3(-12.0..12.0_f32),
        uniform3(-5.0..5.0_f32),
        0.0..1.0_f32,
    );
    let state = (any::<u32>(), any::<u32>(), prop::bool::weighted(0.9));
    ((along(), along(), 0.0..30.0_f32), shape, motion, state).prop_map(
        |(origin, (centre, radius, spheres, step_down, free), (velocity, spin, friction), bits)| {
            let mut rig = Rig::thrown(origin.into(), velocity);
            let sphere = Sphere {
                centre: centre.into(),
                radius,
            };
            rig.shape = Shape::new(&vec![sphere; spheres], step_down, free, 1.0);
            rig.state = State::from_bits_retain(bits.0 & (bits.1 | State::EDGE_SLIDE.bits()));
            rig.state.set(State::GRAVITY, bits.2);
            rig.position.cell = 1;
            rig.body.set_spin(spin.into());
            rig.body.set_friction(friction);
            rig
        },
    )
}

/// Places a body and takes 120 steps, with a jump among them. `check` sees each result, and
/// whether the origin moved.
fn roam(mut rig: Rig, sweep: &impl Sweep, root: Transform, mut check: impl FnMut(&Rig, bool)) {
    if rig.place(sweep).is_err() {
        return;
    }
    check(&rig, true);
    for step in 0..120 {
        if step == 80 && rig.on_ground() {
            rig.jump([3.0, -2.0, 6.0]);
        }
        let before = rig.origin();
        let offset = if rig.on_ground() {
            root
        } else {
            root.rotation.into()
        };
        let _ = rig.step_to(rig.position.moved(offset), DT, sweep);
        check(&rig, rig.origin() != before);
    }
}

fn roots() -> impl Strategy<Value = Transform> {
    (
        -0.5..0.5_f32,
        -0.5..0.5_f32,
        prop_oneof![Just(0.0), -9.0..9.0_f32],
    )
        .prop_map(|(x, y, turn)| Transform::new(Vec3::new(x, y, 0.0), Quat::from_heading(turn)))
}

fn foot(rig: &Rig) -> Option<Position> {
    let origin = rig.origin() + rig.shape.foot(rig.position.rotation);
    normalized(Position {
        origin,
        ..rig.position
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_body_ends_below_the_ground_off_the_map_or_not_finite(
        lands in lands(), rig in rigs(), root in roots(),
    ) {
        let mut was_inside = false;
        roam(rig, &map(&lands), root, |rig, moved| {
            assert!(rig.position.is_finite() && rig.body.is_valid(), "{rig:?}");
            // One that is stuck is given a plane to walk from, wherever it is (B38).
            was_inside &= !rig.on_ground();
            // A turn on the spot is not swept (B26), though it can swing a sphere about.
            if !moved {
                return;
            }
            let foot = foot(rig).unwrap_or_else(|| panic!("off the map: {rig:?}"));
            assert_eq!(foot.cell >> 16, rig.position.cell >> 16);
            let id = LandblockId::of_cell(foot.cell);
            let Some(land) = lands.iter().find(|land| land.id() == id) else { return };
            let surface = land.surface(foot.origin.x, foot.origin.y);
            let inside = (foot.origin.z - surface.height) * surface.plane.normal.z < -0.001;
            // B39: without the edge-slide bit, a walker is inside a steep slope until it next moves.
            let stepped_in = rig.body.footing() == Footing::Air
                && !surface.plane.is_walkable()
                && !rig.state.contains(State::EDGE_SLIDE);
            assert!(!inside || stepped_in && !was_inside, "below {surface:?}: {rig:?}");
            was_inside = inside;
        });
    }

    #[test]
    fn a_stride_is_exactly_what_the_whole_step_would_be(
        lands in lands(), rig in rigs(), root in roots(),
    ) {
        roam(rig, &map(&lands), root, |rig, _| {
            let (mut quick, mut whole, moved) = (*rig, *rig, rig.position.moved(root));
            let Rig { body, position, shape, state, .. } = &mut quick;
            if body.try_stride(position, &moved, shape, *state, &map(&lands)) {
                assert_eq!(whole.step_to(moved, DT, &map(&lands)), Ok(None));
            }
            assert_eq!(quick, whole);
        });
    }

    #[test]
    fn a_step_never_allocates(lands in lands(), rig in rigs(), root in roots()) {
        let counted = allocation_counter::measure(|| roam(rig, &map(&lands), root, |_, _| {}));
        prop_assert_eq!(counted.count_total, 0);
    }
}
