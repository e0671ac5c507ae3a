//! Control, the jump key, interruptions and the mouse (K13-K26).

use Event::{PlayerControl, SendState};

use crate::harness::*;
use crate::keys::*;

fn has_control(a: &Actor) -> bool {
    a.me.controls().has_control()
}

fn extent(a: &Actor) -> Option<f32> {
    a.pick(|event| match event {
        Event::Jumped { extent, .. } => Some(extent),
        _ => None,
    })
    .pop()
}

#[test]
fn k13_k14_an_order_takes_control_and_keeps_the_lists_but_a_create_message_takes_none() {
    let mut a = player();
    a.press(AHEAD).apply(Input::ChargeJump).obey(idle());
    assert_eq!(
        (has_control(&a), counted(&a), a.count(SendState)),
        (false, vec![AHEAD], 0)
    );
    assert_eq!(a.me.controls().charging_since(), None);

    let mut described = Description {
        movement: Some(idle().into()),
        position: Some(facing(0.0, 0.0, 0.0)),
        ..Description::default()
    };
    described.sequences.movement = 1;
    let mut a = player();
    assert_eq!(
        a.receive(Update::Create(described.into())),
        Receipt::Applied
    );
    assert!(has_control(&a) && !a.me.is_autonomous());
}

#[test]
fn k15_taking_control_stops_applies_the_keys_and_sends_nothing() {
    let mut a = player();
    a.press(AHEAD)
        .press(RIGHT)
        .press(LEFT)
        .obey(running())
        .apply(Input::TakeControl);
    assert_eq!(
        a.sent(),
        "stop all, start WalkForward 1, start TurnRight -1, stop SideStepRight"
    );
    assert_eq!(
        (
            a.me.is_autonomous(),
            a.count(PlayerControl),
            a.count(SendState)
        ),
        (true, 1, 0)
    );
    assert!(a.apply(Input::TakeControl).log.is_quiet());
}

#[test]
fn k15_a_press_cancels_the_servers_move_to_but_the_run_key_does_not() {
    let mut a = player();
    a.obey(order(MovementKind::TurnToHeading {
        params: ending_on(90.0),
    }));
    assert!(a.apply(Input::HoldRun(true)).is_moving_to() && !has_control(&a));
    assert_eq!(a.press(AHEAD).endings(), [Some(MotionError::Cancelled)]);
    assert_eq!(a.playing(), C::RUN_FORWARD);
}

#[test]
fn k15_a_key_that_is_refused_on_the_way_is_an_event_and_stops_no_other() {
    let mut a = Actor::new(human_without(AHEAD), Spawn::player());
    assert!(a.attempt(Input::Press(AHEAD.into())).is_err());
    a.press(LEFT).obey(idle()).apply(Input::TakeControl);
    assert!(a.saw(Event::Refused {
        command: AHEAD,
        error: MotionError::TableRefused
    }));
    assert_eq!(held(&a), [C::READY, C::NONE, LEFT]);
}

#[test]
fn k16_a_held_key_takes_control_back_once_the_order_has_played() {
    let stance = MotionState {
        style: C::SWORD_COMBAT,
        ..idle()
    };
    let mut a = player();
    a.press(AHEAD).obey(stance).step(TICK);
    assert_eq!(a.me.hindrance(AHEAD), Some(Ruling::KeyWaitsForMotions));
    a.until(has_control);
    assert_eq!(
        (a.playing(), a.state().style, a.count(SendState)),
        (AHEAD, C::SWORD_COMBAT, 0)
    );

    let mut keyless = player();
    keyless.obey(stance).settle().step(TICK);
    assert!(!has_control(&keyless));
}

#[test]
fn k17_a_charge_is_sent_once_takes_no_control_and_is_quicker_with_two_weapons() {
    let mut a = player();
    assert!(
        a.obey(running())
            .clock(10.0)
            .apply(Input::ChargeJump)
            .saw(SendState)
            && !has_control(&a)
    );
    assert!(a.clock(10.125).apply(Input::ChargeJump).log.is_quiet());
    assert_eq!(extent(a.clock(10.25).apply(Input::FinishJump)), Some(0.25));

    for (style, seconds, power) in [
        (C::NON_COMBAT, 0.4, 0.4),
        (C::NON_COMBAT, 9.0, 1.0),
        (C::DUAL_WIELD_COMBAT, 0.4, 0.5),
    ] {
        let mut a = player();
        a.obey(MotionState { style, ..idle() })
            .settle()
            .apply(Input::ChargeJump);
        assert_eq!(extent(a.apply(Input::ReleaseJump(seconds))), Some(power));
    }
}

