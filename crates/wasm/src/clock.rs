//! Retail's stepping clock, for hosts that step in two phases.

use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::Result;

/// `package/src/clock.js` documents the methods.
#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct StepClock(acmotion::StepClock);

#[wasm_bindgen]
impl StepClock {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn advance(&mut self, seconds: f64) -> Result<Vec<f32>> {
        Ok(self.0.advance(seconds)?.collect())
    }

    pub fn lead(&self) -> f32 {
        self.0.lead()
    }
}
