//! A small world of the demonstration's records, and everything that can happen in it.

use acmotion::{MotionCommand as M, *};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

pub(super) const PLAYER: ObjectId = ObjectId(1);
pub(super) const CHASER: ObjectId = ObjectId(2);
pub(super) const DOOR: ObjectId = ObjectId(4);
pub(super) const STEP: f32 = 1.0 / 30.0;
const UNLOADED: TableId = TableId(0x0900_0099);

pub(super) fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// The demonstration's records, after `edit`.
pub(super) fn library_with(
    settings: Settings,
    edit: impl FnOnce(&mut Vec<records::Record>),
) -> Library {
    static RECORDS: std::sync::LazyLock<Vec<records::Record>> =
        std::sync::LazyLock::new(demo::records);
    let (mut library, mut records) = (Library::with_settings(settings), RECORDS.clone());
    edit(&mut records);
    for record in records {
        library.add(record).unwrap();
    }
    library
}

pub(super) fn library() -> Library {
    static LIBRARY: std::sync::LazyLock<Library> =
        std::sync::LazyLock::new(|| library_with(Settings::default(), |_| {}));
    LIBRARY.clone()
}

pub(super) fn at(x: f32, y: f32) -> Position {
    Position {
        cell: 0xA9B4_0001,
        origin: Vec3::new(x, y, 0.0),
        rotation: Quat::from_heading(x * 7.0),
    }
}

/// The player, two other mannequins and a door. Objects 5 and 6 come only by message.
pub(super) fn town(mut library: Library) -> World {
    let mannequin = library
        .body(Some(demo::MANNEQUIN_TABLE), Some(demo::MANNEQUIN_SETUP))
        .unwrap();
    let door = library
        .body(Some(demo::DOOR_TABLE), Some(demo::DOOR_SETUP))
        .unwrap();
    let mut world = World::new(library);
    let cast = [
        (mannequin.clone(), Spawn::player()),
        (mannequin.clone(), Spawn::creature()),
        (mannequin, Spawn::creature()),
        (door, Spawn::object()),
    ];
    for (id, (body, spawn)) in (1..).zip(cast) {
        let position = at(id as f32 * 4.0, 10.0);
        world
            .spawn(
                body,
                spawn.with_id(ObjectId(id)),
                position,
                &mut Events::new(),
            )
            .unwrap();
    }
    world
}

pub(super) fn chase(target: ObjectId) -> Input {
    Input::Move(
        Goal::Object(target),
        MoveParams {
            flags: MoveFlags::default() | MoveFlags::STICKY,
            ..MoveParams::default()
        },
    )
}

pub(super) fn create(table: TableId, position: Position) -> Update {
    Update::Create(Box::new(Description {
        table: Some(table),
        creature: true,
        position: Some(position),
        ..Description::default()
    }))
}

pub(super) fn motion_update(sequence: u16, movement: Movement) -> Update {
    Update::Motion(MotionUpdate {
        instance: 0,
        sequence,
        control: 0,
        autonomous: false,
        movement,
    })
}

pub(super) fn position_update(sequence: u16, position: Position) -> Update {
    Update::Position(PositionUpdate {
        sequence,
        position,
        contact: true,
        ..PositionUpdate::default()
    })
}

/// Something that a host does to a world.
#[derive(Clone, Debug)]
pub(super) enum Happening {
    Input(ObjectId, Input),
    Message(ObjectId, Update),
    Obey(ObjectId, Movement),
    BecomeDoor(ObjectId),
    Frames(f64, u8),
    BeginStep,
    EndStep,
}

