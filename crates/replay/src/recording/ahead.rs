//! The messages that have been read and are not due yet, indexed so that no question scans them.

use std::collections::{BTreeSet, VecDeque};

use acmotion::wire::{Message, Report};
use acmotion::{MoveToState, ObjectId, Position};

use super::message::{TimedMessage, goal_of};

/// Messages that are this close, in seconds, were sent together.
pub(super) const INSTANT: f64 = 0.001;

/// The most messages that are taken for one instant's.
const MAX_INSTANT_MESSAGES: usize = 16;

/// The most reports that are searched for the end of a flight. Only keys send any in the air.
const MAX_FLIGHT_REPORTS: usize = 64;

/// How many messages before a break can be put in doubt by it. It shows within seconds.
const DOUBTED_MESSAGES: usize = 1 << 10;

/// The longest silence of a client that moves, in seconds: a second (B44), and a slow frame.
const LONGEST_SILENCE: f64 = 1.25;

/// What the client does after one of the server's orders.
pub(super) struct Sequel<'a> {
    /// Its next MoveToState.
    pub(super) keys: Option<&'a MoveToState>,
    /// Whether it is moving just before that.
    pub(super) moves_until_keys: bool,
    /// Whether another order comes first, and finds it moving.
    pub(super) moves_until_order: bool,
    /// Where the order leaves it, if it ever says.
    pub(super) position: Option<Position>,
}

/// Each message has a running number, which the indexes hold.
#[derive(Default)]
pub(super) struct Ahead {
    messages: VecDeque<TimedMessage>,
    /// Whether a break that only a later message shows may lie before each message.
    doubts: VecDeque<bool>,
    /// The number of the first message.
    taken: usize,
    /// The server's messages, by their object.
    by_object: BTreeSet<(ObjectId, usize)>,
    /// The server's orders to players, by their goal.
    by_goal: BTreeSet<(ObjectId, usize)>,
    reports: BTreeSet<usize>,
    states: BTreeSet<usize>,
    session_starts: VecDeque<usize>,
}

pub(super) fn is_player_id(id: ObjectId) -> bool {
    id.0 >> 28 == 5
}

fn players_goal(timed: &TimedMessage) -> Option<ObjectId> {
    let (_, motion) = timed.motion().filter(|&(id, _)| is_player_id(id))?;
    goal_of(&motion.movement)
}

fn counter(timed: &TimedMessage) -> Option<u32> {
    match &timed.message {
        Message::Client(message) => Some(message.sequence),
        Message::Server(_) | Message::Request(_) => None,
    }
}

impl Ahead {
    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = &TimedMessage> {
        self.messages.iter()
    }

    pub(super) fn push(&mut self, timed: TimedMessage) {
        let number = self.taken + self.messages.len();
        self.by_object
            .extend(timed.update().map(|(id, _)| (id, number)));
        self.by_goal
            .extend(players_goal(&timed).map(|id| (id, number)));
        self.session_starts
            .extend(timed.breaks.new_session.then_some(number));
        if let Some(since) = timed.breaks.since().filter(|_| !timed.breaks.new_session) {
            let earlier = self.messages.iter().zip(&mut self.doubts).rev();
            for (other, in_doubt) in earlier.take(DOUBTED_MESSAGES) {
                *in_doubt |= other.time > since;
                if other.time <= since || other.breaks.new_session {
                    break;
                }
            }
        }
        let is_report = timed.report().is_some();
        self.doubts.push_back(false);
        self.messages.push_back(timed);
        if is_report {
            self.reports.insert(number);
            self.sort_in(number);
        }
    }

    /// Moves the newest report ahead of those of its instant that have a higher counter. The times
    /// and the breaks stay where they are.
    fn sort_in(&mut self, mut number: usize) {
        let start = self.session_starts.back().copied().unwrap_or(0);
        for _ in 0..MAX_INSTANT_MESSAGES {
            let Some(&before) = self.reports.range(start..number).next_back() else {
                break;
            };
            let (earlier, later) = (self.at(before), self.at(number));
            if (later.time - earlier.time).abs() > INSTANT || counter(earlier) <= counter(later) {
                break;
            }
            let (first, second) = (later.message.clone(), earlier.message.clone());
            self.messages[before - self.taken].message = first;
            self.messages[number - self.taken].message = second;
            self.index_state(number);
            number = before;
        }
        self.index_state(number);
    }

