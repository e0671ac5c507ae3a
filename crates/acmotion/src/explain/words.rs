//! The table walk in words.

use motion_table::{MotionCommand, Numbering};
use sequencer::{Lookup, Node, Role, WalkStep};

macro_rules! display {
    ($type:ty: $($variant:ident $word:literal)*) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { $(Self::$variant => $word,)* })
            }
        }
    };
}

pub(super) use display;

pub(super) fn motion(command: MotionCommand, speed: f32, numbering: Numbering) -> String {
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

pub(super) fn node(node: &Node) -> String {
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
        WalkStep::Rule { rule, command } => {
            format!("{} {}: {}", rule.number(), name(command), rule.effect())
        }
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
