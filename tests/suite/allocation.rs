//! Playing allocates nothing.

use acmotion::{
    Dat, Event, Events, Library, MotionCommand as M, MotionState, Movement, ObjectId, Position,
    Sampling, Spawn, TableId, Transform, World,
};

#[test]
fn steps_states_and_poses_allocate_nothing() {
    let dat = Dat::new(include_bytes!("../../dat-fixtures/portal.dat")).unwrap();
    let mut library = Library::new();
    let body = library
        .load(&dat, Some(TableId(0x0900_0001)), None)
        .unwrap();
    let (mut world, mut events, id) = (World::new(library), Events::with_capacity(16), ObjectId(1));
    world
        .spawn(
            body,
            Spawn::creature().with_id(id),
            Position::default(),
            &mut events,
        )
        .unwrap();
    let gaits = [
        (M::WALK_FORWARD, 1.0, M::NONE),
        (M::RUN_FORWARD, 2.0, M::TURN_RIGHT),
        (M::WALK_FORWARD, -0.65, M::NONE),
        (M::READY, 1.0, M::TURN_RIGHT),
    ];
    let states: [Movement; 4] = gaits.map(|(forward, forward_speed, turn)| {
        MotionState {
            forward,
            forward_speed,
            turn,
            ..MotionState::default()
        }
        .into()
    });

    let (mut hooks, mut parts) = (0, [Transform::IDENTITY; 4]);
    let heap = allocation_counter::measure(|| {
        for state in &states {
            world.obey(id, state, &mut events).unwrap();
            for _ in 0..90 {
                world.step(1.0 / 30.0, &mut events).unwrap();
                hooks += events
                    .drain()
                    .filter(|(_, event)| matches!(event, Event::Hook { .. }))
                    .count();
                let pose = world.actor(id).unwrap().pose_ahead(0.01, Sampling::Smooth);
                assert_eq!(pose.transforms(Transform::IDENTITY, &mut parts), 4);
            }
        }
    });
    assert!(hooks > 10, "only {hooks} hooks fired");
    assert_eq!(heap.count_total, 0);
}

#[test]
fn scripts_ramps_and_held_objects_allocate_nothing_once_warm() {
    use acmotion::records::{Ramp, ScriptBuilder};
    use acmotion::{Description, HookPayload, ScriptId, SetupId, Update};

    let dat = Dat::new(include_bytes!("../../dat-fixtures/portal.dat")).unwrap();
    let (id, ramp) = (
        ScriptId(0x3300_0001),
        Ramp {
            start: 0.0,
            end: 0.5,
            seconds: 0.2,
        },
    );
    let script = ScriptBuilder::new(id)
        .hook(
            0.0,
            HookPayload::Scale {
                end: 2.0,
                seconds: 0.2,
            },
        )
        .hook(0.0, HookPayload::TransparentPart { part: 3, ramp })
        .hook(0.1, HookPayload::DefaultScriptPart { part: 2 })
        .hook(0.3, HookPayload::Transparent { ramp })
        .hook(
            0.3,
            HookPayload::Scale {
                end: 1.0,
                seconds: 0.0,
            },
        )
        .hook(
            0.3,
            HookPayload::CallPES {
                script: id.0,
                pause: 0.1,
            },
        );
    let (mut world, mut events) = (World::default(), Events::new());
    world.library_mut().add(script.build()).unwrap();
    for number in 1..=3 {
        let description = Description {
            table: Some(TableId(0x0900_0001)),
            setup: Some(SetupId(0x0200_0001)),
            position: Some(Position::default()),
            parent: (number > 1).then_some(ObjectId(number - 1)),
            location: 1,
            ..Description::default()
        };
        world.receive(
            ObjectId(number),
            &Update::Create(description.into()),
            &mut events,
        );
        world.load_waiting(&dat, &mut events).unwrap();
    }
    world.receive(ObjectId(1), &Update::PlayScript { script: id }, &mut events);

    let mut play = || {
        let step = |_| {
            world.step(1.0 / 30.0, &mut events).unwrap();
            events
                .drain()
                .filter(|(_, event)| matches!(event, Event::ScriptHook { .. }))
                .count()
        };
        (0..300).map(step).sum::<usize>()
    };
    play();
    let heap = allocation_counter::measure(|| assert!(play() > 100));
    assert_eq!(
        (heap.count_total, world.holder(ObjectId(3))),
        (0, Some(ObjectId(2)))
    );
}

#[test]
fn bodies_on_terrain_allocate_nothing() {
    let dat = Dat::new(demo::dat()).unwrap();
    let (mut world, mut events) = (World::default(), Events::with_capacity(64));
    let body = world
        .library_mut()
        .load(&dat, Some(demo::MANNEQUIN_TABLE), None)
        .unwrap();
    let (id, origin) = (ObjectId(1), [40.0, 40.0, 0.0].into());
    let start = Position {
        cell: 0xA9B4_0001,
        origin,
        ..Position::default()
    };
    world
        .spawn(body, Spawn::creature().with_id(id), start, &mut events)
        .unwrap();
    let circling = MotionState {
        forward: M::RUN_FORWARD,
        turn: M::TURN_RIGHT,
        turn_speed: 0.2,
        ..MotionState::default()
    };
    world.obey(id, &circling.into(), &mut events).unwrap();

    let mut lap = || {
        let mut landings = 0;
        world
            .throw(id, [0.0, 0.0, 3.0].into(), [0.0; 3].into())
            .unwrap();
        for _ in 0..320 {
            world.load_waiting(&dat, &mut events).unwrap();
            world.step(1.0 / 30.0, &mut events).unwrap();
            landings += events
                .drain()
                .filter(|(_, event)| matches!(event, Event::Struck { .. }))
                .count();
        }
        assert!(landings > 0);
    };
    // The first laps find that the bundle lacks the landblocks around.
    (0..2).for_each(|_| lap());
    assert_eq!(allocation_counter::measure(lap).count_total, 0);
}
