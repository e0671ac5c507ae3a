//! The ready-made host: actors and their positions by object id.

mod bodies;
mod calls;
mod drawing;
mod effects;
mod holding;
mod lives;
mod loader;
mod map;
mod object;
mod player;
#[cfg(feature = "recorder")]
mod recording;
mod scene;
mod settings;
mod snapshot;
mod status;
mod step_lists;
mod stepping;
mod watches;

use std::collections::BTreeMap;

use interpreter::{MotionError, ObjectId, Position};
use rustc_hash::FxHashMap;

pub use self::drawing::{Figure, FigurePart, Look};
pub use self::effects::Part;
pub(crate) use self::effects::concerns_world;
pub use self::loader::Loader;
pub use self::map::Collision;
use self::object::Object;
use self::player::client::Client;
pub use self::player::client::Destination;
pub use self::settings::WorldSettings;
pub use self::step_lists::Move;

use crate::{Actor, Library, StepClock};

/// Actors and their positions by object id, with everything that lies between them: messages that
/// arrive early, objects whose records are still loading, and who is chasing whom.
///
/// Give it messages with [`receive_bytes`](Self::receive_bytes) or [`receive`](Self::receive),
/// keys with [`player_input`](Self::player_input), and each frame's time with [`update`](Self::update).
/// Send what [`drain_outgoing`](Self::drain_outgoing) gives, and draw the [`figures`](Self::figures).
/// It moves objects over the game's terrain,
/// or over level ground where it has none. A host with its own physics uses [`begin_step`](Self::begin_step)
/// and [`end_step`](Self::end_step) in place of `update`.
///
/// ```
#[doc = include_str!("../doctest_library.txt")]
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
    map: map::Map,
    now: f64,
    clock: StepClock,
    /// Steps taken, by which an object knows whether its distance from the player is current.
    step_count: u32,
    objects: Vec<Object>,
    index: FxHashMap<ObjectId, u32>,
    roster: stepping::Roster,
    step_times: stepping::StepTimes,
    /// Each target's watchers, in ascending order.
    watches: FxHashMap<ObjectId, Vec<ObjectId>>,
    holdings: holding::Holdings,
    stage: effects::Stage,
    easel: drawing::Easel,
    /// The local players. This belongs to the id, so it outlasts the server's deletion and creation.
    players: BTreeMap<ObjectId, Client>,
    /// The client, while it has no player.
    unnamed: Client,
    /// The one that PlayerCreate named.
    named_player: Option<ObjectId>,
    /// Where the player was as the last step began.
    viewpoint: Option<interpreter::Location>,
    lives: lives::Lives,
    /// The step that has begun and not ended: its length and its moves.
    open_step: Option<f32>,
    moves: Vec<Move>,
    /// Room for each step's list of objects that must go in order.
    entangled: step_lists::Slots,
    /// The same for any other list of slots.
    spare_slots: Vec<u32>,
    #[cfg(feature = "rayon")]
    lanes: Vec<step_lists::Lane>,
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
        self.note_library_changed();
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

    /// Where an object is, in metres from the corner of the landblock that it is now in (B30).
    pub fn position(&self, id: ObjectId) -> Option<Position> {
        Some(self.objects[self.slot(id)?].position)
    }

    /// Every actor and its position, in an order that changes only when an object is removed.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Actor, Position)> {
        self.objects
            .iter()
            .map(|object| (&object.actor, object.position))
    }

    /// Those of [`iter`](Self::iter) that may have changed in the last step or since. It leaves out
    /// nearly all that are asleep or out of range, and spends no time on them.
    pub fn iter_awake(&self) -> impl Iterator<Item = (&Actor, Position)> {
        let slots = (0..self.roster.len()).flat_map(|word| self.roster.listed(word));
        let objects = slots.filter_map(|slot| self.objects.get(slot));
        objects.map(|object| (&object.actor, object.position))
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
#[inline(always)]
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
