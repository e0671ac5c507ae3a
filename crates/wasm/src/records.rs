//! Loading a world's records: for a body, for a snapshot, or for the objects that are waiting.

use acmotion::{LoadError, SnapshotInfo};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::arguments::BodyIds;
use crate::dat::Dat;
use crate::failure::{Failure, Result};
use crate::world::World;

#[wasm_bindgen]
impl World {
    #[wasm_bindgen(js_name = addRecord)]
    pub fn add_record(&mut self, bytes: &[u8]) -> Result<u32> {
        self.world
            .library_mut()
            .add_record(bytes)
            .map_err(Failure::data)
    }

    #[wasm_bindgen(js_name = cacheRecord)]
    pub fn cache_record(&mut self, bytes: &[u8]) -> Result<u32> {
        self.world
            .library_mut()
            .cache_record(bytes)
            .map_err(Failure::data)
    }

    #[wasm_bindgen(js_name = markUnavailable)]
    pub fn mark_unavailable(&mut self, id: u32) {
        self.world.library_mut().mark_unavailable(id);
    }

    /// Takes a source's answer for a needed record, after which that is no longer missing.
    /// Returns whether it was loaded.
    pub fn supply(&mut self, id: u32, bytes: Option<Vec<u8>>, for_good: bool) -> Result<bool> {
        if let Some(bytes) = bytes {
            let claim = bytes.first_chunk().map(|&word| u32::from_le_bytes(word));
            if let Some(found) = claim.filter(|&found| found != id) {
                return Err(Failure::data(LoadError::WrongId { id, found }));
            }
            match for_good {
                true => self.add_record(&bytes)?,
                false => self.cache_record(&bytes)?,
            };
        }
        // The source may have had none, and a mesh that is named as an animation is not kept.
        let loaded = self.world.library().contains(id);
        if !loaded {
            self.mark_unavailable(id);
        }
        Ok(loaded)
    }

    #[wasm_bindgen(js_name = missingForBody)]
    pub fn missing_for_body(&self, body: &str) -> Result<Vec<u32>> {
        let BodyIds { table, setup } = self.parse("body", body)?;
        Ok(self.world.library().missing(table, setup))
    }

    #[wasm_bindgen(js_name = missingForSnapshot)]
    pub fn missing_for_snapshot(&self, snapshot: &[u8]) -> Result<Vec<u32>> {
        let info = SnapshotInfo::read(snapshot).map_err(Failure::data)?;
        Ok(info.missing(self.world.library()))
    }

    #[wasm_bindgen(js_name = neededRecords)]
    pub fn needed_records(&self) -> Vec<u32> {
        self.world.needed_records()
    }

    #[wasm_bindgen(js_name = loadBody)]
    pub fn load_body(&mut self, dat: &Dat, body: &str) -> Result {
        let BodyIds { table, setup } = self.parse("body", body)?;
        let body = self.world.library_mut().load(&dat.0, table, setup);
        body.map(drop).map_err(Failure::data)
    }

    #[wasm_bindgen(js_name = loadSnapshot)]
    pub fn load_snapshot(&mut self, dat: &Dat, snapshot: &[u8]) -> Result {
        let info = SnapshotInfo::read(snapshot).map_err(Failure::data)?;
        info.load(self.world.library_mut(), &dat.0)
            .map_err(Failure::data)
    }

    #[wasm_bindgen(js_name = loadWaiting)]
    pub fn load_waiting(&mut self, dat: &Dat) -> Result<Vec<u32>> {
        self.world
            .load_waiting(&dat.0, &mut self.events)
            .map_err(Failure::data)
    }

    #[wasm_bindgen(js_name = createWaiting)]
    pub fn create_waiting(&mut self) {
        self.world.create_waiting(&mut self.events);
    }
}
