//! Why a request played or did not, and what an actor is waiting on.

#[cfg(feature = "serde")]
mod serial;
mod status;
mod table;
mod text;
mod trigger;
mod witness;

use interpreter::{MotionError, ObjectId};
use motion_table::{MotionCommand, Numbering};
use sequencer::WalkStep;

pub use status::{Problem, ProblemKind, Status, Wait};
pub(crate) use trigger::{Trigger, explain_news};
pub(crate) use witness::observe;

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
    numbering: Numbering,
}

/// The kind of request that an [`Explanation`] is about.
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
    /// Any other input.
    Input,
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
    fn new(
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
            numbering: Numbering::default(),
        }
    }

    fn about(self, command: MotionCommand) -> Self {
        let command = (command != MotionCommand::NONE).then_some(command);
        Self { command, ..self }
    }

    /// Each of the [`steps`](Self::steps) in words.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.steps
            .iter()
            .map(|step| text::step(step, self.numbering))
    }
}
