//! Plays a whole recording through a world.

use std::collections::HashSet;
use std::io;

use acmotion::dat::Storage;
use acmotion::wire::{Message, Report, ServerMessage};
use acmotion::{
    Actor, Dat, Events, Input, Library, LoadError, MotionError, ObjectId, Settings, TableId,
    Update, World,
};

use super::script::{Cue, Script};
use super::stand_in::StandIn;
use super::{Place, Player, Recording, RecordingError, Span, TimedMessage};
use crate::observer::note_map_faults;
use crate::{Applied, Moment, Observer, Outcome, label};

const TICK: f64 = 1.0 / 30.0;

/// Lets a gap that is a whole number of ticks play them all, whatever its rounding.
const ROUNDING: f64 = 1e-6;

/// The most of a gap between two messages that is played, in seconds.
///
/// Anything that moves gets a message every few seconds, so by then the world is only idling.
pub const MAX_GAP_SECONDS: f64 = 300.0;

/// The most objects that are played without a create message. A busy town has a few hundred that
/// move. The messages of any more are deferred.
pub const MAX_STAND_INS: usize = 4096;

/// Why a recording did not play to its end.
#[derive(Debug, thiserror::Error)]
pub enum PlaybackError {
    /// The recording is at fault.
    #[error(transparent)]
    Read(#[from] RecordingError),
    /// A message needs a record that is damaged, or the stand-ins' table is missing.
    #[error("{place}: {error}")]
    Load {
        /// Where the message is.
        place: Place,
        /// What could not be loaded.
        error: LoadError,
    },
    /// The observer gave up.
    #[error(transparent)]
    Observer(#[from] io::Error),
}

impl Recording<'_> {
    /// Plays every message at its time, stepping at 30 Hz and loading records as they are needed.
    /// An object with no create message takes `table`.
    pub fn play(
        &mut self,
        dat: &Dat<impl Storage>,
        settings: Settings,
        table: TableId,
        observer: &mut dyn Observer,
    ) -> Result<(), PlaybackError> {
        let mut events = Events::new();
        events.set_explaining(observer.wants_explanations());
        let mut playback = Playback {
            dat,
            table,
            observer,
            world: World::new(Library::with_settings(settings)),
            events,
            player: Player::default(),
            introduced: HashSet::new(),
            stand_ins: 0,
            messages: 0,
            time: None,
            unstepped: 0.0,
        };
        let mut script = Script::new(self);
        while let Some(cue) = script.next_cue()? {
            playback.step_to(&cue.timed)?;
            playback.cross_breaks(&cue.timed)?;
            playback.perform(&cue, &script)?;
        }
        let end = playback.time.unwrap_or_default();
        Ok(playback.show(end, |observer, now| observer.finish(now))?)
    }
}

struct Playback<'a, B> {
    dat: &'a Dat<B>,
    table: TableId,
    observer: &'a mut dyn Observer,
    world: World,
    events: Events,
    player: Player,
    /// The objects that have had a create message or a stand-in. A late message for one that is
    /// gone must not bring it back.
    introduced: HashSet<ObjectId>,
    stand_ins: usize,
    messages: u64,
    /// The last message's time, and how far the world is behind it.
    time: Option<f64>,
    unstepped: f64,
}

