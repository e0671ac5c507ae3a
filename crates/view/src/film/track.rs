//! An actor's animation, frame and root, moment by moment.

use acmotion::Transform;

/// An actor from one moment until its next sample. A moment may have two: after a step, and after
/// the inputs that follow it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sample {
    pub(crate) moment: u32,
    /// `None` while it is not in the world.
    pub(crate) figure: Option<Figure>,
    /// Whether the root travelled here from the sample before, and was not put here.
    pub(crate) root_glides: bool,
    /// Whether the pose flowed here from the sample before, and did not snap.
    pub(crate) pose_glides: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Figure {
    /// An index into the film's looks.
    pub(crate) look: u32,
    /// Relative to the corner of the film's first landblock.
    pub(crate) root: Transform,
    /// Where it is with smooth poses, if it is held, and so goes with a hand.
    pub(crate) smooth_root: Option<Transform>,
    /// The frame that its queue is on, which after a message is not yet the one shown (P33).
    pub(crate) queue_frame: u32,
    pub(crate) grounded: bool,
    pub(crate) shown: Option<Shown>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shown {
    /// An index into the film's reels.
    pub(crate) reel: u32,
    pub(crate) frame: u32,
    /// The frame that a smooth pose blends towards, and how far.
    pub(crate) following: Option<(u32, f32)>,
}

/// Adds `sample`, and says whether that took room. A figure at rest needs only its first and last.
pub(super) fn push(samples: &mut Vec<Sample>, sample: Sample) -> bool {
    match &mut samples[..] {
        [.., last] if last.figure == sample.figure && !sample.root_glides => return false,
        [.., before, last] if before.figure == sample.figure && last.figure == sample.figure => {
            last.moment = sample.moment;
            return false;
        }
        _ => samples.push(sample),
    }
    true
}
