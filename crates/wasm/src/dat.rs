//! A DAT file, and the shapes in it.

use std::borrow::Cow;

use acmotion::LoadError;
use acmotion::records::{Mesh, Setup, Vertex};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Failure, Result};

/// `package/src/dat.js` documents the methods.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Dat(pub(crate) acmotion::Dat<Vec<u8>>);

#[wasm_bindgen]
impl Dat {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>) -> Result<Dat> {
        acmotion::Dat::new(bytes).map(Self).map_err(Failure::data)
    }

    pub fn ids(&self) -> Result<Vec<u32>> {
        let entries = self.0.entries().map_err(Failure::data)?;
        Ok(entries.iter().map(|entry| entry.id).collect())
    }

    pub fn read(&self, id: u32) -> Result<Option<Vec<u8>>> {
        Ok(self.0.read(id).map_err(Failure::data)?.map(Cow::into_owned))
    }

    pub fn parts(&self, setup: u32) -> Result<Vec<u32>> {
        let setup = Setup::from_bytes(&self.required(setup)?).map_err(Failure::data)?;
        Ok(setup.parts.iter().map(|mesh| mesh.0).collect())
    }

    pub fn mesh(&self, id: u32) -> Result<String> {
        let mesh = Mesh::from_bytes(&self.required(id)?).map_err(Failure::data)?;
        let column = |pick: fn(&Vertex) -> [f32; 3]| -> Value {
            mesh.vertices.iter().flat_map(pick).collect()
        };
        let shape = json!({
            "positions": column(|vertex| vertex.position.into()),
            "normals": column(|vertex| vertex.normal.into()),
            "indices": mesh.triangles().map_err(Failure::data)?.into_flattened(),
        });
        Ok(shape.to_string())
    }

    fn required(&self, id: u32) -> Result<Vec<u8>> {
        self.read(id)?
            .ok_or_else(|| Failure::data(LoadError::Missing(vec![id])))
    }
}
