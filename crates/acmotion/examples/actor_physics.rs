//! A host with its own entities and physics keeps an `Actor` in each entity, and needs no `World`.

mod yard;

use acmotion::{
    Actor, Event, Events, Library, Neighbour, ObjectId, Position, Quat, Scene, StepClock,
};

/// What the actor may ask about its surroundings.
#[derive(Default)]
struct Whereabouts {
    now: f64,
    position: Position,
}

impl Scene for Whereabouts {
    fn now(&self) -> f64 {
        self.now
    }

    fn position(&self) -> Position {
        self.position
    }

    fn object(&self, _: ObjectId) -> Option<Neighbour> {
        // A host with more entities looks this one up, so that it can be chased.
        None
    }
}

/// Does what the actor asked for. This follows every call on it.
fn carry_out(events: &mut Events, position: &mut Position, physics: &mut yard::Physics) {
    for (_, event) in events.drain() {
        match event {
            Event::SetHeading { degrees } => position.rotation = Quat::from_heading(degrees),
            Event::Place { position: place } => *position = place,
            other => physics.hear(other, *position),
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (body, spawn) = yard::player(&mut Library::new())?;
    let mut actor = Actor::new(body, spawn);
    let (mut scene, mut physics) = (Whereabouts::default(), yard::Physics::default());
    let (mut clock, mut events, mut path) = (StepClock::new(), Events::new(), Vec::new());

    for frame in 0..yard::FRAMES {
        if let Some(key) = yard::key(frame) {
            actor.apply(key, &scene, &mut events)?;
            carry_out(&mut events, &mut scene.position, &mut physics);
        }
        for seconds in clock.advance(yard::FRAME_TIME)? {
            scene.now += f64::from(seconds);
            let offset = actor.begin_step(seconds, &scene, &mut events)?;
            scene.position = scene.position.moved(offset);
            let contact = physics.collide(&mut scene.position.origin, seconds);
            actor.end_step(contact, &scene, &mut events);
            carry_out(&mut events, &mut scene.position, &mut physics);
        }
        path.push((scene.position.origin, actor.sequencer().substate()));
    }
    yard::review(&path);
    Ok(())
}