impl<B: Storage> Playback<'_, B> {
    fn step_to(&mut self, next: &TimedMessage) -> Result<(), PlaybackError> {
        let time = next.time;
        let from = self.time.replace(time).unwrap_or(time);
        let (gap, start) = (time - from, from - self.unstepped);
        let played = gap.clamp(0.0, MAX_GAP_SECONDS);
        self.unstepped += played;
        let ticks = ((self.unstepped + ROUNDING) / TICK) as u32;
        self.unstepped -= f64::from(ticks) * TICK;
        for tick in 1..=ticks {
            let stepped = self.world.step(TICK as f32, &mut self.events);
            stepped.map_err(io::Error::other)?;
            let time = start + f64::from(tick) * TICK;
            self.load_needed(time, next.place)?;
            self.show(time, |observer, now| observer.step(now))?;
        }
        if played != gap {
            self.observer.clock_jumped(gap - played);
        }
        if gap > MAX_GAP_SECONDS {
            let text =
                format!("only the first {MAX_GAP_SECONDS} s of a gap of {gap:.0} s were played");
            self.observer.note(time, &text)?;
        }
        Ok(())
    }

    fn cross_breaks(&mut self, next: &TimedMessage) -> io::Result<()> {
        if let Some(Span { since, until }) = next.breaks.lost {
            let text = format!("messages may be missing between {since:.3} s and {until:.3} s");
            self.observer.note(next.time, &text)?;
        }
        if !next.breaks.new_session {
            return Ok(());
        }
        // The old objects' sequence numbers would make the new session's messages stale.
        let ids: Vec<_> = self.world.iter().map(|(actor, _)| actor.id()).collect();
        for id in ids {
            self.world.remove(id, &mut self.events);
        }
        // Observers see them leave before a message can bring back one of their ids.
        self.show(next.time, |observer, now| observer.step(now))?;
        self.world = World::new(std::mem::take(self.world.library_mut()));
        (self.player, self.stand_ins) = (Player::default(), 0);
        self.introduced.clear();
        let text = "another session starts, in an empty world";
        self.observer.note(next.time, text)
    }

    fn perform(&mut self, cue: &Cue, script: &Script) -> Result<(), PlaybackError> {
        let (timed, numbering) = (&cue.timed, self.world.library().settings().numbering());
        let (id, label) = match &timed.message {
            Message::Server(message) => {
                let name = message.object_name().filter(|name| !name.is_empty());
                let name = name.map(|name| label::named(&name)).unwrap_or_default();
                let player = cue.player.filter(|_| !message.update.names_object());
                (
                    player.unwrap_or(message.object),
                    format!(
                        "server: {}{name}",
                        label::update(&message.update, numbering)
                    ),
                )
            }
            Message::Client(message) => {
                let label = format!("client: {}", label::report(&message.report, numbering));
                (cue.player.unwrap_or_default(), label)
            }
            Message::Request(request) => (
                request.object(),
                format!("client: {}", label::request(*request)),
            ),
        };
        self.introduce(id, timed, script)?;
        if cue.player == Some(id) {
            self.drive(id, |_, actor| Player::set_run_rate(cue.run_rate, actor));
        }
        let outcome = match &timed.message {
            Message::Server(message) => self.receive(message, timed)?,
            Message::Client(message) => self.follow(id, &message.report),
            Message::Request(_) => Outcome::Taken,
        };
        self.messages += 1;
        let input = Applied {
            step: self.messages,
            id,
            label: &label,
            message: Some(&timed.message),
            outcome,
        };
        Ok(self.show(timed.time, |observer, now| observer.input(&input, now))?)
    }

    /// Gives an object a stand-in if this is the first word of it and no create message follows.
    fn introduce(
        &mut self,
        id: ObjectId,
        first: &TimedMessage,
        script: &Script,
    ) -> Result<(), PlaybackError> {
        if script.player() == Some(id) && self.world.player() != Some(id) {
            self.world.receive(id, &Update::Player, &mut self.events);
        }
        let is_about_a_body = match &first.message {
            // A stand-in is a creature, which is a poor guess at what is picked up or only sparkles.
            Message::Server(message) => match message.update {
                Update::Motion(_)
                | Update::Position(_)
                | Update::PositionAndMotion(..)
                | Update::Vector { .. }
                | Update::State { .. }
                | Update::Create(_)
                | Update::Recreate(_) => true,
                Update::Player
                | Update::Delete { .. }
                | Update::Parent(_)
                | Update::Pickup { .. }
                | Update::Appearance { .. }
                | Update::PlayScript { .. }
                | Update::PlayScriptType { .. }
                | Update::Sound { .. }
                | Update::PlayerTeleport { .. }
                | Update::LogOff => false,
            },
            Message::Client(_) => true,
            Message::Request(_) => false,
        };
        if !is_about_a_body || !self.introduced.insert(id) {
            return Ok(());
        }
        let Some(StandIn { spawn, position }) = StandIn::new(id, first, script) else {
            return Ok(());
        };
        self.stand_ins += 1;
        if self.stand_ins > MAX_STAND_INS {
            if self.stand_ins == MAX_STAND_INS + 1 {
                let text = format!(
                    "past the limit of {MAX_STAND_INS}, objects with no create message are not played"
                );
                self.observer.note(first.time, &text)?;
            }
            return Ok(());
        }
        let (table, place) = (self.table, first.place);
        let body = self.world.library_mut().load(self.dat, Some(table), None);
        let body = body.map_err(|error| PlaybackError::Load { place, error })?;
        let position = position.filter(|at| at.is_finite() && at.rotation.normalized().is_some());
        // P32 would freeze an object for its distance from a place that was only made up.
        self.world.settings_mut().limit_range &= position.is_some();
        let beside_player = script
            .player()
            .and_then(|player| self.world.position(player));
        let position = position.or(beside_player).unwrap_or_default();
        let spawned = self.world.spawn(body, spawn, position, &mut self.events);
        spawned.map_err(io::Error::other)?;
        let text = format!(
            "{} has no create message: it takes table {table} and its first message's sequence numbers",
            label::object(id)
        );
        Ok(self.observer.note(first.time, &text)?)
    }

    fn receive(
        &mut self,
        message: &ServerMessage,
        timed: &TimedMessage,
    ) -> Result<Outcome, PlaybackError> {
        self.world
            .receive(message.object, &message.update, &mut self.events);
        self.load_needed(timed.time, timed.place)?;
        Ok(Outcome::Taken)
    }

    fn load_needed(&mut self, time: f64, place: Place) -> Result<(), PlaybackError> {
        let first = self.events.as_slice().len();
        let absent = self.world.load_waiting(self.dat, &mut self.events);
        for id in absent.map_err(|error| PlaybackError::Load { place, error })? {
            let text = format!("the DAT lacks record 0x{id:08X}, so objects do without it");
            self.observer.note(time, &text)?;
        }
        let now = Moment::new(time, &self.world, &self.events);
        Ok(note_map_faults(self.observer, &now, first)?)
    }

    /// Puts the player where the client says, which stands in for its physics, and takes its keys.
    fn follow(&mut self, id: ObjectId, report: &Report) -> Outcome {
        if self.world.actor(id).is_none() {
            return Outcome::Dropped("the player has not been created yet");
        }
        if report
            .position()
            .is_some_and(|position| self.world.place_as_reported(id, position).is_err())
        {
            return Outcome::Dropped("its position is not a usable one");
        }
        let refusal = self.drive(id, |player, actor| player.follow(report, actor));
        refusal.map_or(Outcome::Taken, |error| Outcome::Returned(Err(error)))
    }

    /// Applies inputs to the player, and gives the first refusal of a key.
    fn drive(
        &mut self,
        id: ObjectId,
        inputs: impl FnOnce(&mut Player, &Actor) -> Vec<Input>,
    ) -> Option<MotionError> {
        let mut refusal = None;
        for input in inputs(&mut self.player, self.world.actor(id)?) {
            let result = self.world.apply(id, input, &mut self.events);
            refusal = refusal.or(result.err().filter(|_| matches!(input, Input::Start(_))));
        }
        refusal
    }

    fn show(
        &mut self,
        time: f64,
        call: impl FnOnce(&mut dyn Observer, &Moment) -> io::Result<()>,
    ) -> io::Result<()> {
        call(self.observer, &Moment::new(time, &self.world, &self.events))?;
        self.events.clear();
        Ok(())
    }
}
