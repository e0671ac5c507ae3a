//! Decoded messages, as far as motion is concerned.

use bitflags::bitflags;
use motion_table::{SetupId, TableId, Vec3};

use super::{Action, Movement, ObjectId, Position, RawState};

/// A server's message about one object.
///
/// ```
#[doc = include_str!("../doctest_actor.txt")]
/// let movement = MotionState { forward: M::WALK_FORWARD, ..Default::default() }.into();
/// let walk = MotionUpdate { instance: 0, sequence: 1, control: 0, autonomous: false, movement };
/// let update = Update::Motion(walk);
///
/// let mut actor = create(Spawn::creature());
/// assert_eq!(actor.receive(&update, &EmptyScene, &mut events).0, Receipt::Applied);
/// let again = actor.receive(&update, &EmptyScene, &mut events).0;
/// assert_eq!(again, Receipt::Dropped(DropReason::Stale));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Update {
    /// UpdateMotion (I36).
    Motion(MotionUpdate),
    /// UpdatePosition (O4).
    Position(PositionUpdate),
    /// PositionAndMovement (O2). The position's instance number gates both halves.
    PositionAndMotion(PositionUpdate, MotionUpdate),
    /// VectorUpdate (O18).
    Vector {
        /// The object's instance number.
        instance: u16,
        /// The vector sequence number.
        sequence: u16,
        /// Metres a second, in world axes.
        velocity: Vec3,
        /// Radians a second, in world axes.
        spin: Vec3,
    },
    /// SetState (O19).
    State {
        /// The object's instance number.
        instance: u16,
        /// The state sequence number.
        sequence: u16,
        /// The whole new state word.
        state: PhysicsState,
    },
    /// CreateObject (I43, I45).
    Create(Box<Description>),
    /// UpdateObject, which always makes the object anew (I45).
    Recreate(Box<Description>),
    /// DeleteObject (O21).
    Delete {
        /// The object's instance number.
        instance: u16,
    },
    /// PlayerCreate: the object is the one that this client controls.
    Player,
}

impl Update {
    /// Whether no number is NaN or infinite. A message with one is dropped whole.
    #[inline]
    pub fn is_finite(&self) -> bool {
        match self {
            Self::Motion(motion) => motion.movement.is_finite(),
            Self::Position(update) => update.position.is_finite(),
            Self::PositionAndMotion(update, motion) => {
                update.position.is_finite() && motion.movement.is_finite()
            }
            Self::Vector { velocity, spin, .. } => velocity.is_finite() && spin.is_finite(),
            Self::Create(description) | Self::Recreate(description) => description.is_finite(),
            Self::State { .. } | Self::Delete { .. } | Self::Player => true,
        }
    }

    /// The instance of the object that it is about. PlayerCreate names none.
    #[inline]
    pub fn instance(&self) -> Option<u16> {
        match self {
            Self::Motion(MotionUpdate { instance, .. })
            | Self::Position(PositionUpdate { instance, .. })
            | Self::PositionAndMotion(PositionUpdate { instance, .. }, _)
            | Self::Vector { instance, .. }
            | Self::State { instance, .. }
            | Self::Delete { instance } => Some(*instance),
            Self::Create(description) | Self::Recreate(description) => {
                Some(description.sequences.instance)
            }
            Self::Player => None,
        }
    }
}

/// A movement with the numbers that say whether it is stale (I36).
#[derive(Clone, Debug, PartialEq)]
pub struct MotionUpdate {
    /// The object's instance number.
    pub instance: u16,
    /// The movement sequence number.
    pub sequence: u16,
    /// The server-control sequence number.
    pub control: u16,
    /// Whether the object's own client started the movement.
    pub autonomous: bool,
    /// What to do.
    pub movement: Movement,
}

