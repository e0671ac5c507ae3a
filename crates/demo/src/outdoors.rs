//! A hill, and an arrow to shoot at it.

use motion_table::{
    Landblock, LandblockBuilder, LandblockId, MeshId, Record, Region, RegionBuilder, SetupBuilder,
    Transform,
};

use crate::ARROW_SETUP;
use crate::loft::{Solid, mesh};

const ARROW: MeshId = MeshId(0x0100_0201);

/// Each height is twice its index.
pub(crate) fn region() -> Region {
    RegionBuilder::new("Demonstration").build()
}

/// The scenario's landblock. It is level for 24 m from its western edge, and then rises 1 in 3.
pub(crate) fn landblock() -> Landblock {
    let height = |east: usize, north: usize| match (east, north) {
        (2, 0..=1) | (3, 1) => 4,
        (2..=3, 0..=2) => 2,
        _ => 0,
    };
    LandblockBuilder::new(LandblockId::new(0xA9, 0xB4))
        .heights(height)
        .build()
}

/// It points the way that it faces, with its head just past its origin.
pub(crate) fn records() -> [Record; 2] {
    let solids = [
        Solid::block([-0.015, -0.8, 0.085], [0.015, 0.0, 0.115]),
        Solid::block([-0.035, 0.0, 0.075], [0.035, 0.12, 0.125]),
        Solid::block([-0.07, -0.82, 0.095], [0.07, -0.62, 0.105]),
        Solid::block([-0.005, -0.82, 0.03], [0.005, -0.62, 0.17]),
    ];
    let setup = SetupBuilder::new(ARROW_SETUP, [ARROW])
        .placement(0, |_| Transform::IDENTITY)
        .size(0.2, 0.1);
    [mesh(ARROW, solids).into(), setup.build().into()]
}