#[test]
fn k18_a_release_without_a_charge_does_nothing_and_none_sends_a_state() {
    for cancel in [
        Input::CancelJump,
        Input::Escape,
        Input::Attack,
        Input::LoseFocus,
    ] {
        let mut a = player();
        assert!(a.apply(Input::ChargeJump).me.is_charging_long_jump());
        assert!(!a.apply(cancel).me.is_charging_long_jump());
        assert!(a.apply(Input::ReleaseJump(1.0)).log.is_quiet());
    }
    let mut a = player();
    assert!(
        !a.apply(Input::ChargeJump)
            .apply(Input::ReleaseJump(1.0))
            .saw(SendState)
    );
    a.land().settle().apply(Input::ChargeJump).stage.constrained = true;
    assert!(a.attempt(Input::ReleaseJump(1.0)).is_err() && a.log.is_quiet());
}

#[test]
fn k19_a_press_while_dead_drops_the_keys_and_keys_that_were_only_held_act_again() {
    for key in [AHEAD, C::SITTING, C::WAVE, C::SWORD_COMBAT, C::AUTO_RUN] {
        let mut a = player();
        a.press(LEFT).obey(forward(C::DEAD, 1.0));
        assert_eq!(a.attempt(Input::Press(key.into())), Err(MotionError::Dead));
        assert!(a.saw(SendState) && counted(&a).is_empty() && a.playing() == C::DEAD);
        a.obey(idle()).settle().step(TICK);
        assert_eq!(a.playing(), C::READY);
    }
    let mut a = player();
    a.press(AHEAD)
        .obey(forward(C::DEAD, 1.0))
        .settle()
        .step(TICK);
    assert_eq!(a.me.hindrance(AHEAD), Some(Ruling::Dead));
    assert_eq!(a.obey(idle()).until(has_control).playing(), AHEAD);
}

#[test]
fn k19_no_request_lets_a_corpse_run() {
    let requests = [
        Input::Start(LEFT.into()),
        Input::Stop(LEFT.into()),
        Input::TakeControl,
        Input::Escape,
        Input::ChargeJump,
    ];
    for request in requests {
        let mut a = player();
        a.press(AHEAD).obey(forward(C::DEAD, 1.0));
        let _ = a.attempt(request);
        a.apply(Input::HoldRun(true)).lift().land();
        assert_eq!(
            (a.playing(), a.state().forward),
            (C::DEAD, C::DEAD),
            "{request:?}"
        );
    }
}

#[test]
fn k20_losing_focus_releases_each_key_and_sends_once_more_but_auto_run_survives() {
    let mut a = player();
    a.apply(Input::HoldRun(true))
        .press(AHEAD)
        .press(LEFT)
        .apply(Input::LoseFocus);
    assert_eq!(
        (a.count(SendState), a.outgoing().state.hold_key),
        (3, HoldKey::None)
    );
    assert_at_rest(&a);
    assert_eq!(a.press(AHEAD).playing(), AHEAD);
    assert_eq!(
        a.apply(Input::AutoRun).apply(Input::LoseFocus).playing(),
        C::RUN_FORWARD
    );

    a.press(LEFT).obey(order(MovementKind::TurnToHeading {
        params: ending_on(90.0),
    }));
    assert!(a.apply(Input::LoseFocus).is_moving_to() && !a.saw(SendState));
}

#[test]
fn k21_a_teleport_is_always_sent_and_held_keys_go_on() {
    assert_eq!(player().apply(Input::Teleport).count(SendState), 1);
    let mut a = player();
    a.press(AHEAD).apply(Input::AutoRun).apply(Input::Teleport);
    assert_eq!((a.playing(), a.count(SendState)), (AHEAD, 1));
}

