//! The hooks that change an object (B54).

use motion_table::{HookPayload, Ramp, Script, ScriptId};
use sequencer::SMALL;

use super::ramps::Target;
use super::scripts::playable;
use super::show::{Run, Show};
use super::{Awaited, Moment, Scripts};

/// What a hook does to its own object's effects. SetOmega and DefaultScriptPart reach further, and
/// are left to the host.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// The scale goes from what it is to `end`.
    Scale {
        /// The scale to reach.
        end: f32,
        /// How long that takes.
        seconds: f32,
    },
    /// A translucency goes from `start` to `end`.
    Fade {
        /// The part; `None` for all of them.
        part: Option<u32>,
        /// The first value.
        start: f32,
        /// The last value.
        end: f32,
        /// The time between them.
        seconds: f32,
    },
    /// Every part is hidden, or shown.
    NoDraw(bool),
    /// Things can pass through the object, or no longer.
    Ethereal(bool),
    /// Its default script is queued.
    DefaultScript,
    /// A script is queued.
    Call {
        /// The script.
        script: ScriptId,
        /// The longest that it may wait before that, in seconds.
        pause: f32,
    },
}

impl Change {
    /// What a hook changes, if anything. One with a number that is not finite changes nothing.
    pub fn of(hook: HookPayload) -> Option<Self> {
        let fade = |part,
                    Ramp {
                        start,
                        end,
                        seconds,
                    }| Self::Fade {
            part,
            start,
            end,
            seconds,
        };
        Some(match hook {
            _ if !hook.is_finite() => return None,
            HookPayload::Scale { end, seconds } => Self::Scale { end, seconds },
            HookPayload::Transparent { ramp } => fade(None, ramp),
            HookPayload::TransparentPart { part, ramp } => fade(Some(part), ramp),
            HookPayload::NoDraw { on } => Self::NoDraw(on != 0),
            HookPayload::Ethereal { on } => Self::Ethereal(on != 0),
            HookPayload::DefaultScript => Self::DefaultScript,
            HookPayload::CallPES { script, pause } => Self::Call {
                script: ScriptId(script),
                pause,
            },
            _ => return None,
        })
    }
}

impl Show {
    /// The script that a change queues at once. It is looked up apart, so that a change that must
    /// wait for it has done nothing.
    pub(super) fn script_of<'s>(
        &self,
        change: Change,
        moment: Moment,
        scripts: &'s dyn Scripts,
    ) -> Result<Option<&'s Script>, Awaited> {
        match change {
            Change::DefaultScript => {
                self.choose(self.default_script, self.default_intensity, moment, scripts)
            }
            Change::Call { script, pause } if pause < SMALL => playable(script, moment, scripts),
            Change::Call { .. }
            | Change::Scale { .. }
            | Change::Fade { .. }
            | Change::NoDraw(_)
            | Change::Ethereal(_) => Ok(None),
        }
    }

    pub(super) fn make(
        &mut self,
        change: Change,
        script: Option<&Script>,
        moment: Moment,
        run: &mut Run,
    ) {
        match change {
            Change::Scale { end, seconds } => {
                let start = self.scale;
                self.start_ramp(
                    Target::Scale,
                    Ramp {
                        start,
                        end,
                        seconds,
                    },
                    moment,
                    run,
                );
            }
            Change::Fade {
                part,
                start,
                end,
                seconds,
            } => {
                let target = part.map_or(Target::Whole, Target::Part);
                self.start_ramp(
                    target,
                    Ramp {
                        start,
                        end,
                        seconds,
                    },
                    moment,
                    run,
                );
            }
            Change::NoDraw(on) => self.set_no_draw(on, run),
            Change::Ethereal(true) => (self.ethereal, self.solidifying) = (true, false),
            Change::Ethereal(false) => self.solidify(moment),
            Change::Call { script, pause } if pause >= SMALL => {
                let seconds = pause * self.draw();
                self.call_later(script, seconds, moment, run);
            }
            Change::Call { .. } | Change::DefaultScript => self.enqueue(script, moment, run),
        }
    }

    pub(super) fn set_no_draw(&mut self, on: bool, run: &mut Run) {
        self.no_draw = on;
        for shade in self.parts.iter_mut().chain([&mut self.whole]) {
            run.shaded |= std::mem::replace(&mut shade.hidden, on) != on;
        }
    }

    /// A door does not shut on whoever stands in it, but tries again in each step.
    pub(super) fn solidify(&mut self, moment: Moment) {
        self.solidifying = self.overlaps && moment.in_cell && !moment.held;
        self.ethereal = self.solidifying;
    }

    /// A number from 0 up to 1: a Weyl sequence through MurmurHash3's finaliser.
    fn draw(&mut self) -> f32 {
        self.random = self.random.wrapping_add(0x9E37_79B9);
        let mut bits = self.random;
        bits = (bits ^ bits >> 16).wrapping_mul(0x85EB_CA6B);
        bits = (bits ^ bits >> 13).wrapping_mul(0xC2B2_AE35);
        ((bits ^ bits >> 16) >> 8) as f32 / (1 << 24) as f32
    }
}
