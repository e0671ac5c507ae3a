//! The game's own ground: triangles, water and sea (B33, B34).

use std::array;

use motion_table::{Landblock, LandblockId, Region, Vec3};

use crate::cells::{CELL, corner, index, is_outdoors};
use crate::{Ground, Plane, Surface, Under};

const SIDE: f32 = CELL as f32;
const ALL_WATER: u8 = 0b1111;

/// A landblock that is ready to walk on. It takes 4 KB.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "CLandBlockStruct")]
pub struct Land {
    id: LandblockId,
    squares: [Square; 64],
    sea: bool,
}

/// One land cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "CLandCell")]
struct Square {
    /// The southern triangle, and the northern.
    triangles: [Triangle; 2],
    /// Whether it is cut from south-west to north-east.
    rising_cut: bool,
    /// A bit for each corner that is water: south-west, north-west, south-east and north-east.
    water: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Triangle {
    normal: Vec3,
    d: f32,
    /// Its plane's height at the cell's south-west corner, and how that rises in a metre.
    base: f32,
    slope: [f32; 2],
}

impl Land {
    /// A landblock with its heights looked up. One that a region's record could not hold counts
    /// as 0.
    pub fn new(landblock: &Landblock, region: &Region) -> Self {
        let squares = array::from_fn(|index| Square::new(landblock, region, index));
        Self {
            id: landblock.id,
            squares,
            sea: squares.iter().all(|square| square.water == ALL_WATER),
        }
    }

    /// Which landblock it is.
    #[inline]
    pub fn id(&self) -> LandblockId {
        self.id
    }

    /// Whether it is all water, and so blocks the way (B34).
    pub fn is_sea(&self) -> bool {
        self.sea
    }

    /// The ground at `x` and `y` metres from its corner, each within 0 to 192.
    pub fn surface(&self, x: f32, y: f32) -> Surface {
        let index = |along: f32| u32::from(along as u8 / CELL).min(7);
        self.surface_in(8 * index(x) + index(y) + 1, x, y)
    }

