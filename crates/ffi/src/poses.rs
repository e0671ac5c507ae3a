//! Filling the caller's buffer with many objects' parts.

use std::mem::{MaybeUninit, offset_of};
use std::slice;

use acmotion::{Actor, MotionError, Pose, Position, Quat, Sampling, Transform, World};

use crate::boundary::{List, array, sized, sized_slot, slot, slots};
use crate::objects::find;
use crate::status::{Outcome, guard};
use crate::world::reading;
use crate::{AcmQuat, AcmStatus, AcmTransform, AcmWorld};

// The library poses straight into the caller's buffer.
const _: () = assert!(
    size_of::<Transform>() == size_of::<AcmTransform>()
        && offset_of!(Transform, rotation) == offset_of!(AcmTransform, rotation)
        && offset_of!(Quat, w) == offset_of!(AcmQuat, w)
);

/// A model matrix, column-major as GPUs take it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct AcmMatrix {
    /// The four columns, one after another.
    pub elements: [f32; 16],
}

/// How to pose. By default, retail's whole frames at each object's position.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct AcmPosing {
    /// The size of this struct.
    pub size: u32,
    /// Whether to blend between frames. It never changes the simulation.
    pub smooth: u32,
    /// Whether the parts are in the object's own axes, and not in its landblock's.
    pub own_axes: u32,
    /// The seconds to look ahead, for drawing between steps: usually the world's `lead`.
    /// An object that is out of range stands still, and is posed no time ahead.
    pub ahead: f32,
    /// Whether each object is also moved by its offset that far `ahead`, so that it glides evenly.
    /// With `own_axes`, the host does that itself, from `acm_world_offset_ahead`.
    pub move_ahead: u32,
}

/// Writes the default way to pose.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_posing_init(out: *mut AcmPosing, size: usize) -> AcmStatus {
    guard(|| {
        // SAFETY: the caller keeps the contract on pointers.
        unsafe { sized_slot(out, size) }?.write(AcmPosing {
            size: size as u32,
            ..AcmPosing::default()
        });
        Ok(())
    })
}

/// Where to draw an object `seconds` after its last step, as an offset in its own axes. Root motion
/// comes in whole frames, so a model that is drawn at its position moves in jerks. It is a
/// forecast of root motion alone: jumps are not smoothed, and a stop can take some of it back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_offset_ahead(
    world: *const AcmWorld,
    id: u32,
    seconds: f32,
    out: *mut AcmTransform,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        reading(world, |world| {
            let (actor, position) = find(world, id)?;
            let offset = actor.offset_ahead(world.time_ahead(position, duration(seconds)?));
            slot(out, "out")?.write(offset.into());
            Ok(())
        })
    }
}

#[inline]
pub(crate) fn sampling(smooth: u32) -> Sampling {
    match smooth {
        0 => Sampling::WholeFrames,
        _ => Sampling::Smooth,
    }
}

pub(crate) fn duration(seconds: f32) -> Outcome<f32> {
    if !(0.0..f32::INFINITY).contains(&seconds) {
        return Err(MotionError::InvalidNumber.into());
    }
    Ok(seconds)
}

/// Writes the transform of each part of each object in `ids`, one object after another.
/// `part_counts` has room for `id_count` numbers, and gets each object's, even if `out` is short.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_transforms(
    world: *const AcmWorld,
    posing: *const AcmPosing,
    ids: *const u32,
    id_count: usize,
    part_counts: *mut u32,
    out: *mut AcmTransform,
    capacity: usize,
    count: *mut usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers. Both transforms are the same seven floats.
    unsafe {
        reading(world, |world| {
            let list = List::new(out.cast::<Transform>(), capacity, count)?;
            Batch::new(world, posing, ids, id_count, part_counts)?
                .write(list, |pose, root, out| pose.transforms(root, out))
        })
    }
}

/// The same as `acm_world_transforms`, but as matrices, which include each mesh's scale.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_matrices(
    world: *const AcmWorld,
    posing: *const AcmPosing,
    ids: *const u32,
    id_count: usize,
    part_counts: *mut u32,
    out: *mut AcmMatrix,
    capacity: usize,
    count: *mut usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers. A matrix is sixteen floats.
    unsafe {
        reading(world, |world| {
            let list = List::new(out.cast::<[f32; 16]>(), capacity, count)?;
            Batch::new(world, posing, ids, id_count, part_counts)?
                .write(list, |pose, root, out| pose.matrices(root, out))
        })
    }
}

struct Batch<'a> {
    world: &'a World,
    posing: AcmPosing,
    ids: &'a [u32],
    part_counts: &'a mut [MaybeUninit<u32>],
}

impl<'a> Batch<'a> {
    unsafe fn new(
        world: &'a World,
        posing: *const AcmPosing,
        ids: *const u32,
        id_count: usize,
        part_counts: *mut u32,
    ) -> Outcome<Self> {
        // SAFETY: the caller's.
        let batch = unsafe {
            Self {
                world,
                posing: *sized(posing, "posing")?,
                ids: array(ids, id_count, "ids")?,
                part_counts: slots(part_counts, id_count, "part_counts")?,
            }
        };
        duration(batch.posing.ahead)?;
        Ok(batch)
    }

    #[inline]
    fn pose(&self, actor: &'a Actor, position: Position) -> Pose<'a> {
        let sampling = sampling(self.posing.smooth);
        actor.pose_ahead(self.world.time_ahead(position, self.posing.ahead), sampling)
    }

    #[inline]
    fn root(&self, actor: &Actor, position: Position) -> Transform {
        match (self.posing.own_axes, self.posing.move_ahead) {
            (0, 0) => position.transform(),
            (0, _) => {
                let ahead = self.world.time_ahead(position, self.posing.ahead);
                position.moved(actor.offset_ahead(ahead)).transform()
            }
            _ => Transform::IDENTITY,
        }
    }

    fn write<T: Copy + Default>(
        self,
        list: List<T>,
        write: impl Fn(&Pose, Transform, &mut [T]) -> usize,
    ) -> Outcome {
        let mut total = 0_usize;
        for (place, &id) in self.ids.iter().enumerate() {
            let (actor, position) = find(self.world, id)?;
            let parts = self.pose(actor, position).part_count();
            self.part_counts[place].write(parts as u32);
            total = total.saturating_add(parts);
        }
        let mut rest = list.claim(total)?;
        for &id in self.ids {
            let (actor, position) = find(self.world, id)?;
            let (pose, root) = (self.pose(actor, position), self.root(actor, position));
            let room;
            (room, rest) = rest.split_at_mut(pose.part_count());
            room.fill(MaybeUninit::new(T::default()));
            // SAFETY: every item has just been given a value.
            let parts = unsafe { slice::from_raw_parts_mut(room.as_mut_ptr().cast(), room.len()) };
            write(&pose, root, parts);
        }
        Ok(())
    }
}