/// A position with the numbers that say whether it is stale or a teleport (O4).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PositionUpdate {
    /// The object's instance number.
    pub instance: u16,
    /// The position sequence number.
    pub sequence: u16,
    /// The teleport sequence number.
    pub teleport: u16,
    /// The force-position sequence number.
    pub force: u16,
    /// Where the object is. A rotation of all zeros keeps the object's own.
    pub position: Position,
    /// Whether the object is on the ground there.
    pub contact: bool,
    /// The setup's placement to show if nothing is playing; 0 when the message has none.
    pub placement: u32,
}

/// The sequence numbers that the client keeps for each object. Each wraps (I35).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sequences {
    /// Counts positions.
    pub position: u16,
    /// Counts movements.
    pub movement: u16,
    /// Counts physics states.
    pub state: u16,
    /// Counts velocities.
    pub vector: u16,
    /// Counts teleports.
    pub teleport: u16,
    /// Counts the times that the server took control.
    pub control: u16,
    /// Counts the times that the server forced a position.
    pub force: u16,
    /// Counts the object's lives.
    pub instance: u16,
}

/// What a create message says about an object's motion (I43).
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "PhysicsDesc")]
pub struct Description {
    /// The motion table; without one, the setup's default table is used.
    pub table: Option<TableId>,
    /// The model.
    pub setup: Option<SetupId>,
    /// Whether the item type has the creature bit. Players are creatures; doors are not.
    pub creature: bool,
    /// The physics state word.
    pub state: PhysicsState,
    /// What the object is doing.
    pub movement: Option<Movement>,
    /// Whether the object's own client started that movement.
    pub autonomous: bool,
    /// The setup's placement to show if nothing is playing.
    pub placement: u32,
    /// Where it is; `None` in a pack or a hand.
    pub position: Option<Position>,
    /// The object that holds it.
    pub parent: Option<ObjectId>,
    /// Its size, relative to the model's.
    pub scale: f32,
    /// Metres a second, in world axes.
    pub velocity: Vec3,
    /// Radians a second, in world axes.
    pub spin: Vec3,
    /// The numbers that later messages are compared with.
    pub sequences: Sequences,
}

impl Description {
    fn is_finite(&self) -> bool {
        self.movement.as_ref().is_none_or(Movement::is_finite)
            && self.position.is_none_or(Position::is_finite)
            && self.scale.is_finite()
            && self.velocity.is_finite()
            && self.spin.is_finite()
    }
}

impl Default for Description {
    fn default() -> Self {
        Self {
            table: None,
            setup: None,
            creature: false,
            state: PhysicsState::GRAVITY,
            movement: None,
            autonomous: false,
            placement: 0,
            position: None,
            parent: None,
            scale: 1.0,
            velocity: Vec3::ZERO,
            spin: Vec3::ZERO,
            sequences: Sequences::default(),
        }
    }
}

bitflags! {
    /// An object's physics state word. The bits that bear on motion are named; all are kept.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct PhysicsState: u32 {
        /// Scenery: it animates but never moves (P34).
        const STATIC = 0x1;
        /// It falls (O20).
        const GRAVITY = 0x400;
        /// Its playback stands still (O20).
        const HIDDEN = 0x4000;
        /// It is not stepped at all (O20).
        const FROZEN = 0x100_0000;
        const _ = !0;
    }
}

/// The numbers that a client echoes in each of its reports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ClientSequences {
    /// The player's instance number.
    pub instance: u16,
    /// The server-control sequence number.
    pub control: u16,
    /// The teleport sequence number.
    pub teleport: u16,
    /// The force-position sequence number.
    pub force: u16,
}

/// What a client tells the server when its keys change (I23).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MoveToState {
    /// The keys as held.
    pub state: RawState,
    /// The player's own actions that have not finished.
    pub actions: Vec<Action>,
    /// Where the player is.
    pub position: Position,
    /// The numbers last seen from the server.
    pub sequences: ClientSequences,
    /// Whether the player is on the ground.
    pub contact: bool,
    /// Whether a standing long jump is being charged (I47).
    pub long_jump: bool,
}
