//! The crowd workload that `docs/performance.md` defines.

#[path = "states.rs"]
mod states;

use acmotion::{
    Body, Event, Events, Goal, Input, Library, MotionError, MoveFlags, MoveParams, Movement,
    ObjectId, Position, Spawn, World,
};

/// Each actor gets a new state once in this many ticks.
pub(crate) const PERIOD: u32 = 30;
const TICK: f32 = 1.0 / 30.0;

pub(crate) type Step = fn(&mut World, f32, &mut Events) -> Result<(), MotionError>;

#[derive(Debug)]
pub(crate) struct Crowd {
    pub(crate) world: World,
    pub(crate) events: Events,
    states: [Movement; 8],
    /// Whether every tenth actor chases the next such actor, in place of taking its states.
    chasers: bool,
    pub(crate) hooks: u64,
    pub(crate) completed: u64,
}

impl Crowd {
    /// Spawns the actors, which take the bodies in turn.
    pub(crate) fn new(bodies: &[Body], actors: u32, chasers: bool) -> Result<Self, MotionError> {
        Self::at(World::new(Library::new()), 0, bodies, actors, chasers)
    }

    /// The same in a given world, at the corner of this cell's landblock.
    pub(crate) fn at(
        mut world: World,
        cell: u32,
        bodies: &[Body],
        actors: u32,
        chasers: bool,
    ) -> Result<Self, MotionError> {
        world.reserve(actors as usize);
        // A tick raises one event for every five actors, on average.
        let mut events = Events::with_capacity(actors as usize / 2 + 64);
        for (id, body) in (0..actors).map(ObjectId).zip(bodies.iter().cycle()) {
            let mut position = Position {
                cell,
                ..Position::default()
            };
            if chasers {
                // They start apart, or they would all have arrived already.
                position.origin.x = (id.0 % 70) as f32;
            }
            world.spawn(
                body.clone(),
                Spawn::creature().with_id(id),
                position,
                &mut events,
            )?;
            events.clear();
        }
        Ok(Self {
            world,
            events,
            states: states::all(),
            chasers,
            hooks: 0,
            completed: 0,
        })
    }

    /// Gives out this tick's states, and returns how many.
    #[inline(never)]
    pub(crate) fn give_states(&mut self, tick: u32) -> Result<u64, MotionError> {
        let actors = self.world.len() as u32;
        let due = (tick % PERIOD..actors).step_by(PERIOD as usize);
        let given = due.len() as u64;
        // A tick's actors are 30 apart, so either all of them are tenths or none is.
        if self.chasers && tick.is_multiple_of(10) {
            let params = MoveParams {
                flags: MoveFlags::default() | MoveFlags::STICKY,
                ..MoveParams::default()
            };
            for actor in due {
                let chase = Input::Move(Goal::Object(ObjectId((actor + 10) % actors)), params);
                self.world.apply(ObjectId(actor), chase, &mut self.events)?;
            }
        } else {
            for actor in due {
                let state = &self.states[states::pick(actor.into(), tick.into())];
                self.world.obey(ObjectId(actor), state, &mut self.events)?;
            }
        }
        Ok(given)
    }

    /// Steps every actor with `step`, and counts the events.
    #[inline(never)]
    pub(crate) fn tick(&mut self, step: Step) -> Result<(), MotionError> {
        step(&mut self.world, TICK, &mut self.events)?;
        for (_, event) in self.events.as_slice() {
            match event {
                Event::Hook { .. } => self.hooks += 1,
                Event::Done { .. } => self.completed += 1,
                _ => {}
            }
        }
        self.events.clear();
        Ok(())
    }
}
