//! What an actor is playing and waiting on, and what is in its way.

use std::fmt;

use interpreter::{Contact, Interpreter, ObjectId, PhysicsState};
use motion_table::{MotionCommand, Numbering};
use sequencer::{Hold, Node, Route, SMALL};

use super::words::{self, motion, node};

/// An actor at one moment, from [`Actor::status`](crate::Actor::status) or
/// [`World::status`](crate::World::status).
/// It prints as a few lines, and needs no [`Explanation`](crate::Explanation)s to have been kept.
///
/// ```
#[doc = include_str!("../doctest_library.txt")]
/// let mut actor = Actor::new(library.body(Some(table), None)?, Spawn::creature());
/// actor.apply(Input::Start(M::WAVE.into()), &EmptyScene, &mut Events::new())?;
///
/// let status = actor.status();
/// assert!(status.problems.is_empty());
/// assert!(status.to_string().ends_with("Wave completes in 1.000 s"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Status {
    /// The object.
    pub object: ObjectId,
    /// The stance that the table is in; `NONE` without a table.
    pub style: MotionCommand,
    /// The substate whose cycle is queued.
    pub substate: MotionCommand,
    /// The substate's speed.
    pub speed: f32,
    /// The active modifiers and their speeds, newest first.
    pub modifiers: Vec<(MotionCommand, f32)>,
    /// Whether the player has control, and not the server; `None` unless it is the local player.
    pub has_control: Option<bool>,
    /// The queue. The first node is playing, and the last one loops.
    pub nodes: Vec<Node>,
    /// The fractional position in the first node's animation.
    pub frame: f64,
    /// The requests that have not completed, oldest first.
    pub waiting: Vec<Wait>,
    /// Each way in which playback is stuck, or differs from what was asked for.
    pub problems: Vec<Problem>,
    pub(super) numbering: Numbering,
}

/// A request that has not completed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wait {
    /// The command that it will complete as; Ready for a stop.
    pub command: MotionCommand,
    /// The seconds of playback that it still needs; `None` if it can never complete.
    pub seconds: Option<f64>,
    /// Why it can never complete, if it cannot.
    pub holds: Option<Hold>,
}

/// Something that keeps an actor from playing what was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Its kind.
    pub kind: ProblemKind,
    /// The particulars, in one line.
    pub reason: String,
}

/// The kind of a [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProblemKind {
    /// A creature has no motion table.
    NoTable,
    /// Time does not pass for it: it is out of the world, frozen, hidden or far away (P32, P33).
    NotStepped,
    /// A pending request can never complete, and so neither can any later one.
    NeverCompletes,
    /// Its state is remembered, and plays when it lands (I15).
    WaitsForGround,
    /// The interpreter holds a stance that the table is not in (I26).
    StanceRefused,
    /// The interpreter holds a motion that the table is not playing (I26).
    MotionRefused,
    /// Its cycle was slowed to 0, and stays frozen at any speed (S13).
    FrozenCycle,
    /// A key is down, and does not move the player.
    IdleKey,
}

/// The missing animations that a reason lists.
const MAX_LISTED: usize = 8;

impl Status {
    pub(crate) fn of(me: &Interpreter) -> Self {
        let sequencer = me.sequencer();
        let waiting = sequencer.pending().iter().zip(sequencer.forecast());
        let waiting = waiting.map(|(entry, end)| Wait {
            command: entry.command,
            seconds: end.ok(),
            holds: end.err(),
        });
        let mut status = Self {
            object: me.id(),
            style: sequencer.style(),
            substate: sequencer.substate(),
            speed: sequencer.speed(),
            modifiers: sequencer.modifiers().collect(),
            has_control: me.is_local().then(|| me.controls().has_control()),
            nodes: sequencer.nodes().collect(),
            frame: sequencer.frame(),
            waiting: waiting.collect(),
            problems: Vec::new(),
            numbering: sequencer.rig().settings().numbering(),
        };
        status.check_stepping(me);
        status.check_waiting(me);
        status.check_keys(me);
        if sequencer.rig().table_id().is_some() {
            status.check_state(me);
            status.check_cycle(me);
        } else if me.is_creature() {
            status.report(ProblemKind::NoTable, "it takes no commands (S22)");
        }
        status
    }

    pub(crate) fn report(&mut self, kind: ProblemKind, reason: impl Into<String>) {
        self.problems.push(Problem {
            kind,
            reason: reason.into(),
        });
    }

    fn check_stepping(&mut self, me: &Interpreter) {
        let reason = if !me.is_in_cell() {
            "it is not in the world (P32)"
        } else if me.physics().contains(PhysicsState::FROZEN) {
            "its physics state is Frozen (P32)"
        } else if me.physics().contains(PhysicsState::HIDDEN) {
            "its physics state is Hidden (P33)"
        } else {
            return;
        };
        self.report(ProblemKind::NotStepped, reason);
    }

    fn check_keys(&mut self, me: &Interpreter) {
        for key in me.controls().keys_down() {
            if let Some(why) = me.hindrance(key) {
                let name = self.numbering.label(key);
                self.report(
                    ProblemKind::IdleKey,
                    format!("{name} is down, but {} ({})", why.reason(), why.number()),
                );
            }
        }
    }

