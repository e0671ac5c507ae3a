//! A made-up client and server that write a message log. The client is this library, so the logs
//! test the handling of recordings and are no evidence about retail.

use std::fmt::Write;

use acmotion::wire::{AutonomousPosition, ClientMessage, Jump, Report, ServerMessage};
use acmotion::*;
use replay::recording::{Recording, RecordingOptions};

use crate::retail::human;

pub(super) const PLAYER: ObjectId = ObjectId(0x5000_0007);
pub(super) const START: Position = Position {
    cell: 0xA9B4_0008,
    origin: Vec3::new(20.0, 180.0, 60.0),
    rotation: Quat::IDENTITY,
};

pub(super) struct Client {
    pub(super) world: World,
    pub(super) log: String,
    pub(super) time: f64,
    events: Events,
    sequence: u16,
    actions: u32,
}

impl Client {
    /// A client that is about to report for the first time, with the run key down.
    pub(super) fn new() -> Self {
        let (mut world, mut events) = (World::default(), Events::new());
        let mut spawn = Spawn::player().with_id(PLAYER);
        spawn.abilities = Abilities::from_skills(200, 200, 0.0);
        spawn.sequences.instance = 5;
        world.spawn(human(), spawn, START, &mut events).unwrap();
        Self {
            world,
            log: String::new(),
            time: 100.0,
            events,
            sequence: 40_000,
            actions: 0,
        }
    }

    /// A client whose state has been known for long enough to be scored.
    pub(super) fn settled() -> Self {
        let mut client = Self::new();
        client.input(Input::HoldRun(true));
        client.wait(1.5);
        client
    }

    pub(super) fn recording(&self) -> Recording<'_> {
        Recording::open(self.log.as_bytes(), RecordingOptions::default()).unwrap()
    }

    pub(super) fn position(&self) -> Position {
        self.world.position(PLAYER).unwrap()
    }

    pub(super) fn actor(&self) -> &Actor {
        self.world.actor(PLAYER).unwrap()
    }

    pub(super) fn wait(&mut self, seconds: f32) {
        self.world.step(seconds, &mut self.events).unwrap();
        self.time += f64::from(seconds);
    }

    /// Moves the player as a slope or a wall would.
    pub(super) fn shove(&mut self, by: [f32; 3]) {
        let origin = self.position().origin + by.into();
        self.world
            .place(
                PLAYER,
                Position {
                    origin,
                    ..self.position()
                },
            )
            .unwrap();
    }

    pub(super) fn press(&mut self, command: MotionCommand) {
        self.input(Input::Press(command.into()));
    }

    /// Carries out an input and reports it. The server echoes a run.
    pub(super) fn input(&mut self, input: Input) {
        self.events.clear();
        self.world.apply(PLAYER, input, &mut self.events).unwrap();
        let state = self.actor().outgoing(self.position().in_own_cell());
        let jump = self.events.drain().find_map(|(_, event)| match event {
            Event::Jumped {
                extent, velocity, ..
            } => Some(Report::Jump(Jump {
                extent,
                velocity,
                position: Some(state.position),
                sequences: state.sequences,
            })),
            _ => None,
        });
        self.send(jump.unwrap_or(Report::MoveToState(state)));
        let state = *self.actor().state();
        if state.forward == MotionCommand::RUN_FORWARD {
            self.motion(PLAYER, 5, true, state.into());
        }
    }

    /// Carries out an input as a host would, and sends only what the outbox gives.
    pub(super) fn give(&mut self, input: Input) {
        let _ = self.world.apply(PLAYER, input, &mut self.events);
        self.flush();
        let state = *self.actor().state();
        if state.forward == MotionCommand::RUN_FORWARD && self.actor().is_autonomous() {
            self.motion(PLAYER, 5, true, state.into());
        }
    }

    /// Lets frames pass in the same way.
    pub(super) fn play(&mut self, seconds: f64) {
        for _ in 0..(seconds * 30.0).round() as u32 {
            self.wait(1.0 / 30.0);
            self.flush();
        }
    }

    fn flush(&mut self) {
        for message in Vec::from_iter(self.world.drain_outgoing()) {
            let bytes = message.encode(&mut self.actions).unwrap();
            self.write("c2s", &bytes);
        }
    }

    pub(super) fn report_position(&mut self) {
        let state = self.actor().outgoing(self.position().in_own_cell());
        self.send(Report::Position(AutonomousPosition {
            position: state.position,
            sequences: state.sequences,
            contact: state.contact,
        }));
    }

    /// The server takes control.
    pub(super) fn order(&mut self, movement: Movement) {
        self.world
            .obey(PLAYER, &movement, &mut self.events)
            .unwrap();
        self.motion(PLAYER, 5, false, movement);
    }

    pub(super) fn motion(
        &mut self,
        id: ObjectId,
        instance: u16,
        autonomous: bool,
        movement: Movement,
    ) {
        self.sequence += 1;
        let update = MotionUpdate {
            instance,
            sequence: self.sequence,
            control: 0,
            autonomous,
            movement,
        };
        self.receive(id, Update::Motion(update));
    }

    pub(super) fn receive(&mut self, id: ObjectId, update: Update) {
        self.write("s2c", &ServerMessage::new(id, update).encode().unwrap());
    }

    fn send(&mut self, report: Report) {
        self.write("c2s", &ClientMessage::new(1, report).encode().unwrap());
    }

    fn write(&mut self, dir: &str, bytes: &[u8]) {
        let line = serde_json::json!({"t": self.time, "dir": dir, "hex": hex::encode(bytes)});
        writeln!(self.log, "{line}").unwrap();
    }
}

pub(super) fn running(speed: f32) -> Movement {
    let state = MotionState {
        forward: MotionCommand::RUN_FORWARD,
        forward_speed: speed,
        ..MotionState::default()
    };
    state.into()
}
