//! Writes why each request played or did not, and how the actors stand.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::io::{self, Write};
use std::ops::RangeInclusive;

use acmotion::{Event, Explanation, ObjectId, Problem, Status, Verdict};
use serde::Serialize;

use super::Page;
use crate::{Applied, Moment, Observer, Outcome};

/// The observer behind `acmotion replay --explain`.
///
/// It shows an actor's status whenever an input changes what is in its way, and again at the end.
#[derive(Debug)]
pub struct Explainer<'a> {
    page: Page<'a>,
    json: bool,
    /// Empty for every object.
    ids: Vec<ObjectId>,
    seconds: RangeInclusive<f64>,
    problems: BTreeMap<ObjectId, Vec<Problem>>,
    /// When each pending request was made, oldest first. An actor keeps no clock of its own.
    requested: BTreeMap<ObjectId, VecDeque<f64>>,
    unseen: BTreeSet<ObjectId>,
    closed: bool,
}

/// One line of JSON.
#[derive(Serialize)]
struct Line<'a> {
    t: f64,
    /// The input's number and label, for a line that follows from one.
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<&'a str>,
    #[serde(flatten)]
    item: Item<'a>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Item<'a> {
    Explanation(&'a Explanation),
    Status {
        #[serde(flatten)]
        status: &'a Status,
        /// The seconds since the oldest pending request was made.
        waited: Option<f64>,
    },
    /// A message that never reached the world.
    Dropped {
        #[serde(serialize_with = "as_text")]
        object: ObjectId,
        reason: &'a str,
    },
    Note {
        text: &'a str,
    },
}

fn as_text<S: serde::Serializer>(id: &ObjectId, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(id)
}

impl<'a> Explainer<'a> {
    /// Writes what happens to `ids`, or to every object if there are none, within `seconds`.
    pub fn new(
        out: &'a mut dyn Write,
        json: bool,
        ids: Vec<ObjectId>,
        seconds: RangeInclusive<f64>,
    ) -> Self {
        Self {
            page: Page { out, last: None },
            json,
            unseen: ids.iter().copied().collect(),
            ids,
            seconds,
            problems: BTreeMap::new(),
            requested: BTreeMap::new(),
            closed: false,
        }
    }

    /// The ids asked for that no input was about.
    pub fn unseen(&self) -> impl Iterator<Item = ObjectId> {
        self.unseen.iter().copied()
    }

    fn follows(&self, id: ObjectId) -> bool {
        self.ids.is_empty() || self.ids.contains(&id)
    }

    /// Whether a moment is in the range. The first one after it closes the output.
    fn covers(&mut self, now: &Moment) -> io::Result<bool> {
        self.note_requests(now);
        if now.time > *self.seconds.end() {
            self.finish(now)?;
        } else {
            // A recording's clock may step back into the range.
            self.closed = false;
        }
        Ok(!self.closed && self.seconds.contains(&now.time))
    }

    fn note_requests(&mut self, now: &Moment) {
        for (id, event) in now.events {
            match (event, self.requested.get_mut(id)) {
                (Event::Done { .. }, Some(times)) => _ = times.pop_front(),
                (Event::Created | Event::Deleted, Some(_)) => _ = self.requested.remove(id),
                _ => {}
            }
        }
        for (actor, _) in now.world.iter_awake() {
            let times = self.requested.entry(actor.id()).or_default();
            times.resize(actor.sequencer().pending().len(), now.time);
        }
    }

    fn show_status(&mut self, t: f64, input: Option<&Applied>, status: &Status) -> io::Result<()> {
        let oldest = self.requested.get(&status.object).and_then(VecDeque::front);
        let waited = oldest.map(|since| t - since);
        self.show(t, input, Item::Status { status, waited })
    }

    fn show_explanations(&mut self, input: Option<&Applied>, now: &Moment) -> io::Result<()> {
        for explanation in now.standing_explanations() {
            if self.follows(explanation.object) {
                self.show(now.time, input, Item::Explanation(explanation))?;
            }
        }
        Ok(())
    }

    fn show(&mut self, t: f64, input: Option<&Applied>, item: Item) -> io::Result<()> {
        if self.json {
            let (step, input) = input.map(|input| (input.step, input.label)).unzip();
            serde_json::to_writer(
                &mut *self.page.out,
                &Line {
                    t,
                    step,
                    input,
                    item,
                },
            )?;
            return writeln!(self.page.out);
        }
        let (id, text) = match item {
            // A chase corrects its course several times a second (M18).
            Item::Explanation(turn)
                if turn.cause == "steering" && turn.verdict != Verdict::Refused =>
            {
                (turn.object, format!("{turn}"))
            }
            Item::Explanation(request) => (request.object, format!("{request:#}")),
            Item::Status { status, waited } => {
                let waited = waited.filter(|&seconds| seconds > 0.0);
                let line = waited.map(|s| format!("\n    its oldest request has waited {s:.3} s"));
                (
                    status.object,
                    format!("{status}{}", line.unwrap_or_default()),
                )
            }
            Item::Dropped { object, reason } => (object, format!("message ignored: {reason}")),
            Item::Note { text } => return self.page.row(t, None, '!', text),
        };
        // The id has a column of its own.
        let text = text.trim_start_matches(&format!("{id} "));
        text.lines()
            .try_for_each(|line| self.page.result(t, id, line))
    }
}

impl Observer for Explainer<'_> {
    fn wants_explanations(&self) -> bool {
        true
    }

    fn input(&mut self, input: &Applied, now: &Moment) -> io::Result<()> {
        let id = input.id;
        self.unseen.remove(&id);
        if !self.covers(now)? {
            return Ok(());
        }
        if !self.follows(id) {
            return self.show_explanations(Some(input), now);
        }
        let status = now.world.status(id).filter(|status| {
            let known = self.problems.entry(id).or_default();
            std::mem::replace(known, status.problems.clone()) != status.problems
        });
        let dropped = match input.outcome {
            Outcome::Dropped(reason) => Some(Item::Dropped { object: id, reason }),
            _ => None,
        };
        if !self.json && (status.is_some() || dropped.is_some() || !now.explanations.is_empty()) {
            self.page.row(now.time, Some(id), '>', input.label)?;
        }
        self.show_explanations(Some(input), now)?;
        if let Some(item) = dropped {
            self.show(now.time, Some(input), item)?;
        }
        status.map_or(Ok(()), |status| {
            self.show_status(now.time, Some(input), &status)
        })
    }

    fn step(&mut self, now: &Moment) -> io::Result<()> {
        if self.covers(now)? {
            self.show_explanations(None, now)?;
        }
        Ok(())
    }

    fn clock_jumped(&mut self, seconds: f64) {
        for since in self.requested.values_mut().flatten() {
            *since += seconds;
        }
    }

    fn note(&mut self, time: f64, text: &str) -> io::Result<()> {
        // A note about an earlier assumption still bears on the range.
        if self.closed {
            return Ok(());
        }
        self.show(time, None, Item::Note { text })
    }

    fn finish(&mut self, now: &Moment) -> io::Result<()> {
        if std::mem::replace(&mut self.closed, true) {
            return Ok(());
        }
        let ids: BTreeSet<_> = now.world.iter().map(|(actor, _)| actor.id()).collect();
        for status in ids.into_iter().filter_map(|id| now.world.status(id)) {
            if self.follows(status.object) {
                self.show_status(now.time, None, &status)?;
            }
        }
        Ok(())
    }
}
