//! A world's part of a snapshot. The index, the lists of watchers
//! and the library are not in it.

use std::collections::BTreeMap;

use interpreter::snapshot::{
    Abilities, Changed, Check, Contact, Form, Hex, Location, Position, Real64, Since,
    StoredInterpreter, VERSION, require_unit,
};
use interpreter::{ObjectId, stored_forms};
use sequencer::snapshot::{Impossible, require, tree_of};
use serde::{Deserialize, Serialize};

use super::bodies::{FormerFlight, StoredMobile};
use super::effects::StoredOutfit;
use super::holding::{FormerHolder, StoredHoldings};
use super::lives::stored::{
    FormerBacklogs, FormerDeferrals, Presence, StoredBacklogs, StoredDeferrals, StoredLives,
};
use super::object::Object;
use super::player::stored::StoredClient;
use super::{World, WorldSettings};
use crate::snapshot::{Manifest, Opened, open, seal};
use crate::{Actor, Body, Library, SnapshotError, SnapshotKind};

stored_forms! {
struct Clock for crate::StepClock { waited: Real64, carried: Real64 }
}

/// The object, where it was, where it is going, and its footing.
type Move = (Hex, Position, Position, Contact);

#[derive(Serialize, Deserialize)]
struct StoredWorld<const V: u16> {
    flat_ground: bool,
    limit_range: bool,
    max_objects: u64,
    now: f64,
    clock: Clock,
    /// In the order that they are stepped.
    objects: Vec<StoredObject<V>>,
    /// By ascending id.
    players: Vec<(Hex, Changed<2, V, Abilities, StoredClient>)>,
    unnamed: Since<2, V, StoredClient>,
    named_player: Option<Hex>,
    viewpoint: Option<Location>,
    deferred: Changed<2, V, FormerDeferrals<V>, StoredDeferrals<V>>,
    waiting: Changed<2, V, FormerBacklogs<V>, StoredBacklogs<V>>,
    /// Whether the next step tries the waiting objects again.
    retry_waiting: bool,
    /// The length and the moves of a step that has begun and not ended.
    open_step: Option<(f32, Vec<Move>)>,
    holdings: Since<2, V, StoredHoldings>,
    hooks_only_tell: Since<2, V, bool>,
    lives: Since<2, V, StoredLives>,
}

#[derive(Serialize, Deserialize)]
struct StoredObject<const V: u16> {
    /// A place in the manifest's list.
    body: u32,
    actor: StoredInterpreter<V>,
    position: Position,
    last_report: f64,
    distant: bool,
    /// Whether `distant` was worked out since the last step.
    distance_is_current: bool,
    /// A two-phase step lists no move for it.
    asleep: bool,
    former_holder: Changed<2, V, Option<Hex>, FormerHolder>,
    mobile: Changed<2, V, FormerFlight, StoredMobile>,
    /// The landblock's x and y.
    placed_in: Since<2, V, [u8; 2]>,
    outfit: Since<2, V, Option<Box<StoredOutfit>>>,
    presence: Since<2, V, Presence>,
}

impl World {
    /// Saves the world's whole state, at any moment, as [`Actor::snapshot`] does an actor's: its
    /// settings, clock, objects, deferred messages and waiting objects. The library and the map are not saved.
    pub fn snapshot(&self) -> Vec<u8> {
        let mut manifest = Manifest::new(self.library.settings());
        let stored = StoredWorld::<VERSION>::of(self, &mut manifest);
        seal(SnapshotKind::World, &manifest, &stored)
    }

    /// Becomes the world that [`snapshot`](Self::snapshot) saved, and continues bit for bit. It keeps
    /// its map, and its library, which needs the same settings and the records that
    /// [`SnapshotInfo`](crate::SnapshotInfo) lists. No events are raised, and an error changes nothing.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<(), SnapshotError> {
        let opened = open(snapshot)?;
        let mut world = match opened.version {
            1 => StoredWorld::<1>::read(&opened, &mut self.library)?,
            _ => StoredWorld::<VERSION>::read(&opened, &mut self.library)?,
        };
        world.library = std::mem::take(&mut self.library);
        world.map = std::mem::take(&mut self.map);
        world.note_library_replaced();
        *self = world;
        Ok(())
    }
}

impl<const V: u16> StoredWorld<V> {
    fn of(world: &World, manifest: &mut Manifest) -> Self {
        // A destination that is not finite means staying put.
        let stays_finite = |&step: &super::Move| {
            let to = if step.to.is_finite() {
                step.to
            } else {
                step.from
            };
            (
                Hex(step.id.0),
                Form::of(&step.from),
                Form::of(&to),
                Form::of(&step.contact),
            )
        };
        Self {
            flat_ground: world.settings.flat_ground,
            limit_range: world.settings.limit_range,
            max_objects: world.settings.max_objects as u64,
            now: world.now,
            clock: Form::of(&world.clock),
            objects: (0..world.objects.len())
                .map(|slot| StoredObject::of(world, slot, manifest))
                .collect(),
            players: store_map(&world.players),
            unnamed: Form::of(&world.unnamed),
            named_player: Form::of(&world.named_player),
            viewpoint: Form::of(&world.viewpoint),
            deferred: Changed::new(StoredDeferrals::of(world)),
            waiting: Changed::new(StoredBacklogs::of(world)),
            lives: Since(Some(StoredLives::of(world))),
            holdings: Since(Some(StoredHoldings::of(world))),
            hooks_only_tell: Form::of(&!world.settings.hooks_act),
            retry_waiting: world.retries_waiting(),
            open_step: world
                .open_step
                .map(|seconds| (seconds, world.moves.iter().map(stays_finite).collect())),
        }
    }

