//! Made-up hills for the crowd, none too steep to walk on.

use acmotion::records::{LandblockBuilder, RegionBuilder, Setup, SetupBuilder};
use acmotion::{Events, LoadError, MeshId, SetupId, World};

/// Where the crowd starts: the corner of a landblock in the middle of the map.
pub(crate) const START: u32 = 0x8080_0001;

pub(crate) fn offer(world: &mut World) {
    world.offer_map(RegionBuilder::new("Hills").build());
}

/// Gives a world the landblocks that it asks for.
pub(crate) fn supply(world: &mut World) -> Result<(), LoadError> {
    for id in world.needed_landblocks() {
        let ridge = |block: u8, corner: usize, half: usize| {
            ((8 * usize::from(block) + corner) % (2 * half)).abs_diff(half)
        };
        let height = |i, j| (2 * ridge(id.x(), i, 3) + 3 * ridge(id.y(), j, 2)) as u8;
        let hills = LandblockBuilder::new(id).heights(height);
        world.add_landblock(&hills.build(), &mut Events::new())?;
    }
    Ok(())
}

/// A model of a person's size, for its sphere.
pub(crate) fn person() -> Setup {
    let model = SetupBuilder::new(SetupId(0x0200_0001), [MeshId(0x0100_0001)]);
    model.sphere([0.0, 0.0, 0.48], 0.48).step_down(0.6).build()
}
