//! What a film's actors look like: their parts, meshes and bones.

use acmotion::records::{Mesh, MeshId, Setup};
use acmotion::{Dat, SetupId, TableId, Transform, Vec3};
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use crate::film::Body;
use crate::{Error, Film, bones};

/// The human table, whose objects take the human setup when they name none.
const HUMAN: (TableId, SetupId) = (TableId(0x0900_0001), SetupId(0x0200_0001));
/// The height in metres of a figure whose setup gives none.
const USUAL_HEIGHT: f32 = 1.8;
/// How many poses bones are inferred from.
const POSES_STUDIED: usize = 256;

/// A model for each body in a [`Film`].
#[derive(Debug, Default)]
pub struct Cast {
    pub(crate) models: Vec<Model>,
    pub(crate) shapes: Vec<Shape>,
    warnings: Vec<String>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Model {
    pub(crate) scale: f32,
    height: f32,
    pub(crate) parts: Vec<Part>,
    /// The pairs of parts that a stick figure joins. Empty if any part has a shape.
    bones: Vec<[usize; 2]>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Part {
    /// An index into the cast's shapes.
    pub(crate) shape: Option<usize>,
    pub(crate) scale: [f32; 3],
}

/// A mesh as triangles, each anticlockwise from the side that its unit normals face.
#[derive(Debug, Serialize)]
pub(crate) struct Shape {
    #[serde(skip)]
    pub(crate) id: MeshId,
    pub(crate) positions: Vec<[f32; 3]>,
    pub(crate) normals: Vec<[f32; 3]>,
    pub(crate) triangles: Vec<[u32; 3]>,
}

impl Cast {
    /// Reads the models from `dat`. An actor with no setup of its own takes `spare`.
    pub fn load(
        film: &Film,
        dat: &Dat<impl AsRef<[u8]>>,
        spare: Option<SetupId>,
    ) -> Result<Self, Error> {
        if let Some(id) = spare {
            dat.entry(id.0)?.ok_or(Error::NoSetup(id))?;
        }
        let (mut cast, mut known) = (Self::default(), IndexMap::new());
        for (body, poses) in film.bodies.iter().zip(poses_by_body(film)) {
            let usual = (body.table == Some(HUMAN.0)).then_some(HUMAN.1);
            let id = body.setup.or(spare).or(usual);
            let bytes = id.map(|id| dat.read(id.0)).transpose()?.flatten();
            let setup = bytes.map(|bytes| Setup::from_bytes(&bytes)).transpose()?;
            let mut parts = Vec::new();
            for (at, &mesh) in setup.iter().flat_map(|setup| &setup.parts).enumerate() {
                let scale = setup
                    .as_ref()
                    .map(|setup| setup.scale(at))
                    .filter(|scale| scale.is_finite());
                parts.push(Part {
                    shape: *known
                        .entry(mesh)
                        .or_insert_with(|| cast.add_shape(dat, mesh)),
                    scale: scale.unwrap_or(Vec3::ONE).into(),
                });
            }
            cast.models
                .push(Model::new(body, setup.as_ref(), parts, &poses));
        }
        Ok(cast)
    }

    /// The meshes that are damaged, and so are left out.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn add_shape(&mut self, dat: &Dat<impl AsRef<[u8]>>, id: MeshId) -> Option<usize> {
        let shape = Shape::read(dat, id).unwrap_or_else(|error| {
            self.warnings
                .push(format!("mesh {id} is left out: {error}"));
            None
        })?;
        self.shapes.push(shape);
        Some(self.shapes.len() - 1)
    }
}

impl Model {
    fn new(
        body: &Body,
        setup: Option<&Setup>,
        mut parts: Vec<Part>,
        poses: &[&[Transform]],
    ) -> Self {
        if setup.is_none() {
            let count = poses.iter().map(|pose| pose.len()).max().unwrap_or(0);
            parts.resize(
                count,
                Part {
                    shape: None,
                    scale: [1.0; 3],
                },
            );
        }
        let bones = match setup {
            _ if parts.iter().any(|part| part.shape.is_some()) => Vec::new(),
            Some(setup) if !setup.parents.is_empty() => (0..parts.len())
                .filter_map(|part| Some([setup.parent(part)?, part]))
                .collect(),
            _ => bones::infer(poses),
        };
        let height = setup
            .map(|setup| setup.height)
            .filter(|height| height.is_normal() && *height > 0.0);
        Self {
            scale: f32::from_bits(body.scale_bits),
            height: height.unwrap_or(USUAL_HEIGHT),
            parts,
            bones,
        }
    }
}

/// For each body, a spread of the different poses that it took.
fn poses_by_body(film: &Film) -> Vec<Vec<&[Transform]>> {
    let mut seen = vec![IndexSet::new(); film.bodies.len()];
    let samples = film.actors.iter().flat_map(|actor| &actor.samples);
    for figure in samples.filter_map(|sample| sample.figure) {
        seen[figure.body as usize].extend(figure.shown.map(|shown| (shown.reel, shown.frame)));
    }
    let spread = |frames: IndexSet<(u32, u32)>| {
        let stride = frames.len() / POSES_STUDIED + 1;
        (frames.into_iter().step_by(stride))
            .map(|(reel, frame)| film.reels.get(reel).frame(frame))
            .collect()
    };
    seen.into_iter().map(spread).collect()
}

impl Shape {
    /// `None` if the DAT lacks the mesh, or it has nothing to draw.
    fn read(dat: &Dat<impl AsRef<[u8]>>, id: MeshId) -> Result<Option<Self>, Error> {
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
