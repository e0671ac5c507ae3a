//! Reads the verdict and the reason from the steps of one table walk.

use std::sync::Arc;

use motion_table::MotionCommand as Command;
use sequencer::{Lookup, Rig, Role, Route, SequencerError, WalkStep};

use super::{Explanation, Request, Verdict};

/// Keeps a reason to one line. The steps have the rest.
const MAX_CAVEATS: usize = 4;

/// One request's steps, from its beginning to its outcome.
struct Walk<'a> {
    steps: &'a [WalkStep],
    rig: &'a Arc<Rig>,
    route: Route,
}

/// `modifiers` are those that were active before the call.
pub(super) fn explain(
    steps: Vec<WalkStep>,
    rig: &Arc<Rig>,
    modifiers: &[(Command, f32)],
) -> Explanation {
    let (request, command, speed) = match steps.first() {
        Some(&WalkStep::Start { command, speed }) => (Request::Start, command, Some(speed)),
        Some(&WalkStep::Stop(command)) => (Request::Stop, command, None),
        Some(WalkStep::StopAll) => (Request::StopAll, Command::NONE, None),
        _ => (Request::Reset, Command::NONE, None),
    };
    let standing = steps.iter().find_map(|step| match *step {
        WalkStep::Standing {
            style,
            substate,
            speed,
        } => Some((style, substate, speed)),
        _ => None,
    });
    let (style, from, old_speed) = standing.unwrap_or_default();
    let walk = Walk {
        steps: &steps,
        rig,
        route: Route {
            style,
            from,
            motion: command,
        },
    };
    let mut error = None;
    let (verdict, rule, reason) = if let Some(&WalkStep::Outcome(Err(refusal))) = steps.last() {
        error = Some(refusal.into());
        let (rule, reason) = walk.refusal(refusal);
        (Verdict::Refused, rule, reason)
    } else {
        let (rule, effect) = walk.acceptance(request);
        let queues = steps
            .iter()
            .any(|step| matches!(step, WalkStep::Queued(_) | WalkStep::Skipped(_)));
        let unchanged = !queues
            && match rule {
                "S9" | "S11" => true,
                "S13" => speed == Some(old_speed),
                "S17" => speed.is_some_and(|speed| modifiers.contains(&(command, speed))),
                "S20" => modifiers.is_empty() && old_speed == 1.0,
                _ => false,
            };
        match rule {
            "S13" | "S17" if unchanged => (
                Verdict::Unchanged,
                rule,
                "is playing already at that speed".into(),
            ),
            _ if unchanged => (Verdict::Unchanged, rule, effect.into()),
            _ => (Verdict::Accepted, rule, walk.reason(rule, effect)),
        }
    };
    Explanation {
        speed,
        error,
        steps,
        ..Explanation::new(request, verdict, rule, reason).about(command)
    }
}

impl Walk<'_> {
    /// The rules that acted on the requested command, with their effects.
    fn rules(&self) -> impl DoubleEndedIterator<Item = (&'static str, &'static str)> {
        self.steps.iter().filter_map(|step| match *step {
            WalkStep::Rule {
                rule,
                command,
                effect,
            } if command == self.route.motion => Some((rule, effect)),
            _ => None,
        })
    }

    fn refusal(&self, refusal: SequencerError) -> (&'static str, String) {
        if refusal != SequencerError::NoRoute {
            return ("S22", refusal.to_string());
        }
        // S10 says only that nothing applied; a rule that barred the way says more.
        match self.rules().rfind(|(rule, _)| *rule != "S10") {
            Some((rule, effect)) => (rule, effect.into()),
            None if matches!(self.steps[0], WalkStep::Stop(_)) => {
                ("S19", "this stance has no such modifier".into())
            }
            None => ("S10", self.rig.missing_route(self.route).to_string()),
        }
    }

    fn acceptance(&self, request: Request) -> (&'static str, &'static str) {
        let found = match request {
            Request::StopAll => Some(("S20", "stops every modifier and the cycle")),
            Request::Reset => Some(("S21", "enters the table's default state")),
            Request::Stop => self.rules().next(),
            // On its way to S17, a modifier is barred from being the cycle, or is stopped first.
            _ => self
                .rules()
                .find(|(rule, _)| !matches!(*rule, "S12" | "S18" | "S19")),
        };
        found.unwrap_or(("S22", "is accepted"))
    }

    /// The rule's effect, and each way in which the accepted request may yet look wrong.
    fn reason(&self, rule: &str, effect: &str) -> String {
        let name = |command| self.rig.settings().numbering().label(command);
        let Route {
            style,
            from,
            motion,
        } = self.route;
        let (mut caveats, mut link) = (Vec::new(), None);
        let own = self
            .steps
            .iter()
            .take_while(|step| !matches!(step, WalkStep::Rule { rule: "S18", .. }));
        let own: Vec<_> = own.collect();
        let last_node = own
            .iter()
            .rposition(|step| matches!(step, WalkStep::Queued(_)));
        for (at, step) in own.into_iter().enumerate() {
            match *step {
                WalkStep::Lookup {
                    lookup: Lookup::Link { from, to, .. },
                    found: true,
                } => link = Some((from, to)),
                WalkStep::Lookup {
                    lookup: Lookup::Cycle { style: lender, .. },
                    found: true,
                } if rule == "S14" && lender != style => {
                    caveats.push(format!(
                        "{} has no such cycle, and borrows {}'s",
                        name(style),
                        name(lender)
                    ));
                }
                WalkStep::Queued(node)
                    if node.rate == 0.0 && (node.role != Role::Cycle || Some(at) != last_node) =>
                {
                    caveats.push(format!(
                        "animation {} has the rate 0, so playback holds there",
                        node.animation
                    ));
                }
                WalkStep::Skipped(animation) => caveats.push(format!(
                    "animation {animation} is not loaded, and is left out"
                )),
                WalkStep::Trimmed(1..) => {
                    caveats.push("its links were redundant, and are trimmed".into())
                }
                _ => {}
            }
        }
        let mut effect = effect.to_owned();
        match (rule, link) {
            ("S11" | "S14", None) => {
                effect = format!("starts at once, as no link leads there from {}", name(from))
            }
            ("S15", Some((from, to))) if to != motion => caveats.push(format!(
                "but at a negative speed the link from {} to {} plays in its place",
                name(from),
                name(to)
            )),
            _ => {}
        }
        caveats.dedup();
        caveats.truncate(MAX_CAVEATS);
        caveats.insert(0, effect);
        caveats.join("; ")
    }
}
