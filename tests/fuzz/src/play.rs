//! Any table, with any requests, packets and time steps.

use acmotion::{Events, ObjectId, Position, Spawn, World};
use arbitrary::Unstructured;

use crate::checks::{continues, in_lockstep, restored};
use crate::choices::Choices;
use crate::fixtures::{SETUP, STEP, TABLE};

/// The world stays sound, and a twin that is restored from it now and then keeps up bit for bit.
pub fn play(bytes: &[u8]) {
    // Apart, so that a change to the table leaves the story as it was.
    let (records, story) = bytes.split_at(bytes.len().min(256));
    let mut world = World::new(Choices(Unstructured::new(records)).library());
    let body = world.library_mut().body(Some(TABLE), Some(SETUP)).unwrap();
    for (id, spawn) in (1..).zip([Spawn::player(), Spawn::creature(), Spawn::object()]) {
        let (spawn, at) = (spawn.with_id(ObjectId(id)), Position::default());
        let spawned = world.spawn(body.clone(), spawn, at, &mut Events::new());
        spawned.unwrap();
    }

    let (mut twin, choose) = (world.clone(), &mut Choices(Unstructured::new(story)));
    for sequence in 1.. {
        if choose.0.is_empty() {
            break;
        }
        if choose.rarely() {
            twin = restored(&world);
        }
        let action = action(choose, sequence);
        in_lockstep(&mut world, &mut twin, action);
    }
    assert!(world.snapshot() == twin.snapshot(), "the states differ");
    for (actor, _) in world.iter() {
        assert!(!world.status(actor.id()).unwrap().to_string().is_empty());
    }
    continues(&mut world, 2);
}

type Action = Box<dyn Fn(&mut World, &mut Events)>;

fn boxed<T>(action: impl Fn(&mut World, &mut Events) -> T + 'static) -> Action {
    Box::new(move |world, events| drop(action(world, events)))
}

fn action(choose: &mut Choices, sequence: u16) -> Action {
    let id = choose.id();
    match choose.below(20) {
        0..6 => {
            let input = choose.input();
            boxed(move |world, events| world.apply(id, input, events))
        }
        6..11 => {
            let update = choose.update(sequence);
            boxed(move |world, events| world.receive(id, &update, events))
        }
        11 => {
            let movement = choose.movement();
            boxed(move |world, events| world.obey(id, &movement, events))
        }
        12..15 => {
            let steps = choose.below(24);
            boxed(move |world, events| (0..steps).try_for_each(|_| world.step(STEP, events)))
        }
        15 => {
            let seconds = choose.number();
            boxed(move |world, events| world.step(seconds, events))
        }
        16 => {
            let seconds = f64::from(choose.number()) / 4.0;
            boxed(move |world, events| world.update(seconds, events))
        }
        17 => {
            let (to, contact) = (choose.maybe(Choices::position), choose.contact());
            boxed(move |world, events| {
                let moves = world.begin_step(STEP, events).unwrap();
                for step in moves.iter_mut().filter(|step| step.id == id) {
                    (step.to, step.contact) = (to.unwrap_or(step.to), contact);
                }
            })
        }
        18 => {
            let position = choose.position();
            boxed(move |world, _| world.place(id, position))
        }
        _ => {
            let table = choose.maybe(|_| TABLE);
            boxed(move |world, events| {
                let body = world.library_mut().body(table, Some(SETUP)).unwrap();
                world.set_body(id, body, events)
            })
        }
    }
}
