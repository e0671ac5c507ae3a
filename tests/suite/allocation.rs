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
