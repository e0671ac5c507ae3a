//! Works out what a recording leaves unsaid: which object is the player, and how fast it runs.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use acmotion::wire::{Message, Report};
use acmotion::{ClientSequences, MotionCommand, MotionUpdate, MovementKind, ObjectId, Update};

use super::{Recording, RecordingError, TimedMessage};

/// How many motion messages are read ahead for those answers: minutes of a crowded town.
const LOOKAHEAD: usize = 1 << 14;

/// How many messages before a break can be put in doubt by it. It shows within seconds.
const DOUBTED_MESSAGES: usize = 1 << 10;

/// The longest that a server takes to echo a key press, in seconds.
const ECHO_DELAY: f64 = 1.0;

/// The player's id when no message gives one. Servers count from the next one up.
const UNNAMED_PLAYER: ObjectId = ObjectId(0x5000_0000);

/// A message, and what is known of the player when it is due.
pub(super) struct Cue {
    pub(super) timed: TimedMessage,
    /// `None` for an onlooker's recording, which has neither reports nor a PlayerCreate.
    pub(super) player: Option<ObjectId>,
    /// `None` if the server never echoes a run.
    pub(super) run_rate: Option<f32>,
    /// Whether a break that only a later message shows may lie before this one.
    pub(super) in_doubt: bool,
}

pub(super) struct Script<'r, 'a> {
    recording: &'r mut Recording<'a>,
    ahead: VecDeque<TimedMessage>,
    /// How many messages have left `ahead`.
    taken: usize,
    /// The object and the running number of each server message in `ahead`.
    by_object: BTreeSet<(ObjectId, usize)>,
    /// The running number of each message in `ahead` that starts a session.
    session_starts: VecDeque<usize>,
    /// Whether each message in `ahead` is [in doubt](Cue::in_doubt).
    doubts: VecDeque<bool>,
    player: Option<ObjectId>,
    run_rate: Option<f32>,
}

impl<'r, 'a> Script<'r, 'a> {
    pub(super) fn new(recording: &'r mut Recording<'a>) -> Self {
        Self {
            recording,
            ahead: VecDeque::new(),
            taken: 0,
            by_object: BTreeSet::new(),
            session_starts: VecDeque::new(),
            doubts: VecDeque::new(),
            player: None,
            run_rate: None,
        }
    }

    pub(super) fn next_cue(&mut self) -> Result<Option<Cue>, RecordingError> {
        for timed in self.recording.take(LOOKAHEAD - self.ahead.len()) {
            let timed = timed?;
            let number = self.taken + self.ahead.len();
            self.by_object
                .extend(update(&timed).map(|(id, _)| (id, number)));
            if let Some(since) = timed.breaks.since().filter(|_| !timed.breaks.new_session) {
                let earlier = self.ahead.iter().zip(&mut self.doubts).rev();
                for (other, in_doubt) in earlier.take(DOUBTED_MESSAGES) {
                    *in_doubt |= other.time > since;
                    if other.time <= since || other.breaks.new_session {
                        break;
                    }
                }
            }
            self.session_starts
                .extend(timed.breaks.new_session.then_some(number));
            self.doubts.push_back(false);
            self.ahead.push_back(timed);
        }
        let Some(next) = self.ahead.front() else {
            return Ok(None);
        };
        if let Some((id, _)) = update(next) {
            self.by_object.remove(&(id, self.taken));
        }
        if next.breaks.new_session {
            self.session_starts.pop_front();
            (self.player, self.run_rate) = (None, None);
        }
        if let Some(player) = created_player(next) {
            self.adopt(player);
        } else if self.player.is_none()
            && (self.taken == 0 || next.breaks.new_session || report(next).is_some())
            && let Some(player) = self.guess_player()
        {
            self.adopt(player);
        }
        self.run_rate = self.rate_now().or(self.run_rate);
        self.taken += 1;
        Ok(self.ahead.pop_front().map(|timed| Cue {
            timed,
            player: self.player,
            run_rate: self.run_rate,
            in_doubt: self.doubts.pop_front() == Some(true),
        }))
    }

    pub(super) fn player(&self) -> Option<ObjectId> {
        self.player
    }

