//! The game's packet header and the fragments after it (wire.md 9.3, 9.4).

use byteorder::{ByteOrder, LE};

const HEADER_BYTES: usize = 20;
const FRAGMENT_HEADER_BYTES: usize = 16;

const FRAGMENTS: u32 = 0x4;
const LOGIN_REQUEST: u32 = 0x1_0000;
const CONNECT_REQUEST: u32 = 0x4_0000;

/// A packet, or the rest of one, that makes no sense.
pub(super) struct Damaged;

pub(super) struct Packet<'a> {
    flags: u32,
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
            flags: LE::read_u32(&header[4..]),
            rest: body.get(..size).unwrap_or(body),
        })
    }

    pub(super) fn starts_connection(&self) -> bool {
        self.flags & (LOGIN_REQUEST | CONNECT_REQUEST) != 0
    }

    /// Steps over the optional headers, which come in ascending order of flag.
    pub(super) fn skip_to_fragments(&mut self) -> Result<(), Damaged> {
        // A login request runs to the packet's end, and holds a password: it is never looked at.
        if self.flags & (FRAGMENTS | LOGIN_REQUEST) != FRAGMENTS {
            self.rest = &[];
            return Ok(());
        }
        let flags = self.flags;
        for flag in (0..u32::BITS)
            .map(|bit| 1 << bit)
            .filter(|f| flags & f != 0)
        {
            let bytes = match flag {
                0x1 | 0x2 | FRAGMENTS | 0x400 | 0x8000 => 0,
                0x4000 | 0x200_0000 => 4,
                0x800_0000 => 6,
                0x100 | 0x2_0000 | 0x8_0000 | 0x10_0000 | 0x20_0000 | 0x40_0000 | 0x100_0000
                | 0x400_0000 => 8,
                0x200 => 16,
                0x800 | CONNECT_REQUEST => 32,
                0x1000 | 0x2000 => (LE::read_u32(self.take(4)?) as usize).saturating_mul(4),
                _ => return Err(Damaged),
            };
            self.take(bytes)?;
        }
        Ok(())
    }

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