    fn check_waiting(&mut self, me: &Interpreter) {
        let Some((command, hold)) = self
            .waiting
            .iter()
            .find_map(|wait| Some((wait.command, wait.holds?)))
        else {
            return;
        };
        let mut reason = format!("{}: {hold}", self.numbering.label(command));
        if hold == Hold::MissingAnimation {
            let missing = me.sequencer().rig().missing();
            let ids: Vec<_> = missing
                .iter()
                .take(MAX_LISTED)
                .map(ToString::to_string)
                .collect();
            let more = if missing.len() > MAX_LISTED {
                " and more"
            } else {
                ""
            };
            reason = format!("{reason}; the table lacks {}{more}", ids.join(", "));
        }
        self.report(ProblemKind::NeverCompletes, reason);
    }

    /// Compares what the interpreter holds with what the table plays.
    fn check_state(&mut self, me: &Interpreter) {
        let (state, numbering) = (me.state(), self.numbering);
        let falls = me.is_creature() && me.physics().contains(PhysicsState::GRAVITY);
        let in_air = falls
            && me
                .contact()
                .is_some_and(|contact| contact != Contact::Ground);
        let mut absent = Vec::new();
        if state.style != self.style && state.style != MotionCommand::INVALID {
            absent.push(state.style);
        }
        // S9: Ready gives way to a turn or a sidestep on the spot.
        let on_the_spot = state.forward == MotionCommand::READY && self.substate.is_modifier();
        let is_playing = |command| {
            command == self.substate || self.modifiers.iter().any(|&(active, _)| active == command)
        };
        let axes = [state.forward, state.sidestep, state.turn]
            .into_iter()
            .skip(on_the_spot.into());
        absent.extend(axes.filter(|&axis| axis.is_substate() && !is_playing(axis)));

        let rig = me.sequencer().rig();
        for command in absent {
            let name = numbering.label(command);
            let needs_ground =
                ![state.turn, MotionCommand::DEAD, MotionCommand::FALLING].contains(&command);
            if in_air && command == MotionCommand::READY {
                continue;
            }
            if in_air && needs_ground {
                self.report(
                    ProblemKind::WaitsForGround,
                    format!("{name} plays when the object lands (I15)"),
                );
                continue;
            }
            if me.is_charging_long_jump() && !command.is_style() && command != state.turn {
                continue;
            }
            let route = Route::new(self.style, command).starting_from(self.substate);
            let why = match me.sequencer().clone().start(command, 1.0, &mut ()) {
                Err(_) => rig.missing_route(route).to_string(),
                // The state that an object starts with need not be its table's default (I43).
                Ok(()) if command.is_style() && !me.is_creature() => continue,
                Ok(()) => "the table would accept it now, at the next re-application".into(),
            };
            let (kind, playing) = if command.is_style() {
                (ProblemKind::StanceRefused, self.style)
            } else {
                (ProblemKind::MotionRefused, self.substate)
            };
            // A door rests in Off, and never was in Ready.
            if command == MotionCommand::READY && rig.missing_route(route).elsewhere.is_empty() {
                continue;
            }
            let playing = numbering.label(playing);
            self.report(
                kind,
                format!("the interpreter holds {name}, but {playing} is playing: {why}"),
            );
        }
    }

    fn check_cycle(&mut self, me: &Interpreter) {
        if self.speed.abs() <= SMALL || self.nodes.last().is_none_or(|cycle| cycle.rate != 0.0) {
            return;
        }
        let afresh = me
            .sequencer()
            .rig()
            .time(Route::new(self.style, self.substate), self.speed);
        if afresh.is_ok_and(|timing| timing.cycle.is_some_and(|cycle| cycle.period.is_some())) {
            let name = self.numbering.label(self.substate);
            let reason = format!(
                "{name} was slowed to 0, and stays still until another motion starts (S13)"
            );
            self.report(ProblemKind::FrozenCycle, reason);
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |command| self.numbering.label(command);
        write!(f, "{} ", self.object)?;
        if self.style == MotionCommand::NONE {
            write!(f, "is in no stance")?;
        } else {
            write!(
                f,
                "is in {}, {}",
                name(self.style),
                motion(self.substate, self.speed, self.numbering)
            )?;
        }
        for &(command, speed) in &self.modifiers {
            write!(f, " + {}", motion(command, speed, self.numbering))?;
        }
        match self.has_control {
            Some(true) => write!(f, "; the player has control")?,
            Some(false) => write!(f, "; the server has control")?,
            None => {}
        }
        for (at, queued) in self.nodes.iter().enumerate() {
            match at {
                0 => write!(
                    f,
                    "\n    playing {}, at frame {:.2}",
                    node(queued),
                    self.frame
                )?,
                _ => write!(f, "\n    then {}", node(queued))?,
            }
        }
        for wait in &self.waiting {
            match wait.seconds {
                // A packet leaves several of these, until the next step (S24).
                Some(0.0) => {}
                Some(seconds) => write!(
                    f,
                    "\n    {} completes in {seconds:.3} s",
                    name(wait.command)
                )?,
                None => write!(f, "\n    {} never completes", name(wait.command))?,
            }
        }
        self.problems
            .iter()
            .try_for_each(|problem| write!(f, "\n    {}: {}", problem.kind, problem.reason))
    }
}

words::display!(ProblemKind: NoTable "no table" NotStepped "not stepped" NeverCompletes "never completes"
    WaitsForGround "waits for the ground" StanceRefused "stance refused"
    MotionRefused "motion refused" FrozenCycle "frozen cycle" IdleKey "idle key");
