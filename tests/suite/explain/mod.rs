//! Explanations and statuses, as a host sees them.

mod requests;
mod status;

use acmotion::records::{AnimationBuilder, Clip, Entry, EntryFlags, TableBuilder};
use acmotion::{MotionCommand as M, *};

const TABLE: TableId = TableId(0x0900_0001);
const ANIMATION: AnimationId = AnimationId(0x0300_0001);
const ABSENT: AnimationId = AnimationId(0x0300_00FF);
const PEACE: M = M::NON_COMBAT;
const ME: ObjectId = ObjectId(1);

/// Every clip lasts a second. Cheer's is missing, and BowDeep's has the rate 0.
fn library(settings: Settings) -> Library {
    let clip = Clip::whole(ANIMATION, 8.0);
    let on_the_spot = Entry::new([clip]).with_flags(EntryFlags::FROM_DEFAULT_ONLY);
    let table = TableBuilder::new(TABLE, PEACE)
        .style(PEACE, M::READY)
        .style(M::MAGIC, M::READY)
        .cycle(PEACE, M::READY, clip)
        .cycle(M::MAGIC, M::READY, clip)
        .cycle(PEACE, M::WALK_FORWARD, clip)
        .cycle(PEACE, M::FALLING, clip)
        .cycle(
            PEACE,
            M::SITTING,
            Entry::new([clip]).with_flags(EntryFlags::NO_MODIFIERS),
        )
        .cycle(PEACE, M::TURN_RIGHT, on_the_spot)
        .modifier(
            M::NONE,
            M::TURN_RIGHT,
            Entry::new([]).with_omega([0.0, 0.0, -1.5]),
        )
        .link(PEACE, M::READY, M::WALK_FORWARD, clip)
        .link(PEACE, M::WALK_FORWARD, M::READY, clip)
        .link(PEACE, M::READY, M::MAGIC, clip)
        .link(PEACE, M::READY, M::WAVE, clip)
        .link(PEACE, M::READY, M::CHEER, Clip::whole(ABSENT, 8.0))
        .link(PEACE, M::READY, M::BOW_DEEP, Clip::whole(ANIMATION, 0.0));
    let mut library = Library::with_settings(settings);
    library.add(table.build()).unwrap();
    library
        .add(AnimationBuilder::new(ANIMATION, 1, 8).build())
        .unwrap();
    library.mark_unavailable(ABSENT.0);
    library
}

struct Stage {
    world: World,
    events: Events,
}

impl Stage {
    fn new(spawn: Spawn) -> Self {
        Self::with(Settings::default(), spawn)
    }

    fn with(settings: Settings, spawn: Spawn) -> Self {
        let mut stage = Self {
            world: World::new(library(settings)),
            events: Events::new(),
        };
        stage.spawn(spawn.with_id(ME), Position::default());
        stage.events.set_explaining(true);
        stage
    }

    fn spawn(&mut self, spawn: Spawn, position: Position) {
        let body = self.world.library_mut().body(Some(TABLE), None).unwrap();
        self.world
            .spawn(body, spawn, position, &mut self.events)
            .unwrap();
    }

    fn told(&mut self) -> Vec<Explanation> {
        self.events.drain_explanations().collect()
    }

    fn apply(&mut self, input: Input) -> Vec<Explanation> {
        let _ = self.world.apply(ME, input, &mut self.events);
        self.told()
    }

    /// The one explanation of an interpreted start.
    #[track_caller]
    fn start(&mut self, command: M, speed: f32) -> Explanation {
        only(self.apply(Input::StartInterpreted(
            Motion::new(command).with_speed(speed),
        )))
    }

    fn obey(&mut self, state: impl Into<Movement>) -> Vec<Explanation> {
        self.world
            .obey(ME, &state.into(), &mut self.events)
            .unwrap();
        self.told()
    }

    fn step(&mut self, seconds: f32) {
        self.world.step(seconds, &mut self.events).unwrap();
    }

    fn status(&self) -> Status {
        self.world.status(ME).unwrap()
    }
}

#[track_caller]
fn only<T: std::fmt::Debug>(mut all: Vec<T>) -> T {
    assert_eq!(all.len(), 1, "{all:#?}");
    all.remove(0)
}

fn state(style: M, forward: M) -> MotionState {
    MotionState {
        style,
        forward,
        ..MotionState::default()
    }
}
