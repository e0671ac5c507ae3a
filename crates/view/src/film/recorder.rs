//! The observer that makes a film.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use acmotion::wire::Message;
use acmotion::{
    Actor, Contact, Event, Explanation, Location, Numbering, ObjectId, PhysicsState, Position,
    Transform, Vec3, World,
};
use replay::{Applied, Moment, Observer, label};

use super::marks::{Caption, MarkKind, event_mark, input_mark, sent_mark};
use super::selection::{Selection, why_absent};
use super::{Body, Figure, Film, FiredHook, Performer, Report, Sample, story, track};
use crate::error::{Error, MAX_ACTORS, MAX_MARKS, MAX_SAMPLES, within};

/// Watches an input being played, and makes a [`Film`] of it.
#[derive(Debug, Default)]
pub struct Recorder {
    selection: Selection,
    explains: bool,
    keeps_names: bool,
    film: Film,
    actors: BTreeMap<ObjectId, Performer>,
    /// Every object that an input was about, chosen or not, with its name if it has one.
    names: BTreeMap<ObjectId, String>,
    /// The first and last second of the whole input.
    extent: Option<(f64, f64)>,
    /// How far the input's clock has stepped back since the film began. A film's never does.
    rewound: f64,
    origin: Option<Location>,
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

    /// The film. It is an error if it has no actor, or lacks one that was chosen.
    pub fn into_film(mut self) -> Result<Film, Error> {
        let appears = |actor: &Performer| actor.samples.iter().any(|at| at.figure.is_some());
        self.actors.retain(|_, actor| appears(actor));
        if let Some(complaint) = self.complaint() {
            return Err(Error::Missing(complaint));
        }
        let players = self.actors.values().filter(|actor| actor.is_local).count();
        for (id, mut actor) in self.actors {
            let name = self.names.remove(&id).filter(|name| !name.is_empty());
            let name = name.map(|name| match self.keeps_names {
                true => name,
                false => self.film.aliases.shown(id, &name),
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
        if let (Some((first, last)), []) = (self.extent, &self.film.times[..]) {
            return Some(format!(
                "nothing is played in that time range; the input runs from {first:.3} s to {last:.3} s"
            ));
        }
        let mut chosen = self.selection.ids.iter();
        match chosen.find(|id| !self.actors.contains_key(id)) {
            Some(&absent) => Some(why_absent(absent, &self.names)),
            None => (self.actors.is_empty())
                .then(|| "no actor is in the world, so there is nothing to show".into()),
        }
    }

    /// The number of the moment, if it is in the time range.
    fn moment(&mut self, now: &Moment) -> Option<u32> {
        let (first, last) = self.extent.get_or_insert((now.time, now.time));
        (*first, *last) = (first.min(now.time), last.max(now.time));
        if !self.selection.covers(now.time) {
            return None;
        }
        let latest = self.film.times.last().copied();
        let time = (now.time + self.rewound).max(latest.unwrap_or(f64::MIN));
        let is_first = self.film.times.is_empty();
        if self.film.times.last() != Some(&time) {
            self.film.times.push(time);
        }
        if is_first {
            for (actor, _) in now.world.iter() {
                self.look_at(actor.id(), 0, now.world, false);
            }
        }
        Some(self.film.times.len() as u32 - 1)
    }

    fn root(&mut self, position: Position) -> Transform {
        let corner = Location {
            cell: position.cell,
            origin: Vec3::ZERO,
        };
        let origin = self
            .origin
            .get_or_insert(corner)
            .offset_to(position.location());
        Transform::new(origin, position.rotation)
    }

    fn figure(&mut self, actor: &Actor, world: &World) -> Option<Figure> {
        let contact = actor
            .contact()
            .filter(|_| !actor.physics().contains(PhysicsState::HIDDEN))?;
        let body = Body {
            table: actor.sequencer().rig().table_id(),
            setup: actor.setup().map(|setup| setup.id),
            scale_bits: actor.scale().to_bits(),
        };
        Some(Figure {
            body: self.film.bodies.insert_full(body).0 as u32,
            root: self.root(world.position(actor.id())?),
            grounded: contact == Contact::Ground,
            shown: self.film.reels.shown(actor, world.library()),
        })
    }

    /// Takes a sample of one actor, and describes its state. With `travelled`, only time has passed.
    fn look_at(&mut self, id: ObjectId, moment: u32, world: &World, travelled: bool) {
        if !self.selection.chooses(id) {
            return;
        }
        let actor = world.actor(id);
        let figure = actor.and_then(|actor| self.figure(actor, world));
        // An object that has never been seen may be one of thousands in someone's pack.
        if figure.is_none() && !self.actors.contains_key(&id) {
            return;
        }
        let performer = self.actors.entry(id).or_insert_with(|| Performer {
            id,
            ..Performer::default()
        });
        let chapter = &mut performer.chapter;
        let before = performer.samples.last().and_then(|last| last.figure);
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
                Some(actor) if actor.physics().contains(PhysicsState::HIDDEN) => "it is hidden",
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

    fn mark(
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
        }
    }

    /// Marks the events, and the requests that no input to `subject` accounts for.
    fn mark_results(&mut self, moment: u32, now: &Moment, subject: Option<ObjectId>) {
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
        for (id, message) in now.sent {
            self.mark(*id, moment, sent_mark(message, numbering(now)), &[], now);
        }
        for why in now
            .explanations
            .iter()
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

    /// Notes where the client says that it is, before a sample puts the actor there.
    fn keep_report(&mut self, id: ObjectId, moment: u32, position: Position) {
        let ours = self
            .actors
            .get(&id)
            .and_then(|actor| actor.samples.last()?.figure);
        let Some(ours) = ours.filter(|_| position.is_finite()) else {
            return;
        };
        let report = Report {
            moment,
            theirs: self.root(position),
            ours: ours.root,
        };
        self.actors
            .entry(id)
            .and_modify(|actor| actor.reports.push(report));
    }

    fn check_limits(&self) -> io::Result<()> {
        let samples = self.samples.max(self.film.times.len());
        within(MAX_SAMPLES, samples, "steps of actors")
            .and(within(MAX_MARKS, self.marks, "inputs and events"))
            .and(within(MAX_ACTORS, self.actors.len(), "actors"))
            .map_err(io::Error::other)
    }
}

impl Observer for Recorder {
    fn wants_explanations(&self) -> bool {
        self.explains
    }

    fn input(&mut self, input: &Applied, now: &Moment) -> io::Result<()> {
        let label = (!self.keeps_names).then(|| self.film.aliases.relabel(input));
        let label = label.flatten();
        let label = label.as_deref().unwrap_or(input.label);
        let (id, input) = (input.id, &Applied { label, ..*input });
        if now.world.actor(id).is_some() {
            self.names.entry(id).or_default();
        }
        if let Some(Message::Server(message)) = input.message
            && let Some(name) = message.object_name()
        {
            self.names.insert(id, name.into_owned());
        }
        let Some(moment) = self.moment(now) else {
            return Ok(());
        };
        if let Some(Message::Client(message)) = input.message
            && let Some(position) = message.report.position()
        {
            self.keep_report(id, moment, position);
        }
        let touched: BTreeSet<_> = now.events.iter().map(|&(id, _)| id).chain([id]).collect();
        for id in touched {
            self.look_at(id, moment, now.world, false);
        }
        let why: Vec<_> = now
            .explanations
            .iter()
            .filter(|why| why.object == id)
            .collect();
        self.mark(
            id,
            moment,
            input_mark(input, now, !why.is_empty()),
            &why,
            now,
        );
        self.mark_results(moment, now, Some(id));
        self.check_limits()
    }

    fn step(&mut self, now: &Moment) -> io::Result<()> {
        let Some(moment) = self.moment(now) else {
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
        self.check_limits()
    }

    fn clock_jumped(&mut self, seconds: f64) {
        if !self.film.times.is_empty() {
            self.rewound -= seconds.min(0.0);
        }
    }

    fn note(&mut self, time: f64, text: &str) -> io::Result<()> {
        self.film.notes.push(format!("at {time:.3} s: {text}"));
        self.marks += 1;
        self.check_limits()
    }
}

fn numbering(now: &Moment) -> Numbering {
    now.world.library().settings().numbering()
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
