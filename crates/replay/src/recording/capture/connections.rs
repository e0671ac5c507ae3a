//! Which end of a datagram is the server, and which connection it belongs to (wire.md 9.2, 9.5).

use std::net::SocketAddrV4;
use std::num::NonZero;
use std::ops::RangeInclusive;

use lru::LruCache;

use super::datagram::Datagram;
use crate::recording::Direction;

/// The most connections remembered; the idlest is forgotten. One client has two or three.
const MAX_CONNECTIONS: NonZero<usize> = NonZero::new(4096).unwrap();

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Ends {
    pub(super) client: SocketAddrV4,
    server: SocketAddrV4,
}

pub(super) struct Connections {
    ports: RangeInclusive<u16>,
    numbers: LruCache<Ends, u64>,
    started: u64,
}

impl Connections {
    pub(super) fn new(ports: RangeInclusive<u16>) -> Self {
        Self {
            ports,
            numbers: LruCache::new(MAX_CONNECTIONS),
            started: 0,
        }
    }

    pub(super) fn ports(&self) -> &RangeInclusive<u16> {
        &self.ports
    }

    /// The datagram's ends and direction, if it uses a game port. If both its ports are game
    /// ports, the lower is the server's.
    pub(super) fn classify(&self, datagram: &Datagram) -> Option<(Ends, Direction)> {
        let (from, to) = (datagram.source, datagram.destination);
        let (client, server, direction) = [
            (from, to, Direction::ToServer),
            (to, from, Direction::ToClient),
        ]
        .into_iter()
        .filter(|(_, server, _)| self.ports.contains(&server.port()))
        .min_by_key(|(_, server, _)| (server.port(), *server.ip()))?;
        Some((Ends { client, server }, direction))
    }

    /// A number for the connection between `ends`. It is a new one if `restart` is set, so that
    /// the message ids of the old connection mean nothing.
    pub(super) fn number(&mut self, ends: Ends, restart: bool) -> u64 {
        // ACE serves one connection from a port and the next one up.
        let ends = [0, -1, 1]
            .into_iter()
            .map(|shift| {
                let port = ends.server.port().wrapping_add_signed(shift);
                let server = SocketAddrV4::new(*ends.server.ip(), port);
                Ends { server, ..ends }
            })
            .find(|known| self.numbers.contains(known))
            .unwrap_or(ends);
        match self.numbers.get(&ends) {
            Some(&number) if !restart => number,
            _ => {
                self.started += 1;
                self.numbers.put(ends, self.started);
                self.started
            }
        }
    }
}
