//! The model description (wire.md 3.1).

use interpreter::PartSwap;
use motion_table::{MeshId, PackedMeshId};

use crate::EncodeError;
use crate::error::Fault;
use crate::reader::{Reader, Result};
use crate::writer::Writer;

const MARKER: u8 = 0x11;
const MESH_BASE: u32 = 0x0100_0000;

/// What a model description holds beyond its part swaps.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Model {
    palette_count: u8,
    texture_count: u8,
    /// The palettes and texture swaps, unread: motion has no use for colour.
    colours: Vec<u8>,
}

impl Model {
    pub(crate) fn read(r: &mut Reader) -> Result<(Self, Vec<PartSwap>)> {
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
        let model = Self {
            palette_count,
            texture_count,
            colours,
        };
        Ok((model, part_swaps))
    }

    pub(crate) fn write(
        &self,
        w: &mut Writer,
        swaps: &[PartSwap],
    ) -> std::result::Result<(), EncodeError> {
        let part_count =
            u8::try_from(swaps.len()).map_err(|_| EncodeError::TooManyPartSwaps(swaps.len()))?;
        w.bytes(&[MARKER, self.palette_count, self.texture_count, part_count]);
        w.bytes(&self.colours);
        for swap in swaps {
            PackedMeshId::new(swap.mesh).ok_or(EncodeError::NotAMesh(swap.mesh))?;
            w.u8(swap.part);
            w.packed(swap.mesh.0 - MESH_BASE);
        }
        w.align();
        Ok(())
    }
}
