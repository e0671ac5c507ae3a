//! Stepping on several threads.

use interpreter::MotionError;
use rayon::prelude::*;

use super::roster::WORD;
use crate::world::step_lists::Lane;
use crate::{Events, World};

/// Objects in one task: enough to dwarf the cost of handing it out.
const LANE: usize = 512;

impl World {
    /// [`step`](Self::step) on the current rayon pool, with the same results and the same order of
    /// events. Objects that watch or are watched are still stepped one by one, and so are all with a
    /// [`Collision`](crate::Collision).
    pub fn par_step(&mut self, seconds: f32, events: &mut Events) -> Result<(), MotionError> {
        if self.map.has_collision() {
            return self.step(seconds, events);
        }
        let tick = self.start_step(seconds, events)?;
        let new_lane = || Lane {
            entangled: Vec::new(),
            events: Events::with_capacity(LANE),
        };
        self.lanes
            .resize_with(self.objects.len().div_ceil(LANE), new_lane);
        let explaining = events.is_explaining();
        let words = self.roster.words.par_chunks_mut(LANE / WORD);
        let tasks = self
            .objects
            .par_chunks_mut(LANE)
            .zip(words)
            .zip(&mut self.lanes);
        tasks
            .enumerate()
            .for_each(|(at, (objects, Lane { entangled, events }))| {
                events.set_explaining(explaining);
                events.world_hooks.get_or_insert_default();
                tick.step_all(objects, at * LANE, entangled, &self.map, events);
            });
        for lane in &mut self.lanes {
            events.append(&mut lane.events);
            self.entangled.append(&mut lane.entangled);
        }
        self.finish_whole_step(seconds, events);
        self.steer_players(seconds, events);
        self.report_positions();
        Ok(())
    }
}
