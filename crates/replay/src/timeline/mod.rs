//! Writes what is played as a timeline for people: when, who, what plays, how far, which hooks.

mod explain;
mod playing;
mod stretch;

use std::fmt;
use std::io::{self, Write};

use acmotion::{
    Actor, Event, MotionCommand, Numbering, ObjectId, Position, Receipt, Ruling, WalkOutcome,
};
use rustc_hash::FxHashMap;

pub use self::explain::Explainer;
use self::playing::{Change, Playing};
use self::stretch::Stretch;
use crate::{Applied, Moment, Observer, Outcome, label};

/// The observer that writes a timeline. Inputs are marked `>`, and what follows from them is not.
///
/// Travel and repeated hooks are summed up whenever what an actor plays changes, so the length of
/// the output follows the inputs and not the time.
#[derive(Debug)]
pub struct Timeline<'a> {
    page: Page<'a>,
    tracks: FxHashMap<ObjectId, Track>,
    /// The time of the last step, which most tracks have not heard of.
    stepped_to: f64,
}

#[derive(Debug)]
struct Track {
    playing: Playing,
    stretch: Stretch,
    /// For the local player: whether it had control, and why keys were idle, as last said.
    has_control: bool,
    idle_keys: Vec<(MotionCommand, Ruling)>,
}

impl Track {
    /// Says who has control and why a key that is down does not act, where that is news.
    fn show_control(&mut self, player: &Actor, time: f64, page: &mut Page) -> io::Result<()> {
        let (id, controls) = (player.id(), player.controls());
        if std::mem::replace(&mut self.has_control, controls.has_control()) != self.has_control {
            let who = if self.has_control { "player" } else { "server" };
            page.result(time, id, format_args!("the {who} has control"))?;
        }
        let idle = controls
            .keys_down()
            .filter_map(|key| Some((key, player.hindrance(key)?)));
        let known = std::mem::replace(&mut self.idle_keys, idle.collect());
        for (key, why) in self.idle_keys.iter().filter(|idle| !known.contains(idle)) {
            page.result(
                time,
                id,
                format_args!("{key} is down, but {} ({})", why.reason(), why.number()),
            )?;
        }
        Ok(())
    }
}

impl<'a> Timeline<'a> {
    /// Writes to `out`.
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self {
            page: Page { out, last: None },
            tracks: FxHashMap::default(),
            stepped_to: f64::MIN,
        }
    }

    /// Says how far an actor has come since this was last said.
    fn sum_up(&mut self, id: ObjectId, time: f64) -> io::Result<()> {
        let summary = self
            .tracks
            .get_mut(&id)
            .and_then(|track| track.stretch.close(self.stepped_to));
        summary.map_or(Ok(()), |text| self.page.result(time, id, text))
    }

    fn show_events(&mut self, now: &Moment) -> io::Result<()> {
        let numbering = now.world.library().settings().numbering();
        for &(id, event) in now.events {
            match event {
                Event::Hook {
                    animation,
                    frame,
                    hook,
                } => {
                    let Some(Track { stretch, .. }) = self.tracks.get_mut(&id) else {
                        continue;
                    };
                    if !stretch.absorb(animation, frame, hook.kind()) {
                        continue;
                    }
                }
                Event::MoveEnded { .. } => self.sum_up(id, now.time)?,
                Event::Deleted => {
                    self.sum_up(id, now.time)?;
                    self.tracks.remove(&id);
                }
                _ => {}
            }
            if let Some(text) = describe(event, numbering) {
                self.page.result(now.time, id, text)?;
            }
        }
        Ok(())
    }

    /// Says what an actor plays, if that is news. With `steering`, a move-to's turns are only counted.
    fn show_playing(
        &mut self,
        actor: &Actor,
        position: Position,
        time: f64,
        steering: bool,
    ) -> io::Result<()> {
        let (id, sequencer) = (actor.id(), actor.sequencer());
        let track = self.tracks.entry(id).or_insert_with(|| Track {
            playing: Playing::default(),
            has_control: actor.controls().has_control(),
            idle_keys: Vec::new(),
            stretch: Stretch::new(position, time),
        });
        track.stretch.skip_to(position);
        if actor.is_local() {
            track.show_control(actor, time, &mut self.page)?;
        }
        match track.playing.follow(sequencer) {
            None => Ok(()),
            // A chase corrects its course several times a second (M18).
            Some(Change::Modifiers) if steering && actor.move_status().is_some() => {
                track.stretch.steer(sequencer.modifiers().len() > 0);
                Ok(())
            }
            Some(Change::Settled) => {
                let text = format!("settles into {}", Playing::motions(sequencer));
                self.page.result(time, id, text)
            }
            Some(Change::Modifiers | Change::Route) => {
                let text = track.playing.describe(sequencer);
                self.sum_up(id, time)?;
                self.page.result(time, id, text)
            }
        }
    }
}

