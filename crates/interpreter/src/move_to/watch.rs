//! Watching a target (M21, M24). One watch serves both move-to and sticking.

use motion_table::Vec3;

use crate::exchange::Exchange;
use crate::{Interpreter, Listener, Location, MotionError, Neighbour, ObjectId};

/// How far a target's predicted position must move for it to report, in metres.
const RADIUS: f64 = 0.5;
const TIMEOUT: f64 = 10.0;

#[derive(Clone, Copy, Debug)]
#[doc(alias = "TargetManager")]
pub(crate) struct Watch {
    pub(crate) target: ObjectId,
    /// The seconds that the target's position is predicted ahead by.
    pub(crate) look_ahead: f64,
    /// The prediction that came with the last report.
    pub(crate) predicted: Option<Location>,
    /// When the watch began or, where the host relays no reports, last looked for itself.
    pub(crate) since: f64,
}

impl Interpreter {
    /// The seconds between a target's reports (M24).
    pub const REPORT_INTERVAL: f64 = 0.5;
}

impl<L: Listener> Exchange<'_, L> {
    /// Another object, if the host knows it and gives it a real position.
    pub(crate) fn neighbour(&self, id: ObjectId) -> Option<Neighbour> {
        self.scene
            .object(id)
            .filter(|object| object.location.origin.is_finite())
    }

    pub(super) fn start_watch(&mut self, target: ObjectId, look_ahead: f64) {
        let since = self.scene.now();
        self.me.extras().watch = Some(Watch {
            target,
            look_ahead,
            predicted: None,
            since,
        });
        // M23: an object that is still being created cannot receive reports.
        if let Some(object) = self.neighbour(target).filter(|_| self.me.in_world) {
            self.consider_report(target, object.location, Vec3::ZERO);
        }
    }

    /// The prediction only decides whether there is a report; steering uses the real position.
    pub(crate) fn consider_report(&mut self, target: ObjectId, location: Location, velocity: Vec3) {
        let Some(watch) = self.watch_on(target) else {
            return;
        };
        let predicted = Location {
            origin: location.origin + velocity * watch.look_ahead as f32,
            ..location
        };
        if watch
            .predicted
            .is_some_and(|last| last.distance_to(predicted) <= RADIUS)
        {
            return;
        }
        watch.predicted = Some(if predicted.origin.is_finite() {
            predicted
        } else {
            location
        });
        let extras = self.me.extras();
        match &mut extras.sticky {
            Some(sticky) => sticky.reported = Some(location),
            None => self.follow_report(location),
        }
    }

    /// M12, M27: any report but a good one.
    pub(crate) fn lose_target(&mut self, target: ObjectId) {
        if self.watch_on(target).is_some() {
            let found = self.mover().reported;
            self.cancel_move(if found {
                MotionError::TargetLost
            } else {
                MotionError::TargetNotFound
            });
            self.me.unstick();
        }
    }

    /// Times a silent watch out, and stands in for a host that relays no reports.
    pub(crate) fn keep_watch(&mut self) {
        let Some(watch) = self
            .me
            .extras
            .as_mut()
            .and_then(|extras| extras.watch.as_mut())
        else {
            return;
        };
        let (now, target) = (self.scene.now(), watch.target);
        if self.scene.relays_reports() {
            if watch.predicted.is_none() && now - watch.since > TIMEOUT {
                self.lose_target(target);
            }
        } else if now - watch.since >= Interpreter::REPORT_INTERVAL {
            watch.since = now;
            match self.neighbour(target) {
                Some(object) => self.consider_report(target, object.location, Vec3::ZERO),
                None => self.lose_target(target),
            }
        }
    }

    /// The target is predicted as far ahead as the mover needs to get there (M21).
    pub(super) fn estimate_arrival(&mut self, distance: f64) {
        let speed = self.scene.velocity().length();
        let Some(watch) = &mut self.me.extras().watch else {
            return;
        };
        if speed > 0.1 && (distance / speed - watch.look_ahead).abs() > 1.0 {
            watch.look_ahead = distance / speed;
        }
    }

    fn watch_on(&mut self, target: ObjectId) -> Option<&mut Watch> {
        self.me
            .extras
            .as_mut()?
            .watch
            .as_mut()
            .filter(|watch| watch.target == target)
    }
}
