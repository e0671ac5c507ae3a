//! The game's files, made up: a person, a sword, an arrow, a door, a script and a ridge.

use std::io::Cursor;

use acmotion::dat::DatWriter;
use acmotion::records::{
    AnimationBuilder, Clip, Entry, LandblockBuilder, Record, Region, RegionBuilder, ScriptBuilder,
    SetupBuilder, TableBuilder,
};
use acmotion::{MotionCommand as M, *};

pub(crate) const PERSON: SetupId = SetupId(0x0200_0001);
pub(crate) const SWORD: SetupId = SetupId(0x0200_0002);
pub(crate) const ARROW: SetupId = SetupId(0x0200_0003);
pub(crate) const DOOR: SetupId = SetupId(0x0200_0004);
pub(crate) const PERSON_TABLE: TableId = TableId(0x0900_0001);
pub(crate) const DOOR_TABLE: TableId = TableId(0x0900_0002);
/// Makes an object swell, and then shrink again.
pub(crate) const SWELL: ScriptId = ScriptId(0x3300_0001);
pub(crate) const SKIN: MeshId = MeshId(0x0100_0001);
pub(crate) const ARMOUR: MeshId = MeshId(0x0100_0002);
pub(crate) const STEEL: MeshId = MeshId(0x0100_0003);

/// A person's animations. Part 0 is at its feet, part 1 is its hand, and part 2 is this many metres
/// up, which tells from a picture what is playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Take {
    Idle = 1,
    Run,
    Fall,
    Draw,
    Guard,
    Charge,
    Strike,
}

impl Take {
    pub(crate) const ALL: [Self; 7] = {
        use Take::*;
        [Idle, Run, Fall, Draw, Guard, Charge, Strike]
    };

    fn clip(self) -> Clip {
        Clip::whole(AnimationId(0x0300_0000 + self as u32), 30.0)
    }

    fn record(self) -> Record {
        let pose = |frame, part| match part {
            0 => Vec3::ZERO,
            1 => Vec3::new(0.4, frame as f32 / 50.0, 1.0),
            _ => Vec3::new(0.0, 0.0, f32::from(self as u8)),
        };
        let animation =
            AnimationBuilder::new(AnimationId(0x0300_0000 + self as u32), 3, 15).pose(pose);
        let animation = match self {
            Self::Run | Self::Charge => animation.root_motion(|_| Vec3::new(0.0, 4.0 / 30.0, 0.0)),
            Self::Strike => animation.hook(7, HookPayload::SoundTable { sound: 1 }),
            _ => animation,
        };
        animation.build().into()
    }
}

fn person() -> Record {
    let (peace, war) = (M::NON_COMBAT, M::SWORD_COMBAT);
    let turn = Entry::new([]).with_omega([0.0, 0.0, -1.5]);
    let mut table = TableBuilder::new(PERSON_TABLE, peace)
        .modifier(M::NONE, M::TURN_RIGHT, turn)
        .link(peace, M::READY, war, Take::Draw.clip())
        .link(war, M::READY, M::ATTACK_HIGH_1, Take::Strike.clip());
    for (style, idle, run) in [
        (peace, Take::Idle, Take::Run),
        (war, Take::Guard, Take::Charge),
    ] {
        table = table
            .style(style, M::READY)
            .cycle(style, M::READY, idle.clip())
            .cycle(style, M::WALK_FORWARD, run.clip())
            .cycle(style, M::RUN_FORWARD, run.clip())
            .cycle(style, M::FALLING, Take::Fall.clip());
    }
    table.build().into()
}

/// Its one part slides 1.4 m along x as it opens.
fn door() -> [Record; 3] {
    let (slide, style) = (AnimationId(0x0300_0020), M::NON_COMBAT);
    let animation = AnimationBuilder::new(slide, 1, 15)
        .pose(|frame, _| Vec3::new(frame as f32 / 10.0, 0.0, 0.0));
    let table = TableBuilder::new(DOOR_TABLE, style)
        .style(style, M::OFF)
        .cycle(style, M::OFF, Clip::new(slide, 0, 0, 0.0))
        .cycle(style, M::ON, Clip::new(slide, 14, 14, 0.0))
        .link(style, M::OFF, M::ON, Clip::whole(slide, 30.0));
    let setup = SetupBuilder::new(DOOR, [STEEL]);
    [
        animation.build().into(),
        table.build().into(),
        setup.build().into(),
    ]
}

fn records() -> Vec<Record> {
    let thing = |id| SetupBuilder::new(id, [STEEL]).placement(0, |_| Vec3::ZERO);
    let model = SetupBuilder::new(PERSON, [SKIN; 3])
        .size(1.8, 0.5)
        .sphere([0.0, 0.0, 0.5], 0.5)
        .step_down(0.6)
        .holding_location(1, 1, Vec3::ZERO);
    let scale = |end| HookPayload::Scale { end, seconds: 0.5 };
    let swell = ScriptBuilder::new(SWELL)
        .hook(0.0, scale(1.5))
        .hook(1.0, scale(1.0));
    let setups = [model, thing(SWORD), thing(ARROW)].map(|setup| setup.build().into());
    let others = [person(), swell.build().into()];
    (Take::ALL
        .map(Take::record)
        .into_iter()
        .chain(setups)
        .chain(door())
        .chain(others))
    .collect()
}

/// A bundle in which each of these landblocks is level at z = 0, but for a ridge of 4 m along y = 168.
pub(crate) fn game_with(landblocks: impl IntoIterator<Item = LandblockId>) -> Dat<Vec<u8>> {
    let mut writer = DatWriter::new(Cursor::new(Vec::new())).unwrap();
    for record in records() {
        writer
            .add(record.id(), &record.to_bytes().unwrap())
            .unwrap();
    }
    let region = RegionBuilder::new("Mock").build();
    writer.add(Region::ID, &region.to_bytes().unwrap()).unwrap();
    let ridged = |id: LandblockId| {
        let land = LandblockBuilder::new(id).heights(|_, north| if north == 7 { 2 } else { 0 });
        (id.0, land.build().to_bytes().unwrap())
    };
    writer
        .add_landblocks(landblocks.into_iter().map(ridged))
        .unwrap();
    Dat::new(writer.finish().unwrap().into_inner()).unwrap()
}

/// A point of a landblock, facing north.
pub(crate) fn place(block: LandblockId, x: f32, y: f32) -> Position {
    let (cell, origin) = (block.0 & 0xFFFF_0001, Vec3::new(x, y, 0.0));
    Position {
        cell,
        origin,
        ..Position::default()
    }
    .in_own_cell()
}

pub(crate) fn thing(setup: SetupId, position: Option<Position>) -> Description {
    Description {
        setup: Some(setup),
        position,
        ..Description::default()
    }
}

pub(crate) fn person_at(position: Position) -> Description {
    Description {
        table: Some(PERSON_TABLE),
        creature: true,
        ..thing(PERSON, Some(position))
    }
}

/// An arrow that is shot northwards, from 1.5 m up.
pub(crate) fn arrow_from(mut position: Position) -> Description {
    position.origin.z += 1.5;
    Description {
        state: PhysicsState::from_bits_retain(0x2_0748),
        velocity: Vec3::new(0.0, 15.0, 3.0),
        elasticity: Some(0.0),
        ..thing(ARROW, Some(position))
    }
}
