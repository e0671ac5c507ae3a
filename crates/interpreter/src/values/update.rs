//! Decoded messages, as far as motion is concerned.

use bitflags::bitflags;
use motion_table::{ScriptId, Vec3};

use super::{Action, Appearance, Description, Movement, ObjectId, Position, RawState};

/// A server's message about one object. The two that name none come with the id 0.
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
    /// ParentEvent: another object takes hold of this one (B7).
    Parent(ParentUpdate),
    /// PickupEvent: the object leaves the ground or the hand that it is in (B8).
    Pickup {
        /// The object's instance number.
        instance: u16,
        /// The position sequence number.
        sequence: u16,
    },
    /// ObjDescEvent (B55).
    Appearance {
        /// The object's instance number.
        instance: u16,
        /// What changes, and its number.
        appearance: Appearance,
    },
    /// PlayScriptId (B48).
    PlayScript {
        /// The physics script.
        script: ScriptId,
    },
    /// PlayScriptType: the object's script table chooses the script (B51).
    PlayScriptType {
        /// The type of effect.
        script_type: u32,
        /// How intense it is.
        intensity: f32,
    },
    /// Sound: the object makes a sound.
    Sound {
        /// The sound type, a key of the object's sound table.
        sound: u32,
        /// How loud, usually from 0 to 1.
        volume: f32,
    },
    /// PlayerTeleport: the player enters portal space (B20). It names no object.
    PlayerTeleport {
        /// The teleport sequence number.
        sequence: u16,
    },
    /// The server has logged the player off (B19). It names no object.
    LogOff,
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
            Self::PlayScriptType {
                intensity: number, ..
            }
            | Self::Sound { volume: number, .. } => number.is_finite(),
            Self::State { .. }
            | Self::Delete { .. }
            | Self::Player
            | Self::Parent(_)
            | Self::Pickup { .. }
            | Self::Appearance { .. }
            | Self::PlayScript { .. }
            | Self::PlayerTeleport { .. }
            | Self::LogOff => true,
        }
    }

    /// The instance of the object that it is about, if it says.
    #[inline]
    pub fn instance(&self) -> Option<u16> {
        match self {
            Self::Motion(MotionUpdate { instance, .. })
            | Self::Position(PositionUpdate { instance, .. })
            | Self::PositionAndMotion(PositionUpdate { instance, .. }, _)
            | Self::Vector { instance, .. }
            | Self::State { instance, .. }
            | Self::Pickup { instance, .. }
            | Self::Appearance { instance, .. }
            | Self::Delete { instance } => Some(*instance),
            Self::Create(description) | Self::Recreate(description) => {
                Some(description.sequences.instance)
            }
            Self::Player
            | Self::Parent(_)
            | Self::PlayScript { .. }
            | Self::PlayScriptType { .. }
            | Self::Sound { .. }
            | Self::PlayerTeleport { .. }
            | Self::LogOff => None,
        }
    }

    /// Whether its message has an object's id.
    #[inline]
    pub fn names_object(&self) -> bool {
        !matches!(self, Self::PlayerTeleport { .. } | Self::LogOff)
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

/// Who takes hold of an object, where and how (B2).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ParentUpdate {
    /// The object that takes hold of it.
    pub holder: ObjectId,
    /// The holder's instance number. The held object's own is never checked.
    pub holder_instance: u16,
    /// The holding location of the holder's setup: 1 is the right hand.
    pub location: u32,
    /// The placement of the held object's own setup.
    pub placement: u32,
    /// The held object's position sequence number.
    pub sequence: u16,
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

bitflags! {
    /// An object's physics state word. The bits that bear on motion are named; all are kept.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct PhysicsState: u32 {
        /// Scenery: it animates but never moves (P34).
        const STATIC = 0x1;
        /// Things pass through it (B54).
        const ETHEREAL = 0x4;
        /// It takes note of what it strikes (B21).
        const REPORT_COLLISIONS = 0x8;
        /// Others take no note of striking it (B21).
        const IGNORE_COLLISIONS = 0x10;
        /// Its parts are hidden (B54).
        const NO_DRAW = 0x20;
        /// It falls (O20).
        const GRAVITY = 0x400;
        /// Its playback stands still (O20).
        const HIDDEN = 0x4000;
        /// Its parts ignore changes of translucency (B54).
        const CLOAKED = 0x10_0000;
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

impl Sequences {
    /// Those that the local player's reports carry.
    pub fn echoed(self) -> ClientSequences {
        let Self {
            instance,
            control,
            teleport,
            force,
            ..
        } = self;
        ClientSequences {
            instance,
            control,
            teleport,
            force,
        }
    }
}

/// What a client tells the server of its keys (B45).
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
