//! Which outdoor cell a point is in (B30).

use motion_table::{Position, Vec3};

use crate::geometry::EPSILON;

/// The side of a land cell, in metres.
pub(crate) const CELL: u8 = 24;
/// The side of a landblock, in metres.
pub(crate) const LANDBLOCK: f32 = 192.0;
/// The side of the map, in landblocks.
const MAP: f64 = 255.0;

/// Whether this is a land cell. Any other has no bounds, and a body in it stays in it.
#[inline(always)]
pub(crate) fn is_outdoors(cell: u32) -> bool {
    (cell & 0xFFFF).wrapping_sub(1) < 64
}

/// Whether a position has no need to be [`normalized`]: it lies in the land cell that it names, or
/// names none. This is cheap enough to ask after every step.
#[inline(always)]
pub fn is_in_its_cell(position: &Position) -> bool {
    !is_outdoors(position.cell) || lies_in(position.cell, position.origin.x, position.origin.y)
}

/// Whether `cell` is a land cell, and has this point of its landblock.
#[inline(always)]
pub(crate) fn lies_in(cell: u32, x: f32, y: f32) -> bool {
    // The bits of the floats from +0 upwards are in order, and those of any other are higher.
    let within = |along: f32| along.to_bits() < f32::from(CELL).to_bits();
    let [west, south] = corner(cell);
    is_outdoors(cell) && within(x - west) && within(y - south)
}

/// Which of its landblock's 64 a land cell is, from 0.
#[inline(always)]
pub(crate) fn index(cell: u32) -> usize {
    cell.wrapping_sub(1) as usize % 64
}

/// The south-west corner of a land cell, in its landblock.
#[inline(always)]
pub(crate) fn corner(cell: u32) -> [f32; 2] {
    const CORNERS: [[f32; 2]; 64] = {
        let (mut corners, mut index) = ([[0.0; 2]; 64], 0);
        while index < 64 {
            corners[index as usize] = [(index / 8 * CELL) as f32, (index % 8 * CELL) as f32];
            index += 1;
        }
        corners
    };
    CORNERS[index(cell)]
}

/// The same point, named by the land cell that it lies in (B30). A position indoors is unchanged.
/// There is none off the map, or if the cell's number is that of no cell, as cell 0's is.
///
/// ```
/// # use motion_table::{Position, Vec3};
/// let origin = Vec3::new(193.0, 20.0, 0.0);
/// let east = physics::normalized(Position { cell: 0xA9B3_0001, origin, ..Position::default() });
/// assert_eq!(east.map(|east| (east.cell, east.origin.x)), Some((0xAAB3_0001, 1.0)));
/// ```
pub fn normalized(mut position: Position) -> Option<Position> {
    match position.cell & 0xFFFF {
        0 | 0x41..=0xFF | 0xFFFE => return None,
        0x100..=0xFFFD => return Some(position),
        _ => {}
    }
    let Vec3 { x, y, z } = position.origin;
    let spot = Spot::on_the_map(position.cell, x, y)?;
    (position.cell, position.origin) = (spot.cell, Vec3::new(spot.x, spot.y, z));
    Some(position)
}

/// A point over the ground, in the cell and the landblock that it lies in.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub(crate) cell: u32,
    pub(crate) x: f32,
    pub(crate) y: f32,
    /// What takes a point from the old landblock's coordinates to this one's.
    pub(crate) shift: Vec3,
}

impl Spot {
    /// The spot under `point`, which is in the coordinates of `cell`'s landblock; none off the map.
    #[inline]
    pub(crate) fn under(cell: u32, Vec3 { x, y, .. }: Vec3) -> Option<Self> {
        if is_outdoors(cell) {
            return Self::on_the_map(cell, x, y);
        }
        let shift = Vec3::ZERO;
        Some(Self { cell, x, y, shift })
    }

    fn on_the_map(cell: u32, x: f32, y: f32) -> Option<Self> {
        let [block_x, block_y, ..] = cell.to_be_bytes();
        let ((block_x, x, shift_x), (block_y, y, shift_y)) = (axis(block_x, x)?, axis(block_y, y)?);
        let number = 8 * (x as u8 / CELL) + y as u8 / CELL + 1;
        Some(Self {
            cell: u32::from_be_bytes([block_x, block_y, 0, number]),
            x,
            y,
            shift: Vec3::new(shift_x, shift_y, 0.0),
        })
    }
}

/// The landblock, the coordinate within it, and what was added to the coordinate.
#[inline]
fn axis(block: u8, along: f32) -> Option<(u8, f32, f32)> {
    let along = if along.abs() < EPSILON { 0.0 } else { along };
    let blocks = if (0.0..LANDBLOCK).contains(&along) {
        0.0
    } else {
        libm::floor(f64::from(along) / f64::from(LANDBLOCK))
    };
    let (block, shift) = (f64::from(block) + blocks, blocks as f32 * -LANDBLOCK);
    (0.0..MAP)
        .contains(&block)
        .then_some((block as u8, along + shift, shift))
}
