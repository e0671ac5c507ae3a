//! Whether two traces agree, by the tolerances of `docs/scenarios.md`.

use std::collections::HashMap;
use std::fmt;
use std::io::BufRead;

use approx::abs_diff_eq;
use serde::Serialize;
use serde_json::{Value, json};

use super::{TraceEvent, TraceLine};
use crate::fields::Fields;
use crate::kind::LineKind;
use crate::{LineError, Lines};

const TOLERANCE: f64 = 0.001;
const FRAME_TOLERANCE: f64 = 0.02;
const POSITION_TOLERANCE: f64 = 0.002;
const POSITION_TOLERANCE_PER_METRE: f64 = 0.0002;

/// A trace that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CompareError {
    /// The fault is in the expected trace.
    #[error("expected trace: {0}")]
    Expected(LineError),
    /// The fault is in the trace under test.
    #[error("actual trace: {0}")]
    Actual(LineError),
}

/// The outcome of a comparison.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Verdict {
    /// How many lines agree, from the start.
    pub agreeing_lines: u64,
    /// The first line that does not.
    pub divergence: Option<Divergence>,
}

/// The first place where two traces part.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Divergence {
    /// The line in the expected trace, unless that has ended.
    pub expected_line: Option<u64>,
    /// The line in the actual trace, unless that has ended.
    pub actual_line: Option<u64>,
    /// The step that the line belongs to.
    pub step: u64,
    /// The actor that the line belongs to.
    pub id: u64,
    /// Each field that differs there.
    pub differences: Vec<Difference>,
}

/// A field on which two lines disagree.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Difference {
    /// The field's name; for a list, with the index of the first entry that differs.
    pub field: String,
    /// Its expected value, or null if there is none.
    pub expected: Value,
    /// Its actual value, or null if there is none.
    pub actual: Value,
    /// The rule that it breaks.
    pub rule: String,
}

/// Reads two traces in step, up to their first divergence.
///
/// ```
/// let expected = r#"{"step":1,"id":1,"frame":2.5}"#;
/// let actual = r#"{"step":1,"id":1,"frame":2.51,"note":"ignored"}"#;
/// let verdict = replay::trace::compare(expected.as_bytes(), actual.as_bytes())?;
/// assert_eq!(verdict.divergence, None);
/// # Ok::<(), replay::trace::CompareError>(())
/// ```
pub fn compare(expected: impl BufRead, actual: impl BufRead) -> Result<Verdict, CompareError> {
    let (mut expected, mut actual) = (Lines::new(expected), Lines::new(actual));
    let mut paths = HashMap::<u64, Path>::new();
    let mut agreeing_lines = 0;
    // Sends count only if the expected trace has one, so a line that differs in them alone is held
    // until that is known.
    let (mut expects_sends, mut unexpected_send) = (false, None);
    let divergence = loop {
        let wanted = next_fields(&mut expected).map_err(CompareError::Expected)?;
        let mut found = next_fields(&mut actual).map_err(CompareError::Actual)?;
        if let Some(found) = &mut found {
            keep_comparable(found, wanted.as_ref());
        }
        let wanted = read_line(wanted, &expected).map_err(CompareError::Expected)?;
        let found = read_line(found, &actual).map_err(CompareError::Actual)?;
        let divergence_at = |line: &TraceLine, differences| Divergence {
            expected_line: wanted.is_some().then(|| expected.number()),
            actual_line: found.is_some().then(|| actual.number()),
            step: line.step,
            id: line.id,
            differences,
        };
        let (line, differences) = match (&wanted, &found) {
            // Otherwise the empty file of a command that failed would agree with another.
            (None, _) if agreeing_lines == 0 => {
                return Err(CompareError::Expected(LineError::new(
                    1,
                    "the trace is empty",
                )));
            }
            (None, None) => break None,
            (Some(line), None) | (None, Some(line)) => (line, Vec::new()),
            (Some(wanted), Some(found)) => {
                let travelled = paths.entry(wanted.id).or_default().extend(wanted.position);
                expects_sends |= wanted.events.iter().flatten().any(is_send);
                if let Some((lines, divergence)) = unexpected_send.take_if(|_| expects_sends) {
                    agreeing_lines = lines;
                    break Some(divergence);
                }
                let mut found = found.clone();
                if !expects_sends && found.events.iter().flatten().any(is_send) {
                    unexpected_send.get_or_insert_with(|| {
                        (
                            agreeing_lines,
                            divergence_at(wanted, differences(wanted, &found, travelled)),
                        )
                    });
                    found
                        .events
                        .iter_mut()
                        .for_each(|events| events.retain(|event| !is_send(event)));
                }
                let differences = differences(wanted, &found, travelled);
                if differences.is_empty() {
                    agreeing_lines += 1;
                    continue;
                }
                (wanted, differences)
            }
        };
        break Some(divergence_at(line, differences));
    };
    Ok(Verdict {
        agreeing_lines,
        divergence,
    })
}

