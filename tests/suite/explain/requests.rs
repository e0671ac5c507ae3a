//! What became of each kind of request.

use super::*;

fn brief(told: &[Explanation]) -> Vec<String> {
    let brief = |e: &Explanation| {
        let command = e
            .command
            .map(|command| format!(" {command}"))
            .unwrap_or_default();
        format!("{}{command} {} {}", e.request, e.verdict, e.rule)
    };
    told.iter().map(brief).collect()
}

fn waving(stamp: u16) -> Movement {
    let actions = vec![Action {
        command: M::WAVE,
        speed: 1.0,
        stamp,
        autonomous: false,
    }];
    let state = ServerState {
        actions,
        ..ServerState::default()
    };
    Movement {
        style: PEACE,
        kind: MovementKind::State(state),
    }
}

#[test]
fn a_refusal_shows_each_lookup_and_where_the_motion_exists() {
    let mut stage = Stage::new(Spawn::creature());
    stage.start(M::MAGIC, 1.0);
    let wave = stage.start(M::WAVE, 1.0);
    assert_eq!(wave.error, Some(MotionError::TableRefused));
    let expected = "\
0x00000001 start Wave, from a request: refused (S10): Magic has no link from Ready to Wave; NonCombat has one
    in Magic, Ready
    cycle Ready in Magic: found
    link from Ready to Wave in Magic: missing
    link from anywhere to Wave in Magic: missing
    link from Ready to Ready in Magic: missing
    link from anywhere to Ready in Magic: missing
    link from Ready to Wave in Magic: missing
    link from anywhere to Wave in Magic: missing
    S10 Wave: no rule applies
    refused: the table has no way to do that from the current state";
    assert_eq!(format!("{wave:#}"), expected);
    assert_eq!(Some(&*wave.to_string()), expected.lines().next());
}

#[test]
fn a_packet_is_explained_by_what_it_changes() {
    let mut stage = Stage::new(Spawn::creature());
    let turning = MotionState {
        turn: M::TURN_RIGHT,
        ..state(PEACE, M::WALK_FORWARD)
    };
    assert_eq!(
        brief(&stage.obey(turning)),
        [
            "start WalkForward accepted S14",
            "start TurnRight accepted S17"
        ]
    );
    assert_eq!(
        brief(&stage.obey(turning)),
        ["message WalkForward unchanged I25"]
    );
    let faster = MotionState {
        forward_speed: 2.0,
        ..turning
    };
    assert_eq!(
        brief(&stage.obey(faster)),
        ["start WalkForward accepted S13"]
    );
    assert_eq!(
        brief(&stage.obey(MotionState {
            turn: M::NONE,
            ..faster
        })),
        ["stop TurnRight accepted S19"]
    );
    assert_eq!(
        brief(&stage.obey(state(M::MAGIC, M::READY))),
        ["start Magic accepted S11"]
    );
}

#[test]
fn a_request_of_the_hosts_own_is_explained_even_if_it_changes_nothing() {
    let mut stage = Stage::new(Spawn::creature());
    assert_eq!(stage.start(M::READY, 1.0).verdict, Verdict::Unchanged);
    assert_eq!(
        brief(&stage.apply(Input::Stop(M::TURN_RIGHT.into()))),
        ["stop TurnRight refused S19"]
    );
    assert_eq!(
        brief(&stage.apply(Input::StopCompletely)),
        ["stop all unchanged S20"]
    );
    stage.start(M::TURN_RIGHT, 1.0);
    assert_eq!(stage.start(M::READY, 1.0).rule, "S9");
}

#[test]
fn a_rule_that_bars_the_way_is_the_reason() {
    let mut stage = Stage::new(Spawn::creature());
    assert!(
        stage
            .start(M::SITTING, 1.0)
            .reason
            .contains("no link leads there from Ready")
    );
    let turn = stage.start(M::TURN_RIGHT, 1.0);
    assert_eq!(
        (turn.rule, &*turn.reason),
        ("S17", "the current cycle takes no modifiers")
    );
}

