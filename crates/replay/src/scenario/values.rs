//! How a scenario spells ids, names and numbers, and which numbers are absurd.

use std::ops::RangeInclusive;

use acmotion::{HoldKey, MotionCommand, ObjectId, SetupId, TableId, Vec3};
use serde::de::{DeserializeOwned, Error as _, IntoDeserializer};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::parse_hex;

/// The largest speed, run rate, scale or jump extent. The game's stay below 20.
pub const MAX_FACTOR: f64 = 1e4;

/// The largest coordinate or heading. The whole world is 49 km across.
pub const MAX_COORDINATE: f64 = 1e6;

/// The most seconds that one scenario's ticks add up to: over eleven days.
pub const MAX_SECONDS: f64 = 1e6;

/// A value that a scenario spells in its own way.
pub(super) trait Spelt: Sized {
    fn from_json(value: Value) -> Result<Self, String>;
}

pub(super) fn spelt<'de, D: Deserializer<'de>, T: Spelt>(source: D) -> Result<T, D::Error> {
    T::from_json(Value::deserialize(source)?).map_err(D::Error::custom)
}

/// One of a few lower-case words, in any letter case.
pub(super) fn word<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    source: D,
) -> Result<T, D::Error> {
    let word = String::deserialize(source)?.trim().to_ascii_lowercase();
    T::deserialize(word.into_deserializer())
}

impl<T: Spelt> Spelt for Option<T> {
    fn from_json(value: Value) -> Result<Self, String> {
        (!value.is_null()).then(|| T::from_json(value)).transpose()
    }
}

fn text(value: &Value) -> Result<&str, String> {
    let text = value.as_str().map(str::trim);
    text.ok_or_else(|| format!("expected text in quotes, not {value}"))
}

fn within(value: &Value, range: RangeInclusive<f64>) -> Result<f64, String> {
    let (low, high) = (range.start(), range.end());
    let number = value.as_f64().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("expected a number from {low} to {high}, not {value}"))
}

/// An id: a JSON number, or hex in quotes.
impl Spelt for u32 {
    fn from_json(value: Value) -> Result<Self, String> {
        let id = match &value {
            Value::String(text) => {
                let text: String = text.to_ascii_lowercase().split_whitespace().collect();
                let digits = text.strip_prefix("0x");
                digits.and_then(|digits| Self::from_str_radix(digits, 16).ok())
            }
            other => other.as_u64().and_then(|id| id.try_into().ok()),
        };
        id.ok_or_else(|| {
            format!("expected a 32-bit id, as a whole number or like \"0x09000001\", not {value}")
        })
    }
}

impl Spelt for ObjectId {
    fn from_json(value: Value) -> Result<Self, String> {
        u32::from_json(value).map(Self)
    }
}

fn record_id(value: Value, kind: &str, top_byte: u32) -> Result<u32, String> {
    let id = u32::from_json(value)?;
    (id >> 24 == top_byte)
        .then_some(id)
        .ok_or_else(|| format!("0x{id:08X} is not a {kind}; their ids start with 0x{top_byte:02X}"))
}

impl Spelt for TableId {
    fn from_json(value: Value) -> Result<Self, String> {
        record_id(value, "motion table", 0x09).map(Self)
    }
}

impl Spelt for SetupId {
    fn from_json(value: Value) -> Result<Self, String> {
        record_id(value, "setup", 0x02).map(Self)
    }
}

impl Spelt for MotionCommand {
    fn from_json(value: Value) -> Result<Self, String> {
        text(&value)?.parse().map_err(|error| format!("{error}"))
    }
}

impl Spelt for HoldKey {
    fn from_json(value: Value) -> Result<Self, String> {
        match text(&value)?.to_ascii_lowercase().as_str() {
            "run" => Ok(Self::Run),
            "none" => Ok(Self::None),
            _ => Err(format!("expected \"run\" or \"none\", not {value}")),
        }
    }
}

impl Spelt for Vec<u8> {
    fn from_json(value: Value) -> Result<Self, String> {
        parse_hex(text(&value)?).map_err(|error| error.to_string())
    }
}

/// A speed or another multiplier.
impl Spelt for f32 {
    fn from_json(value: Value) -> Result<Self, String> {
        within(&value, -MAX_FACTOR..=MAX_FACTOR).map(|factor| factor as Self)
    }
}

impl Spelt for Vec3 {
    fn from_json(value: Value) -> Result<Self, String> {
        match value.as_array().map(Vec::as_slice) {
            Some([x, y, z]) => Ok(Self::new(coordinate(x)?, coordinate(y)?, coordinate(z)?)),
            _ => Err(format!("expected [x, y, z], not {value}")),
        }
    }
}

fn coordinate(value: &Value) -> Result<f32, String> {
    within(value, -MAX_COORDINATE..=MAX_COORDINATE).map(|number| number as f32)
}

pub(super) fn heading<'de, D: Deserializer<'de>>(source: D) -> Result<f32, D::Error> {
    coordinate(&Value::deserialize(source)?).map_err(D::Error::custom)
}

pub(super) fn scale<'de, D: Deserializer<'de>>(source: D) -> Result<f32, D::Error> {
    let scale = within(&Value::deserialize(source)?, 0.0..=MAX_FACTOR);
    scale.map(|scale| scale as f32).map_err(D::Error::custom)
}

pub(super) fn seconds<'de, D: Deserializer<'de>>(source: D) -> Result<f64, D::Error> {
    within(&Value::deserialize(source)?, 0.0..=MAX_SECONDS).map_err(D::Error::custom)
}

pub(super) fn stamp<'de, D: Deserializer<'de>>(source: D) -> Result<u16, D::Error> {
    match u16::deserialize(source)? {
        stamp @ ..=0x7FFF => Ok(stamp),
        stamp => Err(D::Error::custom(format!("{stamp} does not fit in 15 bits"))),
    }
}

pub(super) fn one<T: From<u8>>() -> T {
    T::from(1)
}

pub(super) fn yes() -> bool {
    true
}
