//! Explanations and statuses in words.

use std::fmt;

use motion_table::{MotionCommand, Numbering};
use sequencer::{Lookup, Node, Role, WalkStep};

use super::{Explanation, ProblemKind, Request, Status, Verdict};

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

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |command| self.numbering.label(command);
        write!(f, "{} ", self.object)?;
        if self.style == MotionCommand::NONE {
            write!(f, "is in no stance")?;
        } else {
            write!(
                f,
                "is in {}, {}",
                name(self.style),
                motion(self.substate, self.speed, self.numbering)
            )?;
        }
        for &(command, speed) in &self.modifiers {
            write!(f, " + {}", motion(command, speed, self.numbering))?;
        }
        for (at, queued) in self.nodes.iter().enumerate() {
            match at {
                0 => write!(
                    f,
                    "\n    playing {}, at frame {:.2}",
                    node(queued),
                    self.frame
                )?,
                _ => write!(f, "\n    then {}", node(queued))?,
            }
        }
        for wait in &self.waiting {
            match wait.seconds {
                // A packet leaves several of these, until the next step (S24).
                Some(0.0) => {}
                Some(seconds) => write!(
                    f,
                    "\n    {} completes in {seconds:.3} s",
                    name(wait.command)
                )?,
                None => write!(f, "\n    {} never completes", name(wait.command))?,
            }
        }
        self.problems
            .iter()
            .try_for_each(|problem| write!(f, "\n    {}: {}", problem.kind, problem.reason))
    }
}

macro_rules! words {
    ($type:ty: $($variant:ident $word:literal)*) => {
        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $(Self::$variant => $word,)* })
            }
        }
    };
}

words!(Request: Start "start" Stop "stop" StopAll "stop all" Reset "reset" Jump "jump" Move "move"
    Message "message" Input "input");
words!(Verdict: Accepted "accepted" Unchanged "unchanged" Deferred "deferred" Refused "refused"
    Ignored "ignored" Cancelled "cancelled");
words!(ProblemKind: NoTable "no table" NotStepped "not stepped" NeverCompletes "never completes"
    WaitsForGround "waits for the ground" StanceRefused "stance refused"
    MotionRefused "motion refused" FrozenCycle "frozen cycle");

fn motion(command: MotionCommand, speed: f32, numbering: Numbering) -> String {
    let name = numbering.label(command);
    if speed == 1.0 {
        name.into()
    } else {
        format!("{name} at speed {speed:?}")
    }
}

pub(super) fn role(role: Role) -> &'static str {
    match role {
        Role::Action => "action",
        Role::Modifier => "modifier",
        Role::Cycle => "cycle",
        _ => "link",
    }
}

fn node(node: &Node) -> String {
    let Node {
        animation,
        low,
        high,
        rate,
        ..
    } = node;
    format!(
        "{} {animation}, frames {low}-{high} at {rate:?} fps",
        role(node.role)
    )
}

pub(super) fn step(step: &WalkStep, numbering: Numbering) -> String {
    let name = |command| numbering.label(command);
    match *step {
        WalkStep::Start { command, speed } => {
            format!("start {}", motion(command, speed, numbering))
        }
        WalkStep::Stop(command) => format!("stop {}", name(command)),
        WalkStep::StopAll => "stop everything".into(),
        WalkStep::Initialise => "enter the default state".into(),
        WalkStep::Standing {
            style: MotionCommand::NONE,
            ..
        } => "in no stance".into(),
        WalkStep::Standing {
            style,
            substate,
            speed,
        } => {
            format!("in {}, {}", name(style), motion(substate, speed, numbering))
        }
        WalkStep::Lookup { lookup, found } => {
            format!(
                "{}: {}",
                question(lookup, numbering),
                if found { "found" } else { "missing" }
            )
        }
        WalkStep::Rule {
            rule,
            command,
            effect,
        } => format!("{rule} {}: {effect}", name(command)),
        WalkStep::Queued(queued) => format!("queued {}", node(&queued)),
        WalkStep::Skipped(animation) => format!("skipped {animation}, which is not loaded (P8)"),
        WalkStep::Trimmed(links) => format!("redundant links trimmed (S25): {links}"),
        WalkStep::Outcome(Ok(signals)) => format!("accepted; animations to wait for: {signals}"),
        WalkStep::Outcome(Err(refusal)) => format!("refused: {refusal}"),
        other => format!("{other:?}"),
    }
}

fn question(lookup: Lookup, numbering: Numbering) -> String {
    let name = |command| numbering.label(command);
    let or = |command, any: &'static str| {
        if command == MotionCommand::NONE {
            any.into()
        } else {
            name(command)
        }
    };
    match lookup {
        Lookup::Default { style } => format!("default substate of {}", name(style)),
        Lookup::Cycle { style, substate } => format!("cycle {} in {}", name(substate), name(style)),
        Lookup::Modifier { style, command } => {
            format!("modifier {} in {}", name(command), or(style, "any stance"))
        }
        Lookup::Link { style, from, to } => {
            format!(
                "link from {} to {} in {}",
                or(from, "anywhere"),
                name(to),
                name(style)
            )
        }
        other => format!("{other:?}"),
    }
}
