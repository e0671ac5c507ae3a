//! The local player's keys (I23).

use Event::SendState;

use crate::harness::*;

const AHEAD: C = C::WALK_FORWARD;
const LEFT: C = C::TURN_LEFT;
const RIGHT: C = C::TURN_RIGHT;
const REST: [C; 3] = [C::READY, C::NONE, C::NONE];

fn axes(state: MotionState) -> [C; 3] {
    [state.forward, state.sidestep, state.turn]
}

fn held(a: &Actor) -> [C; 3] {
    axes(a.outgoing().state.motion)
}

#[track_caller]
fn assert_at_rest(a: &Actor) {
    assert_eq!(
        (held(a), axes(a.state()), a.playing()),
        (REST, REST, C::READY)
    );
}

#[test]
fn i23_of_opposite_keys_the_newest_wins_and_its_release_restores_the_other() {
    let pairs = [
        (AHEAD, C::WALK_BACKWARDS),
        (C::SIDE_STEP_LEFT, C::SIDE_STEP_RIGHT),
        (RIGHT, LEFT),
    ];
    for (slot, (older, newer)) in pairs.into_iter().enumerate() {
        let mut a = player();
        let alone = a.press(older).state();
        assert_eq!(held(a.press(newer))[slot], newer);
        assert_eq!(held(a.release(newer))[slot], older);
        assert_eq!((a.state(), a.count(SendState)), (alone, 1));
        assert!(a.press(newer).release(older).log.is_quiet());
        assert_at_rest(a.release(newer));
        assert_eq!(a.count(SendState), 1);
    }
}

#[test]
fn i23_axes_are_independent() {
    let mut a = player();
    a.press(AHEAD).press(C::SIDE_STEP_LEFT).press(LEFT);
    assert_eq!(held(&a), [AHEAD, C::SIDE_STEP_LEFT, LEFT]);
    assert_eq!(held(a.release(C::SIDE_STEP_LEFT)), [AHEAD, C::NONE, LEFT]);
    assert_eq!(a.release(AHEAD).playing(), RIGHT);
}

#[test]
fn i23_repeats_and_stray_releases_change_nothing() {
    for key in [AHEAD, C::SIDE_STEP_LEFT, LEFT] {
        let mut a = player();
        assert!(a.press(key).press(key).log.is_quiet());
        assert!(a.release(RIGHT).log.is_quiet());
        assert!(a.release(C::SITTING).log.is_quiet());
        assert_at_rest(a.release(key));
    }
}

#[test]
fn i22_i23_the_run_key_changes_held_keys_and_they_still_release() {
    let mut a = player();
    a.press(AHEAD).press(LEFT).apply(Input::HoldRun(true));
    assert_eq!(
        (a.playing(), a.state().turn_speed, a.count(SendState)),
        (C::RUN_FORWARD, -1.5, 1)
    );
    assert_eq!(
        (held(&a)[0], a.outgoing().state.hold_key),
        (AHEAD, HoldKey::Run)
    );
    assert!(!a.apply(Input::HoldRun(true)).saw(SendState));
    assert_at_rest(a.release(LEFT).release(AHEAD));
}

#[test]
fn i23_auto_run_carries_its_own_key() {
    let auto_run = with(Key::from(AHEAD), |key| key.hold = HoldKey::Run);
    for key in [auto_run, C::RUN_FORWARD.into()] {
        let mut a = player();
        assert_eq!(a.press(AHEAD).press(key).sent(), "start RunForward 2.375");
        let raw = a.outgoing().state;
        assert_eq!(
            (raw.hold_key, raw.forward_hold),
            (HoldKey::None, HoldKey::Run)
        );
        assert_at_rest(a.release(key.command));
    }
}

#[test]
fn i23_an_action_stops_the_player_and_only_an_accepted_one_takes_a_stamp() {
    let mut a = player();
    assert_eq!(
        a.press(AHEAD).press(C::WAVE).sent(),
        "stop all, start Wave 1"
    );
    assert_eq!((held(&a), a.count(SendState)), (REST, 1));
    assert_eq!(
        a.attempt(Input::Press(C::BOW_DEEP.into())),
        Err(MotionError::TableRefused)
    );
    assert!(!a.saw(SendState));
    assert_eq!(a.press(C::WAVE).count(SendState), 1);
    let listed = a.outgoing().actions;
    let stamps: Vec<_> = listed.iter().map(|a| (a.stamp, a.autonomous)).collect();
    assert_eq!(stamps, [(1, true), (2, true)]);
    assert!(!a.until(|a| a.outgoing().actions.is_empty()).saw(SendState));
    assert_eq!(a.press(AHEAD).playing(), AHEAD);
}

