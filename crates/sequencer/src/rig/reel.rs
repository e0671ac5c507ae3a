//! An animation, checked and laid out for playing.

use std::sync::Arc;

use motion_table::lanes::{Point, Rotor};
use motion_table::{Animation, AnimationId, Hook, HookKind, Quat, Transform};

use super::RigError;
use crate::pose::{Block, LANES};

/// An animation that is fit to play. Clones share it, so many rigs can use one copy.
#[derive(Clone, Debug)]
pub struct Reel(Arc<Contents>);

#[derive(Debug)]
struct Contents {
    id: AnimationId,
    frames: Arc<[Frame]>,
    turns: bool,
    part_count: usize,
    /// The poses, frame by frame, with each frame padded to whole blocks.
    blocks: Vec<Block>,
}

/// What leaving one frame does.
#[derive(Debug)]
pub(crate) struct Frame {
    pub(crate) step: Point,
    pub(crate) rare: Option<Box<Rare>>,
    /// The first frame from this one on that has hooks, or `u32::MAX`.
    pub(crate) next_hooked: u32,
}

/// What most frames lack.
#[derive(Debug)]
pub(crate) struct Rare {
    /// Of unit length. A rotation that cannot be normalised turns nothing (P14).
    pub(crate) turn: Option<Rotor>,
    pub(crate) hooks: Box<[Hook]>,
}

impl Reel {
    /// Checks an animation. One without part frames plays identically, but has no poses.
    pub fn new(animation: Animation) -> Result<Self, RigError> {
        let Animation {
            id,
            part_count,
            root_frames,
            part_frames,
            hooks,
            ..
        } = animation;
        let unfit = |reason| Err(RigError::UnfitAnimation { id, reason });
        let count = hooks.len();
        if count == 0 || i32::try_from(count).is_err() {
            return unfit("it has no frames");
        }
        if !root_frames.is_empty() && root_frames.len() != count {
            return unfit("it has root frames, but not one for each frame");
        }
        if !root_frames.iter().all(|step| step.is_finite()) {
            return unfit("a root frame is not finite");
        }
        let part_count = if part_frames.is_empty() {
            0
        } else {
            part_count as usize
        };
        if part_count.checked_mul(count) != Some(part_frames.len()) {
            return unfit("its part frames do not number parts times frames");
        }
        let mut blocks = Vec::with_capacity(count * part_count.div_ceil(LANES));
        for pose in part_frames.chunks(part_count.max(1)) {
            blocks.extend(pose.chunks(LANES).map(Block::gather_normalized));
        }
        let steps = root_frames
            .into_iter()
            .chain(std::iter::repeat(Transform::IDENTITY));
        let mut frames: Vec<_> = hooks.into_iter().zip(steps).map(Frame::new).collect();
        let (mut next_hooked, mut turns) = (u32::MAX, false);
        for (index, frame) in frames.iter_mut().enumerate().rev() {
            if let Some(rare) = &frame.rare {
                turns |= rare.turn.is_some();
                next_hooked = if rare.hooks.is_empty() {
                    next_hooked
                } else {
                    index as u32
                };
            }
            frame.next_hooked = next_hooked;
        }
        Ok(Self(Arc::new(Contents {
            id,
            frames: frames.into(),
            turns,
            part_count,
            blocks,
        })))
    }

    /// The animation's id.
    #[inline]
    pub fn id(&self) -> AnimationId {
        self.0.id
    }

    /// The number of frames, at least 1.
    pub fn frame_count(&self) -> usize {
        self.0.frames.len()
    }

    /// Each part's transform on one frame, in the object's axes. Empty past the last frame.
    pub fn parts(&self, frame: usize) -> Vec<Transform> {
        self.blocks(frame)
            .iter()
            .flat_map(Block::transforms)
            .take(self.part_count())
            .collect()
    }

    #[inline]
    pub(crate) fn part_count(&self) -> usize {
        self.0.part_count
    }

    #[inline]
    pub(crate) fn blocks(&self, frame: usize) -> &[Block] {
        let stride = self.part_count().div_ceil(LANES);
        let rest = self.0.blocks.get(frame.saturating_mul(stride)..);
        rest.and_then(|rest| rest.get(..stride)).unwrap_or_default()
    }

    pub(crate) fn turns(&self) -> bool {
        self.0.turns
    }

    pub(crate) fn frames(&self) -> &Arc<[Frame]> {
        &self.0.frames
    }
}

/// Reels are equal if they have one id, and play and pose alike.
impl PartialEq for Reel {
    fn eq(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|reel| reel.frames().iter().map(Frame::effects));
        (self.id(), self.part_count()) == (other.id(), other.part_count())
            && ours.eq(theirs)
            && self.0.blocks == other.0.blocks
    }
}

impl Frame {
    /// Its root motion, with a unit rotation, and its hooks.
    pub(crate) fn effects(&self) -> (Transform, &[Hook]) {
        let rare = self.rare.as_deref();
        let rotation = rare
            .and_then(|rare| rare.turn)
            .map_or(Quat::IDENTITY, Quat::from);
        (
            Transform::new(self.step.into(), rotation),
            rare.map_or(&[], |rare| &rare.hooks),
        )
    }

    fn new((mut hooks, step): (Vec<Hook>, Transform)) -> Self {
        // P27: data cannot raise the done signal.
        hooks.retain(|hook| hook.kind() != HookKind::AnimationDone);
        let turn = step
            .rotation
            .normalized()
            .map(Rotor::from)
            .filter(|turn| !turn.is_identity());
        let rare = (turn.is_some() || !hooks.is_empty()).then(|| {
            Box::new(Rare {
                turn,
                hooks: hooks.into(),
            })
        });
        Self {
            step: step.origin.into(),
            rare,
            next_hooked: u32::MAX,
        }
    }
}
