//! Walking the local player somewhere by its own keys, so that the server sees a person's.

use interpreter::{Event, Input, Location, MotionError, ObjectId, WalkOutcome};
use motion_table::{MotionCommand as Command, Vec3};

use super::client::{Destination, Walk};
use crate::{Actor, Call, Events, World};

/// A player that has not come this many metres nearer in this many seconds is stuck. Turning right
/// round takes under three.
const LEAST_PROGRESS: f64 = 0.25;
const PATIENCE: f64 = 5.0;

/// The degrees that a second of turning covers, at a run.
const TURN_RATE: f32 = 130.0;

/// The metres lost that mean the player was put back, so that progress is counted afresh.
const SETBACK: f64 = 10.0;

impl World {
    /// Walks the local player in a straight line to within some metres of a point, or of an object's
    /// body. It presses the player's own keys, so it runs if the run key says so, and the server is
    /// told what it would be of a person. [`Event::WalkEnded`] says how it ended.
    pub fn walk_to(
        &mut self,
        destination: impl Into<Destination>,
        within: f32,
        events: &mut Events,
    ) -> Result<(), MotionError> {
        let id = self.player().ok_or(MotionError::UnknownObject)?;
        let (slot, destination) = (self.known(id)?, destination.into());
        let (mark, _) = self
            .locate(destination)
            .ok_or(MotionError::TargetNotFound)?;
        if !(mark.origin.is_finite() && (0.0..f32::INFINITY).contains(&within)) {
            return Err(MotionError::InvalidNumber);
        }
        let mark_distance = level_offset(self.objects[slot].position.location(), mark).length();
        let walk = Walk {
            destination,
            within,
            mark,
            mark_distance,
            mark_time: self.now,
        };
        // The keys of the last walk stay down for this one, so a new course costs no stop.
        if self.adopt_player(id).walk.replace(walk).is_some() {
            events.push(
                id,
                Event::WalkEnded {
                    outcome: WalkOutcome::Cancelled,
                },
            );
        }
        // Under mouse look the turn keys would sidestep (K25).
        if self.objects[slot].actor.controls().is_mouse_looking() {
            for input in [Input::MouseWalk(false), Input::MouseLook(false)] {
                self.call(slot, Call::Apply(input), events);
            }
        }
        self.steer(id, 1.0 / 30.0, events);
        Ok(())
    }

    /// Lets each walk choose its keys, after a step of `seconds`.
    pub(in crate::world) fn steer_players(&mut self, seconds: f32, events: &mut Events) {
        let mut last = None;
        while let Some(id) = self.next_walker(last) {
            self.steer(id, seconds, events);
            last = Some(id);
        }
    }

    fn next_walker(&self, after: Option<ObjectId>) -> Option<ObjectId> {
        let mut players = self.players.iter();
        players
            .find(|(id, client)| client.walk.is_some() && Some(**id) > after)
            .map(|(&id, _)| id)
    }

    pub(super) fn cancel_walk(&mut self, id: ObjectId, events: &mut Events) {
        self.end_walk(id, WalkOutcome::Cancelled, events);
    }

    fn end_walk(&mut self, id: ObjectId, outcome: WalkOutcome, events: &mut Events) {
        let Some(client) = self
            .players
            .get_mut(&id)
            .filter(|client| client.walk.is_some())
        else {
            return;
        };
        client.walk = None;
        for key in client.controls.keys_down() {
            client.controls.note(Input::Release(key));
        }
        self.hold_only(id, [None; 2], events);
        events.push(id, Event::WalkEnded { outcome });
    }

    fn steer(&mut self, id: ObjectId, seconds: f32, events: &mut Events) {
        match self.choose_keys(id, seconds) {
            Ok(Some(keys)) => self.hold_only(id, keys, events),
            Ok(None) => {}
            Err(outcome) => self.end_walk(id, outcome, events),
        }
    }

