//! The ready-made host: actors and their positions by object id.

mod flight;
mod holding;
mod messages;
mod object;
#[cfg(feature = "rayon")]
mod parallel;
mod phases;
#[cfg(feature = "recorder")]
mod recording;
mod scene;
mod snapshot;
mod status;
mod step;
mod watches;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use interpreter::{
    Abilities, Contact, Description, Event, Input, MotionError, Movement, MovementKind, ObjectId,
    Position, Spawn, Update,
};
use rustc_hash::FxHashMap;

use self::object::Object;
pub use self::phases::Move;
use self::scene::{Surroundings, View};
use self::watches::Watches;
use crate::{Actor, Body, Events, Library, StepClock};

/// Actors and their positions by object id, with everything that lies between them: messages that
/// arrive early, objects whose records are still loading, and who is chasing whom.
///
/// Give it messages with [`receive_bytes`](Self::receive_bytes) or [`receive`](Self::receive),
/// keys with [`apply`](Self::apply), and each frame's time with [`update`](Self::update). It moves
/// objects over flat ground. A host with its own physics uses [`begin_step`](Self::begin_step)
/// and [`end_step`](Self::end_step) in place of `update`.
///
/// ```
/// # use acmotion::records::{AnimationBuilder, Clip, Entry, TableBuilder};
/// # use acmotion::{MotionCommand as M, *};
/// # let (table, clip) = (TableId(0x0900_0001), Clip::whole(AnimationId(0x0300_0001), 32.0));
/// # let mut library = Library::new();
/// # library.add(AnimationBuilder::new(clip.animation, 1, 32).build())?;
/// # library.add(TableBuilder::new(table, M::NON_COMBAT).style(M::NON_COMBAT, M::READY)
/// #     .cycle(M::NON_COMBAT, M::READY, clip)
/// #     .cycle(M::NON_COMBAT, M::RUN_FORWARD, Entry::new([clip]).velocity([0.0, 4.0, 0.0])).build())?;
/// let body = library.body(Some(table), None)?;
/// let (mut world, mut events, id) = (World::new(library), Events::new(), ObjectId(7));
/// world.spawn(body, Spawn::creature().with_id(id), Position::default(), &mut events)?;
///
/// let run = MotionState { forward: M::RUN_FORWARD, ..MotionState::default() };
/// world.obey(id, &run.into(), &mut events)?;
/// world.update(0.5, &mut events)?;
/// assert_eq!(world.position(id).map(|at| at.origin.y), Some(2.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[doc(alias("CObjectMaint", "SmartBox"))]
pub struct World {
    library: Library,
    settings: WorldSettings,
    now: f64,
    clock: StepClock,
    /// Steps taken, by which an object knows whether its distance from the player is current.
    step_count: u32,
    objects: Vec<Object>,
    index: FxHashMap<ObjectId, u32>,
    watches: Watches,
    /// Each holder with each object that it has been given; some may have been put down since.
    holdings: BTreeSet<(ObjectId, ObjectId)>,
    /// The local players. This belongs to the id, so it outlasts the server's deletion and creation.
    players: BTreeMap<ObjectId, Abilities>,
    /// The one that PlayerCreate named.
    named_player: Option<ObjectId>,
    /// Where the player was as the last step began.
    viewpoint: Option<interpreter::Location>,
    deferred: VecDeque<(ObjectId, Update)>,
    /// Objects whose records are not loaded, and whether the library has been touched since.
    waiting: BTreeMap<ObjectId, Box<Description>>,
    library_changed: bool,
    /// The step that has begun and not ended: its length and its moves.
    open_step: Option<f32>,
    moves: Vec<Move>,
    /// Room for each step's list of objects that must go in order.
    linked: Vec<(ObjectId, u32)>,
    #[cfg(feature = "rayon")]
    lanes: Vec<parallel::Lane>,
}

/// What a world does beyond the rules of its actors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorldSettings {
    /// Whether the ground is flat: jumps fly under gravity and land at the height they left, and
    /// an object that the server places is on the ground. If not, only the host changes an
    /// object's footing. On by default.
    pub flat_ground: bool,
    /// Whether objects over 96 m from the local player stand still and snap to the server's
    /// positions (P32, O5). It applies only while there is exactly one local player. On by default.
    pub limit_range: bool,
    /// The most objects that messages may bring the world to; 100,000 by default, where a busy
    /// town has a few thousand. The host's own spawns are not limited.
    pub max_objects: usize,
}

impl Default for WorldSettings {
    fn default() -> Self {
        Self {
            flat_ground: true,
            limit_range: true,
            max_objects: 100_000,
        }
    }
}

impl World {
    /// An empty world at time 0, which makes bodies from `library`.
    pub fn new(library: Library) -> Self {
        Self {
            library,
            ..Self::default()
        }
    }

    /// Its settings.
    pub fn settings(&self) -> &WorldSettings {
        &self.settings
    }

    /// Its settings, which can be changed at any time.
    pub fn settings_mut(&mut self) -> &mut WorldSettings {
        &mut self.settings
    }

