//! Meshes: the rigid shapes of parts (files.md 6).

use std::collections::HashMap;

use crate::error::Fault;
use crate::{MeshId, RecordError, Vec3};

/// One rigid mesh.
///
/// ```
/// use motion_table::{Mesh, MeshId, Polygon, Vertex};
///
/// let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]];
/// let vertices = corners.map(|corner| Vertex::new(corner, [0.0, 0.0, 1.0]));
/// let tile = Mesh::new(MeshId(0x0100_0001), vertices, [Polygon::new([0, 1, 2, 3])]);
/// assert_eq!(tile.triangles()?, [[0, 1, 2], [0, 2, 3]]);
/// # Ok::<(), motion_table::RecordError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[doc(alias("GfxObj", "CGfxObj"))]
pub struct Mesh {
    /// This record's id.
    pub id: MeshId,
    /// What the record holds.
    pub flags: MeshFlags,
    /// The record ids of the materials.
    pub surfaces: Vec<u32>,
    /// The vertices of both lists of polygons.
    pub vertices: Vec<Vertex>,
    /// What collides. Empty without [`MeshFlags::PHYSICS`].
    pub physics_polygons: Vec<Polygon>,
    /// The physics tree as it is stored. Empty without [`MeshFlags::PHYSICS`].
    pub physics_tree: Vec<u8>,
    /// The point used to order drawing.
    pub sort_centre: Vec3,
    /// What is drawn. Empty without [`MeshFlags::DRAWING`].
    pub polygons: Vec<Polygon>,
    /// The drawing tree as it is stored. Empty without [`MeshFlags::DRAWING`].
    pub drawing_tree: Vec<u8>,
    /// The id of the level-of-detail record. `None` without [`MeshFlags::DEGRADE`].
    pub degrade: Option<u32>,
    /// The bytes that the counts of surfaces, physics polygons and polygons took, where that was
    /// more than they needed; otherwise 0. Kept for writing back.
    pub count_widths: [u8; 3],
}

bitflags::bitflags! {
    /// What a [`Mesh`] holds. Unknown bits are kept.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct MeshFlags: u32 {
        /// There are physics polygons and their tree.
        const PHYSICS = 0x1;
        /// There are drawing polygons and their tree.
        const DRAWING = 0x2;
        /// There is a level-of-detail id.
        const DEGRADE = 0x8;
    }
}

impl Mesh {
    /// An untextured mesh. Vertices and polygons take their places in the lists as their ids.
    pub fn new(
        id: MeshId,
        vertices: impl IntoIterator<Item = Vertex>,
        polygons: impl IntoIterator<Item = Polygon>,
    ) -> Self {
        let ids = || (0..=u16::MAX).cycle();
        Self {
            id,
            flags: MeshFlags::DRAWING,
            vertices: ids()
                .zip(vertices)
                .map(|(id, vertex)| Vertex { id, ..vertex })
                .collect(),
            polygons: ids()
                .zip(polygons)
                .map(|(id, polygon)| Polygon { id, ..polygon })
                .collect(),
            // The smallest tree: one leaf, numbered 0 (files.md 6.2).
            drawing_tree: b"FAEL\0\0\0\0".to_vec(),
            ..Self::default()
        }
    }

    /// The drawing polygons as triangles, whose corners are places in [`vertices`](Self::vertices).
    /// It is an error if a polygon names a vertex that the mesh lacks.
    pub fn triangles(&self) -> Result<Vec<[u32; 3]>, RecordError> {
        let places: HashMap<_, _> = self
            .vertices
            .iter()
            .map(|vertex| vertex.id)
            .zip(0..)
            .collect();
        let mut triangles = Vec::new();
        for polygon in &self.polygons {
            let place = |&vertex| {
                places.get(&vertex).copied().ok_or(RecordError {
                    kind: None,
                    id: Some(self.id.0),
                    offset: None,
                    fault: Fault::MissingVertex {
                        polygon: polygon.id,
                        vertex,
                    },
                })
            };
            let corners = polygon
                .vertices
                .iter()
                .map(place)
                .collect::<Result<Vec<_>, _>>()?;
            let edges = corners.windows(2).skip(1);
            triangles.extend(edges.map(|edge| [corners[0], edge[0], edge[1]]));
        }
        Ok(triangles)
    }
}

/// A corner that polygons share.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Vertex {
    /// What polygons call it. In the game's files this is its place in the list.
    pub id: u16,
    /// Its place relative to the part.
    pub position: Vec3,
    /// The surface normal.
    pub normal: Vec3,
    /// The texture coordinates that polygons choose from.
    pub uvs: Vec<[f32; 2]>,
}

impl Vertex {
    /// A vertex with no texture coordinates. [`Mesh::new`] gives it its id.
    pub fn new(position: impl Into<Vec3>, normal: impl Into<Vec3>) -> Self {
        Self {
            position: position.into(),
            normal: normal.into(),
            ..Self::default()
        }
    }
}

/// A flat face, drawn as a fan from its first corner.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "CPolygon")]
pub struct Polygon {
    /// What the trees call it.
    pub id: u16,
    /// How it is textured.
    pub flags: PolygonFlags,
    /// 0 for one side, 1 for two alike, and 2 for two with their own surfaces.
    pub sides: u32,
    /// An index into [`Mesh::surfaces`], or 0xFFFF for none.
    pub front_surface: u16,
    /// The same for the back.
    pub back_surface: u16,
    /// The vertex id of each corner. The file has room for 255.
    pub vertices: Vec<u16>,
    /// For each corner, an index into its [`Vertex::uvs`]. Empty with
    /// [`PolygonFlags::NO_FRONT_UVS`].
    pub front_uvs: Vec<u8>,
    /// The same for the back. Empty with [`PolygonFlags::NO_BACK_UVS`], or unless `sides` is 2.
    pub back_uvs: Vec<u8>,
}

bitflags::bitflags! {
    /// How a [`Polygon`] is textured. Unknown bits are kept.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct PolygonFlags: u8 {
        /// The front's texture repeats.
        const WRAP_FRONT = 0x1;
        /// The back's texture repeats.
        const WRAP_BACK = 0x2;
        /// The front has no texture coordinates.
        const NO_FRONT_UVS = 0x4;
        /// The back has no texture coordinates.
        const NO_BACK_UVS = 0x8;
    }
}

impl Polygon {
    /// A one-sided, untextured face through these vertices. [`Mesh::new`] gives it its id.
    pub fn new(vertices: impl IntoIterator<Item = u16>) -> Self {
        Self {
            id: 0,
            flags: PolygonFlags::NO_FRONT_UVS | PolygonFlags::NO_BACK_UVS,
            sides: 0,
            front_surface: u16::MAX,
            back_surface: u16::MAX,
            vertices: vertices.into_iter().collect(),
            front_uvs: Vec::new(),
            back_uvs: Vec::new(),
        }
    }
}
