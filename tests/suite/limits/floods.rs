//! A server that never stops sending cannot make a world grow without end.

use acmotion::{MotionCommand as M, *};

const LOCAL: ObjectId = ObjectId(1);
const TABLE: TableId = TableId(0x0900_0001);

fn world_of(table: Option<TableId>) -> World {
    let dat = Dat::new(include_bytes!("../../../dat-fixtures/portal.dat")).unwrap();
    let mut world = World::default();
    let body = world.library_mut().load(&dat, table, None).unwrap();
    let (spawn, events) = (Spawn::creature().with_id(LOCAL), &mut Events::new());
    world
        .spawn(body, spawn, Position::default(), events)
        .unwrap();
    world
}

fn order(number: u32, command: M) -> Update {
    let action = Action {
        command,
        speed: 1.0,
        stamp: number as u16 & 0x7FFF,
        autonomous: false,
    };
    let state = ServerState {
        actions: vec![action],
        ..ServerState::default()
    };
    Update::Motion(MotionUpdate {
        instance: 0,
        sequence: number as u16,
        control: 0,
        autonomous: false,
        movement: state.into(),
    })
}

/// Sends 20,000 messages. The second half must leave the world no larger than the first did, give
/// or take the width of its numbers, and it must then restore. Returns the events.
fn flood(world: &mut World, message: impl Fn(u32) -> (ObjectId, Update)) -> Vec<Event> {
    let mut events = Events::new();
    let [first, second] = [1..10_000, 10_000..20_000].map(|half| {
        let mut largest = 0;
        for number in half {
            let (id, update) = message(number);
            world.receive(id, &update, &mut events);
            if number % 499 == 0 {
                largest = largest.max(world.snapshot().len());
            }
        }
        largest
    });
    assert!(second < first * 5 / 4, "{first} bytes grew to {second}");
    world.restore(&world.snapshot()).unwrap();
    events.drain().map(|(_, event)| event).collect()
}

fn assert_still_waves(world: &mut World) {
    let mut events = Events::new();
    // Entering the world cuts short whatever is queued.
    for input in [
        Input::EnterWorld(Contact::Ground),
        Input::Start(M::WAVE.into()),
    ] {
        events.clear();
        world.apply(LOCAL, input, &mut events).unwrap();
    }
    (0..50).for_each(|_| world.step(0.2, &mut events).unwrap());
    let (command, success) = (M::WAVE, true);
    let waved = (LOCAL, Event::Done { command, success });
    assert!(events.as_slice().contains(&waved));
}

const OVERFLOW: Event = Event::Packet(Receipt::Dropped(DropReason::Overflow));

#[test]
fn packets_for_unknown_objects_displace_the_oldest() {
    let mut world = world_of(Some(TABLE));
    let events = flood(&mut world, |n| (ObjectId(1 << 31 | n), order(n, M::WAVE)));
    let dropped = events.iter().filter(|&&event| event == OVERFLOW);
    assert_eq!(dropped.count(), 19_999 - 4096);
    assert_still_waves(&mut world);
}

#[test]
fn creates_for_unknown_records_stop_at_the_most_objects() {
    let mut world = world_of(Some(TABLE));
    world.settings_mut().max_objects = 1000;
    let events = flood(&mut world, |n| {
        let description = Description {
            table: Some(TableId(TABLE.0 + n)),
            ..Description::default()
        };
        (ObjectId(1 << 31 | n), Update::Create(description.into()))
    });
    assert!(events.contains(&OVERFLOW));
    assert_eq!(world.needed_records().len(), 999);
    assert_still_waves(&mut world);
}

#[test]
fn actions_at_an_object_that_is_never_stepped_are_flushed() {
    let mut world = world_of(Some(TABLE));
    let events = flood(&mut world, |n| (LOCAL, order(n, M::WAVE)));
    assert!(events.contains(&Event::Hazard(Hazard::Backlog)));
    assert_still_waves(&mut world);
}

#[test]
fn no_command_piles_up_when_it_is_sent_as_an_action() {
    for table in [Some(TABLE), None] {
        let mut world = world_of(table);
        let command = |n| Numbering::default().command((n % 416) as u16);
        flood(&mut world, |n| (LOCAL, order(n, command(n))));
    }
}
