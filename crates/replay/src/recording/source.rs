//! One stream of timed messages, whichever kind of file holds them.

use std::fmt;
use std::io::{BufRead, Cursor, Read};
use std::ops::RangeInclusive;

use acmotion::Numbering;
use acmotion::wire::Message;

use super::breaks::Breaks;
use super::capture::{self, Capture};
use super::error::RecordingError;
use super::log;
use super::message::{Direction, Place, Recorded, TimedMessage};
use super::summary::Summary;
use crate::{LineError, Lines};

/// How much is read ahead to tell the kind of file. It holds any capture's header.
const HEAD_BYTES: u64 = 1 << 16;

/// How to read a recording.
#[derive(Clone, Debug)]
pub struct RecordingOptions {
    /// The UDP ports that mark the server's side in a capture.
    pub ports: RangeInclusive<u16>,
    /// The meaning of 16-bit commands.
    pub numbering: Numbering,
}

impl Default for RecordingOptions {
    fn default() -> Self {
        Self {
            ports: 9000..=10013,
            numbering: Numbering::default(),
        }
    }
}

enum Format<'a> {
    Log(Lines<Box<dyn BufRead + 'a>>),
    Capture(Box<Capture<'a>>),
}

/// A message log, pcap or pcapng file, read as a stream of motion messages in bounded memory.
///
/// A log's malformed message is an error. A capture's is skipped and counted in the [`Summary`],
/// since nobody can edit a capture. Whatever is lost shows in the next message's [`Breaks`].
///
/// ```
/// use replay::recording::{Recording, RecordingOptions};
///
/// let log = r#"{"t":1.5,"dir":"s2c","hex":"46F70000 01000050"}"#;
/// for timed in Recording::open(log.as_bytes(), RecordingOptions::default())? {
///     let timed = timed?;
///     assert_eq!((timed.time, timed.message.name()), (1.5, "PlayerCreate"));
/// }
/// # Ok::<(), replay::recording::RecordingError>(())
/// ```
pub struct Recording<'a> {
    format: Format<'a>,
    numbering: Numbering,
    summary: Summary,
    last_time: f64,
}

impl<'a> Recording<'a> {
    /// Whether a file that starts with `head` is a capture.
    pub fn is_capture(head: &[u8]) -> bool {
        capture::recognises(head)
    }

    /// Starts reading `source`, whose first bytes say what kind of file it is.
    pub fn open(
        mut source: impl BufRead + 'a,
        options: RecordingOptions,
    ) -> Result<Self, RecordingError> {
        let mut head = Vec::new();
        source.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        if head.is_empty() {
            return Err(RecordingError::Empty);
        }
        let format = if Self::is_capture(&head) {
            Format::Capture(Capture::open(head, source, options.ports)?.into())
        } else {
            Format::Log(Lines::new(Box::new(Cursor::new(head).chain(source))))
        };
        Ok(Self {
            format,
            numbering: options.numbering,
            summary: Summary::default(),
            last_time: f64::NEG_INFINITY,
        })
    }

    /// Whether it is a capture, and not a log.
    pub fn has_packets(&self) -> bool {
        matches!(self.format, Format::Capture(_))
    }

    /// What has been read so far, and what was wrong with it.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The next message of any kind, or `None` at the end. It may hold chat or an account's name.
    pub fn next_recorded(&mut self) -> Result<Option<Recorded>, RecordingError> {
        let recorded = match &mut self.format {
            Format::Log(lines) => match log::read(lines)? {
                None if self.summary.messages == 0 => return Err(RecordingError::Empty),
                Some(recorded) => {
                    self.summary.marked_losses += u64::from(recorded.breaks.lost.is_some());
                    Some(recorded)
                }
                None => None,
            },
            Format::Capture(capture) => capture.next_message(&mut self.summary)?,
        };
        if let Some(recorded) = &recorded {
            self.summary.note_message(recorded);
        }
        Ok(recorded)
    }

    fn next_motion(&mut self) -> Result<Option<TimedMessage>, RecordingError> {
        let mut breaks = Breaks::default();
        while let Some(recorded) = self.next_recorded()? {
            breaks.add(recorded.breaks);
            let Recorded { time, place, .. } = recorded;
            let fault = match Message::decode(&recorded.bytes, self.numbering) {
                Ok(None) => continue,
                Ok(Some(message)) if Direction::of(&message) == recorded.direction => {
                    self.summary.motion_messages += 1;
                    let steps_back = time < self.last_time && !breaks.new_session;
                    self.summary.backward_times += u64::from(steps_back);
                    self.last_time = time;
                    return Ok(Some(TimedMessage {
                        time,
                        place,
                        breaks,
                        message,
                    }));
                }
                Ok(Some(message)) => {
                    format!("{} is marked with the wrong direction", message.name())
                }
                Err(error) => error.to_string(),
            };
            if let Place::Line(line) = place {
                return Err(LineError::new(line, fault).into());
            }
            breaks.add(Breaks::lost([time; 2].into()));
            self.summary.malformed_messages += 1;
            let first = &mut self.summary.first_malformed;
            first.get_or_insert_with(|| format!("{place}: {fault}"));
        }
        Ok(None)
    }
}

impl Iterator for Recording<'_> {
    /// Stop at the first error.
    type Item = Result<TimedMessage, RecordingError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_motion().transpose()
    }
}

impl fmt::Debug for Recording<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Recording");
        fields
            .field("summary", &self.summary)
            .finish_non_exhaustive()
    }
}
