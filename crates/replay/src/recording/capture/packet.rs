//! The game's packet header and the fragments after it (wire.md 9.3, 9.4).

use byteorder::{ByteOrder, LE};

const HEADER_BYTES: usize = 20;
const FRAGMENT_HEADER_BYTES: usize = 16;

const RESENT: u32 = 0x1;
const KEYED_CHECKSUM: u32 = 0x2;
const FRAGMENTS: u32 = 0x4;
const ACKNOWLEDGE: u32 = 0x4000;
const LOGIN_REQUEST: u32 = 0x1_0000;
const CONNECT_REQUEST: u32 = 0x4_0000;

/// A packet, or the rest of one, that makes no sense.
pub(super) struct Damaged;

pub(super) struct Packet<'a> {
    sequence: u32,
    flags: u32,
    /// Whether its size is the one that its header gives, as no other protocol's would be.
    fits: bool,
    rest: &'a [u8],
}

/// Whose sequence number a packet carries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Numbered {
    Own,
    /// That of the last packet sent, as a bare acknowledgement does.
    Last,
    /// Either of those, or none.
    Unsure,
}

/// The flags and the bytes after the header, of a packet that has fragments.
pub(super) struct Body(Option<(u32, Vec<u8>)>);

pub(super) struct Fragments<'a> {
    rest: &'a [u8],
}

#[derive(Clone, Copy)]
pub(super) struct Fragment<'a> {
    pub(super) message_id: u64,
    pub(super) count: u16,
    pub(super) index: u16,
    pub(super) bytes: &'a [u8],
}

impl<'a> Packet<'a> {
    pub(super) fn parse(payload: &'a [u8]) -> Result<Self, Damaged> {
        let (header, body) = payload.split_at_checked(HEADER_BYTES).ok_or(Damaged)?;
        let size = usize::from(LE::read_u16(&header[16..]));
        Ok(Self {
            sequence: LE::read_u32(header),
            flags: LE::read_u32(&header[4..]),
            fits: size == body.len(),
            rest: body.get(..size).unwrap_or(body),
        })
    }

    pub(super) fn sequence(&self) -> u64 {
        self.sequence.into()
    }

    pub(super) fn numbered(&self) -> Numbered {
        if !self.fits || self.starts_connection() {
            Numbered::Unsure
        } else if self.flags & (KEYED_CHECKSUM | FRAGMENTS) != 0 {
            Numbered::Own
        } else if self.flags == ACKNOWLEDGE {
            Numbered::Last
        } else {
            Numbered::Unsure
        }
    }

    pub(super) fn is_resent(&self) -> bool {
        self.flags & RESENT != 0
    }

    pub(super) fn starts_connection(&self) -> bool {
        self.flags & (LOGIN_REQUEST | CONNECT_REQUEST) != 0
    }

    pub(super) fn body(&self) -> Body {
        // A login request runs to the packet's end, and holds a password: it is never kept.
        let has_fragments = self.flags & (FRAGMENTS | LOGIN_REQUEST) == FRAGMENTS;
        Body(has_fragments.then(|| (self.flags, self.rest.to_vec())))
    }
}

impl Body {
    pub(super) fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |(_, bytes)| bytes.len())
    }

    /// Steps over the optional headers, which come in ascending order of flag.
    pub(super) fn fragments(&self) -> Result<Fragments<'_>, Damaged> {
        let Some((flags, bytes)) = &self.0 else {
            return Ok(Fragments { rest: &[] });
        };
        let mut rest = Fragments { rest: bytes };
        for flag in (0..u32::BITS)
            .map(|bit| 1 << bit)
            .filter(|f| flags & f != 0)
        {
            let bytes = match flag {
                RESENT | KEYED_CHECKSUM | FRAGMENTS | 0x400 | 0x8000 => 0,
                ACKNOWLEDGE | 0x200_0000 => 4,
                0x800_0000 => 6,
                0x100 | 0x2_0000 | 0x8_0000 | 0x10_0000 | 0x20_0000 | 0x40_0000 | 0x100_0000
                | 0x400_0000 => 8,
                0x200 => 16,
                0x800 | CONNECT_REQUEST => 32,
                0x1000 | 0x2000 => (LE::read_u32(rest.take(4)?) as usize).saturating_mul(4),
                _ => return Err(Damaged),
            };
            rest.take(bytes)?;
        }
        Ok(rest)
    }
}

impl<'a> Fragments<'a> {
    pub(super) fn next_fragment(&mut self) -> Result<Option<Fragment<'a>>, Damaged> {
        if self.rest.is_empty() {
            return Ok(None);
        }
        let header = self.take(FRAGMENT_HEADER_BYTES)?;
        let size = usize::from(LE::read_u16(&header[10..]));
        Ok(Some(Fragment {
            message_id: LE::read_u64(header),
            count: LE::read_u16(&header[8..]),
            index: LE::read_u16(&header[12..]),
            bytes: self.take(size.checked_sub(FRAGMENT_HEADER_BYTES).ok_or(Damaged)?)?,
        }))
    }

    fn take(&mut self, count: usize) -> Result<&'a [u8], Damaged> {
        self.rest.split_off(..count).ok_or(Damaged)
    }
}
