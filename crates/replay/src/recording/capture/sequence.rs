//! What a packet's sequence number shows: a gap before it, its own lateness, or another session
//! (wire.md 9.6).

use std::collections::VecDeque;
use std::ops::Range;

use super::packet::{Numbered, Packet};
use crate::recording::message::Direction;

/// How long a missing packet is waited for, in seconds. A resend takes about one.
pub(super) const PATIENCE: f64 = 5.0;

/// How many gaps of one direction are remembered, to tell a late packet from another session's.
const REMEMBERED_GAPS: usize = 256;

/// How many packets the first one captured may have overtaken.
const OVERTAKEN: u64 = 32;

/// A connection that is silent for this many seconds has timed out.
const TIMEOUT: f64 = 60.0;

/// After such a silence, a jump of more packets than this is taken for another session.
const LONGEST_LOSS: u64 = 100;

/// The sequence numbers that a packet has skipped.
#[derive(Clone)]
pub(super) struct Gap {
    pub(super) missing: Range<u64>,
    /// The time of the packet before them; `None` if they lie before the capture's start.
    pub(super) since: Option<f64>,
}

pub(super) enum Turn {
    /// It is the next, or shows nothing new.
    Plain,
    After(Gap),
    /// It belongs in a gap.
    Late,
    /// Its number cannot be this session's.
    Foreign,
}

/// One direction's numbers.
struct Stream {
    /// The first number captured, and when.
    start: (u64, f64),
    highest: u64,
    /// When everything up to `highest` was last known to be all that had been sent.
    time: f64,
    gaps: VecDeque<Range<u64>>,
}

/// One connection's numbers.
#[derive(Default)]
pub(super) struct Sequences {
    to_server: Option<Stream>,
    to_client: Option<Stream>,
    heard_at: Option<f64>,
}

impl Sequences {
    /// `repeated` says that the very same packet has just been seen.
    pub(super) fn follow(
        &mut self,
        packet: &Packet,
        direction: Direction,
        time: f64,
        repeated: bool,
    ) -> Turn {
        let silence = time - self.heard_at.replace(time).unwrap_or(time);
        let interrupted = !(-PATIENCE..=TIMEOUT).contains(&silence);
        let stream = match direction {
            Direction::ToServer => &mut self.to_server,
            Direction::ToClient => &mut self.to_client,
        };
        let (number, numbered) = (packet.sequence(), packet.numbered());
        let Some(stream) = stream else {
            // A resent packet is an old one, so it does not tell where the numbers stand.
            if numbered != Numbered::Own || packet.is_resent() {
                return Turn::Plain;
            }
            *stream = Some(Stream {
                start: (number, time),
                highest: number,
                time,
                gaps: VecDeque::new(),
            });
            let missing = number.saturating_sub(OVERTAKEN)..number;
            return Turn::After(Gap {
                missing,
                since: None,
            });
        };
        let ahead = number.checked_sub(stream.highest);
        match (numbered, ahead) {
            (Numbered::Unsure, Some(1)) => stream.advance(number, number, time),
            (Numbered::Unsure, _) if stream.awaits(number, time) => Turn::Late,
            (Numbered::Unsure, _) => Turn::Plain,
            (_, Some(jump)) if interrupted && jump > LONGEST_LOSS => Turn::Foreign,
            (Numbered::Last, Some(_)) => stream.advance(number, number + 1, time),
            (Numbered::Own, Some(1..)) => stream.advance(number, number, time),
            (Numbered::Own, _) if stream.awaits(number, time) && !interrupted => Turn::Late,
            (_, None) if interrupted => Turn::Foreign,
            (Numbered::Own, None) if !repeated && !packet.is_resent() => Turn::Foreign,
            (Numbered::Own | Numbered::Last, _) => Turn::Plain,
        }
    }
}

impl Stream {
    /// Everything up to `highest` has been sent, and what lies before `unseen_end` was not seen.
    fn advance(&mut self, highest: u64, unseen_end: u64, time: f64) -> Turn {
        let (missing, since) = (self.highest + 1..unseen_end, Some(self.time));
        (self.highest, self.time) = (highest, time);
        if missing.is_empty() {
            return Turn::Plain;
        }
        if self.gaps.len() == REMEMBERED_GAPS {
            self.gaps.pop_front();
        }
        self.gaps.push_back(missing.clone());
        Turn::After(Gap { missing, since })
    }

    fn awaits(&self, number: u64, time: f64) -> bool {
        let (first, started) = self.start;
        let overtaken = first.saturating_sub(OVERTAKEN)..first;
        (overtaken.contains(&number) && (time - started).abs() <= PATIENCE)
            || self.gaps.iter().any(|gap| gap.contains(&number))
    }
}
