//! A made-up map, and a host that loads it.

use acmotion::records::{Landblock, LandblockBuilder, Region, RegionBuilder};

use crate::stage::*;

/// The landblock of [`at`], and the next to the north.
pub(crate) const HOME: LandblockId = LandblockId::new(1, 1);
pub(crate) const NORTH: LandblockId = LandblockId::new(1, 2);

/// Each height is twice its index.
pub(crate) fn region() -> Region {
    RegionBuilder::new("Ramp").build()
}

/// Ground that is 20 m high along `HOME`'s southern edge, and rises 1 in 12 to the north.
pub(crate) fn ramp(id: LandblockId) -> Landblock {
    let height = |_, j| (2 + 8 * usize::from(id.y()) + j) as u8;
    LandblockBuilder::new(id).heights(height).build()
}

pub(crate) fn above(x: f32, y: f32, z: f32) -> Position {
    Position {
        origin: Vec3::new(x, y, z),
        ..at(x, y)
    }
}

/// A point `clearance` above the ramp.
pub(crate) fn over_ramp(x: f32, y: f32, clearance: f32) -> Position {
    above(x, y, 20.0 + y / 12.0 + clearance)
}

impl Stage {
    pub(crate) fn with_map() -> Self {
        let mut stage = Self::new();
        stage.world.offer_map(region());
        stage
    }

    /// Gives the world the landblocks that it asks for.
    pub(crate) fn supply(&mut self, landblock: impl Fn(LandblockId) -> Landblock) {
        for id in self.world.needed_landblocks() {
            self.world
                .add_landblock(&landblock(id), &mut self.events)
                .unwrap();
        }
    }

    pub(crate) fn run_on(&mut self, landblock: impl Fn(LandblockId) -> Landblock, steps: usize) {
        for _ in 0..steps {
            self.supply(&landblock);
            self.run(1);
        }
    }

    /// How far an object is above the ramp, to the millimetre.
    pub(crate) fn clearance(&self, id: ObjectId) -> f32 {
        let position = self.world.position(id).unwrap();
        let Vec3 { y, z, .. } = at(0.0, 0.0).location().offset_to(position.location());
        ((z - 20.0 - y / 12.0) * 1000.0).round() / 1000.0
    }
}
