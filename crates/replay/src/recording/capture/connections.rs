//! Which end of a datagram is the server, and which connection it belongs to (wire.md 9.2, 9.5).

use std::net::SocketAddrV4;
use std::num::NonZero;
use std::ops::RangeInclusive;

use lru::LruCache;

use super::datagram::Datagram;
use super::sequence::Sequences;
use crate::recording::message::Direction;

/// The most connections remembered; the idlest is forgotten. One client has two or three.
const MAX_CONNECTIONS: NonZero<usize> = NonZero::new(4096).unwrap();

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Ends {
    client: SocketAddrV4,
    server: SocketAddrV4,
}

pub(super) struct Connection {
    pub(super) number: u64,
    pub(super) client: SocketAddrV4,
    pub(super) sequences: Sequences,
}

pub(super) struct Connections {
    ports: RangeInclusive<u16>,
    /// For each pair of ends, those under which its connection was first seen.
    addresses: LruCache<Ends, Ends>,
    open: LruCache<Ends, Connection>,
    started: u64,
}

impl Connections {
    pub(super) fn new(ports: RangeInclusive<u16>) -> Self {
        Self {
            ports,
            addresses: LruCache::new(MAX_CONNECTIONS),
            open: LruCache::new(MAX_CONNECTIONS),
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

    /// The connection between `ends`. It is a new one if `restart` is set, so that the sequence
    /// numbers and message ids of the old one mean nothing.
    pub(super) fn between(&mut self, ends: Ends, restart: bool) -> &mut Connection {
        let first_ends = self.first_ends(ends);
        if restart {
            self.open.pop(&first_ends);
        }
        self.open.get_or_insert_mut(first_ends, || {
            self.started += 1;
            Connection {
                number: self.started,
                client: first_ends.client,
                sequences: Sequences::default(),
            }
        })
    }

    /// Takes `copy` for other addresses of the connection between `original`.
    pub(super) fn join(&mut self, copy: Ends, original: Ends) {
        let (copy, first_ends) = (self.known(copy), self.first_ends(original));
        self.addresses.put(copy, first_ends);
    }

    fn first_ends(&mut self, ends: Ends) -> Ends {
        let ends = self.known(ends);
        *self.addresses.get_or_insert(ends, || ends)
    }

    /// ACE serves one connection from a port and the next one up.
    fn known(&self, ends: Ends) -> Ends {
        [0, -1, 1]
            .into_iter()
            .map(|shift| {
                let port = ends.server.port().wrapping_add_signed(shift);
                let server = SocketAddrV4::new(*ends.server.ip(), port);
                Ends { server, ..ends }
            })
            .find(|known| self.addresses.contains(known))
            .unwrap_or(ends)
    }
}
