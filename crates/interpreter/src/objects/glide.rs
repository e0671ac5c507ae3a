//! Sliding a remote object towards the server's positions: retail's interpolation (O11-O16).

use std::collections::VecDeque;

use motion_table::{Quat, Transform};

use crate::exchange::Exchange;
use crate::{Contact, EPSILON, Listener, Location, Position};

/// Within this many metres a node has been reached.
const ARRIVED: f64 = 0.05_f32 as f64;
/// Within this many a stall still counts as arriving.
const NEAR_ENOUGH: f64 = 0.2_f32 as f64;
pub(crate) const MAX_NODES: usize = 20;
pub(crate) const WINDOW_STEPS: u8 = 5;
/// The part of the capped speed below which a window is a stall.
const LEAST_PACE: f64 = 0.3;
const MAX_FAILURES: u32 = 3;
/// A mark from which any window shows a gain.
const NO_MARK: f64 = 999_999.0;

#[derive(Clone, Debug)]
#[doc(alias = "InterpolationManager")]
pub(crate) struct Glide {
    pub(crate) nodes: VecDeque<Position>,
    pub(crate) keep_heading: bool,
    pub(crate) window_steps: u8,
    pub(crate) window_seconds: f64,
    pub(crate) mark: f64,
    pub(crate) failures: u32,
    pub(crate) last_failed: Position,
}

impl Default for Glide {
    fn default() -> Self {
        Self {
            nodes: VecDeque::new(),
            keep_heading: false,
            window_steps: 0,
            window_seconds: 0.0,
            mark: NO_MARK,
            failures: 0,
            last_failed: Position::default(),
        }
    }
}

impl Glide {
    #[inline]
    pub(crate) fn has_nodes(&self) -> bool {
        !self.nodes.is_empty()
    }

    #[inline]
    pub(crate) fn is_active(&self) -> bool {
        self.has_nodes() || self.failures > 0
    }

    /// Forgets the positions and the failures (O11).
    fn stop(&mut self) {
        self.nodes.clear();
        self.restart_window(NO_MARK);
        self.failures = 0;
    }

    fn restart_window(&mut self, mark: f64) {
        (self.window_steps, self.window_seconds, self.mark) = (0, 0.0, mark);
    }

    /// Adds a position, pushing out the oldest from a full list (O12).
    fn append(&mut self, mut node: Position, heading: f32) {
        if self.keep_heading {
            node.rotation = Quat::from_heading(heading);
        }
        if self.nodes.len() == MAX_NODES {
            self.nodes.pop_front();
        }
        self.nodes.push_back(node);
    }

    /// Goes on to the next position, counting a failure towards a snap (O14).
    fn finish_node(&mut self, here: Location, success: bool) {
        let finished = self.nodes.pop_front();
        self.failures = self.failures.saturating_add((!success).into());
        self.restart_window(
            self.nodes
                .front()
                .map_or(NO_MARK, |next| here.distance_to(next.location())),
        );
        match finished.filter(|_| self.nodes.is_empty()) {
            Some(_) if success => self.stop(),
            Some(failed) => self.last_failed = failed,
            None => {}
        }
    }

    /// Judges progress once in every window of steps (O13, step 3).
    fn has_stalled(&mut self, distance: f64, seconds: f64, cap: f64, stuck: bool) -> bool {
        self.window_steps += 1;
        self.window_seconds += seconds;
        if self.window_steps < WINDOW_STEPS {
            return false;
        }
        let gain = self.mark - distance;
        let passes = stuck || (gain >= EPSILON && gain / self.window_seconds / cap >= LEAST_PACE);
        self.restart_window(distance);
        !passes
    }
}

impl<L: Listener> Exchange<'_, L> {
    /// Queues a position; one that is far off forces a snap, and one that is near ends the glide (O12).
    pub(super) fn glide_to(&mut self, node: Position, keep_heading: bool) {
        let (here, heading, to) = (self.position().location(), self.heading(), node.location());
        let far = if here.is_indoors() { 20.0 } else { 100.0 };
        let last = self
            .me
            .extras
            .as_ref()
            .and_then(|extras| extras.glide.nodes.back());
        if last.map_or(here, |last| last.location()).distance_to(to) > far {
            let glide = &mut self.me.extras().glide;
            glide.append(node, heading);
            glide.failures = MAX_FAILURES + 1;
        } else if here.distance_to(to) <= ARRIVED {
            if !keep_heading {
                self.set_heading(node.rotation.heading());
            }
            self.stop_gliding();
        } else {
            let glide = &mut self.me.extras().glide;
            while glide
                .nodes
                .pop_back_if(|last| last.location().distance_to(to) < ARRIVED)
                .is_some()
            {}
            glide.keep_heading = keep_heading;
            glide.append(node, heading);
        }
    }

    pub(crate) fn stop_gliding(&mut self) {
        if let Some(extras) = &mut self.me.extras {
            extras.glide.stop();
        }
    }

    /// O13: the offset that replaces playback's.
    pub(crate) fn glide_offset(&mut self, seconds: f32) -> Option<Transform> {
        let node = *self.me.extras.as_ref()?.glide.nodes.front()?;
        if self.me.contact == Contact::Air {
            return None;
        }
        let (position, seconds) = (self.position(), f64::from(seconds));
        let here = position.location();
        let distance = here.distance_to(node.location());
        let cap = Some(2.0 * self.me.adjusted_max_speed())
            .filter(|&cap| cap >= EPSILON)
            .unwrap_or(7.5);
        let stuck = self.me.stuck_to().is_some();
        let glide = &mut self.me.extras().glide;
        if distance < ARRIVED || glide.has_stalled(distance, seconds, cap, stuck) {
            glide.finish_node(here, distance < NEAR_ENOUGH);
            return None;
        }
        let to_own_axes = position.rotation.conjugate();
        let origin = to_own_axes
            * here.offset_to(node.location())
            * (cap * seconds / distance).min(1.0) as f32;
        let turn = to_own_axes * node.rotation;
        let rotation = if glide.keep_heading {
            Quat::from_heading(-turn.heading()) * turn
        } else {
            turn
        };
        if distance <= ARRIVED {
            glide.finish_node(here, true);
        }
        Some(Transform::new(origin, rotation))
    }

    /// A glide that cannot get there gives up and jumps (O15).
    pub(crate) fn snap_if_stalled(&mut self) {
        let Some(extras) = &mut self.me.extras else {
            return;
        };
        let glide = &mut extras.glide;
        if glide.failures > MAX_FAILURES || (glide.failures > 0 && glide.nodes.is_empty()) {
            let position = glide.nodes.back().copied().unwrap_or(glide.last_failed);
            glide.stop();
            self.place(position);
        }
    }
}
