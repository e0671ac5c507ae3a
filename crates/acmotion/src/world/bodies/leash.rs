//! The leash, which slows an object that has gone far since the server last said where it is (O17).

use interpreter::Location;
use motion_table::Vec3;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[doc(alias = "ConstraintManager")]
pub(super) struct Leash {
    /// The metres that it has let out.
    length: f32,
    indoors: bool,
}

impl Leash {
    pub(super) fn armed(here: Location, length: f32) -> Self {
        Self {
            length: length.min(f32::MAX),
            indoors: here.is_indoors(),
        }
    }

    /// The lengths at which it begins to pull, and at which it holds fast.
    fn bounds(self) -> (f32, f32) {
        if self.indoors {
            (5.0, 20.0)
        } else {
            (10.0, 50.0)
        }
    }

    /// As much of a step's translation as it allows.
    #[inline]
    pub(super) fn let_out(&mut self, mut translation: Vec3, in_contact: bool) -> Vec3 {
        if !translation.is_finite() {
            return Vec3::ZERO;
        }
        let (slack, most) = self.bounds();
        if in_contact && self.length > slack {
            translation = translation * ((most - self.length) / (most - slack)).max(0.0);
        }
        self.length = (self.length + translation.length() as f32).min(f32::MAX);
        translation
    }

    pub(super) fn is_taut(self) -> bool {
        self.length > 0.9 * self.bounds().1
    }

    pub(super) fn is_valid(self) -> bool {
        (0.0..=f32::MAX).contains(&self.length)
    }
}
