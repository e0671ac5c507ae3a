//! The queue of scripts, which play one after another (B51, B52).

use motion_table::{Script, ScriptId};
use sequencer::Hazard;

use super::show::{Run, Show};
use super::{Awaited, Change, Moment, Scripts};
use crate::Event;

/// A round of spells on a fellow queues some tens.
pub(super) const MAX_QUEUED: usize = 256;

#[derive(Clone, Copy, Debug)]
pub(super) struct Queued {
    pub(super) script: ScriptId,
    pub(super) start: f64,
    pub(super) end: f64,
    /// How many of its hooks have fired.
    pub(super) fired: u32,
}

/// Nothing is queued for an object in no cell (B51).
pub(super) fn playable(
    id: ScriptId,
    moment: Moment,
    scripts: &dyn Scripts,
) -> Result<Option<&Script>, Awaited> {
    if moment.in_cell {
        scripts.script(id)
    } else {
        Ok(None)
    }
}

impl Show {
    pub(super) fn choose<'s>(
        &self,
        script_type: u32,
        intensity: f32,
        moment: Moment,
        scripts: &'s dyn Scripts,
    ) -> Result<Option<&'s Script>, Awaited> {
        let Some(table) = self.table.filter(|_| moment.in_cell) else {
            return Ok(None);
        };
        let chosen =
            (scripts.script_table(table)?).and_then(|table| table.choose(script_type, intensity));
        chosen.map_or(Ok(None), |id| scripts.script(id))
    }

    pub(super) fn enqueue(&mut self, script: Option<&Script>, moment: Moment, run: &mut Run) {
        let Some((script, last)) = script.and_then(|script| Some((script.id, script.cues.last()?)))
        else {
            return;
        };
        let start = self.queue.back().map_or(moment.now, |before| before.end);
        if self.queue.len() == MAX_QUEUED {
            self.queue.pop_front();
            run.listener.event(Event::Hazard(Hazard::EffectsDropped));
        }
        let end = (start + last.seconds).clamp(f64::MIN, f64::MAX);
        self.queue.push_back(Queued {
            script,
            start,
            end,
            fired: 0,
        });
    }

    /// A script stays in the queue while its last hook fires, so one that calls itself keeps time.
    pub(super) fn run_scripts(
        &mut self,
        moment: Moment,
        scripts: &dyn Scripts,
        run: &mut Run,
    ) -> Result<(), Awaited> {
        while let Some(&Queued {
            script,
            start,
            fired,
            ..
        }) = self.queue.front()
        {
            let Some(cue) = scripts
                .script(script)?
                .and_then(|script| script.cues.get(fired as usize))
            else {
                self.queue.pop_front();
                continue;
            };
            if start + cue.seconds > moment.now {
                break;
            }
            if run.hooks_left == 0 {
                self.queue.clear();
                run.listener.event(Event::Hazard(Hazard::HooksDropped));
                break;
            }
            let (hook, change) = (cue.hook, Change::of(cue.hook.payload));
            let called =
                change.map_or(Ok(None), |change| self.script_of(change, moment, scripts))?;
            self.queue[0].fired += 1;
            run.hooks_left -= 1;
            run.listener.event(Event::ScriptHook { script, hook });
            if let Some(change) = change {
                self.make(change, called, moment, run);
            }
        }
        Ok(())
    }
}
