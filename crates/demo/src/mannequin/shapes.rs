//! The mannequin's meshes. Each has its origin at its joint, and limbs hang along −z.

use motion_table::{Mesh, MeshId};

use super::skeleton::{ANKLE, FOREARM, HEEL, SHIN, THIGH, TOE, UPPER_ARM};
use crate::loft::{Solid, mesh};

/// Every shape is its own mirror image, so that it serves both sides.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    Pelvis,
    Abdomen,
    Chest,
    Neck,
    Head,
    UpperArm,
    Forearm,
    Hand,
    Thigh,
    Shin,
    Foot,
}

impl Shape {
    pub(super) const ALL: [Self; 11] = [
        Self::Pelvis,
        Self::Abdomen,
        Self::Chest,
        Self::Neck,
        Self::Head,
        Self::UpperArm,
        Self::Forearm,
        Self::Hand,
        Self::Thigh,
        Self::Shin,
        Self::Foot,
    ];

    pub(super) fn id(self) -> MeshId {
        MeshId(0x0100_0001 + self as u32)
    }

    pub(super) fn mesh(self) -> Mesh {
        mesh(self.id(), self.solids())
    }

    fn solids(self) -> Vec<Solid> {
        match self {
            Self::Pelvis => vec![Solid::round(&[
                [-0.085, 0.05, 0.055, -0.005],
                [-0.02, 0.145, 0.095, -0.008],
                [0.05, 0.158, 0.098, -0.005],
                [0.115, 0.135, 0.085, 0.0],
            ])],
            Self::Abdomen => vec![Solid::round(&[
                [-0.03, 0.11, 0.07, 0.0],
                [0.07, 0.122, 0.082, 0.004],
                [0.2, 0.13, 0.085, 0.004],
            ])],
            Self::Chest => vec![Solid::round(&[
                [-0.015, 0.135, 0.09, 0.004],
                [0.13, 0.165, 0.113, 0.014],
                [0.245, 0.182, 0.092, 0.002],
                [0.305, 0.07, 0.052, -0.005],
            ])],
            Self::Neck => vec![Solid::round(&[
                [-0.03, 0.046, 0.046, 0.0],
                [0.09, 0.04, 0.04, 0.0],
            ])],
            Self::Head => vec![
                Solid::round(&[
                    [-0.015, 0.032, 0.035, 0.045],
                    [0.04, 0.066, 0.08, 0.018],
                    [0.13, 0.08, 0.098, 0.004],
                    [0.2, 0.068, 0.084, 0.0],
                    [0.235, 0.032, 0.042, 0.0],
                ]),
                // A nose, to show which way it looks.
                Solid::square(
                    0.0,
                    &[[0.065, 0.015, 0.02, 0.108], [0.13, 0.007, 0.006, 0.099]],
                ),
            ],
            Self::UpperArm => limb(UPPER_ARM, [0.055, 0.046, 0.034]),
            Self::Forearm => limb(FOREARM, [0.038, 0.041, 0.025]),
            Self::Hand => vec![
                Solid::round(&[
                    [-0.15, 0.011, 0.028, 0.0],
                    [-0.085, 0.024, 0.044, 0.0],
                    [-0.03, 0.024, 0.038, 0.0],
                    [0.01, 0.017, 0.021, 0.0],
                ]),
                Solid::square(
                    0.0,
                    &[[-0.095, 0.008, 0.008, 0.062], [-0.03, 0.013, 0.015, 0.028]],
                ),
            ],
            Self::Thigh => limb(THIGH, [0.074, 0.077, 0.048]),
            Self::Shin => limb(SHIN, [0.053, 0.056, 0.031]),
            Self::Foot => {
                let (half_length, middle) = ((TOE - HEEL) / 2.0, (TOE + HEEL) / 2.0);
                vec![Solid::round(&[
                    [-ANKLE, 0.048, half_length, middle],
                    [-0.052, 0.048, half_length - 0.008, middle - 0.006],
                    [-0.015, 0.038, 0.066, 0.016],
                    [0.025, 0.029, 0.034, 0.0],
                ])]
            }
        }
    }
}

/// A tapering limb under a ball joint, from its radii at the top, a third of the way and the end.
fn limb(length: f32, [joint, belly, end]: [f32; 3]) -> Vec<Solid> {
    let ring = |z, radius| [z, radius, radius, 0.0];
    vec![Solid::round(&[
        ring(-length, end),
        ring(-length / 3.0, belly),
        ring(-1.1 * joint, 0.9 * joint),
        ring(-0.4 * joint, joint),
        ring(0.4 * joint, joint),
        ring(joint, 0.45 * joint),
    ])]
}
