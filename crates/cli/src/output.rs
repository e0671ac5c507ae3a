//! Where results go: standard output and standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use indicatif::ProgressDrawTarget;
use serde::Serialize;

use crate::progress::current_bar;

// Noted at the source, because serialisers wrap the error in ways that hide its kind.
static READER_HAS_LEFT: AtomicBool = AtomicBool::new(false);

/// Whether standard output is a pipe that was closed, as by `| head`. That is no failure.
pub(crate) fn reader_has_left() -> bool {
    READER_HAS_LEFT.load(Ordering::Relaxed)
}

struct Stdout(io::StdoutLock<'static>);

fn note_closed_pipe(error: &io::Error) {
    if error.kind() == io::ErrorKind::BrokenPipe {
        READER_HAS_LEFT.store(true, Ordering::Relaxed);
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // A bar would draw over the results, and their scrolling shows progress from here on.
        if let Some(bar) = current_bar().filter(|_| self.0.is_terminal()) {
            bar.finish_and_clear();
            bar.set_draw_target(ProgressDrawTarget::hidden());
        }
        self.0.write(bytes).inspect_err(note_closed_pipe)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().inspect_err(note_closed_pipe)
    }
}

/// Drops what is written once the reader has left, so that work towards a verdict can go on.
pub(crate) struct Heedless<'a>(pub(crate) &'a mut dyn Write);

impl Write for Heedless<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.0.write(bytes) {
            Err(_) if reader_has_left() => Ok(bytes.len()),
            written => written,
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Gives `write` buffered standard output. Use it in place of `println!`, which panics on a
/// closed pipe.
pub fn print<T>(write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut out = BufWriter::with_capacity(1 << 16, Stdout(io::stdout().lock()));
    let value = write(&mut out)?;
    out.flush().context("cannot write the output")?;
    Ok(value)
}

/// Prints `value` as indented JSON.
pub fn print_json(value: &impl Serialize) -> Result<()> {
    print(|out| {
        serde_json::to_writer_pretty(&mut *out, value)?;
        Ok(writeln!(out)?)
    })
}

/// Forgives a failure to print that only means that nobody is reading.
pub(crate) fn unless_reader_left(printed: Result<()>) -> Result<()> {
    if reader_has_left() { Ok(()) } else { printed }
}

/// The exit code of a command that judges: 1 if it found a fault. The verdict stands even if
/// nobody read what was `printed`.
pub fn verdict(printed: Result<()>, is_faulty: bool) -> Result<ExitCode> {
    unless_reader_left(printed)?;
    Ok(ExitCode::from(u8::from(is_faulty)))
}

/// A number with its noun: `1 table`, `2 tables`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Prints a warning on standard error.
pub fn warn(message: impl Display) {
    // A warning that cannot be shown is no reason to stop.
    let show = || _ = writeln!(io::stderr(), "warning: {}", printable(&message.to_string()));
    match current_bar() {
        Some(bar) => bar.suspend(show),
        None => show(),
    }
}

/// Escapes control characters other than line feeds, so that a file's text cannot steer the
/// terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() && character != '\n' {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terminal_escapes_are_shown_and_not_obeyed() {
        assert_eq!(printable("é\x1b[2J\n"), "é\\u{1b}[2J\n");
    }
}
