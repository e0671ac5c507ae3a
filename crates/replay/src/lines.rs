//! The streaming reader behind every JSON-lines format: scenarios, traces and message logs.

use std::fmt::Display;
use std::io::{BufRead, Read};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::suggest::json_message;

/// The longest line that is read, in bytes.
///
/// The longest real lines hold one message or one snapshot as hex: tens of kilobytes.
pub const MAX_LINE_BYTES: usize = 16 << 20;

/// The longest message about a line, in bytes. It may quote a value, which may fill the line.
const MAX_MESSAGE_BYTES: usize = 1000;

/// What is wrong with a line of a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct LineError {
    /// The line's number, from 1, counting blank lines as an editor does.
    pub line: u64,
    /// The cause.
    pub message: String,
}

impl LineError {
    /// An error on line `line`.
    pub fn new(line: u64, message: impl Display) -> Self {
        let mut message = message.to_string();
        if message.len() > MAX_MESSAGE_BYTES {
            message.replace_range(message.floor_char_boundary(MAX_MESSAGE_BYTES).., "...");
        }
        Self { line, message }
    }
}

/// A line that is not blank.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Its number, from 1.
    pub number: u64,
    /// Its text, without the line ending or a byte order mark.
    pub text: &'a str,
}

impl<'a> Line<'a> {
    /// Reads the line as one JSON object.
    pub fn parse<T: Deserialize<'a>>(self) -> Result<T, LineError> {
        let start = self.text.trim_start().as_bytes();
        if !start.starts_with(b"{") {
            let cause = match start {
                [b'[', ..] => ", not an array; `jq -c '.[]'` converts one",
                [b'#', ..] | [b'/', b'/' | b'*', ..] => "; remove the comment",
                [b'`', b'`', b'`', ..] => "; remove the Markdown fence",
                _ => ", starting with `{`",
            };
            return Err(self.error(format!("expected one JSON object on each line{cause}")));
        }
        serde_json::from_str(self.text).map_err(|error| {
            let message = json_message(&error);
            let rest = self
                .text
                .get(error.column().saturating_sub(1)..)
                .unwrap_or("");
            self.error(if error.is_eof() {
                "the line ends inside its JSON object; each object must be whole, on one line"
                    .to_owned()
            } else if rest.starts_with("NaN") || rest.starts_with("Infinity") {
                format!("the number at column {} is NaN or infinite", error.column())
            } else if error.is_syntax() && rest.starts_with('{') && self.text.contains("}\r{") {
                "the lines end with CR alone; save the file with LF or CRLF".to_owned()
            } else if error.is_syntax() {
                format!("invalid JSON at column {}: {message}", error.column())
            } else {
                message
            })
        })
    }

    /// An error on this line.
    pub fn error(self, message: impl Display) -> LineError {
        LineError::new(self.number, message)
    }
}

/// Reads UTF-8 text a line at a time, skipping blank lines, in bounded memory.
///
/// ```
/// let mut lines = replay::Lines::new("\u{FEFF}{\"t\":1}\r\n\r\n{\"t\":2}".as_bytes());
/// let first: Option<serde_json::Value> = lines.next_value()?;
/// assert_eq!(first.unwrap()["t"], 1);
/// assert_eq!(lines.next_line()?.unwrap().number, 3);
/// assert!(lines.next_line()?.is_none());
/// # Ok::<(), replay::LineError>(())
/// ```
#[derive(Debug)]
pub struct Lines<R> {
    source: R,
    text: String,
    number: u64,
}

impl<R: BufRead> Lines<R> {
    /// Starts at the beginning of `source`.
    pub fn new(source: R) -> Self {
        Self {
            source,
            text: String::new(),
            number: 0,
        }
    }

    /// The number of the line last read.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The next line that is not blank, or `None` at the end. Stop at the first error.
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>, LineError> {
        while self
            .read()
            .map_err(|cause| LineError::new(self.number, cause))?
        {
            if !self.content().is_empty() {
                return Ok(Some(Line {
                    number: self.number,
                    text: self.content(),
                }));
            }
        }
        Ok(None)
    }

