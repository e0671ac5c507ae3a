//! Captain Claw's `.ANI` files (F18-F21).

use std::io::Cursor;
use std::time::Duration;

use binrw::{BinRead, BinWrite, NullString};

use crate::{Clip, ClipError, Frame};

const HEADER_BYTES: usize = 32;
const FRAME_BYTES: usize = 20;
const FRAME_COUNT_OFFSET: usize = 12;
const NAME_LENGTH_OFFSET: usize = 16;

/// Why some bytes are no `.ANI` file. Each `offset` counts bytes from the start of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the fields")]
pub enum ReadAniError {
    /// The file ends inside its header.
    #[error("byte {offset}: the file ends inside its {HEADER_BYTES}-byte header")]
    HeaderCutShort { offset: usize },
    /// The header counts no frames.
    #[error("byte {offset}: the frame count is 0")]
    NoFrames { offset: usize },
    /// The image set's name is longer than the rest of the file.
    #[error(
        "byte {offset}: the image set's name is said to be {length} bytes long, but only {left} bytes follow the header"
    )]
    NameTooLong {
        offset: usize,
        length: u32,
        left: usize,
    },
    /// The header counts more frames than the rest of the file can hold.
    #[error(
        "byte {offset}: {count} frames of {FRAME_BYTES} bytes do not fit in the {left} bytes left"
    )]
    TooManyFrames {
        offset: usize,
        count: u32,
        left: usize,
    },
    /// The file ends inside a frame.
    #[error("byte {offset}: frame {position} is cut short")]
    FrameCutShort { offset: usize, position: usize },
    /// An event's name runs to the end of the file.
    #[error("byte {offset}: the event name of frame {position} has no terminating NUL")]
    UnterminatedEvent { offset: usize, position: usize },
}

impl ReadAniError {
    /// Where in the file the fault is.
    pub fn offset(&self) -> usize {
        match *self {
            Self::HeaderCutShort { offset }
            | Self::NoFrames { offset }
            | Self::NameTooLong { offset, .. }
            | Self::TooManyFrames { offset, .. }
            | Self::FrameCutShort { offset, .. }
            | Self::UnterminatedEvent { offset, .. } => offset,
        }
    }
}

/// Why an [`Ani`] would not read back as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteAniError {
    /// It has no frames.
    #[error("an .ANI file needs at least one frame")]
    NoFrames,
    /// The frame count or the name's length does not fit in 32 bits.
    #[error("the frame count or the image set's name is too large for an .ANI file")]
    TooLarge,
    /// The frame at this position has flag 2 and no event, or an event and another flag.
    #[error("frame {0} must have an event name if, and only if, its flag is 2")]
    FlagMismatch(usize),
    /// The event name of the frame at this position holds a NUL.
    #[error("the event name of frame {0} holds a NUL")]
    NulInEvent(usize),
}

/// An `.ANI` file with every byte kept, so that it writes back as it was read.
///
/// ```
/// use flipbook::{Ani, AniFrame};
///
/// let frames = vec![AniFrame::new(1, 40), AniFrame::new(2, 80).with_event("STEP")];
/// let bytes = Ani::new("IMG", frames).to_bytes()?;
///
/// let clip = Ani::from_bytes(&bytes)?.to_clip()?;
/// assert_eq!(clip.frames()[1].event.as_deref(), Some("STEP"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ani {
    /// The first word, which is never checked.
    pub signature: u32,
    /// The word at offset 4. When it is 1, the clip has no events (F20).
    pub mode: u32,
    /// The words at offsets 8, 20, 24 and 28.
    pub unknown: [u32; 4],
    /// The name of the set that the image numbers refer to, as stored.
    pub image_set: Vec<u8>,
    /// The frames.
    pub frames: Vec<AniFrame>,
    /// Whatever follows the last frame.
    pub trailing: Vec<u8>,
}

/// A frame of an [`Ani`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AniFrame {
    /// 2 exactly when there is an event (F19).
    pub flag: u16,
    /// The image's number in the set.
    pub image: u16,
    /// How long it shows.
    pub duration_ms: u16,
    /// The words at offsets 2, 4, 6, 12, 14 and 16.
    pub unknown: [u16; 6],
    /// The bytes at offsets 18 and 19.
    pub unknown_bytes: [u8; 2],
    /// The event's name as stored, without its terminator.
    pub event: Option<Vec<u8>>,
}

impl AniFrame {
    const EVENT_FLAG: u16 = 2;

    /// A frame without an event.
    pub fn new(image: u16, duration_ms: u16) -> Self {
        Self {
            image,
            duration_ms,
            ..Self::default()
        }
    }

    /// This frame with an event, and the flag that announces it.
    #[must_use]
    pub fn with_event(self, name: impl Into<Vec<u8>>) -> Self {
        Self {
            flag: Self::EVENT_FLAG,
            event: Some(name.into()),
            ..self
        }
    }

