//! A mesh, made ready to draw.

use acmotion::dat::Storage;
use acmotion::records::{Mesh, MeshId};
use acmotion::{Dat, Vec3};
use serde::Serialize;

use crate::Error;

/// A mesh as triangles, each anticlockwise from the side that its unit normals face.
#[derive(Debug, Serialize)]
pub(crate) struct Shape {
    #[serde(skip)]
    pub(crate) id: MeshId,
    pub(crate) positions: Vec<[f32; 3]>,
    pub(crate) normals: Vec<[f32; 3]>,
    pub(crate) triangles: Vec<[u32; 3]>,
}

impl Shape {
    /// `None` if the DAT lacks the mesh, or it has nothing to draw.
    pub(crate) fn read(dat: &Dat<impl Storage>, id: MeshId) -> Result<Option<Self>, Error> {
        let Some(bytes) = dat.read(id.0)? else {
            return Ok(None);
        };
        let mesh = Mesh::from_bytes(&bytes)?;
        if !mesh
            .vertices
            .iter()
            .all(|vertex| vertex.position.is_finite())
        {
            return Err(Error::Missing("a vertex is not finite".into()));
        }
        let unit = |normal: Vec3| {
            Some(normal * (1.0 / normal.length()) as f32)
                .filter(|unit| unit.is_finite() && unit.length() > 0.5)
        };
        let normals: Vec<_> = (mesh.vertices.iter())
            .map(|vertex| unit(vertex.normal).unwrap_or(Vec3::new(0.0, 0.0, 1.0)))
            .collect();
        let mut triangles = mesh.triangles()?;
        for triangle in &mut triangles {
            let [a, b, c] = triangle.map(|corner| mesh.vertices[corner as usize].position);
            let [p, q, r] = triangle.map(|corner| normals[corner as usize]);
            if triple_product(b - a, c - a, p + q + r) < 0.0 {
                triangle.reverse();
            }
        }
        Ok((!triangles.is_empty()).then(|| Self {
            id,
            positions: mesh
                .vertices
                .iter()
                .map(|vertex| vertex.position.into())
                .collect(),
            normals: normals.into_iter().map(Into::into).collect(),
            triangles,
        }))
    }
}

fn triple_product(a: Vec3, b: Vec3, c: Vec3) -> f32 {
    (a.y * b.z - a.z * b.y) * c.x + (a.z * b.x - a.x * b.z) * c.y + (a.x * b.y - a.y * b.x) * c.z
}
