//! The film in words: states, inputs, events and explanations. What repeats is kept once.

use acmotion::{
    Actor, Contact, Controls, Explanation, MotionCommand, Node, Numbering, Role, Status, Verdict,
};
use indexmap::IndexSet;
use replay::label;
use serde::Serialize;

use super::marks::{Caption, MarkKind};

/// An index into [`Story::texts`].
type Text = usize;

#[derive(Debug, Default, Serialize)]
pub(crate) struct Story {
    texts: IndexSet<String>,
    nodes: IndexSet<QueuedNode>,
    states: IndexSet<State>,
    reasons: IndexSet<Reason>,
    marks: IndexSet<Mark>,
}

/// One actor's share of the story, as moments and indices into it.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Chapter {
    state_moments: Vec<u32>,
    states: Vec<usize>,
    /// The places in `states` at which a node begins to play.
    entries: Vec<usize>,
    mark_moments: Vec<u32>,
    marks: Vec<usize>,
    #[serde(skip)]
    last: Option<Status>,
    #[serde(skip)]
    contact: Option<Contact>,
    #[serde(skip)]
    controls: Controls,
}

#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
struct QueuedNode {
    role: &'static str,
    animation: String,
    low: u32,
    high: u32,
    rate: String,
    reversed: bool,
}

#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
struct State {
    stance: Text,
    motion: Text,
    footing: Text,
    /// What the first node plays for, or with none the footing.
    title: Text,
    queue: Vec<usize>,
    /// Each pending request, with the milliseconds that it needs if it can complete.
    waiting: Vec<(Text, Option<u32>)>,
    problems: Vec<Text>,
    /// Only a local player has them.
    keys: Option<Keys>,
}

#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
struct Keys {
    has_control: bool,
    /// Each key that is down, and whether it acts.
    down: Vec<(Text, bool)>,
}

#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
struct Reason {
    request: Text,
    verdict: Text,
    rule: Text,
    reason: Text,
    steps: Vec<Text>,
}

#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
struct Mark {
    kind: MarkKind,
    text: Text,
    milliseconds: u32,
    facts: Vec<(Text, Text)>,
    reasons: Vec<usize>,
}

impl Chapter {
    /// Whether time alone has changed the actor's queue or state since it was last described.
    pub(super) fn is_stale(&self, actor: &Actor) -> bool {
        let now = actor.sequencer();
        self.last.as_ref().is_none_or(|last| {
            (last.style, last.substate, last.speed) != (now.style(), now.substate(), now.speed())
                || !now.nodes().eq(last.nodes.iter().copied())
                || !now.modifiers().eq(last.modifiers.iter().copied())
                || now.pending().len() != last.waiting.len()
                || actor.contact() != self.contact
                || actor.controls() != self.controls
        })
    }

    /// Whether the first node is the one that was last described, and not another like it.
    pub(super) fn still_plays(&self, actor: &Actor) -> bool {
        let (now, last) = (actor.sequencer().nodes(), self.last.as_ref());
        last.is_some_and(|last| {
            now.len() >= last.nodes.len() && now.take(1).eq(last.nodes.first().copied())
        })
    }

    pub(super) fn len(&self) -> usize {
        self.states.len() + self.marks.len()
    }
}

impl Story {
    /// Adds the actor's state to its chapter, unless it is no news.
    pub(super) fn describe(
        &mut self,
        chapter: &mut Chapter,
        moment: u32,
        actor: &Actor,
        status: Status,
    ) {
        let state = self.state(actor, &status);
        let previous = chapter.states.last().filter(|_| chapter.last.is_some());
        let goes_on = chapter.still_plays(actor)
            && previous.is_some_and(|&previous| self.states[previous].title == state.title);
        let (index, _) = self.states.insert_full(state);
        if previous != Some(&index) {
            if !goes_on {
                chapter.entries.push(chapter.states.len());
            }
            chapter.state_moments.push(moment);
            chapter.states.push(index);
        }
        (chapter.last, chapter.contact) = (Some(status), actor.contact());
        chapter.controls = actor.controls();
    }

    /// Says that the actor is not in the scene, and why, which ends the bars on its timeline.
    pub(super) fn describe_absence(&mut self, chapter: &mut Chapter, moment: u32, why: &str) {
        let nothing = self.text("");
        let state = State {
            stance: nothing,
            motion: nothing,
            footing: self.text(why),
            title: nothing,
            queue: Vec::new(),
            waiting: Vec::new(),
            problems: Vec::new(),
            keys: None,
        };
        let (index, _) = self.states.insert_full(state);
        if chapter.states.last() != Some(&index) {
            chapter.entries.push(chapter.states.len());
            chapter.state_moments.push(moment);
            chapter.states.push(index);
        }
        chapter.last = None;
    }

