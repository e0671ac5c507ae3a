//! Advances a sequencer from one boundary to the next, and notes when things happen.

use motion_table::{AnimationId, Hook, MotionCommand, Transform};

use super::{Hold, MAX_HOOKS, TimedHook, TimingError};
use crate::{Observer, Sequencer};

/// The frames by which a step passes its boundary, so that rounding cannot leave it short.
const OVERSHOOT: f64 = 1e-8;

/// Which boundaries a stopwatch stops at.
#[derive(Clone, Copy)]
pub(super) enum Stride {
    Frame,
    /// Enough for completions, but not for hooks.
    Node,
}

pub(super) struct Stopwatch {
    sequencer: Sequencer,
    stride: Stride,
    /// The seconds played, which are a little more than the last boundary's.
    played: f64,
    log: Log,
    pub(super) displacement: Transform,
}

#[derive(Default)]
struct Log {
    /// The exact time of the boundary being crossed.
    now: f64,
    hooks: Vec<TimedHook>,
    completions: Vec<f64>,
}

impl Observer for Log {
    fn hook(&mut self, animation: AnimationId, frame: u32, hook: &Hook) {
        if self.hooks.len() <= MAX_HOOKS {
            self.hooks.push(TimedHook {
                seconds: self.now,
                animation,
                frame,
                hook: *hook,
            });
        }
    }

    fn done(&mut self, _: MotionCommand, _: bool) {
        self.completions.push(self.now);
    }
}

impl Stopwatch {
    pub(super) fn new(sequencer: Sequencer, stride: Stride) -> Self {
        Self {
            sequencer,
            stride,
            played: 0.0,
            log: Log::default(),
            displacement: Transform::IDENTITY,
        }
    }

    /// Plays until nothing is pending. Each step passes a boundary of a link, so it ends.
    /// `skipped` says that a missing animation is to blame if the links run out first.
    pub(super) fn run_until_idle(&mut self, skipped: bool) -> Result<(), Hold> {
        loop {
            self.sequencer.sweep(&mut self.log);
            if self.sequencer.pending().is_empty() {
                return Ok(());
            }
            let Some(link) = self.sequencer.nodes().rev().skip(1).next_back() else {
                return Err(if skipped {
                    Hold::MissingAnimation
                } else {
                    Hold::NoSignal
                });
            };
            let offset = self.step().ok_or(Hold::ZeroRate(link.animation))?;
            self.displacement = self.displacement.then(offset);
        }
    }

    /// Plays just past the next boundary, if any span of time reaches it.
    pub(super) fn step(&mut self) -> Option<Transform> {
        let (node, frame) = (self.sequencer.nodes().next()?, self.sequencer.frame());
        let (low, high) = match self.stride {
            Stride::Frame => (frame.floor(), frame.floor()),
            Stride::Node => (node.low.into(), node.high.into()),
        };
        let frames = if node.rate < 0.0 {
            frame - low
        } else {
            high + 1.0 - frame
        };
        let rate = f64::from(node.rate.abs());
        let seconds = (((frames + OVERSHOOT) / rate) as f32).next_up();
        seconds.is_finite().then(|| {
            self.log.now = self.played + frames / rate;
            self.advance(seconds)
        })
    }

    pub(super) fn advance(&mut self, seconds: f32) -> Transform {
        self.played += f64::from(seconds);
        self.sequencer
            .advance(seconds, &mut self.log)
            .unwrap_or_default()
    }

    /// The time of the last boundary crossed.
    pub(super) fn boundary(&self) -> f64 {
        self.log.now
    }

    pub(super) fn completions(&self) -> &[f64] {
        &self.log.completions
    }

    pub(super) fn into_hooks(self) -> Result<Vec<TimedHook>, TimingError> {
        if self.log.hooks.len() > MAX_HOOKS {
            return Err(TimingError::TooLong);
        }
        Ok(self.log.hooks)
    }
}
