//! Telling a scenario from a recording by its content.

use std::io::{self, BufRead, Cursor, Read};

use crate::Lines;
use crate::fields::Fields;
use crate::recording::Recording;

/// How much is read ahead. It holds a capture's header, or the first line of a log.
const HEAD_BYTES: u64 = 1 << 18;

/// What a file that is to be played holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputKind {
    /// A scenario; or nothing playable, which reading it as a scenario will explain.
    Scenario,
    /// A message log or a capture.
    Recording,
}

impl InputKind {
    /// Looks at the start of `source`, and gives it back whole.
    pub fn detect<'a>(mut source: impl BufRead + 'a) -> io::Result<(Self, impl BufRead + 'a)> {
        let mut head = Vec::new();
        source.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        let is_log = matches!(
            Lines::new(&head[..]).next_value(),
            Ok(Some(Fields(first))) if !["op", "step"].iter().any(|name| first.contains_key(*name))
                && ["t", "dir"].iter().any(|name| first.contains_key(*name))
        );
        let kind = if is_log || Recording::is_capture(&head) {
            Self::Recording
        } else {
            Self::Scenario
        };
        Ok((kind, Cursor::new(head).chain(source)))
    }
}
