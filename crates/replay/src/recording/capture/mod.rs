//! Lifts whole messages out of a packet capture (wire.md 9), a layer to each module.

mod connections;
mod datagram;
mod file;
mod packet;
mod reassembly;

use std::collections::VecDeque;
use std::io::Read;
use std::net::SocketAddrV4;
use std::ops::RangeInclusive;

pub use file::MAX_CAPTURE_RECORD_BYTES;
pub(super) use file::recognises;
pub use reassembly::MAX_UNFINISHED_BYTES;

use super::{Place, Recorded, RecordingError, Summary};
use connections::Connections;
use datagram::Datagram;
use file::{CaptureFile, Frame, Step};
use packet::{Damaged, Packet};
use reassembly::Reassembly;

pub(super) struct Capture<'a> {
    file: CaptureFile<'a>,
    traffic: Traffic,
    ended: bool,
}

/// Everything above the file's own format.
struct Traffic {
    connections: Connections,
    reassembly: Reassembly,
    /// The messages that the last packet completed.
    ready: VecDeque<Recorded>,
    /// The last two clients to have a message, the latest first.
    clients: [Option<SocketAddrV4>; 2],
}

impl<'a> Capture<'a> {
    pub(super) fn open(
        head: Vec<u8>,
        rest: impl Read + 'a,
        ports: RangeInclusive<u16>,
    ) -> Result<Self, RecordingError> {
        Ok(Self {
            file: CaptureFile::open(head, rest)?,
            traffic: Traffic {
                connections: Connections::new(ports),
                reassembly: Reassembly::new(),
                ready: VecDeque::new(),
                clients: [None; 2],
            },
            ended: false,
        })
    }

    pub(super) fn next_message(
        &mut self,
        summary: &mut Summary,
    ) -> Result<Option<Recorded>, RecordingError> {
        let traffic = &mut self.traffic;
        while traffic.ready.is_empty() && !self.ended {
            let step = self.file.step(|frame| {
                summary.packets += 1;
                if let Err(Damaged) = traffic.receive(frame, summary) {
                    summary.damaged_packets += 1;
                }
            })?;
            if let Step::End { cut_off_at } = step {
                self.ended = true;
                summary.cut_off_at = cut_off_at;
                summary.unfinished_messages += traffic.reassembly.unfinished() as u64;
                if summary.game_packets == 0 {
                    summary.silent_ports = Some(traffic.connections.ports().clone());
                }
            }
        }
        Ok(traffic.ready.pop_front())
    }
}

impl Traffic {
    fn receive(&mut self, frame: Frame, summary: &mut Summary) -> Result<(), Damaged> {
        let Ok(datagram) = Datagram::parse(frame.link_type, frame.bytes) else {
            summary.unknown_link = Some(frame.link_type);
            return Ok(());
        };
        let Some(datagram) = datagram else {
            return Ok(());
        };
        let Some((ends, direction)) = self.connections.classify(&datagram) else {
            return Ok(());
        };
        summary.game_packets += 1;
        let mut packet = Packet::parse(datagram.payload)?;
        let connection = self.connections.number(ends, packet.starts_connection());
        packet.skip_to_fragments()?;

        let mut outcome = Ok(());
        while let Some(fragment) = packet.next_fragment()? {
            summary.fragments += 1;
            match self
                .reassembly
                .add(connection, direction, fragment, summary)
            {
                Ok(Some(bytes)) => {
                    self.note_client(ends.client, summary);
                    self.ready.push_back(Recorded {
                        time: frame.time,
                        direction,
                        place: Place::Packet(summary.packets),
                        bytes,
                    });
                }
                Ok(None) => {}
                Err(damaged) => outcome = Err(damaged),
            }
        }
        outcome
    }

    /// One client after another is an ordinary session. A return to the one before is a mixture.
    fn note_client(&mut self, client: SocketAddrV4, summary: &mut Summary) {
        let [latest, earlier] = self.clients;
        if latest != Some(client) {
            summary.several_clients |= earlier == Some(client);
            self.clients = [Some(client), latest];
        }
    }
}
