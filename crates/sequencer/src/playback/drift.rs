//! The queue's own velocity and omega, and the root motion that an advance gathers (P14-P17).

use motion_table::lanes::{Point, Rotor};
use motion_table::{Quat, Vec3};

use crate::SMALL;

/// Root motion being gathered.
#[derive(Clone, Copy, Debug)]
pub(super) struct Offset {
    pub(super) origin: Point,
    pub(super) rotation: Rotor,
    /// Most steps never turn, and then need no quaternion arithmetic.
    turned: bool,
}

impl Offset {
    pub(super) const IDENTITY: Self = Self {
        origin: Point::ZERO,
        rotation: Rotor::IDENTITY,
        turned: false,
    };

    /// A step in the axes that the offset has reached, as the object's own axes see it.
    #[inline(always)]
    pub(super) fn rotated(&self, step: Point) -> Point {
        if self.turned {
            self.rotation.rotate(step)
        } else {
            step
        }
    }

    /// Turns by a unit rotation.
    #[inline(always)]
    pub(super) fn turn(&mut self, by: Rotor) {
        self.rotation = if self.turned {
            self.rotation.then_unit(by)
        } else {
            by
        };
        self.turned = true;
    }

    /// P16: the shift is not rotated by the offset so far.
    #[inline(always)]
    pub(super) fn drift(&mut self, span: Option<Span>) {
        if let Some(Span { shift, turn }) = span {
            self.origin.0 += shift.0;
            self.turn(turn);
        }
    }
}

/// What drifting does in some span of time.
#[derive(Clone, Copy)]
pub(super) struct Span {
    shift: Point,
    turn: Rotor,
}

/// One velocity and one omega for the whole queue (P7).
#[derive(Clone, Debug, Default)]
pub(crate) struct Drift {
    velocity: Vec3,
    omega: Vec3,
    /// The last slice's turn and its length, or 0: a node's slices are alike, and sines are dear.
    slice_turn: Quat,
    slice_seconds: f32,
    active: bool,
}

impl Drift {
    #[inline]
    pub(crate) fn velocity(&self) -> Vec3 {
        self.velocity
    }

    #[inline]
    pub(crate) fn omega(&self) -> Vec3 {
        self.omega
    }

    #[inline]
    pub(crate) fn is_zero(&self) -> bool {
        !self.active
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, velocity: impl Into<Point>, omega: impl Into<Point>) {
        let (velocity, omega) = (velocity.into(), omega.into());
        (self.velocity, self.omega) = (velocity.into(), omega.into());
        self.active = !velocity.both_zero(omega);
        self.slice_seconds = 0.0;
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, velocity: Point, omega: Point) {
        self.set(
            Point::from(self.velocity) + velocity,
            Point::from(self.omega) + omega,
        );
    }

    /// The travel and the turn that the drift adds in this time (P16).
    #[inline]
    pub(super) fn span(&self, seconds: f32) -> Option<Span> {
        self.active
            .then(|| self.span_with(seconds, self.turn_in(seconds)))
    }

    /// P17: a drift for one frame at `rate`, backwards if time runs backwards.
    #[inline(always)]
    pub(super) fn slice(&mut self, rate: f32, backwards: bool) -> Option<Span> {
        if !self.active || rate.abs() <= SMALL {
            return None;
        }
        let seconds = if backwards { -1.0 } else { 1.0 } / rate.abs();
        if seconds.to_bits() != self.slice_seconds.to_bits() {
            (self.slice_seconds, self.slice_turn) = (seconds, self.turn_in(seconds));
        }
        Some(self.span_with(seconds, self.slice_turn))
    }

    #[inline(always)]
    fn span_with(&self, seconds: f32, turn: Quat) -> Span {
        Span {
            shift: Point::from(self.velocity) * seconds,
            turn: turn.into(),
        }
    }

    /// The rotation that the spin makes in this time (P15).
    #[cold]
    fn turn_in(&self, seconds: f32) -> Quat {
        let turn = self.omega * seconds;
        let turns = (SMALL..f32::INFINITY).contains(&(turn.length() as f32));
        if turns {
            Quat::from_rotation_vector(turn)
        } else {
            Quat::IDENTITY
        }
    }
}
