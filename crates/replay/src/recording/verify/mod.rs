//! Scores the library against the positions that a recorded client reported.
//!
//! `docs/recordings.md` gives the method.

mod change;
mod classify;
mod doubt;
mod score;
mod search;

use acmotion::dat::Storage;
use acmotion::wire::{Message, Report};
use acmotion::{
    Actor, Body, Dat, Description, EmptyScene, Events, Input, Library, LoadError, MotionCommand,
    MotionState, Movement, MovementKind, ObjectId, Position, Spawn, Update,
};

pub use change::{Change, Measure, Residual};
pub use classify::Skip;
pub use score::{Inexact, Score, Verdict};

use super::script::{self, Script};
use super::{PlaybackError, Player, Recording};
use classify::{Class, Interval};
use doubt::Doubt;
use search::Trial;

/// How long the links of an unseen state may go on after a known one is asked for, in seconds.
const BLIND_SPELL: f64 = 1.0;

/// How long a body may slide after it lands, in seconds.
const SLIDE: f64 = 1.5;

/// How many durations must match. A smooth model passes through any distance for an instant.
const EXACT_MATCHES: usize = 5;

/// Drives a local player by the recording's reports. It has `body` unless its create message
/// names another table that `dat` has.
pub fn verify(
    recording: &mut Recording,
    dat: &Dat<impl Storage>,
    body: &Body,
) -> Result<Score, PlaybackError> {
    let mut library = Library::with_settings(*body.rig().settings()).without_poses();
    let mut score = Score::default();
    let mut script = Script::new(recording);
    let mut session = Session::new(body, None);
    while let Some(cue) = script.next_cue()? {
        if cue.player != session.id
            || script::created_player(&cue.timed).is_some()
            || cue.timed.breaks.new_session
        {
            session = Session::new(body, cue.player);
        }
        session.doubt.follow(&cue);
        let time = cue.timed.time;
        if let Message::Client(message) = &cue.timed.message {
            session.report(time, &message.report, cue.run_rate, &mut score);
        } else if let Some((id, motion)) = script::motion(&cue.timed)
            && Some(id) == cue.player
            && !motion.autonomous
        {
            session.obey(time, &motion.movement);
        } else if let Some((id, Update::Create(description) | Update::Recreate(description))) =
            script::update(&cue.timed)
            && Some(id) == cue.player
        {
            let place = cue.timed.place;
            let own = match described_body(description, dat, &mut library) {
                Err(LoadError::Missing(_) | LoadError::WrongKind { .. }) => {
                    score.table_assumed = true;
                    None
                }
                own => own.map_err(|error| PlaybackError::Load { place, error })?,
            };
            let body = own.as_ref().unwrap_or(body);
            if description.scale != session.actor.scale()
                || body.rig().table_id() != session.body.rig().table_id()
            {
                session = Session::new(body, cue.player);
                session.actor = standing(body, description.scale);
            }
        }
    }
    Ok(score)
}

/// The body of a create message's table, or else of its setup's; `None` if neither has one (I43).
fn described_body(
    description: &Description,
    dat: &Dat<impl Storage>,
    library: &mut Library,
) -> Result<Option<Body>, LoadError> {
    let setup = description.setup.filter(|_| description.table.is_none());
    let body = library.load(dat, description.table, setup)?;
    Ok(body.rig().table_id().map(|_| body))
}

fn standing(body: &Body, scale: f32) -> Actor {
    let mut spawn = Spawn::player();
    spawn.scale = scale;
    Actor::new(body.clone(), spawn)
}

/// The report that starts an interval.
#[derive(Clone, Copy)]
struct Anchor {
    time: f64,
    position: Position,
    teleport: u16,
    in_doubt: bool,
    state_unknown: bool,
    unsettled: bool,
}

/// One character's time in the world.
struct Session {
    id: Option<ObjectId>,
    body: Body,
    actor: Actor,
    player: Player,
    /// The recording's time that the actor has played to.
    played_to: Option<f64>,
    anchor: Option<Anchor>,
    /// The stance and keys of the last MoveToState; no keys while the server has control.
    keys: MotionState,
    moved_by_server: bool,
    /// When the blind spell ends; `None` until something has told the state.
    known_from: Option<f64>,
    /// When the player last landed; `None` in the air.
    landed_at: Option<f64>,
    doubt: Doubt,
}

impl Session {
    fn new(body: &Body, id: Option<ObjectId>) -> Self {
        Self {
            id,
            body: body.clone(),
            actor: standing(body, 1.0),
            player: Player::default(),
            played_to: None,
            anchor: None,
            keys: MotionState::default(),
            moved_by_server: false,
            known_from: None,
            landed_at: Some(f64::NEG_INFINITY),
            doubt: Doubt::default(),
        }
    }