    fn read(file: &mut Cursor<&[u8]>, position: usize) -> Result<Self, ReadAniError> {
        let offset = file.position() as usize;
        let StoredFrame {
            flag,
            before: [a, b, c],
            image,
            duration_ms,
            after: [d, e, f],
            unknown_bytes,
        } = StoredFrame::read(file)
            .map_err(|_| ReadAniError::FrameCutShort { offset, position })?;
        let offset = offset + FRAME_BYTES;
        let event = (flag == Self::EVENT_FLAG)
            .then(|| NullString::read(file).map(Vec::from))
            .transpose()
            .map_err(|_| ReadAniError::UnterminatedEvent { offset, position })?;
        Ok(Self {
            flag,
            image,
            duration_ms,
            unknown: [a, b, c, d, e, f],
            unknown_bytes,
            event,
        })
    }

    fn write(&self, file: &mut Cursor<Vec<u8>>, position: usize) -> Result<(), WriteAniError> {
        let Self {
            flag,
            image,
            duration_ms,
            unknown: [a, b, c, d, e, f],
            unknown_bytes,
            ref event,
        } = *self;
        if (flag == Self::EVENT_FLAG) != event.is_some() {
            return Err(WriteAniError::FlagMismatch(position));
        }
        if event.as_ref().is_some_and(|name| name.contains(&0)) {
            return Err(WriteAniError::NulInEvent(position));
        }
        let stored = StoredFrame {
            flag,
            before: [a, b, c],
            image,
            duration_ms,
            after: [d, e, f],
            unknown_bytes,
        };
        append(file, &stored);
        append(file, &event.clone().map(NullString));
        Ok(())
    }
}

#[derive(BinRead, BinWrite)]
#[brw(little)]
struct StoredHeader {
    signature: u32,
    mode: u32,
    before: u32,
    frame_count: u32,
    name_length: u32,
    after: [u32; 3],
}

#[derive(BinRead, BinWrite)]
#[brw(little)]
struct StoredFrame {
    flag: u16,
    before: [u16; 3],
    image: u16,
    duration_ms: u16,
    after: [u16; 3],
    unknown_bytes: [u8; 2],
}

fn append<T: for<'a> BinWrite<Args<'a> = ()>>(file: &mut Cursor<Vec<u8>>, value: &T) {
    value.write_le(file).expect("a Vec takes every write");
}

impl Ani {
    /// A file of these frames, with every unknown field zero.
    pub fn new(image_set: impl Into<Vec<u8>>, frames: Vec<AniFrame>) -> Self {
        Self {
            signature: HEADER_BYTES as u32,
            mode: 0,
            unknown: [0; 4],
            image_set: image_set.into(),
            frames,
            trailing: Vec::new(),
        }
    }

    /// Reads a file. Nothing is allocated for a count that the bytes cannot hold (F21).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadAniError> {
        let mut file = Cursor::new(bytes);
        let StoredHeader {
            signature,
            mode,
            before,
            frame_count: count,
            name_length: length,
            after: [a, b, c],
        } = StoredHeader::read(&mut file).map_err(|_| ReadAniError::HeaderCutShort {
            offset: bytes.len(),
        })?;
        if count == 0 {
            return Err(ReadAniError::NoFrames {
                offset: FRAME_COUNT_OFFSET,
            });
        }
        let body = &bytes[HEADER_BYTES..];
        let Some((image_set, rest)) = body.split_at_checked(length as usize) else {
            return Err(ReadAniError::NameTooLong {
                offset: NAME_LENGTH_OFFSET,
                length,
                left: body.len(),
            });
        };
        if count as usize > rest.len() / FRAME_BYTES {
            return Err(ReadAniError::TooManyFrames {
                offset: FRAME_COUNT_OFFSET,
                count,
                left: rest.len(),
            });
        }
        file.set_position((HEADER_BYTES + image_set.len()) as u64);
        let frames = (0..count as usize)
            .map(|position| AniFrame::read(&mut file, position))
            .collect::<Result<_, _>>()?;
        Ok(Self {
            signature,
            mode,
            unknown: [before, a, b, c],
            image_set: image_set.to_vec(),
            frames,
            trailing: bytes[file.position() as usize..].to_vec(),
        })
    }

    /// Writes the file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, WriteAniError> {
        if self.frames.is_empty() {
            return Err(WriteAniError::NoFrames);
        }
        let word = |length: usize| u32::try_from(length).map_err(|_| WriteAniError::TooLarge);
        let [before, after @ ..] = self.unknown;
        let header = StoredHeader {
            signature: self.signature,
            mode: self.mode,
            before,
            frame_count: word(self.frames.len())?,
            name_length: word(self.image_set.len())?,
            after,
        };
        let mut file = Cursor::new(Vec::new());
        append(&mut file, &header);
        append(&mut file, &self.image_set);
        for (position, frame) in self.frames.iter().enumerate() {
            frame.write(&mut file, position)?;
        }
        append(&mut file, &self.trailing);
        Ok(file.into_inner())
    }

    /// The clip that the file describes (F2, F20). Names are taken as UTF-8, and so ASCII; any
    /// other byte becomes U+FFFD, and can still be had from [`frames`](Self::frames).
    pub fn to_clip(&self) -> Result<Clip, ClipError> {
        let silent = self.mode == 1;
        Clip::new(self.frames.iter().map(|stored| {
            let frame = Frame::new(
                stored.image.into(),
                Duration::from_millis(stored.duration_ms.into()),
            );
            match &stored.event {
                Some(name) if !silent => frame.with_event(String::from_utf8_lossy(name)),
                _ => frame,
            }
        }))
    }
}
