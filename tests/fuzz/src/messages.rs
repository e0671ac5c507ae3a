//! Message bytes, decoded and played into a world.

use acmotion::wire::{self, Message};
use acmotion::{Events, Numbering, Position, Spawn, Update, World};

use crate::checks::{check, continues};
use crate::fixtures::{SETUP, STEP, TABLE, portal, portal_library};

/// Both decoders agree, and what was decoded encodes to bytes that mean the same.
fn round_trip(bytes: &[u8], numbering: Numbering) -> Option<Message> {
    let quick = wire::decode_update(bytes, numbering);
    let Ok(Some(message)) = Message::decode(bytes, numbering) else {
        assert!(!matches!(quick, Ok(Some(_))));
        return None;
    };
    if let Message::Server(full) = &message {
        let (id, update) = quick.unwrap().unwrap();
        assert!(id == full.object && (update == full.update || !update.is_finite()));
    }
    let written = message.encode().expect("what was decoded can be encoded");
    let again = Message::decode(&written, numbering).unwrap().unwrap();
    assert!(again == message || format!("{again:?}") == format!("{message:?}"));
    assert_eq!(again.encode().unwrap(), written);
    Some(message)
}

/// The input is a list of: a length, a number of steps, and a message of that length. An odd number
/// of steps also spawns the message's object if there is none.
pub fn messages(mut bytes: &[u8]) {
    let (mut world, events) = (World::new(portal_library()), &mut Events::new());
    let body = world.library_mut().body(Some(TABLE), Some(SETUP)).unwrap();
    while let [length, steps, rest @ ..] = bytes {
        let message;
        (message, bytes) = rest.split_at(rest.len().min(usize::from(*length)));
        round_trip(message, Numbering::September2013);
        if let Some(Message::Server(about)) = round_trip(message, Numbering::Final)
            && steps % 2 == 1
            && world.actor(about.object).is_none()
            && about.update != Update::Player
            && about.update.names_object()
        {
            let spawn = Spawn::creature().with_id(about.object);
            let spawned = world.spawn(body.clone(), spawn, Position::default(), events);
            spawned.unwrap();
        }
        let _ = world.receive_bytes(message, events);
        world.load_waiting(&portal(), events).unwrap();
        for _ in 0..steps % 16 {
            world.step(3.0 * STEP, events).unwrap();
        }
        check(&world, events.as_slice());
        events.clear();
    }
    continues(&mut world, 4);
}
