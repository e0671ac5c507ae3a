//! Everything that the mannequin does on the spot.

use motion_table::Vec3;

use super::pose::{AIRBORNE, Foot, GUARD, LEFT, Pose, RIGHT, SEATED, STANDING, arm, foot};
use super::skeleton::{RIGHT_FOOT, RIGHT_HAND};
use super::take::{Take, footstep, strike};
use crate::curve::{cosine, sine};

/// Breathing, and a slow shift of weight.
pub(super) fn idle() -> Take {
    Take::of(72, |phase| {
        let (sway, breath) = (sine(phase), 0.5 - 0.5 * cosine(phase));
        let mut pose = STANDING;
        pose.pelvis += Vec3::new(0.012 * sway, 0.0, -0.003 * breath);
        pose.spine = Vec3::new(2.5 * breath, -1.5 * sway, 0.0);
        pose.head = Vec3::new(-2.0 * breath, 0.0, 5.0 * sway);
        pose.arms
            .iter_mut()
            .for_each(|arm| arm.spread += 1.5 * breath);
        pose
    })
}

/// Bobbing behind raised fists.
pub(super) fn guard() -> Take {
    Take::of(32, |phase| {
        let dip = 0.5 - 0.5 * cosine(2.0 * phase);
        let mut pose = GUARD;
        pose.pelvis += Vec3::new(0.0, 0.02 * sine(phase), -0.02 * dip);
        pose.arms.iter_mut().for_each(|arm| arm.swing += 4.0 * dip);
        pose
    })
}

pub(super) fn wave() -> Take {
    let raised = |elbow| Pose {
        spine: Vec3::new(1.0, -5.0, 4.0),
        head: Vec3::new(3.0, 7.0, -4.0),
        arms: [STANDING.arms[LEFT], arm(-15.0, 105.0, -80.0, elbow)],
        ..STANDING
    };
    let (out, back) = (raised(40.0), raised(90.0));
    Take::keyed(&[
        (0.0, STANDING),
        (12.0, back),
        (18.0, out),
        (24.0, back),
        (30.0, out),
        (36.0, back),
        (49.0, STANDING),
    ])
}

pub(super) fn take_off() -> Take {
    Take::keyed(&[(0.0, STANDING), (6.0, AIRBORNE)])
}

/// Treading air.
pub(super) fn fall() -> Take {
    Take::of(24, |phase| {
        let mut pose = AIRBORNE;
        for (side, flail) in [(LEFT, sine(phase)), (RIGHT, -sine(phase))] {
            pose.arms[side].spread += 12.0 * flail;
            pose.feet[side].at += Vec3::new(0.0, 0.07, 0.04) * flail;
        }
        pose
    })
}

fn crouch(pelvis: Vec3, lean: f32) -> Pose {
    Pose {
        pelvis,
        hips: Vec3::new(-lean * 0.6, 0.0, 0.0),
        spine: Vec3::new(-lean * 0.4, 0.0, 0.0),
        head: Vec3::new(lean * 0.5, 0.0, 0.0),
        arms: [arm(lean + 15.0, 22.0, 10.0, 35.0); 2],
        ..STANDING
    }
}

pub(super) fn land() -> Take {
    let touch = Pose {
        arms: [arm(20.0, 50.0, -15.0, 35.0); 2],
        ..crouch(Vec3::new(0.0, -0.03, 0.86), 14.0)
    };
    let deepest = crouch(Vec3::new(0.0, -0.12, 0.66), 36.0);
    Take::keyed(&[
        (0.0, AIRBORNE),
        (3.0, touch),
        (7.0, deepest),
        (18.0, STANDING),
    ])
    .hook(3, footstep())
}

pub(super) fn sit() -> Take {
    let squat = crouch(Vec3::new(0.0, -0.24, 0.42), 48.0);
    Take::keyed(&[(0.0, STANDING), (17.0, squat), (33.0, SEATED)])
}

