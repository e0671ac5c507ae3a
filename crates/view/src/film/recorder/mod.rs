//! The observer that makes a film.

mod marking;

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use acmotion::wire::Message;
use acmotion::{Actor, Event, ObjectId, Position, World};
use replay::recording::Score;
use replay::{Applied, Moment, Observer, label};

use super::camera::Camera;
use super::clock::Clock;
use super::marks::input_mark;
use super::roll::Roll;
use super::selection::{Selection, why_absent};
use super::terrain::Patch;
use super::verdicts::{Verdicts, assumptions};
use super::{Film, Performer, Sample, track};
use crate::error::{Error, MAX_ACTORS, MAX_MARKS, MAX_SAMPLES, within};

/// A look lists its parts, so it takes the room of this many marks.
const LOOK_IN_MARKS: usize = 10;

/// Watches an input being played, and makes a [`Film`] of it.
#[derive(Debug, Default)]
pub struct Recorder {
    selection: Selection,
    explains: bool,
    keeps_names: bool,
    film: Film,
    actors: BTreeMap<ObjectId, Performer>,
    /// The latest marks of objects that have no row yet.
    early: BTreeMap<ObjectId, Vec<marking::Early>>,
    roll: Roll,
    clock: Clock,
    camera: Camera,
    verdicts: Option<Verdicts>,
    samples: usize,
    marks: usize,
}

impl Recorder {
    /// Keeps what `selection` chooses.
    pub fn new(selection: Selection) -> Self {
        Self {
            selection,
            ..Self::default()
        }
    }

    /// Also keeps the explanation of each request, which only the page shows.
    #[must_use]
    pub fn explaining(self) -> Self {
        Self {
            explains: true,
            ..self
        }
    }

    /// Whether players keep their real names. By default they have [aliases](crate::Aliases).
    #[must_use]
    pub fn keeping_names(self, keeps_names: bool) -> Self {
        Self {
            keeps_names,
            ..self
        }
    }

    /// Marks what `verify` made of the recording that is about to be played.
    #[must_use]
    pub fn scored(mut self, score: Option<Score>) -> Self {
        self.film.caveats.extend(score.iter().flat_map(assumptions));
        self.verdicts = score.map(Verdicts::from);
        self
    }

    /// The film. It is an error if it has no actor, or lacks one that was chosen.
    pub fn into_film(mut self) -> Result<Film, Error> {
        let appears = |actor: &Performer| actor.samples.iter().any(|at| at.figure.is_some());
        self.actors.retain(|_, actor| appears(actor));
        if let Some(complaint) = self.complaint() {
            return Err(Error::Missing(complaint));
        }
        if self.verdicts.is_none() && self.actors.values().any(|actor| actor.reports.len() > 1) {
            let why = "No verdicts on the client's reports: acmotion verify says why.";
            self.film.caveats.push(why);
        }
        let players = self.actors.values().filter(|actor| actor.is_local).count();
        for (id, mut actor) in self.actors {
            let name = self.roll.name(id).map(|name| match self.keeps_names {
                true => name.into(),
                false => self.film.aliases.shown(id, name),
            });
            actor.name = name.unwrap_or_else(|| match (actor.is_local, players) {
                (true, 1) => "Player".into(),
                _ => format!("Actor {}", label::object(id)),
            });
            self.film.actors.push(actor);
        }
        // The player comes first, and the scenery last.
        self.film
            .actors
            .sort_by_key(|actor| (!actor.is_local, actor.samples.len() <= 2));
        Ok(self.film)
    }

    fn complaint(&self) -> Option<String> {
        if let Some(why) = self
            .clock
            .why_empty()
            .filter(|_| self.film.times.is_empty())
        {
            return Some(why);
        }
        let mut chosen = self.selection.ids.iter();
        match chosen.find(|id| !self.actors.contains_key(id)) {
            Some(&absent) => Some(why_absent(absent, &self.roll.ids())),
            None => (self.actors.is_empty())
                .then(|| "no actor is in the world, so there is nothing to show".into()),
        }
    }

