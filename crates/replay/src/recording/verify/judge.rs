//! Plays a recording, and stops at each of the client's reports to compare.

use acmotion::dat::Storage;
use acmotion::wire::Report;
use acmotion::{
    Actor, Body, Dat, Description, EmptyScene, Events, Input, Library, MotionCommand, Movement,
    ObjectId, Position, Spawn, Vec3,
};

use super::change::Measure;
use super::classify::{Circumstances, Class};
use super::flight::Passage;
use super::messages::{Excuse, Ledger, WINDOW};
use super::score::{Interval, Score, Verdict};
use super::search::{self, JITTER};
use super::visit::{Anchor, Visit, axes_of, is_free_to_move};
use crate::recording::ahead::Ahead;
use crate::recording::driver::{Assumed, Driver};
use crate::recording::error::PlaybackError;
use crate::recording::message::{Place, goal_of};
use crate::recording::script::{Cue, Script};
use crate::recording::source::Recording;

/// Plays the recorded player through a world, and scores it. It has `body` unless its create
/// message names another table that `dat` has.
pub fn verify(
    recording: &mut Recording,
    dat: &Dat<impl Storage>,
    body: &Body,
) -> Result<Score, PlaybackError> {
    let library = Library::with_settings(*body.rig().settings()).without_poses();
    let mut ledger = Ledger::default();
    let mut judge = Judge {
        driver: Driver::new(library, dat, Assumed::Body(body), &mut ledger),
        visit: Visit::default(),
        score: Score::default(),
    };
    let mut script = Script::new(recording);
    while let Some(cue) = script.next_cue()? {
        judge.take(&cue, script.ahead())?;
    }
    judge.end_visit();
    let score = judge.score;
    Ok(Score {
        messages: ledger.close(),
        ..score
    })
}

struct Judge<'a, B> {
    driver: Driver<'a, B, Ledger>,
    visit: Visit,
    score: Score,
}