    #[inline(always)]
    fn surface_in(&self, cell: u32, x: f32, y: f32) -> Surface {
        let (square, [west, south]) = (&self.squares[index(cell)], corner(cell));
        let (u, v) = (x - west, y - south);
        let northern = if square.rising_cut {
            u < v
        } else {
            u + v > SIDE
        };
        let triangle = &square.triangles[usize::from(northern)];
        let mut height = triangle.base + (triangle.slope[0] * u + triangle.slope[1] * v);
        let water = square.water != 0;
        if water {
            height -= depth(square.water, u, v) / triangle.normal.z;
        }
        let Triangle { normal, d, .. } = *triangle;
        let plane = Plane { normal, d, water };
        Surface { height, plane }
    }
}

impl Square {
    fn new(landblock: &Landblock, region: &Region, index: usize) -> Self {
        let (i, j) = (index / 8, index % 8);
        let corners: [_; 4] = array::from_fn(|k| Landblock::corner(i + k / 2, j + k % 2));
        let [sw, nw, se, ne] = corners.map(|corner| {
            let height = region.heights[usize::from(landblock.heights[corner])];
            let possible = Region::HEIGHTS.contains(&height);
            if possible { height } else { 0.0 }
        });
        let on_map = |block: u8, cell| 8 * u32::from(block) + cell as u32;
        let hash = cut_hash(on_map(landblock.id.x(), i), on_map(landblock.id.y(), j));
        let rising_cut = hash >> 31 == 1;
        let planes = if rising_cut {
            [(sw, se - sw, ne - se), (sw, ne - nw, nw - sw)]
        } else {
            [(sw, se - sw, nw - sw), (nw + se - ne, ne - nw, ne - se)]
        };
        let triangles = planes.map(|(base, rise_x, rise_y)| {
            let up = Vec3::new(-rise_x, -rise_y, SIDE);
            let normal = <[f32; 3]>::from(up)
                .map(|c| (f64::from(c) / up.length()) as f32)
                .into();
            let south_west = Vec3::new(i as f32 * SIDE, j as f32 * SIDE, base);
            Triangle {
                normal,
                d: Plane::through(south_west, normal).d,
                base,
                slope: [rise_x / SIDE, rise_y / SIDE],
            }
        });
        let water = (0..4).map(|k| u8::from(landblock.is_water(corners[k])) << k);
        Self {
            triangles,
            rising_cut,
            water: water.sum(),
        }
    }
}

/// The number whose top bit chooses the cut of the cell at (x, y) on the whole map (B33).
fn cut_hash(x: u32, y: u32) -> u32 {
    let factor = x.wrapping_mul(214_614_067).wrapping_add(1_813_693_831);
    y.wrapping_mul(factor)
        .wrapping_sub(x.wrapping_mul(1_109_124_029))
        .wrapping_sub(1_369_149_221)
}

/// The depth at (u, v) metres into a cell that has some water corners (B34).
fn depth(corners: u8, u: f32, v: f32) -> f32 {
    let nearest = 2 * u8::from(u >= SIDE / 2.0) + u8::from(v >= SIDE / 2.0);
    match corners {
        ALL_WATER => 0.9,
        _ if corners >> nearest & 1 == 1 => 0.45,
        _ => 0.1,
    }
}

/// Whether a landblock is to be had.
#[derive(Clone, Copy, Debug)]
pub enum Lookup<'a> {
    /// Here it is.
    Ready(&'a Land),
    /// It is on its way, and bodies wait for it.
    Waiting,
    /// There is none, so the ground there is level (D10).
    Missing,
}

/// The game's ground, from a function that finds each landblock. It is asked only outdoors.
///
/// ```
/// use motion_table::{LandblockBuilder, LandblockId, RegionBuilder};
/// use physics::{Ground, Land, Landblocks, Lookup, Under};
///
/// let ramp = LandblockBuilder::new(LandblockId::new(1, 1)).heights(|i, _| i as u8).build();
/// let land = Land::new(&ramp, &RegionBuilder::new("Ramp").build());
/// let map = Landblocks(|id| if id == land.id() { Lookup::Ready(&land) } else { Lookup::Missing });
/// assert!(matches!(map.under(0x0101_0001, 12.0, 5.0), Under::Land(at) if at.height == 1.0));
/// assert_eq!(map.under(0x0102_0001, 12.0, 5.0), Under::Nothing);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Landblocks<F>(pub F);

impl<'a, F: Fn(LandblockId) -> Lookup<'a>> Ground for Landblocks<F> {
    #[inline(always)]
    fn under(&self, cell: u32, x: f32, y: f32) -> Under {
        if !is_outdoors(cell) {
            return Under::Nothing;
        }
        match self.0(LandblockId::of_cell(cell)) {
            Lookup::Ready(land) => {
                let surface = land.surface_in(cell, x, y);
                if land.sea {
                    Under::Sea(surface)
                } else {
                    Under::Land(surface)
                }
            }
            Lookup::Waiting => Under::Waiting,
            Lookup::Missing => Under::Nothing,
        }
    }
}

#[cfg(test)]
mod tests {
    use motion_table::{LandblockBuilder, RegionBuilder};

    use super::*;

    #[test]
    fn b33_the_cut_comes_from_the_cells_place_on_the_map() {
        let cells = [
            (0, 0),
            (1, 0),
            (0, 1),
            (2039, 2039),
            (0xA9 * 8 + 2, 0xB3 * 8 + 6),
        ];
        assert_eq!(
            cells.map(|(x, y)| cut_hash(x, y)),
            [
                0xAE64_70DB,
                0x6C48_8D1E,
                0x1A7F_3662,
                0x3846_F0E4,
                0xFD27_A8CF
            ]
        );
        let landblock = LandblockBuilder::new(LandblockId::new(0xA9, 0xB3)).build();
        let land = Land::new(&landblock, &RegionBuilder::new("").build());
        let rising = land.squares.iter().filter(|square| square.rising_cut);
        assert_eq!(rising.count(), 35);
    }
}