    /// The number of the moment, if it is in the time range.
    fn moment(&mut self, now: &Moment) -> Option<u32> {
        self.clock.pass(now.time);
        if !self.selection.covers(now.time) {
            return None;
        }
        let is_first = self.film.times.is_empty();
        let moment = self.clock.moment(now.time, &mut self.film.times);
        if is_first && self.selection.ids.is_empty() {
            let count = self.roll.begin_range(now.world);
            let note = || {
                format!(
                    "{count} objects that were last heard of long before the range are left out"
                )
            };
            self.film.notes.extend((count > 0).then(note));
        }
        if is_first {
            for (actor, _) in now.world.iter() {
                self.look_at(actor.id(), moment, now.world, false);
            }
        }
        Some(moment)
    }

    fn survey(&mut self, world: &World) {
        for land in world.landblocks() {
            let corner = Position {
                cell: land.id().0,
                ..Position::default()
            };
            let patch = || Patch::new(land, self.camera.place(corner).origin);
            self.film.terrain.entry(land.id()).or_insert_with(patch);
        }
    }

    /// Takes a sample of one actor, and describes its state. With `travelled`, only time has passed.
    fn look_at(&mut self, id: ObjectId, moment: u32, world: &World, travelled: bool) {
        if !self.selection.chooses(id) || self.roll.is_left_behind(id) {
            return;
        }
        let actor = world.actor(id);
        let before = (self.actors.get(&id)).and_then(|known| known.samples.last()?.figure);
        let figure =
            actor.and_then(|actor| self.camera.figure(actor, before, world, &mut self.film));
        // An object that has never been seen may be one of thousands in someone's pack.
        if figure.is_none() && !self.actors.contains_key(&id) {
            return;
        }
        let performer = self.actors.entry(id).or_insert_with(|| Performer {
            id,
            ..Performer::default()
        });
        let chapter = &mut performer.chapter;
        for (moment, what, why) in self.early.remove(&id).into_iter().flatten() {
            let (why, numbering): (Vec<_>, _) =
                (why.iter().collect(), world.library().settings().numbering());
            self.film.story.mark(chapter, moment, what, &why, numbering);
            self.marks += 1;
        }
        let root_glides = travelled && before.is_some() && figure.is_some();
        let was_blending = before.and_then(|before| before.shown?.following).is_some();
        let pose_glides =
            root_glides && was_blending && actor.is_some_and(|actor| chapter.still_plays(actor));
        let sample = Sample {
            moment,
            figure,
            root_glides,
            pose_glides,
        };
        self.samples += usize::from(track::push(&mut performer.samples, sample));

        performer.is_local |= actor.is_some_and(Actor::is_local);
        let Some(actor) = actor.filter(|_| figure.is_some()) else {
            let why = match actor {
                None => "it is deleted",
                Some(_) => "it is in no cell",
            };
            return self.film.story.describe_absence(chapter, moment, why);
        };
        let is_news = !travelled || chapter.is_stale(actor);
        if let Some(status) = is_news.then(|| world.status(id)).flatten() {
            let known = chapter.len();
            self.film.story.describe(chapter, moment, actor, status);
            self.marks += chapter.len() - known;
        }
    }

    fn check_limits(&self) -> io::Result<()> {
        let samples = self.samples.max(self.film.times.len());
        let marks = self.marks + self.film.looks.len() * LOOK_IN_MARKS;
        within(MAX_SAMPLES, samples, "steps of actors")
            .and(within(MAX_MARKS, marks, "inputs and events"))
            .and(within(MAX_ACTORS, self.actors.len(), "actors"))
            .map_err(io::Error::other)
    }
}

impl Observer for Recorder {
    fn wants_explanations(&self) -> bool {
        self.explains
    }

    fn draw(&mut self, time: f64, world: &mut World) {
        if self.selection.covers(time) {
            self.camera.shoot(world, |id| self.selection.chooses(id));
        }
    }

