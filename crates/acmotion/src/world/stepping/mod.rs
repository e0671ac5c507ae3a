//! The step loop (P31-P33). Every kind of step runs it, and differs only in what it does with each
//! object that is due.

#[cfg(feature = "rayon")]
mod parallel;
mod phases;
mod reports;
mod roster;
mod tick;

use interpreter::{Input, Location, MotionError, Position};

pub(super) use self::reports::StepTimes;
pub(super) use self::roster::{Follower, Roster};
use self::tick::Tick;
pub(super) use self::tick::is_near;
use super::World;
use super::object::Object;
use super::scene::Surroundings;
use crate::Events;

impl World {
    /// Lets a frame's time pass, and takes the steps that the retail client would (P31).
    pub fn update(&mut self, seconds: f64, events: &mut Events) -> Result<(), MotionError> {
        for step in self.clock.advance(seconds)? {
            self.step_within_frame(step, events)?;
        }
        self.report_positions();
        Ok(())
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
        self.step_within_frame(seconds, events)?;
        self.report_positions();
        Ok(())
    }

    fn step_within_frame(&mut self, seconds: f32, events: &mut Events) -> Result<(), MotionError> {
        let tick = self.start_step(seconds, events)?;
        if self.map.has_collision() {
            self.step_colliding(tick, events);
        } else {
            tick.step_all(
                (&mut self.objects, &mut self.roster.words),
                0,
                &mut self.entangled,
                &self.map,
                events,
            );
        }
        self.finish_whole_step(seconds, events);
        self.steer_players(seconds, events);
        Ok(())
    }

    /// A host's collision may read the world, so the loop only lists the objects that are due.
    #[inline(never)]
    fn step_colliding(&mut self, tick: Tick, events: &mut Events) {
        let mut due = std::mem::take(&mut self.spare_slots);
        tick.each_due(
            (&mut self.objects, &mut self.roster.words),
            0,
            &mut self.entangled,
            |object, slot| due.extend(tick.stays_awake(object).then_some(slot)),
        );
        for slot in due.drain(..) {
            self.step_alone(slot as usize, tick.seconds, events);
        }
        self.spare_slots = due;
    }

    fn start_step(&mut self, seconds: f32, events: &mut Events) -> Result<Tick, MotionError> {
        if !(0.0..f32::INFINITY).contains(&seconds) {
            return Err(MotionError::InvalidNumber);
        }
        self.end_step(events);
        self.finish_loading(events);
        self.drop_far_landblocks(seconds);
        let began = self.now;
        self.now += f64::from(seconds);
        self.step_count = self.step_count.wrapping_add(1);
        self.easel.step_seconds = seconds;
        self.viewpoint = self.player_viewpoint();

        self.roster.look_from(self.viewpoint);
        self.tend_lives(began, seconds, events);
        self.collect_hooks(events);
        Ok(Tick {
            seconds,
            number: self.step_count,
            now: self.now,
            viewpoint: self.viewpoint,
            settings: self.settings,
            is_level: self.settings.flat_ground && self.map.is_bare(),
            is_bedtime: (began * 2.0) as u64 != (self.now * 2.0) as u64,
        })
    }

    /// Where the range of P32 is measured from, if it applies.
    pub(super) fn player_viewpoint(&self) -> Option<Location> {
        let player = self.player_position().filter(|_| self.settings.limit_range);
        player.map(Position::location)
    }

    /// A whole step for one object, which missed it while records were loading.
    pub(super) fn take_missed_step(&mut self, slot: usize, seconds: f32, events: &mut Events) {
        let is_due = is_near(self.viewpoint, self.objects[slot].position);
        self.collect_hooks(events);
        self.step_in_turn(slot, is_due, seconds, events);
        self.finish_effects_alone(slot, events);
    }

    /// Visits the objects that the loop has left, in ascending id, and says which are in range.
    fn each_entangled(&mut self, mut visit: impl FnMut(&mut Self, usize, bool)) {
        let mut entangled = std::mem::take(&mut self.entangled);
        entangled.sort_unstable();
        for (id, slot) in entangled.drain(..) {
            if self.is_loading(id) {
                continue;
            }
            let is_due = is_near(self.viewpoint, self.objects[slot as usize].position);
            if is_due {
                self.objects[slot as usize].note_stride(self.step_count);
            }
            visit(self, slot as usize, is_due);
        }
        self.entangled = entangled;
    }

    /// Steps the objects that the loop has left, and then everyone's effects.
    fn finish_whole_step(&mut self, seconds: f32, events: &mut Events) {
        self.each_entangled(|world, slot, is_due| {
            world.step_in_turn(slot, is_due, seconds, events)
        });
        self.note_step_time();
        self.fire_hooks(events);
        self.run_scripts_and_follow(events);
    }

    fn step_in_turn(&mut self, slot: usize, is_due: bool, seconds: f32, events: &mut Events) {
        if is_due {
            self.step_alone(slot, seconds, events);
        } else {
            self.move_and_report(slot, seconds, events, |_, _, _| {});
        }
    }

    /// Runs the part of a step that moves an object, and then sends its report if that is due.
    #[inline(never)]
    pub(super) fn move_and_report(
        &mut self,
        slot: usize,
        seconds: f32,
        events: &mut Events,
        run: impl FnOnce(&mut Object, &mut Surroundings, &mut Events),
    ) {
        let target = self.objects[slot].actor.id();
        let (location, velocity) = self.with_object(slot, |object, around| {
            around.step = Some((object.position.location(), seconds));
            run(object, around, events);
            let location = object.position.location();
            (location, around.velocity(location))
        });
        // One that has left its cell says nothing, so its chasers go on to the last report (B3).
        if self.take_report(slot) && self.objects[slot].actor.contact().is_some() {
            let report = Input::TargetReport {
                target,
                location,
                velocity,
            };
            self.tell_watchers(target, report, events);
        }
    }

    /// Works out whether an object was distant at its last step, before anything else moves it (O5).
    pub(super) fn refresh_distance(&mut self, slot: usize) {
        let has_player = self.settings.limit_range && self.player().is_some();
        let object = &mut self.objects[slot];
        // One that is held or in no cell keeps the distance that it had (B9).
        let is_stale = object.distant_as_of != self.step_count && object.actor.contact().is_some();
        if is_stale || !has_player {
            (object.distant, object.distant_as_of) = (
                has_player && !is_near(self.viewpoint, object.position),
                self.step_count,
            );
        }
    }
}
