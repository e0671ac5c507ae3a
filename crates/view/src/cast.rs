//! What a film's actors look like: their parts, meshes and bones.

use acmotion::dat::Storage;
use acmotion::records::{MeshId, Setup};
use acmotion::{Dat, SetupId, TableId, Transform, Vec3};
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use crate::film::{Body, Performer};
use crate::shape::Shape;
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
    is_stand_in: bool,
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct Model {
    pub(crate) scale: f32,
    height: f32,
    pub(crate) parts: Vec<Part>,
    /// The pairs of parts that a stick figure joins. Empty if any part has a shape.
    bones: Vec<[usize; 2]>,
    /// Why no part has a shape, if none has.
    lack: Option<String>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Part {
    /// An index into the cast's shapes.
    pub(crate) shape: Option<usize>,
    pub(crate) scale: [f32; 3],
}

impl Part {
    /// A joint of a stick figure.
    pub(crate) const BARE: Self = Self {
        shape: None,
        scale: [1.0; 3],
    };
}

impl Cast {
    /// Reads the models from `dat`. An actor with no setup of its own takes `spare`.
    pub fn load(
        film: &Film,
        dat: &Dat<impl Storage>,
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
                if !known.contains_key(&mesh) {
                    known.insert(mesh, cast.add_shape(dat, mesh)?);
                }
                parts.push(Part {
                    shape: known[&mesh],
                    scale: scale.unwrap_or(Vec3::ONE).into(),
                });
            }
            let mut model = Model::new(body, setup.as_ref(), parts, &poses);
            let is_bare = model.parts.iter().all(|part| part.shape.is_none());
            model.lack = is_bare.then(|| match (id, setup) {
                (None, _) => "none, as it names no setup".into(),
                (Some(id), None) => format!("none, as the records lack setup {id}"),
                (Some(id), Some(_)) => format!("none, as the records lack the meshes of {id}"),
            });
            cast.models.push(model);
        }
        if let Some(id) = spare.filter(|_| film.bodies.iter().all(|body| body.setup.is_some())) {
            cast.warnings.push(format!(
                "setup {id} is not used, as every actor has its own"
            ));
        }
        Ok(cast)
    }

    /// Says that the records are the built-in ones, which the input was not made for.
    #[must_use]
    pub fn standing_in(self) -> Self {
        Self {
            is_stand_in: true,
            ..self
        }
    }

    /// What anyone who looks at `film` should know before trusting it.
    pub(crate) fn caveats(&self, film: &Film) -> Vec<String> {
        let is_bare = |actor: &&Performer| {
            let mut figures = actor.samples.iter().filter_map(|sample| sample.figure);
            figures.any(|figure| self.models[figure.body as usize].lack.is_some())
        };
        let whom = match film.actors.iter().filter(is_bare).count() {
            0 => None,
            bare if bare == film.actors.len() => Some("any actor".into()),
            bare => Some(format!("{bare} of {} actors", film.actors.len())),
        };
        let records = "Played on the built-in records, so speeds and timings are not the game's. \
            Name its records with --dat.";
        let models = whom.map(|whom| format!("No model for {whom}: sticks or pillars stand in."));
        let records = self.is_stand_in.then(|| records.into());
        records.into_iter().chain(models).collect()
    }

    /// What was left out: damaged meshes, and a spare setup that no actor needs.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn add_shape(&mut self, dat: &Dat<impl Storage>, id: MeshId) -> Result<Option<usize>, Error> {
        match Shape::read(dat, id) {
            Ok(shape) => {
                let index = shape.is_some().then_some(self.shapes.len());
                self.shapes.extend(shape);
                Ok(index)
            }
            Err(Error::Dat(error)) if error.is_unreadable() => Err(error.into()),
            Err(error) => {
                self.warnings
                    .push(format!("mesh {id} is left out: {error}"));
                Ok(None)
            }
        }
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
            parts.resize(count, Part::BARE);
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
            lack: None,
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
