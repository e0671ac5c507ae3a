//! Hears one call, and sorts what it hears into requests.

use std::sync::Arc;

use interpreter::{
    Contact, Decision, Event, Input, Interpreter, Listener, Movement, MovementKind, ObjectId,
    Request, Ruling, Scene, Update,
};
use motion_table::MotionCommand as Command;
use sequencer::{Hazard, Rig, WalkStep};

use super::explanation::{Explanation, FROM_MESSAGE, Verdict};
use super::walk;
use crate::{Call, Events, Reply};

/// Makes a call, and explains its requests.
pub(crate) fn observe(
    me: &mut Interpreter,
    call: Call,
    scene: &dyn Scene,
    events: &mut Events,
) -> Reply {
    let (cause, played) = (cause(call, me.contact()), me.sequencer());
    let waiting = played.pending().iter().filter(|entry| entry.signals > 0);
    let mut witness = Witness {
        id: me.id(),
        rig: match call {
            Call::SetBody(body) => body.rig.clone(),
            _ => played.rig().clone(),
        },
        subject: subject(call),
        style: played.style(),
        playing: waiting.map(|entry| entry.command).collect(),
        events,
        steps: Vec::new(),
        hazard: None,
        found: Vec::new(),
        refusal: None,
        routine: None,
        resumed: false,
    };
    let reply = call.make(me, scene, &mut witness);
    if reply.result.is_err() {
        witness.found.extend(witness.refusal.take());
    }
    // What the host itself asked for has an explanation, even if that is routine.
    if witness.found.is_empty() {
        match (witness.subject, movement(call)) {
            (
                _,
                Some(Movement {
                    kind: MovementKind::State(_),
                    ..
                }),
            ) => {
                witness.decision(Ruling::SameState.into());
                witness.found.extend(witness.routine.take());
            }
            ((Request::Start | Request::Stop | Request::StopAll | Request::Jump, _), _) => {
                witness.found.extend(witness.routine.take())
            }
            _ => {}
        }
    }
    // A packet asks for its stance twice: in its header and in its state (I37).
    witness.found.dedup();
    let (object, numbering) = (witness.id, witness.rig.settings().numbering());
    let cause = if witness.resumed && matches!(call, Call::EndStep(_)) {
        "a held key"
    } else {
        cause
    };
    let found = witness.found.into_iter();
    events.explanations.extend(found.map(|found| Explanation {
        object,
        cause,
        numbering,
        ..found
    }));
    reply
}

/// The listener that hears the table walk and the interpreter's decisions.
struct Witness<'a> {
    id: ObjectId,
    rig: Arc<Rig>,
    /// What the host asked for, and with which command.
    subject: (Request, Command),
    /// The stance that was playing.
    style: Command,
    /// The pending requests that have something to play.
    playing: Vec<Command>,
    events: &'a mut Events,
    /// The walk under way, and the limit that it has met.
    steps: Vec<WalkStep>,
    hazard: Option<Hazard>,
    found: Vec<Explanation>,
    /// The latest refusal. It is told only if the host hears of it too, as an event or as the
    /// call's error, so that the two never disagree.
    refusal: Option<Explanation>,
    /// The latest request that only repeated what was so already.
    routine: Option<Explanation>,
    /// Whether the player has taken control.
    resumed: bool,
}

impl Listener for Witness<'_> {
    fn event(&mut self, event: Event) {
        self.events.push_from_actor(self.id, event);
        match event {
            Event::PlayerControl => self.resumed = true,
            Event::Hazard(hazard) => self.hazard = Some(hazard),
            Event::Refused { .. } => self.found.extend(self.refusal.take()),
            Event::MoveEnded { error: Some(error) } => self.found.push(Explanation {
                error: Some(error),
                ..Explanation::new(Request::Move, Verdict::Cancelled, "M22", error.to_string())
            }),
            Event::Done {
                command,
                success: false,
            } => {
                if let Some(at) = self.playing.iter().position(|&other| other == command) {
                    self.playing.remove(at);
                    let reason = "flushed before it had finished playing";
                    self.found.push(
                        Explanation::new(Request::Start, Verdict::Cancelled, "S26", reason)
                            .about(command),
                    );
                }
            }
            _ => {}
        }
    }

    fn decision(&mut self, decision: Decision) {
        let mut found = Explanation::of_decision(decision, self.rig.settings().numbering());
        if found.request == Request::Input {
            found.request = self.subject.0;
        }
        if found.command.is_none() {
            found = found.about(self.subject.1);
        }
        // In the air, every re-application holds back the stance and the stops of idle axes.
        let is_idle = found.request == Request::Stop || decision.command == self.style;
        let is_routine =
            found.verdict == Verdict::Deferred && is_idle && found.request != Request::Message;
        self.sort(found, is_routine);
    }

    fn walk(&mut self, step: WalkStep) {
        self.steps.push(step);
        let WalkStep::Outcome(outcome) = step else {
            return;
        };
        let mut found = walk::explain(std::mem::take(&mut self.steps), &self.rig);
        if let Ok(1..) = outcome {
            // A stop is pending as Ready (S22).
            let started = found.command.filter(|_| found.request == Request::Start);
            self.playing.push(started.unwrap_or(Command::READY));
        }
        match self.hazard.take() {
            Some(hazard) => {
                found.reason = format!("{}; {hazard}", found.reason);
                self.found.push(found);
            }
            None => self.sort(found, false),
        }
    }
}