    fn state(&mut self, actor: &Actor, status: &Status) -> State {
        let numbering = actor.sequencer().rig().settings().numbering();
        let name = |command| match command {
            MotionCommand::NONE => String::new(),
            _ => label::command(command, numbering),
        };
        let motions = [(status.substate, status.speed)]
            .into_iter()
            .chain(status.modifiers.iter().copied());
        let motions: Vec<_> = motions
            .filter(|&(command, _)| command != MotionCommand::NONE)
            .map(|(command, speed)| label::at_speed(command, speed, numbering))
            .collect();
        let motion = motions.join(" + ");
        let served = actor
            .sequencer()
            .pending()
            .iter()
            .find(|request| request.signals > 0);
        let title = match (status.nodes.first().map(|node| node.role), served) {
            (Some(Role::Link), Some(request)) => {
                let mut own = status.nodes.iter().take(request.signals.into());
                // S16: an action that plays through the default has a link back as well.
                let is_over =
                    request.command.is_action() && own.all(|node| node.role != Role::Action);
                let way = if is_over { "from" } else { "to" };
                format!("{way} {}", name(request.command))
            }
            (Some(Role::Action | Role::Modifier), Some(request)) => name(request.command),
            _ => motion.clone(),
        };
        let footing = match actor.contact() {
            Some(Contact::Ground) => "on the ground",
            Some(_) => "off the ground",
            None => "held",
        };
        State {
            stance: self.text(name(status.style)),
            motion: self.text(motion),
            footing: self.text(footing),
            title: self.text(if status.nodes.is_empty() {
                footing
            } else {
                &title
            }),
            queue: (status.nodes.iter())
                .map(|node| self.nodes.insert_full(queued(node)).0)
                .collect(),
            waiting: (status.waiting.iter())
                .map(|wait| {
                    let milliseconds = wait.seconds.map(|seconds| (seconds * 1e3).round() as u32);
                    (self.text(name(wait.command)), milliseconds)
                })
                .collect(),
            problems: (status.problems.iter())
                .map(|problem| self.text(format!("{}: {}", problem.kind, problem.reason)))
                .collect(),
            keys: actor.is_local().then(|| self.keys(actor, numbering)),
        }
    }

    fn keys(&mut self, player: &Actor, numbering: Numbering) -> Keys {
        let controls = player.controls();
        let moving = (controls.keys_down()).map(|key| {
            (
                label::command(key, numbering),
                player.hindrance(key).is_none(),
            )
        });
        let others = [
            ("run", controls.runs()),
            ("auto-run", controls.is_auto_running()),
            ("jump", controls.charging_since().is_some()),
        ];
        let others = others.into_iter().filter(|&(_, is_on)| is_on);
        Keys {
            has_control: controls.has_control(),
            down: (moving.chain(others.map(|(name, is_on)| (name.into(), is_on))))
                .map(|(name, acts)| (self.text(name), acts))
                .collect(),
        }
    }

    /// Adds a mark. One with a refusal among its explanations is a refusal, whatever `kind` says.
    pub(super) fn mark(
        &mut self,
        chapter: &mut Chapter,
        moment: u32,
        caption: Caption,
        explanations: &[&Explanation],
        numbering: Numbering,
    ) {
        let refused = explanations
            .iter()
            .any(|why| why.verdict == Verdict::Refused);
        let mark = Mark {
            kind: if refused {
                MarkKind::Refusal
            } else {
                caption.kind
            },
            text: self.text(caption.text),
            milliseconds: (caption.seconds * 1e3).round() as u32,
            facts: (caption.facts.into_iter())
                .map(|(name, value)| (self.text(name), self.text(value)))
                .collect(),
            reasons: explanations
                .iter()
                .map(|why| self.reason(why, numbering))
                .collect(),
        };
        chapter.mark_moments.push(moment);
        chapter.marks.push(self.marks.insert_full(mark).0);
    }

    fn reason(&mut self, why: &Explanation, numbering: Numbering) -> usize {
        let error = why.error.map(|error| format!(" ({})", error.name()));
        let reason = Reason {
            request: self.text(request(why, numbering)),
            verdict: self.text(why.verdict.to_string()),
            rule: self.text(why.rule),
            reason: self.text(why.reason.clone() + &error.unwrap_or_default()),
            // The first step is the request itself.
            steps: why.lines().skip(1).map(|line| self.text(line)).collect(),
        };
        self.reasons.insert_full(reason).0
    }

    fn text(&mut self, text: impl Into<String>) -> Text {
        self.texts.insert_full(text.into()).0
    }
}

/// What was asked for, in a few words.
pub(super) fn request(why: &Explanation, numbering: Numbering) -> String {
    match why.command {
        Some(command) => {
            let motion = label::at_speed(command, why.speed.unwrap_or(1.0), numbering);
            format!("{} {motion}", why.request)
        }
        None => why.request.to_string(),
    }
}

fn queued(node: &Node) -> QueuedNode {
    QueuedNode {
        role: match node.role {
            Role::Action => "action",
            Role::Modifier => "modifier",
            Role::Cycle => "cycle",
            _ => "link",
        },
        animation: node.animation.to_string(),
        low: node.low,
        high: node.high,
        rate: format!("{:.1}", node.rate.abs()),
        reversed: node.rate < 0.0,
    }
}
