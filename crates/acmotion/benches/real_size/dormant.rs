//! A player among many objects that steps leave out.

use acmotion::{Body, Events, Library, ObjectId, Position, Spawn, Vec3, World};

pub(crate) const OBJECTS: u32 = 10_000;
/// Enough for all that a world does now and then.
pub(crate) const STEPS: u32 = 2048;
const PLAYER: ObjectId = ObjectId(0);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Dormant {
    /// Beside the player, with nothing to play.
    Asleep,
    /// Playing their idle cycle, if they were in range.
    Far,
}

pub(crate) struct Scene {
    world: World,
    events: Events,
}

fn at(x: f32, y: f32) -> Position {
    Position {
        cell: 0xA9B4_0001,
        origin: Vec3::new(x, y, 0.0),
        ..Position::default()
    }
}

impl Scene {
    pub(crate) fn new(creature: Body, dormant: Dormant) -> Self {
        let (mut world, mut events) = (World::new(Library::new()), Events::new());
        let player = Spawn::player().with_id(PLAYER);
        (world.spawn(creature.clone(), player, at(0.0, 0.0), &mut events)).unwrap();
        let (body, place) = match dormant {
            Dormant::Asleep => (Library::new().body(None, None).unwrap(), at(5.0, 0.0)),
            Dormant::Far => (creature, at(180.0, 0.0)),
        };
        for id in (1..=OBJECTS).map(ObjectId) {
            let spawn = Spawn::creature().with_id(id);
            world
                .spawn(body.clone(), spawn, place, &mut events)
                .unwrap();
        }
        Self { world, events }
    }

    #[inline(never)]
    pub(crate) fn run(&mut self) {
        for step in 0..STEPS {
            let there_and_back = step.abs_diff(STEPS / 2) as f32 * 4.0 / 30.0;
            self.world.place(PLAYER, at(0.0, there_and_back)).unwrap();
            self.world.step(1.0 / 30.0, &mut self.events).unwrap();
            self.world.drain_outgoing().for_each(drop);
            self.events.clear();
        }
    }
}
