//! A client that travels all day keeps only what is around it.

use acmotion::records::{AnimationBuilder, Clip, Record, TableBuilder};
use acmotion::{MotionCommand as M, *};

const PLAYER: ObjectId = ObjectId(1);
const TOWNS: u32 = 80;

fn table_of(town: u32) -> TableId {
    TableId(0x0900_0001 + town)
}

/// Each town has a kind of creature of its own.
fn file() -> Dat<Vec<u8>> {
    let records = (0..=TOWNS).flat_map(|town| {
        let idle = AnimationId(0x0300_0001 + town);
        let table = TableBuilder::new(table_of(town), M::NON_COMBAT)
            .style(M::NON_COMBAT, M::READY)
            .cycle(M::NON_COMBAT, M::READY, Clip::whole(idle, 30.0));
        let animation = AnimationBuilder::new(idle, 8, 30);
        [Record::from(table.build()), animation.build().into()]
    });
    let records = records.map(|record| (record.id(), record.to_bytes().unwrap()));
    Dat::new(dat::to_bytes(records).unwrap()).unwrap()
}

fn position_of(town: u32) -> Position {
    Position {
        cell: (town * 3) << 24 | 0x0001_0001,
        ..Position::default()
    }
}

fn creation(town: u32) -> Update {
    Update::Create(Box::new(Description {
        table: Some(table_of(town)),
        position: Some(position_of(town)),
        ..Description::default()
    }))
}

struct Client {
    world: World,
    events: Events,
    file: Dat<Vec<u8>>,
}

impl Client {
    fn new() -> Self {
        let mut client = Self {
            world: World::default(),
            events: Events::new(),
            file: file(),
        };
        client.receive(PLAYER, Update::Player);
        client.receive(PLAYER, creation(0));
        client
    }

    fn receive(&mut self, id: ObjectId, update: Update) {
        self.world.receive(id, &update, &mut self.events);
    }

    fn play(&mut self, seconds: usize) {
        for _ in 0..seconds * 5 {
            (self.world.load_waiting(&self.file, &mut self.events)).unwrap();
            self.world.update(0.2, &mut self.events).unwrap();
            self.world.drain_outgoing().for_each(drop);
            self.events.clear();
        }
    }

    /// A minute among 60 new objects, with word of as many that never come.
    fn visit(&mut self, town: u32) {
        let teleport = PositionUpdate {
            sequence: town as u16,
            teleport: town as u16,
            position: position_of(town),
            ..PositionUpdate::default()
        };
        self.receive(PLAYER, Update::Position(teleport));
        for id in town * 1000..town * 1000 + 60 {
            self.receive(ObjectId(id), creation(town));
            self.receive(ObjectId(id + 500), Update::Delete { instance: 0 });
        }
        self.play(60);
    }
}

#[test]
fn a_client_that_roams_has_flat_memory() {
    let mut client = Client::new();
    let [first, second] = [1..=TOWNS / 2, TOWNS / 2 + 1..=TOWNS].map(|towns| {
        allocation_counter::measure(|| towns.for_each(|town| client.visit(town))).bytes_current
    });
    assert!(second < first / 20, "{first} bytes grew by {second}");
    assert_eq!(client.world.len(), 61);
    let is_loaded = |town: &u32| client.world.library().contains(table_of(*town).0);
    assert!((1..=TOWNS).filter(is_loaded).count() <= 5);
}

#[test]
fn deadlines_sight_and_a_look_at_the_records_allocate_nothing() {
    let mut client = Client::new();
    client.visit(1);
    client.receive(ObjectId(7), creation(9));
    client.receive(ObjectId(8), Update::Delete { instance: 0 });
    client.play(45);
    // The records are next looked at within this time, and the objects every second.
    client.receive(ObjectId(7), creation(9));
    client.receive(ObjectId(8), Update::Delete { instance: 0 });
    assert_eq!(
        allocation_counter::measure(|| client.play(19)).count_total,
        0
    );
}