impl Happening {
    /// Returns all that the host is told, as text, which tells -0 from 0.
    pub(super) fn befall(&self, world: &mut World) -> String {
        let events = &mut Events::new();
        let result = match self {
            Self::Input(id, input) => format!("{:?}", world.apply(*id, *input, events)),
            Self::Message(id, update) => format!("{:?}", world.receive(*id, update, events)),
            Self::Obey(id, movement) => format!("{:?}", world.obey(*id, movement, events)),
            Self::BecomeDoor(id) => {
                let body = world
                    .library_mut()
                    .body(Some(demo::DOOR_TABLE), None)
                    .unwrap();
                format!("{:?}", world.set_body(*id, body, events))
            }
            Self::Frames(seconds, count) => {
                format!(
                    "{:?}",
                    (0..*count).try_for_each(|_| world.update(*seconds, events))
                )
            }
            Self::BeginStep => format!("{:?}", world.begin_step(STEP, events)),
            Self::EndStep => format!("{:?}", world.end_step(events)),
        };
        let seen = |(actor, position): (&Actor, _)| {
            let shown = actor.playhead().frame(actor.sequencer().rig());
            (
                position,
                shown,
                *actor.state(),
                actor.move_status(),
                actor.stuck_to(),
            )
        };
        format!(
            "{result} {:?} {:?}",
            events.as_slice(),
            world.iter().map(seen).collect::<Vec<_>>()
        )
    }
}

fn id() -> impl Strategy<Value = ObjectId> + Clone {
    select(&[1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 6][..]).prop_map(ObjectId)
}

fn place() -> impl Strategy<Value = Position> {
    prop_oneof![9 => 0.0..20.0_f32, 1 => 100.0..150.0_f32].prop_map(|x| at(x, 10.0 + x % 3.0))
}

fn command() -> impl Strategy<Value = M> {
    const COMMANDS: &[M] = &[
        M::WALK_FORWARD,
        M::WALK_BACKWARDS,
        M::RUN_FORWARD,
        M::TURN_RIGHT,
        M::TURN_LEFT,
        M::SIDE_STEP_RIGHT,
        M::SIDE_STEP_LEFT,
        M::READY,
        M::WAVE,
        M::SITTING,
        M::HAND_COMBAT,
        M::NON_COMBAT,
        M::ON,
        M::OFF,
    ];
    select(COMMANDS)
}

fn input() -> impl Strategy<Value = Input> {
    const PLAIN: &[Input] = &[
        Input::StopCompletely,
        Input::HoldRun(true),
        Input::HoldRun(false),
        Input::TakeControl,
        Input::ChargeJump,
        Input::ReleaseJump(0.5),
        Input::Jump(1.0),
        Input::Jump(0.3),
        Input::Jump(f32::NAN),
        Input::Contact(Contact::Slope),
        Input::Contact(Contact::Ground),
        Input::EnterWorld(Contact::Ground),
        Input::LeaveWorld,
        Input::Teleport,
        Input::Exhaustion,
        Input::SetLocal(true),
        Input::SetLocal(false),
        Input::SetPhysics(PhysicsState::GRAVITY),
        Input::SetPhysics(PhysicsState::HIDDEN),
    ];
    let motion = || {
        (command(), -2.0..3.0_f32)
            .prop_map(|(command, speed)| Motion::new(command).with_speed(speed))
    };
    let go = |goal| Input::Move(goal, MoveParams::default());
    prop_oneof![
        4 => select(PLAIN),
        3 => command().prop_map(|command| Input::Press(command.into())),
        1 => command().prop_map(Input::Release),
        1 => motion().prop_map(Input::Start),
        1 => motion().prop_map(Input::StartInterpreted),
        1 => motion().prop_flat_map(|motion| select(vec![Input::Stop(motion), Input::StopInterpreted(motion)])),
        2 => id().prop_map(chase),
        1 => id().prop_map(Input::StickTo),
        1 => id().prop_map(move |id| go(Goal::Facing(id))),
        1 => place().prop_map(move |to| go(Goal::Position(to.location()))),
        1 => (0..900_u32).prop_map(|skill| Input::SetAbilities(Abilities::from_skills(skill, skill, 0.5))),
    ]
}

fn movement() -> impl Strategy<Value = Movement> {
    let state = (
        command(),
        -1.0..2.0_f32,
        command(),
        0..9_u16,
        proptest::option::of(id()),
    );
    let state = state.prop_map(|(forward, speed, action, stamp, sticky)| {
        let motion = MotionState {
            forward,
            forward_speed: speed,
            turn: M::TURN_RIGHT,
            ..MotionState::default()
        };
        let actions = vec![Action {
            command: action,
            speed,
            stamp,
            autonomous: false,
        }];
        ServerState {
            motion,
            actions,
            sticky,
            long_jump: false,
        }
        .into()
    });
    let pursuit = (id(), place()).prop_map(|(target, fallback)| Movement {
        style: M::NON_COMBAT,
        kind: MovementKind::MoveToObject {
            target,
            fallback: fallback.location(),
            params: MoveParams::default(),
            run_rate: 1.7,
        },
    });
    prop_oneof![state, pursuit]
}

