//! Presses and releases, auto-run and the run key (K1-K12).

use Event::SendState;

use crate::harness::*;

pub(crate) const AHEAD: C = C::WALK_FORWARD;
pub(crate) const BACK: C = C::WALK_BACKWARDS;
pub(crate) const LEFT: C = C::TURN_LEFT;
pub(crate) const RIGHT: C = C::TURN_RIGHT;
pub(crate) const REST: [C; 3] = [C::READY, C::NONE, C::NONE];

fn axes(state: MotionState) -> [C; 3] {
    [state.forward, state.sidestep, state.turn]
}

pub(crate) fn held(a: &Actor) -> [C; 3] {
    axes(a.outgoing().state.motion)
}

pub(crate) fn counted(a: &Actor) -> Vec<C> {
    a.me.controls().counted_keys().collect()
}

#[track_caller]
pub(crate) fn assert_at_rest(a: &Actor) {
    assert_eq!(
        (held(a), axes(a.state()), a.playing()),
        (REST, REST, C::READY)
    );
}

#[test]
fn k1_at_first_the_server_has_control_and_the_rest_is_off() {
    let new = Controls::default();
    assert!(!(new.has_control() || new.runs() || new.is_auto_running() || new.is_logged_off()));
    assert_eq!(
        (new.counted_keys().count(), new.charging_since()),
        (0, None)
    );
}

#[test]
fn k5_k6_of_opposite_keys_the_newest_wins_and_its_release_restores_the_other() {
    let pairs = [
        (AHEAD, BACK),
        (C::SIDE_STEP_LEFT, C::SIDE_STEP_RIGHT),
        (RIGHT, LEFT),
    ];
    for (slot, (older, newer)) in pairs.into_iter().enumerate() {
        let mut a = player();
        let alone = a.press(older).state();
        assert_eq!(held(a.press(newer))[slot], newer);
        assert_eq!(a.me.hindrance(older), Some(Ruling::KeyOutranked));
        assert_eq!(held(a.release(newer))[slot], older);
        assert_eq!((a.state(), a.count(SendState)), (alone, 1));
        a.press(newer).release(older);
        assert_eq!((a.sent().as_str(), a.count(SendState)), ("", 1));
        assert_at_rest(a.release(newer));
        assert_eq!(a.count(SendState), 1);
    }
}

#[test]
fn k1_axes_are_independent() {
    let mut a = player();
    a.press(AHEAD).press(C::SIDE_STEP_LEFT).press(LEFT);
    assert_eq!(held(&a), [AHEAD, C::SIDE_STEP_LEFT, LEFT]);
    assert_eq!(held(a.release(C::SIDE_STEP_LEFT)), [AHEAD, C::NONE, LEFT]);
    assert_eq!(a.release(AHEAD).playing(), RIGHT);
}

#[test]
fn k2_a_refusal_changes_no_list_and_is_sent_all_the_same() {
    let mut a = Actor::new(human_without(AHEAD), Spawn::player());
    assert_eq!(
        a.attempt(Input::Press(AHEAD.into())),
        Err(MotionError::TableRefused)
    );
    assert_eq!(
        (counted(&a), held(&a), a.count(SendState)),
        (vec![AHEAD], REST, 1)
    );
}

#[test]
fn k3_the_keys_are_applied_as_forward_then_turn_then_sidestep() {
    let mut a = player();
    a.press(C::SIDE_STEP_RIGHT)
        .press(RIGHT)
        .apply(Input::AutoRun);
    assert_eq!(
        a.sent(),
        "start RunForward 2.375, start TurnRight 1, start SideStepRight 1.248"
    );
    let idle = "start Ready 1, stop SideStepRight, stop TurnRight, stop SideStepRight";
    assert_eq!(
        a.release(RIGHT)
            .release(C::SIDE_STEP_RIGHT)
            .apply(Input::AutoRun)
            .sent(),
        idle
    );
}

#[test]
fn k4_repeats_and_commands_of_the_interface_are_ignored() {
    for key in [AHEAD, C::SIDE_STEP_LEFT, LEFT] {
        let mut a = player();
        assert!(a.press(key).press(key).log.is_quiet());
        assert!(a.release(C::SITTING).log.is_quiet());
        assert!(a.press(C::MAP_VIEW).log.is_quiet());
        assert_at_rest(a.release(key));
    }
}

#[test]
fn k6_a_turn_that_is_let_go_during_a_posture_stays_in_the_raw_state() {
    let mut a = player();
    a.press(AHEAD).press(LEFT).press(C::SITTING);
    assert_eq!(a.me.hindrance(LEFT), Some(Ruling::KeyWaitsForPosture));
    a.release(AHEAD).release(LEFT);
    assert_eq!(
        (held(&a), a.count(SendState)),
        ([C::SITTING, C::NONE, LEFT], 1)
    );
}

#[test]
fn k7_a_release_leaves_the_servers_move_to_alone() {
    let mut a = player();
    a.press(AHEAD).obey(order(MovementKind::TurnToHeading {
        params: ending_on(90.0),
    }));
    assert_eq!(a.me.hindrance(AHEAD), Some(Ruling::KeyWaitsForMove));
    assert!(a.release(AHEAD).log.is_quiet() && a.is_moving_to() && counted(&a).is_empty());
}

