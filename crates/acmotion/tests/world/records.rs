//! A creature, a door and a flag. Everything plays one frame in each step of 1/32 s.

use acmotion::records::{
    AnimationBuilder, Clip, Entry, EntryFlags, MeshId, Record, SetupBuilder, TableBuilder,
};
use acmotion::{
    AnimationId, Dat, Hook, HookPayload, Library, MotionCommand as M, SetupId, TableId, Vec3,
};

pub(crate) const CREATURE: TableId = TableId(0x0900_0001);
pub(crate) const DOOR: TableId = TableId(0x0900_0002);
/// Four parts, with `CREATURE` as its default table, and holding location 1 on part 2.
pub(crate) const MODEL: SetupId = SetupId(0x0200_0001);
/// Loops `Take::Flutter`.
pub(crate) const FLAG: SetupId = SetupId(0x0200_0002);
/// Has placements 0 and 101, each with its part at that x.
pub(crate) const CHEST: SetupId = SetupId(0x0200_0003);

/// The animations. Each puts part p of frame f at (its own number, f, p).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Take {
    Idle = 1,
    Walk,
    Run,
    Start,
    Stop,
    Turn,
    Fall,
    SitDown,
    Sit,
    Die,
    Wave,
    Attack,
    Aim,
    WindUp,
    TwoParts,
    Swing,
    Flutter,
}

use Take::*;

pub(crate) const TAKES: [Take; 17] = [
    Idle, Walk, Run, Start, Stop, Turn, Fall, SitDown, Sit, Die, Wave, Attack, Aim, WindUp,
    TwoParts, Swing, Flutter,
];

impl Take {
    pub(crate) fn id(self) -> AnimationId {
        AnimationId(0x0300_0000 + self as u32)
    }

    fn at(self, rate: f32) -> Clip {
        Clip::whole(self.id(), rate)
    }

    fn held(self, frame: i32) -> Clip {
        Clip::new(self.id(), frame, frame, 0.0)
    }

    fn record(self) -> Record {
        let (parts, frames) = (
            if self == TwoParts { 2 } else { 4 },
            if self == Wave { 64 } else { 8 },
        );
        let animation = AnimationBuilder::new(self.id(), parts, frames)
            .pose(|frame, part| Vec3::new(self as u32 as f32, frame as f32, part as f32));
        let ethereal = |on| Hook::new(HookPayload::Ethereal { on });
        let animation = match self {
            Run | Flutter => animation.root_motion(|_| Vec3::new(0.0, 0.125, 0.0)),
            Swing => animation
                .hook(3, ethereal(1).forwards())
                .hook(3, ethereal(0).backwards()),
            _ => animation,
        };
        match self {
            Die | Wave | WindUp | Flutter => {
                animation.hook(2, HookPayload::SoundTable { sound: 1 })
            }
            _ => animation,
        }
        .build()
        .into()
    }
}

impl From<Take> for Entry {
    fn from(take: Take) -> Self {
        take.at(32.0).into()
    }
}

pub(crate) fn records() -> Vec<Record> {
    let (peace, bow, turning) = (M::NON_COMBAT, M::BOW_COMBAT, [0.0, 0.0, -1.5]);
    let creature = TableBuilder::new(CREATURE, peace)
        .style(peace, M::READY)
        .cycle(peace, M::READY, Idle)
        .cycle(
            peace,
            M::WALK_FORWARD,
            Entry::from(Walk).with_velocity([0.0, 2.0, 0.0]),
        )
        .cycle(peace, M::RUN_FORWARD, Run)
        .cycle(
            peace,
            M::TURN_RIGHT,
            Entry::from(Turn)
                .with_omega(turning)
                .with_flags(EntryFlags::FROM_DEFAULT_ONLY),
        )
        .cycle(peace, M::FALLING, Fall)
        .cycle(peace, M::SITTING, Sit)
        .cycle(peace, M::DEAD, Die.held(7))
        .modifier(M::NONE, M::TURN_RIGHT, Entry::new([]).with_omega(turning))
        .link(peace, M::READY, M::RUN_FORWARD, Start)
        .link(peace, M::RUN_FORWARD, M::READY, Stop)
        .link(peace, M::NONE, M::SITTING, SitDown)
        .link(peace, M::READY, M::DEAD, Die)
        .link(peace, M::READY, M::WAVE, Wave)
        .link(peace, M::NONE, M::ATTACK_HIGH_1, Attack)
        .link(peace, M::READY, M::MAGIC_POWER_UP_01, WindUp)
        .link(peace, M::READY, M::CHEER, TwoParts)
        .style(bow, M::READY)
        .cycle(bow, M::READY, Idle)
        .cycle(bow, M::AIM_LEVEL, Aim);
    let door = TableBuilder::new(DOOR, peace)
        .style(peace, M::OFF)
        .cycle(peace, M::OFF, Swing.held(0))
        .cycle(peace, M::ON, Swing.held(7))
        .link(peace, M::OFF, M::ON, Swing)
        .link(peace, M::ON, M::OFF, Swing.at(-32.0));
    let setup = |id, parts| SetupBuilder::new(id, vec![MeshId(0x0100_0001); parts]);
    let chest = setup(CHEST, 1)
        .placement(0, |_| Vec3::ZERO)
        .placement(101, |_| Vec3::new(101.0, 0.0, 0.0));
    let setups = [
        setup(MODEL, 4)
            .size(2.0, 0.5)
            .holding_location(1, 2, Vec3::ZERO)
            .default_table(CREATURE),
        setup(FLAG, 4).default_animation(Flutter.id()),
        chest,
    ];
    let tables = [creature, door].map(|table| table.build().into());
    let records = tables
        .into_iter()
        .chain(setups.map(|setup| setup.build().into()));
    records.chain(TAKES.map(Take::record)).collect()
}

pub(crate) fn record(id: u32) -> Record {
    records()
        .into_iter()
        .find(|record| record.id() == id)
        .unwrap()
}

pub(crate) fn library() -> Library {
    let mut library = Library::new();
    for record in records() {
        library.add(record).unwrap();
    }
    library
}

/// The records as a file, in which `id` has these bytes or is absent.
pub(crate) fn file_with(id: u32, bytes: Option<Vec<u8>>) -> Dat<Vec<u8>> {
    let others = records().into_iter().filter(|record| record.id() != id);
    let others = others.map(|record| (record.id(), record.to_bytes().unwrap()));
    Dat::new(acmotion::dat::to_bytes(others.chain(bytes.map(|bytes| (id, bytes)))).unwrap())
        .unwrap()
}