    /// The records that it makes bodies from.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// The library, to add records to. Objects that were waiting for them appear at the next step,
    /// or at once with [`create_waiting`](Self::create_waiting).
    pub fn library_mut(&mut self) -> &mut Library {
        self.library_changed = true;
        &mut self.library
    }

    /// The seconds that have been stepped.
    pub fn now(&self) -> f64 {
        self.now
    }

    /// The number of objects.
    pub fn len(&self) -> usize {
        self.objects.len()
    }

    /// Whether there are no objects.
    pub fn is_empty(&self) -> bool {
        self.objects.is_empty()
    }

    /// Makes room for exactly this many more objects.
    pub fn reserve(&mut self, additional: usize) {
        self.objects.reserve_exact(additional);
        self.index.reserve(additional);
    }

    /// An object's actor.
    pub fn actor(&self, id: ObjectId) -> Option<&Actor> {
        Some(&self.objects[self.slot(id)?].actor)
    }

    /// Where an object is. Moving never changes its cell; see [`Position::in_own_cell`].
    pub fn position(&self, id: ObjectId) -> Option<Position> {
        Some(self.objects[self.slot(id)?].position)
    }

    /// Every actor and its position, in an order that changes only when an object is removed.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Actor, Position)> {
        self.objects
            .iter()
            .map(|object| (&object.actor, object.position))
    }

    /// The object that this client controls, if there is exactly one. It need not exist yet.
    pub fn player(&self) -> Option<ObjectId> {
        self.players
            .keys()
            .next()
            .copied()
            .filter(|_| self.players.len() == 1)
    }

    /// Adds an object of the host's own, in place of any with its id, and then offers it the
    /// messages that were deferred for it.
    pub fn spawn(
        &mut self,
        body: Body,
        mut spawn: Spawn,
        position: Position,
        events: &mut Events,
    ) -> Result<(), MotionError> {
        let position = checked(position)?;
        if !spawn.is_finite() {
            return Err(MotionError::InvalidNumber);
        }
        let id = spawn.id;
        self.destroy(id, events);
        if spawn.local {
            self.players.insert(id, spawn.abilities);
        } else if let Some(&abilities) = self.players.get(&id) {
            spawn.local = true;
            if spawn.abilities == Abilities::default() {
                spawn.abilities = abilities;
            }
        }
        self.insert(body, spawn, position, events);
        self.offer_deferred(id, events);
        Ok(())
    }

    /// Removes an object, and says whether there was one. Whoever watched it loses it, what it
    /// held is released, and its id is no longer a local player's.
    pub fn remove(&mut self, id: ObjectId, events: &mut Events) -> bool {
        self.players.remove(&id);
        self.destroy(id, events)
    }

    /// The same for an object that may come back as the player that it was.
    fn destroy(&mut self, id: ObjectId, events: &mut Events) -> bool {
        if self.waiting.remove(&id).is_some() || self.index.contains_key(&id) {
            self.release_held(id);
        }
        let Some(slot) = self.slot(id) else {
            return false;
        };
        self.set_holder(slot, None);
        self.index.remove(&id);
        let object = self.objects.swap_remove(slot);
        if let Some(moved) = self.objects.get(slot) {
            self.index.insert(moved.actor.id(), slot as u32);
        }
        self.rewatch(id, object.actor.watching(), None);
        events.push(id, Event::Deleted);
        self.tell_watchers(id, Input::TargetLost(id), events);
        true
    }

    /// Puts an object somewhere and does nothing else to it. For a teleport, also apply
    /// [`Input::Teleport`].
    pub fn place(&mut self, id: ObjectId, position: Position) -> Result<(), MotionError> {
        let (slot, position) = (self.known(id)?, checked(position)?);
        self.refresh_distance(slot);
        self.objects[slot].position = position;
        Ok(())
    }

    /// Gives an object a request, a key or a piece of news. [`Input::SetLocal`], and
    /// [`Input::SetAbilities`] for a local player, may come before the object does.
    pub fn apply(
        &mut self,
        id: ObjectId,
        input: Input,
        events: &mut Events,
    ) -> Result<(), MotionError> {
        let remembered = self.remember(id, input);
        let Some(slot) = self.slot(id) else {
            return if remembered {
                Ok(())
            } else {
                Err(MotionError::UnknownObject)
            };
        };
        let object = &mut self.objects[slot];
        match input {
            Input::Contact(Contact::Ground) | Input::EnterWorld(_) | Input::LeaveWorld => {
                object.end_flight();
            }
            // It has gone over an edge, so only the host knows where it will land.
            Input::Contact(_) if object.is_below_takeoff() => object.end_flight(),
            _ => {}
        }
        let result = self.drive(slot, events, |actor, view, events| {
            actor.apply(input, view, events)
        });
        match input {
            Input::LeaveWorld => self.tell_watchers(id, Input::TargetLost(id), events),
            Input::EnterWorld(_) => self.set_holder(slot, None),
            // The height that the flight would end at belongs to the old place.
            Input::Teleport if self.objects[slot].flight().is_some() => {
                return self.apply(id, Input::Contact(Contact::Ground), events);
            }
            _ => {}
        }
        result
    }

    /// Has an object obey a movement with no sequence check; see [`Actor::obey`].
    pub fn obey(
        &mut self,
        id: ObjectId,
        movement: &Movement,
        events: &mut Events,
    ) -> Result<(), MotionError> {
        self.drive_movement(
            self.known(id)?,
            movement,
            events,
            #[inline(always)]
            |actor, view, events| actor.obey(movement, view, events),
        )
    }

    /// Gives an object another body; see [`Actor::set_body`].
    pub fn set_body(
        &mut self,
        id: ObjectId,
        body: Body,
        events: &mut Events,
    ) -> Result<(), MotionError> {
        self.drive(self.known(id)?, events, |actor, view, events| {
            actor.set_body(body, view, events)
        });
        Ok(())
    }

    /// Keeps what an input says about a local player, and says whether it was such an input.
    fn remember(&mut self, id: ObjectId, input: Input) -> bool {
        match input {
            Input::SetLocal(true) => {
                let abilities = self.actor(id).map(|actor| actor.abilities());
                self.players
                    .entry(id)
                    .or_insert(abilities.unwrap_or_default());
            }
            Input::SetLocal(false) => drop(self.players.remove(&id)),
            Input::SetAbilities(abilities)
                if abilities.is_finite() && self.players.contains_key(&id) =>
            {
                self.players.insert(id, abilities);
            }
            _ => return false,
        }
        true
    }

    fn insert(&mut self, body: Body, spawn: Spawn, position: Position, events: &mut Events) {
        let id = spawn.id;
        let around = Surroundings::of(self.now, &self.settings, &self.index, &self.objects, &[]);
        let actor = Actor::new_in(
            body,
            spawn,
            &View {
                around: &around,
                position: &position,
            },
        );
        let watching = actor.watching();
        self.index.insert(id, self.objects.len() as u32);
        self.objects
            .push(Object::new(actor, position, self.now, self.step_count));
        self.relink(id);
        self.rewatch(id, None, watching);
        events.push(id, Event::Created);
    }

    /// Makes one call on an actor, with the rest of the world as its scene, and carries out what
    /// it asks for.
    #[inline(always)]
    fn drive<T>(
        &mut self,
        slot: usize,
        events: &mut Events,
        call: impl FnOnce(&mut Actor, &View, &mut Events) -> T,
    ) -> T {
        self.with_object(slot, events, |object, around, events| {
            object.drive(around, events, call)
        })
    }

    /// The same for a call that brings a movement. The usual one names no other object, and then
    /// it need not see the world, nor have its watches checked afterwards.
    #[inline(always)]
    fn drive_movement<T>(
        &mut self,
        slot: usize,
        movement: &Movement,
        events: &mut Events,
        call: impl FnOnce(&mut Actor, &View, &mut Events) -> T,
    ) -> T {
        let object = &mut self.objects[slot];
        if object.linked
            || !matches!(&movement.kind, MovementKind::State(state) if state.sticky.is_none())
        {
            return self.drive_rarely(slot, events, call);
        }
        object.asleep = false;
        object.drive(&Surroundings::alone(self.now, &self.settings), events, call)
    }

    #[cold]
    fn drive_rarely<T>(
        &mut self,
        slot: usize,
        events: &mut Events,
        call: impl FnOnce(&mut Actor, &View, &mut Events) -> T,
    ) -> T {
        self.drive(slot, events, call)
    }

    #[inline(always)]
    fn with_object<T>(
        &mut self,
        slot: usize,
        events: &mut Events,
        call: impl FnOnce(&mut Object, &mut Surroundings, &mut Events) -> T,
    ) -> T {
        let (before, rest) = self.objects.split_at_mut(slot);
        let (object, after) = rest.split_first_mut().expect("slots come from the index");
        let mut around = Surroundings::of(self.now, &self.settings, &self.index, before, after);
        around.distant = object.distant;
        let (id, watched) = (object.actor.id(), object.actor.watching());
        object.asleep = false;
        let result = call(object, &mut around, events);
        let (watching, teleported) = (
            object.actor.watching(),
            std::mem::take(&mut object.teleported),
        );
        if watching != watched {
            self.rewatch(id, watched, watching);
        }
        if teleported {
            self.tell_watchers(id, Input::TargetLost(id), events);
        }
        result
    }

    #[inline]
    fn slot(&self, id: ObjectId) -> Option<usize> {
        self.index.get(&id).map(|&slot| slot as usize)
    }

    #[inline]
    fn known(&self, id: ObjectId) -> Result<usize, MotionError> {
        self.slot(id).ok_or(MotionError::UnknownObject)
    }
}

/// A position from the host, with a unit rotation.
fn checked(position: Position) -> Result<Position, MotionError> {
    let rotation = position
        .rotation
        .normalized()
        .filter(|_| position.origin.is_finite());
    Ok(Position {
        rotation: rotation.ok_or(MotionError::InvalidNumber)?,
        ..position
    })
}
