//! Where things are (M3, M5).

use wide::u32x4;

use crate::lanes::{Point, Rotor};
use crate::{Quat, Transform, Vec3};

/// The side of a landblock, in metres.
const LANDBLOCK: f64 = 192.0;
/// The side of an outdoor cell. A landblock has 8 by 8, numbered from 1, column by column.
const CELL: f64 = 24.0;

/// A point in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Location {
    /// The cell. Its top two bytes are the landblock's x and y.
    pub cell: u32,
    /// Metres from the landblock's corner.
    pub origin: Vec3,
}

impl Location {
    /// The vector from here to `other`, across landblocks (M3).
    #[inline(always)]
    pub fn offset_to(self, other: Self) -> Vec3 {
        let [x, y, z] = self.wide_offset_to(other);
        Vec3::new(x as f32, y as f32, z as f32)
    }

    /// The straight-line distance to `other` (M4).
    #[inline]
    pub fn distance_to(self, other: Self) -> f64 {
        let [x, y, z] = self.wide_offset_to(other);
        (x * x + y * y + z * z).sqrt()
    }

    /// Whether the cell is inside a building or a dungeon (O3).
    #[inline]
    pub fn is_indoors(self) -> bool {
        self.cell & 0xFFFF >= 0x100
    }

    #[inline]
    fn wide_offset_to(self, other: Self) -> [f64; 3] {
        let ([from_x, from_y, ..], [to_x, to_y, ..]) =
            (self.cell.to_be_bytes(), other.cell.to_be_bytes());
        let blocks = |from: u8, to: u8| LANDBLOCK * (f64::from(to) - f64::from(from));
        let along = |from: f32, to: f32| f64::from(to) - f64::from(from);
        [
            along(self.origin.x, other.origin.x) + blocks(from_x, to_x),
            along(self.origin.y, other.origin.y) + blocks(from_y, to_y),
            along(self.origin.z, other.origin.z),
        ]
    }
}

/// A point in the world and a facing.
///
/// ```
/// # use motion_table::{Position, Vec3};
/// let start = Position { cell: 0xA9B4_0001, ..Position::default() };
/// let north = start.moved(Vec3::new(0.0, 200.0, 0.0).into()).in_own_cell();
/// assert_eq!((north.cell, north.origin.y), (0xA9B5_0001, 8.0));
/// assert_eq!(start.location().distance_to(north.location()), 200.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    /// The cell. Its top two bytes are the landblock's x and y.
    pub cell: u32,
    /// Metres from the landblock's corner.
    pub origin: Vec3,
    /// The facing.
    pub rotation: Quat,
}

impl Position {
    /// The point without the facing.
    #[inline]
    pub fn location(self) -> Location {
        Location {
            cell: self.cell,
            origin: self.origin,
        }
    }

    /// The origin and rotation within the landblock.
    #[inline]
    pub fn transform(self) -> Transform {
        Transform::new(self.origin, self.rotation)
    }

    /// This position after a step's offset, in the same cell (P14). An offset that would overflow
    /// the origin only turns it.
    #[inline(always)]
    #[must_use]
    pub fn moved(mut self, offset: Transform) -> Self {
        self.move_by(offset);
        self
    }

    /// [`moved`](Self::moved), in place.
    #[inline(always)]
    pub fn move_by(&mut self, offset: Transform) {
        let (rotation, turn) = (Rotor::from(self.rotation), Rotor::from(offset.rotation));
        let stride = Point::from(offset.origin);
        if !stride.both_zero(Point::ZERO) {
            let origin = Point::from(self.origin) + rotation.rotate(stride);
            if origin.is_finite() {
                self.origin = origin.into();
            }
        }
        if !turn.is_identity() {
            self.rotation = rotation.then(turn).into();
        }
    }

    /// The same place, measured from the corner of another cell's landblock.
    #[inline(always)]
    #[must_use]
    pub fn seen_from(self, cell: u32) -> Self {
        let corner = Location {
            cell,
            origin: Vec3::ZERO,
        };
        Self {
            cell,
            origin: corner.offset_to(self.location()),
            ..self
        }
    }

    /// The same point named by the outdoor cell that it lies in, as a server expects it. Indoors,
    /// or off the edge of the map, it is unchanged.
    #[must_use]
    pub fn in_own_cell(self) -> Self {
        let axis = |block: u8, along: f32| {
            let metres = f64::from(block) * LANDBLOCK + f64::from(along);
            let inside = metres.rem_euclid(LANDBLOCK);
            let on_map = (0.0..255.0 * LANDBLOCK).contains(&metres);
            on_map.then_some((
                (metres / LANDBLOCK) as u8,
                (inside / CELL) as u8,
                inside as f32,
            ))
        };
        let [block_x, block_y, ..] = self.cell.to_be_bytes();
        match (axis(block_x, self.origin.x), axis(block_y, self.origin.y)) {
            (Some((block_x, column, x)), Some((block_y, row, y)))
                if !self.location().is_indoors() =>
            {
                Self {
                    cell: u32::from_be_bytes([block_x, block_y, 0, column * 8 + row + 1]),
                    origin: Vec3 {
                        x,
                        y,
                        ..self.origin
                    },
                    ..self
                }
            }
            _ => self,
        }
    }

    /// Whether it has the same bits as `other`, which is quicker to tell than `==`.
    #[inline(always)]
    pub fn is_identical(&self, other: &Self) -> bool {
        let rotation = |at: &Self| <[f32; 4]>::from(at.rotation).map(f32::to_bits);
        let place = |at: &Self| {
            [
                at.cell,
                at.origin.x.to_bits(),
                at.origin.y.to_bits(),
                at.origin.z.to_bits(),
            ]
        };
        let differences = |a: [u32; 4], b: [u32; 4]| u32x4::from(a) ^ u32x4::from(b);
        (differences(rotation(self), rotation(other)) | differences(place(self), place(other)))
            == u32x4::ZERO
    }

    /// Whether no number is NaN or infinite.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.transform().is_finite()
    }
}
