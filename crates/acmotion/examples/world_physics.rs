//! A host with its own physics lets a `World` keep the objects, and collides them between the two
//! phases of each step.

mod yard;

use std::collections::HashMap;

use acmotion::{Events, Library, ObjectId, Position, StepClock, World};

const PLAYER: ObjectId = ObjectId(0x5000_0001);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut library = Library::new();
    let (body, spawn) = yard::player(&mut library)?;
    let (mut world, mut events) = (World::new(library), Events::new());
    world.settings_mut().flat_ground = false;
    world.spawn(
        body,
        spawn.with_id(PLAYER),
        Position::default(),
        &mut events,
    )?;
    let mut physics = HashMap::<ObjectId, yard::Physics>::new();
    let (mut clock, mut path) = (StepClock::new(), Vec::new());

    for frame in 0..yard::FRAMES {
        if let Some(key) = yard::key(frame) {
            world.apply(PLAYER, key, &mut events)?;
        }
        for seconds in clock.advance(yard::FRAME_TIME)? {
            // The world has set headings and places itself. Velocities are the host's.
            for (id, event) in events.drain() {
                match world.position(id) {
                    Some(position) => physics.entry(id).or_default().hear(event, position),
                    None => drop(physics.remove(&id)),
                }
            }
            for wish in world.begin_step(seconds, &mut events)? {
                wish.contact = physics
                    .entry(wish.id)
                    .or_default()
                    .collide(&mut wish.to.origin, seconds);
            }
            world.end_step(&mut events);
        }
        path.extend(
            world
                .iter()
                .map(|(actor, position)| (position.origin, actor.sequencer().substate())),
        );
    }
    yard::review(&path);
    Ok(())
}
