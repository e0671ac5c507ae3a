//! Requests, keys and news for one object.

use acmotion::{
    Goal, HoldKey, Input, Key, Motion, MotionCommand, MoveParams, ObjectId, PhysicsState,
};
use num_enum::TryFromPrimitive;

use crate::boundary::{sized, sized_slot, variant};
use crate::status::{Outcome, guard};
use crate::world::changing;
use crate::{AcmAbilities, AcmContact, AcmLocation, AcmMoveParams, AcmStatus, AcmWorld};

/// The kind of an input, and the fields that it reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, TryFromPrimitive)]
#[repr(u32)]
pub enum AcmInputKind {
    /// Start `command` as a key would, with `hold`, `stamp` and the parameters' speed and flags.
    Start = 1,
    /// The same, but exactly this motion, with no adjustment for direction or the run key.
    StartInterpreted = 2,
    /// Stop what Start started.
    Stop = 3,
    /// Stop exactly this motion.
    StopInterpreted = 4,
    /// Stop moving on every axis.
    StopCompletely = 5,
    /// Go to `target`, by `params`.
    MoveToObject = 6,
    /// Go to `location`, by `params`.
    MoveToPosition = 7,
    /// Face `target`, by `params`.
    TurnToObject = 8,
    /// Face the parameters' desired heading.
    TurnToHeading = 9,
    /// Stay at arm's length from `target` for a second.
    StickTo = 10,
    /// The player pressed the key that is bound to `command`, with `hold`.
    Press = 11,
    /// The player released the movement key that is bound to `command`.
    Release = 12,
    /// The run key went down, or up if `value` is 0.
    HoldRun = 13,
    /// Take control back from the server, and press the held keys again.
    TakeControl = 14,
    /// The jump key went down.
    ChargeJump = 15,
    /// The jump key came up after `extent` seconds.
    ReleaseJump = 16,
    /// Jump with exactly this `extent`.
    Jump = 17,
    /// The object's footing changed between steps to `value`, an `AcmContact`.
    Contact = 18,
    /// The object was put into the world with the footing `value`, an `AcmContact`.
    EnterWorld = 19,
    /// The object was taken out of the world.
    LeaveWorld = 20,
    /// The host teleported the object.
    Teleport = 21,
    /// The physics state word is now `value`.
    SetPhysics = 22,
    /// The object is the one that this client controls, or is not if `value` is 0.
    SetLocal = 23,
    /// Its skills and burden are now `abilities`.
    SetAbilities = 24,
    /// Stamina reached or left 0: take up the new run rate now.
    Exhaustion = 25,
    /// The option "run by default" is on, or off if `value` is 0. The run key then means walking.
    RunByDefault = 26,
    /// The auto-run key was pressed, which turns auto-run on or off.
    AutoRun = 27,
    /// Escape was pressed: it cancels a charge, or else halts the player.
    Escape = 28,
    /// The player casts a spell, which halts it.
    Cast = 29,
    /// The player begins an attack, which cancels a charge and halts it.
    Attack = 30,
    /// The window lost the keyboard, so every key is up.
    LoseFocus = 31,
    /// The player asked to log off. Keys are ignored until the next PlayerCreate.
    LogOff = 32,
    /// Mouse look began, or ended if `value` is 0. In it, the turn keys sidestep.
    MouseLook = 33,
    /// The mouse moved `extent` to the right in this frame of mouse look; 0.75 is a full turn.
    MouseTurn = 34,
    /// The left button went down in mouse look, or came up if `value` is 0.
    MouseWalk = 35,
    /// The jump key came up, as long after it went down as the world's clock says.
    FinishJump = 36,
    /// Forget the charge, as opening the chat line does.
    CancelJump = 37,
    /// The object left its cell, as when it is picked up. Nothing that it was doing is ended.
    TakeOut = 38,
    /// The object's size is now `extent`, relative to its model's.
    SetScale = 39,
}

/// The key that a motion is adjusted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, TryFromPrimitive)]
#[repr(u32)]
pub enum AcmHoldKey {
    /// The object's current key.
    Current = 0,
    /// Walk.
    None = 1,
    /// Run.
    Run = 2,
}

/// A request, a key or a piece of news. Its kind says which fields are read.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct AcmInput {
    /// The size of this struct.
    pub size: u32,
    /// The `AcmInputKind`, which has no default.
    pub kind: u32,
    /// An `ACM_MOTION_` value.
    pub command: u32,
    /// An `AcmHoldKey`. Any but the current key applies to this request alone.
    pub hold: u32,
    /// Another object.
    pub target: u32,
    /// A flag, a footing or a state word.
    pub value: u32,
    /// A jump's power or seconds, a mouse's travel or a scale.
    pub extent: f32,
    /// Where to go.
    pub location: AcmLocation,
    /// The speed, the flags and a move's distances.
    pub params: AcmMoveParams,
    /// Skills and burden.
    pub abilities: AcmAbilities,
    /// The stamp that an action is recorded with, in the low 15 bits.
    pub stamp: u32,
}

