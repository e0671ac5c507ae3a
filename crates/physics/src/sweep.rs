//! The seam at which a host can bring its own collision (B41).

use motion_table::{LandblockId, Position, Vec3};

use crate::geometry::is_unit;
use crate::{Body, Level, Plane, Shape, State};

/// What a body meets on its way (B41). [`Level`] and [`Terrain`](crate::Terrain) are two; a host
/// with buildings or solid objects writes its own, which may call those.
///
/// ```
/// use motion_table::Vec3;
/// use physics::{Halt, Level, Report, Request, Sweep};
///
/// /// Level ground, with a wall along x = 10.
/// struct Yard;
///
/// impl Sweep for Yard {
///     fn sweep(&self, request: &Request) -> Result<Report, Halt> {
///         let mut report = Level.sweep(request)?;
///         if report.position.origin.x > 10.0 {
///             report.position.origin.x = 10.0;
///             (report.hit_normal, report.hit_world) = (Some(Vec3::new(-1.0, 0.0, 0.0)), true);
///         }
///         Ok(report)
///     }
/// }
/// ```
#[doc(alias = "CTransition")]
pub trait Sweep {
    /// Takes a body from `request.from` as near to `request.to` as it can go.
    fn sweep(&self, request: &Request) -> Result<Report, Halt>;

    /// Puts a body at or near `request.to`, wherever it was (B40). By default it stands just there.
    fn place(&self, request: &Request) -> Result<Report, Halt> {
        Level.place(request)
    }

    /// Whether a body that rests at `position` must be on a floor that this sweep does not know
    /// (D11). By default it knows them all.
    fn is_raised(&self, _position: &Position, _shape: &Shape) -> bool {
        false
    }
}

/// What a [`Sweep`] is asked.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Request<'a> {
    /// Where the body is. For placing, it is `to`.
    pub from: Position,
    /// Where it wants to be, in the same landblock's coordinates.
    pub to: Position,
    /// Its velocity, ground flags, plane, wall and stuck count.
    pub body: &'a Body,
    /// Its size.
    pub shape: &'a Shape,
    /// Its state word.
    pub state: State,
    /// Whether it is gliding to a server's position.
    pub gliding: bool,
}

/// What a [`Sweep`] found. One with a number that is not finite, or a normal that is not of unit
/// length, counts as a failure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Report {
    /// The final cell and frame.
    pub position: Position,
    /// What it ends up touching.
    pub plane: Option<Plane>,
    /// The unit normal of what it hit, to bounce from.
    pub hit_normal: Option<Vec3>,
    /// The level unit normal of what its next step should slide along.
    pub wall: Option<Vec3>,
    /// Whether it hit the world (B28).
    pub hit_world: bool,
    /// The id of the first object that it hit, of those that do not ignore collisions (B28).
    pub hit_object: Option<u32>,
    /// Whether it was blocked while it touched something, which takes away its velocity (B38).
    pub stopped: bool,
    /// Its new stuck count, from 0 to 3 (B38).
    pub stuck_count: u8,
    /// Whether the ground under it is only D10's.
    pub(crate) over_level: bool,
}

impl Report {
    /// A body that has reached `position`, and touches nothing.
    #[inline]
    pub const fn new(position: Position) -> Self {
        Self {
            position,
            plane: None,
            hit_normal: None,
            wall: None,
            hit_world: false,
            hit_object: None,
            stopped: false,
            stuck_count: 0,
            over_level: false,
        }
    }

    /// Itself, if a body can safely take it on.
    pub(crate) fn checked(mut self) -> Result<Self, Halt> {
        self.position.rotation = self.position.rotation.normalized().ok_or(Halt::Failed)?;
        let sound = self.position.origin.is_finite()
            && self.plane.is_none_or(|plane| plane.is_valid())
            && self.hit_normal.is_none_or(is_unit)
            && self.wall.is_none_or(is_unit);
        if sound { Ok(self) } else { Err(Halt::Failed) }
    }
}

/// Why a body has not moved, and settles nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    /// It wanted to move by no more than ε (B26).
    #[error("it has nowhere to go")]
    Still,
    /// It can make no headway, or cannot be placed there.
    #[error("it cannot go there")]
    Failed,
    /// The ground that it needs is on its way.
    #[error("landblock {0} is not loaded yet")]
    Waiting(LandblockId),
}
