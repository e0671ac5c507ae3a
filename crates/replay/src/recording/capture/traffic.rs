//! From a capture's frames to its messages: each once, in order, with what is missing marked.

use std::collections::VecDeque;
use std::mem;
use std::net::SocketAddrV4;
use std::ops::RangeInclusive;

use super::connections::Connections;
use super::copies::{Copies, Sighting};
use super::datagram::Datagram;
use super::file::Frame;
use super::packet::{Damaged, Numbered, Packet};
use super::queue::{Held, Queue};
use super::reassembly::Reassembly;
use super::sequence::{Gap, Turn};
use crate::recording::breaks::{Breaks, Span};
use crate::recording::message::{Direction, Place, Recorded};
use crate::recording::summary::{Loss, Summary};

pub(super) struct Traffic {
    connections: Connections,
    copies: Copies,
    queue: Queue,
    reassembly: Reassembly,
    /// The messages that the last packet completed.
    ready: VecDeque<Recorded>,
    /// What has been found since the last message.
    breaks: Breaks,
    /// The client that had the last message.
    client: Option<SocketAddrV4>,
    /// The last client whose own packet was read.
    last_to_send: Option<SocketAddrV4>,
}

impl Traffic {
    pub(super) fn new(ports: RangeInclusive<u16>) -> Self {
        Self {
            connections: Connections::new(ports),
            copies: Copies::new(),
            queue: Queue::default(),
            reassembly: Reassembly::new(),
            ready: VecDeque::new(),
            breaks: Breaks::default(),
            client: None,
            last_to_send: None,
        }
    }

    pub(super) fn receive(&mut self, frame: Frame, summary: &mut Summary) {
        summary.packets += 1;
        let Ok(datagram) = Datagram::parse(frame.link_type, frame.bytes) else {
            summary.unknown_link = Some(frame.link_type);
            return;
        };
        let Some(datagram) = datagram else {
            return;
        };
        let Some((ends, direction)) = self.connections.classify(&datagram) else {
            return;
        };
        summary.game_packets += 1;
        let Ok(packet) = Packet::parse(datagram.payload) else {
            summary.damaged_packets += 1;
            return;
        };
        let sighting = self.copies.sight(datagram.payload, ends, frame.time);
        if let Sighting::Forwarded(original) = sighting {
            // Two clients may well send the same bare acknowledgement, but no more than that.
            if packet.numbered() == Numbered::Own {
                self.connections.join(ends, original);
            }
            return;
        }
        let repeated = sighting == Sighting::Repeated;
        let mut connection = self.connections.between(ends, packet.starts_connection());
        let mut turn = (connection.sequences).follow(&packet, direction, frame.time, repeated);
        let new_session = matches!(turn, Turn::Foreign);
        if new_session {
            self.copies.keep_only_the_latest();
            connection = self.connections.between(ends, true);
            turn = (connection.sequences).follow(&packet, direction, frame.time, repeated);
        }
        let held = Held {
            connection: connection.number,
            client: connection.client,
            direction,
            time: frame.time,
            number: summary.packets,
            body: packet.body(),
            gap: None,
            breaks: Breaks {
                new_session,
                ..Breaks::default()
            },
        };
        match turn {
            Turn::Plain | Turn::Foreign => self.queue.push(held),
            Turn::After(gap) => self.queue.push(Held {
                gap: Some(gap),
                ..held
            }),
            Turn::Late => {
                summary.late_packets += u64::from(self.queue.put_back(held, packet.sequence()));
            }
        }
    }

    /// The next message that is due; with `ended`, any that is left.
    pub(super) fn next_message(&mut self, ended: bool, summary: &mut Summary) -> Option<Recorded> {
        while self.ready.is_empty() {
            let packet = self.queue.pop(ended)?;
            if self.is_of_another_client(&packet) {
                summary.several_clients |= packet.body.len() > 0;
                continue;
            }
            if packet.direction == Direction::ToServer {
                self.last_to_send = Some(packet.client);
            }
            self.breaks.add(packet.breaks);
            if let Some(Gap {
                missing,
                since: Some(since),
            }) = &packet.gap
                && !missing.is_empty()
            {
                let span = Span::from([*since, packet.time]);
                self.breaks.add(Breaks::lost(span));
                summary.note_loss(Loss {
                    span,
                    direction: packet.direction,
                    packets: missing.end - missing.start,
                });
            }
            if let Err(Damaged) = self.unpack(&packet, summary) {
                summary.damaged_packets += 1;
                self.breaks.add(Breaks::lost([packet.time; 2].into()));
            }
        }
        self.ready.pop_front()
    }

    /// Two clients' messages in one world would be nonsense, so one is followed while it lasts.
    fn is_of_another_client(&self, packet: &Held) -> bool {
        let Some(client) = self.client.filter(|&client| client != packet.client) else {
            return false;
        };
        // A server goes on sending to a client that has crashed, so only the client's own packets
        // show that it lasts, in a capture that has any.
        let sends = self.last_to_send == Some(client);
        let mut later = self.queue.iter();
        later.any(|held| held.client == client && (held.direction == Direction::ToServer || !sends))
    }

    /// Counts what only the end of the capture shows.
    pub(super) fn close(&mut self, summary: &mut Summary) {
        summary.unfinished_messages += self.reassembly.drop_unfinished() as u64;
        if summary.game_packets == 0 {
            summary.silent_ports = Some(self.connections.ports().clone());
        }
    }

    fn unpack(&mut self, packet: &Held, summary: &mut Summary) -> Result<(), Damaged> {
        let (connection, direction) = (packet.connection, packet.direction);
        let mut fragments = packet.body.fragments()?;
        let mut outcome = Ok(());
        while let Some(fragment) = fragments.next_fragment()? {
            summary.fragments += 1;
            match (self.reassembly).add(connection, direction, fragment, summary) {
                Ok(Some(bytes)) => {
                    let before = self.client.replace(packet.client);
                    self.breaks.new_session |= before.is_some_and(|old| old != packet.client);
                    self.ready.push_back(Recorded {
                        time: packet.time,
                        direction,
                        place: Place::Packet(packet.number),
                        breaks: mem::take(&mut self.breaks),
                        bytes,
                    });
                }
                Ok(None) => {}
                Err(damaged) => outcome = Err(damaged),
            }
        }
        outcome
    }
}
