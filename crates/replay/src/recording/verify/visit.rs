//! What is remembered of the recorded character from one report to the next.

use acmotion::wire::Report;
use acmotion::{Actor, Contact, MotionCommand, ObjectId, PhysicsState, Position};

use super::change::{Change, UNEVEN};
use super::classify::{Axes, Circumstances, Skip};
use super::doubt::Doubt;
use super::flight::{Flight, Passage};
use super::knowledge::Knowledge;
use super::messages::Excuse;

/// The seconds after which a client reports a position for no better reason than that it moved (B44).
const REPORT_TIMER: f64 = 0.99;

/// The report that starts an interval.
#[derive(Clone, Copy)]
pub(super) struct Anchor {
    pub(super) time: f64,
    pub(super) position: Position,
    pub(super) teleport: u16,
    pub(super) axes: Axes,
    pub(super) in_doubt: bool,
    pub(super) stance_missing: bool,
    /// Whether the player was moving, and has a key that keeps it so.
    pub(super) under_way: bool,
    pub(super) is_stalled: bool,
    /// Whether the library's body has a velocity.
    pub(super) coasts: bool,
}

/// One character's time in the world.
#[derive(Default)]
pub(super) struct Visit {
    pub(super) player: Option<ObjectId>,
    pub(super) anchor: Option<Anchor>,
    /// The stance that the client or the server last named.
    pub(super) stance: Option<MotionCommand>,
    /// The object that the last order named.
    pub(super) goal: Option<ObjectId>,
    pub(super) moved_by_server: bool,
    /// Where the client's last position report put it.
    pub(super) last_position: Option<Position>,
    pub(super) has_sent_keys: bool,
    pub(super) knowledge: Knowledge,
    pub(super) flight: Flight,
    pub(super) doubt: Doubt,
}

impl Visit {
    pub(super) fn circumstances(
        &mut self,
        from: Anchor,
        to: Position,
        time: f64,
        passage: Passage,
        touched: bool,
        is_teleport: bool,
    ) -> Circumstances {
        let moved_by_server = self.moved_by_server || is_teleport;
        let reasons = [
            (from.in_doubt || touched).then_some(Skip::Loss),
            moved_by_server.then_some(Skip::Server),
            self.knowledge.blindness(from.time, to),
            from.stance_missing.then_some(Skip::Stance),
        ];
        Circumstances {
            duration: (time - from.time).max(0.0),
            reported: Change::between(from.position, to),
            axes: from.axes,
            blind: reasons.into_iter().flatten().next(),
            under_way: from.under_way && !moved_by_server,
            follows_stall: from.is_stalled,
            passage,
        }
    }

    /// Why a position report, and why any other message, could not be predicted up to `report`.
    pub(super) fn excuses(
        &self,
        report: &Report,
        interval: Option<&Circumstances>,
    ) -> (Option<Excuse>, Option<Excuse>) {
        let for_others = (!self.has_sent_keys).then_some(Excuse::Start);
        let interval = interval.filter(|known| known.blind != Some(Skip::StateUnknown));
        let (Some(last), Some(interval), false) =
            (self.last_position, interval, self.knowledge.is_at_start())
        else {
            return (Some(Excuse::Start), for_others);
        };
        let here = report.position().unwrap_or(last);
        let is_indoors = |at: Position| at.location().is_indoors();
        let changes_room = here.cell != last.cell && (is_indoors(here) || is_indoors(last));
        let changes_slope = here.cell == last.cell
            && interval.duration < REPORT_TIMER
            && f64::from(here.origin.z - last.origin.z).abs() > UNEVEN;
        let needs_map = changes_room || changes_slope || interval.passage == Passage::Uncharted;
        (needs_map.then_some(Excuse::Map), for_others)
    }
}

/// Keys that wait for the server's order to end count too, since they will act again (K16).
pub(super) fn axes_of(actor: &Actor) -> Axes {
    use MotionCommand as M;
    let (state, controls) = (actor.state(), actor.controls());
    let holds = |pair: [M; 2]| controls.counted_keys().any(|key| pair.contains(&key));
    let walks = matches!(state.forward, M::WALK_FORWARD | M::RUN_FORWARD);
    Axes {
        forward: walks || holds([M::WALK_FORWARD, M::WALK_BACKWARDS]),
        sidestep: state.sidestep != M::NONE || holds([M::SIDE_STEP_RIGHT, M::SIDE_STEP_LEFT]),
        turn: state.turn != M::NONE || holds([M::TURN_RIGHT, M::TURN_LEFT]),
    }
}

pub(super) fn is_free_to_move(actor: &Actor) -> bool {
    actor.controls().has_control()
        && actor.contact() == Some(Contact::Ground)
        && !actor.is_charging_long_jump()
        && !actor.physics().contains(PhysicsState::HIDDEN)
}
