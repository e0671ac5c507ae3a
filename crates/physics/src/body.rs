//! What a body carries from one step to the next (B22, B23).

use motion_table::Vec3;

use crate::geometry::{are_zero, is_negligible, is_unit};
use crate::{Plane, State};

/// In m/s.
pub(crate) const TOP_SPEED: f32 = 50.0;
/// In m/s².
const GRAVITY: f32 = 9.8;
const MOST_ELASTIC: f32 = 0.1;
/// The stuck count at which a body is given ground to stand on (B38).
pub(crate) const STUCK_FAST: u8 = 3;

/// The two ground flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Footing {
    /// Touching nothing.
    Air,
    /// In contact, but not on walkable: on a steep slope, or about to jump.
    Touching,
    /// In contact and on walkable.
    Ground,
}

/// An object's free motion, and its hold on the ground (B22).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "CPhysicsObj")]
pub struct Body {
    pub(crate) velocity: Vec3,
    pub(crate) spin: Vec3,
    pub(crate) friction: f32,
    pub(crate) elasticity: f32,
    pub(crate) footing: Footing,
    pub(crate) plane: Plane,
    /// Zero if there is none.
    pub(crate) wall: Vec3,
    pub(crate) stuck: u8,
    /// The height from which its origin left the ground, to land at where there is no map (D10).
    pub(crate) take_off: Option<f32>,
    /// Whether it stands on a floor that the terrain does not show (D11).
    pub(crate) raised: bool,
    /// Whether the ground under it, when it last settled, was only D10's.
    pub(crate) over_level: bool,
    /// Whether it was put in the air at rest, with no ground to fall to (D10).
    pub(crate) hanging: bool,
    /// What its last settling struck, since a run of strikes counts once (B28).
    pub(crate) striking_world: bool,
    pub(crate) striking_object: Option<u32>,
}

impl Body {
    /// A body as it is created, to be [placed](Self::place): at rest, and touching nothing.
    pub const NEW: Self = Self {
        velocity: Vec3::ZERO,
        spin: Vec3::ZERO,
        friction: 0.95,
        elasticity: 0.05,
        footing: Footing::Air,
        plane: Plane::level(0.0),
        wall: Vec3::ZERO,
        stuck: 0,
        take_off: None,
        raised: false,
        over_level: false,
        hanging: false,
        striking_world: false,
        striking_object: None,
    };

    /// A body at rest on level ground, wherever it is. It needs no placing.
    pub const STANDING: Self = Self {
        footing: Footing::Ground,
        over_level: true,
        ..Self::NEW
    };

    /// A body in flight over level ground, on which its origin would be at `ground`.
    pub fn in_flight(velocity: Vec3, ground: f32) -> Self {
        Self {
            velocity: limited(velocity),
            footing: Footing::Air,
            take_off: Some(ground),
            ..Self::STANDING
        }
    }

    /// In m/s and world axes, apart from root motion.
    #[inline]
    pub fn velocity(&self) -> Vec3 {
        self.velocity
    }

    /// Sets the velocity, shortened to 50 m/s. One that is within ε of the present one, or is not
    /// finite, changes nothing.
    pub fn set_velocity(&mut self, velocity: Vec3) {
        if velocity.is_finite() && !is_negligible(velocity - self.velocity) {
            (self.velocity, self.hanging) = (limited(velocity), false);
        }
    }

    /// In radians a second, about the world's axes.
    #[inline]
    pub fn spin(&self) -> Vec3 {
        self.spin
    }

    /// Sets the spin, unless it is not finite.
    pub fn set_spin(&mut self, spin: Vec3) {
        if spin.is_finite() {
            self.spin = spin;
        }
    }

    /// The share of its speed that it loses in a second on the ground (B25).
    pub fn friction(&self) -> f32 {
        self.friction
    }

    /// Sets the friction, if it is within 0 to 1.
    pub fn set_friction(&mut self, friction: f32) {
        if (0.0..=1.0).contains(&friction) {
            self.friction = friction;
        }
    }

    /// The share of its speed into a surface with which it rebounds (B27).
    pub fn elasticity(&self) -> f32 {
        self.elasticity
    }

    /// Sets the elasticity, limited to 0 to 0.1. NaN counts as 0.
    pub fn set_elasticity(&mut self, elasticity: f32) {
        self.elasticity = if elasticity > 0.0 {
            elasticity.min(MOST_ELASTIC)
        } else {
            0.0
        };
    }

    /// The ground flags.
    #[inline]
    pub fn footing(&self) -> Footing {
        self.footing
    }

    /// Writes the ground flags without a sweep, as for a body that is taken out or released (B3, B4).
    #[inline]
    pub fn set_footing(&mut self, footing: Footing, state: State) {
        self.footing = footing;
        self.hanging &= footing != Footing::Ground;
        if self.is_held_by_ground(state) {
            self.spin = Vec3::ZERO;
        }
    }

