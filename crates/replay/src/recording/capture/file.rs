//! The pcap and pcapng formats (wire.md 9.1): from a file to timed link-layer frames.

use std::cell::Cell;
use std::io::{self, Cursor, Read};
use std::rc::Rc;

use pcap_parser::traits::{PcapNGPacketBlock, PcapReaderIterator};
use pcap_parser::{Block, LegacyPcapReader, PcapBlockOwned, PcapError, PcapNGReader};

use crate::recording::error::RecordingError;
use crate::recording::message::MAX_TIME;

/// The longest record of a capture that is read, in bytes.
///
/// Sniffers cut packets at 256 KiB, and the game's are under 500 bytes.
pub const MAX_CAPTURE_RECORD_BYTES: usize = 1 << 20;

/// The most interfaces in one section of a pcapng file. A real one has a handful.
const MAX_INTERFACES: usize = 1 << 16;

const PCAPNG_MAGIC: [u8; 4] = [0x0A, 0x0D, 0x0D, 0x0A];
const PCAP_MAGICS: [u32; 2] = [0xA1B2_C3D4, 0xA1B2_3C4D];

const NANOS_PER_SECOND: u128 = 1_000_000_000;

pub(crate) fn recognises(head: &[u8]) -> bool {
    head.first_chunk().is_some_and(|&magic| {
        magic == PCAPNG_MAGIC
            || PCAP_MAGICS.contains(&u32::from_le_bytes(magic))
            || PCAP_MAGICS.contains(&u32::from_be_bytes(magic))
    })
}

#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    /// Seconds from the first frame.
    pub(super) time: f64,
    pub(super) link_type: u16,
    pub(super) bytes: &'a [u8],
}

pub(super) enum Step {
    More,
    End { cut_off_at: Option<usize> },
}

#[derive(Clone, Copy)]
struct Interface {
    link_type: u16,
    ticks_per_second: u128,
}

pub(super) struct CaptureFile<'a> {
    reader: Box<dyn PcapReaderIterator + 'a>,
    section: Section,
    read_error: Rc<Cell<Option<io::Error>>>,
}

/// Keeps the cause of a failed read, which the parser throws away.
struct Source<R> {
    bytes: R,
    error: Rc<Cell<Option<io::Error>>>,
}

impl<R: Read> Read for Source<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer).map_err(|error| {
            let kind = error.kind();
            self.error.set(Some(error));
            kind.into()
        })
    }
}

/// What earlier records have said about later ones.
#[derive(Default)]
struct Section {
    interfaces: Vec<Interface>,
    first_nanos: Option<u128>,
    time: f64,
}

impl<'a> CaptureFile<'a> {
    /// `head` must hold the file's whole header, which the parser takes in one read.
    pub(super) fn open(head: Vec<u8>, rest: impl Read + 'a) -> Result<Self, RecordingError> {
        let is_pcapng = head.starts_with(&PCAPNG_MAGIC);
        let read_error = Rc::default();
        let source = Source {
            bytes: Cursor::new(head).chain(rest),
            error: Rc::clone(&read_error),
        };
        let reader: Result<Box<dyn PcapReaderIterator>, _> = if is_pcapng {
            PcapNGReader::new(MAX_CAPTURE_RECORD_BYTES, source).map(|r| Box::new(r) as _)
        } else {
            LegacyPcapReader::new(MAX_CAPTURE_RECORD_BYTES, source).map(|r| Box::new(r) as _)
        };
        Ok(Self {
            reader: reader.map_err(|_| fault(0, "the capture's header is cut off or damaged"))?,
            section: Section::default(),
            read_error,
        })
    }