impl<B: Storage> Judge<'_, B> {
    fn take(&mut self, cue: &Cue, ahead: &Ahead) -> Result<(), PlaybackError> {
        let (timed, time) = (&cue.timed, cue.timed.time);
        if cue.player != self.visit.player
            || timed.created_player().is_some()
            || timed.breaks.new_session
        {
            self.end_visit();
            self.visit.player = cue.player;
            self.driver.set_time(time);
        }
        self.driver.cross_breaks(timed)?;
        self.visit.doubt.follow(cue);
        let Some(player) = cue.player else {
            return Ok(());
        };
        if let Some(report) = timed.report() {
            return self.report(player, report, cue, ahead);
        }
        if !self.bears_on(player, cue, ahead) {
            return Ok(());
        }
        if let Some(order) = timed.order_to(cue.player) {
            self.play_to(time, timed.place)?;
            self.obey(player, time, order, ahead);
        } else {
            // The durations that are tried for the next report must still lie ahead.
            let next = ahead.next_report().map(|next| next.time - JITTER);
            let time = next.map_or(time, |next| next.min(time));
            self.driver
                .step_to(self.not_before_now(time), timed.place)?;
        }
        self.driver.perform(cue, ahead)?;
        match timed.description() {
            Some((id, description)) if id == player => {
                self.embody(player, description, timed.place)
            }
            Some(_) | None => Ok(()),
        }
    }

    fn end_visit(&mut self) {
        let excuse = self.visit.anchor.is_none().then_some(Excuse::Start);
        self.driver.observer.excuse_extras(excuse, excuse);
        self.visit = Visit::default();
    }

    /// Nothing moves the player but its goals, so the rest of a town need not be copied for each trial.
    fn bears_on(&self, player: ObjectId, cue: &Cue, ahead: &Ahead) -> bool {
        cue.timed.update().is_none_or(|(id, update)| {
            id == player
                || !update.names_object()
                || self.driver.world.actor(id).is_some()
                || (cue.timed.description().is_some() && ahead.is_goal(id))
        })
    }

    fn not_before_now(&self, time: f64) -> f64 {
        self.driver.time().map_or(time, |now| now.max(time))
    }

    /// Steps to exactly `time`, unless that has passed.
    fn play_to(&mut self, time: f64, place: Place) -> Result<(), PlaybackError> {
        self.driver.step_to(self.not_before_now(time), place)?;
        self.driver.catch_up(place)
    }

    fn obey(&mut self, player: ObjectId, time: f64, order: &Movement, ahead: &Ahead) {
        let visit = &mut self.visit;
        visit
            .knowledge
            .obey(time, order, player, &self.driver.world);
        visit.moved_by_server = true;
        visit.stance = Some(order.style)
            .filter(|&style| style != MotionCommand::INVALID)
            .or(visit.stance);
        let former = std::mem::replace(&mut visit.goal, goal_of(order));
        if let Some(former) =
            former.filter(|&id| id != player && Some(id) != visit.goal && !ahead.is_goal(id))
        {
            self.driver.dismiss(former);
        }
    }

    /// Lends the assumed body to a player whose create message leaves it without a table.
    fn embody(
        &mut self,
        player: ObjectId,
        description: &Description,
        place: Place,
    ) -> Result<(), PlaybackError> {
        let actor = self.driver.world.actor(player);
        let has_table =
            |actor: &Actor| description.table.is_some() && actor.body().rig().table_id().is_some();
        if actor.is_none_or(has_table) {
            return Ok(());
        }
        self.score.table_assumed |= description.table.is_some();
        self.driver.lend_body(player, place)
    }

    fn report(
        &mut self,
        player: ObjectId,
        report: &Report,
        cue: &Cue,
        ahead: &Ahead,
    ) -> Result<(), PlaybackError> {
        let (time, place) = (cue.timed.time, cue.timed.place);
        let position = report.position().filter(|position| position.is_finite());
        let (touched, in_doubt) = self.visit.doubt.report(time, report);
        let from = self.visit.anchor.take();
        // A client that logs in reports before it has met the ground.
        let on_ground = report.contact() || (from.is_none() && cue.timed.keys().is_some());
        let coasts = from.is_some_and(|from| from.coasts);
        let passage = self.visit.flight.follow(time, report, on_ground, coasts);
        let interval = from.zip(position).map(|(from, to)| {
            let is_teleport = report.sequences().teleport != from.teleport;
            (
                from,
                to,
                self.visit
                    .circumstances(from, to, time, passage, touched, is_teleport),
            )
        });
        let end = match &interval {
            Some((from, to, circumstances)) => self.judge(player, from, *to, circumstances, cue)?,
            None => time,
        };
        self.play_to(end, place)?;
        let circumstances = interval.as_ref().map(|(.., circumstances)| circumstances);

        if let Some(keys) = cue.timed.keys() {
            self.visit.stance = Some(keys.state.motion.style);
        }
        let stance_missing = self.lacks_stance(player);
        let excuse = if touched || from.is_some_and(|from| from.in_doubt) {
            Some(Excuse::Loss)
        } else if stance_missing {
            Some(Excuse::Stance)
        } else {
            None
        };
        let (for_positions, for_others) = self.visit.excuses(report, circumstances);
        let (for_positions, for_others) = (excuse.or(for_positions), excuse.or(for_others));
        self.compare(time, report, for_positions, for_others);

        self.driver.set_time(time);
        self.driver.perform(cue, ahead)?;
        let is_uncharted = passage == Passage::Uncharted;
        self.driver.observer.excuse_extras(
            for_positions.filter(|&excuse| excuse != Excuse::Map || is_uncharted),
            for_others,
        );

        let visit = &mut self.visit;
        match report {
            Report::MoveToState(_) => {
                let still =
                    circumstances.filter(|known| !known.has_moved() && !visit.moved_by_server);
                visit
                    .knowledge
                    .see_keys(time, still.map_or(0.0, |known| known.duration));
                visit.has_sent_keys = true;
            }
            Report::Position(_) => visit.last_position = position,
            Report::Jump(_) => {}
        }
        visit.moved_by_server = false;
        let Some((position, actor)) = position.zip(self.driver.world.actor(player)) else {
            return Ok(());
        };
        let runs_at_assumed_rate = cue.run_rate.is_none()
            && actor.state().forward == MotionCommand::RUN_FORWARD
            && actor.is_autonomous();
        self.score.run_rate_assumed |= runs_at_assumed_rate;
        let axes = axes_of(actor);
        let was_under_way = circumstances
            .is_some_and(|known| known.axes.any() && (known.has_moved() || known.under_way));
        visit.anchor = Some(Anchor {
            time,
            position,
            teleport: report.sequences().teleport,
            axes,
            in_doubt: in_doubt || (runs_at_assumed_rate && visit.doubt.has_lost()),
            stance_missing,
            under_way: was_under_way && axes.any() && is_free_to_move(actor),
            is_stalled: circumstances.is_some_and(Circumstances::is_stall),
            coasts: self.driver.world.velocity(player) != Some(Vec3::ZERO),
        });
        Ok(())
    }

    /// Counts an interval, and gives the time that play goes on from.
    fn judge(
        &mut self,
        player: ObjectId,
        from: &Anchor,
        to: Position,
        circumstances: &Circumstances,
        cue: &Cue,
    ) -> Result<f64, PlaybackError> {
        let time = cue.timed.time;
        let mut fit = |measure| {
            self.play_to(time - JITTER, cue.timed.place)?;
            let now = self.not_before_now(time - JITTER);
            let (world, seconds) = (&self.driver.world, (time + JITTER - now).max(0.0));
            let fit = search::fit(
                world,
                player,
                seconds,
                from.position,
                circumstances.reported,
                measure,
            );
            Ok::<_, PlaybackError>((now + fit.seconds, fit))
        };
        let (verdict, comparison, end) = match circumstances.classify() {
            Class::Skipped(reason) => {
                let fit = circumstances.guide().map(fit).transpose()?;
                let end = fit
                    .filter(|(_, fit)| fit.is_exact)
                    .map_or(time, |(end, _)| end);
                (Verdict::Skipped(reason), None, end)
            }
            Class::Idle => {
                let (_, fit) = fit(Measure::Level)?;
                let verdict = if fit.matches {
                    Verdict::Idle
                } else {
                    Verdict::IdleMismatched
                };
                (verdict, Some(fit.comparison), time)
            }
            Class::Scored(measure) => {
                let (end, fit) = fit(measure)?;
                let inexact = if fit.is_near {
                    Verdict::Near
                } else {
                    Verdict::Missed
                };
                (
                    if fit.is_exact {
                        Verdict::Exact
                    } else {
                        inexact
                    },
                    Some(fit.comparison),
                    end,
                )
            }
        };
        self.score.add(Interval {
            start: from.time,
            end: time,
            from: from.position,
            to,
            verdict,
            comparison,
        });
        Ok(end)
    }

    /// Enters the client's message. The library's position report may be a little later, and
    /// must not be prompted by this one, so it is sought in a copy of the world.
    fn compare(
        &mut self,
        time: f64,
        report: &Report,
        for_positions: Option<Excuse>,
        for_others: Option<Excuse>,
    ) {
        if !matches!(report, Report::Position(_)) {
            self.driver.observer.record(time, report, for_others);
        } else if !self.driver.observer.record(time, report, for_positions) {
            let now = self.driver.time().unwrap_or(time);
            let seconds = (time + WINDOW - now).clamp(0.0, WINDOW + JITTER);
            if let Some((later, own)) = search::foresee(&self.driver.world, seconds) {
                self.driver.observer.predict(now + later, own);
            }
        }
    }

    fn lacks_stance(&self, player: ObjectId) -> bool {
        let Some((stance, actor)) = self.visit.stance.zip(self.driver.world.actor(player)) else {
            return false;
        };
        let request = Input::StartInterpreted(stance.into());
        let mut standing = Actor::new(actor.body(), Spawn::player());
        standing
            .apply(request, &EmptyScene, &mut Events::new())
            .is_err()
    }
}
