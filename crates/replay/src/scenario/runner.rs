//! Plays a scenario's ops on a world.

use std::collections::HashMap;
use std::io;

use acmotion::dat::Storage;
use acmotion::recorder_ops::Answers;
use acmotion::{
    Call, Dat, Events, Input, Library, LoadError, MotionError, Movement, ObjectId, Outgoing,
    Position, Settings, Spawn, Update, World, WorldSettings,
};
use wire::{Message, Report, ServerMessage};

use super::input_ops::InputOp;
use super::op::{self, Op};
use super::reading::Scenario;
use super::{recorded, simple_rules};
use crate::observer::note_map_faults;
use crate::{Applied, LineError, Moment, Observer, Outcome, label};

/// The cell that `spawn` puts an actor in.
const SPAWN_CELL: u32 = 0xA9B4_0001;

/// Why a scenario did not play to its end.
#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    /// An op needs a record that is missing or damaged. Nothing has been played.
    #[error(transparent)]
    Line(#[from] LineError),
    /// The observer gave up.
    #[error(transparent)]
    Observer(#[from] io::Error),
}

/// How a scenario that played to its end came out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Played {
    /// An `expect` op found its actor in another state.
    pub missed_expectation: bool,
}

impl Scenario {
    /// Loads every record that the scenario needs from `dat`, and then plays it.
    pub fn play(
        &self,
        dat: &Dat<impl Storage>,
        settings: Settings,
        observer: &mut dyn Observer,
    ) -> Result<Played, PlayError> {
        let asked = settings.with_numbering(self.numbering);
        let mut library = Library::with_settings(self.settings.unwrap_or(asked));
        for (line, op) in &self.ops {
            let loaded = match op {
                Op::Recorded(op) => recorded::load(op, dat, &mut library),
                _ => self.load(op, dat, &mut library).map_err(Into::into),
            };
            loaded.map_err(|error| LineError::new(*line, error))?;
        }
        let mut events = Events::new();
        events.set_explaining(observer.wants_explanations());
        if settings != Settings::default() && self.settings.is_some_and(|own| own != settings) {
            observer.note(
                0.0,
                "the scenario has its own settings, which are used in place of those given",
            )?;
        }
        let mut runner = Runner {
            world: World::new(library),
            events,
            load: &|world, events| world.load_waiting(dat, events),
            full_rules: false,
            scenes: HashMap::new(),
            observer,
            step: 0,
            line: 0,
            played: Played::default(),
        };
        *runner.world.settings_mut() = simple_rules::settings();
        for (line, op) in &self.ops {
            (runner.step, runner.line) = (runner.step + 1, *line);
            runner.run(op)?;
        }
        runner.report(|observer, now| observer.finish(now))?;
        Ok(runner.played)
    }

    fn load(
        &self,
        op: &Op,
        dat: &Dat<impl Storage>,
        library: &mut Library,
    ) -> Result<(), LoadError> {
        let (table, setup) = match op {
            Op::Spawn(spawn) => (Some(spawn.table), spawn.setup),
            Op::SetTable(change) => (Some(change.table), None),
            Op::Packet(packet) => match packet.decode(self.numbering).map(|message| message.update)
            {
                Ok(Update::Create(object) | Update::Recreate(object)) => {
                    (object.table, object.setup)
                }
                _ => return Ok(()),
            },
            _ => return Ok(()),
        };
        library.load(dat, table, setup).map(drop)
    }
}

/// Reads the scripts that objects come to need, and returns the ids that the file lacks.
type Loader<'a> = &'a dyn Fn(&mut World, &mut Events) -> Result<Vec<u32>, LoadError>;

pub(super) struct Runner<'a> {
    pub(super) world: World,
    pub(super) events: Events,
    load: Loader<'a>,
    full_rules: bool,
    pub(super) observer: &'a mut dyn Observer,
    pub(super) step: u64,
    pub(super) line: u64,
    pub(super) played: Played,
    /// What each actor is answered in recorded calls.
    pub(super) scenes: HashMap<ObjectId, Answers>,
}

