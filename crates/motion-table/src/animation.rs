//! Animations (files.md 4).

use crate::{AnimationId, Hook, Transform};

/// Frames of root motion, part poses and hooks. The rate comes from the [`Clip`](crate::Clip) that
/// plays them. [`AnimationBuilder`](crate::AnimationBuilder) makes one.
#[derive(Clone, Debug, Default, PartialEq)]
#[doc(alias = "CAnimation")]
pub struct Animation {
    /// This record's id.
    pub id: AnimationId,
    /// What the record holds.
    pub flags: AnimationFlags,
    /// How many parts each frame poses; it need not be the setup's count. In an animation with no
    /// frames nothing bears it out, so size no buffer by it.
    pub part_count: u32,
    /// The step that crossing each frame adds, in the object's own axes. Empty without
    /// [`AnimationFlags::ROOT_FRAMES`].
    pub root_frames: Vec<Transform>,
    /// Each part relative to the object: all of frame 0's parts, then frame 1's, and so on.
    pub part_frames: Vec<Transform>,
    /// One list for each frame.
    pub hooks: Vec<Vec<Hook>>,
}

bitflags::bitflags! {
    /// What an [`Animation`] holds. Unknown bits are kept.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct AnimationFlags: u32 {
        /// There is a root frame for every frame.
        const ROOT_FRAMES = 0x1;
        /// Some frame has hooks. This is only a hint.
        const HOOKS = 0x2;
    }
}

impl Animation {
    /// How many frames there are.
    #[inline]
    pub fn frame_count(&self) -> usize {
        self.hooks.len()
    }

    /// The parts at one frame, or `None` past the end.
    pub fn pose(&self, frame: usize) -> Option<&[Transform]> {
        let parts = self.part_count as usize;
        self.hooks.get(frame)?;
        self.part_frames
            .get(frame.checked_mul(parts)?..)?
            .get(..parts)
    }

    /// This animation with a part count of 0. It plays identically, but poses nothing.
    #[must_use]
    pub fn without_part_frames(&self) -> Self {
        Self {
            part_count: 0,
            root_frames: self.root_frames.clone(),
            part_frames: Vec::new(),
            hooks: self.hooks.clone(),
            ..*self
        }
    }
}
