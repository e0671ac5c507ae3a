//! What is played.

use std::sync::Arc;
use std::time::Duration;

/// An image, how long it shows, and the event that fires on entering it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// The host's number for the picture to draw.
    pub image: u32,
    /// How long it shows. A frame of no length is entered, reported and left at once (F16).
    pub duration: Duration,
    /// A name for the host to act on, such as a sound's.
    pub event: Option<String>,
}

impl Frame {
    /// A frame without an event.
    pub fn new(image: u32, duration: Duration) -> Self {
        Self {
            image,
            duration,
            event: None,
        }
    }

    /// This frame with an event.
    #[must_use]
    pub fn with_event(self, name: impl Into<String>) -> Self {
        Self {
            event: Some(name.into()),
            ..self
        }
    }
}

/// Why some frames make no [`Clip`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClipError {
    /// There are none.
    #[error("a clip needs at least one frame")]
    Empty,
    /// There are more than [`Clip::MAX_FRAMES`].
    #[error("a clip holds at most {} frames", Clip::MAX_FRAMES)]
    TooManyFrames,
}

/// An immutable list of at least one frame (F1). Clones and players share the list.
///
/// ```
/// use std::time::Duration;
/// use flipbook::Clip;
///
/// let blink = Clip::from_images([4, 5, 6, 5], Duration::from_millis(50))?;
/// assert_eq!(blink.frames()[3].image, 5);
/// # Ok::<(), flipbook::ClipError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip(Arc<Shared>);

#[derive(Debug, PartialEq, Eq)]
struct Shared {
    frames: Box<[Frame]>,
    nanos: u128,
}

impl Clip {
    /// The most frames in a clip: over four hours at 60 a second, where a sprite has dozens.
    /// It refuses an endless list, and keeps every sum of durations within 128 bits.
    pub const MAX_FRAMES: usize = 1 << 20;

    /// A clip of these frames.
    pub fn new(frames: impl IntoIterator<Item = Frame>) -> Result<Self, ClipError> {
        let frames: Box<[Frame]> = frames.into_iter().take(Self::MAX_FRAMES + 1).collect();
        if frames.is_empty() {
            return Err(ClipError::Empty);
        }
        if frames.len() > Self::MAX_FRAMES {
            return Err(ClipError::TooManyFrames);
        }
        let nanos = frames.iter().map(|frame| frame.duration.as_nanos()).sum();
        Ok(Self(Arc::new(Shared { frames, nanos })))
    }

    /// Images 0 to `count` − 1, each shown for the same time (F2).
    pub fn counted(count: u32, each: Duration) -> Result<Self, ClipError> {
        Self::from_images(0..count, each)
    }

    /// These images, in any order and with any repeats, each shown for the same time (F2).
    pub fn from_images(
        images: impl IntoIterator<Item = u32>,
        each: Duration,
    ) -> Result<Self, ClipError> {
        Self::new(images.into_iter().map(|image| Frame::new(image, each)))
    }

    /// The frames. A *position* is an index into them.
    #[inline]
    pub fn frames(&self) -> &[Frame] {
        &self.0.frames
    }

    /// The sum of the durations, which may be more than a `Duration` holds.
    pub(crate) fn nanos(&self) -> u128 {
        self.0.nanos
    }
}
