//! What an input or an event is called on the timeline.

use acmotion::{Event, HookPayload, Numbering, Outgoing, Receipt};
use replay::{Applied, Moment, Outcome, label};
use serde::Serialize;

/// `page/marks.js` says how each is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum MarkKind {
    Input,
    Refusal,
    /// An attack's hook, or a missile's arrival.
    Hit,
    Hook,
    Done,
    Event,
    /// A message that we would send.
    Sent,
    /// One that only we or only a recorded client sent.
    Mismatch,
    /// The same, where it could not have been predicted.
    Excused,
    /// What `verify` made of the time between two of a client's reports.
    Exact,
    Miss,
    Unscored,
}

/// A mark in words.
#[derive(Debug)]
pub(super) struct Caption {
    pub(super) kind: MarkKind,
    pub(super) text: String,
    /// Particulars, each under a name.
    pub(super) facts: Vec<(&'static str, String)>,
    /// How far back from its moment it reaches.
    pub(super) seconds: f64,
}

impl Caption {
    pub(super) fn new(kind: MarkKind, text: impl Into<String>) -> Self {
        Self {
            kind,
            text: text.into(),
            facts: Vec::new(),
            seconds: 0.0,
        }
    }
}

/// A refusal gives its reason, unless an explanation does.
pub(super) fn input_mark(input: &Applied, now: &Moment, is_explained: bool) -> Caption {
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
        None => Caption::new(MarkKind::Input, input.label),
        Some(_) if is_explained => Caption::new(MarkKind::Refusal, input.label),
        Some(reason) => Caption::new(MarkKind::Refusal, format!("{}: {reason}", input.label)),
    }
}

pub(super) fn event_mark(event: Event, numbering: Numbering) -> Option<Caption> {
    let kind = match event {
        Event::Done { command, success } => {
            let how = if success { "completes" } else { "is cut short" };
            let text = format!("{} {how}", label::command(command, numbering));
            return Some(Caption::new(MarkKind::Done, text));
        }
        Event::ServerControl => {
            return Some(Caption::new(MarkKind::Event, "the server takes control"));
        }
        Event::PlayerControl => {
            return Some(Caption::new(MarkKind::Event, "the player takes control"));
        }
        // Its input or its explanation is marked, and says why.
        Event::Refused { .. } | Event::Packet(Receipt::Dropped(_)) => return None,
        Event::Hook { .. } | Event::ScriptHook { .. } => MarkKind::Hook,
        Event::Struck { missile: true, .. } => MarkKind::Hit,
        _ => MarkKind::Event,
    };
    let mut caption = Caption::new(kind, replay::describe_event(event, numbering)?);
    if let Event::Hook { frame, hook, .. } = event {
        if let HookPayload::Attack { part, radius, .. } = hook.payload {
            caption.kind = MarkKind::Hit;
            let blow = format!("by part {part}, reaching {radius} m");
            caption.facts.push(("Blow", blow));
        }
        let why = format!(
            "A hook fires as its frame is left, so the queue is already past {frame} (P19)."
        );
        caption.facts.push(("Frame", why));
    }
    Some(caption)
}

pub(super) fn sent_mark(message: &Outgoing, numbering: Numbering) -> Caption {
    let what = match message {
        Outgoing::Report(report) => label::report(report, numbering),
        Outgoing::Request(request) => label::request(*request).into(),
        Outgoing::Arrival => "the player has arrived".into(),
    };
    Caption::new(MarkKind::Sent, format!("we send: {what}"))
}
