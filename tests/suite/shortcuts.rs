//! A path that exists for speed gives what the plain one does.

use acmotion::{
    Actor, Contact, Dat, EmptyScene, Events, Library, MotionCommand as M, MotionState,
    PhysicsState, Spawn, TableId,
};

/// A creature without gravity passes contact anywhere (I15), so one in the air makes the same
/// requests as one on the ground. Only the one on the ground takes them straight to the table.
#[test]
fn an_unhindered_change_of_state_equals_a_careful_one() {
    let dat = Dat::new(include_bytes!("../../dat-fixtures/portal.dat")).unwrap();
    let body = Library::new()
        .load(&dat, Some(TableId(0x0900_0001)), None)
        .unwrap();
    let mut spawn = Spawn::creature();
    spawn.physics = PhysicsState::empty();
    let actor = Actor::new(body, spawn);

    let [quick, careful] = [Contact::Ground, Contact::Air].map(|contact| {
        let (mut actor, mut events, mut seen) = (actor.clone(), Events::new(), Vec::new());
        actor.end_step(contact, &EmptyScene, &mut events);
        for n in 0..420 {
            let state = MotionState {
                style: [M::NON_COMBAT, M::MAGIC, M::BOW_COMBAT][n / 11 % 3],
                forward: [
                    M::READY,
                    M::WALK_FORWARD,
                    M::RUN_FORWARD,
                    M::WAVE_STATE,
                    M::WALK_FORWARD,
                ][n % 5],
                forward_speed: [1.0, 2.5, -0.65, 0.0, 1.0, 1e38, 1.5][n % 7],
                sidestep: [M::NONE, M::NONE, M::SIDE_STEP_RIGHT][n % 3],
                turn: [M::NONE, M::TURN_RIGHT][n / 2 % 2],
                ..MotionState::default()
            };
            actor.obey(&state.into(), &EmptyScene, &mut events).unwrap();
            let played = actor.sequencer();
            let (nodes, modifiers): (Vec<_>, Vec<_>) =
                (played.nodes().collect(), played.modifiers().collect());
            seen.push((
                nodes,
                modifiers,
                played.pending().to_vec(),
                played.frame(),
                played.omega(),
            ));
            actor
                .begin_step(0.1 * (n % 4) as f32, &EmptyScene, &mut events)
                .unwrap();
            actor.end_step(contact, &EmptyScene, &mut events);
        }
        (seen, events.as_slice().to_vec())
    });
    assert!(quick.1.len() > 1000, "only {} events", quick.1.len());
    assert_eq!(quick, careful);
}
