//! The one call that draws. `package/src/figures.js` is the other half.

use acmotion::Figure;
use acmotion::records::LandblockId;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::frame::{address, sampling};
use crate::world::World;

/// JavaScript keeps its own list of figures, and is told only of those that differ from it.
#[derive(Debug, Default)]
pub(crate) struct Amendments {
    /// The id and the cell at each place of that list.
    listed: Vec<(u32, u32)>,
    /// A row for each that differs, after one with the number of figures and the number of those.
    rows: Vec<[usize; 9]>,
}

impl Amendments {
    fn note<'a>(&mut self, figures: impl Iterator<Item = Figure<'a>>) {
        self.rows.resize(1, [0; 9]);
        let mut count = 0;
        for figure in figures {
            let whose = (figure.id().0, figure.cell());
            if figure.has_changed() || self.listed.get(count) != Some(&whose) {
                match self.listed.get_mut(count) {
                    Some(listed) => *listed = whose,
                    None => self.listed.push(whose),
                }
                self.rows.push(row(count, figure));
            }
            count += 1;
        }
        self.listed.truncate(count);
        (self.rows[0][0], self.rows[0][1]) = (count, self.rows.len() - 1);
    }
}

#[inline(always)]
fn row(place: usize, figure: Figure) -> [usize; 9] {
    let (parts, matrices) = (figure.looks(), figure.matrices());
    [
        place,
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
    /// The address of the rows that amend the last call's list.
    pub fn figures(&mut self, around: u32, smooth: bool, lead: Option<f32>) -> usize {
        let (around, sampling) = (LandblockId::of_cell(around), sampling(smooth));
        match lead {
            None => self.amendments.note(self.world.figures(around, sampling)),
            Some(lead) => self
                .amendments
                .note(self.world.figures_after(lead, around, sampling)),
        }
        address(&self.amendments.rows)
    }
}
