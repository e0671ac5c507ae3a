//! Lives in a snapshot.

use interpreter::snapshot::{
    Check, Description, Form, Hex, Location, Real32, Real64, Update, VERSION,
};
use interpreter::stored_forms;
use sequencer::snapshot::{Impossible, require};
use serde::{Deserialize, Serialize};

use super::backlogs::{self, Backlog, MAX_KEPT, MAX_MISSED_STEPS, Obstacle, Stamp};
use super::deferrals::{Deferred, MAX_DEFERRED};
use super::timers::Timers;
use crate::World;

stored_forms! {
pub(in crate::world) enum Presence for super::Presence { Spawned, Described, OutOfSight }
enum Journey for super::visit::Journey { Arrived, LoggingIn, InPortalSpace }
struct View for super::sight::View { landblock: [u8; 2], in_rooms: bool }
struct Sight for super::sight::Sight { view: Option<View>, rooms: Vec<u32>, rooms_see_outside: bool }
struct MissedStep for backlogs::MissedStep { began: Real64, seconds: Real32, viewpoint: Option<Location> }
}

const NOT_FINITE: &str = "a number that is not finite";

/// The messages that have come early, oldest first: what each awaits, what it is about, and itself.
#[derive(Serialize, Deserialize)]
pub(in crate::world) struct StoredDeferrals<const V: u16 = VERSION>(
    Vec<(Hex, Hex, Box<Update<V>>)>,
);

/// In version 1, each awaited its own object.
pub(in crate::world) type FormerDeferrals<const V: u16> = Vec<(Hex, Box<Update<V>>)>;

impl<const V: u16> From<FormerDeferrals<V>> for StoredDeferrals<V> {
    fn from(former: FormerDeferrals<V>) -> Self {
        Self(Vec::from_iter(
            former.into_iter().map(|(id, update)| (id, id, update)),
        ))
    }
}

impl<const V: u16> StoredDeferrals<V> {
    pub(in crate::world) fn of(world: &World) -> Self {
        let stored = |early: &Deferred| {
            let update = Box::new(Form::of(&early.update));
            (Form::of(&early.awaits), Form::of(&early.id), update)
        };
        Self(world.lives.deferrals.iter().map(stored).collect())
    }

    pub(in crate::world) fn restore(&self, world: &mut World) -> Result<(), Impossible> {
        require(self.0.len() <= MAX_DEFERRED, "too many deferred messages")?;
        for (awaits, id, update) in &self.0 {
            let (awaits, id, update) = (awaits.live(), id.live(), Update::live(update));
            require(update.is_finite(), NOT_FINITE)?;
            require(
                is_about_an_object(&update),
                "a message that is never deferred",
            )?;
            world.lives.deferrals.push(Deferred { awaits, id, update });
            if V < 2 {
                world.renew_placeholder(awaits);
            }
        }
        Ok(())
    }
}

fn is_about_an_object(update: &interpreter::Update) -> bool {
    update.names_object() && *update != interpreter::Update::Player
}

/// The number of the step that followed a message, its place among all arrivals, and the message.
type StoredMessage<const V: u16> = (u64, u64, Box<Update<V>>);

/// The objects that are behind, and what they have missed.
#[derive(Default, Serialize, Deserialize)]
pub(in crate::world) struct StoredBacklogs<const V: u16 = VERSION> {
    /// By ascending id, each with the object that it waits for, if it does not wait for records.
    backlogs: Vec<(Hex, Option<Hex>, Vec<StoredMessage<V>>)>,
    steps: Vec<MissedStep>,
    next: (u64, u64),
    /// The records that the host has been asked for.
    asked: Vec<u32>,
}

/// In version 1, an object that waited had only its description.
pub(in crate::world) type FormerBacklogs<const V: u16> = Vec<(Hex, Box<Description<V>>)>;

impl<const V: u16> From<FormerBacklogs<V>> for StoredBacklogs<V> {
    fn from(former: FormerBacklogs<V>) -> Self {
        let backlog = |(id, described)| (id, None, vec![(0, 0, Update::Create(described).into())]);
        Self {
            backlogs: former.into_iter().map(backlog).collect(),
            ..Self::default()
        }
    }
}

impl<const V: u16> StoredBacklogs<V> {
    pub(in crate::world) fn of(world: &World) -> Self {
        let live = &world.lives.backlogs;
        let backlogs = live.iter().map(|(id, backlog)| {
            let other = match backlog.obstacle {
                Obstacle::Records(_) => None,
                Obstacle::Object(other) => Some(Form::of(&other)),
            };
            let messages = (backlog.messages.iter())
                .map(|(stamp, update)| (stamp.step, stamp.arrival, Box::new(Form::of(update))));
            (Form::of(&id), other, messages.collect())
        });
        Self {
            backlogs: backlogs.collect(),
            steps: Form::of(&live.steps),
            next: (live.next.step, live.next.arrival),
            asked: world.lives.loading.asked.0.iter().copied().collect(),
        }
    }

