//! Hears one call, and sorts what it heard into requests.

use interpreter::{Event, Interpreter, Listener, MotionError, ObjectId, Receipt};
use motion_table::MotionCommand as Command;
use sequencer::WalkStep;

use super::trigger::{self, Trigger};
use super::{Explanation, Request, Verdict, table};
use crate::Events;

/// The listener that hears the table walk.
pub(crate) struct Witness<'a> {
    id: ObjectId,
    events: &'a mut Events,
    heard: Vec<Heard>,
}

enum Heard {
    Step(WalkStep),
    Event(Event),
}

impl Listener for Witness<'_> {
    fn event(&mut self, event: Event) {
        self.events.file(self.id, event);
        self.heard.push(Heard::Event(event));
    }

    fn walk(&mut self, step: WalkStep) {
        self.heard.push(Heard::Step(step));
    }
}

/// What a call returns.
pub(crate) trait Returned {
    fn error(&self) -> Option<MotionError> {
        None
    }
}

impl Returned for () {}
impl Returned for Receipt {}
impl Returned for Result<(), MotionError> {
    fn error(&self) -> Option<MotionError> {
        self.err()
    }
}

/// Makes a call, and explains its requests.
#[cold]
#[inline(never)]
pub(crate) fn observe<T: Returned>(
    me: &mut Interpreter,
    events: &mut Events,
    trigger: Trigger,
    call: impl FnOnce(&mut Interpreter, &mut Witness) -> T,
) -> T {
    let before = Before::of(me);
    let mut witness = Witness {
        id: me.id(),
        events,
        heard: Vec::new(),
    };
    let result = call(me, &mut witness);
    let heard = witness.heard;
    let sorter = Sorter {
        me,
        trigger,
        before,
        found: Vec::new(),
        routine: None,
    };
    sorter.sort(heard, result.error(), &mut events.explanations);
    result
}

/// The object as the call found it.
pub(super) struct Before {
    pub(super) modifiers: Vec<(Command, f32)>,
    /// The pending requests that have something to play.
    playing: Vec<Command>,
    pub(super) contact: Option<interpreter::Contact>,
    pub(super) sequences: interpreter::Sequences,
}

impl Before {
    fn of(me: &Interpreter) -> Self {
        let pending = me.sequencer().pending().iter();
        Self {
            modifiers: me.sequencer().modifiers().collect(),
            playing: pending
                .filter(|entry| entry.signals > 0)
                .map(|entry| entry.command)
                .collect(),
            contact: me.contact(),
            sequences: me.sequences(),
        }
    }
}

struct Sorter<'a> {
    me: &'a Interpreter,
    trigger: Trigger<'a>,
    before: Before,
    found: Vec<Explanation>,
    /// The latest request that only repeated what was so already.
    routine: Option<Explanation>,
}