    /// The server's messages about an object in this session, as far as they have been read ahead.
    pub(super) fn ahead_about(&self, id: ObjectId) -> impl Iterator<Item = &TimedMessage> {
        let end = self.session_starts.front().copied().unwrap_or(usize::MAX);
        let numbers = self.by_object.range((id, 0)..(id, end));
        numbers.map(|(_, number)| &self.ahead[number - self.taken])
    }

    pub(super) fn next_report(&self) -> Option<&Report> {
        let is_ours = self.session_starts.front() != Some(&self.taken);
        self.session().find_map(report).filter(|_| is_ours)
    }

    /// The messages from the next one up to a change of player or of session.
    fn session(&self) -> impl Iterator<Item = &TimedMessage> {
        let mut messages = self.ahead.iter();
        let first = messages.next();
        first.into_iter().chain(
            messages
                .take_while(|timed| created_player(timed).is_none() && !timed.breaks.new_session),
        )
    }

    fn adopt(&mut self, player: ObjectId) {
        self.player = Some(player);
        let first = self.session().find_map(|timed| self.echoed_rate(timed));
        self.run_rate = first;
    }

    /// Of the players that move, the one whose numbers the client's reports repeat most often.
    fn guess_player(&self) -> Option<ObjectId> {
        let mut reported: ClientSequences = self.next_report()?.sequences();
        let mut candidates = BTreeMap::new();
        for (order, timed) in self.session().enumerate() {
            if let Some(report) = report(timed) {
                reported = report.sequences();
            } else if let Some((id, motion)) = motion(timed)
                && id.0 >> 28 == UNNAMED_PLAYER.0 >> 28
            {
                let (agreements, _) = candidates.entry(id).or_insert((0, Reverse(order)));
                let orders_unseen = motion.control.wrapping_sub(reported.control);
                *agreements +=
                    u32::from(motion.instance == reported.instance && orders_unseen <= 1);
            }
        }
        let best = candidates.into_iter().max_by_key(|&(_, rank)| rank);
        Some(best.map_or(UNNAMED_PLAYER, |(id, _)| id))
    }

    /// The rate that the next message shows. The client already had it when it pressed the key
    /// that the server echoes, so for a MoveToState that is its echo's.
    fn rate_now(&self) -> Option<f32> {
        let next = self.ahead.front()?;
        let Some(Report::MoveToState(_)) = report(next) else {
            return self.echoed_rate(next);
        };
        self.session()
            .skip(1)
            .take_while(|later| later.time - next.time <= ECHO_DELAY)
            .take_while(|later| !matches!(report(later), Some(Report::MoveToState(_))))
            .find_map(|later| self.echoed_rate(later))
    }

    fn echoed_rate(&self, timed: &TimedMessage) -> Option<f32> {
        let (id, motion) = motion(timed)?;
        let MovementKind::State(state) = &motion.movement.kind else {
            return None;
        };
        let is_echo = Some(id) == self.player && motion.autonomous;
        let (forward, speed) = (state.motion.forward, state.motion.forward_speed);
        (is_echo && forward == MotionCommand::RUN_FORWARD && speed.is_normal() && speed > 0.0)
            .then_some(speed)
    }
}

pub(super) fn report(timed: &TimedMessage) -> Option<&Report> {
    match &timed.message {
        Message::Client(message) => Some(&message.report),
        Message::Server(_) | Message::Request(_) => None,
    }
}

pub(super) fn update(timed: &TimedMessage) -> Option<(ObjectId, &Update)> {
    match &timed.message {
        Message::Server(message) => Some((message.object, &message.update)),
        Message::Client(_) | Message::Request(_) => None,
    }
}

pub(super) fn created_player(timed: &TimedMessage) -> Option<ObjectId> {
    let (id, update) = update(timed)?;
    matches!(update, Update::Player).then_some(id)
}

pub(super) fn motion(timed: &TimedMessage) -> Option<(ObjectId, &MotionUpdate)> {
    match update(timed)? {
        (id, Update::Motion(motion) | Update::PositionAndMotion(_, motion)) => Some((id, motion)),
        _ => None,
    }
}
