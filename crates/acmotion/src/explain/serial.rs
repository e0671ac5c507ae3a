//! Explanations and statuses as data, with names in place of numbers.

use std::borrow::Cow;

use sequencer::{Node, WalkStep};
use serde::{Serialize, Serializer};

use super::explanation::Explanation;
use super::status::Status;
use super::words;

type Name = Cow<'static, str>;

#[derive(Serialize)]
struct ExplanationForm<'a> {
    object: String,
    cause: &'a str,
    request: String,
    command: Option<Name>,
    speed: Option<f32>,
    verdict: String,
    rule: &'a str,
    error: Option<&'a str>,
    reason: &'a str,
    steps: Vec<StepForm>,
}

#[derive(Serialize)]
struct StepForm {
    kind: &'static str,
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    found: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    node: Option<NodeForm>,
}

#[derive(Serialize)]
struct NodeForm {
    role: &'static str,
    animation: String,
    low: u32,
    high: u32,
    rate: f32,
}

#[derive(Serialize)]
struct StatusForm<'a> {
    object: String,
    style: Name,
    substate: Name,
    speed: f32,
    modifiers: Vec<ModifierForm>,
    nodes: Vec<NodeForm>,
    frame: f64,
    waiting: Vec<WaitForm>,
    problems: Vec<ProblemForm<'a>>,
}

#[derive(Serialize)]
struct ModifierForm {
    command: Name,
    speed: f32,
}

#[derive(Serialize)]
struct WaitForm {
    command: Name,
    seconds: Option<f64>,
    holds: Option<String>,
}

#[derive(Serialize)]
struct ProblemForm<'a> {
    kind: String,
    reason: &'a str,
}

impl From<&Node> for NodeForm {
    fn from(node: &Node) -> Self {
        let Node {
            low, high, rate, ..
        } = *node;
        Self {
            role: words::role(node.role),
            animation: node.animation.to_string(),
            low,
            high,
            rate,
        }
    }
}

fn step_form((step, text): (&WalkStep, String)) -> StepForm {
    let (kind, found, node) = match step {
        WalkStep::Standing { .. } => ("state", None, None),
        WalkStep::Lookup { found, .. } => ("lookup", Some(*found), None),
        WalkStep::Rule { .. } => ("rule", None, None),
        WalkStep::Queued(node) => ("queued", None, Some(node.into())),
        WalkStep::Skipped(_) => ("skipped", None, None),
        WalkStep::Trimmed(_) => ("trimmed", None, None),
        WalkStep::Outcome(_) => ("outcome", None, None),
        _ => ("request", None, None),
    };
    StepForm {
        kind,
        text,
        found,
        node,
    }
}

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ExplanationForm {
            object: self.object.to_string(),
            cause: self.cause,
            request: self.request.to_string(),
            command: self.command.map(|command| self.numbering.label(command)),
            speed: self.speed,
            verdict: self.verdict.to_string(),
            rule: self.rule,
            error: self.error.map(|error| error.name()),
            reason: &self.reason,
            steps: self.steps.iter().zip(self.lines()).map(step_form).collect(),
        }
        .serialize(serializer)
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let name = |command| self.numbering.label(command);
        let modifiers = self.modifiers.iter().map(|&(command, speed)| ModifierForm {
            command: name(command),
            speed,
        });
        let waiting = self.waiting.iter().map(|wait| WaitForm {
            command: name(wait.command),
            seconds: wait.seconds,
            holds: wait.holds.map(|hold| hold.to_string()),
        });
        let problems = self.problems.iter().map(|problem| ProblemForm {
            kind: problem.kind.to_string(),
            reason: &problem.reason,
        });
        StatusForm {
            object: self.object.to_string(),
            style: name(self.style),
            substate: name(self.substate),
            speed: self.speed,
            modifiers: modifiers.collect(),
            nodes: self.nodes.iter().map(NodeForm::from).collect(),
            frame: self.frame,
            waiting: waiting.collect(),
            problems: problems.collect(),
        }
        .serialize(serializer)
    }
}
