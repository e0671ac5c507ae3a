//! A world with a server that numbers its own messages.

pub(crate) use acmotion::{MotionCommand as M, *};

pub(crate) use crate::records::*;

pub(crate) const STEP: f32 = 1.0 / 32.0;
pub(crate) const A: ObjectId = ObjectId(1);
pub(crate) const B: ObjectId = ObjectId(2);
pub(crate) const C: ObjectId = ObjectId(3);

pub(crate) fn at(x: f32, y: f32) -> Position {
    Position {
        cell: 0x0101_0001,
        origin: Vec3::new(x, y, 0.0),
        rotation: Quat::IDENTITY,
    }
}

pub(crate) fn state(forward: M) -> MotionState {
    MotionState {
        forward,
        ..MotionState::default()
    }
}

/// Actions with stamps from 1 up.
pub(crate) fn actions(forward: M, commands: &[M]) -> ServerState {
    let action = |(stamp, &command)| Action {
        command,
        speed: 1.0,
        stamp,
        autonomous: false,
    };
    ServerState {
        motion: state(forward),
        actions: (1..).zip(commands).map(action).collect(),
        ..ServerState::default()
    }
}

pub(crate) fn order(kind: MovementKind) -> Movement {
    Movement {
        style: M::NON_COMBAT,
        kind,
    }
}

pub(crate) fn chase(target: ObjectId) -> Movement {
    let (fallback, params) = (at(0.0, 0.0).location(), MoveParams::default());
    order(MovementKind::MoveToObject {
        target,
        fallback,
        params,
        run_rate: 1.0,
    })
}

pub(crate) fn stick(target: ObjectId) -> Movement {
    ServerState {
        sticky: Some(target),
        ..ServerState::default()
    }
    .into()
}

pub(crate) fn creature(position: Position) -> Description {
    Description {
        table: Some(CREATURE),
        setup: Some(MODEL),
        creature: true,
        position: Some(position),
        ..Description::default()
    }
}

pub(crate) fn door(forward: M, position: Position) -> Description {
    Description {
        table: Some(DOOR),
        creature: false,
        movement: Some(state(forward).into()),
        ..creature(position)
    }
}

/// A missile in the commonest state that falls (B28).
pub(crate) fn arrow(position: Position, velocity: Vec3) -> Description {
    Description {
        setup: Some(CHEST),
        state: PhysicsState::from_bits_retain(0x2_0748),
        position: Some(position),
        friction: Some(1.0),
        elasticity: Some(0.0),
        velocity,
        ..Description::default()
    }
}

pub(crate) fn life(instance: u16, description: Description) -> Description {
    Description {
        sequences: Sequences {
            instance,
            ..description.sequences
        },
        ..description
    }
}

pub(crate) fn motion(instance: u16, sequence: u16, movement: impl Into<Movement>) -> Update {
    Update::Motion(MotionUpdate {
        instance,
        sequence,
        control: 0,
        autonomous: false,
        movement: movement.into(),
    })
}

pub(crate) struct Stage {
    pub(crate) world: World,
    pub(crate) events: Events,
    sequence: u16,
}

impl Stage {
    pub(crate) fn new() -> Self {
        Self::of(library())
    }

    pub(crate) fn of(library: Library) -> Self {
        Self {
            world: World::new(library),
            events: Events::new(),
            sequence: 0,
        }
    }

    /// A stage with `A` on it.
    pub(crate) fn with(description: Description) -> Self {
        let mut stage = Self::new();
        stage.create(A, description);
        stage
    }

    /// A stage where `A` is the local player, at the origin.
    pub(crate) fn with_player() -> Self {
        let mut stage = Self::new();
        stage.send(A, Update::Player);
        stage.create(A, creature(at(0.0, 0.0)));
        stage.apply(A, Input::SetAbilities(Abilities::from_skills(0, 300, 0.0)));
        stage
    }

    /// Sends a message as its bytes.
    pub(crate) fn send(&mut self, id: ObjectId, update: Update) -> Receipt {
        let bytes = wire::ServerMessage::new(id, update).encode().unwrap();
        self.world
            .receive_bytes(&bytes, &mut self.events)
            .unwrap()
            .unwrap()
    }

    pub(crate) fn create(&mut self, id: ObjectId, description: Description) -> Receipt {
        self.send(id, Update::Create(description.into()))
    }

    /// Describes a creature that has the holding location 1.
    pub(crate) fn holder(&mut self, position: Position) -> Description {
        let id = SetupId(0x0200_0009);
        let mut setup = records::SetupBuilder::new(id, [records::MeshId(0x0100_0001)]).build();
        let (key, part, offset) = (1, 0, Transform::IDENTITY);
        (setup.holding_locations).push(records::PartLocation { key, part, offset });
        self.world.library_mut().add(setup).unwrap();
        Description {
            setup: Some(id),
            ..creature(position)
        }
    }