    /// Reads one record, and shows `visit` its frame if it has one.
    pub(super) fn step(&mut self, visit: impl FnOnce(Frame)) -> Result<Step, RecordingError> {
        let offset = self.reader.consumed();
        let is_full = self.reader.data().len() == MAX_CAPTURE_RECORD_BYTES;
        match self.reader.next() {
            Ok((length, record)) => {
                let read = self.section.read(&record, visit);
                read.map_err(|cause| fault(offset, cause))?;
                self.reader.consume(length);
            }
            Err(PcapError::Eof) => return Ok(Step::End { cut_off_at: None }),
            Err(PcapError::UnexpectedEof) => {
                let cut_off_at = Some(offset);
                return Ok(Step::End { cut_off_at });
            }
            Err(PcapError::Incomplete(_)) if !is_full => {
                let refilled = self.reader.refill();
                if let Some(error) = self.read_error.take() {
                    return Err(error.into());
                }
                refilled.map_err(|_| fault(offset, "the file cannot be read"))?;
            }
            Err(PcapError::Incomplete(_) | PcapError::BufferTooSmall) => {
                let limit = MAX_CAPTURE_RECORD_BYTES >> 20;
                let cause = format!("a record is damaged, or longer than the limit of {limit} MiB");
                return Err(fault(offset, &cause));
            }
            Err(_) => return Err(fault(offset, "a record of the capture is damaged")),
        }
        Ok(Step::More)
    }
}

fn fault(offset: usize, cause: &str) -> RecordingError {
    RecordingError::Capture {
        offset,
        cause: cause.to_owned(),
    }
}

impl Section {
    fn read(
        &mut self,
        record: &PcapBlockOwned,
        visit: impl FnOnce(Frame),
    ) -> Result<(), &'static str> {
        match record {
            PcapBlockOwned::LegacyHeader(header) => {
                let digits = if header.is_nanosecond_precision() {
                    9
                } else {
                    6
                };
                self.add_interface(header.network.0, digits)?;
            }
            PcapBlockOwned::Legacy(packet) => {
                let interface = self.interface(0)?;
                let whole = u128::from(packet.ts_sec) * interface.ticks_per_second;
                let ticks = whole + u128::from(packet.ts_usec);
                visit(self.frame(interface, Some(ticks), packet.data)?);
            }
            PcapBlockOwned::NG(Block::SectionHeader(_)) => self.interfaces.clear(),
            PcapBlockOwned::NG(Block::InterfaceDescription(interface)) => {
                self.add_interface(interface.linktype.0, interface.if_tsresol)?;
            }
            PcapBlockOwned::NG(Block::EnhancedPacket(packet)) => {
                let interface = self.interface(packet.if_id)?;
                let ticks = u128::from(packet.ts_high) << 32 | u128::from(packet.ts_low);
                visit(self.frame(interface, Some(ticks), packet.packet_data())?);
            }
            PcapBlockOwned::NG(Block::SimplePacket(packet)) => {
                visit(self.frame(self.interface(0)?, None, packet.packet_data())?);
            }
            PcapBlockOwned::NG(_) => {}
        }
        Ok(())
    }

    // The parser's own reading of `resolution` refuses every power of two.
    fn add_interface(&mut self, link_type: i32, resolution: u8) -> Result<(), &'static str> {
        if self.interfaces.len() == MAX_INTERFACES {
            return Err("the capture has more than the limit of 65,536 interfaces");
        }
        let base: u128 = if resolution & 0x80 == 0 { 10 } else { 2 };
        self.interfaces.push(Interface {
            link_type: link_type as u16,
            ticks_per_second: base.saturating_pow((resolution & 0x7F).into()),
        });
        Ok(())
    }

    fn interface(&self, number: u32) -> Result<Interface, &'static str> {
        let interface = self.interfaces.get(number as usize).copied();
        interface.ok_or("a packet names an interface that the capture does not describe")
    }

    /// A frame without a time keeps that of the one before.
    fn frame<'a>(
        &mut self,
        on: Interface,
        ticks: Option<u128>,
        bytes: &'a [u8],
    ) -> Result<Frame<'a>, &'static str> {
        if let Some(ticks) = ticks {
            let nanos = ticks * NANOS_PER_SECOND / on.ticks_per_second;
            let first = *self.first_nanos.get_or_insert(nanos);
            self.time = (nanos as i128 - first as i128) as f64 / NANOS_PER_SECOND as f64;
        }
        if self.time.abs() > MAX_TIME {
            return Err("a packet's time is past the limit of 1e12 seconds from the first's");
        }
        Ok(Frame {
            time: self.time,
            link_type: on.link_type,
            bytes,
        })
    }
}
