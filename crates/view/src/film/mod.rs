//! What was played, kept as references into the animations and never as poses.

mod marks;
mod recorder;
mod reels;
mod selection;
mod story;
mod track;

use acmotion::{AnimationId, Hook, ObjectId, SetupId, TableId, Transform};
use indexmap::IndexSet;

use crate::Aliases;

pub use recorder::Recorder;
pub(crate) use reels::Reels;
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
    pub(crate) bodies: IndexSet<Body>,
    pub(crate) reels: Reels,
    pub(crate) story: Story,
    pub(crate) notes: Vec<String>,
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

/// What an actor is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Body {
    pub(crate) table: Option<TableId>,
    pub(crate) setup: Option<SetupId>,
    pub(crate) scale_bits: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct FiredHook {
    pub(crate) moment: u32,
    pub(crate) animation: AnimationId,
    pub(crate) frame: u32,
    pub(crate) hook: Hook,
}

/// Where a recorded client said that it was, and where we had it just before.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Report {
    pub(crate) moment: u32,
    pub(crate) theirs: Transform,
    pub(crate) ours: Transform,
}
