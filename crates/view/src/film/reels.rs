//! The animations and placements that were shown, each kept once.

use acmotion::{Actor, AnimationId, Library, Pose, Reel, SetupId, Transform, Vec3};
use indexmap::IndexMap;

use super::Shown;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Source {
    Animation(AnimationId),
    Placement(SetupId, u32),
}

/// The parts on each frame of an animation, or on a placement's only one.
#[derive(Debug, Default)]
pub(crate) struct Frames {
    pub(crate) part_count: usize,
    /// All of frame 0's parts, then frame 1's. Each is finite, with a rotation of unit length.
    pub(crate) parts: Vec<Transform>,
    animation: Option<Reel>,
}

impl Frames {
    fn new(animation: Option<&Reel>, frames: impl Iterator<Item = Vec<Transform>>) -> Self {
        let mut new = Self {
            animation: animation.cloned(),
            ..Self::default()
        };
        for frame in frames {
            new.part_count = frame.len();
            new.parts.extend(frame.iter().map(|part| Transform {
                origin: if part.origin.is_finite() {
                    part.origin
                } else {
                    Vec3::ZERO
                },
                rotation: part.rotation.normalized().unwrap_or_default(),
            }));
        }
        new
    }

    pub(crate) fn pose(&self, frame: u32, following: Option<(u32, f32)>) -> Pose<'_> {
        match &self.animation {
            Some(animation) => Pose::of(animation, frame, following),
            None => Pose::still(&self.parts),
        }
    }

    pub(crate) fn frame(&self, frame: u32) -> &[Transform] {
        &self.parts[frame as usize * self.part_count..][..self.part_count]
    }
}

#[derive(Debug, Default)]
pub(crate) struct Reels(IndexMap<Source, Frames>);

impl Reels {
    /// P28, P30: the frame that `actor` is playing, or else its placement, or else nothing.
    pub(super) fn shown(&mut self, actor: &Actor, library: &Library) -> Option<Shown> {
        let (rig, playhead) = (actor.sequencer().rig(), actor.playhead());
        let Some((node, position)) = playhead.frame(rig) else {
            let setup = actor.setup()?;
            let placement = setup.placement(actor.placement())?;
            let frames = || Frames::new(None, [placement.parts.clone()].into_iter());
            let reel = self.keep(Source::Placement(setup.id, placement.key), frames);
            return Some(Shown {
                reel,
                frame: 0,
                following: None,
            });
        };
        let animation = library.animation(node.animation)?;
        let frames = || {
            Frames::new(
                Some(animation),
                (0..animation.frame_count()).map(|at| animation.parts(at)),
            )
        };
        Some(Shown {
            reel: self.keep(Source::Animation(node.animation), frames),
            frame: position as u32,
            following: playhead.following(rig),
        })
    }

    fn keep(&mut self, source: Source, frames: impl FnOnce() -> Frames) -> u32 {
        let entry = self.0.entry(source);
        let index = entry.index() as u32;
        entry.or_insert_with(frames);
        index
    }

    pub(crate) fn get(&self, reel: u32) -> &Frames {
        &self.0[reel as usize]
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Frames> {
        self.0.values()
    }
}
