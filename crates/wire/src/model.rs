//! A create message's model description (wire.md 3.1).

use motion_table::MeshId;

use crate::error::Fault;
use crate::reader::{Reader, Result};
use crate::writer::Writer;

const MARKER: u8 = 0x11;
const MESH_BASE: u32 = 0x0100_0000;

/// A mesh that replaces one of a setup's parts, which is how clothing changes a body's shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "AnimPartChange")]
pub struct PartSwap {
    /// The index of the part in the setup.
    pub part: u8,
    /// What to draw in its place.
    pub mesh: MeshId,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Model {
    palette_count: u8,
    texture_count: u8,
    /// The palettes and texture swaps, unread: motion has no use for colour.
    colours: Vec<u8>,
    pub(crate) part_swaps: Vec<PartSwap>,
}

impl Model {
    pub(crate) fn read(r: &mut Reader) -> Result<Self> {
        let marker = r.u8()?;
        if marker != MARKER {
            return Err(r.reject(1, Fault::ModelMarker(marker)));
        }
        let (palette_count, texture_count, part_count) = (r.u8()?, r.u8()?, r.u8()?);

        let from_colours = r.rest();
        r.field(palette_count > 0, 0, Reader::packed_id)?;
        for _ in 0..palette_count {
            r.packed_id()?;
            r.take(2)?;
        }
        for _ in 0..texture_count {
            r.u8()?;
            r.packed_id()?;
            r.packed_id()?;
        }
        let colours = from_colours[..from_colours.len() - r.rest().len()].to_vec();

        let part_swaps = (0..part_count)
            .map(|_| {
                Ok(PartSwap {
                    part: r.u8()?,
                    mesh: MeshId(MESH_BASE + r.packed_id()?),
                })
            })
            .collect::<Result<_>>()?;
        r.align()?;
        Ok(Self {
            palette_count,
            texture_count,
            colours,
            part_swaps,
        })
    }

    pub(crate) fn write(&self, w: &mut Writer) {
        let part_count = self.part_swaps.len() as u8;
        w.bytes(&[MARKER, self.palette_count, self.texture_count, part_count]);
        w.bytes(&self.colours);
        for swap in &self.part_swaps {
            w.u8(swap.part);
            w.packed(swap.mesh.0 - MESH_BASE);
        }
        w.align();
    }
}
