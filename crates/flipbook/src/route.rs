//! The order in which a lap visits a clip's frames (F4).

use crate::Clip;

/// The order of play. The examples are for four frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// 0 1 2 3.
    #[default]
    Forward,
    /// 3 2 1 0.
    Reverse,
    /// 0 1 2 3 2 1, and a last 0 when it does not loop.
    PingPong,
}

/// The positions of one lap. A *step* is an index into them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Route {
    pub direction: Direction,
    pub looping: bool,
    last_position: u32,
}

impl Route {
    pub(crate) fn new(clip: &Clip) -> Self {
        Self {
            direction: Direction::Forward,
            looping: true,
            last_position: clip.frames().len() as u32 - 1,
        }
    }

    #[inline]
    pub(crate) fn last_step(self) -> u32 {
        match self.direction {
            Direction::Forward | Direction::Reverse => self.last_position,
            Direction::PingPong => (2 * self.last_position).saturating_sub(self.looping.into()),
        }
    }

    #[inline]
    pub(crate) fn position(self, step: u32) -> usize {
        (match self.direction {
            Direction::Forward => step,
            Direction::Reverse => self.last_position - step,
            Direction::PingPong => step.min(2 * self.last_position - step),
        }) as usize
    }

    /// The first step that shows a position, if the clip has it.
    pub(crate) fn first_step_at(self, position: usize) -> Option<u32> {
        let position = u32::try_from(position)
            .ok()
            .filter(|&p| p <= self.last_position)?;
        Some(match self.direction {
            Direction::Forward | Direction::PingPong => position,
            Direction::Reverse => self.last_position - position,
        })
    }

    pub(crate) fn lap_nanos(self, clip: &Clip) -> u128 {
        match (self.direction, clip.frames()) {
            (Direction::PingPong, [first, .., last]) => {
                let closing = if self.looping {
                    first.duration.as_nanos()
                } else {
                    0
                };
                2 * clip.nanos() - last.duration.as_nanos() - closing
            }
            _ => clip.nanos(),
        }
    }
}
