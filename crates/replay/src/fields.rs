//! A line's JSON object, held as its fields so that an error can name the one at fault.

use std::fmt;

use serde::de::{DeserializeOwned, Error as _, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use crate::suggest::json_message;

/// An object's fields, with their names in lower case. A repeated field is refused.
#[derive(Debug)]
pub(crate) struct Fields(pub(crate) Map<String, Value>);

impl Fields {
    /// Reads the fields as a `T`, or says which is wrong and how.
    pub(crate) fn read<T: DeserializeOwned>(self) -> Result<T, String> {
        serde_path_to_error::deserialize(Value::Object(self.0)).map_err(|error| {
            let message = json_message(error.inner());
            if error.path().iter().len() == 0 || message.starts_with("unknown field") {
                message
            } else {
                format!("`{}`: {message}", error.path())
            }
        })
    }
}

/// Many programs write every number as a float, but `3.0` is as good a count as `3`.
fn drop_needless_points(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_needless_points),
        Value::Object(fields) => fields.values_mut().for_each(drop_needless_points),
        Value::Number(number) if number.is_f64() => {
            let whole = number
                .as_f64()
                .filter(|n| n.fract() == 0.0 && n.abs() < 1e15);
            if let Some(whole) = whole {
                *number = (whole as i64).into();
            }
        }
        _ => {}
    }
}

impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Map::new()))
    }
}

impl<'de> Visitor<'de> for Fields {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((mut name, mut value)) = map.next_entry::<String, Value>()? {
            name.make_ascii_lowercase();
            if self.0.contains_key(&name) {
                return Err(A::Error::custom(format!("`{name}` is given twice")));
            }
            drop_needless_points(&mut value);
            self.0.insert(name, value);
        }
        Ok(self)
    }
}