#[test]
fn k8_an_action_halts_first_and_only_an_accepted_one_takes_a_stamp() {
    let mut a = player();
    assert_eq!(
        a.press(AHEAD).press(C::WAVE).sent(),
        "stop all, start Wave 1"
    );
    assert_eq!((held(&a), a.count(SendState)), (REST, 2));
    assert_eq!(
        a.attempt(Input::Press(C::BOW_DEEP.into())),
        Err(MotionError::TableRefused)
    );
    let listed = a.press(C::WAVE).outgoing().actions;
    let stamps: Vec<_> = listed.iter().map(|a| (a.stamp, a.autonomous)).collect();
    assert_eq!(stamps, [(1, true), (2, true)]);
    assert!(!a.until(|a| a.outgoing().actions.is_empty()).saw(SendState));

    assert_eq!(a.me.hindrance(AHEAD), Some(Ruling::KeyForgotten));
    assert_at_rest(a.press(AHEAD));
    assert_eq!(a.release(AHEAD).press(AHEAD).playing(), AHEAD);
}

#[test]
fn k8_an_action_key_halts_even_in_the_air() {
    let mut a = player();
    let wave = a.press(AHEAD).lift().attempt(Input::Press(C::WAVE.into()));
    assert_eq!(
        (wave, a.count(SendState)),
        (Err(MotionError::NotOnGround), 2)
    );
    assert_at_rest(a.land());
}

#[test]
fn k8_escape_a_spell_and_an_attack_halt() {
    for input in [Input::Escape, Input::Cast, Input::Attack] {
        let mut a = player();
        assert_at_rest(a.apply(Input::AutoRun).press(LEFT).apply(input));
        assert_eq!(
            (
                a.count(SendState),
                counted(&a),
                a.me.controls().is_auto_running()
            ),
            (1, vec![], false)
        );
    }
    assert!(player().apply(Input::Escape).log.is_quiet());
    for input in [Input::Cast, Input::Attack] {
        assert!(player().obey(running()).apply(input).log.is_quiet());
    }
    let mut a = player();
    a.press(AHEAD).apply(Input::ChargeJump).apply(Input::Escape);
    assert_eq!(
        (a.playing(), a.me.controls().charging_since()),
        (AHEAD, None)
    );
}

#[test]
fn k9_auto_run_is_a_switch_with_its_own_run_key() {
    let own_key = with(Key::from(AHEAD), |key| key.hold = HoldKey::Run);
    for key in [own_key, C::RUN_FORWARD.into(), C::AUTO_RUN.into()] {
        let mut a = player();
        a.press(key)
            .press(key)
            .release(key.command)
            .press(LEFT)
            .release(LEFT);
        let raw = a.outgoing().state;
        assert_eq!(
            (raw.hold_key, raw.forward_hold, a.playing()),
            (HoldKey::None, HoldKey::Run, C::RUN_FORWARD)
        );
        assert_at_rest(a.press(key));
    }
}

#[test]
fn k10_auto_run_never_comes_back_by_itself() {
    let ends: [fn(&mut Actor) -> &mut Actor; 5] = [
        |a| a.press(BACK).release(BACK),
        |a| a.press(C::SITTING).press(C::READY),
        |a| a.apply(Input::Teleport),
        |a| a.obey(idle()),
        |a| a.obey(forward(C::DEAD, 1.0)).obey(idle()),
    ];
    for end in ends {
        let mut a = player();
        end(a.apply(Input::AutoRun))
            .settle()
            .press(LEFT)
            .release(LEFT);
        assert_at_rest(a.apply(Input::HoldRun(true)));
    }
}

#[test]
fn k11_the_player_runs_when_the_run_key_and_the_option_differ() {
    let mut a = player();
    a.press(AHEAD).press(LEFT).apply(Input::HoldRun(true));
    assert_eq!(
        (a.playing(), a.state().turn_speed, a.count(SendState)),
        (C::RUN_FORWARD, -1.5, 1)
    );
    assert!(!a.apply(Input::HoldRun(true)).saw(SendState));
    assert_eq!(a.apply(Input::RunByDefault(true)).playing(), AHEAD);
    assert_eq!(a.apply(Input::HoldRun(false)).playing(), C::RUN_FORWARD);
    // Under the server's control there is nothing to tell it (D9).
    a.obey(idle()).apply(Input::HoldRun(true));
    assert!(!a.saw(SendState) && !a.me.controls().has_control());
}

/// Retail binds no key to the sidestep switch, and there is no input for it.
#[test]
fn k12_a_turn_key_turns_whatever_sidestep_key_is_down() {
    assert_eq!(
        held(player().press(C::SIDE_STEP_RIGHT).press(LEFT)),
        [C::READY, C::SIDE_STEP_RIGHT, LEFT]
    );
}

#[test]
fn k2_action_stamps_wrap_at_fifteen_bits() {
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
