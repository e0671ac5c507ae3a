//! Stepping on several threads.

use interpreter::{MotionError, ObjectId};
use rayon::prelude::*;

use super::World;
use super::scene::Surroundings;
use super::step::step_unlinked;
use crate::Events;

/// Objects in one task: enough to dwarf the cost of handing it out.
const LANE: usize = 512;

/// What one task produces, kept between steps for its room.
#[derive(Clone, Debug, Default)]
pub(super) struct Lane {
    linked: Vec<(ObjectId, u32)>,
    events: Events,
}

impl World {
    /// [`step`](Self::step) on the current rayon pool, with the same results and the same order of
    /// events. Objects that watch or are watched are still stepped one by one.
    pub fn par_step(&mut self, seconds: f32, events: &mut Events) -> Result<(), MotionError> {
        self.start_step(seconds, events)?;
        let new_lane = || Lane {
            linked: Vec::new(),
            events: Events::with_capacity(LANE),
        };
        self.lanes
            .resize_with(self.objects.len().div_ceil(LANE), new_lane);
        let (around, viewpoint) = (
            Surroundings::alone(self.now, &self.settings),
            self.viewpoint,
        );
        let explaining = events.is_explaining();
        self.objects
            .par_chunks_mut(LANE)
            .zip(&mut self.lanes)
            .enumerate()
            .for_each(|(at, (objects, lane))| {
                lane.events.set_explaining(explaining);
                step_unlinked(
                    objects,
                    (at * LANE) as u32,
                    seconds,
                    viewpoint,
                    &around,
                    &mut lane.linked,
                    &mut lane.events,
                );
            });
        for lane in &mut self.lanes {
            events.append(&mut lane.events);
            self.linked.append(&mut lane.linked);
        }
        self.step_linked(seconds, events);
        Ok(())
    }
}
