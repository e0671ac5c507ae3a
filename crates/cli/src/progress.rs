//! Progress bars. They show on standard error, and only if that is a terminal.

use std::io;
use std::sync::Mutex;

use acmotion::World;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle, WeakProgressBar};
use replay::scenario::Scenario;
use replay::{Applied, Moment, Observer};

/// The updates of actors between two reports to the bar. A short scenario never shows one.
const WORK_PER_REPORT: usize = 100_000;

static LATEST_BAR: Mutex<Option<WeakProgressBar>> = Mutex::new(None);

/// A bar for `total` units of work. It clears itself when dropped.
pub(crate) fn bar(label: &'static str, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% ({eta} left)")
        .expect("the template is valid");
    let bar = ProgressBar::new(total)
        .with_style(style)
        .with_message(label)
        .with_finish(ProgressFinish::AndClear);
    *LATEST_BAR.lock().expect("nothing panics with it") = Some(bar.downgrade());
    bar
}

/// The bar that is showing, which other output on the terminal must keep clear of.
pub(crate) fn current_bar() -> Option<ProgressBar> {
    LATEST_BAR.lock().ok()?.as_ref()?.upgrade()
}

/// Runs `work` with a bar, which is gone by the time that it returns.
pub(crate) fn during<T>(label: &'static str, work: impl FnOnce(tools::Progress) -> T) -> T {
    let bar = bar(label, 1);
    work(&mut |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    })
}

/// Follows a scenario, whose few lines can ask for many minutes of play, and passes everything on
/// to another observer.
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
            bar: bar("playing", scenario.updates()),
            steps: 0,
            unreported_work: 0,
        }
    }
}

impl Observer for Progress<'_> {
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