    pub(crate) fn tell(&mut self, id: ObjectId, movement: impl Into<Movement>) -> Receipt {
        let sequence = self.next();
        self.send(id, motion(0, sequence, movement))
    }

    pub(crate) fn correct(&mut self, id: ObjectId, position: Position, teleport: u16) {
        let sequence = self.next();
        let update = PositionUpdate {
            sequence,
            teleport,
            position,
            contact: true,
            ..PositionUpdate::default()
        };
        assert_eq!(self.send(id, Update::Position(update)), Receipt::Applied);
    }

    pub(crate) fn set_state(&mut self, id: ObjectId, state: PhysicsState) {
        let sequence = self.next();
        self.send(
            id,
            Update::State {
                instance: 0,
                sequence,
                state,
            },
        );
    }

    pub(crate) fn throw(&mut self, id: ObjectId, velocity: Vec3) {
        let sequence = self.next();
        self.send(
            id,
            Update::Vector {
                instance: 0,
                sequence,
                velocity,
                spin: Vec3::ZERO,
            },
        );
    }

    #[track_caller]
    pub(crate) fn apply(&mut self, id: ObjectId, input: Input) {
        self.world.apply(id, input, &mut self.events).unwrap();
    }

    pub(crate) fn key(&mut self, input: Input) {
        self.world.player_input(input, &mut self.events).unwrap();
    }

    /// The reports that have not been taken yet, as the server would decode them.
    pub(crate) fn sent(&mut self) -> Vec<wire::Report> {
        let decode = |message: Outgoing| match wire::Message::decode(
            &message.encode(&mut 0).unwrap(),
            Numbering::Final,
        ) {
            Ok(Some(wire::Message::Client(message))) => Some(message.report),
            other => {
                other.unwrap();
                None
            }
        };
        self.world.drain_outgoing().filter_map(decode).collect()
    }

    /// The same, but only the states.
    pub(crate) fn sent_states(&mut self) -> Vec<MoveToState> {
        let state = |report| match report {
            wire::Report::MoveToState(state) => Some(state),
            _ => None,
        };
        self.sent().into_iter().filter_map(state).collect()
    }

    pub(crate) fn run(&mut self, steps: usize) {
        for _ in 0..steps {
            self.world.step(STEP, &mut self.events).unwrap();
        }
    }

    /// Runs, and lists the animations that an object shows, each run of one once.
    pub(crate) fn watch(&mut self, id: ObjectId, steps: usize) -> Vec<Take> {
        let mut shown = vec![self.showing(id).0];
        for _ in 0..steps {
            self.run(1);
            shown.push(self.showing(id).0);
        }
        shown.dedup();
        shown
    }

    #[track_caller]
    pub(crate) fn actor(&self, id: ObjectId) -> &Actor {
        self.world.actor(id).unwrap()
    }

    #[track_caller]
    pub(crate) fn origin(&self, id: ObjectId) -> Vec3 {
        self.world.position(id).unwrap().origin
    }

    pub(crate) fn heading(&self, id: ObjectId) -> f32 {
        self.world.position(id).unwrap().rotation.heading()
    }

    /// Where the first part is, relative to the object.
    pub(crate) fn part(&self, id: ObjectId) -> Vec3 {
        let mut parts = [Transform::IDENTITY];
        self.actor(id)
            .pose(Sampling::default())
            .transforms(Transform::IDENTITY, &mut parts);
        parts[0].origin
    }

    /// The animation and the frame, as told by the pose.
    pub(crate) fn showing(&self, id: ObjectId) -> (Take, f32) {
        let part = self.part(id);
        (TAKES[part.x as usize - 1], part.y)
    }

    /// What `pick` makes of an object's events so far.
    pub(crate) fn heard<T>(&self, id: ObjectId, pick: impl Fn(Event) -> Option<T>) -> Vec<T> {
        let own = self
            .events
            .as_slice()
            .iter()
            .filter(|(owner, _)| *owner == id);
        own.filter_map(|&(_, event)| pick(event)).collect()
    }

    pub(crate) fn count(&self, id: ObjectId, wanted: Event) -> usize {
        self.heard(id, |event| (event == wanted).then_some(()))
            .len()
    }

    pub(crate) fn hooks(&self, id: ObjectId) -> Vec<HookPayload> {
        self.heard(id, |event| match event {
            Event::Hook { hook, .. } => Some(hook.payload),
            _ => None,
        })
    }

    pub(crate) fn endings(&self, id: ObjectId) -> Vec<Option<MotionError>> {
        self.heard(id, |event| match event {
            Event::MoveEnded { error } => Some(error),
            _ => None,
        })
    }

    fn next(&mut self) -> u16 {
        self.sequence += 1;
        self.sequence
    }
}