    /// Enters them in a world that has its objects.
    pub(in crate::world) fn restore(&self, world: &mut World) -> Result<(), Impossible> {
        let (step, arrival) = self.next;
        let is_past = |step: &MissedStep| {
            let (began, seconds) = (step.began.0, f64::from(step.seconds.0));
            step.is_sound() && began >= 0.0 && seconds >= 0.0 && began + seconds <= world.now
        };
        require(
            self.steps.len() as u64 <= step.min(MAX_MISSED_STEPS as u64)
                && step.max(arrival) < 1 << 62
                && self.steps.iter().all(is_past),
            "missed steps that cannot have been taken",
        )?;
        require(
            self.backlogs.is_sorted_by(|(a, ..), (b, ..)| a.0 < b.0),
            "ids that are repeated or out of order",
        )?;
        let next = Stamp { step, arrival };
        (world.lives.backlogs.steps, world.lives.backlogs.next) = (self.steps.live(), next);
        world.lives.loading.asked.0.extend(&self.asked);
        for (id, other, messages) in &self.backlogs {
            let (id, backlog) = (id.live(), restore_backlog(*other, messages, next)?);
            require(
                other.is_some() || world.slot(id).is_none(),
                "two objects with one id",
            )?;
            world.lives.backlogs.insert(id, backlog);
            world.update_entangled(id);
        }
        require(
            world.lives.backlogs.kept() <= MAX_KEPT,
            "too many deferred messages",
        )
    }
}

fn restore_backlog<const V: u16>(
    other: Option<Hex>,
    stored: &[StoredMessage<V>],
    next: Stamp,
) -> Result<Backlog, Impossible> {
    use interpreter::Update::{Create, LogOff, Player};
    let live = |&(step, arrival, ref update): &StoredMessage<V>| {
        (Stamp { step, arrival }, Update::live(update))
    };
    let messages: Vec<(_, interpreter::Update)> = stored.iter().map(live).collect();
    require(
        messages.iter().all(|(_, update)| update.is_finite()),
        NOT_FINITE,
    )?;
    require(
        (messages.iter().map(|&(stamp, _)| stamp).chain([next])).is_sorted()
            && !(messages.iter()).any(|(_, update)| matches!(update, Player | LogOff)),
        "messages that cannot have been kept",
    )?;
    let obstacle = match (other, messages.first()) {
        (Some(other), Some(_)) => Obstacle::Object(other.live()),
        (None, Some((_, Create(description)))) => Obstacle::records_of(description),
        _ => return Err(Impossible("an object that waits for nothing")),
    };
    let messages = messages.into();
    Ok(Backlog { obstacle, messages })
}

/// The rest, all of which came with version 2.
#[derive(Serialize, Deserialize)]
pub(in crate::world) struct StoredLives {
    forgets: bool,
    reports_arrival: bool,
    /// Earliest first, as `requests` is.
    deadlines: Vec<(Hex, f64)>,
    requests: Vec<(Hex, f64)>,
    sight: Sight,
    journey: Journey,
}

impl StoredLives {
    pub(in crate::world) fn of(world: &World) -> Self {
        let list = |timers: &Timers| timers.iter().map(|(id, at)| (Form::of(&id), at)).collect();
        Self {
            forgets: world.settings.forgets,
            reports_arrival: world.settings.reports_arrival,
            deadlines: list(&world.lives.deadlines),
            requests: list(&world.lives.requests),
            sight: Form::of(&world.lives.sight),
            journey: Form::of(&world.lives.journey),
        }
    }

    pub(in crate::world) fn restore(&self, world: &mut World) -> Result<(), Impossible> {
        world.settings.forgets = self.forgets;
        world.settings.reports_arrival = self.reports_arrival;
        let lives = &mut world.lives;
        for (stored, timers) in [
            (&self.deadlines, &mut lives.deadlines),
            (&self.requests, &mut lives.requests),
        ] {
            for &(id, time) in stored {
                require(time > 0.0 && time.is_finite(), "a deadline that is no time")?;
                timers.set(id.live(), time);
            }
        }
        require(self.sight.rooms.is_sorted(), "cells that are out of order")?;
        (lives.sight, lives.journey) = (self.sight.live(), self.journey.live());
        Ok(())
    }
}

impl World {
    /// Whether the next step tries the waiting objects again.
    pub(in crate::world) fn retries_waiting(&self) -> bool {
        self.lives.loading.library_changed
    }
}