    fn obey(&mut self, time: f64, movement: &Movement) {
        self.play_to(time);
        let stopped = |style| MotionState {
            style,
            ..MotionState::default()
        };
        let stop;
        let order = if let MovementKind::State(state) = &movement.kind {
            self.known_from.get_or_insert(time + BLIND_SPELL);
            self.keys = stopped(state.motion.style);
            movement
        } else {
            // Where a move-to leads depends on a world that is not here.
            self.known_from = None;
            self.keys = stopped(match movement.style {
                MotionCommand::INVALID => self.keys.style,
                style => style,
            });
            stop = self.keys.into();
            &stop
        };
        // The client drops a movement that is not finite too.
        let _ = self.actor.obey(order, &EmptyScene, &mut Events::new());
        self.moved_by_server = true;
    }

    fn report(&mut self, time: f64, report: &Report, run_rate: Option<f32>, score: &mut Score) {
        let position = report.position().filter(|position| position.is_finite());
        let teleport = report.sequences().teleport;
        let (touched, in_doubt) = self.doubt.report(time, report);
        if let (Some(from), Some(to)) = (self.anchor, position) {
            let interval = Interval {
                duration: (time - from.time).max(0.0),
                reported: Change::between(from.position, to),
                keys: self.keys,
                touched_by_loss: from.in_doubt || touched,
                moved_by_server: self.moved_by_server || teleport != from.teleport,
                state_unknown: from.state_unknown,
                stance_missing: !self.has_stance(self.keys.style),
                unsettled: from.unsettled,
            };
            if let Some(duration) = self.judge(from.time, &interval, score) {
                search::play(&mut self.actor, duration);
                self.played_to = Some(time);
            }
        }
        self.play_to(time);

        self.apply(Player::set_run_rate(run_rate, &self.actor));
        let inputs = self.player.follow(report, &self.actor);
        self.apply(inputs);
        let runs_at_assumed_rate =
            run_rate.is_none() && self.actor.state().forward == MotionCommand::RUN_FORWARD;
        score.run_rate_assumed |= runs_at_assumed_rate;
        if let Report::MoveToState(keys) = report {
            self.keys = keys.state.motion;
            self.known_from.get_or_insert(time + BLIND_SPELL);
        }
        self.landed_at = report.contact().then(|| self.landed_at.unwrap_or(time));
        self.moved_by_server = false;
        self.anchor = position.map(|position| Anchor {
            time,
            position,
            teleport,
            in_doubt: in_doubt || (runs_at_assumed_rate && self.doubt.has_lost()),
            state_unknown: self.known_from.is_none_or(|known| time < known),
            unsettled: self.landed_at.is_none_or(|landed| time - landed < SLIDE),
        });
    }

    /// Counts an interval. For a scored one, gives the duration to go on from.
    fn judge(&self, t: f64, interval: &Interval, score: &mut Score) -> Option<f64> {
        let (duration, reported) = (interval.duration, interval.reported);
        let inexact = |verdict, measure, trial: Trial| Inexact {
            t,
            duration,
            verdict,
            measure,
            error: trial.residual,
            reported,
            played: trial.played,
        };
        match interval.classify() {
            Class::Skipped(reason) => score.skip(reason),
            Class::Idle => {
                score.idle += 1;
                let fit = search::fit(&self.actor, duration, reported, Measure::Level);
                if fit.matches == 0 {
                    score.list(inexact(Verdict::IdleMismatched, Measure::Level, fit.best));
                }
            }
            Class::Scored(measure) => {
                let fit = search::fit(&self.actor, duration, reported, measure);
                if fit.matches >= EXACT_MATCHES {
                    score.exact += 1;
                } else if fit.is_near {
                    score.list(inexact(Verdict::Near, measure, fit.best));
                } else {
                    score.list(inexact(Verdict::Missed, measure, fit.best));
                }
                return Some(fit.best.duration);
            }
        }
        None
    }

    fn has_stance(&self, style: MotionCommand) -> bool {
        let request = Input::StartInterpreted(style.into());
        standing(&self.body, 1.0)
            .apply(request, &EmptyScene, &mut Events::new())
            .is_ok()
    }

    fn play_to(&mut self, time: f64) {
        if let Some(from) = self.played_to.replace(time).filter(|&from| from < time) {
            search::play(&mut self.actor, time - from);
        }
    }

    /// A refusal changes nothing, and shows in the score.
    fn apply(&mut self, inputs: Vec<Input>) {
        for input in inputs {
            let _ = self.actor.apply(input, &EmptyScene, &mut Events::new());
        }
    }
}
