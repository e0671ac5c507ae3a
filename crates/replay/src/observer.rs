//! How a scenario or a recording reports what it plays.

use std::io;

use acmotion::{Event, Events, Explanation, MotionError, ObjectId, Outgoing, World};
use wire::Message;

/// Watches any input being played. The trace and the timeline are observers.
///
/// Each event is reported once, with the input or the step that raised it. An error stops the play.
pub trait Observer {
    /// Whether to collect [`Moment::explanations`]. It is asked once, before anything is played.
    fn wants_explanations(&self) -> bool {
        false
    }

    /// The chance to call [`World::figures`], which comes just before each other report of a moment.
    fn draw(&mut self, _time: f64, _world: &mut World) {}

    /// An op or a message was applied.
    fn input(&mut self, input: &Applied, now: &Moment) -> io::Result<()>;

    /// The world took a step.
    fn step(&mut self, now: &Moment) -> io::Result<()>;

    /// The input numbered `step` was about every actor, as a scenario's `tick` is, and is over.
    fn checkpoint(&mut self, _step: u64, _now: &Moment) -> io::Result<()> {
        Ok(())
    }

    /// The input's clock moved by `seconds` that are not played: the rest of a long gap, or, if
    /// negative, a step back in time. A duration that spans this must leave them out.
    fn clock_jumped(&mut self, _seconds: f64) {}

    /// Something was assumed or passed over, and the user should know.
    fn note(&mut self, time: f64, text: &str) -> io::Result<()>;

    /// There is no more to play.
    fn finish(&mut self, _now: &Moment) -> io::Result<()> {
        Ok(())
    }
}

/// Passes on what the events since number `first` say of faults in the map.
pub(crate) fn note_map_faults(
    observer: &mut (impl Observer + ?Sized),
    now: &Moment,
    first: usize,
) -> io::Result<()> {
    for (_, event) in &now.events[first..] {
        if let Event::NoGround { landblock } = *event
            && let Some(message) = now.world.why_no_ground(landblock)
        {
            observer.note(now.time, message)?;
        }
    }
    Ok(())
}

/// The world just after an input or a step.
#[derive(Clone, Copy, Debug)]
pub struct Moment<'a> {
    /// Seconds, by the input's own clock.
    pub time: f64,
    /// Every actor and its position.
    pub world: &'a World,
    /// What the input or the step raised.
    pub events: &'a [(ObjectId, Event)],
    /// What became of its requests, for an observer that [wants](Observer::wants_explanations) to know.
    pub explanations: &'a [Explanation],
    /// What the client would send as a result, each message with its player.
    pub sent: &'a [(ObjectId, Outgoing)],
}

impl<'a> Moment<'a> {
    /// The world at `time`, with all that `events` holds.
    pub fn new(time: f64, world: &'a World, events: &'a Events) -> Self {
        Self {
            time,
            world,
            events: events.as_slice(),
            explanations: events.explanations(),
            sent: &[],
        }
    }

    /// The explanations, but for waits that are over: a replay loads records as they are asked for.
    pub fn standing_explanations(&self) -> impl Iterator<Item = &'a Explanation> {
        let is_over = |why: &Explanation| {
            why.ruling == Some(acmotion::Ruling::AwaitsRecord)
                && self.world.actor(why.object).is_some()
        };
        self.explanations.iter().filter(move |why| !is_over(why))
    }
}

/// One op of a scenario, or one message of a recording.
#[derive(Clone, Copy, Debug)]
pub struct Applied<'a> {
    /// Its number, from 1.
    pub step: u64,
    /// The actor that it is about, which need not exist.
    pub id: ObjectId,
    /// What it asks for, in a few words; see [`label`](crate::label).
    pub label: &'a str,
    /// The message, if it is one: it may hold the object's name or the client's own position.
    pub message: Option<&'a Message>,
    /// What came of it, beyond its events.
    pub outcome: Outcome,
}

/// What came of an input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    /// It is of a kind that returns nothing.
    #[default]
    Taken,
    /// It is a request, and returned this.
    Returned(Result<(), MotionError>),
    /// It is a message that never reached the world, for this reason.
    Dropped(&'static str),
}
