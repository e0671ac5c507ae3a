//! The stored form of an object's effects.

use sequencer::snapshot::{Impossible, require};

use super::ramps::MAX_RAMPS;
use super::scripts::MAX_QUEUED;
use super::{MAX_MISSED, ramps, scripts, show};
use crate::snapshot::{Check, Form, Hex, Real32, Real64};

crate::stored_forms! {
    pub struct StoredEffects for super::Effects { show: Show, wait: Option<Box<Wait>> }
    struct Wait for super::Wait { record: Hex, show: Show, missed: Vec<Missed> }
    struct Missed for super::Missed { prompt: Prompt, moment: Moment }
    struct Moment for super::Moment { now: Real64, in_cell: bool, held: bool, parts: u32 }

    enum Prompt for super::Prompt {
        State(state: Hex),
        Overlap(overlaps: bool),
        Play(script_type: u32, intensity: Real32),
        Change(change: Change),
        Ramps,
        Scripts,
    }

    enum Change for super::Change {
        Scale { end: Real32, seconds: Real32 },
        Fade { part: Option<u32>, start: Real32, end: Real32, seconds: Real32 },
        NoDraw(on: bool),
        Ethereal(on: bool),
        DefaultScript,
        Call { script: Hex, pause: Real32 },
    }

    struct Show for show::Show {
        table: Option<Hex>,
        default_script: u32,
        default_intensity: Real32,
        least_translucency: Real32,
        scale: Real32,
        no_draw: bool,
        cloaked: bool,
        ethereal: bool,
        solidifying: bool,
        overlaps: bool,
        whole: Shade,
        parts: Vec<Shade>,
        ramps: Vec<Ramp>,
        queue: Vec<Queued>,
        random: u32,
    }

    struct Shade for show::Shade { translucency: Real32, hidden: bool }
    struct Ramp for ramps::Ramp { target: Target, start: Real32, end: Real32, seconds: Real32, begun: Real64 }
    enum Target for ramps::Target { Scale, Whole, Part(part: u32), Call(script: Hex) }
    struct Queued for scripts::Queued { script: Hex, start: Real64, end: Real64, fired: u32 }
}

impl StoredEffects {
    /// The effects again, if they are within the limits that the rules keep to.
    pub fn restore(&self) -> Result<super::Effects, Impossible> {
        require(self.is_sound(), "a number that is not finite")?;
        let waiting = self.wait.iter().map(|wait| &wait.show);
        for show in waiting.chain([&self.show]) {
            let fits = show.ramps.len() <= MAX_RAMPS && show.queue.len() <= MAX_QUEUED;
            require(fits, "too many scripts or ramps")?;
        }
        let missed = self.wait.as_ref().map_or(0, |wait| wait.missed.len());
        require(missed <= MAX_MISSED, "too long a wait for a script")?;
        Ok(self.live())
    }
}
