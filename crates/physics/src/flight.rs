//! Velocity, gravity, friction and spin (B24, B25).

use motion_table::{Position, Quat, Vec3};

use crate::body::{TOP_SPEED, limited};
use crate::geometry::{EPSILON, dot, is_shorter_than_epsilon, without};
use crate::{Body, Footing, State};

/// In m/s. A slower body stops, and a slower rebound is swallowed by friction.
const LEAST_SPEED: f32 = 0.25;
/// The cosine of 10°, the slope past which a fast sled runs freely.
const SLED_SLOPE: f32 = 0.984_807_7;

/// Where a body wants to go in one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Path {
    /// The wanted position, in the coordinates of the landblock that it starts in.
    pub to: Position,
    /// Set this while it glides to a server's position: level ground then follows it up or down
    /// (D10).
    pub gliding: bool,
    /// To go back to, if it must wait for a landblock.
    pub(crate) velocity_before: Vec3,
}

impl Body {
    /// Adds `seconds` of free motion to `moved`, the position that root motion leads to (B24).
    #[inline(always)]
    #[doc(alias = "UpdatePhysicsInternal")]
    pub fn integrate(&mut self, moved: Position, state: State, seconds: f32) -> Path {
        let mut path = self.path_to(moved);
        if !self.is_inert(state) {
            path.to = self.fly(moved, state, seconds);
        }
        path
    }

    /// A path with no free motion, as a hidden object's is (P33).
    #[inline(always)]
    pub fn path_to(&self, to: Position) -> Path {
        Path {
            to,
            gliding: false,
            velocity_before: self.velocity,
        }
    }

    #[inline(never)]
    fn fly(&mut self, mut to: Position, state: State, seconds: f32) -> Position {
        if !(0.0..f32::INFINITY).contains(&seconds) {
            return to;
        }
        let gain = self.acceleration(state) * seconds;
        let mut squared_speed = dot(self.velocity, self.velocity);
        // Retail quirk (B24): a body at rest does not move in the step in which it starts to fall.
        if squared_speed > 0.0 {
            if squared_speed > TOP_SPEED * TOP_SPEED {
                (self.velocity, squared_speed) = (limited(self.velocity), TOP_SPEED * TOP_SPEED);
            }
            self.rub(squared_speed, state, seconds);
            // Retail quirk (B24): this holds in the air too, at the top of a vertical jump.
            if squared_speed - LEAST_SPEED * LEAST_SPEED < EPSILON {
                self.velocity = Vec3::ZERO;
            }
            to.origin += (self.velocity + gain * 0.5) * seconds;
        } else {
            // A speed too small to square would otherwise keep it awake for ever.
            self.velocity = Vec3::ZERO;
        }
        if (self.velocity + gain).is_finite() {
            self.velocity += gain;
        }
        let turn = self.spin * seconds;
        if !is_shorter_than_epsilon(turn) {
            let turned = Quat::from_rotation_vector(turn) * to.rotation;
            to.rotation = turned.normalized().unwrap_or(to.rotation);
        }
        to
    }

    /// Friction (B25).
    fn rub(&mut self, squared_speed: f32, state: State, seconds: f32) {
        let normal = self.plane.normal;
        if self.footing != Footing::Ground || dot(self.velocity, normal) >= LEAST_SPEED {
            return;
        }
        let sledding = state.contains(State::SLEDDING);
        let friction = if sledding && squared_speed < 1.25 * 1.25 {
            1.0
        } else if sledding && squared_speed >= 2.5 * 2.5 && normal.z < SLED_SLOPE {
            0.2
        } else {
            self.friction
        };
        self.velocity = without(self.velocity, normal) * libm::powf(1.0 - friction, seconds);
    }
}
