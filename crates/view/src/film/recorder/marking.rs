//! Putting inputs, events, messages and verdicts on the actors' timelines.

use acmotion::wire;
use acmotion::{Event, Explanation, Numbering, ObjectId, Outgoing};
use replay::Moment;

use super::Recorder;
use crate::film::marks::{Caption, MarkKind, event_mark, sent_mark};
use crate::film::verdicts::{interval_mark, message_mark, stray};
use crate::film::{FiredHook, Report, story};

/// A mark that waits for its object to appear, and how many do for each and for how many objects.
pub(super) type Early = (u32, Caption, Vec<Explanation>);
const EARLY_MARKS: usize = 8;
const EARLY_OBJECTS: usize = 4096;

impl Recorder {
    pub(super) fn mark(
        &mut self,
        id: ObjectId,
        moment: u32,
        what: Caption,
        why: &[&Explanation],
        now: &Moment,
    ) {
        if let Some(actor) = self.actors.get_mut(&id) {
            self.film
                .story
                .mark(&mut actor.chapter, moment, what, why, numbering(now));
            self.marks += 1;
        } else if self.selection.chooses(id) {
            if self.early.len() == EARLY_OBJECTS {
                self.early.pop_first();
            }
            let marks = self.early.entry(id).or_default();
            marks.drain(..(marks.len() + 1).saturating_sub(EARLY_MARKS));
            marks.push((moment, what, why.iter().copied().cloned().collect()));
        }
    }

    /// Marks the events, and the requests that no input to `subject` accounts for.
    pub(super) fn mark_results(&mut self, moment: u32, now: &Moment, subject: Option<ObjectId>) {
        for &(id, event) in now.events {
            let Some(actor) = self.actors.get_mut(&id) else {
                continue;
            };
            if let Event::Hook {
                animation,
                frame,
                hook,
            } = event
            {
                actor.hooks.push(FiredHook {
                    moment,
                    animation,
                    frame,
                    hook,
                });
            }
            if let Some(what) = event_mark(event, numbering(now)) {
                self.mark(id, moment, what, &[], now);
            }
        }
        // `verify` has its own account of the reports, which the recorded ones did not prompt.
        let is_scored = self.verdicts.is_some();
        let is_news = |sent: &&(_, Outgoing)| !(is_scored && matches!(sent.1, Outgoing::Report(_)));
        for (id, message) in now.sent.iter().filter(is_news) {
            self.mark(*id, moment, sent_mark(message, numbering(now)), &[], now);
        }
        for why in now
            .standing_explanations()
            .filter(|why| Some(why.object) != subject)
        {
            let text = format!(
                "{}, from {}",
                story::request(why, numbering(now)),
                why.cause
            );
            self.mark(
                why.object,
                moment,
                Caption::new(MarkKind::Event, text),
                &[why],
                now,
            );
        }
    }

    /// Marks the verdicts that are due: on a client's `report`, or with none on our extra messages.
    pub(super) fn judge(
        &mut self,
        id: ObjectId,
        report: Option<&wire::Report>,
        moment: Option<u32>,
        now: &Moment,
    ) {
        let (interval, messages) = match (&mut self.verdicts, report) {
            (Some(all), Some(report)) => {
                (all.interval(now.time, report), all.messages_to(now.time))
            }
            (Some(all), None) => (None, all.extras_to(now.time)),
            (None, _) => (None, Vec::new()),
        };
        let Some(moment) = moment else { return };
        let messages = messages
            .iter()
            .map(|message| message_mark(message, numbering(now)));
        for caption in interval.iter().map(interval_mark).chain(messages) {
            self.mark(id, moment, caption, &[], now);
        }
        let position = report
            .and_then(wire::Report::position)
            .filter(|at| at.is_finite());
        if let Some((actor, position)) = self.actors.get_mut(&id).zip(position) {
            let origin = |position| self.camera.place(position).origin;
            actor.reports.push(Report {
                theirs: origin(position),
                ours: interval.as_ref().and_then(stray).map(origin),
            });
        }
    }
}

fn numbering(now: &Moment) -> Numbering {
    now.world.library().settings().numbering()
}