    /// The next line as a JSON object, or `None` at the end.
    pub fn next_value<T: DeserializeOwned>(&mut self) -> Result<Option<T>, LineError> {
        self.next_line()?.map(Line::parse).transpose()
    }

    // Files that were joined together have a byte order mark on a later line too.
    fn content(&self) -> &str {
        self.text.trim_start_matches('\u{FEFF}').trim_end()
    }

    fn read(&mut self) -> Result<bool, String> {
        let mut bytes = std::mem::take(&mut self.text).into_bytes();
        bytes.clear();
        let outcome = (&mut self.source)
            .take(MAX_LINE_BYTES as u64 + 1)
            .read_until(b'\n', &mut bytes);
        if matches!(outcome, Ok(0)) {
            return Ok(false);
        }
        self.number += 1;
        outcome.map_err(|error| error.to_string())?;
        if bytes.contains(&0) {
            return Err("this is binary data, not JSON lines".to_owned());
        }
        if bytes.len() > MAX_LINE_BYTES {
            let mebibytes = MAX_LINE_BYTES >> 20;
            return Err(format!("longer than the limit of {mebibytes} MiB"));
        }
        self.text = String::from_utf8(bytes).map_err(|error| {
            let column = error.utf8_error().valid_up_to() + 1;
            format!("byte {column} is not UTF-8; save the file as UTF-8 text")
        })?;
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufReader, repeat};

    use super::*;

    #[derive(Debug, Deserialize, PartialEq)]
    #[serde(deny_unknown_fields)]
    struct Sample {
        speed: f32,
    }

    fn read_all(source: impl BufRead) -> Result<Vec<f32>, String> {
        let mut lines = Lines::new(source);
        std::iter::from_fn(|| lines.next_value::<Sample>().transpose())
            .map(|sample| sample.map(|s| s.speed).map_err(|e| e.to_string()))
            .collect()
    }

    #[test]
    fn a_file_as_saved_on_windows_reads_as_a_clean_one() {
        let text = "\u{FEFF}{\"speed\":1}\r\n \r\n\r\n  {\"speed\":2}";
        assert_eq!(read_all(text.as_bytes()), Ok(vec![1.0, 2.0]));
    }

    #[test]
    fn each_fault_names_its_line_and_cause() {
        let cases: [(&[u8], &str); 8] = [
            (b"\n\n{\"sped\":1}", "line 3: unknown field `sped`; did you"),
            (b"{\"speed\":NaN}", "line 1: the number at column 10 is NaN"),
            (b"{\"speed\":1,}", "line 1: invalid JSON at column 12"),
            (b"{\"speed\":1}\r{}", "line 1: the lines end with CR alone"),
            (b"{\n\"speed\":1}", "line 1: the line ends inside"),
            (b"speed", "line 1: expected one JSON object"),
            (b"\0\0\0\0", "line 1: this is binary"),
            (b"\n{\"\xE9\":1}", "line 2: byte 3 is not UTF-8"),
        ];
        for (bytes, start) in cases {
            let message = read_all(bytes).unwrap_err();
            assert!(message.starts_with(start), "{message}");
        }
    }

    #[test]
    fn what_stands_in_place_of_an_object_is_named() {
        for (text, cause) in [
            ("[1]", "array"),
            (" // a", "comment"),
            ("# a", "comment"),
            ("```json", "fence"),
        ] {
            let message = read_all(text.as_bytes()).unwrap_err();
            assert!(message.contains(cause), "{message}");
        }
    }

    #[test]
    fn a_long_value_is_not_quoted_whole() {
        let line = format!("{{\"speed\":\"{}\"}}", "é".repeat(9999));
        let message = read_all(line.as_bytes()).unwrap_err();
        assert!(
            message.len() < 1020 && message.ends_with("é..."),
            "{message}"
        );
    }

    #[test]
    fn an_endless_line_is_refused() {
        let message = read_all(BufReader::new(repeat(b' '))).unwrap_err();
        assert_eq!(message, "line 1: longer than the limit of 16 MiB");
    }
}
