//! What became of one request.

use std::fmt;

use interpreter::{
    Consequence, Decision, Grounds, MotionError, ObjectId, Receipt, Request, Ruling,
};
use motion_table::{MotionCommand, Numbering};
use sequencer::WalkStep;

use super::words::{self, motion};

pub(super) const FROM_MESSAGE: &str = "a server's message";

/// What became of one request, and why. It is made from the steps that the rules really took.
///
/// Turn collecting on with [`Events::set_explaining`](crate::Events::set_explaining). A packet
/// makes several requests; those that only repeat what is playing already are left out.
///
/// `{}` prints one line, and `{:#}` adds a line for each step. Names are in the rig's numbering,
/// both there and when it is serialised.
///
/// ```
/// use acmotion::records::{AnimationBuilder, Clip, TableBuilder};
/// use acmotion::{MotionCommand as M, *};
///
/// let (table, animation) = (TableId(0x0900_0001), AnimationId(0x0300_0001));
/// let clip = Clip::whole(animation, 30.0);
/// let mut library = Library::new();
/// library.add(AnimationBuilder::new(animation, 1, 30).build())?;
/// library.add(
///     TableBuilder::new(table, M::NON_COMBAT)
///         .style(M::NON_COMBAT, M::READY)
///         .style(M::MAGIC, M::READY)
///         .cycle(M::NON_COMBAT, M::READY, clip)
///         .cycle(M::MAGIC, M::READY, clip)
///         .link(M::NON_COMBAT, M::READY, M::WAVE, clip)
///         .build(),
/// )?;
/// let mut actor = Actor::new(library.body(Some(table), None)?, Spawn::creature());
/// let mut events = Events::new();
/// events.set_explaining(true);
///
/// actor.apply(Input::Start(M::MAGIC.into()), &EmptyScene, &mut events)?;
/// let _ = actor.apply(Input::StartInterpreted(M::WAVE.into()), &EmptyScene, &mut events);
/// let wave = events.explanations().last().unwrap();
/// assert_eq!(wave.verdict, Verdict::Refused);
/// assert_eq!(wave.reason, "Magic has no link from Ready to Wave; NonCombat has one");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The object.
    pub object: ObjectId,
    /// What gave rise to the request, in a few words, such as "a key" or "landing".
    pub cause: &'static str,
    /// The kind of request.
    pub request: Request,
    /// The command that it is about, if there is one.
    pub command: Option<MotionCommand>,
    /// The speed of a start that reached the table.
    pub speed: Option<f32>,
    /// What became of it.
    pub verdict: Verdict,
    /// The number of the deciding rule in the specification, such as `"S14"`.
    pub rule: &'static str,
    /// The retail client's error, for a refusal or a cancelled move.
    pub error: Option<MotionError>,
    /// Why, in one line.
    pub reason: String,
    /// The table walk: each lookup and rule, and what was queued, skipped or trimmed. It is empty
    /// for a request that never reached the table.
    pub steps: Vec<WalkStep>,
    /// The rule, if it was settled without the table.
    pub ruling: Option<Ruling>,
    pub(super) numbering: Numbering,
}

/// What became of a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It took effect.
    Accepted,
    /// It asks for what is so already.
    Unchanged,
    /// It is remembered, and takes effect when something else has happened, such as landing.
    Deferred,
    /// A rule or the table turned it down.
    Refused,
    /// It was passed over, as a stale packet or a spent stamp is.
    Ignored,
    /// It had been accepted, and was cut short.
    Cancelled,
}

impl Explanation {
    pub(super) fn new(
        request: Request,
        verdict: Verdict,
        rule: &'static str,
        reason: impl Into<String>,
    ) -> Self {
        Self {
            object: ObjectId::default(),
            cause: "",
            request,
            command: None,
            speed: None,
            verdict,
            rule,
            error: None,
            reason: reason.into(),
            steps: Vec::new(),
            ruling: None,
            numbering: Numbering::default(),
        }
    }

    pub(super) fn about(self, command: MotionCommand) -> Self {
        let command = (command != MotionCommand::NONE).then_some(command);
        Self { command, ..self }
    }

    /// What a rule settled without the table.
    pub(super) fn of_decision(decision: Decision, numbering: Numbering) -> Self {
        let Decision {
            ruling,
            command,
            grounds,
        } = decision;
        let (verdict, error) = match ruling.consequence() {
            Consequence::Repeats => (Verdict::Unchanged, None),
            Consequence::Waits | Consequence::Received(Receipt::Deferred) => {
                (Verdict::Deferred, None)
            }
            Consequence::Skipped | Consequence::Received(_) => (Verdict::Ignored, None),
            Consequence::Refused(error) => (Verdict::Refused, Some(error)),
        };
        let grounds = match grounds {
            Grounds::Plain => String::new(),
            Grounds::During(motion) => format!(" during {}", numbering.label(motion)),
            Grounds::Number(kind, theirs, ours) => {
                format!(" (its {kind} number is {theirs}, and the object's is {ours})")
            }
            Grounds::Location(key) => format!(" at location {key}"),
            Grounds::Record(id) => format!(" until record 0x{id:08X} is loaded"),
        };
        let reason = ruling.reason().to_owned() + &grounds;
        Self {
            error,
            ruling: Some(ruling),
            ..Self::new(ruling.request(), verdict, ruling.number(), reason).about(command)
        }
    }

    /// What a world settled about a message that reached no actor.
    #[cold]
    pub(crate) fn of_message(object: ObjectId, decision: Decision) -> Self {
        Self {
            object,
            cause: FROM_MESSAGE,
            ..Self::of_decision(decision, Numbering::default())
        }
    }

    /// Each of the [`steps`](Self::steps) in words.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.steps
            .iter()
            .map(|step| words::step(step, self.numbering))
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.object, self.request)?;
        if let Some(command) = self.command {
            write!(
                f,
                " {}",
                motion(command, self.speed.unwrap_or(1.0), self.numbering)
            )?;
        }
        write!(
            f,
            ", from {}: {} ({}): {}",
            self.cause, self.verdict, self.rule, self.reason
        )?;
        if f.alternate() {
            // The first step is the request, which the headline has named.
            self.lines()
                .skip(1)
                .try_for_each(|line| write!(f, "\n    {line}"))?;
        }
        Ok(())
    }
}

words::display!(Verdict: Accepted "accepted" Unchanged "unchanged" Deferred "deferred" Refused "refused"
    Ignored "ignored" Cancelled "cancelled");
