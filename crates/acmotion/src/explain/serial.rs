//! Explanations and statuses as data, with names in place of numbers.

// Each field of a form has a type parameter of its own name.
#![allow(non_camel_case_types)]

use sequencer::{Node, WalkStep};
use serde::{Serialize, Serializer};

use super::explanation::Explanation;
use super::status::Status;
use super::words;

/// A value that is serialised as a struct with these fields.
macro_rules! form {
    ($($name:ident: $value:expr),* $(,)?) => {{
        #[derive(Serialize)]
        struct Form<$($name),*> { $($name: $name),* }
        Form { $($name: $value),* }
    }};
}

fn node_form(node: &Node) -> impl Serialize + use<> {
    form! { role: words::role(node.role), animation: node.animation.to_string(), low: node.low, high: node.high, rate: node.rate }
}

#[derive(Serialize)]
struct StepForm<N> {
    kind: &'static str,
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    found: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    node: Option<N>,
}

fn step_form((step, text): (&WalkStep, String)) -> impl Serialize + use<> {
    let (kind, found, node) = match step {
        WalkStep::Standing { .. } => ("state", None, None),
        WalkStep::Lookup { found, .. } => ("lookup", Some(*found), None),
        WalkStep::Rule { .. } => ("rule", None, None),
        WalkStep::Queued(node) => ("queued", None, Some(node_form(node))),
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
        let form = form! {
            object: self.object.to_string(),
            cause: self.cause,
            request: self.request.to_string(),
            command: self.command.map(|command| self.numbering.label(command)),
            speed: self.speed,
            verdict: self.verdict.to_string(),
            rule: self.rule,
            error: self.error.map(|error| error.name()),
            reason: &self.reason,
            steps: Vec::from_iter(self.steps.iter().zip(self.lines()).map(step_form)),
        };
        form.serialize(serializer)
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let name = |command| self.numbering.label(command);
        let modifiers = self
            .modifiers
            .iter()
            .map(|&(command, speed)| form! { command: name(command), speed: speed });
        let waiting = self.waiting.iter().map(|wait| {
            form! { command: name(wait.command), seconds: wait.seconds, holds: wait.holds.map(|hold| hold.to_string()) }
        });
        let problems = self
            .problems
            .iter()
            .map(|problem| form! { kind: problem.kind.to_string(), reason: &problem.reason });
        let form = form! {
            object: self.object.to_string(),
            style: name(self.style),
            substate: name(self.substate),
            speed: self.speed,
            control: self.has_control.map(|own| if own { "player" } else { "server" }),
            modifiers: Vec::from_iter(modifiers),
            nodes: Vec::from_iter(self.nodes.iter().map(node_form)),
            frame: self.frame,
            waiting: Vec::from_iter(waiting),
            problems: Vec::from_iter(problems),
        };
        form.serialize(serializer)
    }
}
