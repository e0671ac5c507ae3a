//! What a host tells an object, other than packets and time (I10).

use motion_table::{MotionCommand, Vec3};

use crate::{Abilities, HoldKey, Location, MoveFlags, MoveParams, ObjectId, PhysicsState};

/// A request or a piece of news for one object.
///
/// ```
#[doc = include_str!("doctest_actor.txt")]
/// let mut player = create(Spawn::player());
/// player.apply(Input::HoldRun(true), &EmptyScene, &mut events).0?;
/// player.apply(Input::Press(M::WALK_FORWARD.into()), &EmptyScene, &mut events).0?;
/// assert_eq!(player.state().forward, M::RUN_FORWARD);
///
/// player.apply(Input::Release(M::WALK_FORWARD), &EmptyScene, &mut events).0?;
/// assert_eq!(player.state().forward, M::READY);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Input {
    /// Type 1: start a motion as a key would, adjusted for direction and the run key (I19).
    #[doc(alias = "DoMotion")]
    Start(Motion),
    /// Type 2: start exactly this motion (I17).
    #[doc(alias = "DoInterpretedMotion")]
    StartInterpreted(Motion),
    /// Type 3: stop what `Start` started (I20).
    #[doc(alias = "StopMotion")]
    Stop(Motion),
    /// Type 4: stop exactly this motion (I18).
    #[doc(alias = "StopInterpretedMotion")]
    StopInterpreted(Motion),
    /// Type 5: stop moving on every axis (I21).
    StopCompletely,
    /// Types 6 to 9: walk or turn towards something (M7).
    Move(Goal, MoveParams),
    /// Stay at arm's length from an object for a second (M25).
    StickTo(ObjectId),

    /// A key went down (K5). Of opposite movement keys the newest wins, and a keyboard's repeats
    /// are ignored. A stance, a posture or an action simply starts, and needs no release. While the
    /// player is dead, a press is refused as [`Dead`](crate::MotionError::Dead).
    Press(Key),
    /// A movement key came up; its opposite takes over if that is still held (K6, K7).
    Release(MotionCommand),
    /// The run key went down or up (K11).
    HoldRun(bool),
    /// The option "run by default" changed. While it is on, the run key means walking (K11).
    RunByDefault(bool),
    /// The auto-run key was pressed, which turns auto-run on or off (K9).
    AutoRun,
    /// Take control back from the server now (K15). A press does too, and so does a held key once
    /// the server's order has played.
    TakeControl,
    /// Escape was pressed: it cancels a charge, or else halts the player (K8).
    Escape,
    /// The player casts a spell, which halts it (K8).
    Cast,
    /// The player begins an attack, which cancels a charge and halts it (K8).
    Attack,
    /// The window or the game view lost the keyboard, so every key is up (K20).
    LoseFocus,
    /// The player asked to log off. Keys are ignored until the next PlayerCreate (K23).
    LogOff,
    /// Mouse look began or ended. In it, the turn keys sidestep (K26).
    MouseLook(bool),
    /// How far the mouse moved to the right in this frame of mouse look; 0.75 is a full turn (K24).
    /// Give it in every frame, and 0 for a mouse that is still.
    MouseTurn(f32),
    /// The left button went down in mouse look, or came up (K25).
    MouseWalk(bool),
    /// The jump key went down (K17).
    ChargeJump,
    /// The jump key came up, as long after it went down as the scene's clock says (K18).
    FinishJump,
    /// The same after this many seconds. A full charge takes one.
    ReleaseJump(f32),
    /// Forget the charge, as opening the chat line does (K18).
    CancelJump,
    /// Jump with exactly this extent (I48).
    Jump(f32),

    /// The object's footing changed between steps (I31).
    Contact(Contact),
    /// The object was put into the world, with this footing (I30).
    EnterWorld(Contact),
    /// The object was taken out of the world (I30).
    LeaveWorld,
    /// The object left its cell, as when it is picked up. Nothing that it was doing is ended (B3).
    TakeOut,
    /// The object is held, in its holder's cell, and takes no steps. A world gives this itself (B5).
    Carry,
    /// The object's cell was loaded again, or unloaded. It keeps its footing and all that it was
    /// doing. A world gives this itself (B15).
    InSight(bool),
    /// The object has grown or shrunk to this size, relative to its model's (B54).
    SetScale(f32),
    /// The host teleported the object (O8).
    Teleport,
    /// Replace the physics state word, with no sequence check (O20).
    SetPhysics(PhysicsState),
    /// The object is, or is no longer, the one that this client controls.
    SetLocal(bool),
    /// Skills or burden changed. They take effect at the next re-application.
    SetAbilities(Abilities),
    /// Stamina reached or left 0: take up the new run rate now (I34).
    Exhaustion,
    /// The watched object's half-second report is due (M24). See [`Scene::relays_reports`].
    ///
    /// [`Scene::relays_reports`]: crate::Scene::relays_reports
    TargetReport {
        /// The object reporting.
        target: ObjectId,
        /// Where it is.
        location: Location,
        /// How fast it moved in its last step, in world axes.
        velocity: Vec3,
    },
    /// This object left the world or teleported; ignored unless it is being watched (M24).
    TargetLost(ObjectId),
}

