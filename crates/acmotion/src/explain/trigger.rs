//! The host's call, and the explanations that are about it as a whole.

use interpreter::{
    Contact, DropReason, Event, Input, Interpreter, MotionError, MotionUpdate, Movement,
    MovementKind, ObjectId, Receipt, Update,
};
use motion_table::MotionCommand as Command;

use super::witness::Before;
use super::{Explanation, Request, Verdict};

const MESSAGE: &str = "a server's message";

/// The call that is being explained.
#[derive(Clone, Copy)]
pub(crate) enum Trigger<'a> {
    Input(Input),
    Update(&'a Update),
    Movement(&'a Movement),
    Body,
    Step(Contact),
}

impl<'a> Trigger<'a> {
    pub(super) fn cause(self, before: &Before) -> &'static str {
        match self {
            Self::Update(_) | Self::Movement(_) => MESSAGE,
            Self::Body => "a new table",
            Self::Step(contact) | Self::Input(Input::Contact(contact)) => {
                match (
                    before.contact == Some(Contact::Ground),
                    contact == Contact::Ground,
                ) {
                    (false, true) => "landing",
                    (true, false) => "leaving the ground",
                    _ => "steering",
                }
            }
            Self::Input(input) => match input {
                Input::Press(_) | Input::Release(_) | Input::HoldRun(_) => "a key",
                Input::ChargeJump | Input::ReleaseJump(_) | Input::Jump(_) => "a jump",
                Input::EnterWorld(_) => "entering the world",
                Input::LeaveWorld => "leaving the world",
                Input::Teleport => "a teleport",
                Input::SetPhysics(_) => "a new physics state",
                Input::Exhaustion => "a new run rate",
                Input::TargetReport { .. } | Input::TargetLost(_) => "steering",
                _ => "a request",
            },
        }
    }

    /// What the host asked for, and with which command.
    fn subject(self) -> (Request, Command) {
        match self {
            Self::Input(input) => match input {
                Input::Start(motion) | Input::StartInterpreted(motion) => {
                    (Request::Start, motion.command)
                }
                Input::Stop(motion) | Input::StopInterpreted(motion) => {
                    (Request::Stop, motion.command)
                }
                Input::Press(key) => (Request::Start, key.command),
                Input::Release(command) => (Request::Stop, command),
                Input::StopCompletely => (Request::StopAll, Command::NONE),
                Input::Move(..) => (Request::Move, Command::NONE),
                Input::ChargeJump | Input::ReleaseJump(_) | Input::Jump(_) => {
                    (Request::Jump, Command::NONE)
                }
                _ => (Request::Input, Command::NONE),
            },
            Self::Update(_) | Self::Movement(_) => {
                let command = match self.movement().map(|movement| &movement.kind) {
                    Some(MovementKind::State(state)) => state
                        .actions
                        .last()
                        .map_or(state.motion.forward, |action| action.command),
                    _ => Command::NONE,
                };
                (Request::Message, command)
            }
            Self::Body | Self::Step(_) => (Request::Input, Command::NONE),
        }
    }

    fn motion_update(self) -> Option<&'a MotionUpdate> {
        match self {
            Self::Update(Update::Motion(motion) | Update::PositionAndMotion(_, motion)) => {
                Some(motion)
            }
            _ => None,
        }
    }

    fn movement(self) -> Option<&'a Movement> {
        match self {
            Self::Movement(movement) => Some(movement),
            _ => self.motion_update().map(|update| &update.movement),
        }
    }

    /// Whether the host itself asked for a start or a stop.
    pub(super) fn is_request(self) -> bool {
        matches!(
            self.subject().0,
            Request::Start | Request::Stop | Request::StopAll
        )
    }

    /// Whether a command that was held back was being started or stopped: the state keeps a start.
    pub(super) fn held_back(self, me: &Interpreter, command: Command) -> Request {
        let state = me.state();
        let is_held = [state.style, state.forward, state.sidestep, state.turn].contains(&command);
        if is_held || self.subject() == (Request::Start, command) {
            Request::Start
        } else {
            Request::Stop
        }
    }

    /// A call that failed before any rule of the table walk was reached.
    pub(super) fn refused(self, error: MotionError, me: &Interpreter) -> Explanation {
        let (request, command) = self.subject();
        let name = |command| me.sequencer().rig().settings().numbering().label(command);
        let (rule, reason) = match error {
            MotionError::NoTable => ("S22", error.to_string()),
            MotionError::TableRefused => ("S22", "the speed is not finite".into()),
            MotionError::JumpBlocked => {
                let oldest = me
                    .sequencer()
                    .pending()
                    .first()
                    .filter(|oldest| oldest.blocks_jump);
                let blocker = oldest.map_or(me.state().forward, |oldest| oldest.command);
                ("I46", format!("cannot jump during {}", name(blocker)))
            }
            MotionError::InvalidNumber => ("I53", error.to_string()),
            _ => ("I48", error.to_string()),
        };
        Explanation {
            error: Some(error),
            ..Explanation::new(request, Verdict::Refused, rule, reason).about(command)
        }
    }

    /// A message that did not pass the gate, with the numbers that stopped it.
    pub(super) fn unapplied(self, receipt: Receipt, before: &Before) -> Explanation {
        let mut found = unapplied(receipt).about(self.subject().1);
        let (Self::Update(update), held) = (self, before.sequences) else {
            return found;
        };
        let motion = self.motion_update();
        let numbers = match (receipt, update) {
            (Receipt::Dropped(DropReason::OldInstance) | Receipt::Deferred, _) => update
                .instance()
                .map(|theirs| ("instance", theirs, held.instance)),
            (Receipt::Dropped(DropReason::OldControl), _) => {
                motion.map(|motion| ("control", motion.control, held.control))
            }
            (Receipt::Dropped(DropReason::OldTeleport), Update::Position(position)) => {
                Some(("teleport", position.teleport, held.teleport))
            }
            (Receipt::Dropped(DropReason::Stale), Update::Position(position)) => {
                found.rule = "O4";
                Some(("position", position.sequence, held.position))
            }
            (Receipt::Dropped(DropReason::Stale), &Update::Vector { sequence, .. }) => {
                found.rule = "O18";
                Some(("vector", sequence, held.vector))
            }
            (Receipt::Dropped(DropReason::Stale), &Update::State { sequence, .. }) => {
                found.rule = "O19";
                Some(("state", sequence, held.state))
            }
            (Receipt::Dropped(DropReason::Stale), _) => {
                motion.map(|motion| ("movement", motion.sequence, held.movement))
            }
            _ => None,
        };
        if let Some((kind, theirs, ours)) = numbers {
            found.reason = format!(
                "{} (its {kind} number is {theirs}, and the object's is {ours})",
                found.reason
            );
        }
        found
    }
}