    fn input(&mut self, input: &Applied, now: &Moment) -> io::Result<()> {
        let label = (!self.keeps_names).then(|| self.film.aliases.relabel(input));
        let label = label.flatten();
        let label = label.as_deref().unwrap_or(input.label);
        let (id, input) = (input.id, &Applied { label, ..*input });
        let (name, report) = match input.message {
            Some(Message::Server(message)) => (message.object_name().map(String::from), None),
            Some(Message::Client(message)) => (None, Some(&message.report)),
            Some(Message::Request(_)) | None => (None, None),
        };
        if name.is_some() || now.world.actor(id).is_some() {
            self.roll.mention(id, input.step, name);
        }
        let Some(moment) = self.moment(now) else {
            self.judge(id, report, None, now);
            return Ok(());
        };
        let subjects = now.events.iter().map(|&(id, _)| id).chain([id]);
        let touched: BTreeSet<_> = subjects.chain(self.camera.changed()).collect();
        for id in touched {
            self.look_at(id, moment, now.world, false);
        }
        let why: Vec<_> = now
            .standing_explanations()
            .filter(|why| why.object == id)
            .collect();
        self.mark(
            id,
            moment,
            input_mark(input, now, !why.is_empty()),
            &why,
            now,
        );
        if report.is_some() {
            self.judge(id, report, Some(moment), now);
        }
        self.mark_results(moment, now, Some(id));
        self.check_limits()
    }

    fn step(&mut self, now: &Moment) -> io::Result<()> {
        let moment = self.moment(now);
        self.judge(now.world.player().unwrap_or_default(), None, moment, now);
        let Some(moment) = moment else {
            return Ok(());
        };
        self.film.steps.push(moment);
        let jumps = |event: &Event| {
            matches!(
                event,
                Event::Place { .. } | Event::Teleported | Event::Deleted
            )
        };
        let jumped: BTreeSet<_> = (now.events.iter())
            .filter(|(_, event)| jumps(event))
            .map(|&(id, _)| id)
            .collect();
        for id in now.world.iter().map(|(actor, _)| actor.id()) {
            if !jumped.contains(&id) {
                self.look_at(id, moment, now.world, true);
            }
        }
        for id in jumped {
            self.look_at(id, moment, now.world, false);
        }
        self.mark_results(moment, now, None);
        if !self.actors.is_empty() {
            self.survey(now.world);
        }
        self.check_limits()
    }

    fn clock_jumped(&mut self, seconds: f64) {
        if !self.film.times.is_empty() {
            self.clock.jump(seconds);
        }
    }

    fn note(&mut self, time: f64, text: &str) -> io::Result<()> {
        if self.selection.to.is_some_and(|to| time > to) {
            return Ok(());
        }
        self.film.notes.push(format!("at {time:.3} s: {text}"));
        self.marks += 1;
        self.check_limits()
    }
}

#[cfg(test)]
mod tests {
    use acmotion::{Events, Library, Spawn};

    use super::*;

    fn assert_refused(result: io::Result<()>, expected: &str) {
        let message = result.unwrap_err().to_string();
        assert!(
            message.contains(expected) && message.contains("--id"),
            "{message}"
        );
    }

    #[test]
    fn the_step_after_the_last_that_fits_is_refused() {
        let (mut library, id) = (Library::new(), ObjectId(1));
        let body = library.body(None, None).unwrap();
        let (mut world, mut at) = (World::new(library), Position::default());
        let spawn = Spawn::creature().with_id(id);
        world.spawn(body, spawn, at, &mut Events::new()).unwrap();
        // The first moment takes two: where the actor is found, and the step.
        let mut recorder = Recorder {
            samples: MAX_SAMPLES - 2,
            ..Recorder::default()
        };
        let mut step = |time| {
            at.origin.x += 1.0;
            world.place(id, at).unwrap();
            recorder.step(&Moment {
                time,
                world: &world,
                events: &[],
                explanations: &[],
                sent: &[],
            })
        };
        step(1.0).unwrap();
        assert_refused(step(2.0), "more than 4000000 steps");
    }

    #[test]
    fn the_mark_after_the_last_that_fits_is_refused() {
        let mut recorder = Recorder {
            marks: MAX_MARKS - 1,
            ..Recorder::default()
        };
        recorder.note(0.0, "fits").unwrap();
        assert_refused(recorder.note(0.0, "does not"), "more than 1000000 inputs");
    }
}
