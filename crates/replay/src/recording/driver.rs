//! Plays a recording through a world as a host would: the server's messages as they come, and the
//! keys that the client must have been given.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io;

use acmotion::dat::Storage;
use acmotion::wire::{ClientRequest, Message, Report, ServerMessage};
use acmotion::{
    Body, Dat, Event, Events, HoldKey, Input, Library, MovementKind, ObjectId, TableId, Update,
    World,
};

use super::ahead::Ahead;
use super::breaks::Span;
use super::error::PlaybackError;
use super::message::{Place, TimedMessage};
use super::onlooker::{self, Onlooker};
use super::player::{Hands, Player};
use super::script::Cue;
use super::stand_in::{StandIn, is_about_a_body};
use crate::observer::note_map_faults;
use crate::{Applied, Moment, Observer, Outcome, label};

pub(super) const TICK: f64 = 1.0 / 30.0;

/// Lets a gap that is a whole number of ticks play them all, whatever its rounding.
const ROUNDING: f64 = 1e-6;

/// The most of a gap between two messages that is played, in seconds.
///
/// Anything that moves gets a message every few seconds, so by then the world is only idling.
pub const MAX_GAP_SECONDS: f64 = 300.0;

/// The most objects that are played without a create message. A busy town has a few hundred that
/// move. The messages of any more are deferred.
pub const MAX_STAND_INS: usize = 4096;

/// What an object is played with if the recording does not say.
#[derive(Clone, Copy)]
pub(super) enum Assumed<'a> {
    /// A table, which is read when it is first needed.
    Table(TableId),
    Body(&'a Body),
}

pub(super) struct Driver<'a, B, O: ?Sized> {
    dat: &'a Dat<B>,
    assumed: Assumed<'a>,
    pub(super) observer: &'a mut O,
    pub(super) world: World,
    events: Events,
    player: Player,
    onlooker: Onlooker,
    /// Whether the user has been told that it has frozen something.
    has_said_frozen: bool,
    /// The player, and the height at which it will next stand, while it is reported in the air.
    landing: Option<(ObjectId, f32)>,
    /// The objects that have had a create message or a stand-in. A late message for one that is
    /// gone must not bring it back.
    introduced: HashSet<ObjectId>,
    stand_ins: usize,
    messages: u64,
    /// The recording's time that has been reached, and how far the world is behind it.
    time: Option<f64>,
    unstepped: f64,
}

impl<'a, B: Storage, O: Observer + ?Sized> Driver<'a, B, O> {
    pub(super) fn new(
        library: Library,
        dat: &'a Dat<B>,
        assumed: Assumed<'a>,
        observer: &'a mut O,
    ) -> Self {
        let mut events = Events::new();
        events.set_explaining(observer.wants_explanations());
        Self {
            dat,
            assumed,
            observer,
            world: World::new(library),
            events,
            player: Player::default(),
            onlooker: Onlooker::default(),
            has_said_frozen: false,
            landing: None,
            introduced: HashSet::new(),
            stand_ins: 0,
            messages: 0,
            time: None,
            unstepped: 0.0,
        }
    }

    pub(super) fn time(&self) -> Option<f64> {
        self.time
    }

    /// Says that the recording's clock now reads `time`, and plays nothing.
    pub(super) fn set_time(&mut self, time: f64) {
        self.time = Some(time);
    }

    pub(super) fn finish(&mut self) -> io::Result<()> {
        self.show(self.time.unwrap_or_default(), |observer, now| {
            observer.finish(now)
        })
    }

    /// Takes a short step, if whole ticks have left the world behind.
    pub(super) fn catch_up(&mut self, place: Place) -> Result<(), PlaybackError> {
        let seconds = std::mem::take(&mut self.unstepped);
        if seconds > ROUNDING {
            self.step(seconds, self.time.unwrap_or_default(), place)?;
        }
        Ok(())
    }

