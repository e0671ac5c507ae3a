//! What is assumed of an object that a recording never describes.

use acmotion::wire::Message;
use acmotion::{ClientSequences, ObjectId, Position, Sequences, Spawn, Update};

use super::TimedMessage;
use super::script::{self, Script};

/// How long after an object's first message its create message may still come, in seconds.
/// Reordering in transit takes a fraction of one; any later, and the object had been there all along.
const CREATE_DELAY: f64 = 5.0;

/// A creature on the ground, with numbers that let its first message of each kind through.
pub(super) struct StandIn {
    pub(super) spawn: Spawn,
    /// Where `first` says that it is.
    pub(super) position: Option<Position>,
}

impl StandIn {
    /// The stand-in for the subject of `first`, or `None` if its create message is about to come.
    pub(super) fn new(id: ObjectId, first: &TimedMessage, script: &Script) -> Option<Self> {
        let messages = || std::iter::once(first).chain(script.ahead_about(id));
        let is_create = |timed: &TimedMessage| {
            matches!(
                script::update(timed),
                Some((_, Update::Create(_) | Update::Recreate(_)))
            )
        };
        if messages()
            .find(|timed| is_create(timed))
            .is_some_and(|create| create.time - first.time <= CREATE_DELAY)
        {
            return None;
        }
        let is_player = script.player() == Some(id);
        let report = script::report(first).or(is_player.then(|| script.next_report()).flatten());
        let mut spawn = if is_player {
            Spawn::player()
        } else {
            Spawn::creature()
        }
        .with_id(id);
        if let Some(report) = report {
            let ClientSequences {
                instance,
                control,
                teleport,
                force,
            } = report.sequences();
            spawn.sequences = Sequences {
                instance,
                control,
                teleport,
                force,
                ..Sequences::default()
            };
        }
        let reported = report.and_then(|report| report.position());
        let position = match &first.message {
            Message::Server(message) => sent_position(&message.update).or(reported),
            Message::Client(_) | Message::Request(_) => reported,
        };
        let updates = messages()
            .take_while(|timed| !is_create(timed))
            .filter_map(script::update);
        // Backwards, so that the first message of each kind has the last word.
        for (_, update) in Vec::from_iter(updates).into_iter().rev() {
            admit(&mut spawn.sequences, update, position.is_some());
        }
        Some(Self { spawn, position })
    }
}

fn sent_position(update: &Update) -> Option<Position> {
    match update {
        Update::Position(at) | Update::PositionAndMotion(at, _) => Some(at.position),
        _ => None,
    }
}

/// Sets the numbers to what they were just before `update`.
fn admit(numbers: &mut Sequences, update: &Update, placed: bool) {
    let before = |number: u16| number.wrapping_sub(1);
    numbers.instance = update.instance().unwrap_or(numbers.instance);
    if let Update::Motion(motion) | Update::PositionAndMotion(_, motion) = update {
        (numbers.movement, numbers.control) = (before(motion.sequence), motion.control);
    }
    match *update {
        Update::Position(at) | Update::PositionAndMotion(at, _) => {
            (numbers.position, numbers.force) = (before(at.sequence), at.force);
            // An object that starts in a made-up place teleports to its first real one.
            numbers.teleport = if placed {
                at.teleport
            } else {
                before(at.teleport)
            };
        }
        Update::Vector { sequence, .. } => numbers.vector = before(sequence),
        Update::State { sequence, .. } => numbers.state = before(sequence),
        _ => {}
    }
}
