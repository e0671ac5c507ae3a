//! Scenarios, traces, message logs and captures.

use std::io;

use acmotion::Settings;
use replay::recording::{Recording, RecordingOptions, extract, verify};
use replay::scenario::Scenario;
use replay::trace::{TraceWriter, compare};
use replay::{Applied, Moment, Observer, Timeline};

use crate::checks::check;
use crate::fixtures::{TABLE, portal, portal_library, samples};

/// A file may rightly ask for hours of play, which would pass for a hang.
const MAX_STEPS: u32 = 400;

/// Checks the world after each input, and shows it to the trace and the timeline.
struct Checked<'a> {
    observers: [&'a mut dyn Observer; 2],
    steps: u32,
}

impl Checked<'_> {
    fn each(&mut self, call: impl Fn(&mut dyn Observer) -> io::Result<()>) -> io::Result<()> {
        self.observers.iter_mut().try_for_each(|each| call(*each))
    }
}

impl Observer for Checked<'_> {
    fn wants_explanations(&self) -> bool {
        true
    }

    fn input(&mut self, input: &Applied, now: &Moment) -> io::Result<()> {
        check(now.world, now.events);
        self.each(|observer| observer.input(input, now))
    }

    fn step(&mut self, now: &Moment) -> io::Result<()> {
        self.steps += 1;
        if self.steps > MAX_STEPS {
            check(now.world, now.events);
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.each(|observer| observer.step(now))
    }

    fn checkpoint(&mut self, step: u64, now: &Moment) -> io::Result<()> {
        check(now.world, now.events);
        self.each(|observer| observer.checkpoint(step, now))
    }

    fn note(&mut self, time: f64, text: &str) -> io::Result<()> {
        self.each(|observer| observer.note(time, text))
    }

    fn finish(&mut self, now: &Moment) -> io::Result<()> {
        self.each(|observer| observer.finish(now))
    }
}

/// Whatever is played leaves a trace that can be read, and a timeline with no control character.
fn observe(timed: bool, play: impl FnOnce(&mut dyn Observer)) {
    let (mut trace, mut timeline) = (Vec::new(), Vec::new());
    play(&mut Checked {
        observers: [
            &mut TraceWriter::new(&mut trace, &mut |_| {}).timed(timed),
            &mut Timeline::new(&mut timeline),
        ],
        steps: 0,
    });
    if !trace.is_empty() {
        let verdict = compare(&trace[..], &trace[..]).expect("our own trace reads back");
        assert!(verdict.divergence.is_none());
    }
    let timeline = String::from_utf8(timeline).unwrap();
    assert!(!timeline.contains(|c: char| c.is_control() && c != '\n'));
}

/// A scenario.
pub fn scenario(bytes: &[u8]) {
    let Ok(scenario) = Scenario::read(bytes, Default::default()) else {
        return;
    };
    // A flight recording starts with its settings, and plays only on the records it was made with.
    let is_recorded = bytes.starts_with(br#"{"op":"settings""#);
    let dat = if is_recorded { samples() } else { portal() };
    observe(false, |observer| {
        let _ = scenario.play(&dat, Settings::default(), observer);
    });
}

/// A trace agrees with itself, and its two halves are compared.
pub fn trace(bytes: &[u8]) {
    if let Ok(verdict) = compare(bytes, bytes) {
        assert!(verdict.divergence.is_none());
    }
    let middle = bytes.len() / 2;
    let cut = bytes[middle..].iter().position(|&byte| byte == b'\n');
    let (first, second) = bytes.split_at(middle + cut.unwrap_or(0));
    if let Ok(verdict) = compare(first, second) {
        let told = verdict.divergence.map(|divergence| divergence.to_string());
        assert!(told.is_none_or(|text| !text.is_empty()));
    }
}

fn open(bytes: &[u8]) -> Option<Recording<'_>> {
    Recording::open(bytes, RecordingOptions::default()).ok()
}

/// A capture or a message log, which is extracted, verified and played. Extracting an extract
/// changes nothing.
pub fn recording(bytes: &[u8]) {
    let Some(mut recording) = open(bytes) else {
        return;
    };
    let (mut log, mut again) = (Vec::new(), Vec::new());
    let _ = extract(&mut recording, &mut log);
    recording.summary().warnings();
    let Some(mut extracted) = open(&log) else {
        return;
    };
    extract(&mut extracted, &mut again).expect("our own log reads back");
    assert!(log == again);

    let body = portal_library().body(Some(TABLE), None).unwrap();
    let _ = verify(&mut open(bytes).unwrap(), &portal(), &body);
    observe(true, |observer| {
        let mut recording = open(bytes).unwrap();
        let _ = recording.play(&portal(), Settings::default(), TABLE, observer);
    });
}
