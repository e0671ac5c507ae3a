//! What the interpreter decides without asking the table, as values that carry their rule.

use motion_table::MotionCommand;

use crate::{DropReason, MotionError, Receipt};

/// A kind of request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// To start a stance, a substate, an action or a modifier.
    Start,
    /// To stop a substate or a modifier.
    Stop,
    /// To stop moving on every axis.
    StopAll,
    /// To enter a new table's default state.
    Reset,
    /// To charge or make a jump.
    Jump,
    /// A move-to or a turn-to.
    Move,
    /// A server's message as a whole.
    Message,
    /// To go on existing.
    Life,
    /// Any other input.
    Input,
}

impl std::fmt::Display for Request {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Start => "start",
            Self::Stop => "stop",
            Self::StopAll => "stop all",
            Self::Reset => "reset",
            Self::Jump => "jump",
            Self::Move => "move",
            Self::Message => "message",
            Self::Life => "life",
            Self::Input => "input",
        })
    }
}

/// What a [`Ruling`] does with its request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consequence {
    /// It asks for what is so already.
    Repeats,
    /// It is remembered until it can play.
    Waits,
    /// It is passed over.
    Skipped,
    /// It fails with this error.
    Refused(MotionError),
    /// It is a message, and has this receipt.
    Received(Receipt),
}

macro_rules! rulings {
    ($($variant:ident $number:ident $request:ident, $consequence:expr, $reason:literal;)*) => {
        /// A case of a rule that settles a request before the table sees it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Ruling {
            $(#[doc = concat!(stringify!($number), ": ", $reason, ".")] $variant,)*
        }

        impl Ruling {
            /// Its number in the specification, such as `"I19"`.
            pub fn number(self) -> &'static str {
                match self { $(Self::$variant => stringify!($number),)* }
            }

            /// The kind of request that it settles; `Input` if that can be any.
            pub fn request(self) -> Request {
                match self { $(Self::$variant => Request::$request,)* }
            }

            /// What it does with the request.
            #[inline]
            pub fn consequence(self) -> Consequence {
                use {Consequence::*, DropReason::*, MotionError as Error, Receipt::*};
                match self { $(Self::$variant => $consequence,)* }
            }

            /// Why, in a few words.
            pub fn reason(self) -> &'static str {
                match self { $(Self::$variant => $reason,)* }
            }
        }
    };
}

