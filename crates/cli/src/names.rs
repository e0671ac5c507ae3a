//! Keeping players' names out of what `replay` prints, which gets pasted into bug reports.

use std::io;

use acmotion::World;
use replay::{Applied, Moment, Observer};
use view::Aliases;

/// Passes everything on to another observer, with aliases in place of players' names.
pub(crate) struct Aliased<'a> {
    pub(crate) inner: &'a mut dyn Observer,
    pub(crate) aliases: Aliases,
}

impl Observer for Aliased<'_> {
    fn wants_explanations(&self) -> bool {
        self.inner.wants_explanations()
    }

    fn clock_jumped(&mut self, seconds: f64) {
        self.inner.clock_jumped(seconds);
    }

    fn draw(&mut self, time: f64, world: &mut World) {
        self.inner.draw(time, world);
    }

    fn input(&mut self, input: &Applied, now: &Moment) -> io::Result<()> {
        let label = self.aliases.relabel(input);
        let label = label.as_deref().unwrap_or(input.label);
        self.inner.input(&Applied { label, ..*input }, now)
    }

    fn step(&mut self, now: &Moment) -> io::Result<()> {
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
