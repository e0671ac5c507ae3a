//! Holds packets back for a while, so that a late one can be put in its place (wire.md 9.6).

use std::collections::VecDeque;
use std::net::SocketAddrV4;

use super::packet::Body;
use super::sequence::{Gap, PATIENCE};
use crate::recording::breaks::{Breaks, Span};
use crate::recording::message::Direction;

/// The most memory that is held back; past it, the oldest packet waits no longer.
const MAX_HELD_BYTES: usize = 8 << 20;

/// The least that a packet is charged, which bounds the search for a late one's place.
const LEAST_CHARGE: usize = 2048;

pub(super) struct Held {
    pub(super) connection: u64,
    pub(super) client: SocketAddrV4,
    pub(super) direction: Direction,
    pub(super) time: f64,
    /// Its place in the file, from 1.
    pub(super) number: u64,
    pub(super) body: Body,
    /// What is still missing just before it.
    pub(super) gap: Option<Gap>,
    pub(super) breaks: Breaks,
}

impl Held {
    fn charge(&self) -> usize {
        self.body.len().max(LEAST_CHARGE)
    }

    fn is_of_stream(&self, other: &Self) -> bool {
        (self.connection, self.direction) == (other.connection, other.direction)
    }
}

#[derive(Default)]
pub(super) struct Queue {
    packets: VecDeque<Held>,
    charged: usize,
    /// The time of the last packet to come.
    now: f64,
}

impl Queue {
    pub(super) fn push(&mut self, packet: Held) {
        self.insert(self.packets.len(), packet);
    }

    /// Puts a packet in the gap that it left, and says whether that gap was still open.
    pub(super) fn put_back(&mut self, mut late: Held, sequence: u64) -> bool {
        let place = self.packets.iter_mut().enumerate().find_map(|(at, next)| {
            let (time, is_same) = (next.time, next.is_of_stream(&late));
            let gap = next.gap.as_mut().filter(|_| is_same)?;
            gap.missing.contains(&sequence).then_some((at, time, gap))
        });
        let Some((mut at, overtaken_at, gap)) = place else {
            self.push(late);
            return false;
        };
        late.gap = Some(Gap {
            missing: gap.missing.start..sequence,
            since: gap.since,
        });
        gap.missing.start = sequence + 1;
        let came_at = late.time;
        if came_at > overtaken_at {
            // It was sent before the packet that overtook it; how long before is not known.
            late.time = overtaken_at;
            let span = Span::from([gap.since.unwrap_or(overtaken_at), came_at]);
            late.breaks.late = (late.body.len() > 0).then_some(span);
        }
        let is_later = |other: &Held| other.time > late.time && !other.is_of_stream(&late);
        while at > 0 && is_later(&self.packets[at - 1]) {
            at -= 1;
        }
        self.insert(at, late);
        self.now = came_at;
        true
    }

    fn insert(&mut self, at: usize, packet: Held) {
        self.now = packet.time;
        self.charged += packet.charge();
        self.packets.insert(at, packet);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Held> {
        self.packets.iter()
    }

    /// The oldest packet, once it has waited long enough or no more will come.
    pub(super) fn pop(&mut self, ended: bool) -> Option<Held> {
        let waited = (self.now - self.packets.front()?.time).abs();
        if !ended && waited <= PATIENCE && self.charged <= MAX_HELD_BYTES {
            return None;
        }
        let packet = self.packets.pop_front()?;
        self.charged -= packet.charge();
        Some(packet)
    }
}
