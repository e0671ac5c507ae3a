//! Writing a pose into the caller's buffer.

use motion_table::lanes::{extent_or, splat};
use motion_table::{Transform, Vec3};
use wide::f32x4;

use super::block::{Block, LANES, Root, sizes};
use crate::Reel;

/// The parts at one moment, ready to be written out.
///
/// Each method fills as many parts as both the pose and the buffer have, leaves the rest of the
/// buffer as it was (P29), and returns that number.
///
/// ```
#[doc = include_str!("../doctest_rig.txt")]
/// # let mut sequencer = Sequencer::new(rig.clone());
/// # sequencer.initialise(&mut ());
/// # let playhead = sequencer.playhead().ahead(0.3125);
/// // Two parts rise by 1 m a frame, and the playhead is at frame 2.5.
/// let pose = playhead.pose(&rig, Sampling::Smooth).unwrap();
/// let root = Transform::from(Vec3::new(10.0, 0.0, 0.0));
/// let mut parts = [Transform::IDENTITY; 64];
/// assert_eq!(pose.transforms(root, &mut parts), 2);
/// assert_eq!(parts[1].origin, Vec3::new(10.0, 0.0, 2.5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Pose<'a> {
    pub(super) source: Source<'a>,
    pub(super) part_count: usize,
    pub(super) scale: f32,
    pub(super) mesh_scales: &'a [Vec3],
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Source<'a> {
    Frame(&'a [Block]),
    /// A frame, the following one, and how far towards that the pose is.
    Between(&'a [Block], &'a [Block], f32),
    Loose(&'a [Transform]),
}

impl<'a> Pose<'a> {
    /// A fixed pose, such as a setup's placement. Its rotations should be of unit length.
    #[inline]
    pub fn still(parts: &'a [Transform]) -> Self {
        Self::new(Source::Loose(parts), parts.len())
    }

    /// One of a reel's frames, perhaps blended towards the one that
    /// [`Playhead::following`](crate::Playhead::following) names. A frame past the last has no parts,
    /// and is not blended towards.
    #[inline(always)]
    pub fn of(reel: &'a Reel, frame: u32, following: Option<(u32, f32)>) -> Self {
        let from = reel.blocks(frame as usize);
        let source = match following.map(|(to, blend)| (reel.blocks(to as usize), blend)) {
            Some((to, blend)) if !to.is_empty() => Source::Between(from, to, blend),
            _ => Source::Frame(from),
        };
        Self::new(source, reel.part_count().min(from.len() * LANES))
    }

    #[inline(always)]
    fn new(source: Source<'a>, part_count: usize) -> Self {
        Self {
            source,
            part_count,
            scale: 1.0,
            mesh_scales: &[],
        }
    }

    /// The pose of an object of this size, whose setup scales each part's mesh by `mesh_scales`.
    /// A `scale` that is NaN or beyond ±10⁹ counts as 1, so that the parts stay finite.
    #[inline]
    #[must_use]
    pub fn scaled(self, scale: f32, mesh_scales: &'a [Vec3]) -> Self {
        Self {
            scale: extent_or(scale, 1.0),
            mesh_scales,
            ..self
        }
    }

    /// The number of parts posed.
    #[inline]
    pub fn part_count(&self) -> usize {
        self.part_count
    }

    /// Writes each part's transform, for an object at `root`. There is no hierarchy (P29).
    /// With the identity as `root`, the parts are in the object's own axes.
    #[doc(alias = "UpdateParts")]
    pub fn transforms(&self, root: Transform, out: &mut [Transform]) -> usize {
        self.write(
            0,
            &Root::new(root, splat(self.scale)),
            out,
            #[inline(always)]
            |_, block, out| out.copy_from_slice(&block.transforms()[..out.len()]),
        )
    }

    /// One part's transform, in the object's own axes.
    pub fn part(&self, part: usize) -> Option<Transform> {
        let at = (part < self.part_count).then_some(part / LANES)?;
        let block = match self.source {
            Source::Frame(from) => from[at],
            Source::Between(from, to, blend) => from[at].blended(&to[at], splat(blend)),
            Source::Loose(parts) => Block::gather(&parts[at * LANES..]),
        };
        let root = Root::new(Transform::IDENTITY, splat(self.scale));
        Some(block.placed(&root).transforms()[part % LANES])
    }

    /// Writes each part's model matrix, column-major as GPUs take it, with its mesh's scale.
    #[inline]
    pub fn matrices(&self, root: Transform, out: &mut [[f32; 16]]) -> usize {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(avx) = pulp::x86::V3::try_new() {
            return avx.vectorize(super::avx::Wide(avx, self, &root, out));
        }
        self.plain_matrices(root, out)
    }

    /// In two passes, as one needs more registers than there are.
    fn plain_matrices(&self, root: Transform, out: &mut [[f32; 16]]) -> usize {
        let root = Root::new(root, splat(self.scale));
        self.write(
            0,
            &root,
            out,
            #[inline(always)]
            |_, block, out| block.write_origins(out),
        );
        self.write(
            0,
            &root,
            out,
            #[inline(always)]
            |at, block, out| block.write_axes(self.sizes(at), out),
        )
    }

    #[inline(always)]
    pub(super) fn sizes(&self, block: usize) -> [f32x4; 3] {
        sizes(
            self.mesh_scales.get(block * LANES..).unwrap_or_default(),
            self.scale,
        )
    }

    /// Calls `emit` with each block from `first` on: its number, itself on the object, and its place in `out`.
    #[inline(always)]
    pub(super) fn write<T>(
        &self,
        first: usize,
        root: &Root,
        out: &mut [T],
        emit: impl Fn(usize, Block, &mut [T]),
    ) -> usize {
        let count = self.part_count.min(out.len());
        let out = (first, &mut out[..count]);
        match self.source {
            Source::Frame(from) => fill(
                root,
                out,
                emit,
                #[inline(always)]
                |at| from[at],
            ),
            Source::Between(from, to, blend) => {
                let blend = splat(blend);
                fill(
                    root,
                    out,
                    emit,
                    #[inline(always)]
                    |at| from[at].blended(&to[at], blend),
                );
            }
            Source::Loose(parts) => fill(root, out, emit, |at| Block::gather(&parts[at * LANES..])),
        }
        count
    }
}

#[inline(always)]
fn fill<T>(
    root: &Root,
    (first, out): (usize, &mut [T]),
    emit: impl Fn(usize, Block, &mut [T]),
    block: impl Fn(usize) -> Block,
) {
    let (whole, rest) = out.as_chunks_mut::<LANES>();
    for (at, out) in (first..).zip(&mut whole[first..]) {
        emit(at, block(at).placed(root), out);
    }
    if !rest.is_empty() {
        emit(whole.len(), block(whole.len()).placed(root), rest);
    }
}

#[cfg(test)]
mod tests {
    use motion_table::{AnimationBuilder, AnimationId, Quat};

    use super::*;

    #[test]
    fn the_widest_vectors_give_the_plain_paths_bits() {
        let turned = |by: f32| {
            let origin = Vec3::new(libm::sinf(by), by * 0.37, -by / 7.0);
            Transform::new(origin, Quat::from_rotation_vector(origin))
        };
        let scales: Vec<_> = (0..21).map(|part| turned(part as f32).origin).collect();
        for parts in 1..=35 {
            let animation = AnimationBuilder::new(AnimationId(0x0300_0001), parts, 2)
                .pose(|frame, part| turned((frame * 11 + part) as f32));
            let reel = Reel::new(animation.build()).unwrap();
            for (following, scales) in [
                (None, &[][..]),
                (Some((1, 0.3)), &[]),
                (Some((1, 0.9)), &scales),
            ] {
                let pose = Pose::of(&reel, 0, following).scaled(1.3, scales);
                let (mut widest, mut plain) = ([[7.0; 16]; 34], [[7.0; 16]; 34]);
                assert_eq!(pose.matrices(turned(4.2), &mut widest), parts.min(34));
                pose.plain_matrices(turned(4.2), &mut plain);
                let bits = |all: [[f32; 16]; 34]| all.map(|matrix| matrix.map(f32::to_bits));
                assert_eq!(bits(widest), bits(plain), "{parts} parts");
            }
        }
    }

    #[test]
    fn nothing_is_blended_towards_a_frame_past_the_last() {
        let reel =
            Reel::new(AnimationBuilder::new(AnimationId(0x0300_0001), 4, 2).build()).unwrap();
        let mut parts = [Transform::IDENTITY; 4];
        assert_eq!(
            Pose::of(&reel, 1, Some((2, 0.5))).transforms(Transform::IDENTITY, &mut parts),
            4
        );
    }
}
