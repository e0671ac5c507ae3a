//! What was played, kept as references into the animations and never as poses.

mod camera;
mod clock;
mod looks;
mod marks;
mod recorder;
mod reels;
mod roll;
mod selection;
mod story;
mod terrain;
mod track;
mod verdicts;

use acmotion::{AnimationId, Hook, LandblockId, ObjectId, Vec3};
use indexmap::{IndexMap, IndexSet};

use crate::Aliases;

pub(crate) use looks::{Body, Look, Real, numbers, transform};
pub use recorder::Recorder;
pub(crate) use reels::Reels;
pub use roll::MAX_BYSTANDERS;
pub use selection::Selection;
pub(crate) use story::{Chapter, Story};
pub(crate) use track::{Figure, Sample, Shown};

/// Every chosen actor at every step, with what was asked of it and what came of that.
#[derive(Debug, Default)]
pub struct Film {
    /// Each moment in seconds, by the input's own clock, strictly ascending.
    pub(crate) times: Vec<f64>,
    /// The moments at which the world took a step.
    pub(crate) steps: Vec<u32>,
    pub(crate) actors: Vec<Performer>,
    pub(crate) looks: IndexSet<Look>,
    pub(crate) terrain: IndexMap<LandblockId, terrain::Patch>,
    pub(crate) reels: Reels,
    pub(crate) story: Story,
    pub(crate) notes: Vec<String>,
    /// What its verdicts rest on, or why it has none.
    pub(crate) caveats: Vec<&'static str>,
    /// The players whose names are left out.
    pub(crate) aliases: Aliases,
}

impl Film {
    /// What was assumed or passed over in playing it.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The title to write. A capture is often named after a character.
    pub(crate) fn title<'a>(&self, wanted: &'a str) -> &'a str {
        match self.aliases.is_mentioned_in(wanted) {
            true => "A recording",
            false => wanted,
        }
    }
}

/// One actor's part in a film.
#[derive(Debug, Default)]
pub(crate) struct Performer {
    pub(crate) id: ObjectId,
    pub(crate) name: String,
    pub(crate) is_local: bool,
    pub(crate) samples: Vec<Sample>,
    pub(crate) chapter: Chapter,
    pub(crate) hooks: Vec<FiredHook>,
    pub(crate) reports: Vec<Report>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct FiredHook {
    pub(crate) moment: u32,
    pub(crate) animation: AnimationId,
    pub(crate) frame: u32,
    pub(crate) hook: Hook,
}

/// Where a recorded client said that it was, and where we had it if `verify` counts that as a miss.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Report {
    pub(crate) theirs: Vec3,
    pub(crate) ours: Option<Vec3>,
}
