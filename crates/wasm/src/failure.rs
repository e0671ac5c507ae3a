//! Errors, and the exceptions that they become.

use std::fmt::Display;

use acmotion::MotionError;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// The caller's mistake, and the path of the field that it is in.
    Argument {
        path: String,
        message: String,
    },
    /// Bytes that are malformed, or records that are missing.
    Data(String),
    Refused(MotionError),
}

impl Failure {
    pub(crate) fn argument(message: impl Display) -> Self {
        Self::Argument {
            path: String::new(),
            message: message.to_string(),
        }
    }

    pub(crate) fn data(error: impl Display) -> Self {
        Self::Data(error.to_string())
    }

    /// The same failure, as seen from the value that holds `field`.
    pub(crate) fn within(mut self, field: &dyn Display) -> Self {
        if let Self::Argument { path, .. } = &mut self {
            let dot = if path.is_empty() { "" } else { "." };
            *path = format!("{field}{dot}{path}");
        }
        self
    }
}

impl From<MotionError> for Failure {
    fn from(error: MotionError) -> Self {
        Self::Refused(error)
    }
}

#[wasm_bindgen]
extern "C" {
    type TypeError;
    #[wasm_bindgen(constructor)]
    fn new(message: &str) -> TypeError;
}

#[wasm_bindgen(raw_module = "../errors.js")]
extern "C" {
    type DataError;
    #[wasm_bindgen(constructor)]
    fn new(message: &str) -> DataError;

    #[wasm_bindgen(js_name = MotionError)]
    type Refusal;
    #[wasm_bindgen(constructor, js_class = MotionError)]
    fn new(message: &str, code: u32, reason: &str) -> Refusal;
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Argument { path, message } if path.is_empty() => {
                TypeError::new(&message).into()
            }
            Failure::Argument { path, message } => {
                TypeError::new(&format!("{path}: {message}")).into()
            }
            Failure::Data(message) => DataError::new(&message).into(),
            Failure::Refused(error) => {
                Refusal::new(&error.to_string(), error.code(), error.name()).into()
            }
        }
    }
}
