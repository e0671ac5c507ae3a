//! What an object tells its host.

use motion_table::{AnimationId, Hook, LandblockId, MotionCommand, ScriptId, Vec3};
use sequencer::{Hazard, Observer, WalkStep};

use crate::{MotionError, ObjectId, Position};

/// Something that happened to an object, or that it asks of its host.
///
/// A host that owns the object's position must carry out `SetHeading`, `Place`, `Launch` and
/// `SetVelocity`. The rest are news.
///
/// ```
#[doc = include_str!("doctest_actor.txt")]
/// // The wave takes a second.
/// let mut actor = create(Spawn::creature());
/// actor.apply(Input::Start(M::WAVE.into()), &EmptyScene, &mut events).0?;
/// actor.begin_step(1.125, &EmptyScene, &mut events)?;
/// actor.end_step(Contact::Ground, &EmptyScene, &mut events);
/// assert_eq!(events, [Event::Done { command: M::WAVE, success: true }]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Event {
    /// Playback left a frame that has this hook (P25).
    Hook {
        /// The animation.
        animation: AnimationId,
        /// The frame.
        frame: u32,
        /// The sound, strike or other effect.
        hook: Hook,
    },
    /// One of the object's physics scripts has come to this hook (B52).
    ScriptHook {
        /// The script.
        script: ScriptId,
        /// The sound, particles or other effect.
        hook: Hook,
    },
    /// The server has the object make a sound.
    Sound {
        /// The sound type, a key of the object's sound table.
        sound: u32,
        /// How loud, usually from 0 to 1.
        volume: f32,
    },
    /// A request finished playing. Each one that the table accepts gives exactly one (S22).
    Done {
        /// What was requested; Ready for a stop.
        command: MotionCommand,
        /// False if it was flushed, as by death, landing or leaving the ground.
        success: bool,
    },
    /// A motion from a packet or a remembered state was refused. Retail ignores this silently.
    Refused {
        /// What did not play.
        command: MotionCommand,
        /// Why.
        error: MotionError,
    },
    /// Turn the object to face this compass heading, upright (M16, O12).
    SetHeading {
        /// Degrees clockwise from north.
        degrees: f32,
    },
    /// Put the object here at once, and then report its contact (O3).
    Place {
        /// Where.
        position: Position,
    },
    /// The object left the ground: give its body this velocity (I33).
    Launch {
        /// Metres a second, in the object's **own** axes.
        velocity: Vec3,
    },
    /// Give the object's body this velocity and spin (O6, O18).
    SetVelocity {
        /// Metres a second, in **world** axes.
        velocity: Vec3,
        /// Radians a second, in world axes; `None` leaves it as it is.
        spin: Option<Vec3>,
    },
    /// The object teleported, so whoever watches it has lost it (O8).
    Teleported,
    /// A move-to or turn-to ended (M22).
    MoveEnded {
        /// Why it was cancelled; `None` if it got there.
        error: Option<MotionError>,
    },
    /// The local player jumped (I48). The outbox has the message.
    Jumped {
        /// How hard, from 0 to 1.
        extent: f32,
        /// The launch velocity, in the player's own axes.
        velocity: Vec3,
        /// The stamina that it costs (I52).
        stamina: u32,
    },
    /// The local player's state is to be sent (B45). The outbox has the message.
    SendState,
    /// The server gave the local player an order, and has control (K14).
    ServerControl,
    /// The local player took control back, by a press or by a key that is still held (K15, K16).
    PlayerControl,
    /// A walk of the local player's is over.
    WalkEnded {
        /// How it ended.
        outcome: WalkOutcome,
    },
    /// A message was not simply applied.
    Packet(Receipt),
    /// A limit cut short something that would hang the retail client.
    Hazard(Hazard),
    /// A world cannot create the object, or play its scripts, until this record is in its library.
    /// It comes once for each record, with the first object that needs it.
    NeedsRecord {
        /// The record's id.
        id: u32,
    },
    /// The local player has begun to wait for the server to put it somewhere, or has stopped (B20).
    PortalSpace {
        /// Whether it is waiting now.
        waiting: bool,
    },
    /// The world was emptied, as by the server's log-off (B19). It comes after each object's `Deleted`,
    /// with the id that the player had, or 0. The client's count of game actions starts again.
    Reset,
    /// The object appeared in a world.
    Created,
    /// The object left a world.
    Deleted,
    /// The object's body has struck something in a world, as it does with every landing (B28).
    Struck {
        /// The object that it struck, which only a host's own collision can tell; `None` for the
        /// ground or a wall.
        object: Option<ObjectId>,
        /// Whether it was a missile until now.
        missile: bool,
    },
    /// The object is the first to stand where a world's map is missing or damaged, so the ground is
    /// level there. `World::why_no_ground` has the message.
    NoGround {
        /// The landblock; `None` for the whole map.
        landblock: Option<LandblockId>,
    },
}

