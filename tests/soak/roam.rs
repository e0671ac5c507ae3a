//! A player who roams: a new landblock every minute, full of things that it has never seen.

#[allow(dead_code, reason = "the session of the example uses the rest")]
#[path = "../../crates/acmotion/examples/mock/game.rs"]
mod game;

use acmotion::wire::{Message, Report, ServerMessage};
use acmotion::{MotionCommand as M, *};

use game::*;

const PEOPLE: u32 = 20;
/// The player logs off, and comes back as another character, after this many minutes.
const VISIT: u32 = 4;
/// Landblocks along each side of the tour, which is long enough for a day.
const SIDE: u32 = 38;

/// How often each thing has happened.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) deletions: u64,
    pub(crate) strikes: u64,
    pub(crate) script_hooks: u64,
    pub(crate) resets: u64,
    pub(crate) sent: u64,
    pub(crate) parts_drawn: u64,
}

pub(crate) struct Roam {
    pub(crate) world: World,
    events: Events,
    game: Dat<Vec<u8>>,
    minute: u32,
    sequence: u16,
    pub(crate) tally: Tally,
}

/// They are three apart, so that each is out of sight of the last.
fn town(minute: u32) -> LandblockId {
    LandblockId::new(
        (minute % SIDE * 3 + 1) as u8,
        (minute / SIDE % SIDE * 3 + 1) as u8,
    )
}

impl Roam {
    pub(crate) fn new(minutes: u32) -> Self {
        let towns = (0..minutes.min(SIDE * SIDE)).map(town);
        Self {
            world: World::default(),
            events: Events::new(),
            game: game_with(
                towns.flat_map(|town| [town, LandblockId::new(town.x(), town.y() + 1)]),
            ),
            minute: 0,
            sequence: 0,
            tally: Tally::default(),
        }
    }

    fn send(&mut self, id: ObjectId, update: Update) {
        let bytes = ServerMessage::new(id, update).encode().unwrap();
        self.world.receive_bytes(&bytes, &mut self.events).unwrap();
    }

    fn player(&self) -> ObjectId {
        ObjectId(0x5000_0000 + self.minute / VISIT)
    }

    fn place_player(&mut self, position: Position) {
        self.sequence += 1;
        let update = PositionUpdate {
            sequence: self.sequence,
            teleport: (self.minute % VISIT) as u16,
            position,
            contact: true,
            ..PositionUpdate::default()
        };
        self.send(self.player(), Update::Position(update));
    }

    /// Plays a minute, in which the player runs over the town's ridge and out of its landblock.
    pub(crate) fn play_a_minute(&mut self, hertz: u32) {
        let (town, first) = (town(self.minute), 0x8000_0000 + self.minute * 1000);
        self.arrive(place(town, 96.0, 20.0));
        let spot = |n: u32| place(town, 70.0 + n as f32 * 3.0, 100.0);
        for n in 0..PEOPLE {
            let person = ObjectId(first + 2 * n);
            self.send(person, Update::Create(person_at(spot(n)).into()));
            let (parent, location) = (Some(person), 1);
            let sword = Description {
                parent,
                location,
                ..thing(SWORD, None)
            };
            self.send(ObjectId(person.0 + 1), Update::Create(sword.into()));
        }
        for second in 0..60 {
            let n = second % PEOPLE;
            let (person, sword) = (ObjectId(first + 2 * n), ObjectId(first + 2 * n + 1));
            let sequence = second as u16 + 1;
            let grip = ParentUpdate {
                holder: person,
                holder_instance: 0,
                location: 1,
                placement: 0,
                sequence,
            };
            match second / PEOPLE {
                0 => self.send(
                    sword,
                    Update::Pickup {
                        instance: 0,
                        sequence,
                    },
                ),
                1 => self.send(sword, Update::Parent(grip)),
                _ => self.send(person, Update::PlayScript { script: SWELL }),
            }
            self.send(
                ObjectId(first + 100 + second),
                Update::Create(arrow_from(spot(n)).into()),
            );
            (0..hertz).for_each(|_| self.frame(town, hertz));
        }
        self.minute += 1;
    }

    fn arrive(&mut self, gate: Position) {
        if !self.minute.is_multiple_of(VISIT) {
            let sequence = (self.minute % VISIT) as u16;
            self.send(self.player(), Update::PlayerTeleport { sequence });
            self.place_player(gate);
        } else {
            self.sequence = 0;
            self.send(ObjectId(0), Update::LogOff);
            self.send(self.player(), Update::Player);
            self.send(self.player(), Update::Create(person_at(gate).into()));
        }
        for key in [
            Input::Release(M::WALK_FORWARD),
            Input::Press(M::WALK_FORWARD.into()),
        ] {
            self.world.player_input(key, &mut self.events).unwrap();
        }
    }

    fn frame(&mut self, camera: LandblockId, hertz: u32) {
        let (world, events, tally) = (&mut self.world, &mut self.events, &mut self.tally);
        assert!(world.load_waiting(&self.game, events).unwrap().is_empty());
        world.update(1.0 / f64::from(hertz), events).unwrap();
        for (id, event) in events.drain() {
            match event {
                Event::Deleted => tally.deletions += 1,
                Event::Struck { missile: true, .. } => tally.strikes += 1,
                Event::ScriptHook { .. } => tally.script_hooks += 1,
                Event::Reset => tally.resets += 1,
                Event::Hazard(hazard) => panic!("{id:?} met {hazard:?}"),
                _ => {}
            }
        }
        for figure in world.figures(camera, Sampling::Smooth) {
            assert!(
                figure
                    .matrices()
                    .as_flattened()
                    .iter()
                    .all(|number| number.is_finite())
            );
            tally.parts_drawn += figure.parts().count() as u64;
        }
        let mut echo = None;
        for message in world.drain_outgoing() {
            tally.sent += 1;
            let sent = Message::decode(&message.encode(&mut 0).unwrap(), Numbering::Final);
            if let Some(Message::Client(sent)) = sent.unwrap()
                && let Report::Position(report) = sent.report
            {
                echo = Some(report.position);
            }
        }
        echo.into_iter()
            .for_each(|position| self.place_player(position));
    }
}