impl AcmInput {
    pub(crate) fn read(&self) -> Outcome<Input> {
        use AcmInputKind as Kind;
        let (command, target) = (MotionCommand(self.command), ObjectId(self.target));
        let params = MoveParams::from(self.params);
        let hold = match variant(self.hold)? {
            AcmHoldKey::Current => HoldKey::Current,
            AcmHoldKey::None => HoldKey::None,
            AcmHoldKey::Run => HoldKey::Run,
        };
        let mut motion = Motion::new(command).with_speed(params.speed);
        (motion.flags, motion.stamp) = (params.flags, self.stamp as u16);
        if hold != HoldKey::Current {
            motion = motion.with_hold(hold);
        }
        Ok(match variant(self.kind)? {
            Kind::Start => Input::Start(motion),
            Kind::StartInterpreted => Input::StartInterpreted(motion),
            Kind::Stop => Input::Stop(motion),
            Kind::StopInterpreted => Input::StopInterpreted(motion),
            Kind::StopCompletely => Input::StopCompletely,
            Kind::MoveToObject => Input::Move(Goal::Object(target), params),
            Kind::MoveToPosition => Input::Move(Goal::Position(self.location.into()), params),
            Kind::TurnToObject => Input::Move(Goal::Facing(target), params),
            Kind::TurnToHeading => Input::Move(Goal::Heading, params),
            Kind::StickTo => Input::StickTo(target),
            Kind::Press => Input::Press(Key { command, hold }),
            Kind::Release => Input::Release(command),
            Kind::HoldRun => Input::HoldRun(self.value != 0),
            Kind::TakeControl => Input::TakeControl,
            Kind::ChargeJump => Input::ChargeJump,
            Kind::ReleaseJump => Input::ReleaseJump(self.extent),
            Kind::Jump => Input::Jump(self.extent),
            Kind::Contact => Input::Contact(AcmContact::read_present(self.value)?),
            Kind::EnterWorld => Input::EnterWorld(AcmContact::read_present(self.value)?),
            Kind::LeaveWorld => Input::LeaveWorld,
            Kind::Teleport => Input::Teleport,
            Kind::SetPhysics => Input::SetPhysics(PhysicsState::from_bits_retain(self.value)),
            Kind::SetLocal => Input::SetLocal(self.value != 0),
            Kind::SetAbilities => Input::SetAbilities(self.abilities.into()),
            Kind::Exhaustion => Input::Exhaustion,
            Kind::RunByDefault => Input::RunByDefault(self.value != 0),
            Kind::AutoRun => Input::AutoRun,
            Kind::Escape => Input::Escape,
            Kind::Cast => Input::Cast,
            Kind::Attack => Input::Attack,
            Kind::LoseFocus => Input::LoseFocus,
            Kind::LogOff => Input::LogOff,
            Kind::MouseLook => Input::MouseLook(self.value != 0),
            Kind::MouseTurn => Input::MouseTurn(self.extent),
            Kind::MouseWalk => Input::MouseWalk(self.value != 0),
            Kind::FinishJump => Input::FinishJump,
            Kind::CancelJump => Input::CancelJump,
            Kind::TakeOut => Input::TakeOut,
            Kind::SetScale => Input::SetScale(self.extent),
        })
    }
}

/// Writes an input with the default parameters and no kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_input_init(out: *mut AcmInput, size: usize) -> AcmStatus {
    guard(|| {
        // SAFETY: the caller keeps the contract on pointers.
        unsafe { sized_slot(out, size) }?.write(AcmInput {
            size: size as u32,
            kind: 0,
            command: 0,
            hold: AcmHoldKey::Current as u32,
            target: 0,
            value: 0,
            extent: 0.0,
            location: AcmLocation::default(),
            params: MoveParams::default().into(),
            abilities: AcmAbilities::default(),
            stamp: 0,
        });
        Ok(())
    })
}

/// Gives an object a request, a key or a piece of news. A positive result is a refusal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_apply(
    world: *mut AcmWorld,
    id: u32,
    input: *const AcmInput,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            let input = sized(input, "input")?.read()?;
            Ok(it.world.apply(ObjectId(id), input, &mut it.events)?)
        })
    }
}