#[test]
fn an_accepted_request_says_why_it_may_look_wrong() {
    let reason = |setup: &[(M, f32)], command| {
        let mut stage = Stage::new(Spawn::creature());
        for &(command, speed) in setup {
            stage.start(command, speed);
        }
        let told = stage.start(command, 1.0);
        assert_eq!(told.verdict, Verdict::Accepted);
        told.reason
    };
    let walk = (M::WALK_FORWARD, 1.0);
    assert!(reason(&[], M::CHEER).contains("0x030000FF is not loaded"));
    assert!(reason(&[], M::BOW_DEEP).contains("has the rate 0"));
    assert!(reason(&[(M::MAGIC, 1.0)], M::WALK_FORWARD).contains("borrows NonCombat's"));
    assert!(reason(&[walk, (M::READY, 1.0)], M::WALK_FORWARD).contains("trimmed"));
    assert!(
        reason(&[(M::WALK_FORWARD, -1.0)], M::WAVE)
            .contains("the link from WalkForward to Ready plays in its place")
    );
    assert_eq!(
        reason(&[walk], M::WAVE),
        "plays through the stance's default"
    );
}

#[test]
fn requests_that_never_reach_the_table_are_explained() {
    let mut stage = Stage::new(Spawn::player());
    stage.start(M::MAGIC, 1.0);
    let sit = only(stage.apply(Input::Start(M::SITTING.into())));
    assert_eq!(
        (sit.rule, sit.error, sit.steps.len()),
        ("I19", Some(MotionError::SitInCombat), 0)
    );
    assert_eq!(
        stage.start(M::WAVE, f32::NAN).reason,
        "the speed is not finite"
    );

    let mut stage = Stage::new(Spawn::player());
    stage.start(M::SITTING, 1.0);
    let jump = only(stage.apply(Input::Jump(0.5)));
    assert_eq!(
        (jump.request, &*jump.reason),
        (Request::Jump, "cannot jump during Sitting")
    );
}

#[test]
fn leaving_the_ground_cancels_an_action_and_defers_a_walk() {
    let mut stage = Stage::new(Spawn::creature());
    stage.start(M::WAVE, 1.0);
    let told = stage.apply(Input::Contact(Contact::Air));
    assert_eq!(
        brief(&told),
        [
            "start Wave cancelled S26",
            "start Ready deferred I25",
            "start Falling accepted S14"
        ]
    );
    assert_eq!(told[0].cause, "leaving the ground");
    assert_eq!(
        stage.start(M::WAVE, 1.0).error,
        Some(MotionError::NotOnGround)
    );
    assert_eq!(
        brief(&[stage.start(M::WALK_FORWARD, 1.0)]),
        ["start WalkForward deferred I15"]
    );
    let landing = only(stage.apply(Input::Contact(Contact::Ground)));
    assert_eq!(
        (landing.cause, landing.command),
        ("landing", Some(M::WALK_FORWARD))
    );
}

#[test]
fn i40_a_spent_stamp_is_explained() {
    let mut stage = Stage::new(Spawn::creature());
    assert_eq!(brief(&stage.obey(waving(1))), ["start Wave accepted S15"]);
    assert_eq!(brief(&stage.obey(waving(1))), ["start Wave ignored I40"]);
}

#[test]
fn i36_a_dropped_or_deferred_packet_says_why() {
    let mut stage = Stage::new(Spawn::creature());
    let mut receive = |id, instance, sequence| {
        let update = MotionUpdate {
            instance,
            sequence,
            control: 0,
            autonomous: false,
            movement: waving(sequence),
        };
        stage
            .world
            .receive(id, &Update::Motion(update), &mut stage.events);
        only(stage.told())
    };
    assert_eq!(receive(ME, 0, 5).verdict, Verdict::Accepted);
    let stale = receive(ME, 0, 4);
    assert_eq!(
        (stale.verdict, stale.command),
        (Verdict::Ignored, Some(M::WAVE))
    );
    assert!(
        stale
            .reason
            .ends_with("(its movement number is 4, and the object's is 5)")
    );
    assert!(
        receive(ME, 1, 6)
            .reason
            .contains("its instance number is 1")
    );
    let early = receive(ObjectId(9), 0, 1);
    assert_eq!(
        (early.object, early.verdict),
        (ObjectId(9), Verdict::Deferred)
    );
}

