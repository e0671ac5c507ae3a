//! The list of the mannequin's animations.

use motion_table::{Animation, AnimationBuilder, AnimationId};

use super::gaits::{self, RUN, WALK};
use super::gestures;
use super::pose::{GUARD, STANDING};
use super::skeleton::{PARTS, solve};
use super::take::{Take, footstep};
use crate::geometry::Y;

macro_rules! moves {
    ($($name:ident => $take:expr,)+) => {
        #[derive(Clone, Copy)]
        pub(super) enum Move { $($name),+ }

        impl Move {
            pub(super) const ALL: &[Self] = &[$(Self::$name),+];

            fn take(self) -> Take {
                match self { $(Self::$name => $take),+ }
            }
        }
    };
}

// Ids follow this order, from 0x03000001.
moves! {
    Idle => gestures::idle(),
    Run => RUN.cycle(),
    Walk => WALK.cycle(),
    StartRunning => Take::stepping(11, STANDING.into(), RUN.first(), [Some((0.7, 1.0)), Some((0.25, 1.0))]),
    StopRunning => Take::stepping(13, RUN.first(), STANDING.into(), [Some((0.0, 0.53)), Some((0.3, 0.9))])
        .hook(7, footstep()),
    StartWalking => Take::stepping(14, STANDING.into(), WALK.first(), [None, Some((0.0, 1.0))]),
    StopWalking => Take::stepping(14, WALK.first(), STANDING.into(), [Some((0.07, 0.85)), None])
        .hook(12, footstep()),
    Sidestep => gaits::sidestep(STANDING),
    Turn => gaits::turn(STANDING),
    TakeOff => gestures::take_off(),
    Fall => gestures::fall(),
    Land => gestures::land(),
    Sit => gestures::sit(),
    Wave => gestures::wave(),
    Die => gestures::die(STANDING),
    RaiseGuard => Take::stepping(18, STANDING.into(), GUARD.into(), [Some((0.5, 1.0)), Some((0.0, 0.5))]),
    Guard => gestures::guard(),
    GuardedSidestep => gaits::sidestep(GUARD),
    GuardedTurn => gaits::turn(GUARD),
    Punch => gestures::punch(),
    Kick => gestures::kick(),
    GuardedDie => gestures::die(GUARD),
}

impl Move {
    pub(super) fn id(self) -> AnimationId {
        AnimationId(0x0300_0001 + self as u32)
    }

    pub(super) fn last_frame(self) -> i32 {
        self.take().poses.len() as i32 - 1
    }

    pub(super) fn animation(self) -> Animation {
        let Take {
            poses,
            steps,
            hooks,
        } = self.take();
        let frames: Vec<_> = poses.iter().map(solve).collect();
        let mut animation = AnimationBuilder::new(self.id(), PARTS.len(), frames.len())
            .pose(|frame, part| frames[frame][part]);
        if !steps.is_empty() {
            animation = animation.root_motion(|frame| Y * steps[frame]);
        }
        for (frame, hook) in hooks {
            animation = animation.hook(frame, hook);
        }
        animation.build()
    }
}