impl Sorter<'_> {
    fn sort(mut self, heard: Vec<Heard>, error: Option<MotionError>, out: &mut Vec<Explanation>) {
        let (mut walk, mut hazard) = (Vec::new(), None);
        for item in heard {
            match item {
                Heard::Step(WalkStep::Rule {
                    rule,
                    command,
                    effect,
                }) if walk.is_empty() => {
                    self.note(rule, command, effect);
                }
                Heard::Step(step) => {
                    walk.push(step);
                    if let WalkStep::Outcome(_) = step {
                        self.walked(std::mem::take(&mut walk), hazard.take());
                    }
                }
                Heard::Event(Event::Hazard(found)) => hazard = Some(found),
                Heard::Event(event) => self.event(event),
            }
        }
        self.conclude(error);
        // A packet asks for its stance twice: in its header and in its state (I37).
        self.found.dedup();
        let cause = self.trigger.cause(&self.before);
        let numbering = self.me.sequencer().rig().settings().numbering();
        let object = self.me.id();
        out.extend(self.found.into_iter().map(|found| Explanation {
            object,
            cause,
            numbering,
            ..found
        }));
    }

    fn walked(&mut self, steps: Vec<WalkStep>, hazard: Option<sequencer::Hazard>) {
        let waits = matches!(steps.last(), Some(WalkStep::Outcome(Ok(1..))));
        let mut found = table::explain(steps, self.me.sequencer().rig(), &self.before.modifiers);
        if waits {
            // S22: a stop is pending as Ready.
            let started = found.command.filter(|_| found.request == Request::Start);
            self.before.playing.push(started.unwrap_or(Command::READY));
        }
        if let Some(hazard) = hazard {
            found.reason = format!("{}; {hazard}", found.reason);
        }
        // Emulated servers send the stance Invalid for "no change", and a re-application stops
        // each idle axis.
        let is_routine = found.verdict == Verdict::Unchanged
            || found.command == Some(Command::INVALID)
            || (found.request, found.verdict) == (Request::Stop, Verdict::Refused);
        self.add(found, is_routine && hazard.is_none());
    }

    /// The interpreter settled a request without the table.
    fn note(&mut self, rule: &'static str, command: Command, effect: &'static str) {
        let (request, verdict) = match rule {
            "I15" | "I25" | "I47" => (self.trigger.held_back(self.me, command), Verdict::Deferred),
            "I40" => (Request::Start, Verdict::Ignored),
            "M9" => (Request::Move, Verdict::Ignored),
            _ => (Request::Start, Verdict::Refused),
        };
        let is_routine = verdict == Verdict::Deferred
            && (request == Request::Stop || command == self.me.sequencer().style());
        self.add(
            Explanation::new(request, verdict, rule, effect).about(command),
            is_routine,
        );
    }

    fn event(&mut self, event: Event) {
        match event {
            Event::Refused { error, .. } => drop(self.blame(error)),
            Event::Packet(receipt) => self
                .found
                .push(self.trigger.unapplied(receipt, &self.before)),
            Event::MoveEnded { error: Some(error) } => self.found.push(Explanation {
                error: Some(error),
                ..Explanation::new(Request::Move, Verdict::Cancelled, "M22", error.to_string())
            }),
            Event::Done { command, success } => {
                let playing = &mut self.before.playing;
                let Some(at) = playing
                    .iter()
                    .position(|&other| other == command)
                    .filter(|_| !success)
                else {
                    return;
                };
                playing.remove(at);
                let reason = match self.me.contact() {
                    None => "flushed, because the object is not in the world",
                    Some(_) => "flushed before it had finished playing",
                };
                let flushed = Explanation::new(Request::Start, Verdict::Cancelled, "S26", reason);
                self.found.push(flushed.about(command));
            }
            _ => {}
        }
    }

    /// Gives the latest refusal its error, and says whether there was one.
    fn blame(&mut self, error: MotionError) -> bool {
        let latest = self
            .found
            .iter_mut()
            .rfind(|found| found.verdict == Verdict::Refused);
        latest
            .map(|found| found.error.get_or_insert(error))
            .is_some()
    }

    /// Sees that what the host itself asked for has an explanation, even if it is routine.
    fn conclude(&mut self, error: Option<MotionError>) {
        let routine = self.routine.take().filter(|_| self.trigger.is_request());
        match error {
            Some(error) if self.blame(error) => {}
            Some(error) => {
                let own = routine.filter(|routine| routine.error == Some(error));
                self.found
                    .push(own.unwrap_or_else(|| self.trigger.refused(error, self.me)));
            }
            None if self.found.is_empty() => {
                self.found.extend(
                    routine.or_else(|| trigger::uneventful(self.trigger, self.me, &self.before)),
                );
            }
            None => {}
        }
    }

    fn add(&mut self, found: Explanation, is_routine: bool) {
        if is_routine {
            self.routine = Some(found);
        } else {
            self.found.push(found);
        }
    }
}