fn update() -> impl Strategy<Value = Update> {
    let throw = |sequence| Update::Vector {
        instance: 0,
        sequence,
        velocity: Vec3::new(1.0, 0.5, 6.0),
        spin: Vec3::ZERO,
    };
    prop_oneof![
        4 => (1..60_u16, movement()).prop_map(|(sequence, movement)| motion_update(sequence, movement)),
        6 => (1..60_u16, place()).prop_map(|(sequence, to)| position_update(sequence, to)),
        2 => (1..60_u16).prop_map(throw),
        2 => (1..60_u16, id()).prop_map(|(sequence, holder)| Update::Parent(ParentUpdate { holder, location: 1, sequence, ..ParentUpdate::default() })),
        1 => (1..60_u16).prop_map(|sequence| Update::Pickup { instance: 0, sequence }),
        1 => Just(Update::PlayScript { script: ScriptId(0x3300_0001) }),
        2 => (select(&[demo::MANNEQUIN_TABLE, UNLOADED][..]), place()).prop_map(|(table, to)| create(table, to)),
        1 => select(vec![Update::Delete { instance: 0 }, Update::Delete { instance: 1 }, Update::Player]),
    ]
}

pub(super) fn story() -> impl Strategy<Value = Vec<Happening>> {
    let happening = prop_oneof![
        24 => (id(), input()).prop_map(|(id, input)| Happening::Input(id, input)),
        12 => (id(), update()).prop_map(|(id, update)| Happening::Message(id, update)),
        3 => (id(), movement()).prop_map(|(id, movement)| Happening::Obey(id, movement)),
        1 => id().prop_map(Happening::BecomeDoor),
        18 => (0.0..0.08, 1..20_u8).prop_map(|(seconds, count)| Happening::Frames(seconds, count)),
        2 => Just(Happening::BeginStep),
        2 => Just(Happening::EndStep),
    ];
    proptest::collection::vec(happening, 40..80)
}

/// A town with one of everything under way: a chase, a sticker, a glide, held keys, a flight, a
/// deferred message, a waiting object and a sleeping door.
pub(super) fn busy_town() -> World {
    use Happening::{Frames, Input as Tell, Message};
    let mut world = town(library());
    let (third, fifth, sixth) = (ObjectId(3), ObjectId(5), ObjectId(6));
    for happening in [
        Tell(PLAYER, Input::Press(M::WALK_FORWARD.into())),
        Tell(PLAYER, Input::Press(M::TURN_LEFT.into())),
        Message(fifth, create(demo::MANNEQUIN_TABLE, at(2.0, 2.0))),
        Message(sixth, create(UNLOADED, at(3.0, 3.0))),
        Message(sixth, motion_update(1, MotionState::default().into())),
        Tell(CHASER, chase(DOOR)),
        Frames(0.05, 20),
        Tell(third, Input::StickTo(PLAYER)),
        Message(fifth, position_update(1, at(9.0, 9.0))),
        Tell(PLAYER, Input::Jump(1.0)),
        Frames(0.02, 5),
    ] {
        happening.befall(&mut world);
    }
    let actor = |id| world.actor(id).unwrap();
    assert!(actor(CHASER).move_status().is_some() && actor(fifth).is_gliding());
    assert_eq!(
        (actor(third).stuck_to(), actor(PLAYER).contact()),
        (Some(PLAYER), Some(Contact::Air))
    );
    assert_eq!(world.needed_records(), [UNLOADED.0]);
    world
}

pub(super) fn strip_part_frames(animation: &mut records::Animation) {
    (animation.part_count, animation.part_frames) = (0, Vec::new());
}

/// The demonstration's records as a file, without what only drawing needs.
pub(super) fn timing_dat() -> Vec<u8> {
    let stored = demo::records().into_iter().filter_map(|mut record| {
        match &mut record {
            records::Record::Animation(animation) => strip_part_frames(animation),
            records::Record::Mesh(_) => return None,
            _ => {}
        }
        Some((record.id(), record.to_bytes().unwrap()))
    });
    dat::to_bytes(stored).unwrap()
}