rulings! {
    NoTable S22 Input, Refused(Error::NoTable), "the object has no motion table";
    SpeedNotFinite S22 Input, Refused(Error::TableRefused), "the speed is not finite";
    NumberNotFinite I53 Input, Refused(Error::InvalidNumber), "a number is not finite";

    StartWaitsForGround I15 Start, Waits, "waits for the ground";
    StopWaitsForGround I15 Stop, Waits, "waits for the ground";
    ActionNeedsGround I17 Start, Refused(Error::NotOnGround), "an action cannot start off the ground";
    CrouchInCombat I19 Start, Refused(Error::CrouchInCombat), "is not allowed in a combat stance";
    SitInCombat I19 Start, Refused(Error::SitInCombat), "is not allowed in a combat stance";
    SleepInCombat I19 Start, Refused(Error::SleepInCombat), "is not allowed in a combat stance";
    EmoteInCombat I19 Start, Refused(Error::EmoteInCombat), "is not allowed in a combat stance";
    TooManyActions I19 Start, Refused(Error::TooManyActions), "six actions are waiting already";
    FallsInstead I25 Start, Waits, "needs the ground, so Falling plays until the object lands";
    WaitsForLongJump I25 Start, Waits, "waits while a long jump is being charged";
    NoMotion D3 Start, Skipped, "is no motion at all, so Falling plays";
    SpentStamp I40 Start, Skipped, "its stamp is not newer than the last, so it has played already";
    OwnAction I40 Start, Skipped, "is the echo of the player's own action";
    UnknownGoal M9 Move, Refused(Error::TargetNotFound), "the target is not known";
    UnknownStickTarget M25 Move, Refused(Error::TargetNotFound), "the target is not known";

    SameState I25 Message, Repeats, "it asks for what is playing already";
    KeyRepeats K4 Start, Repeats, "the key is down already";
    InterfaceCommand K4 Start, Skipped, "is a command of the client's interface, and no motion";
    NoRelease K4 Stop, Repeats, "only a movement key has a release";
    KeyOutranked K5 Start, Waits, "a newer key, or auto-run, has its axis";
    KeyWaitsForPosture K5 Start, Waits, "a posture was pressed after it";
    KeyNotInEffect K6 Stop, Repeats, "the key is not the one in effect";
    ReleaseUnderServer K7 Stop, Skipped, "the server has control, so the key is only struck from those held";
    KeyForgotten K8 Start, Skipped, "the player has been stopped since, so it must be pressed again";
    KeyWaitsForMove K16 Start, Waits, "the server has control until its move-to ends";
    KeyWaitsForMotions K16 Start, Waits, "the server has control until its order has played";
    ChargingAlready K17 Jump, Repeats, "a jump is being charged already";
    NoCharge K18 Jump, Skipped, "no jump is being charged, or its charge was cancelled";
    Dead K19 Input, Refused(Error::Dead), "the player is dead";
    LoggedOff K23 Input, Skipped, "the player has asked to log off";
    NoMouseLook K24 Input, Skipped, "the mouse moves the player only in mouse look";

    StartAimsLongJump I47 Start, Waits, "only aims the long jump that is being charged";
    StopAimsLongJump I47 Stop, Waits, "only aims the long jump that is being charged";
    CannotCharge I47 Jump, Refused(Error::CannotJump), "too heavily loaded to jump, or not the local player";
    ChargeBlocked I47 Jump, Refused(Error::JumpBlocked), "cannot charge a jump";
    JumpBlocked I46 Jump, Refused(Error::JumpBlocked), "cannot jump";
    JumpNeedsGround I48 Jump, Refused(Error::NotOnGround), "the object is not on the ground";
    JumpLeashed I48 Jump, Refused(Error::Constrained), "the object is held at the limit of its leash";
    CannotJump I48 Jump, Refused(Error::CannotJump), "too heavily loaded to jump, or not the local player";

    MessageNotFinite I36 Message, Received(Dropped(NotFinite)), "it holds a number that is not finite";
    TooEarly I36 Message, Received(Deferred), "it is for an object or an instance that has not been created yet";
    OldInstance I36 Message, Received(Dropped(OldInstance)), "it is for an older instance of the object";
    StaleMovement I36 Message, Received(Dropped(Stale)), "its sequence number is not newer than the last";
    OldControl I36 Message, Received(Dropped(OldControl)), "the server has taken control since it was sent";
    Echo I36 Message, Received(Echo), "it is the echo of the player's own input";
    TooMany I36 Message, Received(Dropped(Overflow)), "too many objects or deferred messages";
    MovementWithoutTable I37 Message, Skipped, "the object has no motion table";
    OnlyPositionApplied O2 Message, Skipped, "its position was applied, but not its movement";
    StalePosition O4 Message, Received(Dropped(Stale)), "its sequence number is not newer than the last";
    OldTeleport O4 Message, Received(Dropped(OldTeleport)), "the object has teleported since it was sent";
    StaleVector O18 Message, Received(Dropped(Stale)), "its sequence number is not newer than the last";
    StaleState O19 Message, Received(Dropped(Stale)), "its sequence number is not newer than the last";
    PlayerIsKept O21 Message, Received(Dropped(LocalPlayer)), "the local player is never deleted";
    AwaitsHolder B7 Message, Received(Deferred), "it names a holder, or an instance of one, that has not been created yet";
    OldHolder B7 Message, Received(Dropped(OldInstance)), "it names an older instance of the holder";
    StaleParent B7 Message, Received(Dropped(Stale)), "its sequence number is not newer than the last";
    StalePickup B8 Message, Received(Dropped(Stale)), "its sequence number is not newer than the last";
    NoSuchLocation B5 Message, Skipped, "the holder's setup has no place to hold it";
    HoldsItself B5 Message, Skipped, "the object would come to hold itself";
    HandsFull B5 Message, Skipped, "the holder has too much to hold it";
    StaleAppearance B55 Message, Received(Dropped(Stale)), "its sequence number is not newer than the last";
    ScriptInNoCell B48 Message, Received(Dropped(NoCell)), "an object in no cell plays no script";
    NoScript B51 Message, Skipped, "the object has no such script, or it is empty";
    AwaitsScript B52 Message, Waits, "the object's scripts cannot go on";
    AwaitsRecord I43 Message, Received(Deferred), "the object cannot be created";
    AwaitsLoading I43 Message, Received(Deferred), "its object, or one that it names, is waiting for records";
    Lapsed B13 Message, Received(Dropped(Lapsed)), "the object that it awaited was not created within 25 s";
    AsksForObject B13 Message, Waits, "the object is still unknown, so the server is asked to describe it";
    Forgotten B14 Life, Received(Remove), "it has been out of sight for 25 s";
    AnotherPlayer D12 Message, Received(Applied), "it names another player, so the world is reset";
    NoPlayer B20 Message, Received(Dropped(NoPlayer)), "there is no local player";
    OldPortal B20 Message, Received(Dropped(OldTeleport)), "the player has teleported since it was sent";
}

/// What a ruling rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grounds {
    /// Nothing that its reason does not say.
    Plain,
    /// The motion that is in the way.
    During(MotionCommand),
    /// A sequence number's name, the message's value and the object's.
    Number(&'static str, u16, u16),
    /// The record that is not loaded.
    Record(u32),
    /// The holding location that was asked for.
    Location(u32),
}

/// A ruling, with the facts of its case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    /// The rule and its consequence.
    pub ruling: Ruling,
    /// The command that it is about; `NONE` for the call as a whole.
    pub command: MotionCommand,
    /// What it rests on.
    pub grounds: Grounds,
}

impl Ruling {
    /// This ruling about one command.
    pub fn about(self, command: MotionCommand) -> Decision {
        Decision {
            command,
            ..self.into()
        }
    }

    /// This ruling on these grounds.
    pub fn because(self, grounds: Grounds) -> Decision {
        Decision {
            grounds,
            ..self.into()
        }
    }

    /// The receipt of a message that it settles.
    pub fn receipt(self) -> Receipt {
        match self.consequence() {
            Consequence::Received(receipt) => receipt,
            _ => Receipt::Applied,
        }
    }
}

impl From<Ruling> for Decision {
    fn from(ruling: Ruling) -> Self {
        Self {
            ruling,
            command: MotionCommand::NONE,
            grounds: Grounds::Plain,
        }
    }
}
