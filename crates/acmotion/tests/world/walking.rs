//! A bot's walk.

use crate::stage::*;

/// Steps until the walk ends, and says how.
fn outcome(stage: &mut Stage, seconds: f32) -> WalkOutcome {
    for _ in 0..3000 {
        let mut endings = stage.events.drain().filter_map(|(_, event)| match event {
            Event::WalkEnded { outcome } => Some(outcome),
            _ => None,
        });
        if let Some(outcome) = endings.next() {
            return outcome;
        }
        drop(endings);
        stage.world.step(seconds, &mut stage.events).unwrap();
    }
    panic!("the walk never ends");
}

fn walker(to: impl Into<Destination>) -> Stage {
    let mut stage = Stage::with_player();
    stage.world.place(A, at(90.0, 90.0)).unwrap();
    stage.create(B, creature(at(80.0, 70.0)));
    stage.sent();
    stage.world.walk_to(to, 0.5, &mut stage.events).unwrap();
    stage
}

#[test]
fn a_walk_arrives_from_any_side_at_any_gait_and_frame_rate_whatever_the_goals_height() {
    for (turn, metres) in (0..24).zip([0.7, 2.0, 9.0, 40.0].into_iter().cycle()) {
        for (run, seconds) in [(false, STEP), (true, STEP), (true, 0.1)] {
            let offset = Quat::from_heading(turn as f32 * 47.0) * Vec3::new(0.0, metres, 1.2);
            let goal = at(90.0, 90.0).moved(offset.into()).location();
            let mut stage = walker(goal);
            stage.key(Input::HoldRun(run));
            assert_eq!(
                outcome(&mut stage, seconds),
                WalkOutcome::Arrived,
                "{goal:?} {run} {seconds}"
            );
            let gap = stage.world.position(A).unwrap().location().offset_to(goal);
            assert!(Vec3 { z: 0.0, ..gap }.length() <= 0.5);
            assert_eq!(stage.actor(A).state().forward, M::READY);
        }
    }
}

#[test]
fn the_server_is_told_a_few_keys_and_the_last_of_them_is_a_stop() {
    let mut stage = walker(B);
    stage.run(100);
    stage.key(Input::HoldRun(true));
    assert_eq!(outcome(&mut stage, STEP), WalkOutcome::Arrived);
    let sent = stage.sent_states();
    let keys: Vec<_> = sent
        .iter()
        .map(|sent| (sent.state.motion.forward, sent.state.motion.turn))
        .collect();
    assert_eq!(
        (keys[0], keys[keys.len() - 1]),
        ((M::READY, M::TURN_LEFT), (M::READY, M::NONE))
    );
    assert!(
        keys.contains(&(M::WALK_FORWARD, M::NONE)) && keys.len() < 12,
        "{keys:?}"
    );
}

#[test]
fn a_walk_waits_for_a_gesture_and_outlasts_a_loss_of_focus() {
    let mut stage = walker(at(90.0, 100.0).location());
    stage.run(8);
    stage.tell(A, actions(M::READY, &[M::WAVE]));
    stage.key(Input::LoseFocus);
    stage.run(80);
    assert_eq!(
        stage.count(
            A,
            Event::Done {
                command: M::WAVE,
                success: true
            }
        ),
        1
    );
    assert_eq!(outcome(&mut stage, STEP), WalkOutcome::Arrived);
}

#[test]
fn a_key_an_order_a_teleport_death_or_a_lost_goal_cancels_a_walk() {
    let ends: [fn(&mut Stage); 5] = [
        |stage| stage.key(Input::Escape),
        |stage| _ = stage.tell(A, chase(B)),
        |stage| stage.correct(A, at(10.0, 10.0), 1),
        |stage| _ = stage.tell(A, state(M::DEAD)),
        |stage| _ = stage.send(B, Update::Delete { instance: 0 }),
    ];
    for end in ends {
        let mut stage = walker(B);
        stage.run(80);
        end(&mut stage);
        assert_eq!(outcome(&mut stage, STEP), WalkOutcome::Cancelled);
        assert_eq!(stage.actor(A).controls().keys_down().count(), 0);
    }
}

#[test]
fn a_walk_against_a_wall_is_stuck() {
    let mut stage = walker(at(90.0, 100.0).location());
    for _ in 0..32 * 8 {
        for wish in stage.world.begin_step(STEP, &mut stage.events).unwrap() {
            wish.to.origin.y = wish.to.origin.y.min(93.0);
        }
    }
    assert_eq!(
        stage.count(
            A,
            Event::WalkEnded {
                outcome: WalkOutcome::Stuck
            }
        ),
        1
    );
    assert_eq!(stage.actor(A).state().forward, M::READY);
}

#[test]
fn a_walk_continues_from_a_snapshot() {
    let mut stage = walker(B);
    stage.run(20);
    let mut twin = Stage::new();
    twin.world.restore(&stage.world.snapshot()).unwrap();
    assert_eq!(
        [outcome(&mut stage, STEP), outcome(&mut twin, STEP)],
        [WalkOutcome::Arrived; 2]
    );
    assert_eq!(twin.world.snapshot(), stage.world.snapshot());
}

#[test]
fn a_walk_that_cannot_begin_is_an_error() {
    let (mut stage, nowhere) = (Stage::with_player(), at(f32::NAN, 0.0).location());
    assert_eq!(
        stage.world.walk_to(B, 1.0, &mut stage.events),
        Err(MotionError::TargetNotFound)
    );
    assert_eq!(
        stage.world.walk_to(nowhere, 1.0, &mut stage.events),
        Err(MotionError::InvalidNumber)
    );
}

#[test]
fn a_walk_arrives_though_a_step_is_longer_than_it_must_come_near_or_mouse_look_is_on() {
    for turn in 0..12 {
        let mut stage = walker(at(90.0, 90.0).location());
        stage.events.clear();
        stage.key(Input::HoldRun(true));
        stage.key(Input::MouseLook(turn % 2 == 0));
        let offset = Quat::from_heading(turn as f32 * 31.0) * Vec3::new(0.0, 15.0, 0.0);
        let goal = at(90.0, 90.0).moved(offset.into()).location();
        stage.world.walk_to(goal, 0.05, &mut stage.events).unwrap();
        assert_eq!(outcome(&mut stage, 0.2), WalkOutcome::Arrived, "{turn}");
    }
}
