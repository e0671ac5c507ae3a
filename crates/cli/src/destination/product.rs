//! Knowing a file that a command wrote earlier, which alone it may replace unasked.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use acmotion::Dat;
use replay::recording::{Recording, RecordingOptions};
use wire::Message;

/// What a command writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Product {
    /// The page of `view`.
    Page,
    /// The binary glTF of `export`.
    Glb,
    /// The message log of `extract`.
    Log,
    /// A bundle, or the demonstration's records.
    Dat,
    /// The demonstration's scenario.
    Scenario,
}

impl Product {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Page => "a page that acmotion wrote",
            Self::Glb => "a glTF file that acmotion wrote",
            Self::Log => "a log of motion alone, as acmotion writes",
            Self::Dat => "a DAT as acmotion wrote it",
            Self::Scenario => "the demonstration's scenario",
        }
    }

    /// The format alone would not do: a scenario, a model or a full log may be someone's only copy.
    pub(super) fn is_at(self, path: &Path) -> io::Result<bool> {
        let file = BufReader::new(File::open(path)?);
        match self {
            Self::Page => view::is_own_page(file),
            Self::Glb => Ok(view::is_own_glb(file)),
            Self::Log => is_motion_log(file),
            Self::Dat => {
                let is_own = Dat::open(path).and_then(|dat| dat.is_as_written());
                Ok(is_own.unwrap_or(false))
            }
            Self::Scenario => {
                let mut text = Vec::new();
                (file.take(demo::SCENARIO.len() as u64 + 1)).read_to_end(&mut text)?;
                Ok(text == demo::SCENARIO.as_bytes())
            }
        }
    }
}

/// Whether it is a log from which `extract` would take nothing out.
fn is_motion_log(mut file: impl BufRead) -> io::Result<bool> {
    if !file.fill_buf()?.starts_with(b"{") {
        return Ok(false);
    }
    let Ok(mut log) = Recording::open(file, RecordingOptions::default()) else {
        return Ok(false);
    };
    let is_nameless = |message: &Message| match message {
        Message::Server(message) => message.object_name().is_none_or(|name| name.is_empty()),
        Message::Client(_) | Message::Request(_) => true,
    };
    let is_clean = log.all(|timed| timed.is_ok_and(|timed| is_nameless(&timed.message)));
    Ok(is_clean && log.summary().messages == log.summary().motion_messages)
}
