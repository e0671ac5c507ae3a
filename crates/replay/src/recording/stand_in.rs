//! What is assumed of an object that a recording never describes.

use acmotion::wire::{Message, Report};
use acmotion::{ClientSequences, Controls, ObjectId, Position, Sequences, Spawn, Update};

use super::ahead::Ahead;
use super::message::TimedMessage;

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
    pub(super) fn new(
        id: ObjectId,
        is_player: bool,
        first: &TimedMessage,
        ahead: &Ahead,
    ) -> Option<Self> {
        let messages = || std::iter::once(first).chain(ahead.about(id));
        let is_create = |timed: &TimedMessage| timed.description().is_some();
        if messages()
            .find(|timed| is_create(timed))
            .is_some_and(|create| create.time - first.time <= CREATE_DELAY)
        {
            return None;
        }
        let report = first
            .report()
            .or_else(|| ahead.next_report()?.report().filter(|_| is_player));
        let mut spawn = if is_player {
            Spawn::player()
        } else {
            Spawn::creature()
        }
        .with_id(id);
        // A client that logs in has no control, so its first key also passes the gait on (K15).
        if matches!(report, Some(Report::MoveToState(keys)) if !keys.contact) {
            spawn.controls = Controls::default();
        }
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
            .filter_map(TimedMessage::update);
        // Backwards, so that the first message of each kind has the last word.
        for (_, update) in Vec::from_iter(updates).into_iter().rev() {
            admit(&mut spawn.sequences, update, position.is_some());
        }
        // An order or a teleport that the client has not seen yet must still be news.
        if let Some(seen) = report.map(|report| report.sequences()) {
            let numbers = &mut spawn.sequences;
            for (own, seen) in [
                (&mut numbers.control, seen.control),
                (&mut numbers.teleport, seen.teleport),
                (&mut numbers.force, seen.force),
            ] {
                if (own.wrapping_sub(seen) as i16) > 0 {
                    *own = seen;
                }
            }
        }
        Some(Self { spawn, position })
    }
}

/// Whether an update calls for a stand-in. That is a creature, which is a poor guess at what is
/// picked up or only sparkles.
pub(super) fn is_about_a_body(update: &Update) -> bool {
    match update {
        Update::Motion(_)
        | Update::Position(_)
        | Update::PositionAndMotion(..)
        | Update::Vector { .. }
        | Update::State { .. }
        | Update::Create(_)
        | Update::Recreate(_) => true,
        Update::Player
        | Update::Delete { .. }
        | Update::Parent(_)
        | Update::Pickup { .. }
        | Update::Appearance { .. }
        | Update::PlayScript { .. }
        | Update::PlayScriptType { .. }
        | Update::Sound { .. }
        | Update::PlayerTeleport { .. }
        | Update::LogOff => false,
    }
}

fn sent_position(update: &Update) -> Option<Position> {
    let (Update::Position(at) | Update::PositionAndMotion(at, _)) = update else {
        return None;
    };
    Some(at.position)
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
        Update::Motion(_)
        | Update::Create(_)
        | Update::Recreate(_)
        | Update::Player
        | Update::Delete { .. }
        | Update::Parent(_)
        | Update::Pickup { .. }
        | Update::Appearance { .. }
        | Update::PlayScript { .. }
        | Update::PlayScriptType { .. }
        | Update::Sound { .. }
        | Update::PlayerTeleport { .. }
        | Update::LogOff => {}
    }
}
