//! The mannequin's joints, and the solver that turns a pose into one frame for each part.

use motion_table::{Quat, Transform, Vec3};

use super::pose::{Arm, Foot, Pose, SIDES};
use super::shapes::Shape;
use crate::geometry::{X, Y, Z, about, orient};

pub(super) const THIGH: f32 = 0.44;
pub(super) const SHIN: f32 = 0.42;
pub(super) const UPPER_ARM: f32 = 0.29;
pub(super) const FOREARM: f32 = 0.26;
/// The ankle's height above the sole.
pub(super) const ANKLE: f32 = 0.08;
/// Where the sole ends, ahead of the ankle.
pub(super) const HEEL: f32 = -0.06;
pub(super) const TOE: f32 = 0.19;
/// Just short of straight, where a knee would snap.
const LEG_REACH: f32 = THIGH + SHIN - 0.002;

/// Each part's shape and parent. A left limb comes before the right.
pub(super) const PARTS: [(Shape, Option<usize>); 17] = [
    (Shape::Pelvis, None),
    (Shape::Abdomen, Some(0)),
    (Shape::Chest, Some(1)),
    (Shape::Neck, Some(2)),
    (Shape::Head, Some(3)),
    (Shape::UpperArm, Some(2)),
    (Shape::Forearm, Some(5)),
    (Shape::Hand, Some(6)),
    (Shape::UpperArm, Some(2)),
    (Shape::Forearm, Some(8)),
    (Shape::Hand, Some(9)),
    (Shape::Thigh, Some(0)),
    (Shape::Shin, Some(11)),
    (Shape::Foot, Some(12)),
    (Shape::Thigh, Some(0)),
    (Shape::Shin, Some(14)),
    (Shape::Foot, Some(15)),
];
pub(super) const RIGHT_HAND: u32 = 10;
pub(super) const RIGHT_FOOT: u32 = 16;

/// Each part's frame in the object's space. A part's origin is the joint with its parent.
pub(super) fn solve(pose: &Pose) -> Vec<Transform> {
    let ankles = pose.feet.map(ankle);
    let pelvis = within_reach(Transform::new(pose.pelvis, orient(pose.hips)), ankles);
    let (half_spine, half_head) = (orient(pose.spine * 0.5), orient(pose.head * 0.5));
    let abdomen = pelvis.then(Transform::new(Z * 0.10, half_spine));
    let chest = abdomen.then(Transform::new(Z * 0.16, half_spine));
    let neck = chest.then(Transform::new(Z * 0.30, half_head));
    let head = neck.then(Transform::new(Z * 0.07, half_head));

    let mut parts = vec![pelvis, abdomen, chest, neck, head];
    for (side, angles) in SIDES.into_iter().zip(pose.arms) {
        parts.extend(arm(chest, side, angles));
    }
    for ((side, foot), ankle) in SIDES.into_iter().zip(pose.feet).zip(ankles) {
        parts.extend(leg(hip(pelvis, side), ankle.origin, foot.yaw));
        parts.push(ankle);
    }
    parts
}

fn hip(pelvis: Transform, side: f32) -> Vec3 {
    pelvis.origin + pelvis.rotation * (X * (0.09 * side))
}

/// A foot rolls over its heel or its toe, so that the edge on the ground stays where it is.
fn ankle(foot: Foot) -> Transform {
    let pivot = Y * if foot.pitch > 0.0 { HEEL } else { TOE };
    Transform::new(foot.at, about(Z, foot.yaw))
        .then(Transform::new(pivot, about(X, foot.pitch)))
        .then(Transform::new(Z * ANKLE - pivot, Quat::IDENTITY))
}

/// Lowers the pelvis until both legs reach their ankles: the feet never give way.
fn within_reach(mut pelvis: Transform, ankles: [Transform; 2]) -> Transform {
    for (side, ankle) in SIDES.into_iter().zip(ankles) {
        let Vec3 { x, y, z } = hip(pelvis, side) - ankle.origin;
        let highest = (LEG_REACH * LEG_REACH - x * x - y * y).sqrt();
        pelvis.origin.z -= (z - highest).max(0.0);
    }
    pelvis
}

fn arm(chest: Transform, side: f32, arm: Arm) -> [Transform; 3] {
    let shoulder = about(X, arm.swing) * about(Y, -side * arm.spread) * about(Z, side * arm.twist);
    let upper = chest.then(Transform::new(
        Vec3::new(0.205 * side, 0.0, 0.235),
        shoulder,
    ));
    let fore = upper.then(Transform::new(Z * -UPPER_ARM, about(X, arm.elbow)));
    let hand = fore.then(Transform::new(Z * -FOREARM, about(X, arm.elbow * 0.1)));
    [upper, fore, hand]
}

/// Two-bone inverse kinematics: thigh and shin, with the knee pointing the way of the foot.
fn leg(hip: Vec3, ankle: Vec3, yaw: f32) -> [Transform; 2] {
    let facing = about(Z, yaw);
    let line = facing.conjugate() * (ankle - hip);
    let span = line.length() as f32;
    let straight = facing
        * about(X, libm::atan2f(line.y, -line.z).to_degrees())
        * about(Y, -libm::asinf(line.x / span).to_degrees());
    let thigh = straight * about(X, corner(THIGH, span, SHIN));
    let shin = straight * about(X, -corner(SHIN, span, THIGH));
    let knee = hip + thigh * (Z * -THIGH);
    [Transform::new(hip, thigh), Transform::new(knee, shin)]
}

/// The angle in degrees between sides `a` and `b` of a triangle.
fn corner(a: f32, b: f32, opposite: f32) -> f32 {
    libm::acosf((a * a + b * b - opposite * opposite) / (2.0 * a * b)).to_degrees()
}
