//! Staying at arm's length from a target, and facing it (M25-M27).

use motion_table::{Quat, Transform, Vec3};

use super::geometry::{bearing, right_angle};
use crate::exchange::Exchange;
use crate::{EPSILON, Interpreter, Listener, Location, MotionError, ObjectId, Ruling};

const DURATION: f64 = 1.0;
const LOOK_AHEAD: f64 = 0.5;
const ARMS_LENGTH: f64 = 0.3;

#[derive(Clone, Copy, Debug)]
#[doc(alias = "StickyManager")]
pub(crate) struct Sticky {
    pub(crate) target: ObjectId,
    pub(crate) radius: f32,
    pub(crate) deadline: f64,
    /// The target's last reported position. Sticking takes effect with the first.
    pub(crate) reported: Option<Location>,
}

impl Interpreter {
    /// M27. An object is never stuck and moving-to at once, so there is no move to cancel.
    #[inline]
    pub(crate) fn unstick(&mut self) {
        if let Some(extras) = &mut self.extras
            && extras.sticky.take().is_some()
        {
            extras.watch = None;
        }
    }
}

impl<L: Listener> Exchange<'_, L> {
    /// Sticks to an object, or to its holder (M25).
    #[inline(never)]
    pub(crate) fn stick_to_object(&mut self, id: ObjectId) -> Result<(), MotionError> {
        let Some(object) = self.neighbour(id) else {
            return self.settle(Ruling::UnknownStickTarget);
        };
        let holder = object
            .parent
            .and_then(|parent| Some((parent, self.neighbour(parent)?)));
        let (target, object) = holder.unwrap_or((id, object));
        self.cancel_move(MotionError::Cancelled);
        self.stick(target, object.size.radius);
        Ok(())
    }

    pub(super) fn stick(&mut self, target: ObjectId, radius: f32) {
        let deadline = self.scene.now() + DURATION;
        self.me.extras().sticky = Some(Sticky {
            target,
            radius,
            deadline,
            reported: None,
        });
        self.start_watch(target, LOOK_AHEAD);
    }

    /// M26: the offset that replaces playback's.
    pub(crate) fn sticky_offset(&mut self, seconds: f32) -> Option<Transform> {
        let sticky = self.me.extras.as_ref()?.sticky?;
        let reported = sticky.reported?;
        let target = self
            .neighbour(sticky.target)
            .map_or(reported, |object| object.location);
        let position = self.position();
        let here = position.location();

        let gap = here.distance_to(self.scene.relief().within_reach(here, target))
            - f64::from(self.me.size().radius)
            - f64::from(sticky.radius)
            - ARMS_LENGTH;
        let speed = 5.0 * self.me.max_speed();
        let reach = if speed < EPSILON { 15.0 } else { speed } * f64::from(seconds);
        // M26: the reach is positive even when the gap is negative.
        let step = if reach >= gap.abs() { gap } else { reach };

        let level = Vec3 {
            z: 0.0,
            ..position.rotation.conjugate() * here.offset_to(target)
        };
        let length = level.length();
        let origin = if length < EPSILON {
            Vec3::ZERO
        } else {
            level * (step / length) as f32
        };
        let turn = right_angle(position.rotation.heading(), bearing(here, target));
        Some(Transform::new(origin, Quat::from_heading(turn)))
    }

    /// Sticking lapses a second after it began (M27).
    pub(crate) fn check_sticky_deadline(&mut self) {
        let sticky = self.me.extras.as_ref().and_then(|extras| extras.sticky);
        if sticky.is_some_and(|sticky| self.scene.now() > sticky.deadline) {
            self.me.unstick();
        }
    }
}
