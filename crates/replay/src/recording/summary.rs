//! The counts kept while a recording is read.

use std::fmt;
use std::ops::RangeInclusive;

use super::breaks::Span;
use super::message::{Direction, Recorded};

/// How many losses get a warning of their own. The rest are counted.
const LISTED_LOSSES: usize = 10;

/// Packets in a row that a capture lacks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loss {
    /// From the packet before them to the one that shows them missing.
    pub span: Span,
    /// Which way they went.
    pub direction: Direction,
    /// How many they are.
    pub packets: u64,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sender = match self.direction {
            Direction::ToServer => "client",
            Direction::ToClient => "server",
        };
        match self.packets {
            1 => write!(f, "a packet from the {sender} is missing")?,
            count => write!(f, "{count} packets from the {sender} are missing")?,
        }
        let Span { since, until } = self.span;
        write!(f, " between {since:.3} s and {until:.3} s")
    }
}

/// What a recording held, and what had to be passed over.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    /// A capture's packets, of any protocol.
    pub packets: u64,
    /// Those to or from a game port.
    pub game_packets: u64,
    /// Message fragments in them.
    pub fragments: u64,
    /// Fragments that had been seen before.
    pub repeated_fragments: u64,
    /// Whole messages of any kind.
    pub messages: u64,
    /// Those that bear on motion.
    pub motion_messages: u64,
    /// Game packets of which some part made no sense.
    pub damaged_packets: u64,
    /// Packets that were put back in order.
    pub late_packets: u64,
    /// Packets that the sequence numbers show to be missing.
    pub lost_packets: u64,
    /// The first few runs of those.
    pub losses: Vec<Loss>,
    /// A log's lines that are marked as following a loss.
    pub marked_losses: u64,
    /// The sessions after the first, other than a client's own new login.
    pub later_sessions: u64,
    /// When the first of those starts.
    pub second_session_at: Option<f64>,
    /// Messages of which some fragment never came.
    pub unfinished_messages: u64,
    /// Motion messages in a capture that did not decode.
    pub malformed_messages: u64,
    /// Where the first of those is, and what is wrong with it.
    pub first_malformed: Option<String>,
    /// Motion messages with an earlier time than the one before.
    pub backward_times: u64,
    /// The offset of the record in which the capture breaks off.
    pub cut_off_at: Option<usize>,
    /// A link type whose packets could not be read.
    pub unknown_link: Option<u16>,
    /// The game ports, if the capture ended with no packet on any of them.
    pub silent_ports: Option<RangeInclusive<u16>>,
    /// Whether a second client's traffic was passed over.
    pub several_clients: bool,
}

impl Summary {
    pub(super) fn note_message(&mut self, message: &Recorded) {
        self.messages += 1;
        if message.breaks.new_session {
            self.later_sessions += 1;
            self.second_session_at.get_or_insert(message.time);
        }
    }

    pub(super) fn note_loss(&mut self, loss: Loss) {
        self.lost_packets = self.lost_packets.saturating_add(loss.packets);
        if self.losses.len() < LISTED_LOSSES {
            self.losses.push(loss);
        }
    }

    /// A sentence for each thing that makes the result less than the whole truth.
    pub fn warnings(&self) -> Vec<String> {
        let counted = |count: u64, what: &str| (count > 0).then(|| format!("{what}: {count}"));
        let listed: u64 = self.losses.iter().map(|loss| loss.packets).sum();
        let others = [
            counted(self.lost_packets - listed, "more packets missing after those"),
            counted(self.marked_losses, "places where the log's capture lost messages"),
            self.second_session_at.map(|time| {
                let count = self.later_sessions + 1;
                format!(
                    "the recording holds {count} sessions, which are played in turn; the second starts at {time:.3} s"
                )
            }),
            self.cut_off_at.map(|offset| {
                format!("the capture is cut off at byte {offset}; what came before was read")
            }),
            self.unknown_link.map(|link| {
                format!("packets of link type {link} cannot be read, and were skipped")
            }),
            self.silent_ports.as_ref().map(|ports| {
                let (low, high) = (ports.start(), ports.end());
                format!("no packet uses UDP ports {low}-{high}; name the server's with --ports")
            }),
            self.several_clients.then(|| {
                "the capture mixes several clients, and only the first was read; filter it to read another".to_owned()
            }),
            counted(
                self.damaged_packets,
                "damaged packets skipped in whole or part",
            ),
            counted(
                self.unfinished_messages,
                "messages dropped for want of a fragment",
            ),
            self.first_malformed.as_ref().map(|first| {
                let count = self.malformed_messages;
                format!("malformed motion messages skipped: {count}, the first in {first}")
            }),
            counted(
                self.backward_times,
                "messages dated earlier than the one before",
            ),
        ];
        let losses = self.losses.iter().map(Loss::to_string);
        losses.chain(others.into_iter().flatten()).collect()
    }
}
