//! Telling scenarios, traces and recordings apart by their content.

use std::io::{self, BufRead, Cursor, Read};

use crate::fields::Fields;
use crate::recording::is_capture;
use crate::{Lines, MAX_LINE_BYTES};

/// How much is read ahead, before the rest of that line. It holds a capture's header, or any
/// blank lines before a log's first.
const HEAD_BYTES: u64 = 1 << 18;

/// The format that a line belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineKind {
    Scenario,
    Trace,
    Log,
}

impl LineKind {
    /// Goes by the fields that the format cannot do without. A trace may have a log's `t`.
    pub(crate) fn of(fields: &Fields) -> Option<Self> {
        let marks = [
            ("op", Self::Scenario),
            ("step", Self::Trace),
            ("t", Self::Log),
            ("dir", Self::Log),
            ("hex", Self::Log),
        ];
        let is_there = |(name, _): &(&str, _)| fields.0.contains_key(*name);
        marks.into_iter().find(is_there).map(|(_, kind)| kind)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Scenario => "a scenario",
            Self::Trace => "a trace",
            Self::Log => "a message log",
        }
    }
}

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
        let mut rest_of_line = source.by_ref().take(MAX_LINE_BYTES as u64);
        if !is_capture(&head) {
            rest_of_line.read_until(b'\n', &mut head)?;
        }
        let first = Lines::new(&head[..]).next_value().ok().flatten();
        let is_log = first.as_ref().and_then(LineKind::of) == Some(LineKind::Log);
        let kind = if is_log || is_capture(&head) {
            Self::Recording
        } else {
            Self::Scenario
        };
        Ok((kind, Cursor::new(head).chain(source)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_is_known_by_a_first_line_of_any_length_and_given_back_whole() {
        let hex = "00".repeat(HEAD_BYTES as usize);
        let log = format!("{{\"t\":0,\"dir\":\"s2c\",\"hex\":\"{hex}\"}}\nmore");
        let (kind, source) = InputKind::detect(log.as_bytes()).unwrap();
        assert_eq!(kind, InputKind::Recording);
        assert!(io::read_to_string(source).unwrap() == log);
    }
}
