//! Distances between bodies, and compass arithmetic in degrees (M4-M6).

use motion_table::Vec3;
use sequencer::SMALL;

use crate::{Location, Size};

/// M4. The side gap is taken from the 3D distance, so height counts in both gaps.
pub(super) fn cylinder_distance(from: Location, own: Size, to: Location, other: Size) -> f64 {
    let side = from.distance_to(to) - f64::from(own.radius) - f64::from(other.radius);
    let rise = f64::from(to.origin.z) - f64::from(from.origin.z);
    let vertical = if rise >= 0.0 {
        rise - f64::from(own.height)
    } else {
        -rise - f64::from(other.height)
    };
    let diagonal = || (side * side + vertical * vertical).sqrt();
    match (side > 0.0, vertical > 0.0) {
        (true, true) => diagonal(),
        (true, false) => side,
        (false, true) => vertical,
        (false, false) => -diagonal(),
    }
}

/// The compass heading from one point to another; north if they coincide (M5).
pub(super) fn bearing(from: Location, to: Location) -> f32 {
    let level = Vec3 {
        z: 0.0,
        ..from.offset_to(to)
    };
    if (level.length() as f32) < SMALL {
        0.0
    } else {
        level.heading()
    }
}

/// The degrees of a turn to the right between two headings (M6).
pub(super) fn right_angle(from: f32, to: f32) -> f32 {
    match to - from {
        angle if angle.abs() < SMALL => 0.0,
        angle if angle < -SMALL => angle + 360.0,
        angle => angle,
    }
}

/// The degrees of a turn to the left between two headings (M6).
pub(super) fn left_angle(from: f32, to: f32) -> f32 {
    let right = right_angle(from, to);
    if right > SMALL { 360.0 - right } else { right }
}

/// Whether a heading lies clockwise of the goal, by the shorter way (M6).
pub(super) fn is_beyond(heading: f32, goal: f32) -> bool {
    if (heading - goal).abs() <= 180.0 {
        heading > goal
    } else {
        goal > heading
    }
}

/// Adds two headings, taking off at most one full turn (M9, M18).
pub(super) fn turned(heading: f32, by: f32) -> f32 {
    let sum = heading + by;
    if sum >= 360.0 { sum - 360.0 } else { sum }
}

#[cfg(test)]
mod tests {
    use super::*;

    // No heading that comes from a rotation can be aimed at the boundary itself.
    #[test]
    fn m6_a_right_angle_of_exactly_epsilon_is_its_own_left_angle() {
        assert_eq!(left_angle(0.0, SMALL), SMALL);
        assert_eq!(left_angle(0.0, SMALL.next_up()), 360.0 - SMALL.next_up());
    }
}
