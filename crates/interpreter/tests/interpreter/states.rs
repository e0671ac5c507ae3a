//! The two states, and the step from one to the other (I1-I7, I12-I14).

use crate::harness::*;

#[test]
fn i1_hold_keys_have_their_wire_values() {
    let keys = [HoldKey::Current, HoldKey::None, HoldKey::Run];
    assert_eq!(keys.map(|key| key as u8), [0, 1, 2]);
}

#[test]
fn i3_i4_a_new_object_is_idle_in_both_states() {
    let a = creature();
    let (state, raw) = (a.state(), a.raw());
    assert_eq!(
        [state.style, state.forward, state.sidestep, state.turn].map(|c| c.0),
        [0x8000_003D, 0x4100_0003, 0, 0]
    );
    let speeds = [state.forward_speed, state.sidestep_speed, state.turn_speed];
    assert_eq!(speeds, [1.0; 3]);
    assert_eq!((raw.motion, raw.hold_key), (state, HoldKey::None));
    let holds = [raw.forward_hold, raw.sidestep_hold, raw.turn_hold];
    assert_eq!(holds, [HoldKey::Current; 3]);
    assert_eq!(a.me.run_rate(), 1.0);
    assert!(!a.me.is_autonomous() && !a.me.is_charging_long_jump());
    assert_eq!(a.actions(), []);
}

#[test]
fn i5_each_axis_has_its_slot_and_only_a_forward_stop_resets_the_speed() {
    let mut a = creature();
    a.start(motion(C::WALK_BACKWARDS, 2.0));
    a.start(motion(C::SIDE_STEP_LEFT, 3.0));
    a.start(motion(C::TURN_LEFT, 4.0));
    let mut raw = forward(C::WALK_BACKWARDS, 2.0);
    (raw.sidestep, raw.sidestep_speed) = (C::SIDE_STEP_LEFT, 3.0);
    (raw.turn, raw.turn_speed) = (C::TURN_LEFT, 4.0);
    assert_eq!(a.raw().motion, raw);
    let state = a.state();
    assert_eq!(
        (state.forward, state.forward_speed),
        (C::WALK_FORWARD, -1.3)
    );
    assert_eq!((state.turn, state.turn_speed), (C::TURN_RIGHT, -4.0));
    assert_eq!(state.sidestep, C::SIDE_STEP_RIGHT);

    // A stop clears its slot whichever direction that held.
    a.stop(C::TURN_RIGHT).stop(C::SIDE_STEP_RIGHT);
    a.stop(C::WALK_BACKWARDS);
    let rest = with(idle(), |s| (s.sidestep_speed, s.turn_speed) = (3.0, 4.0));
    assert_eq!(a.raw().motion, rest);
    assert_eq!((a.state().turn, a.state().turn_speed), (C::NONE, -4.0));
    assert_eq!((a.state().sidestep, a.state().forward), (C::NONE, C::READY));
}

#[test]
fn i5_an_unadjusted_left_lands_in_the_interpreted_forward_slot() {
    let mut a = creature();
    a.lift().start_exactly(C::SIDE_STEP_LEFT);
    assert_eq!(a.state(), forward(C::SIDE_STEP_LEFT, 1.0));
}

#[test]
fn i5_the_raw_state_ignores_run_forward() {
    let mut a = creature();
    a.start(C::RUN_FORWARD);
    assert_eq!(
        (a.state().forward, a.raw().motion),
        (C::RUN_FORWARD, idle())
    );
}

#[test]
fn i5_a_style_readies_the_forward_slot_but_the_raw_state_skips_an_unchanged_one() {
    let mut a = creature();
    a.start(motion(C::WALK_FORWARD, 2.0)).start(C::NON_COMBAT);
    assert_eq!(a.state(), forward(C::READY, 2.0));
    assert_eq!(a.raw().motion, forward(C::WALK_FORWARD, 2.0));
    a.start(C::SWORD_COMBAT);
    let armed = with(forward(C::READY, 2.0), |s| s.style = C::SWORD_COMBAT);
    assert_eq!((a.state(), a.raw().motion), (armed, armed));
}

#[test]
fn i5_a_stop_of_another_forward_command_or_style_is_not_recorded() {
    // In the air the table is not asked, so every stop reaches the states.
    let mut a = creature();
    a.start(C::SWORD_COMBAT).start(C::WALK_FORWARD).lift();
    let before = a.state();
    a.stop(C::CROUCH).stop(C::BOW_COMBAT).stop(C::WAVE);
    assert_eq!((a.state(), a.raw().motion), (before, before));
    a.stop(C::SWORD_COMBAT);
    assert_eq!(a.state(), forward(C::WALK_FORWARD, 1.0));
    assert_eq!(a.raw().motion, a.state());
}