#[test]
fn i23_action_stamps_wrap_at_fifteen_bits() {
    // Entering the world flushes each action, which is quicker than playing it.
    let mut a = Actor::new(
        door_rig(C::NON_COMBAT),
        with(Spawn::player(), |s| s.creature = false),
    );
    for _ in 0..0x7FFE {
        let _ =
            a.me.apply(Input::Press(C::WAVE.into()), &EmptyScene, &mut ());
        let _ =
            a.me.apply(Input::EnterWorld(Contact::Ground), &EmptyScene, &mut ());
    }
    let listed = a.press(C::WAVE).press(C::WAVE).outgoing().actions;
    assert_eq!([listed[0].stamp, listed[1].stamp], [0x7FFF, 0]);
}

#[test]
fn i23_i36_the_players_emote_plays_once_despite_its_echo() {
    let mut a = player();
    let echo = with(listing(&[]), |s| {
        s.actions = a.press(C::WAVE).outgoing().actions
    });
    a.receive(Update::Motion(with(packet(1, 0, echo.clone()), |p| {
        p.autonomous = true
    })));
    a.receive(Update::Motion(packet(2, 1, echo)));
    assert_eq!(
        a.until(|a| a.pending().is_empty())
            .count(done(C::WAVE, true)),
        1
    );
}

#[test]
fn i23_taking_control_stops_and_presses_the_held_keys_again() {
    let resumed = "stop all, start WalkForward 1, start TurnRight -1";
    for (input, sent) in [
        (Input::TakeControl, resumed.into()),
        (Input::Press(LEFT.into()), resumed.into()),
        (Input::Release(RIGHT), resumed.into()),
        (Input::Release(AHEAD), "stop all, start TurnRight -1".into()),
        (
            Input::Press(C::CROUCH.into()),
            format!("{resumed}, start Crouch 1"),
        ),
        (
            Input::Press(C::WAVE.into()),
            "stop all, start Wave 1".into(),
        ),
    ] {
        let mut a = player();
        a.press(AHEAD).press(RIGHT).press(LEFT).obey(running());
        assert!(!a.saw(SendState));
        assert_eq!(a.apply(input).sent(), sent);
        assert_eq!((a.me.is_autonomous(), a.count(SendState)), (true, 1));
    }
}

#[test]
fn i23_a_key_cancels_the_servers_move_to_but_the_run_key_does_not() {
    let mut a = player();
    a.obey(order(MovementKind::TurnToHeading {
        params: ending_on(90.0),
    }));
    assert!(a.apply(Input::HoldRun(true)).is_moving_to() && !a.me.is_autonomous());
    assert_eq!(a.press(AHEAD).endings(), [Some(MotionError::Cancelled)]);
    assert_eq!(a.playing(), C::RUN_FORWARD);
}

#[test]
fn i23_taking_control_presses_every_key_though_one_is_refused() {
    let mut a = Actor::new(human_without(AHEAD), Spawn::player());
    let refused = Err(MotionError::TableRefused);
    assert_eq!(a.attempt(Input::Press(AHEAD.into())), refused);
    assert_eq!(
        a.press(LEFT).obey(idle()).attempt(Input::TakeControl),
        refused
    );
    assert_eq!(held(&a), [C::READY, C::NONE, LEFT]);
}

#[test]
fn i23_keys_in_the_air_take_effect_on_landing() {
    let mut a = player();
    a.press(C::SIDE_STEP_LEFT)
        .lift()
        .press(AHEAD)
        .release(C::SIDE_STEP_LEFT);
    assert_eq!(
        (a.playing(), a.count(SendState), a.outgoing().contact),
        (C::FALLING, 1, false)
    );
    assert_eq!(
        (a.land().playing(), a.me.sequencer().modifiers().len()),
        (AHEAD, 0)
    );
    assert_at_rest(a.lift().release(AHEAD).land());
}

#[test]
fn i23_held_keys_carry_on_across_a_stance_key() {
    for (key, cycle) in [(AHEAD, AHEAD), (LEFT, RIGHT)] {
        let mut a = player();
        let before = held(a.press(key));
        a.press(C::SWORD_COMBAT);
        assert_eq!(
            (held(&a), a.playing(), a.count(SendState)),
            (before, cycle, 1)
        );
        assert_at_rest(a.release(key));
    }
}

#[test]
fn i23_a_key_released_during_a_posture_does_not_stick() {
    let mut a = player();
    a.press(AHEAD).press(LEFT).press(C::SITTING).release(AHEAD);
    assert!(!a.saw(SendState));
    assert_eq!(held(a.release(LEFT)), [C::SITTING, C::NONE, C::NONE]);
    assert_eq!((a.state().turn, a.count(SendState)), (C::NONE, 1));
    assert_at_rest(a.press(C::READY).apply(Input::HoldRun(true)));
}

