//! Keys that belong to the client, whatever becomes of its player's object.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::records::{self, Take};
use crate::stage::*;

const AHEAD: M = M::WALK_FORWARD;

fn hold_forward_at_a_run(stage: &mut Stage) {
    stage.key(Input::SetAbilities(Abilities::from_skills(200, 0, 0.0)));
    stage.key(Input::HoldRun(true));
    stage.key(Input::Press(AHEAD.into()));
}

#[track_caller]
fn assert_runs(stage: &mut Stage, id: ObjectId) {
    stage.run(16);
    assert_eq!(
        (stage.showing(id).0, stage.actor(id).state().forward_speed),
        (Take::Run, 2.375)
    );
}

#[test]
fn k4_keys_and_abilities_can_come_before_the_player_is_named_or_loaded() {
    let mut stage = Stage::of(Library::new());
    hold_forward_at_a_run(&mut stage);
    stage.key(Input::Press(M::TURN_LEFT.into()));
    stage.send(A, Update::Player);
    stage.create(A, creature(at(0.0, 0.0)));
    stage.key(Input::Release(M::TURN_LEFT));
    let jump = stage
        .world
        .player_input(Input::ChargeJump, &mut stage.events);
    assert_eq!(jump, Err(MotionError::UnknownObject));

    stage
        .world
        .load_waiting(&records::file_with(0, None), &mut stage.events)
        .unwrap();
    assert_runs(&mut stage, A);
    assert_eq!(stage.heading(A), 0.0);
}

#[test]
fn k22_a_player_that_is_redescribed_runs_on() {
    for autonomous in [false, true] {
        let mut stage = Stage::with_player();
        hold_forward_at_a_run(&mut stage);
        let movement = Some(state(M::READY).into());
        stage.send(
            A,
            Update::Recreate(
                Description {
                    movement,
                    autonomous,
                    ..creature(at(0.0, 4.0))
                }
                .into(),
            ),
        );
        assert_runs(&mut stage, A);
        stage.key(Input::Release(AHEAD));
        assert_eq!(stage.actor(A).state().forward, M::READY);
    }
}

#[test]
fn k23_the_next_character_has_the_abilities_and_working_keys() {
    let mut stage = Stage::with_player();
    hold_forward_at_a_run(&mut stage);
    stage.key(Input::LogOff);
    stage.world.remove(A, &mut stage.events);
    stage.send(B, Update::Player);
    stage.create(B, creature(at(0.0, 0.0)));
    stage.key(Input::HoldRun(true));
    stage.key(Input::Press(AHEAD.into()));
    assert_runs(&mut stage, B);
}

const KEYS: [M; 4] = [AHEAD, M::WALK_BACKWARDS, M::TURN_RIGHT, M::TURN_LEFT];

#[derive(Clone, Copy, Debug)]
enum Happening {
    Key(Input),
    Stance(M),
    Gesture,
    TurnTo(f32),
    Death,
    Teleport,
    Redescribed,
    Wait(usize),
}

fn happening() -> impl Strategy<Value = Happening> {
    let key = || prop::sample::select(&KEYS[..]);
    let others = [
        Input::AutoRun,
        Input::LoseFocus,
        Input::Escape,
        Input::Cast,
        Input::Press(M::WAVE.into()),
        Input::Jump(0.5),
    ];
    prop_oneof![
        5 => key().prop_map(|key| Happening::Key(Input::Press(key.into()))),
        4 => key().prop_map(|key| Happening::Key(Input::Release(key))),
        1 => any::<bool>().prop_map(|down| Happening::Key(Input::HoldRun(down))),
        3 => prop::sample::select(others.to_vec()).prop_map(Happening::Key),
        1 => Just(Happening::Stance(M::NON_COMBAT)),
        1 => Just(Happening::Gesture),
        1 => (0.0..360.0_f32).prop_map(Happening::TurnTo),
        1 => Just(Happening::Death),
        1 => Just(Happening::Teleport),
        1 => Just(Happening::Redescribed),
        4 => (1..40_usize).prop_map(Happening::Wait),
    ]
}

/// Which way the player really goes and turns in a second: -1, 0 or 1.
fn drift(stage: &mut Stage) -> [i8; 2] {
    stage.run(32);
    let (mut ahead, mut right) = (0.0, 0.0);
    for _ in 0..8 {
        let from = stage.world.position(A).unwrap();
        stage.run(1);
        let to = stage.world.position(A).unwrap();
        ahead += (from.rotation.conjugate() * from.location().offset_to(to.location())).y;
        right += (to.rotation.heading() - from.rotation.heading() + 540.0) % 360.0 - 180.0;
    }
    [ahead, right].map(|total: f32| {
        if total.abs() < 0.01 {
            0
        } else {
            total.signum() as i8
        }
    })
}

/// The same by the keys that count.
fn asked(controls: Controls) -> [i8; 2] {
    let way = |axis: &[M]| {
        let newest = controls.counted_keys().rfind(|key| axis.contains(key));
        newest.map_or(0, |key| if key == axis[0] { 1 } else { -1 })
    };
    [
        if controls.is_auto_running() {
            1
        } else {
            way(&KEYS[..2])
        },
        way(&KEYS[2..]),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..Config::default() })]

    #[test]
    fn k16_once_all_is_quiet_the_player_does_what_its_counted_keys_say(story in prop::collection::vec(happening(), 1..40)) {
        let mut stage = Stage::with_player();
        let (mut down, mut teleports, mut stamp) = (Vec::new(), 0, 0);
        for happening in story {
            match happening {
                Happening::Key(input) => {
                    let _ = stage.world.player_input(input, &mut stage.events);
                    match input {
                        Input::Press(key) => down.push(key.command),
                        Input::Release(key) => down.retain(|&other| other != key),
                        Input::LoseFocus => down.clear(),
                        _ => {}
                    }
                }
                Happening::Stance(style) => drop(stage.tell(A, MotionState { style, ..state(M::READY) })),
                Happening::Gesture => {
                    let mut gesture = actions(M::READY, &[M::MAGIC_POWER_UP_01]);
                    stamp += 1;
                    gesture.actions[0].stamp = stamp;
                    stage.tell(A, gesture);
                }
                Happening::TurnTo(desired_heading) => {
                    let params = MoveParams { desired_heading, ..MoveParams::default() };
                    stage.tell(A, order(MovementKind::TurnToHeading { params }));
                }
                Happening::Death => drop(stage.tell(A, state(M::DEAD))),
                Happening::Teleport => {
                    teleports += 1;
                    stage.correct(A, at(90.0, 90.0), teleports);
                }
                Happening::Redescribed => drop(stage.send(A, Update::Recreate(creature(at(90.0, 90.0)).into()))),
                Happening::Wait(steps) => stage.run(steps),
            }
        }

        if stage.actor(A).state().forward == M::DEAD {
            stage.tell(A, state(M::READY));
        }
        stage.run(32 * 14);

        let controls = stage.actor(A).controls();
        prop_assert!(controls.counted_keys().all(|key| down.contains(&key)));
        prop_assert_eq!(drift(&mut stage), asked(controls));
        stage.key(Input::Release(M::WALK_BACKWARDS));
        stage.key(Input::Press(M::WALK_BACKWARDS.into()));
        prop_assert_eq!(drift(&mut stage), [-1, asked(controls)[1]]);
    }
}
