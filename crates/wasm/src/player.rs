//! The local player, and its messages to the server.

use acmotion::{Destination, Outgoing};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::arguments::{Report, ReportKind};
use crate::failure::{Failure, Result};
use crate::results;
use crate::world::World;

#[wasm_bindgen]
impl World {
    #[wasm_bindgen(js_name = playerInput)]
    pub fn player_input(&mut self, input: &str) -> Result<String> {
        let input = self.parse("input", input)?;
        results::verdict(self.world.player_input(input, &mut self.events))
    }

    #[wasm_bindgen(js_name = walkTo)]
    pub fn walk_to(&mut self, destination: &str, within: f32) -> Result<String> {
        let destination: Destination = self.parse("destination", destination)?;
        results::verdict(self.world.walk_to(destination, within, &mut self.events))
    }

    /// Each message after two words: its length, and the count of actions with it. `None` if there are none.
    #[wasm_bindgen(js_name = drainOutgoing)]
    pub fn drain_outgoing(&mut self, mut actions: u32) -> Result<Option<Vec<u8>>> {
        let mut all = Vec::new();
        for message in self.world.drain_outgoing() {
            let bytes = message.encode(&mut actions).map_err(Failure::data)?;
            all.extend(
                [bytes.len() as u32, actions]
                    .map(u32::to_le_bytes)
                    .as_flattened(),
            );
            all.extend(bytes);
        }
        Ok((!all.is_empty()).then_some(all))
    }

    #[wasm_bindgen(js_name = encodeReport)]
    pub fn encode_report(&self, id: u32, report: &str) -> Result<Vec<u8>> {
        let Report { sequence, kind } = self.parse("report", report)?;
        let (actor, position) = self.find(id)?;
        let message = match kind {
            ReportKind::State => Outgoing::state(actor, position),
            ReportKind::Position => Outgoing::position(actor, position),
            ReportKind::Jump { extent, velocity } => {
                Outgoing::jump(actor, position, extent, velocity)
            }
        };
        message
            .encode(&mut sequence.wrapping_sub(1))
            .map_err(Failure::data)
    }

    pub fn reset(&mut self) {
        self.world.reset(&mut self.events);
    }

    #[wasm_bindgen(js_name = inPortalSpace)]
    pub fn in_portal_space(&self) -> bool {
        self.world.is_in_portal_space()
    }

    #[wasm_bindgen(js_name = reportArrival)]
    pub fn report_arrival(&mut self) {
        self.world.report_arrival();
    }

    #[wasm_bindgen(js_name = setVisibleCells)]
    pub fn set_visible_cells(&mut self, cells: &str, sees_outside: bool) -> Result {
        let cells: Vec<u32> = self.parse("cells", cells)?;
        self.world
            .set_visible_cells(&cells, sees_outside, &mut self.events);
        Ok(())
    }
}
