//! The counts kept while a recording is read.

use std::ops::RangeInclusive;

/// What a recording held, and what had to be passed over.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
    /// Whether the messages of several clients are interleaved.
    pub several_clients: bool,
}

impl Summary {
    /// A sentence for each thing that makes the result less than the whole truth.
    pub fn warnings(&self) -> Vec<String> {
        let counted = |count: u64, what: &str| (count > 0).then(|| format!("{what}: {count}"));
        [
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
                "the capture mixes the traffic of several clients; filter it down to one".to_owned()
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
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}
