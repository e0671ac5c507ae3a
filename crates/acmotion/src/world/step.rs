//! Stepping every object over flat ground (P31-P33).

use interpreter::{Input, Location, MotionError, ObjectId, Position};

use super::World;
use super::object::Object;
use super::scene::Surroundings;
use crate::Events;

/// The metres from the player beyond which an object is not animated (P32).
const ACTIVE_RANGE: f64 = 96.0;

impl World {
    /// Lets a frame's time pass, and takes the steps that the retail client would (P31).
    pub fn update(&mut self, seconds: f64, events: &mut Events) -> Result<(), MotionError> {
        self.clock
            .advance(seconds)?
            .try_for_each(|step| self.step(step, events))
    }

    /// The seconds that [`update`](Self::update) has not stepped yet: how far ahead to pose.
    pub fn lead(&self) -> f32 {
        self.clock.lead()
    }

    /// How far ahead to draw an object at `position`, `seconds` after the last step: that long, or
    /// 0 if it is too far from the player to be stepped, and so stands still (P32).
    #[inline]
    pub fn time_ahead(&self, position: Position, seconds: f32) -> f32 {
        if is_near(self.viewpoint, position) {
            seconds
        } else {
            0.0
        }
    }

    /// Takes one step of exactly `seconds`. A time that is negative or not finite changes nothing.
    ///
    /// Objects that watch or are watched go last, in ascending id; the rest cannot tell their order.
    pub fn step(&mut self, seconds: f32, events: &mut Events) -> Result<(), MotionError> {
        self.start_step(seconds, events)?;
        let around = Surroundings::alone(self.now, &self.settings);
        step_unlinked(
            &mut self.objects,
            0,
            seconds,
            self.viewpoint,
            &around,
            &mut self.linked,
            events,
        );
        self.step_linked(seconds, events);
        Ok(())
    }

    pub(super) fn start_step(
        &mut self,
        seconds: f32,
        events: &mut Events,
    ) -> Result<(), MotionError> {
        if !(0.0..f32::INFINITY).contains(&seconds) {
            return Err(MotionError::InvalidNumber);
        }
        self.end_step(events);
        if self.library_changed {
            self.create_waiting(events);
        }
        self.now += f64::from(seconds);
        self.step_count = self.step_count.wrapping_add(1);
        let player = self.player().filter(|_| self.settings.limit_range);
        self.viewpoint = player.and_then(|id| Some(self.position(id)?.location()));
        Ok(())
    }

    pub(super) fn step_linked(&mut self, seconds: f32, events: &mut Events) {
        let mut linked = std::mem::take(&mut self.linked);
        linked.sort_unstable();
        for (_, slot) in linked.drain(..) {
            let slot = slot as usize;
            let (from, active) = (
                self.objects[slot].position.origin,
                is_near(self.viewpoint, self.objects[slot].position),
            );
            self.finish_step(slot, (from, seconds), events, |object, around, events| {
                if active {
                    object.step(seconds, around, events);
                }
            });
        }
        self.linked = linked;
    }

    /// Runs the part of a step that moves an object, and then sends its report if that is due.
    #[inline(always)]
    pub(super) fn finish_step(
        &mut self,
        slot: usize,
        step: (motion_table::Vec3, f32),
        events: &mut Events,
        run: impl FnOnce(&mut Object, &Surroundings, &mut Events),
    ) {
        let report = self.with_object(slot, events, |object, around, events| {
            around.step = Some(step);
            run(object, around, events);
            let (target, location) = (object.actor.id(), object.position.location());
            let due = object.take_report(around.now) && object.linked;
            due.then(|| {
                (
                    target,
                    Input::TargetReport {
                        target,
                        location,
                        velocity: around.velocity(location.origin),
                    },
                )
            })
        });
        if let Some((target, report)) = report {
            self.tell_watchers(target, report, events);
        }
    }

    /// Works out whether an object was distant at its last step, before anything else moves it (O5).
    pub(super) fn refresh_distance(&mut self, slot: usize) {
        let has_player = self.settings.limit_range && self.player().is_some();
        let object = &mut self.objects[slot];
        if object.distant_as_of != self.step_count || !has_player {
            (object.distant, object.distant_as_of) = (
                has_player && !is_near(self.viewpoint, object.position),
                self.step_count,
            );
        }
    }
}

/// Steps the objects that depend on no other, and lists the rest with their slots.
pub(super) fn step_unlinked(
    objects: &mut [Object],
    first_slot: u32,
    seconds: f32,
    viewpoint: Option<Location>,
    around: &Surroundings,
    linked: &mut Vec<(ObjectId, u32)>,
    events: &mut Events,
) {
    for (slot, object) in (first_slot..).zip(objects) {
        if object.linked {
            linked.push((object.actor.id(), slot));
            continue;
        }
        if object.take_report(around.now) && !object.asleep {
            object.sleep_if_settled();
        }
        if !object.asleep && is_near(viewpoint, object.position) {
            object.step(seconds, around, events);
        }
    }
}

#[inline(always)]
pub(super) fn is_near(viewpoint: Option<Location>, position: Position) -> bool {
    viewpoint.is_none_or(|player| player.distance_to(position.location()) < ACTIVE_RANGE)
}
