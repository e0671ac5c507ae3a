//! Reading an argument that came as JSON.
//!
//! A command's value depends on the world's numbering, and most fields fall back on a default of
//! the library's, so the library's types are filled in directly and have no serde twins.

use acmotion::{MotionCommand, Numbering};
use serde_json::{Map, Value};

use crate::failure::{Failure, Result};

/// The characters of a wrong value that an error quotes.
const LONGEST_QUOTED: usize = 40;

pub(crate) trait Read: Sized {
    fn read(value: Value, numbering: Numbering) -> Result<Self>;
}

/// Reads the argument called `name`.
pub(crate) fn parse<T: Read>(name: &str, json: &str, numbering: Numbering) -> Result<T> {
    let value = serde_json::from_str(json).map_err(Failure::argument);
    value
        .and_then(|value| T::read(value, numbering))
        .map_err(|failure| failure.within(&name))
}

pub(crate) fn expected(what: &str, found: &Value) -> Failure {
    let found: String = found.to_string().chars().take(LONGEST_QUOTED).collect();
    Failure::argument(format_args!("expected {what}, not {found}"))
}

/// An object's fields. One that is null counts as absent.
pub(crate) struct Fields {
    unread: Map<String, Value>,
    known: Vec<&'static str>,
    numbering: Numbering,
}

impl Fields {
    pub(crate) fn of(value: Value, numbering: Numbering) -> Result<Self> {
        match value {
            Value::Object(unread) => Ok(Self {
                unread,
                known: Vec::new(),
                numbering,
            }),
            _ => Err(expected("an object", &value)),
        }
    }

    #[inline(never)]
    pub(crate) fn optional<T: Read>(&mut self, name: &'static str) -> Result<Option<T>> {
        self.known.push(name);
        let value = self.unread.remove(name).filter(|value| !value.is_null());
        let read = value.map(|value| T::read(value, self.numbering));
        read.transpose().map_err(|failure| failure.within(&name))
    }

    /// An id, which is absent if it is 0, as on the wire and in C.
    pub(crate) fn id(&mut self, name: &'static str) -> Result<Option<u32>> {
        Ok(self.optional(name)?.filter(|&id| id != 0))
    }

    pub(crate) fn or<T: Read>(&mut self, name: &'static str, default: T) -> Result<T> {
        Ok(self.optional(name)?.unwrap_or(default))
    }

    #[inline(never)]
    pub(crate) fn required<T: Read>(&mut self, name: &'static str) -> Result<T> {
        self.optional(name)?
            .ok_or_else(|| Failure::argument("missing").within(&name))
    }

    /// Refuses a field that nothing asked for, which is likely misspelt.
    pub(crate) fn finish(self) -> Result {
        match self.unread.keys().next() {
            None => Ok(()),
            Some(name) => {
                let known = format!("a field among {}", self.known.join(", "));
                Err(expected(&known, &name.as_str().into()))
            }
        }
    }
}

/// Implements [`Read`] for types that come as objects, from the expression that takes their fields.
macro_rules! objects {
    ($($type:ty = |$fields:ident| $body:expr;)*) => {$(
        impl $crate::fields::Read for $type {
            fn read(
                value: serde_json::Value,
                numbering: acmotion::Numbering,
            ) -> $crate::failure::Result<Self> {
                let mut fields = $crate::fields::Fields::of(value, numbering)?;
                let $fields = &mut fields;
                let read = $body;
                fields.finish().map(|()| read)
            }
        }
    )*};
}

/// Matches a value against words, and names them all if it is none of them.
macro_rules! one_of {
    ($value:expr, { $($word:literal => $result:expr,)* }) => {{
        let value: serde_json::Value = $value;
        match value.as_str() {
            $(Some($word) => $result,)*
            _ => return Err($crate::fields::expected(concat!("one of", $(" ", $word),*), &value)),
        }
    }};
}

pub(crate) use {objects, one_of};

/// JSON from JavaScript has no negative zero, so that comes as a string.
fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| (value == "-0").then_some(-0.0))
}

fn whole(value: &Value, most: u32) -> Result<u32> {
    let fits = |number: &f64| number.fract() == 0.0 && (0.0..=most.into()).contains(number);
    let whole = number(value).filter(fits).map(|number| number as u32);
    whole.ok_or_else(|| expected(&format!("a whole number from 0 to 0x{most:X}"), value))
}

impl Read for Value {
    fn read(value: Value, _: Numbering) -> Result<Self> {
        Ok(value)
    }
}

impl Read for bool {
    fn read(value: Value, _: Numbering) -> Result<Self> {
        value.as_bool().ok_or_else(|| expected("a boolean", &value))
    }
}

impl Read for u32 {
    fn read(value: Value, _: Numbering) -> Result<Self> {
        whole(&value, Self::MAX)
    }
}

impl Read for u16 {
    fn read(value: Value, _: Numbering) -> Result<Self> {
        whole(&value, Self::MAX.into()).map(|whole| whole as Self)
    }
}

impl Read for u8 {
    fn read(value: Value, _: Numbering) -> Result<Self> {
        whole(&value, Self::MAX.into()).map(|whole| whole as Self)
    }
}

impl Read for f64 {
    fn read(value: Value, _: Numbering) -> Result<Self> {
        let finite = number(&value).filter(|&number| (number as f32).is_finite());
        finite.ok_or_else(|| expected("a finite number", &value))
    }
}

impl Read for f32 {
    fn read(value: Value, numbering: Numbering) -> Result<Self> {
        f64::read(value, numbering).map(|wide| wide as Self)
    }
}

impl Read for MotionCommand {
    fn read(value: Value, numbering: Numbering) -> Result<Self> {
        match &value {
            Value::String(name) => numbering.parse(name).map_err(Failure::argument),
            Value::Number(_) => whole(&value, u32::MAX).map(Self),
            _ => Err(expected("a command's name or value", &value)),
        }
    }
}

impl<T: Read> Read for Vec<T> {
    fn read(value: Value, numbering: Numbering) -> Result<Self> {
        let Value::Array(items) = value else {
            return Err(expected("an array", &value));
        };
        let read = |(at, item)| T::read(item, numbering).map_err(|failure| failure.within(&at));
        items.into_iter().enumerate().map(read).collect()
    }
}
