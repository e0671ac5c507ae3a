//! What an actor is waiting on, and what is in its way.

use super::*;

#[track_caller]
fn problem(stage: &Stage) -> (ProblemKind, String) {
    let problem = only(stage.status().problems);
    (problem.kind, problem.reason)
}

#[test]
fn a_status_says_what_plays_and_how_long_each_request_has_left() {
    let mut stage = Stage::new(Spawn::creature());
    stage.start(M::WAVE, 1.0);
    stage.start(M::WALK_FORWARD, 2.0);
    stage.step(0.25);
    let expected = "\
0x00000001 is in NonCombat, WalkForward at speed 2.0
    playing action 0x03000001, frames 0-7 at 8.0 fps, at frame 2.00
    then link 0x03000001, frames 0-7 at 16.0 fps
    then cycle 0x03000001, frames 0-7 at 16.0 fps
    Wave completes in 0.750 s
    WalkForward completes in 1.250 s";
    assert_eq!(stage.status().to_string(), expected);
    assert_eq!(
        serde_json::to_value(stage.status()).unwrap()["waiting"][0]["command"],
        "Wave"
    );
}

#[test]
fn p22_a_link_at_rate_0_holds_up_everything_behind_it() {
    let mut stage = Stage::new(Spawn::creature());
    for command in [M::WAVE, M::BOW_DEEP, M::WAVE] {
        stage.start(command, 1.0);
    }
    let holds: Vec<_> = stage
        .status()
        .waiting
        .iter()
        .map(|wait| wait.holds)
        .collect();
    assert_eq!(
        holds,
        [
            None,
            Some(Hold::ZeroRate(ANIMATION)),
            Some(Hold::ZeroRate(ANIMATION))
        ]
    );
    let reason = "BowDeep: animation 0x03000001 is queued at rate 0, so it never finishes";
    assert_eq!(
        problem(&stage),
        (ProblemKind::NeverCompletes, reason.into())
    );
}

#[test]
fn p8_a_wait_for_a_missing_animation_names_it() {
    let mut stage = Stage::new(Spawn::creature());
    stage.start(M::CHEER, 1.0);
    let (kind, reason) = problem(&stage);
    assert_eq!(kind, ProblemKind::NeverCompletes);
    assert!(reason.ends_with("the table lacks 0x030000FF"), "{reason}");
}

#[test]
fn p32_an_actor_that_is_not_stepped_says_so() {
    for input in [
        Input::LeaveWorld,
        Input::SetPhysics(PhysicsState::FROZEN),
        Input::SetPhysics(PhysicsState::HIDDEN),
    ] {
        let mut stage = Stage::new(Spawn::creature());
        stage.apply(input);
        assert_eq!(problem(&stage).0, ProblemKind::NotStepped);
    }
    let mut stage = Stage::new(Spawn::creature());
    let far = Position {
        origin: Vec3::new(150.0, 0.0, 0.0),
        ..Position::default()
    };
    stage.spawn(Spawn::player().with_id(ObjectId(2)), far);
    stage.step(0.1);
    assert_eq!(
        problem(&stage),
        (
            ProblemKind::NotStepped,
            "it is too far from the player (P32)".into()
        )
    );
}

#[test]
fn i15_a_stance_taken_in_the_air_waits_for_the_ground() {
    let mut stage = Stage::new(Spawn::creature());
    stage.apply(Input::Contact(Contact::Air));
    stage.obey(state(M::MAGIC, M::WALK_FORWARD));
    let problems = stage.status().problems;
    assert!(
        problems
            .iter()
            .all(|problem| problem.kind == ProblemKind::WaitsForGround)
    );
    let reasons: Vec<_> = problems.iter().map(|problem| &problem.reason).collect();
    assert_eq!(
        reasons,
        [
            "Magic plays when the object lands (I15)",
            "WalkForward plays when the object lands (I15)"
        ]
    );
    stage.apply(Input::Contact(Contact::Ground));
    assert_eq!(stage.status().problems, []);
}

#[test]
fn i26_a_stance_or_a_motion_that_the_table_refused_is_still_held() {
    let mut stage = Stage::new(Spawn::creature());
    stage.obey(state(M::BOW_COMBAT, M::READY));
    let reason = "the interpreter holds BowCombat, but NonCombat is playing: \
        the table has no stance BowCombat, only NonCombat and Magic";
    assert_eq!(problem(&stage), (ProblemKind::StanceRefused, reason.into()));
    stage.obey(state(PEACE, M::RUN_FORWARD));
    assert_eq!(problem(&stage).0, ProblemKind::MotionRefused);
    stage.obey(MotionState {
        turn: M::TURN_RIGHT,
        ..MotionState::default()
    });
    assert_eq!(stage.status().problems, []);
}

#[test]
fn s13_a_cycle_that_was_slowed_to_0_is_reported_as_frozen() {
    let mut stage = Stage::new(Spawn::creature());
    stage.start(M::WALK_FORWARD, 1.0);
    stage.start(M::WALK_FORWARD, 0.0);
    assert_eq!(stage.status().problems, []);
    stage.start(M::WALK_FORWARD, 1.0);
    assert_eq!(problem(&stage).0, ProblemKind::FrozenCycle);
}
