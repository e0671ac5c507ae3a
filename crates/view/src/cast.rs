//! What a film's actors look like: their parts, meshes and bones.

use acmotion::dat::Storage;
use acmotion::records::{MeshId, Setup};
use acmotion::{Dat, SetupId, TableId, Transform, Vec3};
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use crate::film::{Body, Look, Performer, Real};
use crate::shape::Shape;
use crate::{Error, Film, bones};

/// The human table, whose objects take the human setup when they name none.
const HUMAN: (TableId, SetupId) = (TableId(0x0900_0001), SetupId(0x0200_0001));
/// The height in metres of a figure whose setup gives none.
const USUAL_HEIGHT: f32 = 1.8;
/// How many poses bones are inferred from.
const POSES_STUDIED: usize = 256;

/// A model for each look in a [`Film`].
#[derive(Debug, Default)]
pub struct Cast {
    pub(crate) models: Vec<Model>,
    pub(crate) shapes: Vec<Shape>,
    /// The place in `shapes` of each mesh that was looked for.
    meshes: IndexMap<MeshId, Option<usize>>,
    warnings: Vec<String>,
    is_stand_in: bool,
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Model {
    pub(crate) scale: f32,
    height: f32,
    pub(crate) parts: Vec<Part>,
    is_hidden: bool,
    /// The pairs of parts that a stick figure joins. Empty if any part has a shape.
    bones: Vec<[usize; 2]>,
    /// Why no part has a shape, if none has.
    lack: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Part {
    /// Its place in a pose.
    pub(crate) index: usize,
    /// An index into the cast's shapes.
    pub(crate) shape: Option<usize>,
    pub(crate) size: [f32; 3],
    pub(crate) opacity: f32,
    /// Where it is in the film, if its pose does not say.
    pub(crate) fixed: Option<[Real; 7]>,
    pub(crate) is_swapped: bool,
}

/// What all the looks of one body share.
struct Build {
    id: Option<SetupId>,
    setup: Option<Setup>,
    bones: Vec<[usize; 2]>,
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
        let builds = (frames_by_body(film).into_iter()).map(|(body, frames)| {
            Ok((body, Build::read(body, &spread(film, frames), dat, spare)?))
        });
        let builds = builds.collect::<Result<IndexMap<_, _>, Error>>()?;
        let mut cast = Self::default();
        for look in &film.looks {
            let model = cast.model(look, &builds[&look.body], dat)?;
            cast.models.push(model);
        }
        if let Some(id) = spare.filter(|_| builds.keys().all(|body| body.setup.is_some())) {
            let warning = format!("setup {id} is not used, as every actor has its own");
            cast.warnings.push(warning);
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
            figures.any(|figure| self.models[figure.look as usize].lack.is_some())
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
        let verdicts = film.caveats.iter().map(|&caveat| caveat.into());
        records.into_iter().chain(models).chain(verdicts).collect()
    }

    /// What was left out: damaged meshes, and a spare setup that no actor needs.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn model(
        &mut self,
        look: &Look,
        build: &Build,
        dat: &Dat<impl Storage>,
    ) -> Result<Model, Error> {
        let setup = build.setup.as_ref();
        // The library knows nothing of a spare setup, so its meshes and their sizes are added here.
        let spare = setup.filter(|_| look.body.setup.is_none());
        let mut parts = Vec::new();
        for part in &look.parts {
            let own = setup.and_then(|setup| setup.parts.get(part.index).copied());
            let stretch = spare
                .map(|spare| spare.scale(part.index))
                .filter(|size| size.is_finite());
            let stretch = <[f32; 3]>::from(stretch.unwrap_or(Vec3::ONE));
            let shape = part.mesh.or(own).map(|mesh| self.shape(dat, mesh));
            parts.push(Part {
                index: part.index,
                shape: shape.transpose()?.flatten(),
                size: std::array::from_fn(|axis| part.size[axis].0 * stretch[axis]),
                opacity: part.opacity.0,
                fixed: part.fixed,
                is_swapped: part.mesh.is_some_and(|mesh| Some(mesh) != own),
            });
        }
        let is_bare = !look.is_hidden && parts.iter().all(|part| part.shape.is_none());
        let is_swapped = parts.iter().any(|part| part.is_swapped);
        let height = setup
            .map(|setup| setup.height)
            .filter(|height| height.is_normal() && *height > 0.0);
        Ok(Model {
            scale: look.scale.0,
            height: height.unwrap_or(USUAL_HEIGHT),
            parts,
            is_hidden: look.is_hidden,
            bones: if is_bare {
                build.bones.clone()
            } else {
                Vec::new()
            },
            lack: is_bare.then(|| match (build.id, setup) {
                (None, _) => "none, as it names no setup or the records lack it".into(),
                (Some(id), None) => format!("none, as the records lack setup {id}"),
                (Some(_), Some(_)) if is_swapped => {
                    "not drawn, as the records lack the swapped meshes".into()
                }
                (Some(id), Some(_)) => format!("none, as the records lack the meshes of {id}"),
            }),
        })
    }

    fn shape(&mut self, dat: &Dat<impl Storage>, id: MeshId) -> Result<Option<usize>, Error> {
        if let Some(&known) = self.meshes.get(&id) {
            return Ok(known);
        }
        let shape = match Shape::read(dat, id) {
            Ok(shape) => shape,
            Err(Error::Dat(error)) if error.is_unreadable() => return Err(error.into()),
            Err(error) => {
                self.warnings
                    .push(format!("mesh {id} is left out: {error}"));
                None
            }
        };
        let index = shape.is_some().then_some(self.shapes.len());
        self.shapes.extend(shape);
        self.meshes.insert(id, index);
        Ok(index)
    }
}

impl Build {
    fn read(
        body: Body,
        poses: &[&[Transform]],
        dat: &Dat<impl Storage>,
        spare: Option<SetupId>,
    ) -> Result<Self, Error> {
        let usual = (body.table == Some(HUMAN.0)).then_some(HUMAN.1);
        let id = body.setup.or(spare).or(usual);
        let bytes = id.map(|id| dat.read(id.0)).transpose()?.flatten();
        let setup = bytes.map(|bytes| Setup::from_bytes(&bytes)).transpose()?;
        let bones = match &setup {
            Some(setup) if !setup.parents.is_empty() => (0..setup.parts.len())
                .filter_map(|part| Some([setup.parent(part)?, part]))
                .collect(),
            _ => bones::infer(poses),
        };
        Ok(Self { id, setup, bones })
    }
}

/// For each body, the reel and the frame of each different pose that it took.
fn frames_by_body(film: &Film) -> IndexMap<Body, IndexSet<(u32, u32)>> {
    let mut seen: IndexMap<_, _> = (film.looks.iter())
        .map(|look| (look.body, IndexSet::new()))
        .collect();
    let samples = film.actors.iter().flat_map(|actor| &actor.samples);
    for figure in samples.filter_map(|sample| sample.figure) {
        let frame = figure.shown.map(|shown| (shown.reel, shown.frame));
        seen[&film.looks[figure.look as usize].body].extend(frame);
    }
    seen
}

/// Enough of those poses to study.
fn spread(film: &Film, frames: IndexSet<(u32, u32)>) -> Vec<&[Transform]> {
    let stride = frames.len() / POSES_STUDIED + 1;
    (frames.into_iter().step_by(stride))
        .map(|(reel, frame)| film.reels.get(reel).frame(frame))
        .collect()
}