/// A right cross, driven from the back heel.
pub(super) fn punch() -> Take {
    let mut wound = GUARD;
    wound.pelvis.y -= 0.05;
    wound.spine.z -= 18.0;
    wound.head.z += 18.0;
    let mut landed = Pose {
        pelvis: Vec3::new(-0.02, 0.11, 0.85),
        hips: Vec3::new(-8.0, 0.0, 8.0),
        spine: Vec3::new(-8.0, 0.0, 26.0),
        head: Vec3::new(10.0, 0.0, -32.0),
        arms: [arm(22.0, 10.0, 20.0, 128.0), arm(104.0, 30.0, 30.0, 6.0)],
        ..GUARD
    };
    landed.feet[RIGHT].pitch = -32.0;
    Take::keyed(&[
        (0.0, GUARD),
        (7.0, wound),
        (12.0, landed),
        (14.0, landed),
        (25.0, GUARD),
    ])
    .hook(12, strike(RIGHT_HAND, 1.45))
}

/// A front kick with the back leg.
pub(super) fn kick() -> Take {
    let on_one_leg = |lean: f32, kicking: Foot| Pose {
        pelvis: Vec3::new(-0.08, 0.19, 0.89),
        hips: Vec3::new(lean, 0.0, 6.0),
        spine: Vec3::new(-10.0, 0.0, -14.0),
        head: Vec3::new(8.0 - lean, 0.0, 8.0),
        arms: [GUARD.arms[LEFT], arm(-lean, 22.0, 20.0, 85.0)],
        feet: [GUARD.feet[LEFT], kicking],
    };
    let chambered = on_one_leg(8.0, foot(0.06, 0.36, 0.42, -35.0, 0.0));
    let landed = on_one_leg(24.0, foot(0.02, 1.02, 0.72, 65.0, 0.0));
    Take::keyed(&[
        (0.0, GUARD),
        (9.0, chambered),
        (14.0, landed),
        (16.0, landed),
        (22.0, chambered),
        (32.0, GUARD),
    ])
    .hook(14, strike(RIGHT_FOOT, 0.9))
}

/// Reels, buckles and falls on its back, with its heels where it stood.
pub(super) fn die(stance: Pose) -> Take {
    let reeling = Pose {
        pelvis: stance.pelvis + Vec3::new(0.0, -0.07, -0.03),
        spine: Vec3::new(24.0, 0.0, 0.0),
        head: Vec3::new(28.0, 0.0, 0.0),
        arms: [arm(35.0, 35.0, 0.0, 50.0); 2],
        ..stance
    };
    let rearmost = stance.feet[RIGHT].at.y;
    let buckled = Pose {
        pelvis: Vec3::new(0.02, rearmost - 0.2, 0.52),
        hips: Vec3::new(6.0, 0.0, -8.0),
        spine: Vec3::new(-26.0, 6.0, 0.0),
        head: Vec3::new(-25.0, 0.0, 0.0),
        arms: [arm(35.0, 20.0, 0.0, 25.0); 2],
        ..stance
    };
    let down = Pose {
        pelvis: Vec3::new(0.02, -0.6, 0.125),
        hips: Vec3::new(52.0, 0.0, 0.0),
        arms: [arm(45.0, 40.0, 0.0, 30.0); 2],
        ..buckled
    };
    let mut lying = Pose {
        pelvis: Vec3::new(0.02, -0.66, 0.105),
        hips: Vec3::new(88.0, 0.0, 0.0),
        spine: Vec3::ZERO,
        head: Vec3::new(4.0, 0.0, 35.0),
        arms: [arm(-10.0, 40.0, 70.0, 20.0), arm(-30.0, 75.0, -60.0, 45.0)],
        ..stance
    };
    lying.feet[LEFT].pitch = 50.0;
    lying.feet[RIGHT].pitch = 12.0;
    Take::keyed(&[
        (0.0, stance),
        (6.0, reeling),
        (19.0, buckled),
        (27.0, down),
        (37.0, lying),
    ])
}