impl Runner<'_> {
    fn run(&mut self, op: &Op) -> Result<(), PlayError> {
        match op {
            Op::Spawn(spawn) => self.spawn(spawn),
            Op::Input(op) => self.apply(*op),
            Op::State(state) => self.obey(state.id, &state.to_server_state().into()),
            Op::Tick(tick) => self.tick(tick),
            Op::Place(place) => self.place(place, false),
            Op::Teleport(place) => self.place(place, true),
            Op::Packet(packet) => {
                let message = packet.decode(self.numbering());
                self.receive(message.map_err(|cause| self.fault(cause))?)
            }
            Op::SetTable(change) => self.set_table(change),
            Op::Recorded(op) => self.run_recorded(op),
            Op::FullRules(_) => {
                self.full_rules = true;
                *self.world.settings_mut() = WorldSettings::default();
                self.load_needed()
            }
        }
    }

    fn spawn(&mut self, op: &op::Spawn) -> Result<(), PlayError> {
        let mut spawn = if op.local {
            Spawn::player()
        } else {
            Spawn::creature()
        };
        (spawn.id, spawn.creature, spawn.scale) = (op.id, op.creature, op.scale);
        spawn.abilities.run_rate = op.run_rate;
        spawn.abilities.jump_skill = op.jump_skill.into();
        let position = Position {
            cell: SPAWN_CELL,
            ..Position::default()
        };
        let body = self.world.library_mut().body(Some(op.table), op.setup);
        let body = body.map_err(|error| self.fault(error))?;
        let result = self.world.spawn(body, spawn, position, &mut self.events);
        self.load_needed()?;
        let kind = match (op.local, op.creature) {
            (true, _) => "the local player",
            (_, true) => "a creature",
            _ => "an object",
        };
        self.news(op.id, &format!("spawn {kind}, table {}", op.table), result)
    }

    fn set_table(&mut self, op: &op::SetTable) -> Result<(), PlayError> {
        let setup = self
            .world
            .actor(op.id)
            .and_then(|actor| Some(actor.setup()?.id));
        let body = self.world.library_mut().body(Some(op.table), setup);
        let body = body.map_err(|error| self.fault(error))?;
        let result = self.world.set_body(op.id, body.clone(), &mut self.events);
        self.report_call(op.id, Call::SetBody(&body), result)
    }

    fn place(&mut self, op: &op::Place, teleport: bool) -> Result<(), PlayError> {
        let position = op.to_position();
        let mut result = self.world.place(op.id, position);
        if teleport && result.is_ok() {
            result = self.world.apply(op.id, Input::Teleport, &mut self.events);
        }
        self.load_needed()?;
        let verb = if teleport { "teleport to" } else { "place at" };
        self.news(
            op.id,
            &format!("{verb} {}", label::position(position)),
            result,
        )
    }

    fn obey(&mut self, id: ObjectId, movement: &Movement) -> Result<(), PlayError> {
        let result = self.world.obey(id, movement, &mut self.events);
        self.report_call(id, Call::Obey(movement), result)
    }

    fn apply(
        &mut self,
        InputOp {
            id,
            input,
            has_result,
        }: InputOp,
    ) -> Result<(), PlayError> {
        let result = self.world.apply(id, input, &mut self.events);
        if has_result {
            return self.report_call(id, Call::Apply(input), result);
        }
        self.news(id, &label::input(input, self.numbering()), result)
    }

    /// Reports a call. Only an input has a `result` in a trace.
    pub(super) fn report_call(
        &mut self,
        id: ObjectId,
        call: Call,
        result: Result<(), MotionError>,
    ) -> Result<(), PlayError> {
        let label = label::call(call, self.numbering());
        if matches!(call, Call::Apply(_)) && result != Err(MotionError::UnknownObject) {
            return self.applied(id, &label, None, Outcome::Returned(result));
        }
        self.news(id, &label, result)
    }

    fn receive(&mut self, message: ServerMessage) -> Result<(), PlayError> {
        let (id, update) = (message.object, &message.update);
        let outcome = if self.full_rules {
            self.world.receive(id, update, &mut self.events);
            self.load_needed()?;
            Outcome::Taken
        } else {
            simple_rules::receive(&mut self.world, id, update, &mut self.events)
        };
        let label = label::call(Call::Receive(update), self.numbering());
        self.applied(id, &label, Some(&Message::Server(message)), outcome)
    }

    fn load_needed(&mut self) -> Result<(), PlayError> {
        if !self.full_rules {
            return Ok(());
        }
        let first = self.events.as_slice().len();
        let absent = (self.load)(&mut self.world, &mut self.events);
        for id in absent.map_err(|error| self.fault(error))? {
            let text = format!("the DAT lacks record 0x{id:08X}, so objects do without it");
            self.observer.note(self.world.now(), &text)?;
        }
        let now = Moment::new(self.world.now(), &self.world, &self.events);
        Ok(note_map_faults(self.observer, &now, first)?)
    }

    fn tick(&mut self, tick: &op::Tick) -> Result<(), PlayError> {
        for _ in 0..tick.count {
            let stepped = self.world.step(tick.dt as f32, &mut self.events);
            stepped.map_err(|error| self.fault(error))?;
            self.load_needed()?;
            self.report(|observer, now| observer.step(now))?;
        }
        let step = self.step;
        Ok(self.report(|observer, now| observer.checkpoint(step, now))?)
    }

    /// Reports an op that has no `result`. One that did nothing is no error, since a message may
    /// have deleted its actor, but it is as likely a mistyped id.
    pub(super) fn news(
        &mut self,
        id: ObjectId,
        label: &str,
        result: Result<(), MotionError>,
    ) -> Result<(), PlayError> {
        self.applied(id, label, None, Outcome::Taken)?;
        if let Err(error) = result {
            let (line, who) = (self.line, label::object(id));
            let text = format!("line {line} does nothing to actor {who}: {error}");
            self.observer.note(self.world.now(), &text)?;
        }
        Ok(())
    }

    pub(super) fn applied(
        &mut self,
        id: ObjectId,
        label: &str,
        message: Option<&Message>,
        outcome: Outcome,
    ) -> Result<(), PlayError> {
        let input = Applied {
            step: self.step,
            id,
            label,
            message,
            outcome,
        };
        Ok(self.report(|observer, now| observer.input(&input, now))?)
    }

    pub(super) fn report(
        &mut self,
        call: impl FnOnce(&mut dyn Observer, &Moment) -> io::Result<()>,
    ) -> io::Result<()> {
        // The simple rules have the keys, but no schedule of positions.
        let is_timed =
            |message: &Outgoing| matches!(message, Outgoing::Report(Report::Position(_)));
        let sent = self
            .world
            .drain_outgoing_by_player()
            .filter(|(_, message)| self.full_rules || !is_timed(message));
        let sent: Vec<_> = sent
            .map(|(id, message)| (id.unwrap_or_default(), message))
            .collect();
        self.observer.draw(self.world.now(), &mut self.world);
        let now = Moment {
            sent: &sent,
            ..Moment::new(self.world.now(), &self.world, &self.events)
        };
        call(self.observer, &now)?;
        self.events.clear();
        Ok(())
    }

    pub(super) fn numbering(&self) -> acmotion::Numbering {
        self.world.library().settings().numbering()
    }

    pub(super) fn fault(&self, cause: impl std::fmt::Display) -> LineError {
        LineError::new(self.line, cause)
    }
}
