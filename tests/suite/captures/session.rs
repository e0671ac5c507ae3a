//! Sends a log's messages as numbered packets, which a test can lose, delay or repeat.

use replay::recording::{Direction, Recording, RecordingOptions};

use super::build::{CLIENT, Order, SERVER, ethernet, fragment, packet};

#[derive(Clone)]
pub(crate) struct Sent {
    pub(crate) time: f64,
    pub(crate) direction: Direction,
    pub(crate) payload: Vec<u8>,
    /// The last byte of the server's address.
    pub(crate) host: u8,
}

impl Sent {
    pub(crate) fn new(
        time: f64,
        direction: Direction,
        number: u32,
        flags: u32,
        body: &[u8],
    ) -> Self {
        let mut payload = packet(flags, body);
        payload[..4].copy_from_slice(&number.to_le_bytes());
        Self {
            time,
            direction,
            payload,
            host: 1,
        }
    }

    /// A packet with one whole message, whose id is its own number.
    pub(crate) fn message(time: f64, direction: Direction, number: u32, bytes: &[u8]) -> Self {
        Self::new(
            time,
            direction,
            number,
            0x6,
            &fragment(number.into(), 0, 1, bytes),
        )
    }

    pub(crate) fn resent_at(mut self, time: f64) -> Self {
        self.payload[4] |= 1;
        Self { time, ..self }
    }

    fn frame(&self) -> Vec<u8> {
        let (from, to, server_address_end) = match self.direction {
            Direction::ToServer => (CLIENT, SERVER, 33),
            Direction::ToClient => (SERVER, CLIENT, 29),
        };
        let mut frame = ethernet(from, to, &self.payload);
        frame[server_address_end] = self.host;
        frame
    }
}

/// A packet for each message of `log`, numbered from `first` each way, and `start` seconds later.
pub(crate) fn send(log: &[u8], first: u32, start: f64) -> Vec<Sent> {
    let mut recording = Recording::open(log, RecordingOptions::default()).unwrap();
    let mut numbers = [first.., first..];
    std::iter::from_fn(|| recording.next_recorded().unwrap())
        .map(|message| {
            let number = numbers[message.direction as usize].next().unwrap();
            Sent::message(
                start + message.time,
                message.direction,
                number,
                &message.bytes,
            )
        })
        .collect()
}

/// Each packet twice, as a host that forwards to a container sees them.
pub(crate) fn forwarded(packets: &[Sent]) -> Vec<Sent> {
    let both = |sent: &Sent| {
        let hosts = match sent.direction {
            Direction::ToServer => [1, 2],
            Direction::ToClient => [2, 1],
        };
        hosts.map(|host| Sent {
            host,
            ..sent.clone()
        })
    };
    packets.iter().flat_map(both).collect()
}

pub(crate) fn capture(packets: &[Sent]) -> Vec<u8> {
    let order = Order::Little;
    let mut file = [order.section(), order.interface(1, 6)].concat();
    for sent in packets {
        file.extend(order.timed(0, (sent.time * 1e6).round() as u64, &sent.frame()));
    }
    file
}
