//! What objects walk on: the game's landblocks, or a host's heights.

use acmotion::records::{Landblock, LandblockId, Region};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Failure, Result};
use crate::world::World;

#[wasm_bindgen]
extern "C" {
    /// The class in `package/src/heights.js`, which never throws.
    pub type Heights;
    #[wasm_bindgen(method)]
    fn at(this: &Heights, east: f64, north: f64) -> f64;
}

#[wasm_bindgen]
impl World {
    #[wasm_bindgen(js_name = setHeights)]
    pub fn set_heights(&mut self, heights: Heights) {
        self.world
            .set_heights(move |east, north| heights.at(east, north));
    }

    #[wasm_bindgen(js_name = offerMap)]
    pub fn offer_map(&mut self, region: &[u8]) -> Result {
        self.world
            .offer_map(Region::from_bytes(region).map_err(Failure::data)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = neededLandblocks)]
    pub fn needed_landblocks(&self) -> Vec<u32> {
        self.world
            .needed_landblocks()
            .iter()
            .map(|id| id.0)
            .collect()
    }

    #[wasm_bindgen(js_name = addLandblock)]
    pub fn add_landblock(&mut self, bytes: &[u8]) -> Result {
        let landblock = Landblock::from_bytes(bytes).map_err(Failure::data)?;
        self.world
            .add_landblock(&landblock, &mut self.events)
            .map_err(Failure::data)
    }

    #[wasm_bindgen(js_name = markLandblockUnavailable)]
    pub fn mark_landblock_unavailable(&mut self, id: u32) {
        self.world
            .mark_landblock_unavailable(LandblockId::of_cell(id), &mut self.events);
    }

    #[wasm_bindgen(js_name = terrainHeight)]
    pub fn terrain_height(&self, point: &str) -> Result<Option<f32>> {
        Ok(self.world.terrain_height(self.parse("point", point)?))
    }

    #[wasm_bindgen(js_name = whyNoGround)]
    pub fn why_no_ground(&self, landblock: Option<u32>) -> Option<String> {
        self.world
            .why_no_ground(landblock.map(LandblockId::of_cell))
            .map(String::from)
    }
}