impl Witness<'_> {
    fn sort(&mut self, found: Explanation, is_routine: bool) {
        if found.verdict == Verdict::Refused {
            self.refusal = Some(found);
        } else if is_routine || found.verdict == Verdict::Unchanged {
            self.routine = Some(found);
        } else {
            self.found.push(found);
        }
    }
}

/// What gave rise to a call's requests, for an object that had this `footing`.
fn cause(call: Call, footing: Option<Contact>) -> &'static str {
    match call {
        Call::Receive(_) | Call::Obey(_) => FROM_MESSAGE,
        Call::SetBody(_) => "a new table",
        Call::BeginStep(_) => "steering",
        Call::EndStep(contact) | Call::Apply(Input::Contact(contact)) => {
            match (footing == Some(Contact::Ground), contact == Contact::Ground) {
                (false, true) => "landing",
                (true, false) => "leaving the ground",
                _ => "steering",
            }
        }
        Call::Apply(input) => match input {
            Input::Press(_)
            | Input::Release(_)
            | Input::HoldRun(_)
            | Input::RunByDefault(_)
            | Input::AutoRun
            | Input::Escape => "a key",
            Input::MouseLook(_) | Input::MouseTurn(_) | Input::MouseWalk(_) => "the mouse",
            Input::LoseFocus => "losing focus",
            Input::ChargeJump | Input::FinishJump | Input::ReleaseJump(_) | Input::Jump(_) => {
                "a jump"
            }
            Input::EnterWorld(_) => "entering the world",
            Input::LeaveWorld => "leaving the world",
            Input::TakeOut | Input::Carry => "being picked up",
            Input::InSight(_) => "a change of sight",
            Input::Teleport => "a teleport",
            Input::SetPhysics(_) => "a new physics state",
            Input::Exhaustion => "a new run rate",
            Input::TargetReport { .. } | Input::TargetLost(_) => "steering",
            _ => "a request",
        },
    }
}

fn subject(call: Call) -> (Request, Command) {
    match call {
        Call::Apply(input) => match input {
            Input::Start(motion) | Input::StartInterpreted(motion) => {
                (Request::Start, motion.command)
            }
            Input::Stop(motion) | Input::StopInterpreted(motion) => (Request::Stop, motion.command),
            Input::Press(key) => (Request::Start, key.command),
            Input::Release(command) => (Request::Stop, command),
            Input::StopCompletely => (Request::StopAll, Command::NONE),
            Input::Move(..) => (Request::Move, Command::NONE),
            Input::ChargeJump | Input::FinishJump | Input::ReleaseJump(_) | Input::Jump(_) => {
                (Request::Jump, Command::NONE)
            }
            _ => (Request::Input, Command::NONE),
        },
        Call::Receive(_) | Call::Obey(_) => match movement(call).map(|movement| &movement.kind) {
            Some(MovementKind::State(state)) => {
                let action = state.actions.last().map(|action| action.command);
                (Request::Message, action.unwrap_or(state.motion.forward))
            }
            _ => (Request::Message, Command::NONE),
        },
        Call::SetBody(_) | Call::BeginStep(_) | Call::EndStep(_) => (Request::Input, Command::NONE),
    }
}

fn movement(call: Call<'_>) -> Option<&Movement> {
    match call {
        Call::Obey(movement) => Some(movement),
        Call::Receive(Update::Motion(motion) | Update::PositionAndMotion(_, motion)) => {
            Some(&motion.movement)
        }
        _ => None,
    }
}
