//! A progress bar for a scenario, whose few lines can ask for many minutes of play.

use std::io;

use indicatif::ProgressBar;
use replay::scenario::Scenario;
use replay::{Applied, Moment, Observer};

/// The updates of actors between two reports to the bar. A short scenario never shows one.
const WORK_PER_REPORT: usize = 100_000;

/// Counts the steps, and passes everything on to another observer.
pub(crate) struct Progress<'a> {
    inner: &'a mut dyn Observer,
    bar: ProgressBar,
    steps: u64,
    unreported_work: usize,
}

impl<'a> Progress<'a> {
    pub(crate) fn new(scenario: &Scenario, inner: &'a mut dyn Observer) -> Self {
        Self {
            inner,
            bar: crate::input::progress("playing", scenario.updates()),
            steps: 0,
            unreported_work: 0,
        }
    }
}

impl Observer for Progress<'_> {
    fn wants_explanations(&self) -> bool {
        self.inner.wants_explanations()
    }

    fn input(&mut self, input: &Applied, now: &Moment) -> io::Result<()> {
        self.inner.input(input, now)
    }

    fn step(&mut self, now: &Moment) -> io::Result<()> {
        self.steps += 1;
        self.unreported_work += now.world.len();
        if self.unreported_work >= WORK_PER_REPORT {
            self.unreported_work = 0;
            self.bar.set_position(self.steps);
        }
        self.inner.step(now)
    }

    fn checkpoint(&mut self, step: u64, now: &Moment) -> io::Result<()> {
        self.inner.checkpoint(step, now)
    }

    fn note(&mut self, time: f64, text: &str) -> io::Result<()> {
        self.inner.note(time, text)
    }

    fn finish(&mut self, now: &Moment) -> io::Result<()> {
        self.inner.finish(now)
    }
}