fn is_send(event: &TraceEvent) -> bool {
    matches!(event, TraceEvent::Send(_))
}

fn next_fields(lines: &mut Lines<impl BufRead>) -> Result<Option<Fields>, LineError> {
    let fields: Option<Fields> = lines.next_value()?;
    let unnumbered = fields.as_ref().filter(|line| !line.0.contains_key("step"));
    if let Some(kind) = unnumbered.and_then(LineKind::of) {
        let kind = kind.name();
        let message = format!("this is {kind}; `acmotion replay --json` makes its trace");
        return Err(LineError::new(lines.number(), message));
    }
    Ok(fields)
}

fn read_line<R: BufRead>(
    fields: Option<Fields>,
    source: &Lines<R>,
) -> Result<Option<TraceLine>, LineError> {
    let line = fields.map(Fields::read).transpose();
    line.map_err(|message| LineError::new(source.number(), message))
}

/// Drops what the trace under test is free to add: other fields, and other kinds of event.
fn keep_comparable(found: &mut Fields, wanted: Option<&Fields>) {
    found.0.retain(|name, _| {
        matches!(name.as_str(), "step" | "id" | "exists")
            || wanted.is_some_and(|wanted| wanted.0.contains_key(name))
    });
    if let Some(Value::Array(events)) = found.0.get_mut("events") {
        let is_defined = |kind: &str| {
            TraceEvent::KINDS
                .iter()
                .any(|k| k.eq_ignore_ascii_case(kind))
        };
        events.retain(|event| event[0].as_str().is_none_or(is_defined));
    }
}

/// How far an actor has come in the expected trace.
#[derive(Default)]
struct Path {
    last: Option<[f64; 3]>,
    length: f64,
}

impl Path {
    fn extend(&mut self, position: Option<[f64; 3]>) -> f64 {
        if let (Some(from), Some(to)) = (self.last, position) {
            let squares = from.iter().zip(to).map(|(a, b)| (a - b) * (a - b));
            self.length += squares.sum::<f64>().sqrt();
        }
        self.last = position.or(self.last);
        self.length
    }
}

fn near(a: &[f64], b: &[f64], tolerance: f64) -> bool {
    abs_diff_eq!(a, b, epsilon = tolerance)
}

fn differences(wanted: &TraceLine, found: &TraceLine, travelled: f64) -> Vec<Difference> {
    let mut all = Differences(Vec::new());
    all.equal("step", &Some(wanted.step), &Some(found.step));
    all.equal("id", &Some(wanted.id), &Some(found.id));
    let exists = |line: &TraceLine| line.exists.or(Some(true));
    all.equal("exists", &exists(wanted), &exists(found));
    if !all.0.is_empty() {
        return all.0;
    }
    all.equal("result", &wanted.result, &found.result);
    all.equal("style", &wanted.style, &found.style);
    all.equal("substate", &wanted.substate, &found.substate);
    let close = |a: f64, b: f64| near(&[a], &[b], TOLERANCE);
    let within = format_args!("within {TOLERANCE}");
    all.check("t", &wanted.t, &found.t, within, |a, b| close(*a, *b));
    all.check("speed", &wanted.speed, &found.speed, within, |a, b| {
        close(*a, *b)
    });
    all.list("modifiers", &wanted.modifiers, &found.modifiers, |a, b| {
        a.0 == b.0 && close(a.1, b.1)
    });
    all.list("queue", &wanted.queue, &found.queue, |a, b| {
        (&a.0, a.1, a.2) == (&b.0, b.1, b.2) && close(a.3, b.3)
    });
    all.equal("cursor", &wanted.cursor, &found.cursor);
    all.equal("first_cyclic", &wanted.first_cyclic, &found.first_cyclic);
    let rule = format_args!("the same whole frame, and within {FRAME_TOLERANCE}");
    all.check("frame", &wanted.frame, &found.frame, rule, |a, b| {
        a.floor() == b.floor() && near(&[*a], &[*b], FRAME_TOLERANCE)
    });
    all.vector("velocity", &wanted.velocity, &found.velocity, TOLERANCE);
    all.vector("omega", &wanted.omega, &found.omega, TOLERANCE);
    let slack = POSITION_TOLERANCE + POSITION_TOLERANCE_PER_METRE * travelled;
    all.vector("position", &wanted.position, &found.position, slack);
    let rule = format_args!("within {TOLERANCE}, of either sign");
    all.check(
        "rotation",
        &wanted.rotation,
        &found.rotation,
        rule,
        |a, b| near(a, b, TOLERANCE) || near(a, &b.map(|c| -c), TOLERANCE),
    );
    all.equal("cell", &wanted.cell, &found.cell);
    all.equal("holder", &wanted.holder, &found.holder);
    all.list("events", &wanted.events, &found.events, |a, b| {
        match (a, b) {
            (TraceEvent::Launch(a), TraceEvent::Launch(b)) => near(a, b, TOLERANCE),
            _ => a == b,
        }
    });
    all.0
}

