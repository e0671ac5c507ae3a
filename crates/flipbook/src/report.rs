//! What an update passed through.

use std::iter::FusedIterator;
use std::mem;
use std::time::Duration;

use crate::Clip;
use crate::route::Route;

/// Something that happened during an update.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Report<'a> {
    /// The delay ran out (F12).
    DelayEnded,
    /// A frame was entered, if only in passing (F8).
    Entered {
        /// The frame's index in the clip.
        position: usize,
        /// Its image.
        image: u32,
        /// Its event.
        event: Option<&'a str>,
    },
    /// A lap ended, and the next begins (F9).
    Looped,
    /// A one-shot's last frame has had its time (F10).
    Finished {
        /// The part of the update that was left, to pass on to whatever plays next.
        unused: Duration,
    },
}

impl<'a> Report<'a> {
    /// The event's name, if this is the entry into a frame that has one.
    pub fn event(self) -> Option<&'a str> {
        match self {
            Self::Entered { event, .. } => event,
            _ => None,
        }
    }
}

/// The reports of one [update](crate::Player::update), in order.
///
/// The player has already moved. This retraces its way on demand, so it costs nothing to drop (F17).
#[derive(Clone, Debug)]
pub struct Reports<'a> {
    clip: &'a Clip,
    route: Route,
    /// The step to report next; one past the route's last when a lap has just ended.
    next_step: u32,
    // A `Passage`, spread out: nested, its padding is copied too, which stalls every update.
    delay_ended: bool,
    opening: bool,
    moves: u128,
    finished: Option<Duration>,
}

/// A summary from which an update's reports follow.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Passage {
    pub delay_ended: bool,
    /// Whether the frame that the update began on was still to be reported.
    pub opening: bool,
    /// How many steps were entered after that one.
    pub moves: u128,
    pub finished: Option<Duration>,
}

impl<'a> Reports<'a> {
    #[inline]
    pub(crate) fn new(clip: &'a Clip, route: Route, from_step: u32, passage: Passage) -> Self {
        let next_step = from_step + u32::from(!passage.opening);
        Self {
            clip,
            route,
            next_step,
            delay_ended: passage.delay_ended,
            opening: passage.opening,
            moves: passage.moves,
            finished: passage.finished,
        }
    }

    #[inline]
    fn enter(&mut self) -> Report<'a> {
        let position = self.route.position(self.next_step);
        let frame = &self.clip.frames()[position];
        self.next_step += 1;
        Report::Entered {
            position,
            image: frame.image,
            event: frame.event.as_deref(),
        }
    }
}

impl<'a> Iterator for Reports<'a> {
    type Item = Report<'a>;

    #[inline]
    fn next(&mut self) -> Option<Report<'a>> {
        if mem::take(&mut self.delay_ended) {
            Some(Report::DelayEnded)
        } else if mem::take(&mut self.opening) {
            Some(self.enter())
        } else if self.moves == 0 {
            self.finished
                .take()
                .map(|unused| Report::Finished { unused })
        } else if self.next_step > self.route.last_step() {
            self.next_step = 0;
            Some(Report::Looped)
        } else {
            self.moves -= 1;
            Some(self.enter())
        }
    }
}

impl FusedIterator for Reports<'_> {}