    fn step(&mut self, seconds: f64, until: f64, place: Place) -> Result<(), PlaybackError> {
        if let Some((player, height)) = self.landing {
            self.world.expect_ground_below(player, height);
        }
        let stepped = self.world.step(seconds as f32, &mut self.events);
        stepped.map_err(io::Error::other)?;
        self.onlooker.look_around(&mut self.world, &mut self.events);
        if self.onlooker.has_frozen_any() && !std::mem::replace(&mut self.has_said_frozen, true) {
            self.observer.note(until, onlooker::ASSUMPTION)?;
        }
        self.load_needed(until, place)?;
        Ok(self.show(until, |observer, now| observer.step(now))?)
    }

    /// Takes the whole ticks that fit before `time`. An error is blamed on `place`.
    pub(super) fn step_to(&mut self, time: f64, place: Place) -> Result<(), PlaybackError> {
        let from = self.time.replace(time).unwrap_or(time);
        let (gap, start) = (time - from, from - self.unstepped);
        let played = gap.clamp(0.0, MAX_GAP_SECONDS);
        self.unstepped += played;
        let ticks = ((self.unstepped + ROUNDING) / TICK) as u32;
        self.unstepped -= f64::from(ticks) * TICK;
        for tick in 1..=ticks {
            self.step(TICK, start + f64::from(tick) * TICK, place)?;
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

    pub(super) fn cross_breaks(&mut self, next: &TimedMessage) -> io::Result<()> {
        if let Some(Span { since, until }) = next.breaks.lost {
            let text = format!("messages may be missing between {since:.3} s and {until:.3} s");
            self.observer.note(next.time, &text)?;
        }
        if !next.breaks.new_session {
            return Ok(());
        }
        // The old objects' sequence numbers would make the new session's messages stale.
        self.reset();
        // Observers see them leave before a message can bring back one of their ids.
        self.show(next.time, |observer, now| observer.step(now))?;
        let text = "another session starts, in an empty world";
        self.observer.note(next.time, text)
    }

    fn reset(&mut self) {
        // A reset keeps the keys, but these were another session's.
        let _ = self.world.player_input(Input::LoseFocus, &mut self.events);
        self.world.reset(&mut self.events);
        self.forget_visit();
    }

    fn forget_visit(&mut self) {
        self.world.settings_mut().limit_range = true;
        (self.player, self.landing, self.stand_ins) = (Player::default(), None, 0);
        self.introduced.clear();
        self.onlooker = Onlooker::default();
    }

    /// Takes an object out, so that a later create message brings it back.
    pub(super) fn dismiss(&mut self, id: ObjectId) {
        self.world.remove(id, &mut self.events);
        self.introduced.remove(&id);
    }

    /// Gives the player the assumed body, in place of its own.
    pub(super) fn lend_body(&mut self, id: ObjectId, place: Place) -> Result<(), PlaybackError> {
        let body = self.assumed_body(place)?;
        Ok(self
            .world
            .set_body(id, body, &mut self.events)
            .map_err(io::Error::other)?)
    }

    fn assumed_body(&mut self, place: Place) -> Result<Body, PlaybackError> {
        match self.assumed {
            Assumed::Body(body) => Ok(body.clone()),
            Assumed::Table(table) => {
                let body = self.world.library_mut().load(self.dat, Some(table), None);
                body.map_err(|error| PlaybackError::Load { place, error })
            }
        }
    }

    /// Plays one message, at the time that has been reached.
    pub(super) fn perform(&mut self, cue: &Cue, ahead: &Ahead) -> Result<(), PlaybackError> {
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
        self.introduce(id, cue, ahead)?;
        if cue.player == Some(id)
            && let Some(mut hands) = self.hands(id)
        {
            hands.set_run_rate(cue.run_rate);
        }
        let outcome = match &timed.message {
            Message::Server(message) => self.receive(message, cue, ahead)?,
            Message::Client(message) => self.follow(id, &message.report, timed.time, ahead),
            Message::Request(ClientRequest::LogOff(_)) => {
                Outcome::Returned(self.world.player_input(Input::LogOff, &mut self.events))
            }
            Message::Request(ClientRequest::ForceObjectDesc(_)) => Outcome::Taken,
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
    fn introduce(&mut self, id: ObjectId, cue: &Cue, ahead: &Ahead) -> Result<(), PlaybackError> {
        let (first, is_player) = (&cue.timed, cue.player == Some(id));
        let is_about_a_body = match &first.message {
            Message::Server(message) => is_about_a_body(&message.update),
            Message::Client(_) => true,
            Message::Request(_) => false,
        };
        if !is_about_a_body || !self.introduced.insert(id) {
            return Ok(());
        }
        if is_player && self.world.player() != Some(id) {
            self.world.receive(id, &Update::Player, &mut self.events);
        }
        let Some(StandIn { spawn, position }) = StandIn::new(id, is_player, first, ahead) else {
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
        let body = self.assumed_body(first.place)?;
        let table = body.rig().table_id().unwrap_or_default();
        let position = position.filter(|at| at.is_finite() && at.rotation.normalized().is_some());
        // P32 would freeze an object for its distance from a place that was only made up.
        self.world.settings_mut().limit_range &= position.is_some();
        let beside_player = cue.player.and_then(|player| self.world.position(player));
        let position = position.or(beside_player).unwrap_or_default();
        if let Some(keys) = first.keys().or(ahead.next_keys()).filter(|_| is_player) {
            // It has had this gait all along, so there is no change to send.
            let runs = keys.state.hold_key == HoldKey::Run;
            let _ = self
                .world
                .apply(id, Input::RunByDefault(runs), &mut self.events);
        }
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
        cue: &Cue,
        ahead: &Ahead,
    ) -> Result<Outcome, PlaybackError> {
        let (id, timed) = (message.object, &cue.timed);
        let sequel = timed
            .order_to(cue.player)
            .map(|_| ahead.sequel(id, timed.time));
        let mut update = Cow::Borrowed(&message.update);
        // The client knew an object that was described before the recording began, and faced it.
        if let Some(position) = sequel
            .as_ref()
            .and_then(|sequel| sequel.position.or(self.world.position(id)))
            && let Update::Motion(motion) = update.to_mut()
            && let MovementKind::TurnToObject {
                fallback_heading, ..
            } = &mut motion.movement.kind
        {
            *fallback_heading = position.rotation.heading();
        }
        self.onlooker
            .hear(id, &update, &mut self.world, &mut self.events);
        self.world.receive(id, &update, &mut self.events);
        self.load_needed(timed.time, timed.place)?;
        if let Some((sequel, mut hands)) = sequel.zip(self.hands(id)) {
            hands.release_silently(&sequel);
        }
        let has_raised = |event| {
            self.events
                .as_slice()
                .iter()
                .any(|(_, raised)| *raised == event)
        };
        let is_new_player =
            cue.player == Some(id) && timed.description().is_some() && has_raised(Event::Created);
        if has_raised(Event::Reset) {
            self.forget_visit();
        } else if is_new_player {
            self.player.note_creation();
        }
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

    fn hands(&mut self, id: ObjectId) -> Option<Hands<'_>> {
        Hands::on(id, &mut self.world, &mut self.events)
    }

    /// Puts the player where the client says, which stands in for its map, and takes its keys.
    fn follow(&mut self, id: ObjectId, report: &Report, time: f64, ahead: &Ahead) -> Outcome {
        let placed = report
            .position()
            .map_or(Ok(()), |at| self.world.place_as_reported(id, at));
        let Some(hands) = Hands::on(id, &mut self.world, &mut self.events) else {
            return Outcome::Dropped("the player has not been created yet");
        };
        if placed.is_err() {
            return Outcome::Dropped("its position is not a usable one");
        }
        let refusal = self.player.follow(report, time, ahead, hands);
        let height = (!report.contact()).then(|| ahead.landing_height());
        self.landing = Some(id).zip(height.flatten());
        self.world.count_as_sent(id, report);
        refusal.map_or(Outcome::Taken, |error| Outcome::Returned(Err(error)))
    }

    fn show(
        &mut self,
        time: f64,
        call: impl FnOnce(&mut O, &Moment) -> io::Result<()>,
    ) -> io::Result<()> {
        let sent = self.world.drain_outgoing_by_player();
        let sent: Vec<_> = sent
            .map(|(id, message)| (id.unwrap_or_default(), message))
            .collect();
        self.observer.draw(time, &mut self.world);
        let now = Moment::new(time, &self.world, &self.events);
        call(self.observer, &Moment { sent: &sent, ..now })?;
        self.events.clear();
        Ok(())
    }
}
