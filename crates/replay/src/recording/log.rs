//! The message log: one JSON object a line, each a whole message with its time and direction.

use std::io::{self, BufRead, Write};

use serde::{Deserialize, Serialize};

use super::{Direction, Place, Recorded};
use crate::fields::Fields;
use crate::kind::LineKind;
use crate::{LineError, Lines, parse_hex};

/// The largest time that a log may give, in seconds, either side of 0.
///
/// Unix time is a five-hundredth of it. Up to here an `f64` still tells milliseconds apart.
const MAX_TIME: f64 = 1e12;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Entry<D> {
    t: f64,
    dir: D,
    hex: String,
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
        bytes: parse_hex(&entry.hex).map_err(|error| line.error(format!("`hex`: {error}")))?,
    }))
}

pub(super) fn write(out: &mut dyn Write, t: f64, dir: Direction, bytes: &[u8]) -> io::Result<()> {
    let hex = hex::encode(bytes);
    serde_json::to_writer(&mut *out, &Entry { t, dir, hex })?;
    writeln!(out)
}
