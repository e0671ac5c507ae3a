//! The one call that draws.

use std::mem::offset_of;

use acmotion::records::LandblockId;
use acmotion::{Figure, Look};

use crate::boundary::{List, check_size};
use crate::poses::{duration, sampling};
use crate::world::changing;
use crate::{AcmMatrix, AcmStatus, AcmWorld};

// The host reads the library's own lists.
const _: () = assert!(
    size_of::<Look>() == size_of::<AcmPart>()
        && offset_of!(Look, mesh) == offset_of!(AcmPart, mesh)
        && offset_of!(Look, translucency) == offset_of!(AcmPart, translucency)
);

/// One mesh to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct AcmPart {
    /// Which of the model's parts it is, and so which of its figure's matrices it has.
    pub index: u32,
    /// Its mesh, after any swaps.
    pub mesh: u32,
    /// From 0 for solid to 1 for invisible.
    pub translucency: f32,
}

/// One object as it is to be drawn. Its two lists are the world's own, and last until the next call
/// that does not take the world as `const`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct AcmFigure {
    /// The parts to draw, which leaves out the hidden ones.
    pub parts: *const AcmPart,
    /// Every part's matrix by its index, hidden or not, with the mesh's scale.
    pub matrices: *const AcmMatrix,
    /// The number of `parts`.
    pub part_count: u32,
    /// The number of `matrices`.
    pub matrix_count: u32,
    /// The object.
    pub id: u32,
    /// The cell that it, or its holder, is in.
    pub cell: u32,
    /// Whether either list may differ from the last call's, or it was not in that call. If not,
    /// whatever the host has uploaded still holds.
    pub has_changed: u32,
    /// The same for `parts` alone, which seldom change.
    pub has_new_parts: u32,
}

impl AcmFigure {
    #[inline]
    fn of(figure: Figure) -> Self {
        let (parts, matrices) = (figure.looks(), figure.matrices());
        Self {
            parts: parts.as_ptr().cast(),
            matrices: matrices.as_ptr().cast(),
            part_count: parts.len() as u32,
            matrix_count: matrices.len() as u32,
            id: figure.id().0,
            cell: figure.cell(),
            has_changed: figure.has_changed().into(),
            has_new_parts: figure.has_new_parts().into(),
        }
    }
}

/// Lists every object that can be seen, held ones included, in metres from the corner of the landblock
/// of the cell `around`. With `smooth`, all is shown as it was 1/30 s ago, between the last two steps;
/// without, nothing moves between steps, as in retail. `capacity` must be at least the number of objects.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_figures(
    world: *mut AcmWorld,
    around: u32,
    smooth: u32,
    out: *mut AcmFigure,
    size: usize,
    capacity: usize,
    count: *mut usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            check_size::<AcmFigure>(size)?;
            let (world, around) = (&mut it.world, LandblockId::of_cell(around));
            List::new(out, capacity, count)?.fill_within(world.len(), || {
                world.figures(around, sampling(smooth)).map(AcmFigure::of)
            })
        })
    }
}

/// The same for a host that times the steps itself, `lead` seconds after the last one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_figures_after(
    world: *mut AcmWorld,
    lead: f32,
    around: u32,
    smooth: u32,
    out: *mut AcmFigure,
    size: usize,
    capacity: usize,
    count: *mut usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            check_size::<AcmFigure>(size)?;
            let (world, lead, around) =
                (&mut it.world, duration(lead)?, LandblockId::of_cell(around));
            List::new(out, capacity, count)?.fill_within(world.len(), || {
                world
                    .figures_after(lead, around, sampling(smooth))
                    .map(AcmFigure::of)
            })
        })
    }
}
