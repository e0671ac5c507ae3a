//! A capture file, read a message at a time.

use std::io::Read;
use std::ops::RangeInclusive;

use super::file::{CaptureFile, Step};
use super::traffic::Traffic;
use crate::recording::error::RecordingError;
use crate::recording::message::Recorded;
use crate::recording::summary::Summary;

pub(in crate::recording) struct Capture<'a> {
    file: CaptureFile<'a>,
    traffic: Traffic,
    /// How the file ended. A fault is reported after the messages that came before it.
    end: Option<Result<(), RecordingError>>,
}

impl<'a> Capture<'a> {
    pub(in crate::recording) fn open(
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

    pub(in crate::recording) fn next_message(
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
