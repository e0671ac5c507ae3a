//! The link, IP and UDP layers (wire.md 9.2).

use std::net::SocketAddrV4;

use etherparse::{EtherType, LaxNetSlice, LaxSlicedPacket, TransportSlice};

/// The address family that a loopback header gives for IPv4, in each byte order.
const LOOPBACK_IPV4: [[u8; 4]; 2] = [[2, 0, 0, 0], [0, 0, 0, 2]];

pub(super) struct UnknownLink;

pub(super) struct Datagram<'a> {
    pub(super) source: SocketAddrV4,
    pub(super) destination: SocketAddrV4,
    pub(super) payload: &'a [u8],
}

impl<'a> Datagram<'a> {
    /// The frame's datagram, or `None` if it holds anything but whole UDP over IPv4.
    ///
    /// The parsers are the lax ones because the game's packet loggers write an IP length of 0.
    pub(super) fn parse(link_type: u16, frame: &'a [u8]) -> Result<Option<Self>, UnknownLink> {
        let cooked = |type_at: usize, header_bytes: usize| {
            let ether_type = u16::from_be_bytes(*frame.get(type_at..)?.first_chunk()?);
            let rest = frame.get(header_bytes..)?;
            Some(LaxSlicedPacket::from_ether_type(
                EtherType(ether_type),
                rest,
            ))
        };
        let layers = match link_type {
            1 => LaxSlicedPacket::from_ethernet(frame).ok(),
            0 | 108 => frame
                .split_first_chunk()
                .filter(|(family, _)| LOOPBACK_IPV4.contains(family))
                .and_then(|(_, rest)| LaxSlicedPacket::from_ip(rest).ok()),
            101 | 228 => LaxSlicedPacket::from_ip(frame).ok(),
            113 => cooked(14, 16),
            276 => cooked(0, 20),
            _ => return Err(UnknownLink),
        };
        Ok(match layers.map(|layers| (layers.net, layers.transport)) {
            Some((Some(LaxNetSlice::Ipv4(ip)), Some(TransportSlice::Udp(udp)))) => {
                let ip = ip.header();
                Some(Self {
                    source: SocketAddrV4::new(ip.source_addr(), udp.source_port()),
                    destination: SocketAddrV4::new(ip.destination_addr(), udp.destination_port()),
                    payload: udp.payload(),
                })
            }
            _ => None,
        })
    }
}
