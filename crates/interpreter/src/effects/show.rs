//! The state of an object's effects, and which rule each prompt goes to.

use std::collections::VecDeque;

use motion_table::ScriptTableId;

use super::ramps::Ramp;
use super::scripts::Queued;
use super::{Awaited, Moment, Prompt, Scripts};
use crate::{Description, Listener, PhysicsState};

/// The hooks that scripts may fire in one go, since one can call itself in no time.
const MAX_HOOKS: u32 = 65_536;

/// How a part is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shade {
    /// From 0 for solid to 1 for invisible.
    pub translucency: f32,
    /// Whether it is left out altogether.
    pub hidden: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Show {
    pub(super) table: Option<ScriptTableId>,
    pub(super) default_script: u32,
    pub(super) default_intensity: f32,
    /// The create message's, under which the object as a whole never goes.
    pub(super) least_translucency: f32,
    pub(super) scale: f32,
    pub(super) no_draw: bool,
    pub(super) cloaked: bool,
    pub(super) ethereal: bool,
    /// Whether it has been told to turn solid, and could not because it `overlaps` another.
    pub(super) solidifying: bool,
    pub(super) overlaps: bool,
    /// The shade of each part that is past the end of `parts`.
    pub(super) whole: Shade,
    pub(super) parts: Vec<Shade>,
    /// Oldest first.
    pub(super) ramps: Vec<Ramp>,
    pub(super) queue: VecDeque<Queued>,
    /// The state of its generator of pauses.
    pub(super) random: u32,
}

/// What lasts for one call from the host.
pub(super) struct Run<'a> {
    pub(super) listener: &'a mut dyn Listener,
    pub(super) hooks_left: u32,
    /// Whether a shade has changed.
    pub(super) shaded: bool,
}

impl<'a> Run<'a> {
    pub(super) fn new(listener: &'a mut dyn Listener) -> Self {
        Self {
            listener,
            hooks_left: MAX_HOOKS,
            shaded: false,
        }
    }
}

impl Show {
    pub(super) fn new(description: &Description, seed: u32) -> Self {
        let Description {
            state,
            translucency,
            ..
        } = *description;
        let no_draw = state.contains(PhysicsState::NO_DRAW);
        Self {
            table: description.script_table,
            default_script: description.default_script,
            default_intensity: description.default_script_intensity,
            least_translucency: translucency,
            scale: description.scale,
            no_draw,
            cloaked: state.contains(PhysicsState::CLOAKED),
            ethereal: state.contains(PhysicsState::ETHEREAL),
            solidifying: false,
            overlaps: false,
            whole: Shade {
                translucency,
                hidden: no_draw || translucency == 1.0,
            },
            parts: Vec::new(),
            ramps: Vec::new(),
            queue: VecDeque::new(),
            random: seed,
        }
    }

    /// After an error, the same prompt goes on from where this one stopped.
    pub(super) fn take(
        &mut self,
        prompt: Prompt,
        moment: Moment,
        scripts: &dyn Scripts,
        run: &mut Run,
    ) -> Result<(), Awaited> {
        match prompt {
            Prompt::State(state) => {
                self.cloaked = state.contains(PhysicsState::CLOAKED);
                self.ethereal = state.contains(PhysicsState::ETHEREAL);
                if state.contains(PhysicsState::NO_DRAW) != self.no_draw {
                    self.set_no_draw(!self.no_draw, run);
                }
            }
            Prompt::Overlap(overlaps) => self.overlaps = overlaps,
            Prompt::Play(script_type, intensity) => {
                let script = self.choose(script_type, intensity, moment, scripts)?;
                self.enqueue(script, moment, run);
            }
            Prompt::Change(change) => {
                let script = self.script_of(change, moment, scripts)?;
                self.make(change, script, moment, run);
            }
            Prompt::Ramps => {
                self.apply_ramps(moment, scripts, run)?;
                if self.solidifying {
                    self.solidify(moment);
                }
            }
            Prompt::Scripts => self.run_scripts(moment, scripts, run)?,
        }
        Ok(())
    }

    pub(super) fn is_idle(&self) -> bool {
        self.ramps.is_empty() && self.queue.is_empty() && !self.solidifying
    }
}