#[test]
fn i5_a_command_of_no_row_is_not_recorded() {
    let mut a = creature();
    a.lift().start(C::JUMP);
    assert_eq!((a.state(), a.raw().motion), (idle(), idle()));
    assert_eq!(a.actions(), []);
}

#[test]
fn i5_i19_an_action_keeps_its_speed_stamp_and_autonomy_in_both_lists() {
    let mut a = creature();
    a.start(with(motion(C::WAVE, 2.0), |m| m.stamp = 7));
    a.start(with(motion(C::WAVE, 1.0), |m| {
        m.flags |= MoveFlags::AUTONOMOUS
    }));
    let action = |speed, stamp, autonomous| Action {
        command: C::WAVE,
        speed,
        stamp,
        autonomous,
    };
    let expected = [action(2.0, 7, false), action(1.0, 0, true)];
    assert_eq!(a.me.actions(), expected);
    assert_eq!(a.outgoing().actions, expected);
}

#[test]
fn i5_a_slot_keeps_the_requests_key_unless_that_became_the_current_key() {
    let holds = |raw: RawState| [raw.forward_hold, raw.sidestep_hold, raw.turn_hold];
    let commands = [C::WALK_FORWARD, C::SIDE_STEP_RIGHT, C::TURN_RIGHT];
    for (slot, command) in commands.into_iter().enumerate() {
        let mut a = creature();
        a.start(Motion::new(command).with_hold(HoldKey::Run));
        let expected = with([HoldKey::Current; 3], |h| h[slot] = HoldKey::Run);
        assert_eq!(
            (holds(a.raw()), a.raw().hold_key),
            (expected, HoldKey::None)
        );
        a.start(with(Motion::new(command), |m| m.hold = HoldKey::Run));
        assert_eq!(holds(a.raw()), [HoldKey::Current; 3]);
        assert_eq!(a.raw().hold_key, HoldKey::Run);
    }
}

#[test]
fn i6_each_state_is_recorded_only_with_its_flag() {
    let walk = |flag| with(Motion::new(C::WALK_FORWARD), |m| m.flags -= flag);
    let slots = |a: &Actor| (a.raw().motion.forward, a.state().forward);
    let (raw, interpreted) = (
        MoveFlags::MODIFY_RAW_STATE,
        MoveFlags::MODIFY_INTERPRETED_STATE,
    );
    let (ready, walking) = (C::READY, C::WALK_FORWARD);
    assert_eq!(slots(creature().start(walk(raw))), (ready, walking));
    assert_eq!(slots(creature().start(walk(interpreted))), (walking, ready));
    let stopped = |flag| slots(creature().start(walking).stop(walk(flag)));
    assert_eq!(stopped(raw), (walking, ready));
    assert_eq!(stopped(interpreted), (ready, walking));
}

#[test]
fn i6_i7_flags_and_defaults_are_retails() {
    let names = "CAN_WALK CAN_RUN CAN_SIDESTEP CAN_WALK_BACKWARDS CAN_CHARGE FAIL_WALK \
        USE_FINAL_HEADING STICKY MOVE_AWAY MOVE_TOWARDS USE_SPHERES SET_HOLD_KEY AUTONOMOUS \
        MODIFY_RAW_STATE MODIFY_INTERPRETED_STATE CANCEL_MOVE_TO STOP_COMPLETELY \
        DISABLE_JUMP_DURING_LINK";
    for (bit, name) in names.split_whitespace().enumerate() {
        assert_eq!(MoveFlags::from_name(name).unwrap().bits(), 1 << bit);
    }
    let flags = MoveFlags::from_bits_retain(0x1EE0F);
    let expected = MoveParams {
        flags,
        distance_to_object: 0.6,
        min_distance: 0.0,
        fail_distance: f32::MAX,
        speed: 1.0,
        walk_run_threshold: 15.0,
        desired_heading: 0.0,
    };
    assert_eq!(MoveParams::default(), expected);
    let m = Motion::new(C::WAVE);
    assert_eq!(
        (m.speed, m.hold, m.flags, m.stamp),
        (1.0, HoldKey::Current, flags, 0)
    );
    assert_eq!(m.with_hold(HoldKey::Current), m);
}

