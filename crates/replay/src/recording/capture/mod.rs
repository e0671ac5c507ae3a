//! Lifts whole messages out of a packet capture (wire.md 9), a layer to each module.

mod connections;
mod copies;
mod datagram;
mod file;
mod packet;
mod queue;
mod reassembly;
mod sequence;
mod traffic;

use std::io::Read;
use std::ops::RangeInclusive;

pub use file::MAX_CAPTURE_RECORD_BYTES;
pub(super) use file::recognises;
pub use reassembly::MAX_UNFINISHED_BYTES;

use super::{Recorded, RecordingError, Summary};
use file::{CaptureFile, Step};
use traffic::Traffic;

pub(super) struct Capture<'a> {
    file: CaptureFile<'a>,
    traffic: Traffic,
    /// How the file ended. A fault is reported after the messages that came before it.
    end: Option<Result<(), RecordingError>>,
}

impl<'a> Capture<'a> {
    pub(super) fn open(
        head: Vec<u8>,
        rest: impl Read + 'a,
        ports: RangeInclusive<u16>,
    ) -> Result<Self, RecordingError> {
        Ok(Self {
            file: CaptureFile::open(head, rest)?,
            traffic: Traffic::new(ports),
            end: None,
        })
    }

    pub(super) fn next_message(
        &mut self,
        summary: &mut Summary,
    ) -> Result<Option<Recorded>, RecordingError> {
        loop {
            if let Some(message) = self.traffic.next_message(self.end.is_some(), summary) {
                return Ok(Some(message));
            }
            if let Some(end) = &mut self.end {
                std::mem::replace(end, Ok(()))?;
                self.traffic.close(summary);
                return Ok(None);
            }
            match self.file.step(|frame| self.traffic.receive(frame, summary)) {
                Ok(Step::More) => {}
                Ok(Step::End { cut_off_at }) => {
                    summary.cut_off_at = cut_off_at;
                    self.end = Some(Ok(()));
                }
                Err(fault) => self.end = Some(Err(fault)),
            }
        }
    }
}
