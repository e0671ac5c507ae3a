//! All that the library draws of an actor, apart from its place and its pose.

use std::hash::{Hash, Hasher};

use acmotion::records::MeshId;
use acmotion::{Quat, SetupId, TableId, Transform, Vec3};
use serde::Serialize;

/// The steps in which a part fades.
const SHADES: f32 = 32.0;
/// Sizes are rounded to this share of 1, which takes off what rotating them adds.
const PER_SIZE: f32 = 10_000.0;
/// How far a matrix may be from a pose and still count as it: absolutely, and for each metre.
const TOLERANCE: (f64, f64) = (5e-4, 1e-6);

/// What an actor is made from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Body {
    pub(crate) table: Option<TableId>,
    pub(crate) setup: Option<SetupId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Look {
    pub(crate) body: Body,
    /// What its pose is scaled by.
    pub(crate) scale: Real,
    /// Those that are drawn, in order.
    pub(crate) parts: Vec<Part>,
    /// Whether it has no parts to draw for that reason, and not for want of records.
    pub(crate) is_hidden: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Part {
    pub(crate) index: usize,
    pub(crate) mesh: Option<MeshId>,
    pub(crate) opacity: Real,
    pub(crate) size: [Real; 3],
    /// Its [`numbers`] in the film, if its pose does not put it where it is drawn.
    pub(crate) fixed: Option<[Real; 7]>,
}

/// A finite number, which can be a key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Real(pub(crate) f32);

impl Eq for Real {}

impl Hash for Real {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

impl From<f32> for Real {
    fn from(number: f32) -> Self {
        Self(if number.is_finite() {
            number + 0.0
        } else {
            0.0
        })
    }
}

/// An origin, and a rotation with its real part last.
pub(crate) fn numbers(part: Transform) -> [f32; 7] {
    let (at, turn) = (part.origin, part.rotation);
    [at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w]
}

/// The inverse of [`numbers`].
pub(crate) fn transform(numbers: [Real; 7]) -> Transform {
    let [x, y, z, i, j, k, w] = numbers.map(|Real(number)| number);
    let rotation = Quat::new(w, i, j, k).normalized().unwrap_or_default();
    Transform::new(Vec3::new(x, y, z), rotation)
}

impl Part {
    pub(super) fn new(index: usize, mesh: Option<MeshId>, translucency: f32) -> Self {
        Self {
            index,
            mesh,
            opacity: (((1.0 - translucency) * SHADES).round() / SHADES).into(),
            ..Self::default()
        }
    }

    /// The same part, with whatever it takes to get from `posed` to `matrix`.
    pub(super) fn fitted(self, matrix: &[f32; 16], posed: Option<&Transform>) -> Self {
        let columns: [[f32; 4]; 4] = std::array::from_fn(|at| matrix.as_chunks().0[at]);
        let (size, fixed) = match posed.and_then(|&posed| size_on(posed, columns)) {
            Some(size) => (size, None),
            None => {
                let whole = gltf::scene::Transform::Matrix { matrix: columns };
                let ([x, y, z], [i, j, k, w], size) = whole.decomposed();
                let found = transform([x, y, z, i, j, k, w].map(Real::from));
                (size, Some(numbers(found).map(Real::from)))
            }
        };
        Self {
            size: size.map(|size| ((size * PER_SIZE).round() / PER_SIZE).into()),
            fixed,
            ..self
        }
    }
}

/// The size along each axis that makes `posed` into the matrix, if any does.
fn size_on(posed: Transform, columns: [[f32; 4]; 4]) -> Option<[f32; 3]> {
    let [right, ahead, up, origin] = columns.map(|[x, y, z, _]| Vec3::new(x, y, z));
    let agree = |a: Vec3, b: Vec3| (a - b).length() <= TOLERANCE.0 + TOLERANCE.1 * a.length();
    let along = |column: Vec3, axis: [f32; 3]| {
        let axis = posed.rotation * Vec3::from(axis);
        let size = column.x * axis.x + column.y * axis.y + column.z * axis.z;
        agree(column, axis * size).then_some(size)
    };
    agree(origin, posed.origin).then_some([
        along(right, [1.0, 0.0, 0.0])?,
        along(ahead, [0.0, 1.0, 0.0])?,
        along(up, [0.0, 0.0, 1.0])?,
    ])
}
