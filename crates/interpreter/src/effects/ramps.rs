//! Values that change evenly over time (B53).

use motion_table::ScriptId;
use sequencer::{Hazard, SMALL};

use super::scripts::playable;
use super::show::{Run, Shade, Show};
use super::{Awaited, Moment, Scripts};
use crate::Event;

/// Several for each part of a human.
pub(super) const MAX_RAMPS: usize = 256;

/// The parts that can fade on their own.
const MAX_PARTS: u32 = 4096;

#[derive(Clone, Copy, Debug)]
pub(super) struct Ramp {
    pub(super) target: Target,
    pub(super) start: f32,
    pub(super) end: f32,
    pub(super) seconds: f32,
    pub(super) begun: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Target {
    Scale,
    /// The translucency of every part.
    Whole,
    /// The translucency of one.
    Part(u32),
    /// No value, but a script that is queued when the time is up.
    Call(ScriptId),
}

impl Ramp {
    fn is_over(&self, now: f64) -> bool {
        now - self.begun >= f64::from(self.seconds)
    }

    fn value(&self, now: f64) -> f32 {
        if self.is_over(now) {
            return self.end;
        }
        let share = ((now - self.begun) / f64::from(self.seconds)).max(0.0);
        let (start, end) = (f64::from(self.start), f64::from(self.end));
        (start + (end - start) * share) as f32
    }
}

impl Show {
    pub(super) fn start_ramp(
        &mut self,
        target: Target,
        ramp: motion_table::Ramp,
        moment: Moment,
        run: &mut Run,
    ) {
        let motion_table::Ramp {
            start,
            end,
            seconds,
        } = ramp;
        if seconds < SMALL {
            return self.set(target, end, moment, run);
        }
        self.keep(
            Ramp {
                target,
                start,
                end,
                seconds,
                begun: moment.now,
            },
            run,
        );
    }

    pub(super) fn call_later(
        &mut self,
        script: ScriptId,
        seconds: f32,
        moment: Moment,
        run: &mut Run,
    ) {
        let target = Target::Call(script);
        self.keep(
            Ramp {
                target,
                start: 0.0,
                end: 1.0,
                seconds,
                begun: moment.now,
            },
            run,
        );
    }

    fn keep(&mut self, ramp: Ramp, run: &mut Run) {
        if self.ramps.len() == MAX_RAMPS {
            self.ramps.remove(0);
            run.listener.event(Event::Hazard(Hazard::EffectsDropped));
        }
        self.ramps.push(ramp);
    }

    /// Retail quirk (B53): ramps do not cancel one another and the newest goes first, so of two
    /// for one value the oldest wins while it lasts.
    pub(super) fn apply_ramps(
        &mut self,
        moment: Moment,
        scripts: &dyn Scripts,
        run: &mut Run,
    ) -> Result<(), Awaited> {
        let due = |ramp: &Ramp| match ramp.target {
            Target::Call(id) if ramp.is_over(moment.now) => playable(id, moment, scripts),
            _ => Ok(None),
        };
        self.ramps.iter().try_for_each(|ramp| due(ramp).map(drop))?;
        for at in (0..self.ramps.len()).rev() {
            let ramp = self.ramps[at];
            self.set(ramp.target, ramp.value(moment.now), moment, run);
            self.enqueue(due(&ramp)?, moment, run);
        }
        self.ramps.retain(|ramp| !ramp.is_over(moment.now));
        Ok(())
    }

    fn set(&mut self, target: Target, value: f32, moment: Moment, run: &mut Run) {
        // Retail quirk (B54): any translucency but 1 shows a part, even one that NoDraw hid.
        let shade = |translucency| Shade {
            translucency,
            hidden: translucency == 1.0,
        };
        match target {
            Target::Scale => self.scale = value,
            Target::Whole if !self.cloaked => {
                let shade = shade(value.max(self.least_translucency));
                run.shaded |= self.whole != shade || !self.parts.is_empty();
                self.whole = shade;
                self.parts.clear();
            }
            Target::Part(part) if !self.cloaked && part < moment.parts.min(MAX_PARTS) => {
                self.parts
                    .resize(self.parts.len().max(part as usize + 1), self.whole);
                let old = std::mem::replace(&mut self.parts[part as usize], shade(value));
                run.shaded |= old != shade(value);
            }
            Target::Whole | Target::Part(_) | Target::Call(_) => {}
        }
    }
}
