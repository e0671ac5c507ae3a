//! One object's scripts and ramps, and the hooks that change it (B51-B54).
//!
//! These are rules on plain values: the host says what happens, as [`Prompt`]s, and reads the
//! scale, the state bits and the parts' shades back.

mod hooks;
mod ramps;
mod scripts;
mod show;
mod stored;

use motion_table::{RecordKind, Script, ScriptId, ScriptTable, ScriptTableId};

pub use self::hooks::Change;
pub use self::show::Shade;
use self::show::{Run, Show};
pub use self::stored::StoredEffects;
use crate::{Description, Event, Listener, PhysicsState};

/// The prompts kept while a record is awaited. A step makes two, so this is over half a minute.
const MAX_MISSED: usize = 2048;

/// The id of a record that is not loaded yet, but may still come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Awaited(pub u32);

/// Where scripts come from. `None` is a record that will never come.
pub trait Scripts {
    /// A script, with its cues in order of time.
    fn script(&self, id: ScriptId) -> Result<Option<&Script>, Awaited>;

    /// A script table.
    fn script_table(&self, id: ScriptTableId) -> Result<Option<&ScriptTable>, Awaited>;
}

/// Something that happens to an object's effects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prompt {
    /// Its state word has been replaced by this one.
    State(PhysicsState),
    /// It has begun or ceased to overlap another object.
    Overlap(bool),
    /// It is to play the script that its table has for this type and intensity (B51).
    Play(u32, f32),
    /// An animation's hook changes it, or the host does as a hook would.
    Change(Change),
    /// It takes an active step, whose hooks have not fired yet (B53).
    Ramps,
    /// It has ended a step (B52).
    Scripts,
}

/// What is so of the object when a [`Prompt`] comes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// The time, in seconds.
    pub now: f64,
    /// Whether it is in a cell. Outside one it queues no script.
    pub in_cell: bool,
    /// Whether another object holds it.
    pub held: bool,
    /// The number of its parts.
    pub parts: u32,
}

/// One object's scripts and ramps, and what they have made of it.
///
/// A script that is not loaded holds up the object's scripts, and nothing else. When it comes, all
/// that has happened since is played again, so that the outcome is as if it had been there.
#[derive(Clone, Debug)]
#[doc(alias("ScriptManager", "FPHook"))]
pub struct Effects {
    show: Show,
    wait: Option<Box<Wait>>,
}

/// All that it takes to go on from where a record was missed.
#[derive(Clone, Debug)]
struct Wait {
    record: u32,
    show: Show,
    missed: Vec<Missed>,
}

#[derive(Clone, Copy, Debug)]
struct Missed {
    prompt: Prompt,
    moment: Moment,
}

/// Has no scripts, for the time being or for good.
struct NoScripts;

impl Scripts for NoScripts {
    fn script(&self, _: ScriptId) -> Result<Option<&Script>, Awaited> {
        Ok(None)
    }

    fn script_table(&self, _: ScriptTableId) -> Result<Option<&ScriptTable>, Awaited> {
        Ok(None)
    }
}

/// Has given up on whatever is not loaded.
struct LoadedOnly<'a>(&'a dyn Scripts);

impl Scripts for LoadedOnly<'_> {
    fn script(&self, id: ScriptId) -> Result<Option<&Script>, Awaited> {
        Ok(self.0.script(id).unwrap_or_default())
    }

    fn script_table(&self, id: ScriptTableId) -> Result<Option<&ScriptTable>, Awaited> {
        Ok(self.0.script_table(id).unwrap_or_default())
    }
}

impl Effects {
    /// The effects of a new object. `seed` starts its random pauses (B54).
    pub fn new(description: &Description, seed: u32) -> Self {
        Self {
            show: Show::new(description, seed),
            wait: None,
        }
    }

    /// Takes a prompt, and says whether any part's [`shade`](Self::shade) may have changed. The
    /// listener hears the hooks of scripts, and of a record that is needed.
    pub fn prompt(
        &mut self,
        prompt: Prompt,
        moment: Moment,
        scripts: &dyn Scripts,
        listener: &mut dyn Listener,
    ) -> bool {
        let mut run = Run::new(listener);
        if self
            .wait
            .as_ref()
            .is_some_and(|wait| wait.missed.len() >= MAX_MISSED)
        {
            self.catch_up(&LoadedOnly(scripts), &mut run);
        }
        self.take(prompt, moment, scripts, &mut run);
        run.shaded
    }

    /// Goes on if the record that is [`awaited`](Self::awaited) has come, or never will.
    pub fn resume(&mut self, scripts: &dyn Scripts, listener: &mut dyn Listener) -> bool {
        let mut run = Run::new(listener);
        let is_missing = |id| match RecordKind::of(id) {
            Some(RecordKind::ScriptTable) => scripts.script_table(ScriptTableId(id)).is_err(),
            _ => scripts.script(ScriptId(id)).is_err(),
        };
        if !self.awaited().is_some_and(is_missing) {
            self.catch_up(scripts, &mut run);
        }
        run.shaded
    }

    fn take(&mut self, prompt: Prompt, moment: Moment, scripts: &dyn Scripts, run: &mut Run) {
        if self.wait.is_none() {
            let Err(Awaited(record)) = self.show.take(prompt, moment, scripts, run) else {
                return;
            };
            run.listener.event(Event::NeedsRecord { id: record });
            let (show, missed) = (self.show.clone(), Vec::new());
            self.wait = Some(Box::new(Wait {
                record,
                show,
                missed,
            }));
        }
        if let Some(wait) = &mut self.wait {
            wait.missed.push(Missed { prompt, moment });
        }
        // Meanwhile the object shows all that does not come from a script.
        let _ = self.show.take(prompt, moment, &NoScripts, run);
    }

    fn catch_up(&mut self, scripts: &dyn Scripts, run: &mut Run) {
        let Some(wait) = self.wait.take() else { return };
        (self.show, run.shaded) = (wait.show, true);
        for Missed { prompt, moment } in wait.missed {
            self.take(prompt, moment, scripts, run);
        }
    }

    /// The record that its scripts are waiting for.
    pub fn awaited(&self) -> Option<u32> {
        Some(self.wait.as_ref()?.record)
    }

    /// Whether [`Prompt::Ramps`] and [`Prompt::Scripts`] would do nothing.
    pub fn is_idle(&self) -> bool {
        self.wait.is_none() && self.show.is_idle()
    }

    /// The object's scale.
    pub fn scale(&self) -> f32 {
        self.show.scale
    }

    /// `state` with its no-draw and ethereal bits as the hooks have left them.
    pub fn applied_to(&self, mut state: PhysicsState) -> PhysicsState {
        state.set(PhysicsState::NO_DRAW, self.show.no_draw);
        state.set(PhysicsState::ETHEREAL, self.show.ethereal);
        state
    }

    /// How a part is drawn.
    #[inline]
    pub fn shade(&self, part: usize) -> Shade {
        self.show
            .parts
            .get(part)
            .copied()
            .unwrap_or(self.show.whole)
    }
}
