//! The explanation of one table walk.

use std::sync::Arc;

use interpreter::Request;
use motion_table::MotionCommand as Command;
use sequencer::{Bearing, Lookup, Rig, Role, Route, Rule, SequencerError, WalkStep};

use super::explanation::{Explanation, Verdict};

/// Keeps a reason to one line. The steps have the rest.
const MAX_CAVEATS: usize = 4;

/// Explains one request's steps, from its beginning to its outcome.
pub(super) fn explain(steps: Vec<WalkStep>, rig: &Arc<Rig>) -> Explanation {
    let (request, motion, speed) = match steps.first() {
        Some(&WalkStep::Start { command, speed }) => (Request::Start, command, Some(speed)),
        Some(&WalkStep::Stop(command)) => (Request::Stop, command, None),
        Some(WalkStep::StopAll) => (Request::StopAll, Command::NONE, None),
        _ => (Request::Reset, Command::NONE, None),
    };
    let (style, from) = match steps.get(1) {
        Some(&WalkStep::Standing {
            style, substate, ..
        }) => (style, substate),
        _ => Default::default(),
    };
    let route = Route {
        style,
        from,
        motion,
    };
    let mut rules = steps.iter().filter_map(|step| match *step {
        WalkStep::Rule { rule, command } if command == motion || motion == Command::NONE => {
            Some(rule)
        }
        _ => None,
    });
    let mut error = None;
    let (verdict, rule, reason) = if let Some(&WalkStep::Outcome(Err(refusal))) = steps.last() {
        error = Some(refusal.into());
        let (rule, reason) = match rules.rfind(|rule| rule.bearing() == Bearing::Bars) {
            Some(bar) => (bar.number(), bar.effect().into()),
            None if refusal == SequencerError::NoRoute => {
                (Rule::NoRoute.number(), rig.missing_route(route).to_string())
            }
            None => (Rule::Request.number(), refusal.to_string()),
        };
        (Verdict::Refused, rule, reason)
    } else {
        // On its way to being started, a modifier may be barred from being the cycle, or stopped.
        let rule = rules.find(|rule| match rule.bearing() {
            Bearing::Starts | Bearing::Repeats => true,
            Bearing::Stops => request != Request::Start,
            Bearing::Bars | Bearing::Remarks => false,
        });
        match rule.unwrap_or(Rule::Request) {
            rule if rule.bearing() == Bearing::Repeats => {
                (Verdict::Unchanged, rule.number(), rule.effect().into())
            }
            rule => (
                Verdict::Accepted,
                rule.number(),
                with_caveats(rule, route, &steps, rig),
            ),
        }
    };
    Explanation {
        speed,
        error,
        steps,
        ..Explanation::new(request, verdict, rule, reason).about(motion)
    }
}

/// The rule's effect, and each way in which the accepted request may yet look wrong.
fn with_caveats(rule: Rule, route: Route, steps: &[WalkStep], rig: &Rig) -> String {
    let name = |command| rig.settings().numbering().label(command);
    let reapplies = |step: &WalkStep| {
        matches!(
            step,
            WalkStep::Rule {
                rule: Rule::ReappliedModifier,
                ..
            }
        )
    };
    let own = steps.split(reapplies).next().unwrap_or_default();
    let last_node = own
        .iter()
        .rposition(|step| matches!(step, WalkStep::Queued(_)));
    let mut parts = vec![rule.effect().to_owned()];
    if rule.lacks_link() {
        parts[0] += &format!(" from {}", name(route.from));
    }
    parts.extend(own.iter().enumerate().filter_map(|(at, step)| match *step {
        WalkStep::Lookup {
            lookup: Lookup::Link { from, to, .. },
            found: true,
        } if rule == Rule::DirectAction && to != route.motion => Some(format!(
            "but at a negative speed the link from {} to {} plays in its place",
            name(from),
            name(to)
        )),
        WalkStep::Lookup {
            lookup: Lookup::Cycle { style, .. },
            found: true,
        } if route.motion.is_substate() && style != route.style && rule != Rule::NewSpeed => {
            Some(format!(
                "{} has no such cycle, and borrows {}'s",
                name(route.style),
                name(style)
            ))
        }
        WalkStep::Queued(node)
            if node.rate == 0.0 && (node.role != Role::Cycle || Some(at) != last_node) =>
        {
            Some(format!(
                "animation {} has the rate 0, so playback holds there",
                node.animation
            ))
        }
        WalkStep::Skipped(animation) => Some(format!(
            "animation {animation} is not loaded, and is left out"
        )),
        WalkStep::Trimmed(1..) => Some("its links were redundant, and are trimmed".into()),
        _ => None,
    }));
    parts.dedup();
    parts.truncate(1 + MAX_CAVEATS);
    parts.join("; ")
}