    /// Takes it off the ground, even without a velocity.
    pub fn jump(&mut self) {
        // One that touches the ground and does not rise could make no headway into it (B35).
        let rises = self.velocity.z > 0.0;
        self.footing = if rises {
            Footing::Touching
        } else {
            Footing::Air
        };
        self.hanging = false;
    }

    /// Stops it off the ground, where it stays until it is moved: for a body that is said to be in
    /// the air where no ground is known (D10).
    pub fn hang(&mut self) {
        (self.footing, self.velocity) = (Footing::Air, Vec3::ZERO);
        (self.take_off, self.hanging) = (None, true);
    }

    /// Lets a flight over level ground go on down to `height`, if that is below where it would end.
    pub fn lower_ground(&mut self, height: f32) {
        self.take_off = self.take_off.map(|ground| ground.min(height));
    }

    /// Ends its flight where it is, on level ground. It keeps its speed over the ground.
    pub fn land(&mut self, state: State) {
        (self.velocity.z, self.take_off) = (0.0, None);
        (self.plane, self.over_level) = (Plane::level(0.0), true);
        self.set_footing(Footing::Ground, state);
    }

    /// Whether it is off the ground and will come down by itself, with its origin now at `height`.
    /// It will not from under the level ground that it left.
    pub fn is_in_flight(&self, height: f32) -> bool {
        let is_under = self.over_level && self.take_off.is_some_and(|ground| height < ground);
        self.footing != Footing::Ground && !self.hanging && !is_under
    }

    /// The plane that it last touched, even if it has left it since.
    #[inline]
    pub fn plane(&self) -> Plane {
        self.plane
    }

    /// The level unit normal of what it last ran into, along which it will slide (B35).
    pub fn wall(&self) -> Option<Vec3> {
        (self.wall != Vec3::ZERO).then_some(self.wall)
    }

    /// For how many shares running it has failed to fall (B38).
    pub fn stuck_count(&self) -> u8 {
        self.stuck
    }

    /// Whether it last settled on or above level ground of its own, and not a map's or a host's
    /// (D10, D11).
    #[inline]
    pub fn is_over_level(&self) -> bool {
        self.over_level
    }

    /// Whether it stands on a floor that the terrain does not show (D11).
    #[inline]
    pub fn is_raised(&self) -> bool {
        self.raised
    }

    /// Says whether it stands, from its next placing or step, on a floor that the terrain does not
    /// show; [`Sweep::is_raised`](crate::Sweep::is_raised) tells. It is then on level ground until
    /// the terrain rises to meet it (D11).
    pub fn set_raised(&mut self, raised: bool) {
        self.raised = raised;
    }

    /// In m/s² (B23). It follows the state at once, so a body that gains gravity falls (D13).
    #[inline]
    pub fn acceleration(&self, state: State) -> Vec3 {
        let z = if self.falls(state) { -GRAVITY } else { 0.0 };
        Vec3::new(0.0, 0.0, z)
    }

    /// Whether steps without root motion would change nothing, so that it may sleep (B29).
    #[inline]
    pub fn is_at_rest(&self, state: State) -> bool {
        self.is_inert(state) || state.contains(State::STATIC)
    }

    /// Whether the calls here could have made it. Check one that has been deserialised.
    pub fn is_valid(&self) -> bool {
        self.velocity.is_finite()
            && self.spin.is_finite()
            && (0.0..=1.0).contains(&self.friction)
            && (0.0..=MOST_ELASTIC).contains(&self.elasticity)
            && self.plane.is_valid()
            && self.wall().is_none_or(is_unit)
            && self.stuck <= STUCK_FAST
            && self.take_off.is_none_or(f32::is_finite)
    }

    #[inline(always)]
    pub(crate) fn is_inert(&self, state: State) -> bool {
        are_zero([self.velocity, self.spin]) && !self.falls(state)
    }

    #[inline(always)]
    fn falls(&self, state: State) -> bool {
        !self.is_held_by_ground(state) && state.contains(State::GRAVITY) && !self.hanging
    }

    #[inline(always)]
    fn is_held_by_ground(&self, state: State) -> bool {
        self.footing == Footing::Ground && !state.contains(State::SLEDDING)
    }
}

impl Default for Body {
    fn default() -> Self {
        Self::NEW
    }
}

/// A velocity, shortened to the top speed if it is longer.
pub(crate) fn limited(velocity: Vec3) -> Vec3 {
    let (speed, top) = (velocity.length(), f64::from(TOP_SPEED));
    if speed <= top {
        return velocity;
    }
    let shorten = |along| (f64::from(along) * top / speed) as f32;
    <[f32; 3]>::from(velocity).map(shorten).into()
}
