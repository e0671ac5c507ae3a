use crate::{Animation, AnimationFlags, AnimationId, Hook, Transform};

/// Makes an [`Animation`]. Where a transform is wanted, a [`Vec3`](crate::Vec3) or a
/// [`Quat`](crate::Quat) will do.
///
/// ```
/// use motion_table::{AnimationBuilder, AnimationId, HookPayload, Vec3};
///
/// let walk = AnimationBuilder::new(AnimationId(0x0300_0001), 2, 10)
///     .root_motion(|_frame| Vec3::new(0.0, 0.1, 0.0))
///     .pose(|_frame, part| Vec3::new(0.0, 0.0, part as f32))
///     .hook(4, HookPayload::SoundTable { sound: 0x37 })
///     .build();
/// assert_eq!(walk.frame_count(), 10);
/// assert_eq!(walk.pose(9).unwrap()[1].origin.z, 1.0);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct AnimationBuilder(Animation);

impl AnimationBuilder {
    /// An animation in which every part stays at the origin, with no root motion and no hooks.
    ///
    /// # Panics
    /// If `parts` does not fit in 32 bits.
    pub fn new(id: AnimationId, parts: usize, frames: usize) -> Self {
        Self(Animation {
            id,
            part_count: parts.try_into().expect("a part count fits in 32 bits"),
            part_frames: vec![Transform::IDENTITY; parts.saturating_mul(frames)],
            hooks: vec![Vec::new(); frames],
            ..Animation::default()
        })
    }

    /// Sets the step that crossing each frame adds, in the object's own axes.
    pub fn root_motion<T: Into<Transform>>(mut self, step: impl FnMut(usize) -> T) -> Self {
        self.0.flags |= AnimationFlags::ROOT_FRAMES;
        self.0.root_frames = (0..self.0.frame_count()).map(step).map(T::into).collect();
        self
    }

    /// Sets each part, relative to the object, to `place(frame, part)`.
    pub fn pose<T: Into<Transform>>(mut self, mut place: impl FnMut(usize, usize) -> T) -> Self {
        let parts = self.0.part_count as usize;
        for (index, transform) in self.0.part_frames.iter_mut().enumerate() {
            *transform = place(index / parts, index % parts).into();
        }
        self
    }

    /// Adds a hook to a frame, after any that it has.
    ///
    /// # Panics
    /// If there is no such frame.
    pub fn hook(mut self, frame: usize, hook: impl Into<Hook>) -> Self {
        self.0.flags |= AnimationFlags::HOOKS;
        self.0.hooks[frame].push(hook.into());
        self
    }

    /// The finished animation.
    pub fn build(self) -> Animation {
        self.0
    }
}