#[test]
fn i12_the_hosts_run_rate_comes_before_the_remembered_one() {
    let mut a = creature();
    a.obey(running()).obey(forward(C::WALK_FORWARD, 3.0));
    assert_eq!(a.me.run_rate(), 2.0);
    let run = Motion::new(C::WALK_FORWARD).with_hold(HoldKey::Run);
    assert_eq!(a.start(run).sent(), "start RunForward 2");
    a.apply(Input::SetAbilities(Abilities::default().with_run_rate(3.0)));
    assert_eq!(a.start(run).sent(), "start RunForward 3");
}

fn adjusted(command: C, speed: f32, hold: HoldKey, run_rate: f32) -> String {
    let mut a = creature();
    a.apply(Input::SetAbilities(
        Abilities::default().with_run_rate(run_rate),
    ));
    a.start(motion(command, speed).with_hold(hold)).sent()
}

#[test]
fn i13_i14_the_worked_examples() {
    for (command, run, walk) in [
        (C::WALK_FORWARD, "RunForward 2.375", "WalkForward 1"),
        (
            C::WALK_BACKWARDS,
            "WalkForward -1.54375",
            "WalkForward -0.65",
        ),
        (C::TURN_LEFT, "TurnRight -1.5", "TurnRight -1"),
        (C::TURN_RIGHT, "TurnRight 1.5", "TurnRight 1"),
        (
            C::SIDE_STEP_LEFT,
            "SideStepRight -2.964",
            "SideStepRight -1.248",
        ),
        (
            C::SIDE_STEP_RIGHT,
            "SideStepRight 2.964",
            "SideStepRight 1.248",
        ),
        (C::RUN_FORWARD, "RunForward 1", "RunForward 1"),
        (C::CROUCH, "Crouch 1", "Crouch 1"),
    ] {
        assert_eq!(
            adjusted(command, 1.0, HoldKey::Run, 2.375),
            format!("start {run}")
        );
        assert_eq!(
            adjusted(command, 1.0, HoldKey::None, 2.375),
            format!("start {walk}")
        );
    }
}

#[test]
fn i13_a_running_sidestep_is_limited_and_only_a_positive_walk_becomes_a_run() {
    let run = |command, speed| adjusted(command, speed, HoldKey::Run, 2.5);
    assert_eq!(run(C::SIDE_STEP_LEFT, 1.0), "start SideStepRight -3");
    assert_eq!(run(C::SIDE_STEP_RIGHT, 1.0), "start SideStepRight 3");
    let walking = adjusted(C::SIDE_STEP_RIGHT, 5.0, HoldKey::None, 2.5);
    assert_eq!(walking, "start SideStepRight 6.24");
    assert_eq!(run(C::WALK_FORWARD, 0.0), "start WalkForward 0");
    assert_eq!(run(C::WALK_BACKWARDS, -2.0), "start RunForward 3.25");
    assert_eq!(run(C::TURN_RIGHT, 2.0), "start TurnRight 3");
}

#[test]
fn i13_i24_a_non_creature_is_never_adjusted() {
    let mut a = Actor::new(human(), with(Spawn::player(), |s| s.creature = false));
    a.apply(Input::HoldRun(true));
    assert_eq!(a.start(C::WALK_FORWARD).sent(), "start WalkForward 1");
    assert_eq!(
        a.apply(Input::Exhaustion).state(),
        forward(C::WALK_FORWARD, 1.0)
    );
}

#[test]
fn i2_i24_a_server_interprets_each_slot_by_its_own_key() {
    let motion = with(forward(C::WALK_FORWARD, 1.0), |s| {
        (s.style, s.sidestep, s.turn) = (C::SWORD_COMBAT, C::SIDE_STEP_LEFT, C::TURN_LEFT);
    });
    let mut raw = with(RawState::default(), |raw| raw.motion = motion);
    (raw.hold_key, raw.sidestep_hold) = (HoldKey::Run, HoldKey::None);
    let expected = MotionState {
        style: C::SWORD_COMBAT,
        forward: C::RUN_FORWARD,
        forward_speed: 2.0,
        sidestep: C::SIDE_STEP_RIGHT,
        sidestep_speed: (f64::from(3.12_f32) / 1.25 * -0.5) as f32,
        turn: C::TURN_RIGHT,
        turn_speed: -1.5,
    };
    assert_eq!(raw.interpret(2.0), expected);
    (raw.hold_key, raw.turn_hold) = (HoldKey::None, HoldKey::Run);
    let state = raw.interpret(2.0);
    assert_eq!((state.forward, state.turn_speed), (C::WALK_FORWARD, -1.5));
}