#[test]
fn d7_names_follow_the_rigs_numbering() {
    let old = Numbering::September2013;
    let mut stage = Stage::with(Settings::default().with_numbering(old), Spawn::creature());
    let told = stage.start(old.parse("AFKState").unwrap(), 1.0);
    assert_eq!(
        told.reason,
        "NonCombat has no cycle for AFKState; no stance has one"
    );
    assert!(
        told.lines()
            .any(|line| line == "cycle AFKState in NonCombat: missing")
    );
    assert_eq!(serde_json::to_value(&told).unwrap()["command"], "AFKState");
}

#[test]
fn explaining_changes_nothing_and_is_off_until_asked_for() {
    let play = |explaining| {
        let mut stage = Stage::new(Spawn::player());
        stage.events = Events::new();
        if explaining {
            stage.events.set_explaining(true);
        }
        let mut told = 0;
        for command in [M::WALK_FORWARD, M::TURN_LEFT, M::WAVE, M::MAGIC, M::CHEER] {
            told += stage.apply(Input::Press(command.into())).len();
            stage.step(0.4);
        }
        assert_eq!(told > 0, explaining);
        (
            stage.events.as_slice().to_vec(),
            stage.status(),
            stage.world.position(ME),
        )
    };
    assert_eq!(play(true), play(false));
}

#[test]
fn a_move_or_a_stick_to_an_unknown_object_is_refused() {
    let mut stage = Stage::new(Spawn::creature());
    let nobody = ObjectId(9);
    let moves = [Goal::Object(nobody), Goal::Facing(nobody)]
        .map(|goal| (Input::Move(goal, MoveParams::default()), "M9"));
    for (input, rule) in moves.into_iter().chain([(Input::StickTo(nobody), "M25")]) {
        let result = stage.world.apply(ME, input, &mut stage.events);
        assert_eq!(result, Err(MotionError::TargetNotFound));
        assert_eq!(brief(&stage.told()), [format!("move refused {rule}")]);
    }
}

#[test]
fn i47_a_refused_charge_cites_its_own_rule() {
    let mut stage = Stage::new(Spawn::player());
    stage.start(M::SITTING, 1.0);
    let sitting = only(stage.apply(Input::ChargeJump));
    assert_eq!(
        (sitting.rule, &*sitting.reason),
        ("I47", "cannot charge a jump during Sitting")
    );
    let stranger = only(Stage::new(Spawn::creature()).apply(Input::ChargeJump));
    assert_eq!(
        (stranger.rule, stranger.error),
        ("I47", Some(MotionError::CannotJump))
    );
}

#[test]
fn a_message_is_explained_as_refused_just_where_its_events_say_so() {
    let mut refusals = 0;
    for (style, forward) in [
        (PEACE, M::INVALID),
        (M::INVALID, M::READY),
        (M::MAGIC, M::FALLEN),
        (PEACE, M::WALK_FORWARD),
    ] {
        let mut stage = Stage::new(Spawn::creature());
        stage
            .world
            .obey(ME, &state(style, forward).into(), &mut stage.events)
            .unwrap();
        let raised = stage
            .events
            .as_slice()
            .iter()
            .filter_map(|(_, event)| match *event {
                Event::Refused { command, error } => Some((Some(command), Some(error))),
                _ => None,
            });
        let raised: Vec<_> = raised.collect();
        let told = stage
            .told()
            .into_iter()
            .filter(|told| told.verdict == Verdict::Refused);
        assert_eq!(
            told.map(|told| (told.command, told.error))
                .collect::<Vec<_>>(),
            raised
        );
        refusals += raised.len();
    }
    assert_eq!(refusals, 3);
}