/// How a walk ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WalkOutcome {
    /// The player is there.
    Arrived,
    /// Another walk, a key, the server's move-to, a teleport or death ended it, or its goal is gone.
    Cancelled,
    /// The player has stopped getting nearer.
    Stuck,
}

/// What became of a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Receipt {
    /// It took effect.
    Applied,
    /// It is the server's echo of the local player's own input; only its numbers were kept (I36).
    Echo,
    /// It was stale or unfit.
    Dropped(DropReason),
    /// It is for an object or an instance that does not exist yet. Offer it again after that is
    /// created (I36); a world does so itself.
    Deferred,
    /// It describes a new life of the object: replace this one (I45). A world does so itself.
    Replace,
    /// The object has left the world: forget it (O21). A world does so itself.
    Remove,
}

/// Why a message was dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum DropReason {
    /// A NaN or an infinity.
    #[error("it holds a number that is not finite")]
    NotFinite,
    /// It is about an earlier life of the object (I36).
    #[error("it is for an older instance of the object")]
    OldInstance,
    /// A later message of its kind came first (I36, O4, O18, O19).
    #[error("its sequence number is not newer than the last")]
    Stale,
    /// A later order from the server came first (I36).
    #[error("the server has taken control since it was sent")]
    OldControl,
    /// It is a position from before a teleport (O4).
    #[error("the object has teleported since it was sent")]
    OldTeleport,
    /// It would delete the local player (O21).
    #[error("the local player is never deleted")]
    LocalPlayer,
    /// It is a script for an object that is in no cell (B48).
    #[error("the object is in no cell")]
    NoCell,
    /// It was deferred, and the object that it awaited was not created in time (B13).
    #[error("the object that it awaited was not created in time")]
    Lapsed,
    /// It is about the local player, and there is none (B20).
    #[error("there is no local player")]
    NoPlayer,
    /// A world's limit on objects or on deferred messages.
    #[error("too many objects or deferred messages")]
    Overflow,
}

/// Receives an object's events, in order.
pub trait Listener {
    /// Something happened.
    fn event(&mut self, event: Event);

    /// A rule settled a request without the table. Left out, it compiles to nothing.
    #[inline]
    fn decision(&mut self, _decision: crate::Decision) {}

    /// The table walk took a step. Left out, it compiles to nothing.
    #[inline]
    fn walk(&mut self, _step: WalkStep) {}
}

/// Ignores every event.
impl Listener for () {
    #[inline]
    fn event(&mut self, _: Event) {}
}

impl Listener for Vec<Event> {
    #[inline]
    fn event(&mut self, event: Event) {
        self.push(event);
    }
}

/// Passes a sequencer's reports on to a listener.
pub(crate) struct Relay<'a, L>(pub(crate) &'a mut L);

impl<L: Listener> Observer for Relay<'_, L> {
    #[inline]
    fn hook(&mut self, animation: AnimationId, frame: u32, hook: &Hook) {
        self.0.event(Event::Hook {
            animation,
            frame,
            hook: *hook,
        });
    }

    #[inline]
    fn done(&mut self, command: MotionCommand, success: bool) {
        self.0.event(Event::Done { command, success });
    }

    #[cold]
    fn hazard(&mut self, hazard: Hazard) {
        self.0.event(Event::Hazard(hazard));
    }

    #[inline(always)]
    fn walk(&mut self, step: WalkStep) {
        self.0.walk(step);
    }
}
