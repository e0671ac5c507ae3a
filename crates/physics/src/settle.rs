//! Moving a body through a sweep, and what follows: ground flags, strikes and bounces (B26-B28).

use motion_table::{Position, Quat, Vec3};

use crate::body::STUCK_FAST;
use crate::geometry::{EPSILON, dot, facing, heading_along, is_negligible};
use crate::{Body, Footing, Halt, Path, Report, Request, Shape, State, Sweep};

/// A settling that is half done: the body has its place and its ground flags. Fire hit ground or
/// leave ground (I31), and then give this to [`Body::finish`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "the body neither strikes nor bounces until `Body::finish`"]
pub struct Settling {
    /// The ground flags as they were.
    pub before: Footing,
    /// The ground flags as they are.
    pub after: Footing,
    hit_normal: Option<Vec3>,
    hit_world: bool,
    hit_object: Option<u32>,
}

/// A body has struck something that it was not striking in its last step (B28).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Strike {
    /// The object's id, or none for the world.
    pub object: Option<u32>,
    /// Whether the body plays its default script.
    pub plays_script: bool,
    /// Its state word from now on: a missile is one no longer.
    pub state: State,
}

impl Body {
    /// Moves `position` along `path` as far as `sweep` allows (B26), and begins to settle (B27).
    /// On a [`Halt`] it only turns.
    #[inline]
    pub fn travel<S: Sweep + ?Sized>(
        &mut self,
        position: &mut Position,
        path: &Path,
        shape: &Shape,
        state: State,
        sweep: &S,
    ) -> Result<Settling, Halt> {
        let mut to = path.to;
        let offset = to.origin - position.origin;
        if is_negligible(offset) {
            position.rotation = to.rotation;
            return Err(Halt::Still);
        }
        if state.intersects(State::ALIGN_TO_PATH | State::SLEDDING) {
            to.rotation = self.aligned(to.rotation, offset, state);
        }
        let request = Request {
            from: *position,
            to,
            body: self,
            shape,
            state,
            gliding: path.gliding,
        };
        match sweep.sweep(&request).and_then(Report::checked) {
            Ok(report) => {
                let aloft = report.plane.is_none() && !state.contains(State::MISSILE);
                self.take_off = aloft.then(|| request.level());
                // A glide up to a porch starts on the terrain.
                self.raised &= report.over_level || path.gliding;
                Ok(self.settle(position, &report, state))
            }
            Err(halt) => {
                match halt {
                    Halt::Waiting(_) => self.velocity = path.velocity_before,
                    // Retail keeps the wall that a landing leaves, and so a runner who faces
                    // straight up the slope never moves again (bodies.md 7).
                    Halt::Failed if self.footing == Footing::Ground => self.wall = Vec3::ZERO,
                    Halt::Failed | Halt::Still => {}
                }
                position.rotation = to.rotation;
                Err(halt)
            }
        }
    }

    /// Puts the body at `position`, which it corrects (B40), and begins to settle (B27). On a
    /// [`Halt`] nothing changes. Give a new body its velocity first.
    pub fn place<S: Sweep + ?Sized>(
        &mut self,
        position: &mut Position,
        shape: &Shape,
        state: State,
        sweep: &S,
    ) -> Result<Settling, Halt> {
        let request = Request {
            from: *position,
            to: *position,
            body: self,
            shape,
            state,
            gliding: false,
        };
        let report = sweep.place(&request)?.checked()?;
        let settling = self.settle(position, &report, state);
        self.take_off = None;
        self.raised &= report.over_level;
        self.hanging = report.over_level && report.plane.is_none() && self.velocity == Vec3::ZERO;
        Ok(settling)
    }

    /// Ends a settling: the body strikes (B28), and then bounces (B27).
    #[inline]
    pub fn finish(&mut self, settling: Settling, state: State) -> Option<Strike> {
        let was_walkable = settling.before == Footing::Ground;
        let is_walkable = settling.after == Footing::Ground;
        let (world, object) = (
            settling.hit_world || is_walkable && !was_walkable,
            settling.hit_object,
        );
        let new_object = object.filter(|_| object != self.striking_object);
        let strikes = new_object.is_some() || world && !self.striking_world;
        (self.striking_world, self.striking_object) = (world, object);

        if self.stuck >= 2 {
            self.velocity = Vec3::ZERO;
            self.stuck %= STUCK_FAST;
        } else if let Some(normal) = settling.hit_normal
            && (!was_walkable || !is_walkable || state.contains(State::SLEDDING))
        {
            self.bounce(normal, state);
        }
        strikes.then(|| Strike::new(new_object, state))
    }

    #[inline(never)]
    fn aligned(&self, rotation: Quat, offset: Vec3, state: State) -> Quat {
        let speeds = <[f32; 3]>::from(self.velocity);
        let aligned = if state.contains(State::ALIGN_TO_PATH) {
            facing(offset)
        } else if speeds.iter().any(|speed| speed.abs() >= EPSILON) {
            heading_along(rotation, self.velocity)
        } else {
            rotation
        };
        aligned.normalized().unwrap_or(rotation)
    }

    #[inline(always)]
    fn settle(&mut self, position: &mut Position, report: &Report, state: State) -> Settling {
        (*position, self.over_level) = (report.position, report.over_level);
        if report.stopped {
            self.velocity = Vec3::ZERO;
        }
        let before = self.footing;
        let after = report.plane.map_or(Footing::Air, |plane| {
            self.plane = plane;
            if plane.is_walkable() {
                Footing::Ground
            } else {
                Footing::Touching
            }
        });
        self.set_footing(after, state);
        self.wall = report.wall.unwrap_or(Vec3::ZERO);
        self.stuck = report.stuck_count.min(STUCK_FAST);
        Settling {
            before,
            after,
            hit_normal: report.hit_normal,
            hit_world: report.hit_world,
            hit_object: report.hit_object,
        }
    }

    fn bounce(&mut self, normal: Vec3, state: State) {
        let into = dot(self.velocity, normal);
        if state.contains(State::INELASTIC) {
            self.velocity = Vec3::ZERO;
        } else if into < 0.0 {
            let rebound = self.velocity - normal * ((1.0 + self.elasticity) * into);
            if rebound.is_finite() {
                self.velocity = rebound;
            }
        }
    }
}

impl Strike {
    fn new(object: Option<u32>, mut state: State) -> Self {
        if state.contains(State::MISSILE) {
            state -= State::MISSILE | State::ALIGN_TO_PATH | State::PATH_CLIPPED;
        }
        Self {
            object,
            plays_script: state.contains(State::REPORT_COLLISIONS | State::SCRIPTED_COLLISION),
            state,
        }
    }
}
