//! Starting and ending a move-to (M7-M12, M22, M23).

use super::Mover;
use super::geometry::{bearing, cylinder_distance, turned};
use super::mover::{Gait, Leg};
use crate::exchange::Exchange;
use crate::{
    Event, Goal, Listener, Location, MotionError, MoveFlags, MoveParams, ObjectId, Ruling, Size,
};

impl<L: Listener> Exchange<'_, L> {
    pub(super) fn mover(&mut self) -> &mut Mover {
        &mut self.me.extras().mover
    }

    #[inline]
    pub(crate) fn is_moving_to(&self) -> bool {
        self.me
            .extras
            .as_ref()
            .is_some_and(|extras| extras.mover.is_active())
    }

    /// A new move-to ends the old one and any sticking, even if it cannot start (M7).
    pub(crate) fn request_move(
        &mut self,
        goal: Goal,
        params: MoveParams,
    ) -> Result<(), MotionError> {
        self.cancel_move(MotionError::Cancelled);
        self.me.unstick();
        self.begin_move(goal, params)
    }

    /// Plans the legs, or watches the object until it can (M8-M11).
    pub(crate) fn begin_move(
        &mut self,
        goal: Goal,
        mut params: MoveParams,
    ) -> Result<(), MotionError> {
        let object = match goal {
            Goal::Object(id) | Goal::Facing(id) => match self.neighbour(id) {
                Some(object) => Some((object.parent.unwrap_or(id), object.size)),
                None => return self.settle(Ruling::UnknownGoal),
            },
            Goal::Position(_) | Goal::Heading => None,
        };
        let travels = matches!(goal, Goal::Object(_) | Goal::Position(_));
        if travels || params.flags.contains(MoveFlags::STOP_COMPLETELY) {
            self.perform_stop_completely();
        }
        if object.is_none() {
            params.flags.remove(MoveFlags::STICKY);
        }
        let start = self.position().location();
        *self.mover() = Mover {
            goal: Some(goal),
            params,
            start,
            ..Mover::default()
        };
        if let Some((watched, size)) = object {
            self.pursue(watched, if travels { size } else { Size::default() });
            return Ok(());
        }
        match goal {
            // M8: retail has not stored the flags yet, so this is the plain distance.
            Goal::Position(target) => {
                self.mover().target = target;
                let within_reach = self.scene.relief().within_reach(start, target);
                self.plan_approach(start.distance_to(within_reach), params.desired_heading);
            }
            _ => self.mover().push(Leg::Turn(params.desired_heading)),
        }
        self.begin_leg();
        Ok(())
    }

    /// M9, M11: planning waits for the target's first report.
    fn pursue(&mut self, watched: ObjectId, size: Size) {
        if watched == self.me.id {
            return self.finish_move(None);
        }
        let mover = self.mover();
        (mover.watched, mover.target_size) = (Some(watched), size);
        self.start_watch(watched, 0.0);
    }

    fn plan_approach(&mut self, distance: f64, final_heading: f32) {
        let here = self.position().location();
        let mover = self.mover();
        if Gait::choose(&mover.params, distance).is_some() {
            mover.push(Leg::Turn(bearing(here, mover.target)));
            mover.push(Leg::Move);
        }
        if mover.params.flags.contains(MoveFlags::USE_FINAL_HEADING) {
            mover.push(Leg::Turn(final_heading));
        }
    }

    /// M12: a good report about the watched object.
    pub(super) fn follow_report(&mut self, target: Location) {
        let (here, now) = (self.position().location(), self.scene.now());
        let mover = self.mover();
        let first = !std::mem::replace(&mut mover.reported, true);
        let towards = bearing(here, target);
        if let Some(Goal::Facing(_)) = mover.goal {
            // M11: the desired heading has no effect, and the turn does not follow the target.
            if first {
                mover.push(Leg::Turn(towards));
                self.begin_leg();
            }
            return;
        }
        mover.target = target;
        if !first {
            return mover.set_marks(f32::MAX.into(), now);
        }
        let final_heading = turned(towards, mover.params.desired_heading);
        let distance = self.current_distance();
        self.plan_approach(distance, final_heading);
        self.begin_leg();
    }

    /// Between bodies or between origins, as the parameters say (M4).
    pub(super) fn current_distance(&mut self) -> f64 {
        let (here, size) = (self.position().location(), self.me.size());
        let (relief, mover) = (self.scene.relief(), self.mover());
        let target = relief.within_reach(here, mover.target);
        if mover.params.flags.contains(MoveFlags::USE_SPHERES) {
            cylinder_distance(here, size, target, mover.target_size)
        } else {
            here.distance_to(target)
        }
    }

    /// M22: the plan has run out.
    pub(super) fn complete_move(&mut self) {
        let mover = self.mover();
        let sticky = mover
            .watched
            .filter(|_| mover.params.flags.contains(MoveFlags::STICKY));
        let radius = mover.target_size.radius;
        self.finish_move(None);
        if let Some(target) = sticky {
            self.stick(target, radius);
        }
    }

    /// Ends the move-to, if there is one (M22).
    #[inline]
    pub(crate) fn cancel_move(&mut self, reason: MotionError) {
        if self.is_moving_to() {
            self.finish_move(Some(reason));
        }
    }

    #[inline(never)]
    fn finish_move(&mut self, error: Option<MotionError>) {
        self.emit(Event::MoveEnded { error });
        self.release_commands(&mut 1.0);
        let extras = self.me.extras();
        if std::mem::take(&mut extras.mover).watched.is_some() {
            extras.watch = None;
        }
        self.perform_stop_completely();
    }

    /// Landing begins the current leg again (M23).
    pub(crate) fn resume_move(&mut self) {
        if self.is_moving_to() {
            self.begin_leg();
        }
    }
}