#[test]
fn i23_a_refused_key_still_ends_its_opposite() {
    let mut a = player();
    a.press(LEFT).press(RIGHT).press(C::SITTING);
    assert_eq!(
        a.attempt(Input::Release(RIGHT)),
        Err(MotionError::TableRefused)
    );
    assert_eq!(held(&a), [C::SITTING, C::NONE, C::NONE]);
    // It leaves a posture alone, though that shares the forward slot.
    let mut a = Actor::new(human_without(AHEAD), Spawn::player());
    assert!(
        a.press(C::SITTING)
            .attempt(Input::Press(AHEAD.into()))
            .is_err()
    );
    assert_eq!(a.playing(), C::SITTING);
}

#[test]
fn i23_a_key_that_aimed_a_refused_jump_does_not_stick() {
    let mut a = player();
    a.stage.constrained = true;
    a.apply(Input::HoldRun(true))
        .apply(Input::ChargeJump)
        .press(AHEAD);
    assert!(a.attempt(Input::ReleaseJump(1.0)).is_err());
    assert_at_rest(a.release(AHEAD));
}

#[test]
fn i23_held_keys_and_the_run_key_outlast_a_change_of_table() {
    let mut a = player();
    a.apply(Input::HoldRun(true))
        .press(AHEAD)
        .set_rig(human_without(C::PICKUP));
    assert_eq!((a.playing(), a.count(SendState)), (C::RUN_FORWARD, 1));
    // The server keeps control if it had it.
    assert_eq!(a.obey(idle()).set_rig(human()).playing(), C::READY);
    assert_eq!(a.apply(Input::TakeControl).playing(), C::RUN_FORWARD);
    assert!(
        a.set_rig(rock_rig())
            .attempt(Input::Release(AHEAD))
            .is_err()
    );
    assert_at_rest(a.set_rig(human()));
}

#[test]
fn i23_any_local_request_that_changes_the_raw_state_asks_for_it_to_be_sent() {
    let mut a = player();
    assert!(a.start(AHEAD).saw(SendState) && !a.start(AHEAD).saw(SendState));
    assert!(a.stop(AHEAD).saw(SendState));
    assert!(a.start(LEFT).apply(Input::StopCompletely).saw(SendState));
    assert!(!a.apply(Input::StopCompletely).saw(SendState));
    assert!(a.press(AHEAD).turn_to(90.0).saw(SendState));
    assert!(!creature().start(AHEAD).saw(SendState));
}

#[test]
fn i23_the_outgoing_state_echoes_the_servers_numbers() {
    let spawn = with(Spawn::player(), |Spawn { sequences: s, .. }| {
        (s.instance, s.control, s.teleport, s.force) = (1, 2, 3, 4);
    });
    let expected = MoveToState {
        position: facing(0.0, 0.0, 0.0),
        sequences: ClientSequences {
            instance: 1,
            control: 2,
            teleport: 3,
            force: 4,
        },
        contact: true,
        ..MoveToState::default()
    };
    assert_eq!(Actor::new(human(), spawn).outgoing(), expected);
}

#[test]
fn i23_no_key_raises_a_player_that_the_server_holds_dead() {
    let mut a = player();
    a.press(LEFT).obey(forward(C::DEAD, 1.0));
    let refused = Err(MotionError::Dead);
    for (input, result) in [
        (Input::Press(AHEAD.into()), refused),
        (Input::Press(C::WAVE.into()), refused),
        (Input::Press(C::SITTING.into()), refused),
        (Input::Press(C::SWORD_COMBAT.into()), refused),
        (Input::TakeControl, refused),
        (Input::Release(LEFT), Ok(())),
        (Input::HoldRun(true), Ok(())),
        (Input::ChargeJump, Err(MotionError::JumpBlocked)),
        (Input::ReleaseJump(1.0), Err(MotionError::JumpBlocked)),
    ] {
        assert_eq!(a.attempt(input), result, "{input:?}");
        assert_eq!((a.playing(), a.count(SendState)), (C::DEAD, 0));
    }
    assert_eq!(held(a.obey(idle())), REST);
    assert_eq!(a.apply(Input::TakeControl).playing(), C::RUN_FORWARD);
}

#[test]
fn i23_an_action_key_in_the_air_changes_nothing() {
    let mut a = player();
    assert_eq!(
        a.press(AHEAD).lift().attempt(Input::Press(C::WAVE.into())),
        Err(MotionError::NotOnGround)
    );
    assert_eq!((a.playing(), a.count(SendState)), (C::FALLING, 0));
    assert_eq!(a.land().playing(), AHEAD);
}

#[test]
fn i23_taking_control_in_the_air_goes_on_falling() {
    let mut a = player();
    a.obey(running()).lift().settle().press(AHEAD);
    assert_eq!((a.playing(), a.nodes()), (C::FALLING, 1));
    assert_eq!(a.land().playing(), AHEAD);
}
