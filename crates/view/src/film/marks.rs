//! What an input or an event is called on the timeline.

use acmotion::{Event, Numbering, Receipt};
use replay::{Applied, Moment, Outcome, label};

use super::story::MarkKind;

/// A refusal gives its reason, unless an explanation does.
pub(super) fn input_mark(input: &Applied, now: &Moment, is_explained: bool) -> (MarkKind, String) {
    let dropped = now.events.iter().find_map(|&(id, event)| match event {
        Event::Packet(Receipt::Dropped(reason)) if id == input.id => Some(reason.to_string()),
        _ => None,
    });
    let refusal = match input.outcome {
        Outcome::Returned(Err(error)) => Some(error.to_string()),
        Outcome::Dropped(reason) => Some(reason.into()),
        _ => dropped,
    };
    match refusal {
        None => (MarkKind::Input, input.label.into()),
        Some(_) if is_explained => (MarkKind::Refusal, input.label.into()),
        Some(reason) => (MarkKind::Refusal, format!("{}: {reason}", input.label)),
    }
}

pub(super) fn event_mark(event: Event, numbering: Numbering) -> Option<(MarkKind, String)> {
    let kind = match event {
        Event::Done { command, success } => {
            let how = if success { "completes" } else { "is cut short" };
            return Some((
                MarkKind::Done,
                format!("{} {how}", label::command(command, numbering)),
            ));
        }
        // Its input or its explanation is marked, and says why.
        Event::Refused { .. } | Event::Packet(Receipt::Dropped(_)) => return None,
        Event::Hook { .. } | Event::ScriptHook { .. } => MarkKind::Hook,
        _ => MarkKind::Event,
    };
    Some((kind, replay::describe_event(event, numbering)?))
}
