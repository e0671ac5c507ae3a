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
        while let Some((mut name, value)) = map.next_entry::<String, Value>()? {
            name.make_ascii_lowercase();
            if self.0.contains_key(&name) {
                return Err(A::Error::custom(format!("`{name}` is given twice")));
            }
            self.0.insert(name, value);
        }
        Ok(self)
    }
}