impl Observer for Timeline<'_> {
    fn input(&mut self, input: &Applied, now: &Moment) -> io::Result<()> {
        let (id, time) = (input.id, now.time);
        self.sum_up(id, time)?;
        self.page.row(time, Some(id), '>', input.label)?;
        match input.outcome {
            Outcome::Returned(Err(error)) => {
                let text = format_args!("REFUSED: {error} ({})", error.name());
                self.page.result(time, id, text)?;
            }
            Outcome::Dropped(reason) => {
                self.page
                    .result(time, id, format_args!("DROPPED: {reason}"))?
            }
            _ => {}
        }
        self.show_events(now)?;
        let subject = now.world.actor(id).zip(now.world.position(id));
        subject.map_or(Ok(()), |(actor, at)| {
            self.show_playing(actor, at, time, false)
        })
    }

    fn step(&mut self, now: &Moment) -> io::Result<()> {
        self.stepped_to = now.time;
        // One that was deleted and made anew has the old one's track until the events are shown.
        let any_deleted = now.events.iter().any(|(_, event)| *event == Event::Deleted);
        let mut changed = Vec::new();
        for (actor, position) in now.world.iter_awake() {
            let is_same = self.tracks.get_mut(&actor.id()).is_some_and(|track| {
                track.stretch.travel_to(position, now.time);
                track.playing.is_current(actor.sequencer())
            });
            if !is_same || actor.is_local() || any_deleted {
                changed.push((actor, position));
            }
        }
        self.show_events(now)?;
        let mut changed = changed.into_iter();
        changed.try_for_each(|(actor, position)| self.show_playing(actor, position, now.time, true))
    }

    fn clock_jumped(&mut self, seconds: f64) {
        self.stepped_to += seconds;
        for track in self.tracks.values_mut() {
            track.stretch.shift(seconds);
        }
    }

    fn note(&mut self, time: f64, text: &str) -> io::Result<()> {
        self.page.row(time, None, '!', text)
    }

    fn finish(&mut self, now: &Moment) -> io::Result<()> {
        let mut tracks: Vec<_> = self.tracks.drain().collect();
        tracks.sort_unstable_by_key(|&(id, _)| id);
        for (id, mut track) in tracks {
            let place = label::position(track.stretch.position());
            let last = match now.world.holder(id) {
                _ if now.world.actor(id).is_some_and(|actor| !actor.is_in_cell()) => {
                    "ends in no cell".into()
                }
                Some(holder) => format!("ends at {place}, held by {}", label::object(holder)),
                None => format!("ends at {place}"),
            };
            for text in track
                .stretch
                .close(self.stepped_to)
                .into_iter()
                .chain([last])
            {
                self.page.result(now.time, id, text)?;
            }
        }
        Ok(())
    }
}