    /// The forward key and the turn key to hold, or `None` to leave the keys alone for now.
    fn choose_keys(
        &mut self,
        id: ObjectId,
        seconds: f32,
    ) -> Result<Option<[Option<Command>; 2]>, WalkOutcome> {
        let Some((mut walk, slot)) = self
            .players
            .get(&id)
            .and_then(|client| client.walk)
            .zip(self.slot(id))
        else {
            return Ok(None);
        };
        let (goal, radius) = self
            .locate(walk.destination)
            .ok_or(WalkOutcome::Cancelled)?;
        let (actor, position) = (&self.objects[slot].actor, self.objects[slot].position);
        let (here, has_control) = (position.location(), actor.controls().has_control());
        if actor.state().forward == Command::DEAD || (!has_control && actor.move_status().is_some())
        {
            return Err(WalkOutcome::Cancelled);
        }
        let offset = level_offset(here, goal);
        let bodies = radius.map_or(0.0, |radius| radius + actor.size().radius);
        // Asked to come nearer than a step is long, it would overshoot and circle.
        let stride = actor.offset_ahead(seconds).origin.length();
        if offset.length() <= f64::from(walk.within).max(stride) + f64::from(bodies) {
            return Err(WalkOutcome::Arrived);
        }
        // A press would cut short a spell or a change of stance.
        let is_ordered = !has_control
            && actor
                .sequencer()
                .pending()
                .iter()
                .any(|entry| entry.signals > 0);
        let from_mark = level_offset(here, walk.mark).length();
        if is_ordered
            || from_mark <= (walk.mark_distance - LEAST_PROGRESS).max(0.0)
            || from_mark > walk.mark_distance + SETBACK
        {
            (walk.mark, walk.mark_distance, walk.mark_time) = (goal, offset.length(), self.now);
        } else if self.now - walk.mark_time > PATIENCE {
            return Err(WalkOutcome::Stuck);
        }
        let off_course = (offset.heading() - position.rotation.heading() + 540.0) % 360.0 - 180.0;
        let keys = (!is_ordered).then(|| keys_for(actor, off_course, seconds));
        self.adopt_player(id).walk = Some(walk);
        Ok(keys)
    }

    /// Where a destination is, and its radius if it is a body.
    fn locate(&self, destination: Destination) -> Option<(Location, Option<f32>)> {
        match destination {
            Destination::Point(point) => Some((point, None)),
            Destination::Object(id) => {
                let object = &self.objects[self.slot(id)?];
                object
                    .actor
                    .contact()
                    .map(|_| (object.position.location(), Some(object.actor.size().radius)))
            }
        }
    }

    /// Presses and releases until just these keys count. A refusal ends the walk as stuck.
    fn hold_only(&mut self, id: ObjectId, wanted: [Option<Command>; 2], events: &mut Events) {
        let Some(slot) = self.slot(id) else { return };
        let controls = self.objects[slot].actor.controls();
        let counts = |key| controls.counted_keys().any(|counted| counted == key);
        // Retail quirk (S18): a turn that outlasts the forward key beside a sidestep never stops.
        let is_turn = |key: &Command| [Command::TURN_LEFT, Command::TURN_RIGHT].contains(key);
        let others = controls.keys_down().filter(|key| !is_turn(key));
        let releases = controls
            .keys_down()
            .filter(is_turn)
            .chain(others)
            .filter(|&key| !(wanted.contains(&Some(key)) && counts(key)));
        let presses = wanted.into_iter().flatten().filter(|&key| !counts(key));
        let auto_run = controls.is_auto_running().then_some(Input::AutoRun);
        for input in auto_run
            .into_iter()
            .chain(releases.map(Input::Release))
            .chain(presses.map(|key| Input::Press(key.into())))
        {
            self.call(slot, Call::Apply(input), events);
        }
    }
}

/// A key is let go at a different angle from the one at which it was pressed, or every step would
/// send a message.
fn keys_for(actor: &Actor, off_course: f32, seconds: f32) -> [Option<Command>; 2] {
    let holds = |key| {
        actor
            .controls()
            .counted_keys()
            .any(|counted| counted == key)
    };
    let turn = if off_course > 0.0 {
        Command::TURN_RIGHT
    } else {
        Command::TURN_LEFT
    };
    let one_step = (TURN_RATE * seconds).max(4.0);
    let straight = if holds(turn) {
        0.5 * one_step
    } else {
        2.0 * one_step
    };
    let ahead = if holds(Command::WALK_FORWARD) {
        60.0
    } else {
        15.0_f32.max(2.0 * one_step)
    };
    [
        (off_course.abs() <= ahead).then_some(Command::WALK_FORWARD),
        (off_course.abs() > straight).then_some(turn),
    ]
}

fn level_offset(from: Location, to: Location) -> Vec3 {
    Vec3 {
        z: 0.0,
        ..from.offset_to(to)
    }
}

/// Whether the host means to move or stop the player itself.
pub(super) fn ends_a_walk(input: Input) -> bool {
    use Input::*;
    matches!(
        input,
        Start(_)
            | Stop(_)
            | StopCompletely
            | Move(..)
            | Press(_)
            | AutoRun
            | Escape
            | Cast
            | Attack
            | LogOff
            | MouseLook(true)
            | MouseWalk(true)
    )
}