fn unapplied(receipt: Receipt) -> Explanation {
    let (verdict, rule, reason) = match receipt {
        Receipt::Dropped(reason) => {
            let rule = match reason {
                DropReason::OldTeleport => "O4",
                DropReason::LocalPlayer => "O21",
                _ => "I36",
            };
            (Verdict::Ignored, rule, reason.to_string())
        }
        Receipt::Echo => (
            Verdict::Ignored,
            "I36",
            "it is the echo of the player's own input".into(),
        ),
        _ => (
            Verdict::Deferred,
            "I36",
            "it is for an object or an instance that has not been created yet".into(),
        ),
    };
    Explanation::new(Request::Message, verdict, rule, reason)
}

/// A call that succeeded with nothing to show for it.
pub(super) fn uneventful(
    trigger: Trigger,
    me: &Interpreter,
    before: &Before,
) -> Option<Explanation> {
    let (request, command) = trigger.subject();
    let (verdict, rule, reason) = match (request, trigger.movement().map(|movement| &movement.kind))
    {
        (_, Some(_)) if me.sequencer().rig().table_id().is_none() => {
            (Verdict::Ignored, "I37", "the object has no motion table")
        }
        // O2: the position of a combined message can be applied without its movement.
        (_, Some(_))
            if trigger.motion_update().is_some()
                && me.sequences().movement == before.sequences.movement =>
        {
            (
                Verdict::Ignored,
                "O2",
                "its position was applied, but its movement number is not newer than the last",
            )
        }
        (_, Some(MovementKind::State(_))) => (
            Verdict::Unchanged,
            "I25",
            "it asks for what is playing already",
        ),
        (Request::Start, _) => (Verdict::Unchanged, "I23", "the key is held already"),
        (Request::Stop, _) => (
            Verdict::Unchanged,
            "I23",
            "the key is not the one in effect",
        ),
        _ => return None,
    };
    Some(Explanation::new(request, verdict, rule, reason).about(command))
}

/// Explains what a world does with a message for an object that it does not have.
#[cold]
pub(crate) fn explain_news(object: ObjectId, event: Event) -> Option<Explanation> {
    let found = match event {
        Event::Packet(receipt) => unapplied(receipt),
        Event::NeedsRecord { id } => {
            let reason = format!("the object cannot be created until record 0x{id:08X} is loaded");
            Explanation::new(Request::Message, Verdict::Deferred, "I43", reason)
        }
        _ => return None,
    };
    Some(Explanation {
        object,
        cause: MESSAGE,
        ..found
    })
}
