//! The message log: one JSON object a line, each a whole message with its time and direction.

use std::io::{self, BufRead, Write};

use serde::{Deserialize, Serialize};

use super::breaks::{Breaks, Span};
use super::message::{Direction, MAX_TIME, Place, Recorded};
use crate::fields::Fields;
use crate::kind::LineKind;
use crate::{LineError, Lines, MAX_LINE_BYTES, parse_hex};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Entry<D> {
    t: f64,
    dir: D,
    hex: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    lost: Option<Span>,
    #[serde(skip_serializing_if = "Option::is_none")]
    late: Option<Span>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    new_session: bool,
}

pub(super) fn read(lines: &mut Lines<impl BufRead>) -> Result<Option<Recorded>, LineError> {
    let Some(line) = lines.next_line()? else {
        return Ok(None);
    };
    let fields: Fields = line.parse()?;
    if let Some(kind) = LineKind::of(&fields).filter(|&kind| kind != LineKind::Log) {
        let kind = kind.name();
        return Err(line.error(format!("this is {kind}, not a message log or a capture")));
    }
    let entry: Entry<String> = fields.read().map_err(|cause| line.error(cause))?;
    if entry.t.abs() > MAX_TIME {
        return Err(line.error(format!("`t` is past the limit of {MAX_TIME:e} seconds")));
    }
    let direction = match entry.dir.trim().to_lowercase().as_str() {
        "c2s" => Direction::ToServer,
        "s2c" => Direction::ToClient,
        other => return Err(line.error(format!("`dir` is {other:?}; expected \"c2s\" or \"s2c\""))),
    };
    Ok(Some(Recorded {
        time: entry.t,
        direction,
        place: Place::Line(line.number),
        breaks: Breaks {
            lost: entry.lost,
            late: entry.late,
            new_session: entry.new_session,
        },
        bytes: parse_hex(&entry.hex).map_err(|error| line.error(format!("`hex`: {error}")))?,
    }))
}

pub(super) fn write(
    out: &mut dyn Write,
    t: f64,
    dir: Direction,
    breaks: Breaks,
    bytes: &[u8],
) -> io::Result<()> {
    let line = serde_json::to_string(&Entry {
        t,
        dir,
        hex: hex::encode(bytes),
        lost: breaks.lost,
        late: breaks.late,
        new_session: breaks.new_session,
    })?;
    if line.len() >= MAX_LINE_BYTES {
        let cause = format!("the message at {t} s is too long for a log's line");
        return Err(io::Error::other(cause));
    }
    writeln!(out, "{line}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_could_not_be_read_back_is_not_written() {
        let (mut log, message) = (Vec::new(), vec![0; MAX_LINE_BYTES / 2]);
        let error = write(
            &mut log,
            2.5,
            Direction::ToClient,
            Breaks::default(),
            &message,
        )
        .unwrap_err();
        assert!(error.to_string().starts_with("the message at 2.5 s"));
        assert!(log.is_empty());
    }
}