    fn read(opened: &Opened, library: &mut Library) -> Result<World, SnapshotError> {
        let stored: Self = opened.state(SnapshotKind::World)?;
        stored.restore(&opened.manifest.bodies(library)?)
    }

    /// The world again, with an empty library.
    fn restore(&self, bodies: &[Body]) -> Result<World, SnapshotError> {
        self.check()?;
        let mut world = World {
            settings: WorldSettings {
                flat_ground: self.flat_ground,
                limit_range: self.limit_range,
                hooks_act: !Form::<bool>::live(&self.hooks_only_tell),
                max_objects: self.max_objects.try_into().unwrap_or(usize::MAX),
                ..WorldSettings::default()
            },
            now: self.now,
            clock: self.clock.live(),
            players: restore_map(&self.players)?,
            unnamed: self.unnamed.live(),
            named_player: self.named_player.live(),
            viewpoint: self.viewpoint.live(),
            ..World::default()
        };
        if let Some((seconds, moves)) = &self.open_step {
            let live = |(id, from, to, contact): &Move| super::Move {
                id: id.live(),
                from: from.live(),
                to: to.live(),
                contact: contact.live(),
                slot: 0,
            };
            (world.open_step, world.moves) = (Some(*seconds), moves.iter().map(live).collect());
        }
        world.reserve(self.objects.len());
        for stored in &self.objects {
            let object = stored.restore(bodies, &world)?;
            let id = object.actor.id();
            require(world.slot(id).is_none(), "two objects with one id")?;
            world.admit(object);
            if let Some(Some(outfit)) = &stored.outfit.0 {
                let slot = world.objects.len() - 1;
                outfit.restore(&mut world, slot)?;
            }
        }
        if let Some(holdings) = &self.holdings.0 {
            holdings.restore(&mut world)?;
        }
        for (slot, stored) in self.objects.iter().enumerate() {
            stored.former_holder.0.restore(&mut world, slot);
        }
        self.waiting.0.restore(&mut world)?;
        self.deferred.0.restore(&mut world)?;
        if let Some(lives) = &self.lives.0 {
            lives.restore(&mut world)?;
        }
        if self.retry_waiting {
            world.note_library_changed();
        }
        Ok(world)
    }

    fn check(&self) -> Result<(), Impossible> {
        require(
            (0.0..f64::INFINITY).contains(&self.now),
            "a time that is negative or not finite",
        )?;
        let unstepped = [self.clock.waited, self.clock.carried];
        let is_due = |seconds: &Real64| !(0.0..=1.0 / 30.0).contains(&seconds.0);
        require(!unstepped.iter().any(is_due), "a clock with a step overdue")?;
        require(
            self.viewpoint.is_sound() && self.unnamed.is_sound(),
            NOT_FINITE,
        )?;
        self.open_step.iter().try_for_each(|(seconds, moves)| {
            require(
                (0.0..f32::INFINITY).contains(seconds)
                    && moves
                        .iter()
                        .all(|(_, from, to, _)| from.is_sound() && to.is_sound()),
                "a step that could not have begun",
            )
        })
    }
}

const NOT_FINITE: &str = "a number that is not finite";

impl<const V: u16> StoredObject<V> {
    fn of(world: &World, slot: usize, manifest: &mut Manifest) -> Self {
        let object = &world.objects[slot];
        Self {
            body: manifest.enlist(&object.actor),
            actor: StoredInterpreter::of(&object.actor.interpreter),
            position: Form::of(&object.position),
            last_report: world.last_report(slot),
            distant: object.distant,
            distance_is_current: object.distant_as_of == world.step_count,
            asleep: object.asleep,
            former_holder: Form::of(&()),
            presence: Form::of(&object.presence),
            outfit: Since(Some(
                (object.outfit.as_deref()).map(|outfit| Box::new(StoredOutfit::of(outfit))),
            )),
            mobile: Form::of(&object.mobile),
            placed_in: Since(Some([object.placed_in.x(), object.placed_in.y()])),
        }
    }

    fn restore(&self, bodies: &[Body], world: &World) -> Result<Object, SnapshotError> {
        let body = bodies
            .get(self.body as usize)
            .ok_or(Impossible("a body that is not listed"))?;
        let actor = Actor::from_stored(&self.actor, body)?;
        require(self.position.is_sound(), NOT_FINITE)?;
        self.mobile.0.check()?;
        require_unit(self.position.live())?;
        require(
            (0.0..=world.now).contains(&self.last_report),
            "a report from another time",
        )?;
        require(
            !self.asleep || actor.is_settled(),
            "an object that is asleep while it moves",
        )?;

        let as_of = world
            .step_count
            .wrapping_sub((!self.distance_is_current).into());
        let mut object = Object::new(actor, self.position.live(), self.last_report, as_of);
        (object.distant, object.asleep) = (self.distant, self.asleep);
        object.presence = self.presence.live();
        object.mobile = self.mobile.live();
        if let Some([x, y]) = self.placed_in.0 {
            object.placed_in = motion_table::LandblockId::new(x, y);
        }
        Ok(object)
    }
}

fn store_map<Live, F: Form<Live>>(map: &BTreeMap<ObjectId, Live>) -> Vec<(Hex, F)> {
    map.iter()
        .map(|(id, live)| (Hex(id.0), F::of(live)))
        .collect()
}

fn restore_map<Live, F: Form<Live> + Check>(
    list: &[(Hex, F)],
) -> Result<BTreeMap<ObjectId, Live>, Impossible> {
    require(
        list.is_sorted_by(|(a, _), (b, _)| a.0 < b.0),
        "ids that are repeated or out of order",
    )?;
    require(list.iter().all(|(_, form)| form.is_sound()), NOT_FINITE)?;
    Ok(tree_of(
        list.iter().map(|(id, form)| (ObjectId(id.0), form.live())),
    ))
}
