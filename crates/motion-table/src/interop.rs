//! Conversions and comparisons for the maths types.

use approx::{AbsDiffEq, RelativeEq, UlpsEq};

use crate::{Quat, Transform, Vec3};

/// A translation with no rotation.
impl From<Vec3> for Transform {
    #[inline]
    fn from(origin: Vec3) -> Self {
        Self::new(origin, Quat::IDENTITY)
    }
}

/// A rotation about the origin.
impl From<Quat> for Transform {
    #[inline]
    fn from(rotation: Quat) -> Self {
        Self::new(Vec3::ZERO, rotation)
    }
}

/// From `[x, y, z, qw, qx, qy, qz]`.
impl From<[f32; 7]> for Transform {
    #[inline]
    fn from([x, y, z, rotation @ ..]: [f32; 7]) -> Self {
        Self::new(Vec3::new(x, y, z), rotation.into())
    }
}

/// As `[x, y, z, qw, qx, qy, qz]`.
impl From<Transform> for [f32; 7] {
    #[inline]
    fn from(
        Transform {
            origin: o,
            rotation: q,
        }: Transform,
    ) -> Self {
        [o.x, o.y, o.z, q.w, q.x, q.y, q.z]
    }
}

macro_rules! compare_by_component {
    ($($type:ty => $array:ty),*) => {$(
        /// Component by component, so a quaternion differs from its negation.
        impl AbsDiffEq for $type {
            type Epsilon = f32;

            fn default_epsilon() -> f32 {
                f32::default_epsilon()
            }

            fn abs_diff_eq(&self, other: &Self, epsilon: f32) -> bool {
                <$array>::from(*self)[..].abs_diff_eq(&<$array>::from(*other), epsilon)
            }
        }

        impl RelativeEq for $type {
            fn default_max_relative() -> f32 {
                f32::default_max_relative()
            }

            fn relative_eq(&self, other: &Self, epsilon: f32, relative: f32) -> bool {
                <$array>::from(*self)[..].relative_eq(&<$array>::from(*other), epsilon, relative)
            }
        }

        impl UlpsEq for $type {
            fn default_max_ulps() -> u32 {
                f32::default_max_ulps()
            }

            fn ulps_eq(&self, other: &Self, epsilon: f32, ulps: u32) -> bool {
                <$array>::from(*self)[..].ulps_eq(&<$array>::from(*other), epsilon, ulps)
            }
        }
    )*};
}

compare_by_component!(Vec3 => [f32; 3], Quat => [f32; 4], Transform => [f32; 7]);

#[cfg(feature = "mint")]
mod with_mint {
    use mint::{IntoMint, Quaternion, Vector3};

    use crate::{Quat, Vec3};

    impl From<Vector3<f32>> for Vec3 {
        fn from(v: Vector3<f32>) -> Self {
            Self::new(v.x, v.y, v.z)
        }
    }

    impl From<Vec3> for Vector3<f32> {
        fn from(Vec3 { x, y, z }: Vec3) -> Self {
            Self { x, y, z }
        }
    }

    impl IntoMint for Vec3 {
        type MintType = Vector3<f32>;
    }

    impl From<Quaternion<f32>> for Quat {
        fn from(Quaternion { v, s }: Quaternion<f32>) -> Self {
            Self::new(s, v.x, v.y, v.z)
        }
    }

    impl From<Quat> for Quaternion<f32> {
        fn from(Quat { w, x, y, z }: Quat) -> Self {
            Self {
                v: Vector3 { x, y, z },
                s: w,
            }
        }
    }

    impl IntoMint for Quat {
        type MintType = Quaternion<f32>;
    }
}