#[test]
fn k22_a_new_object_takes_up_the_clients_keys() {
    let mut old = player();
    let controls = old.apply(Input::HoldRun(true)).press(AHEAD).me.controls();
    let anew = |autonomous| {
        Actor::new(
            human(),
            with(Spawn::player(), |s| {
                (s.controls, s.autonomous) = (controls, autonomous)
            }),
        )
    };
    assert_eq!(anew(true).playing(), C::RUN_FORWARD);
    assert_eq!(anew(false).playing(), C::READY);
    assert_eq!(anew(false).until(has_control).playing(), C::RUN_FORWARD);
}

#[test]
fn k23_after_logging_off_keys_are_ignored_until_the_player_is_named_again() {
    let mut a = player();
    assert_eq!(
        a.press(AHEAD)
            .press(LEFT)
            .apply(Input::LogOff)
            .count(SendState),
        1
    );
    assert_at_rest(&a);
    assert!(a.press(BACK).log.is_quiet() && a.apply(Input::AutoRun).log.is_quiet());
    a.receive(Update::Player);
    assert_eq!(a.press(AHEAD).playing(), AHEAD);
    assert!(!a.obey(idle()).apply(Input::LogOff).saw(SendState));
}

#[test]
fn k24_the_mouse_turns_by_its_amount_and_sends_at_most_twice_a_second() {
    let mut a = player();
    assert!(a.apply(Input::MouseTurn(0.5)).log.is_quiet());
    a.apply(Input::MouseLook(true));
    let mut turn = |now, amount| {
        a.clock(now).apply(Input::MouseTurn(amount));
        (
            (a.state().turn != C::NONE).then_some(a.state().turn_speed),
            a.count(SendState),
        )
    };
    assert_eq!(turn(1.0, 0.25), (Some(0.75), 1));
    assert_eq!(turn(1.25, -9.0), (Some(-2.25), 0));
    assert_eq!(turn(1.5, 0.01), (None, 0));
    assert_eq!(turn(1.75, 0.0), (None, 1));
    assert_eq!(turn(9.0, 0.0), (None, 0));
}

#[test]
fn k25_in_mouse_look_a_turn_key_sidesteps_and_the_left_button_runs() {
    let mut a = player();
    a.apply(Input::MouseLook(true))
        .apply(Input::MouseTurn(-0.5));
    assert_eq!(held(a.press(LEFT)), [C::READY, C::SIDE_STEP_LEFT, C::NONE]);
    assert_at_rest(a.release(LEFT));
    assert_eq!(
        held(a.apply(Input::MouseTurn(0.5)).press(BACK)),
        [BACK, C::NONE, C::NONE]
    );
    a.release(BACK).apply(Input::MouseWalk(true));
    assert_eq!(
        (a.playing(), a.count(SendState), counted(&a)),
        (C::RUN_FORWARD, 1, vec![])
    );
    assert_at_rest(a.apply(Input::MouseWalk(false)));
}

#[test]
fn k26_mouse_look_borrows_a_held_turn_key_and_gives_it_back() {
    let mut a = player();
    a.press(RIGHT).obey(idle()).apply(Input::MouseLook(true));
    assert_eq!(
        (held(&a), a.count(SendState)),
        ([C::READY, C::SIDE_STEP_RIGHT, C::NONE], 1)
    );
    a.apply(Input::MouseLook(false));
    assert_eq!(
        (held(&a), a.count(SendState)),
        ([C::READY, C::NONE, RIGHT], 1)
    );
}

#[test]
fn i23_a_direct_request_leaves_no_key_stuck_and_none_counted_in_vain() {
    let mut a = player();
    a.press(AHEAD)
        .obey(idle())
        .release(AHEAD)
        .start(RIGHT)
        .stop(RIGHT);
    assert_at_rest(a.apply(Input::HoldRun(true)));

    assert!(counted(a.press(AHEAD).start(BACK)).is_empty());
    assert_eq!(held(a.release(AHEAD))[0], BACK);
    assert!(counted(a.press(LEFT).apply(Input::StopCompletely)).is_empty());

    a.release(LEFT).press(AHEAD).turn_to(90.0);
    assert_eq!(a.until(has_control).playing(), C::RUN_FORWARD);
}

#[test]
fn i23_the_run_key_does_not_stall_a_hosts_own_move_to() {
    let mut a = player();
    a.go_to(0.0, 10.0).until(|a| a.playing() == AHEAD);
    assert_eq!(
        a.apply(Input::HoldRun(true))
            .until(|a| !a.is_moving_to())
            .endings(),
        [None]
    );
}