    fn index_state(&mut self, number: usize) {
        if self.at(number).keys().is_some() {
            self.states.insert(number);
        } else {
            self.states.remove(&number);
        }
    }

    /// The next message, and whether it is in doubt.
    pub(super) fn pop(&mut self) -> Option<(TimedMessage, bool)> {
        let (timed, number) = (self.messages.pop_front()?, self.taken);
        if let Some((id, _)) = timed.update() {
            self.by_object.remove(&(id, number));
        }
        if let Some(goal) = players_goal(&timed) {
            self.by_goal.remove(&(goal, number));
        }
        self.reports.remove(&number);
        self.states.remove(&number);
        if timed.breaks.new_session {
            self.session_starts.pop_front();
        }
        self.taken += 1;
        Some((timed, self.doubts.pop_front()?))
    }

    fn at(&self, number: usize) -> &TimedMessage {
        &self.messages[number - self.taken]
    }

    fn session_end(&self) -> usize {
        self.session_starts.front().copied().unwrap_or(usize::MAX)
    }

    /// The server's messages about an object in this session.
    pub(super) fn about(&self, id: ObjectId) -> impl Iterator<Item = &TimedMessage> {
        let numbers = self.by_object.range((id, 0)..(id, self.session_end()));
        numbers.map(|&(_, number)| self.at(number))
    }

    /// Whether a player is going to be ordered to approach, face or stick to this object.
    pub(super) fn is_goal(&self, id: ObjectId) -> bool {
        self.by_goal
            .range((id, 0)..(id, self.session_end()))
            .next()
            .is_some()
    }

    pub(super) fn next_report(&self) -> Option<&TimedMessage> {
        Some(self.at(*self.reports.range(..self.session_end()).next()?))
    }

    pub(super) fn next_keys(&self) -> Option<&MoveToState> {
        self.at(*self.states.range(..self.session_end()).next()?)
            .keys()
    }

    /// The height at which the client next stands.
    pub(super) fn landing_height(&self) -> Option<f32> {
        let numbers = self
            .reports
            .range(..self.session_end())
            .take(MAX_FLIGHT_REPORTS);
        let mut reports = numbers.filter_map(|&number| self.at(number).report());
        let standing =
            reports.find(|report| report.contact() || matches!(report, Report::Jump(_)))?;
        Some(standing.position()?.origin.z)
    }

    /// The client's next message, if it goes in the same instant as one at `time`.
    pub(super) fn sent_along(&self, time: f64) -> Option<&Message> {
        let instant = self.iter().take(MAX_INSTANT_MESSAGES);
        instant
            .take_while(|next| (next.time - time).abs() <= INSTANT && !next.breaks.new_session)
            .find(|next| next.update().is_none())
            .map(|next| &next.message)
    }

    /// What follows an order that `player` is given at `time`.
    pub(super) fn sequel(&self, player: ObjectId, time: f64) -> Sequel<'_> {
        let end = self.session_end();
        let state = self.states.range(..end).next().copied();
        let order = (self
            .by_object
            .range((player, 0)..(player, state.unwrap_or(end))))
        .map(|&(_, number)| number)
        .find(|&number| self.at(number).order_to(Some(player)).is_some());
        let before = |number| self.reports.range(..number).next_back().copied();
        let moves_until = |number| {
            let last = before(number).map_or(time, |report| self.at(report).time);
            self.at(number).time - last <= LONGEST_SILENCE
        };
        let outcome = match order {
            Some(order) if moves_until(order) => self.reports.range(order..end).next().copied(),
            Some(order) => before(order),
            None => state.or_else(|| before(end)),
        };
        Sequel {
            keys: state.and_then(|number| self.at(number).keys()),
            moves_until_keys: state.is_some_and(moves_until),
            moves_until_order: order.is_some_and(moves_until),
            position: outcome.and_then(|number| self.at(number).report()?.position()),
        }
    }
}
