//! Where results go: standard output, standard error and files.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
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

/// The exit code of a command that judges: 1 if it found a fault. The verdict stands even if
/// nobody read what was `printed`.
pub fn verdict(printed: Result<()>, is_faulty: bool) -> Result<ExitCode> {
    if !reader_has_left() {
        printed?;
    }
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

/// Writes the file at `path` whole or not at all, or standard output for `-`. It refuses to replace
/// any of `inputs`.
pub fn write_file<T>(
    path: &Path,
    inputs: &[&Path],
    write: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    if path == "-" {
        return print(write);
    }
    let name = path.display();
    let failed = || format!("cannot write {name}");
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let is_target = |input: &Path| input.canonicalize().is_ok_and(|input| input == target);
    // `--dat` may name the game's folder, which stands for the portal file in it.
    let is_input = |input: &&Path| {
        let mut files = input.read_dir().into_iter().flatten().flatten();
        is_target(input)
            || files.any(|file| {
                file.file_name().eq_ignore_ascii_case("client_portal.dat")
                    && is_target(&file.path())
            })
    };
    ensure!(
        !inputs.iter().any(is_input),
        "{name} is also an input; choose another name for the output"
    );
    ensure!(!target.is_dir(), "cannot write {name}: it is a folder");
    // Renaming over a device such as /dev/null would replace it.
    ensure!(
        !target.exists() || target.is_file(),
        "cannot write {name}: it is not a regular file"
    );
    let folder = target.parent().unwrap_or(Path::new(""));
    let mut draft = tempfile::Builder::new()
        .make_in(folder, |path| std::fs::File::create_new(path))
        .with_context(failed)?;
    // A private file stays private.
    if let Ok(old) = target.metadata() {
        let kept = draft.as_file().set_permissions(old.permissions());
        kept.with_context(failed)?;
    }
    let mut out = BufWriter::new(&mut draft);
    let value = write(&mut out)?;
    out.flush().with_context(failed)?;
    drop(out);
    draft.persist(&target).with_context(failed)?;
    Ok(value)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use anyhow::bail;

    use super::*;

    #[test]
    fn a_file_is_replaced_whole_or_left_alone() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("out");
        write_file(&path, &[], |out| Ok(out.write_all(b"first")?))?;

        let halfway: Result<()> = write_file(&path, &[], |out| {
            out.write_all(b"sec")?;
            bail!("the input was cut short")
        });
        assert!(halfway.is_err());
        let same_file = folder.path().join(".").join("out");
        assert!(write_file(&path, &[&same_file], |_| Ok(())).is_err());

        assert_eq!(fs::read(&path)?, b"first");
        assert_eq!(fs::read_dir(&folder)?.count(), 1);
        Ok(())
    }

    #[test]
    #[cfg(unix)]
    fn a_replaced_file_keeps_its_mode() -> Result<()> {
        use std::os::unix::fs::PermissionsExt;
        let private = tempfile::NamedTempFile::new()?;
        write_file(private.path(), &[], |out| Ok(out.write_all(b"names")?))?;
        assert_eq!(fs::metadata(&private)?.permissions().mode() & 0o777, 0o600);
        Ok(())
    }

    #[test]
    fn terminal_escapes_are_shown_and_not_obeyed() {
        assert_eq!(printable("é\x1b[2J\n"), "é\\u{1b}[2J\n");
    }
}
