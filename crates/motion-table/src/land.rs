//! The outdoor ground: landblocks, and the table that their heights come from (files.md 6.4).

use std::ops::RangeInclusive;

use crate::{LandblockId, Position};

impl LandblockId {
    /// The landblock that is `x` to the east and `y` to the north of the map's corner.
    #[inline]
    pub const fn new(x: u8, y: u8) -> Self {
        Self(u32::from_be_bytes([x, y, 0xFF, 0xFF]))
    }

    /// The landblock of a cell, indoors or out.
    #[inline]
    pub const fn of_cell(cell: u32) -> Self {
        Self(cell | 0xFFFF)
    }

    /// Its place on the map, from the west.
    #[inline]
    pub const fn x(self) -> u8 {
        self.0.to_be_bytes()[0]
    }

    /// Its place on the map, from the south.
    #[inline]
    pub const fn y(self) -> u8 {
        self.0.to_be_bytes()[1]
    }
}

impl From<Position> for LandblockId {
    #[inline]
    fn from(position: Position) -> Self {
        Self::of_cell(position.cell)
    }
}

/// The terrain of 192 m square, as 9 by 9 corners (B31).
/// [`LandblockBuilder`](crate::LandblockBuilder) makes one.
///
/// It is in the cell file, and its id can look like any portal record's, so it is not a
/// [`Record`](crate::Record).
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "CLandBlock")]
pub struct Landblock {
    /// This record's id.
    pub id: LandblockId,
    /// Non-zero if another record lists buildings or scenery here.
    pub has_objects: u32,
    /// Each [`corner`](Self::corner)'s terrain word. Bits 2 to 6 are its type.
    pub terrain: [u16; Self::CORNERS],
    /// Each [`corner`](Self::corner)'s index into [`Region::heights`].
    pub heights: [u8; Self::CORNERS],
}

impl Landblock {
    /// How many corners it has.
    pub const CORNERS: usize = 81;
    /// The terrain types that are water.
    pub const WATER: RangeInclusive<u16> = 16..=20;

    /// The index of the corner at (24 `i`, 24 `j`), each from 0 to 8.
    #[inline]
    pub const fn corner(i: usize, j: usize) -> usize {
        9 * i + j
    }

    /// Whether there is a [`corner`](Self::corner) with this index, and it is water.
    pub fn is_water(&self, corner: usize) -> bool {
        let word = self.terrain.get(corner);
        word.is_some_and(|word| Self::WATER.contains(&(word >> 2 & 0x1F)))
    }
}

/// The portal file's description of the whole map, of which motion needs the height table (B32).
/// [`RegionBuilder`](crate::RegionBuilder) makes one.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "CRegionDesc")]
pub struct Region {
    /// This record's id, `0x13......`.
    pub id: u32,
    /// The region's number.
    pub number: u32,
    /// Its name, in Windows-1252.
    pub name: Vec<u8>,
    /// Whether the name's length is stored in the long form although the short would do.
    pub long_name: bool,
    /// The bits of eight map constants, which retail skips.
    pub constants: [u32; 8],
    /// The metres that a landblock's height indices stand for, each within
    /// [`HEIGHTS`](Self::HEIGHTS).
    pub heights: [f32; 256],
    /// The calendar, sky, sounds and scenery, unread. Motion does as well without them.
    pub rest: Vec<u8>,
}

impl Region {
    /// The id of the game's one region.
    pub const ID: u32 = 0x1300_0000;
    /// The heights that a table may hold, in metres.
    pub const HEIGHTS: RangeInclusive<f32> = 0.0..=800.0;
}
