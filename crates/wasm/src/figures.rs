//! The one call that draws. `package/src/figures.js` is the other half.

use acmotion::Figure;
use acmotion::records::LandblockId;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::frame::{address, sampling};
use crate::world::World;

fn row(figure: Figure) -> [usize; 8] {
    let (parts, matrices) = (figure.looks(), figure.matrices());
    [
        figure.id().0 as usize,
        figure.cell() as usize,
        figure.has_changed().into(),
        figure.has_new_parts().into(),
        address(parts),
        parts.len(),
        address(matrices),
        matrices.len(),
    ]
}

#[wasm_bindgen]
impl World {
    /// The address of a row for each figure, after one that holds their number.
    pub fn figures(&mut self, around: u32, smooth: bool, lead: Option<f32>) -> usize {
        let (around, rows) = (LandblockId::of_cell(around), &mut self.figures);
        rows.resize(1, [0; 8]);
        match lead {
            None => rows.extend(self.world.figures(around, sampling(smooth)).map(row)),
            Some(lead) => rows.extend(
                self.world
                    .figures_after(lead, around, sampling(smooth))
                    .map(row),
            ),
        }
        rows[0][0] = rows.len() - 1;
        address(rows)
    }
}
