//! A door in its frame. It opens the way that the object faces.

use motion_table::{
    AnimationBuilder, AnimationId, Clip, Hook, HookPayload, MeshId, MotionCommand as M, Record,
    SetupBuilder, TableBuilder, Transform, Vec3,
};

use crate::curve::ease;
use crate::geometry::{Z, about};
use crate::loft::{Solid, mesh};
use crate::{DOOR_SETUP, DOOR_TABLE, FRAME_RATE};

const FRAME: MeshId = MeshId(0x0100_0101);
const LEAF: MeshId = MeshId(0x0100_0102);
const SWING: AnimationId = AnimationId(0x0300_0101);
const LAST_FRAME: usize = 26;

const WIDTH: f32 = 1.1;
const HEIGHT: f32 = 2.1;
const POST: f32 = 0.16;

pub(crate) fn records() -> Vec<Record> {
    let (inner, outer) = (WIDTH / 2.0, WIDTH / 2.0 + POST);
    let frame = [
        Solid::block([-outer, -0.1, 0.0], [-inner, 0.1, HEIGHT]),
        Solid::block([inner, -0.1, 0.0], [outer, 0.1, HEIGHT]),
        Solid::block(
            [-outer - 0.06, -0.12, HEIGHT],
            [outer + 0.06, 0.12, HEIGHT + POST],
        ),
    ];
    let batten = |z: f32| Solid::block([0.04, -0.075, z], [WIDTH - 0.04, 0.02, z + 0.14]);
    let leaf = [
        Solid::block([0.005, -0.055, 0.02], [WIDTH - 0.005, 0.0, HEIGHT - 0.01]),
        batten(0.3),
        batten(1.66),
        Solid::block([WIDTH - 0.14, -0.11, 0.95], [WIDTH - 0.1, 0.055, 1.15]),
    ];
    let setup = SetupBuilder::new(DOOR_SETUP, [FRAME, LEAF])
        .parent(1, 0)
        .placement(0, |part| place(0, part))
        .size(HEIGHT + POST, outer)
        .default_table(DOOR_TABLE);

    // Neither end of a range would do for both hooks, as one is silent in each direction (P22).
    let ethereal = |on| Hook::new(HookPayload::Ethereal { on });
    let swing = AnimationBuilder::new(SWING, 2, LAST_FRAME + 1)
        .pose(place)
        .hook(4, ethereal(1).forwards())
        .hook(4, ethereal(0).backwards());

    let held = |frame| Clip::new(SWING, frame, frame, 0.0);
    let table = TableBuilder::new(DOOR_TABLE, M::NON_COMBAT)
        .style(M::NON_COMBAT, M::OFF)
        .cycle(M::NON_COMBAT, M::OFF, held(0))
        .cycle(M::NON_COMBAT, M::ON, held(LAST_FRAME as i32))
        .link(M::NON_COMBAT, M::OFF, M::ON, Clip::whole(SWING, FRAME_RATE))
        .link(
            M::NON_COMBAT,
            M::ON,
            M::OFF,
            Clip::whole(SWING, -FRAME_RATE),
        );

    vec![
        mesh(FRAME, frame).into(),
        mesh(LEAF, leaf).into(),
        setup.build().into(),
        swing.build().into(),
        table.build().into(),
    ]
}

fn place(frame: usize, part: usize) -> Transform {
    let degrees = 100.0 * ease(frame as f32 / LAST_FRAME as f32);
    let leaf = Transform::new(Vec3::new(-WIDTH / 2.0, 0.1, 0.0), about(Z, degrees));
    [Transform::IDENTITY, leaf][part]
}