struct Differences(Vec<Difference>);

impl Differences {
    fn add(&mut self, field: String, values: [impl Serialize; 2], rule: impl fmt::Display) {
        let [expected, actual] = values.map(|value| json!(value));
        self.0.push(Difference {
            field,
            expected,
            actual,
            rule: rule.to_string(),
        });
    }

    fn check<T: Serialize>(
        &mut self,
        field: &str,
        wanted: &Option<T>,
        found: &Option<T>,
        rule: impl fmt::Display,
        agree: impl Fn(&T, &T) -> bool,
    ) {
        if let Some(value) = wanted
            && !found.as_ref().is_some_and(|other| agree(value, other))
        {
            self.add(field.to_owned(), [wanted, found], rule);
        }
    }

    fn equal<T: Serialize + PartialEq>(
        &mut self,
        field: &str,
        wanted: &Option<T>,
        found: &Option<T>,
    ) {
        self.check(field, wanted, found, "equal", T::eq);
    }

    fn vector(
        &mut self,
        field: &str,
        wanted: &Option<[f64; 3]>,
        found: &Option<[f64; 3]>,
        tolerance: f64,
    ) {
        let shown = (tolerance * 1e6).round() / 1e6;
        let rule = format_args!("within {shown}");
        self.check(field, wanted, found, rule, |a, b| near(a, b, tolerance));
    }

    fn list<T: Serialize>(
        &mut self,
        field: &str,
        wanted: &Option<Vec<T>>,
        found: &Option<Vec<T>>,
        agree: impl Fn(&T, &T) -> bool,
    ) {
        let (Some(wanted), Some(found)) = (wanted, found) else {
            return self.check(field, wanted, found, "present", |_, _| false);
        };
        let index = wanted
            .iter()
            .zip(found)
            .take_while(|(a, b)| agree(a, b))
            .count();
        let entries = [wanted.get(index), found.get(index)];
        if entries.iter().any(Option::is_some) {
            let (wanted, found) = (wanted.len(), found.len());
            let rule = if wanted == found {
                format!("equal, but for speeds and rates within {TOLERANCE}")
            } else {
                format!("in a list of {wanted}, not {found}")
            };
            self.add(format!("{field}[{index}]"), entries, rule);
        }
    }
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "step {}, actor {}", self.step, self.id)?;
        match (self.expected_line, self.actual_line) {
            (Some(a), Some(b)) if a == b => write!(f, " (line {a})"),
            (Some(a), Some(b)) => write!(f, " (expected line {a}, actual line {b})"),
            (Some(a), None) => write!(f, ": the actual trace ends before expected line {a}"),
            (None, Some(b)) => write!(f, ": the expected trace ends before actual line {b}"),
            (None, None) => Ok(()),
        }?;
        for difference in &self.differences {
            write!(f, "\n  {} must be {}", difference.field, difference.rule)?;
            for (side, value) in [
                ("expected", &difference.expected),
                ("actual", &difference.actual),
            ] {
                match value {
                    Value::Null => write!(f, "\n    {side:<8}  nothing"),
                    value => write!(f, "\n    {side:<8}  {value}"),
                }?;
            }
        }
        Ok(())
    }
}
