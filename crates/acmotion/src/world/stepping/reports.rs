//! When objects report to their watchers (M24).
//!
//! An object's timer runs whether or not it is watched. So that steps need not visit them all, a timer
//! is worked out only when it is read, from the times of the steps since.

use interpreter::Interpreter;

use crate::World;

/// The steps after which every timer is brought up to date, and their times are let go.
const KEPT: usize = 1024;

/// The times at which the latest whole steps ended.
#[derive(Clone, Debug, Default)]
pub(in crate::world) struct StepTimes(Vec<f64>);

impl StepTimes {
    /// So that no step has to.
    pub(in crate::world) fn make_room(&mut self) {
        self.0.reserve_exact(KEPT - self.0.len());
    }
}

fn is_due(last: f64, now: f64) -> bool {
    now - last >= Interpreter::REPORT_INTERVAL
}

/// The first of `times` at which a report is due after one at `last`.
fn next_due(times: &[f64], last: f64) -> usize {
    times.partition_point(|&time| !is_due(last, time))
}

fn last_due(times: &[f64], mut last: f64) -> f64 {
    while let Some(&due) = times.get(next_due(times, last)) {
        last = due;
    }
    last
}

impl World {
    /// Whether an object's report is due in the step that it is taking, which restarts its timer.
    pub(super) fn take_report(&mut self, slot: usize) -> bool {
        let (last, times) = (&mut self.objects[slot].last_report, &self.step_times.0);
        if is_due(*last, self.now) {
            *last = last_due(
                &times[..times.partition_point(|&time| time < self.now)],
                *last,
            );
        }
        let due = is_due(*last, self.now);
        if due {
            *last = self.now;
        }
        due
    }

    /// When an object's last report was due. One that is loading has yet to take its steps.
    pub(in crate::world) fn last_report(&self, slot: usize) -> f64 {
        let object = &self.objects[slot];
        if object.entangled && self.is_loading(object.actor.id()) {
            return object.last_report;
        }
        last_due(&self.step_times.0, object.last_report)
    }

    pub(super) fn note_step_time(&mut self) {
        if self.step_times.0.len() == KEPT {
            self.settle_timers();
        }
        self.step_times.0.push(self.now);
    }

    #[cold]
    fn settle_timers(&mut self) {
        // The last report of an object that reported in each step.
        let (times, mut outcomes) = (&self.step_times.0, [0.0; KEPT]);
        for (at, &time) in times.iter().enumerate().rev() {
            outcomes[at] = *outcomes.get(next_due(times, time)).unwrap_or(&time);
        }
        for slot in 0..self.objects.len() {
            let object = &self.objects[slot];
            if let Some(&outcome) = outcomes.get(next_due(times, object.last_report))
                && !(object.entangled && self.is_loading(object.actor.id()))
            {
                self.objects[slot].last_report = outcome;
            }
        }
        self.step_times.0.clear();
    }
}
