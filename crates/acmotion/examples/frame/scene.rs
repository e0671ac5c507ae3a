//! The frame workload that `docs/performance.md` defines.

#[path = "../../benches/real_size/records.rs"]
mod records;
#[path = "../crowd/states.rs"]
mod states;

use std::error::Error;
use std::hint::black_box;

use acmotion::records::Record;
use acmotion::{
    Events, Input, LandblockId, Library, MotionCommand as M, MotionError, Movement, ObjectId,
    Position, Quat, Sampling, SetupId, Spawn, Vec3, World,
};

pub(crate) const OBJECTS: u32 = 300;
/// The objects after the player that get a new state each second.
const MOVERS: u32 = 60;
pub(crate) const HERTZ: u32 = 144;
pub(crate) const TOWN: LandblockId = LandblockId::new(0xA9, 0xB4);
const MODEL: SetupId = SetupId(0x0200_0001);

#[derive(Debug)]
pub(crate) struct Scene {
    pub(crate) world: World,
    events: Events,
    states: [Movement; 8],
    frames: u32,
}

/// The human table, its animations and a model.
pub(crate) fn records() -> Vec<Record> {
    let table = records::table(0);
    let animation =
        |id: acmotion::AnimationId| records::animation(id.0 - records::animation_id(0).0).into();
    let mut all: Vec<Record> = table.animations().into_iter().map(animation).collect();
    all.extend([table.into(), records::setup(MODEL.0).into()]);
    all
}

impl Scene {
    pub(crate) fn new() -> Result<Self, Box<dyn Error>> {
        let mut library = Library::new();
        for record in records() {
            library.add(record)?;
        }
        let body = library.body(Some(records::HUMAN), Some(MODEL))?;
        let (mut world, mut events) = (World::new(library), Events::with_capacity(1024));
        for n in 0..OBJECTS {
            let position = Position {
                cell: TOWN.0 & 0xFFFF_0001,
                origin: Vec3::new(76.0 + (n % 20 * 2) as f32, 81.0 + (n / 20 * 2) as f32, 0.0),
                rotation: Quat::from_heading((n * 47 % 360) as f32),
            };
            let spawn = if n == 0 {
                Spawn::player()
            } else {
                Spawn::creature()
            };
            world.spawn(
                body.clone(),
                spawn.with_id(ObjectId(n)),
                position,
                &mut events,
            )?;
            // A little time passes between them, so that the idle ones are out of phase.
            world.step(0.0037, &mut events)?;
            events.clear();
        }
        for key in [M::WALK_FORWARD, M::TURN_RIGHT] {
            world.player_input(Input::Press(key.into()), &mut events)?;
        }
        Ok(Self {
            world,
            events,
            states: states::all(),
            frames: 0,
        })
    }

    /// All that a host does in a frame, but for the drawing itself. Returns how many figures changed.
    #[inline(never)]
    pub(crate) fn frame(&mut self, sampling: Sampling) -> Result<usize, MotionError> {
        self.give_states()?;
        self.pass_time()?;
        Ok(self.draw(sampling))
    }

    pub(crate) fn draw(&mut self, sampling: Sampling) -> usize {
        let mut changed = 0;
        for figure in self.world.figures(TOWN, sampling) {
            black_box(figure.matrices());
            changed += usize::from(figure.has_changed());
        }
        changed
    }

    pub(crate) fn give_states(&mut self) -> Result<(), MotionError> {
        let (second, due) = (self.frames / HERTZ, self.frames % HERTZ);
        if due % 2 == 0 && due / 2 < MOVERS {
            let mover = 1 + due / 2;
            let state = &self.states[states::pick(mover.into(), second.into())];
            self.world.obey(ObjectId(mover), state, &mut self.events)?;
        }
        Ok(())
    }

    pub(crate) fn pass_time(&mut self) -> Result<(), MotionError> {
        self.frames += 1;
        self.world
            .update(1.0 / f64::from(HERTZ), &mut self.events)?;
        self.world
            .drain_outgoing()
            .for_each(|message| drop(black_box(message)));
        self.events.drain().for_each(|event| {
            black_box(event);
        });
        Ok(())
    }

    /// FNV-1a over the bits of every matrix, a number at a time.
    pub(crate) fn checksum(&mut self, sampling: Sampling) -> u32 {
        let figures = self.world.figures(TOWN, sampling);
        let numbers = figures.flat_map(|figure| figure.matrices().as_flattened());
        numbers.fold(0x811C_9DC5, |sum, number| {
            (sum ^ number.to_bits()).wrapping_mul(0x0100_0193)
        })
    }
}