/// An event in words, unless it is routine.
pub fn describe(event: Event, numbering: Numbering) -> Option<String> {
    let name = |command| label::command(command, numbering);
    Some(match event {
        Event::Hook {
            animation,
            frame,
            hook,
        } => {
            format!("hook {} on frame {frame} of {animation}", hook.kind())
        }
        Event::ScriptHook { script, hook } => format!("hook {} of script {script}", hook.kind()),
        Event::Done { command, success } if command.is_action() => {
            let how = if success { "ends" } else { "is cut short" };
            format!("{} {how}", name(command))
        }
        Event::Refused { command, error } => {
            format!("REFUSED {}: {error} ({})", name(command), error.name())
        }
        Event::Launch { velocity } => {
            let [right, forward, up] =
                <[f32; 3]>::from(velocity).map(|c| label::rounded(c.into(), 2));
            format!("takes off at {forward} m/s forward, {right} right and {up} up")
        }
        Event::Place { position } => format!("is put at {}", label::position(position)),
        Event::WalkEnded { outcome } => match outcome {
            WalkOutcome::Arrived => "arrives",
            WalkOutcome::Cancelled => "gives up its walk",
            WalkOutcome::Stuck => "is stuck",
        }
        .into(),
        Event::Teleported => "teleports".into(),
        Event::MoveEnded { error: None } => "arrives".into(),
        Event::MoveEnded { error: Some(error) } => format!("gives up its move: {error}"),
        Event::Packet(Receipt::Dropped(reason)) => format!("DROPPED: {reason}"),
        Event::Packet(Receipt::Deferred) => "deferred until that object exists".into(),
        Event::Packet(Receipt::Echo) => "an echo of its own input, which changes nothing".into(),
        Event::Hazard(hazard) => format!("LIMIT: {hazard}"),
        Event::PortalSpace { waiting: true } => "waits in portal space".into(),
        Event::PortalSpace { waiting: false } => "leaves portal space".into(),
        Event::Reset => "ends its visit, and the world is emptied".into(),
        Event::Deleted => "leaves the world".into(),
        Event::Struck {
            object: Some(object),
            ..
        } => format!("strikes {}", label::object(object)),
        Event::Struck { missile: true, .. } => "strikes the ground".into(),
        Event::Done { .. }
        | Event::Struck { .. }
        | Event::NoGround { .. }
        | Event::Sound { .. }
        | Event::SetHeading { .. }
        | Event::SetVelocity { .. }
        | Event::Jumped { .. }
        | Event::SendState
        | Event::ServerControl
        | Event::PlayerControl
        | Event::Packet(Receipt::Applied | Receipt::Replace | Receipt::Remove)
        | Event::NeedsRecord { .. }
        | Event::Created => return None,
    })
}

/// The three columns. A time or a name is not repeated from the row above.
struct Page<'a> {
    out: &'a mut dyn Write,
    last: Option<(f64, Option<ObjectId>)>,
}

impl Page<'_> {
    fn result(&mut self, time: f64, id: ObjectId, text: impl fmt::Display) -> io::Result<()> {
        self.row(time, Some(id), ' ', format_args!("  {text}"))
    }

    fn row(
        &mut self,
        time: f64,
        id: Option<ObjectId>,
        mark: char,
        text: impl fmt::Display,
    ) -> io::Result<()> {
        let last = self.last.replace((time, id));
        if last.is_none() {
            writeln!(self.out, "{:>9}  {:>10}    what", "seconds", "who")?;
        }
        let repeats = last == Some((time, id)) && mark == ' ';
        let (when, who) = match repeats {
            true => Default::default(),
            false => (
                format!("{time:.3}"),
                id.map(label::object).unwrap_or_default(),
            ),
        };
        // A label may hold an object's name, which is a stranger's text.
        let text = text.to_string().replace(char::is_control, "\u{FFFD}");
        writeln!(self.out, "{when:>9}  {who:>10}  {mark} {text}")
    }
}

impl fmt::Debug for Page<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Page").finish_non_exhaustive()
    }
}
