//! Builds captures from the layouts of wire.md 9.

pub(super) const SERVER: u16 = 9000;
pub(super) const CLIENT: u16 = 12345;

pub(super) fn hex(text: &str) -> Vec<u8> {
    replay::parse_hex(text).unwrap()
}

pub(super) fn fragment(id: u64, index: u16, count: u16, bytes: &[u8]) -> Vec<u8> {
    let header = [count, 16 + bytes.len() as u16, index, 10].map(u16::to_le_bytes);
    [&id.to_le_bytes(), header.as_flattened(), bytes].concat()
}

/// A game packet. `body` is its optional headers and then its fragments.
pub(super) fn packet(flags: u32, body: &[u8]) -> Vec<u8> {
    let header = [1, flags, 0, 0, body.len() as u32].map(u32::to_le_bytes);
    [header.as_flattened(), body].concat()
}

/// A game packet with one whole message.
pub(super) fn single(id: u64, message: &[u8]) -> Vec<u8> {
    packet(0x4, &fragment(id, 0, 1, message))
}

/// IPv4 and UDP as the game's loggers write them: no IP length, and no checksums.
pub(super) fn ip(from: u16, to: u16, payload: &[u8]) -> Vec<u8> {
    let ip = hex("45 00 0000 0000 0000 40 11 0000 7F000001 7F000001");
    let udp = [from, to, 8 + payload.len() as u16, 0].map(u16::to_be_bytes);
    [&ip, udp.as_flattened(), payload].concat()
}

pub(super) fn ethernet(from: u16, to: u16, payload: &[u8]) -> Vec<u8> {
    [&[0; 12][..], &[8, 0], &ip(from, to, payload)].concat()
}

pub(super) fn from_server(payload: &[u8]) -> Vec<u8> {
    ethernet(SERVER, CLIENT, payload)
}

/// A file's byte order.
#[derive(Clone, Copy)]
pub(super) enum Order {
    Little,
    Big,
}

impl Order {
    fn words(self, words: &[u32]) -> Vec<u8> {
        let bytes = match self {
            Self::Little => u32::to_le_bytes,
            Self::Big => u32::to_be_bytes,
        };
        words.iter().copied().flat_map(bytes).collect()
    }

    /// The word that is written as these two `u16`, in this order.
    fn pair(self, first: u32, second: u32) -> u32 {
        match self {
            Self::Little => second << 16 | first,
            Self::Big => first << 16 | second,
        }
    }

    /// A pcap whose frame n has the time 1,700,000,000 + n seconds and a fraction of 250,000 n.
    pub(super) fn pcap(self, magic: u32, link_type: u32, frames: &[Vec<u8>]) -> Vec<u8> {
        let mut file = self.words(&[magic, self.pair(2, 4), 0, 0, 0xFFFF, link_type]);
        for (frame, n) in frames.iter().zip(0..) {
            let length = frame.len() as u32;
            file.extend(self.words(&[1_700_000_000 + n, 250_000 * (n % 4), length, length]));
            file.extend(frame);
        }
        file
    }

    pub(super) fn block(self, kind: u32, words: &[u32], data: &[u8]) -> Vec<u8> {
        let mut body = [&self.words(words), data].concat();
        body.resize(body.len().next_multiple_of(4), 0);
        let length = body.len() as u32 + 12;
        [self.words(&[kind, length]), body, self.words(&[length])].concat()
    }

    pub(super) fn section(self) -> Vec<u8> {
        self.block(0x0A0D_0D0A, &[0x1A2B_3C4D, self.pair(1, 0), !0, !0], &[])
    }

    pub(super) fn interface(self, link_type: u32, resolution: u8) -> Vec<u8> {
        let words = [self.pair(link_type, 0), 0xFFFF, self.pair(9, 1)];
        self.block(1, &words, &[resolution, 0, 0, 0, 0, 0, 0, 0])
    }

    pub(super) fn timed(self, interface: u32, ticks: u64, frame: &[u8]) -> Vec<u8> {
        let (high, low, length) = ((ticks >> 32) as u32, ticks as u32, frame.len() as u32);
        self.block(6, &[interface, high, low, length, length], frame)
    }
}

pub(super) fn pcap(frames: &[Vec<u8>]) -> Vec<u8> {
    Order::Little.pcap(0xA1B2_C3D4, 1, frames)
}
