//! Works out what a recording leaves unsaid: which object is the player, and how fast it runs.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use acmotion::{ClientSequences, MotionCommand, MovementKind, ObjectId, Update};

use super::ahead::{Ahead, is_player_id};
use super::error::RecordingError;
use super::message::TimedMessage;
use super::source::Recording;

/// How many motion messages are read ahead for those answers: minutes of a crowded town.
const LOOKAHEAD: usize = 1 << 14;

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
    ahead: Ahead,
    has_begun: bool,
    player: Option<ObjectId>,
    run_rate: Option<f32>,
}

impl<'r, 'a> Script<'r, 'a> {
    pub(super) fn new(recording: &'r mut Recording<'a>) -> Self {
        Self {
            recording,
            ahead: Ahead::default(),
            has_begun: false,
            player: None,
            run_rate: None,
        }
    }

    pub(super) fn next_cue(&mut self) -> Result<Option<Cue>, RecordingError> {
        let room = LOOKAHEAD - self.ahead.iter().len();
        for timed in self.recording.take(room) {
            self.ahead.push(timed?);
        }
        let Some(next) = self.ahead.iter().next() else {
            return Ok(None);
        };
        let is_first = !std::mem::replace(&mut self.has_begun, true) || next.breaks.new_session;
        if is_first {
            (self.player, self.run_rate) = (None, None);
        }
        if let Some(player) = next.created_player() {
            self.adopt(player);
        } else if self.player.is_none()
            && (is_first || next.report().is_some())
            && let Some(player) = self.guess_player()
        {
            self.adopt(player);
        }
        self.run_rate = self.rate_now().or(self.run_rate);
        Ok(self.ahead.pop().map(|(timed, in_doubt)| Cue {
            timed,
            player: self.player,
            run_rate: self.run_rate,
            in_doubt,
        }))
    }

    /// What comes after the last cue, as far as it has been read.
    pub(super) fn ahead(&self) -> &Ahead {
        &self.ahead
    }

    /// The messages from the next one up to a change of player or of session.
    fn session(&self) -> impl Iterator<Item = &TimedMessage> {
        let mut messages = self.ahead.iter();
        let first = messages.next();
        first.into_iter().chain(
            messages
                .take_while(|timed| timed.created_player().is_none() && !timed.breaks.new_session),
        )
    }

    fn adopt(&mut self, player: ObjectId) {
        self.player = Some(player);
        let first = self.session().find_map(|timed| self.echoed_rate(timed));
        self.run_rate = first;
    }

    /// Of the players that move, the one whose numbers the client's reports repeat most often.
    fn guess_player(&self) -> Option<ObjectId> {
        let mut reported: ClientSequences =
            self.session().find_map(TimedMessage::report)?.sequences();
        let mut candidates = BTreeMap::new();
        for (order, timed) in self.session().enumerate() {
            if let Some(report) = timed.report() {
                reported = report.sequences();
            } else if let Some((id, motion)) = timed.motion()
                && is_player_id(id)
            {
                let (agreements, ..) = candidates.entry(id).or_insert((0, 0, Reverse(order)));
                let orders_unseen = motion.control.wrapping_sub(reported.control);
                *agreements +=
                    u32::from(motion.instance == reported.instance && orders_unseen <= 1);
            } else if let Some((id, &Update::State { instance, .. })) = timed.update()
                && is_player_id(id)
                && instance == reported.instance
            {
                // A log without echoes may name the player only as it is hidden or shown.
                candidates.entry(id).or_insert((0, 0, Reverse(order))).1 += 1;
            }
        }
        let best = candidates.into_iter().max_by_key(|&(_, rank)| rank);
        Some(best.map_or(UNNAMED_PLAYER, |(id, _)| id))
    }

    /// The rate that the next message shows. The client already had it when it pressed the key
    /// that the server echoes, so for a MoveToState that is its echo's.
    fn rate_now(&self) -> Option<f32> {
        let next = self.ahead.iter().next()?;
        if next.keys().is_none() {
            return self.echoed_rate(next);
        }
        self.session()
            .skip(1)
            .take_while(|later| later.time - next.time <= ECHO_DELAY)
            .take_while(|later| later.keys().is_none())
            .find_map(|later| self.echoed_rate(later))
    }

    fn echoed_rate(&self, timed: &TimedMessage) -> Option<f32> {
        let (id, motion) = timed.motion()?;
        let MovementKind::State(state) = &motion.movement.kind else {
            return None;
        };
        let is_echo = Some(id) == self.player && motion.autonomous;
        let (forward, speed) = (state.motion.forward, state.motion.forward_speed);
        (is_echo && forward == MotionCommand::RUN_FORWARD && speed.is_normal() && speed > 0.0)
            .then_some(speed)
    }
}
