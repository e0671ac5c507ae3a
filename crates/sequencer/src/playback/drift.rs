//! The queue's own velocity and omega, and the root motion that an advance gathers (P14-P17).

use motion_table::{Quat, Transform, Vec3};

use crate::SMALL;
use crate::rig::Frame;

/// Root motion being gathered.
#[derive(Clone, Copy, Debug)]
pub(super) struct Offset {
    pub(super) transform: Transform,
    /// Most steps never turn, and then need no quaternion arithmetic.
    turned: bool,
}

impl Offset {
    pub(super) const IDENTITY: Self = Self {
        transform: Transform::IDENTITY,
        turned: false,
    };

    /// P14.
    #[inline(always)]
    pub(super) fn add(&mut self, frame: &Frame) {
        if frame.moves {
            self.transform.origin += self.rotated(frame.step.origin);
        }
        if frame.turns {
            self.turn(frame.step.rotation);
        }
    }

    /// P14: the exact inverse of `add`, so the translation uses the new rotation.
    #[inline(always)]
    pub(super) fn take_away(&mut self, frame: &Frame) {
        if frame.turns {
            self.turn(frame.step.rotation.conjugate());
        }
        if frame.moves {
            self.transform.origin -= self.rotated(frame.step.origin);
        }
    }

    #[inline(always)]
    fn rotated(&self, v: Vec3) -> Vec3 {
        if self.turned {
            self.transform.rotation * v
        } else {
            v
        }
    }

    #[inline(always)]
    fn turn(&mut self, by: Quat) {
        let product = if self.turned {
            self.transform.rotation * by
        } else {
            by
        };
        if let Some(rotation) = product.normalized() {
            self.transform.rotation = rotation;
            self.turned = true;
        }
    }
}

/// One velocity and one omega for the whole queue (P7).
#[derive(Clone, Debug, Default)]
pub(crate) struct Drift {
    velocity: Vec3,
    omega: Vec3,
    /// The last slice's length and turn: a node's slices are all alike, and sines are dear.
    /// A length of 0 means that none is cached.
    slice_seconds: f32,
    slice_turn: Option<Quat>,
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

    #[inline]
    pub(crate) fn set(&mut self, velocity: Vec3, omega: Vec3) {
        (self.velocity, self.omega) = (velocity, omega);
        self.active = velocity != Vec3::ZERO || omega != Vec3::ZERO;
        self.slice_seconds = 0.0;
    }

    #[inline]
    pub(crate) fn add(&mut self, velocity: Vec3, omega: Vec3) {
        self.set(self.velocity + velocity, self.omega + omega);
    }

    /// P16.
    pub(super) fn apply(&self, offset: &mut Offset, seconds: f32) {
        if self.active {
            self.shift_and_turn(offset, seconds, self.turn_in(seconds));
        }
    }

    /// P17: a drift for one frame at `rate`, backwards if time runs backwards.
    #[inline(always)]
    pub(super) fn slice(&mut self, offset: &mut Offset, rate: f32, backwards: bool) {
        if !self.active || rate.abs() <= SMALL {
            return;
        }
        let seconds = if backwards { -1.0 } else { 1.0 } / rate.abs();
        if seconds != self.slice_seconds {
            (self.slice_seconds, self.slice_turn) = (seconds, self.turn_in(seconds));
        }
        self.shift_and_turn(offset, seconds, self.slice_turn);
    }

    #[inline(always)]
    fn shift_and_turn(&self, offset: &mut Offset, seconds: f32, turn: Option<Quat>) {
        // P16: the velocity is not rotated by the offset so far.
        offset.transform.origin += self.velocity * seconds;
        if let Some(turn) = turn {
            offset.turn(turn);
        }
    }

    /// P15.
    #[inline(never)]
    fn turn_in(&self, seconds: f32) -> Option<Quat> {
        let turn = self.omega * seconds;
        let angle = turn.length() as f32;
        (angle >= SMALL && angle.is_finite()).then(|| Quat::from_rotation_vector(turn))
    }
}
