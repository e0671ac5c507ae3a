//! A server that keeps every one of its creatures busy, and whose counters wrap often.

use acmotion::wire::ServerMessage;
use acmotion::{MotionCommand as M, *};

/// Each creature is sent something once in this many ticks.
const PERIOD: u32 = 30;
/// How far a counter moves each time, so that it wraps within minutes.
const STRIDE: u16 = 1021;
/// An action's stamp has 15 bits.
const STAMP_MASK: u16 = 0x7FFF;

#[derive(Clone, Debug)]
pub(crate) struct Server {
    creatures: Vec<Creature>,
    tick: u32,
    random: u64,
}

#[derive(Clone, Debug)]
struct Creature {
    id: ObjectId,
    exists: bool,
    sequences: Sequences,
    stamp: u16,
}

fn next(counter: &mut u16) -> u16 {
    *counter = counter.wrapping_add(STRIDE);
    *counter
}

fn id(number: usize) -> ObjectId {
    ObjectId(0x8000_0000 + number as u32)
}

impl Server {
    pub(crate) fn new(creatures: usize) -> Self {
        let creature = |number| Creature {
            id: id(number),
            exists: false,
            sequences: Sequences::default(),
            stamp: 0,
        };
        Self {
            creatures: (0..creatures).map(creature).collect(),
            tick: 0,
            random: 1,
        }
    }

    /// The messages of the next thirtieth of a second.
    pub(crate) fn tick(&mut self) -> Vec<Vec<u8>> {
        self.tick += 1;
        let due = (self.tick % PERIOD) as usize..self.creatures.len();
        let mut messages = Vec::new();
        for number in due.step_by(PERIOD as usize) {
            // Knuth's linear congruential generator, whose high bits are the good ones.
            self.random = (self.random.wrapping_mul(6_364_136_223_846_793_005)).wrapping_add(1);
            let neighbour = id((number + 1) % self.creatures.len());
            let creature = &mut self.creatures[number];
            let update = creature.act((self.random >> 32) as u32, neighbour);
            messages.push(creature.encode(update));
        }
        messages
    }

    /// Tells every creature to stand still, and to wave if `waving`.
    pub(crate) fn halt(&mut self, waving: bool) -> Vec<Vec<u8>> {
        let halt = |creature: &mut Creature| {
            let update = creature.state(MotionState::default(), waving, None);
            creature.encode(update)
        };
        let existing = self.creatures.iter_mut().filter(|each| each.exists);
        existing.map(halt).collect()
    }
}

impl Creature {
    fn encode(&self, update: Update) -> Vec<u8> {
        ServerMessage::new(self.id, update).encode().unwrap()
    }

    fn act(&mut self, random: u32, neighbour: ObjectId) -> Update {
        let (roll, detail) = (random % 1000, random / 1000);
        let (instance, place) = (self.sequences.instance, self.near_home(detail));
        let going = |forward, forward_speed| MotionState {
            forward,
            forward_speed,
            turn: [M::NONE, M::TURN_RIGHT][detail as usize % 2],
            turn_speed: (detail % 7) as f32 * 0.5 - 1.25,
            ..MotionState::default()
        };
        let params = MoveParams {
            flags: MoveFlags::default() | MoveFlags::STICKY,
            ..MoveParams::default()
        };
        match roll {
            _ if !self.exists => self.create(place),
            // Only the odd ones, so that the others live through the whole run.
            0..10 if self.id.0 % 2 == 1 => {
                self.exists = false;
                Update::Delete { instance }
            }
            0..200 => self.state(going(M::WALK_FORWARD, 1.0), false, None),
            200..450 => self.state(going(M::RUN_FORWARD, 1.5), false, None),
            450..550 => self.state(going(M::READY, 1.0), true, None),
            550..570 => self.state(MotionState::default(), true, Some(neighbour)),
            570..600 => {
                let style = M::HAND_COMBAT;
                let state = going(M::READY, 1.0);
                self.state(MotionState { style, ..state }, false, None)
            }
            600..660 => self.order(MovementKind::MoveToObject {
                target: neighbour,
                fallback: place.location(),
                params,
                run_rate: 1.5,
            }),
            660..700 => self.order(MovementKind::MoveToPosition {
                target: place.location(),
                params,
                run_rate: 1.0,
            }),
            700..750 => Update::Vector {
                instance,
                sequence: next(&mut self.sequences.vector),
                velocity: Vec3::new(1.0, 0.5, 5.0),
                spin: Vec3::ZERO,
            },
            _ => {
                if roll >= 995 {
                    next(&mut self.sequences.teleport);
                }
                Update::Position(PositionUpdate {
                    instance,
                    sequence: next(&mut self.sequences.position),
                    teleport: self.sequences.teleport,
                    position: place,
                    contact: true,
                    ..PositionUpdate::default()
                })
            }
        }
    }

    /// Homes lie on a grid, 4 m apart.
    fn near_home(&self, random: u32) -> Position {
        let along = |home: u32, stray: u32| (home % 40 * 4 + stray % 4) as f32;
        let number = self.id.0 & 0xFFFF;
        Position {
            cell: 0xA9B4_0001,
            origin: Vec3::new(along(number, random), along(number / 40, random / 4), 0.0),
            rotation: Quat::from_heading((random % 360) as f32),
        }
    }

    fn create(&mut self, position: Position) -> Update {
        next(&mut self.sequences.instance);
        (self.exists, self.stamp) = (true, 0);
        Update::Create(Box::new(Description {
            table: Some(TableId(0x0900_0001)),
            setup: Some(SetupId(0x0200_0001)),
            creature: true,
            position: Some(position),
            sequences: self.sequences,
            ..Description::default()
        }))
    }

    fn state(&mut self, motion: MotionState, waving: bool, sticky: Option<ObjectId>) -> Update {
        let wave = || Action {
            command: M::WAVE,
            speed: 1.0,
            stamp: next(&mut self.stamp) & STAMP_MASK,
            autonomous: false,
        };
        let state = ServerState {
            motion,
            actions: waving.then(wave).into_iter().collect(),
            sticky,
            long_jump: false,
        };
        self.movement(state.into())
    }

    fn order(&mut self, kind: MovementKind) -> Update {
        let style = M::NON_COMBAT;
        self.movement(Movement { style, kind })
    }

    fn movement(&mut self, movement: Movement) -> Update {
        Update::Motion(MotionUpdate {
            instance: self.sequences.instance,
            sequence: next(&mut self.sequences.movement),
            control: next(&mut self.sequences.control),
            autonomous: false,
            movement,
        })
    }
}
