use std::array;

use crate::{Landblock, LandblockId, Region};

/// Makes a [`Landblock`].
///
/// ```
/// use motion_table::{Landblock, LandblockBuilder, LandblockId};
///
/// let shore = LandblockBuilder::new(LandblockId::new(0xA9, 0xB4))
///     .heights(|east, _north| east as u8)
///     .water(|east, _north| east == 0)
///     .build();
/// assert_eq!(shore.heights[Landblock::corner(3, 5)], 3);
/// assert!(shore.is_water(Landblock::corner(0, 5)));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct LandblockBuilder(Landblock);

impl LandblockBuilder {
    /// A dry landblock, level at the height table's first entry.
    pub fn new(id: LandblockId) -> Self {
        Self(Landblock {
            id,
            has_objects: 0,
            terrain: [0; Landblock::CORNERS],
            heights: [0; Landblock::CORNERS],
        })
    }

    /// Gives corner (i, j), each from 0 to 8, the height table's entry `index(i, j)`. The ground is
    /// continuous only if neighbouring landblocks agree along their edge.
    pub fn heights(mut self, index: impl FnMut(usize, usize) -> u8) -> Self {
        self.0.heights = corners(index);
        self
    }

    /// Makes the corners for which `is_water(i, j)` water, and the others dry.
    pub fn water(mut self, is_water: impl FnMut(usize, usize) -> bool) -> Self {
        let water = Landblock::WATER.start() << 2;
        self.0.terrain = corners(is_water).map(|wet| if wet { water } else { 0 });
        self
    }

    /// The finished landblock.
    pub fn build(self) -> Landblock {
        self.0
    }
}

fn corners<T>(mut at: impl FnMut(usize, usize) -> T) -> [T; Landblock::CORNERS] {
    array::from_fn(|corner| at(corner / 9, corner % 9))
}

/// Makes a [`Region`].
///
/// ```
/// use motion_table::RegionBuilder;
///
/// assert_eq!(RegionBuilder::new("Hills").build().heights[47], 94.0);
/// let fine = RegionBuilder::new("Dunes").heights(|index| f32::from(index) / 4.0);
/// assert_eq!(fine.build().heights[2], 0.5);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct RegionBuilder(Region);

impl RegionBuilder {
    /// The region with the game's id, in which each height is twice its index.
    pub fn new(name: impl Into<Vec<u8>>) -> Self {
        Self(Region {
            id: Region::ID,
            number: 1,
            name: name.into(),
            long_name: false,
            constants: [0; 8],
            heights: array::from_fn(|index| 2.0 * index as f32),
            rest: Vec::new(),
        })
    }

    /// Sets each entry of the height table, in metres.
    pub fn heights(mut self, mut height: impl FnMut(u8) -> f32) -> Self {
        self.0.heights = array::from_fn(|index| height(index as u8));
        self
    }

    /// The finished region.
    pub fn build(self) -> Region {
        self.0
    }
}
