//! Closed, flat-shaded solids made by stacking outlines along z.

use motion_table::{Mesh, MeshId, Polygon, Vec3, Vertex};

use crate::geometry::unit;

/// Corners in the square from −1 to 1, anticlockwise from above.
type Outline = &'static [(f32, f32)];

const SQUARE: Outline = &[(1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
const OCTAGON: Outline = &[
    (1.0, -0.45),
    (1.0, 0.45),
    (0.45, 1.0),
    (-0.45, 1.0),
    (-1.0, 0.45),
    (-1.0, -0.45),
    (-0.45, -1.0),
    (0.45, -1.0),
];

/// A cross-section: its height, half its width, half its depth, and the y of its centre.
pub(crate) type Ring = [f32; 4];

/// A solid, as faces whose corners run anticlockwise when seen from outside.
pub(crate) struct Solid(Vec<Vec<Vec3>>);

impl Solid {
    /// An eight-sided solid through rings listed from the bottom up.
    pub(crate) fn round(rings: &[Ring]) -> Self {
        Self::loft(OCTAGON, 0.0, rings)
    }

    /// A four-sided solid through rings listed from the bottom up, and centred on `x`.
    pub(crate) fn square(x: f32, rings: &[Ring]) -> Self {
        Self::loft(SQUARE, x, rings)
    }

    /// A box between two opposite corners, the lesser first.
    pub(crate) fn block(low: [f32; 3], high: [f32; 3]) -> Self {
        let (low, high) = (Vec3::from(low), Vec3::from(high));
        let (centre, half) = ((low + high) * 0.5, (high - low) * 0.5);
        Self::square(
            centre.x,
            &[low.z, high.z].map(|z| [z, half.x, half.y, centre.y]),
        )
    }

    fn loft(outline: Outline, x: f32, rings: &[Ring]) -> Self {
        let corners = |&[z, width, depth, y]: &Ring| -> Vec<Vec3> {
            outline
                .iter()
                .map(|&(u, v)| Vec3::new(x + u * width, y + v * depth, z))
                .collect()
        };
        let rings: Vec<_> = rings.iter().map(corners).collect();
        let bottom = rings[0].iter().rev().copied().collect();
        let mut faces = vec![bottom, rings[rings.len() - 1].clone()];
        for [below, above] in rings.array_windows() {
            for corner in 0..outline.len() {
                let next = (corner + 1) % outline.len();
                faces.push(vec![below[corner], below[next], above[next], above[corner]]);
            }
        }
        Self(faces)
    }
}

/// One mesh of several solids. Faces share no vertices, so that each has its own normal.
pub(crate) fn mesh(id: MeshId, solids: impl IntoIterator<Item = Solid>) -> Mesh {
    let (mut vertices, mut polygons) = (Vec::new(), Vec::new());
    for face in solids.into_iter().flat_map(|solid| solid.0) {
        let (first, normal) = (vertices.len() as u16, normal(&face));
        vertices.extend(face.iter().map(|&corner| Vertex::new(corner, normal)));
        polygons.push(Polygon::new(first..vertices.len() as u16));
    }
    Mesh::new(id, vertices, polygons)
}

/// Newell's method, which also suits a face that is not quite flat.
fn normal(face: &[Vec3]) -> Vec3 {
    let edges = face.iter().zip(face.iter().cycle().skip(1));
    unit(edges.fold(Vec3::ZERO, |sum, (&a, &b)| {
        let (d, s) = (a - b, a + b);
        sum + Vec3::new(d.y * s.z, d.z * s.x, d.x * s.y)
    }))
}
