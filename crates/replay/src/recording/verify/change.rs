//! How a pose changed over an interval, and how far apart two such changes are.

use std::f64::consts::{PI, TAU};

use acmotion::{Position, Quat, Transform, Vec3};
use serde::Serialize;

/// The rise or drift, in metres, above which the ground was not flat or something was in the way.
pub(super) const UNEVEN: f64 = 0.005;

/// A change of pose, in the axes that the player had before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Change {
    /// Metres to the right.
    pub right: f64,
    /// Metres ahead.
    pub forward: f64,
    /// Metres up.
    pub up: f64,
    /// Radians to the left, within half a turn.
    pub yaw: f64,
}

impl Change {
    /// The change from one position to another, across landblocks (M3).
    pub fn between(from: Position, to: Position) -> Self {
        let back = from.rotation.normalized().unwrap_or_default().conjugate();
        let offset = from.location().offset_to(to.location());
        Transform::new(back * offset, back * to.rotation).into()
    }

    /// The distance along a slope that projects to this change, as on flat ground it would have
    /// been all forward.
    pub(super) fn along_slope(self) -> f64 {
        let Self {
            right, forward, up, ..
        } = self;
        if up > 0.0 {
            (right * right + forward * forward + up * up) / forward
        } else {
            forward
        }
    }
}

impl From<Transform> for Change {
    fn from(Transform { origin, rotation }: Transform) -> Self {
        let (Vec3 { x, y, z }, Quat { w, z: about_z, .. }) = (origin, rotation);
        Self {
            right: x.into(),
            forward: y.into(),
            up: z.into(),
            yaw: within_half_a_turn(2.0 * libm::atan2(about_z.into(), w.into())),
        }
    }
}

fn within_half_a_turn(radians: f64) -> f64 {
    (radians + PI).rem_euclid(TAU) - PI
}

/// Which parts of a change are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    /// Right, forward and yaw: on level ground or downhill.
    Level,
    /// Forward, along the slope, and yaw.
    Uphill,
    /// Yaw alone: the body is turning on a slope, or flying or sliding over unknown ground.
    Yaw,
    /// Right, forward, up and yaw: in a jump that has not ended.
    Flight,
    /// Right, forward and yaw: landing at the height that it left, or sliding on from there.
    Slide,
}

/// How far the library's change is from the client's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Residual {
    /// Metres.
    pub distance: f64,
    /// Radians.
    pub yaw: f64,
}

impl Residual {
    /// The largest residual that is still near.
    pub(super) const NEAR: Self = Self {
        distance: 0.07,
        yaw: 0.04,
    };

    pub(super) fn is_within(self, limit: Self) -> bool {
        self.distance <= limit.distance && self.yaw <= limit.yaw
    }

    /// Both parts in one number, to rank residuals by.
    pub(super) fn size(self) -> f64 {
        self.distance / Self::NEAR.distance + self.yaw / Self::NEAR.yaw
    }
}

impl Measure {
    /// Whether the body moves with time, and not only in whole frames.
    pub(super) fn is_smooth(self) -> bool {
        matches!(self, Self::Flight | Self::Slide)
    }

    /// The largest residual that is still exact.
    pub(super) fn tolerance(self) -> Residual {
        Residual {
            distance: if self == Self::Uphill { 0.005 } else { 0.001 },
            yaw: 0.0005,
        }
    }

    pub(super) fn residual(self, reported: Change, played: Change) -> Residual {
        let across = libm::hypot(
            played.right - reported.right,
            played.forward - reported.forward,
        );
        Residual {
            distance: match self {
                Self::Level | Self::Slide => across,
                Self::Flight => libm::hypot(across, played.up - reported.up),
                Self::Uphill => (played.along_slope() - reported.along_slope()).abs(),
                Self::Yaw => 0.0,
            },
            yaw: within_half_a_turn(played.yaw - reported.yaw).abs(),
        }
    }
}
