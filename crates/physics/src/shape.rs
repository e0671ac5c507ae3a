//! What of a model meets the ground (B34).

use motion_table::lanes::extent_or;
use motion_table::{Quat, Setup, SetupFlags, Sphere, Vec3};

use crate::geometry::is_zero;

/// A body's size, with its scale applied. Make it again when the Setup or the scale changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    sphere: Sphere,
    step_down: f32,
    one_sphere: bool,
    free_heading: bool,
}

impl Shape {
    /// The shape of a body with no Setup or no sphere, at any scale: a ball of radius 0.1 that
    /// stands on its origin (B40, D13). It steps down as far as a single sphere can.
    pub const DEFAULT: Self = Self {
        sphere: Sphere {
            centre: Vec3::new(0.0, 0.0, 0.1),
            radius: 0.1,
        },
        step_down: 0.2,
        one_sphere: true,
        free_heading: false,
    };

    /// The shape of a model at a scale.
    pub fn of(setup: &Setup, scale: f32) -> Self {
        let free_heading = setup.flags.contains(SetupFlags::FREE_HEADING);
        Self::new(&setup.spheres, setup.step_down_height, free_heading, scale)
    }

    /// A shape from a model's unscaled figures. A size that is NaN or absurd counts as 0, and such
    /// a scale as 1, as they do in a pose.
    pub fn new(spheres: &[Sphere], step_down: f32, free_heading: bool, scale: f32) -> Self {
        let Some(first) = spheres.first() else {
            return Self {
                free_heading,
                ..Self::DEFAULT
            };
        };
        let scaled = |size| extent_or(size, 0.0) * extent_or(scale, 1.0);
        Self {
            sphere: Sphere {
                centre: <[f32; 3]>::from(first.centre).map(scaled).into(),
                radius: scaled(first.radius).abs(),
            },
            step_down: scaled(step_down).abs(),
            one_sphere: spheres.len() == 1,
            free_heading,
        }
    }

    /// The first sphere, in the body's own axes.
    #[inline]
    pub fn sphere(&self) -> Sphere {
        self.sphere
    }

    /// The deepest step that it walks down.
    #[inline]
    pub fn step_down(&self) -> f32 {
        self.step_down
    }

    /// Whether it takes a step's whole turn even when its move is cut short (B35).
    #[inline]
    pub fn has_free_heading(&self) -> bool {
        self.free_heading
    }

    /// From the origin to the first sphere's centre, in world axes.
    #[inline]
    pub fn centre(&self, rotation: Quat) -> Vec3 {
        if self.is_on_axis(rotation, rotation) {
            self.sphere.centre
        } else {
            rotation * self.sphere.centre
        }
    }

    /// The same, if it is the same all through a turn.
    #[inline(always)]
    pub(crate) fn fixed_centre(&self, from: Quat, to: Quat) -> Option<Vec3> {
        if self.is_on_axis(from, to) {
            Some(self.sphere.centre)
        } else {
            (from == to).then(|| to * self.sphere.centre)
        }
    }

    /// Nearly every body stays upright, with its sphere on its axis.
    #[inline(always)]
    fn is_on_axis(&self, from: Quat, to: Quat) -> bool {
        let Vec3 { x, y, .. } = self.sphere.centre;
        is_zero(&[x, y, from.x, from.y, to.x, to.y])
    }

    /// From the origin to the foot, in world axes (B34).
    #[inline(always)]
    pub fn foot(&self, rotation: Quat) -> Vec3 {
        let mut foot = self.centre(rotation);
        foot.z -= self.sphere.radius;
        foot
    }

    /// How far down it probes while it walks (B36).
    #[inline(always)]
    pub(crate) fn walking_reach(&self) -> f32 {
        self.reach(self.step_down)
    }

    /// How far down it probes when it would like to probe by `wanted` (B36).
    #[inline(always)]
    pub(crate) fn reach(&self, wanted: f32) -> f32 {
        if self.one_sphere && wanted > 2.0 * self.sphere.radius {
            0.5 * self.sphere.radius
        } else {
            wanted
        }
    }
}

impl Default for Shape {
    fn default() -> Self {
        Self::DEFAULT
    }
}
