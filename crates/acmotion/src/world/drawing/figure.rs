//! What a host is given to draw.

use interpreter::ObjectId;
use motion_table::MeshId;

use crate::world::object::Object;

/// One object as it is to be drawn in this frame.
#[derive(Clone, Copy, Debug)]
pub struct Figure<'a> {
    object: &'a Object,
    matrices: &'a [[f32; 16]],
    has_changed: bool,
}

/// One mesh to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FigurePart<'a> {
    /// Which of the model's parts it is.
    pub index: usize,
    /// Its mesh, after any swaps.
    pub mesh: MeshId,
    /// Its model matrix, column-major, with the mesh's scale.
    pub matrix: &'a [f32; 16],
    /// From 0 for solid to 1 for invisible.
    pub translucency: f32,
}

impl<'a> Figure<'a> {
    #[inline]
    pub(super) fn of(object: &'a Object, call: u32) -> Option<Self> {
        let sheet = object.sheet.as_deref().filter(|sheet| sheet.is_visible)?;
        Some(Self {
            object,
            matrices: &sheet.matrices,
            has_changed: sheet.drawn_in == call,
        })
    }

    /// The object.
    #[inline]
    pub fn id(&self) -> ObjectId {
        self.object.actor.id()
    }

    /// The cell that it, or its holder, is in.
    #[inline]
    pub fn cell(&self) -> u32 {
        self.object.position.cell
    }

    /// Whether its parts may differ from those of the last call, or it was not in that call. If not,
    /// whatever the host has uploaded still holds.
    #[inline]
    pub fn has_changed(&self) -> bool {
        self.has_changed
    }

    /// The parts to draw, which leaves out the hidden ones. An object without a setup has none.
    #[inline]
    pub fn parts(&self) -> impl Iterator<Item = FigurePart<'a>> + use<'a> {
        let parts = self.object.parts().zip(self.matrices).enumerate();
        parts.filter_map(|(index, (part, matrix))| {
            (!part.hidden).then_some(FigurePart {
                index,
                mesh: part.mesh,
                matrix,
                translucency: part.translucency,
            })
        })
    }

    /// Every part's matrix by its index, hidden or not, for uploading in one piece.
    #[inline]
    pub fn matrices(&self) -> &'a [[f32; 16]] {
        self.matrices
    }
}