impl Input {
    /// The command that it names, as for translating it to another numbering.
    pub fn command_mut(&mut self) -> Option<&mut MotionCommand> {
        match self {
            Self::Start(motion)
            | Self::StartInterpreted(motion)
            | Self::Stop(motion)
            | Self::StopInterpreted(motion) => Some(&mut motion.command),
            Self::Press(Key { command, .. }) | Self::Release(command) => Some(command),
            _ => None,
        }
    }

    /// Whether no number that would be used is NaN or infinite.
    pub(crate) fn is_finite(&self) -> bool {
        match *self {
            Self::Start(motion) | Self::StartInterpreted(motion) => motion.speed.is_finite(),
            Self::Move(Goal::Position(to), params) => to.origin.is_finite() && params.is_finite(),
            Self::Move(_, params) => params.is_finite(),
            Self::MouseTurn(number)
            | Self::ReleaseJump(number)
            | Self::Jump(number)
            | Self::SetScale(number) => number.is_finite(),
            Self::SetAbilities(abilities) => abilities.is_finite(),
            Self::TargetReport {
                location, velocity, ..
            } => location.origin.is_finite() && velocity.is_finite(),
            _ => true,
        }
    }
}

/// A command with the parameters of its request (I6, I7).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// What to start or stop.
    pub command: MotionCommand,
    /// A signed multiplier.
    pub speed: f32,
    /// The key to adjust it by.
    pub hold: HoldKey,
    /// How the request is recorded, and what it cancels.
    pub flags: MoveFlags,
    /// The stamp that an action is recorded with.
    pub stamp: u16,
}

impl Motion {
    /// A command at speed 1, with the default parameters.
    #[inline]
    pub fn new(command: MotionCommand) -> Self {
        Self {
            command,
            speed: 1.0,
            hold: HoldKey::Current,
            flags: MoveFlags::default(),
            stamp: 0,
        }
    }

    /// The same at another speed.
    #[inline]
    #[must_use]
    pub fn with_speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// The same with a key of its own, which leaves the object's current key alone.
    #[must_use]
    pub fn with_hold(self, hold: HoldKey) -> Self {
        let mut flags = self.flags;
        flags.set(MoveFlags::SET_HOLD_KEY, hold == HoldKey::Current);
        Self {
            hold,
            flags,
            ..self
        }
    }
}

impl From<MotionCommand> for Motion {
    fn from(command: MotionCommand) -> Self {
        Self::new(command)
    }
}

/// A key that the player presses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    /// What the key is bound to. Running is WalkForward with the run key; RunForward is the
    /// auto-run key.
    pub command: MotionCommand,
    /// `Current`, unless the key has a gait of its own. WalkForward with `Run` is the auto-run key.
    pub hold: HoldKey,
}

impl From<MotionCommand> for Key {
    fn from(command: MotionCommand) -> Self {
        Self {
            command,
            hold: HoldKey::Current,
        }
    }
}

/// What a move-to or turn-to aims at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// Type 6: go to an object (M9).
    Object(ObjectId),
    /// Type 7: go to a point (M8).
    Position(Location),
    /// Type 8: face an object (M11).
    Facing(ObjectId),
    /// Type 9: face the parameters' desired heading (M10).
    Heading,
}

/// An object's footing (I8).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Contact {
    /// On something walkable.
    #[default]
    Ground,
    /// Touching something too steep to walk on. A creature there plays as if in the air.
    Slope,
    /// Touching nothing.
    Air,
}
