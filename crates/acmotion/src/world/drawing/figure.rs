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
    looks: &'a [Look],
    has_new_parts: bool,
}

/// A [`FigurePart`] without its matrix. It is laid out as in C, so that other languages can read
/// a list of them in place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Look {
    /// Which of the model's parts it is.
    pub index: u32,
    /// Its mesh's id, after any swaps.
    pub mesh: u32,
    /// From 0 for solid to 1 for invisible.
    pub translucency: f32,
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
            looks: &sheet.looks,
            has_new_parts: sheet.dressed_in == call,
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
        let matrices = self.matrices;
        self.looks.iter().map(move |look| FigurePart {
            index: look.index as usize,
            mesh: MeshId(look.mesh),
            matrix: &matrices[look.index as usize],
            translucency: look.translucency,
        })
    }

    /// The same parts as a list, without their matrices.
    #[inline]
    pub fn looks(&self) -> &'a [Look] {
        self.looks
    }

    /// [`has_changed`](Self::has_changed) for the [`looks`](Self::looks) alone, which seldom change.
    #[inline]
    pub fn has_new_parts(&self) -> bool {
        self.has_new_parts
    }

    /// Every part's matrix by its index, hidden or not, for uploading in one piece.
    #[inline]
    pub fn matrices(&self) -> &'a [[f32; 16]] {
        self.matrices
    }
}
