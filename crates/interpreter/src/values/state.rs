//! What an object is trying to do (I3).

use motion_table::MotionCommand;

/// A stance and three axes of movement. The default is standing still, out of combat.
///
/// Speeds are signed multipliers: backwards and left are negative.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "InterpretedMotionState")]
pub struct MotionState {
    /// The stance.
    pub style: MotionCommand,
    /// The forward command, or a posture such as Sitting; Ready when idle.
    pub forward: MotionCommand,
    /// The speed of `forward`.
    pub forward_speed: f32,
    /// The sidestep command, or [`MotionCommand::NONE`].
    pub sidestep: MotionCommand,
    /// The speed of `sidestep`.
    pub sidestep_speed: f32,
    /// The turn command, or [`MotionCommand::NONE`].
    pub turn: MotionCommand,
    /// The speed of `turn`.
    pub turn_speed: f32,
}

impl Default for MotionState {
    fn default() -> Self {
        Self {
            style: MotionCommand::NON_COMBAT,
            forward: MotionCommand::READY,
            forward_speed: 1.0,
            sidestep: MotionCommand::NONE,
            sidestep_speed: 1.0,
            turn: MotionCommand::NONE,
            turn_speed: 1.0,
        }
    }
}

/// Whether the run key is held (I1).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum HoldKey {
    /// Follow the object's current key.
    #[default]
    #[doc(alias = "Invalid")]
    Current = 0,
    /// Walk.
    None = 1,
    /// Run.
    Run = 2,
}

/// What local input asked for, before adjustment: running is WalkForward with the run key.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "RawMotionState")]
pub struct RawState {
    /// The commands and speeds as requested.
    pub motion: MotionState,
    /// The current key.
    pub hold_key: HoldKey,
    /// The forward axis's own key.
    pub forward_hold: HoldKey,
    /// The sidestep axis's own key.
    pub sidestep_hold: HoldKey,
    /// The turn axis's own key.
    pub turn_hold: HoldKey,
}

impl Default for RawState {
    fn default() -> Self {
        Self {
            motion: MotionState::default(),
            hold_key: HoldKey::None,
            forward_hold: HoldKey::Current,
            sidestep_hold: HoldKey::Current,
            turn_hold: HoldKey::Current,
        }
    }
}

/// A one-shot motion in a state's list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Action {
    /// What to play.
    pub command: MotionCommand,
    /// How fast.
    pub speed: f32,
    /// A 15-bit counter that tells a resent action from a new one (I40).
    pub stamp: u16,
    /// Whether the object's own client started it.
    pub autonomous: bool,
}
