//! Playing a clip.

use std::mem;
use std::time::Duration;

use crate::report::Passage;
use crate::route::Route;
use crate::{Clip, Direction, Frame, Reports};

/// A position that the clip does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot seek to position {position}: the clip's last is {last}")]
pub struct SeekError {
    position: usize,
    last: usize,
}

/// One playing of a [`Clip`]: a small value that shares the clip's frames.
///
/// Call [`update`](Self::update) with the time that has passed, act on its reports, and draw
/// [`image`](Self::image). The controls may be used between any two updates.
///
/// ```
/// use std::time::Duration;
/// use flipbook::{Clip, Direction, Player, Report};
///
/// let ms = Duration::from_millis;
/// let mut pulse = Player::new(&Clip::counted(4, ms(100))?);
/// pulse.set_direction(Direction::PingPong);
/// pulse.set_looping(false);
///
/// pulse.update(ms(450));
/// assert_eq!(pulse.image(), 2);
/// assert_eq!(pulse.update(ms(260)).last(), Some(Report::Finished { unused: ms(10) }));
/// # Ok::<(), flipbook::ClipError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    clip: Clip,
    route: Route,
    step: u32,
    elapsed: Duration,
    delay: Duration,
    /// The current frame has not been reported yet.
    due: bool,
    paused: bool,
    finished: bool,
}

impl Player {
    /// A player at the clip's first frame: forward, looping and playing (F5).
    pub fn new(clip: &Clip) -> Self {
        Self {
            clip: clip.clone(),
            route: Route::new(clip),
            step: 0,
            elapsed: Duration::ZERO,
            delay: Duration::ZERO,
            due: true,
            paused: false,
            finished: false,
        }
    }

    /// Lets `time` pass, across any number of frames and laps (F6, F7), and says what happened.
    ///
    /// It allocates nothing, and walks at most two laps however long `time` is (F17).
    // Inlined, the caller's loop over no reports folds away.
    #[inline(always)]
    pub fn update(&mut self, time: Duration) -> Reports<'_> {
        let from_step = self.step;
        let steady = self.is_playing() && !self.due && self.delay.is_zero();
        if steady
            && let Some(elapsed) = self.elapsed.checked_add(time)
            && elapsed < self.frame().duration
        {
            self.elapsed = elapsed;
            return Reports::new(&self.clip, self.route, from_step, Passage::default());
        }
        let passage = self.advance(time);
        Reports::new(&self.clip, self.route, from_step, passage)
    }

    /// Any update but the usual one, which stays on its frame and has nothing to report.
    fn advance(&mut self, time: Duration) -> Passage {
        if !self.is_playing() {
            return Passage::default();
        }
        let Some(time) = time.checked_sub(self.delay) else {
            self.delay -= time;
            return Passage::default();
        };
        let (moves, finished) = self.catch_up(time);
        Passage {
            delay_ended: !mem::take(&mut self.delay).is_zero(),
            opening: mem::take(&mut self.due),
            moves,
            finished,
        }
    }

    /// Spends `time` on the clip. Gives the steps entered and, on finishing, the unused time.
    fn catch_up(&mut self, time: Duration) -> (u128, Option<Duration>) {
        let lap = self.route.lap_nanos(&self.clip);
        if lap == 0 && self.route.looping {
            return (0, None); // A still (F16).
        }
        let last_step = self.route.last_step();
        let mut left = self.elapsed.as_nanos() + time.as_nanos();
        let mut moves = 0;
        while let Some(rest) = left.checked_sub(self.frame().duration.as_nanos()) {
            left = rest;
            if self.step < last_step {
                self.step += 1;
            } else if self.route.looping {
                self.step = 0;
                moves += left / lap * u128::from(last_step + 1);
                left %= lap;
            } else {
                self.finished = true;
                self.elapsed = self.frame().duration;
                return (moves, Some(Duration::from_nanos_u128(left)));
            }
            moves += 1;
        }
        self.elapsed = Duration::from_nanos_u128(left);
        (moves, None)
    }

    /// Resumes, or starts over if finished (F13).
    pub fn play(&mut self) {
        if self.finished {
            self.reset();
        }
        self.paused = false;
    }

    /// Freezes everything, a delay included. Time that passes meanwhile is dropped (F13).
    pub fn pause(&mut self) {
        self.paused = true;
    }

    /// Resets and pauses (F14).
    pub fn stop(&mut self) {
        self.reset();
        self.pause();
    }

    /// Returns to the start of the route and drops any delay. A paused player stays paused (F14).
    pub fn reset(&mut self) {
        self.delay = Duration::ZERO;
        self.jump_to(0);
    }

    /// Goes to the start of a frame, which the next update reports (F15). A delay stays pending.
    pub fn seek(&mut self, position: usize) -> Result<(), SeekError> {
        let last = self.clip.frames().len() - 1;
        let step = self.route.first_step_at(position);
        self.jump_to(step.ok_or(SeekError { position, last })?);
        Ok(())
    }

    fn jump_to(&mut self, step: u32) {
        self.step = step;
        self.elapsed = Duration::ZERO;
        self.finished = false;
        self.due = true;
    }

    /// Holds the current frame for a time, in place of any delay pending (F12). Zero cancels it.
    pub fn set_delay(&mut self, delay: Duration) {
        self.delay = delay;
    }

    /// Sets the direction, and resets if that is a change (F15).
    pub fn set_direction(&mut self, direction: Direction) {
        if mem::replace(&mut self.route.direction, direction) != direction {
            self.reset();
        }
    }

    /// Chooses between looping and playing once, and resets if that is a change (F15).
    pub fn set_looping(&mut self, looping: bool) {
        if mem::replace(&mut self.route.looping, looping) != looping {
            self.reset();
        }
    }

    /// The clip being played.
    pub fn clip(&self) -> &Clip {
        &self.clip
    }

    /// The order of play.
    pub fn direction(&self) -> Direction {
        self.route.direction
    }

    /// Whether it loops, as opposed to playing once.
    pub fn is_looping(&self) -> bool {
        self.route.looping
    }

    /// The length of one lap of the route, or [`Duration::MAX`] if that is less.
    pub fn lap(&self) -> Duration {
        Duration::from_nanos_u128(
            self.route
                .lap_nanos(&self.clip)
                .min(Duration::MAX.as_nanos()),
        )
    }

    /// The current frame's index in the clip.
    #[inline]
    pub fn position(&self) -> usize {
        self.route.position(self.step)
    }

    /// The image to draw.
    #[inline]
    pub fn image(&self) -> u32 {
        self.frame().image
    }

    #[inline]
    fn frame(&self) -> &Frame {
        &self.clip.frames()[self.position()]
    }

    /// The time spent on the current frame: all of its duration once finished.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// What is left of the delay; zero if there is none.
    pub fn delay(&self) -> Duration {
        self.delay
    }

    /// Whether updates have any effect: it is neither paused nor finished.
    #[inline]
    pub fn is_playing(&self) -> bool {
        !self.paused && !self.finished
    }

    /// Whether a one-shot's last frame has had all its time (F10).
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// Whether it is on the first step of its route, which in reverse is the clip's last frame (F11).
    pub fn is_on_first_frame(&self) -> bool {
        self.step == 0
    }

    /// Whether it is on the last step of its route, finished or not (F11).
    pub fn is_on_last_frame(&self) -> bool {
        self.step == self.route.last_step()
    }
}
