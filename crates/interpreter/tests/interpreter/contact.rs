//! Re-applying, the cycle priority, footing and steps (I15, I24-I27, I31-I34, D3, P33).

use crate::harness::*;

const NO_AXES: &str = "stop SideStepRight, stop TurnRight";

#[test]
fn i8_i15_only_a_creature_with_gravity_needs_the_ground() {
    let weightless = with(Spawn::creature(), |s| s.physics = PhysicsState::empty());
    for (spawn, contact, passes) in [
        (Spawn::creature(), Contact::Ground, true),
        (Spawn::creature(), Contact::Slope, false),
        (Spawn::creature(), Contact::Air, false),
        (weightless, Contact::Air, true),
        (Spawn::object(), Contact::Air, true),
    ] {
        let mut a = Actor::new(human(), spawn);
        a.apply(Input::Contact(contact)).start(C::WALK_FORWARD);
        assert_eq!(a.playing() == C::WALK_FORWARD, passes, "{contact:?}");
    }
}

#[test]
fn i15_four_commands_pass_in_the_air() {
    let reaches = |command: C| {
        let mut a = creature();
        let _ = a.lift().attempt(Input::StartInterpreted(command.into()));
        !a.sent().is_empty()
    };
    assert_eq!(
        [C::DEAD, C::FALLING, C::TURN_RIGHT, C::TURN_LEFT].map(reaches),
        [true; 4]
    );
    assert_eq!(
        [C::READY, C::SIDE_STEP_RIGHT, C::SWORD_COMBAT, C::WAVE].map(reaches),
        [false; 4]
    );
}

#[test]
fn i24_only_the_local_player_in_control_reapplies_its_raw_state() {
    let reapplied = |mut a: Actor| {
        a.start_exactly(C::RUN_FORWARD)
            .apply(Input::Exhaustion)
            .state()
    };
    let runner = forward(C::RUN_FORWARD, 1.0);
    assert_eq!(reapplied(player()), idle());
    assert_eq!(reapplied(player().obey(idle()).clone()), runner);
    assert_eq!(reapplied(creature().start(C::READY).clone()), runner);
}

#[test]
fn i25_i27_the_worked_example() {
    let state = with(running(), |s| {
        (s.turn, s.turn_speed) = (C::TURN_RIGHT, -1.5)
    });
    let on_ground =
        "start NonCombat 1, start RunForward 2, stop SideStepRight, start TurnRight -1.5";
    let mut a = creature();
    assert_eq!(a.obey(state).sent(), on_ground);
    assert_eq!(a.refusals(), []);
    assert_eq!(a.lift().sent(), "start Falling 1, start TurnRight -1.5");
    assert_eq!(a.state(), state);
    assert_eq!(a.land().sent(), on_ground);
}

#[test]
fn i25_a_style_and_a_sidestep_wait_for_landing() {
    let state = with(idle(), |s| {
        (s.style, s.sidestep, s.sidestep_speed) = (C::SWORD_COMBAT, C::SIDE_STEP_RIGHT, 0.5);
    });
    let mut a = creature();
    assert_eq!(
        a.lift().obey(state).sent(),
        "start Falling 1, stop TurnRight"
    );
    assert_eq!(
        a.land().sent(),
        "start SwordCombat 1, start Ready 1, start SideStepRight 0.5, stop TurnRight"
    );
}

#[test]
fn i26_a_motion_that_the_table_lacks_leaves_the_old_cycle_and_is_reported() {
    let mut a = creature();
    a.obey(running()).obey(forward(C::HOVER, 1.0));
    assert_eq!((a.playing(), a.state().forward), (C::RUN_FORWARD, C::HOVER));
    assert_eq!(a.refusals(), [(C::HOVER, MotionError::TableRefused)]);
}

#[test]
fn d3_a_forward_command_that_is_no_motion_falls_unless_retail_is_strict() {
    let strict = human_with(Settings::strict_retail(), C::NONE);
    for command in [C::CANCEL, C(0x0999), C::NONE] {
        let state = with(forward(command, 2.0), |s| s.turn = C::TURN_RIGHT);
        let mut a = creature();
        a.obey(running()).obey(state);
        assert_eq!(
            a.sent(),
            "start NonCombat 1, start Falling 1, start TurnRight 1"
        );
        assert_eq!((a.playing(), state.cycle(true)), (C::FALLING, C::FALLING));
        assert!(a.note("D3").is_some());

        let mut a = Actor::new(strict.clone(), Spawn::creature());
        assert_eq!(a.obey(running()).obey(state).playing(), C::RUN_FORWARD);
        assert_eq!(a.refusals(), [(command, MotionError::TableRefused)]);
    }
}

#[test]
fn d3_any_one_class_bit_makes_a_motion() {
    for command in [C::BOW_COMBAT, C::HOVER, C::JUMP, C::THRUST_MED] {
        assert_eq!(
            creature().obey(forward(command, 1.0)).playing(),
            C::READY,
            "{command}"
        );
    }
}

#[test]
fn d3_i26_from_rest_the_query_and_playback_give_the_same_priority() {
    let forwards = [
        C::READY,
        C::WALK_FORWARD,
        C::RUN_FORWARD,
        C::SITTING,
        C::DEAD,
        C::WAVE,
    ];
    let axis = |command| [(C::NONE, 1.0), (command, 1.0), (command, -1.0)];
    for contact in [Contact::Ground, Contact::Slope, Contact::Air] {
        for (command, speed) in forwards.into_iter().flat_map(|c| [(c, 1.0), (c, -0.65)]) {
            for (sidestep, turn) in axis(C::SIDE_STEP_RIGHT)
                .into_iter()
                .flat_map(|sidestep| axis(C::TURN_RIGHT).map(|turn| (sidestep, turn)))
            {
                let mut state = forward(command, speed);
                (state.sidestep, state.sidestep_speed) = sidestep;
                (state.turn, state.turn_speed) = turn;
                let expected = match command {
                    C::DEAD => C::DEAD,
                    _ if contact != Contact::Ground => C::FALLING,
                    C::WALK_FORWARD | C::RUN_FORWARD | C::SITTING => command,
                    _ if sidestep.0 != C::NONE => C::SIDE_STEP_RIGHT,
                    _ if turn.0 != C::NONE => C::TURN_RIGHT,
                    _ => C::READY,
                };
                let played = creature()
                    .apply(Input::Contact(contact))
                    .obey(state)
                    .playing();
                let answers = [state.cycle(contact == Contact::Ground), played];
                assert_eq!(answers, [expected; 2], "{state:?} {contact:?}");
            }
        }
    }
}

#[test]
fn i31_only_the_walkable_flag_of_a_falling_creature_counts() {
    let mut a = creature();
    assert_eq!(a.land().sent(), "");
    assert_eq!(
        a.apply(Input::Contact(Contact::Slope)).playing(),
        C::FALLING
    );
    assert_eq!(a.lift().sent(), "");
    let mut door = door();
    door.obey(forward(C::ON, 1.0));
    assert_eq!(door.lift().log, Log::default());
    assert_eq!(door.land().log, Log::default());
}

#[test]
fn i32_i33_ground_changes_flush_and_then_reapply() {
    let mut a = creature();
    a.start(C::WAVE).lift();
    assert_eq!(a.log.events, [done(C::WAVE, false)]);
    assert_eq!(a.pending(), [C::FALLING]);
    assert_eq!(a.land().log.events, [done(C::FALLING, false)]);
    assert_eq!(
        a.sent(),
        format!("start NonCombat 1, start Ready 1, {NO_AXES}")
    );
}

#[test]
fn i2_i9_i33_leaving_the_ground_launches_unless_every_component_is_below_epsilon() {
    let launch = |speed| {
        creature()
            .obey(forward(C::RUN_FORWARD, speed))
            .lift()
            .launch()
    };
    assert_eq!(launch(2.0), Some(Vec3::new(0.0, 8.0, 0.0)));
    assert_eq!(launch(EPSILON / 4.0), Some(Vec3::new(0.0, EPSILON, 0.0)));
    assert_eq!(launch(EPSILON / 4.1), None);
    let backwards = creature().start(C::WALK_BACKWARDS).lift().launch();
    assert_near3(backwards.unwrap(), [0.0, -2.028, 0.0]);
}

#[test]
fn i34_new_abilities_take_effect_on_exhaustion() {
    let mut a = player();
    a.apply(Input::HoldRun(true)).start(C::WALK_FORWARD);
    let tired = Abilities::from_skills(0, 0, 0.0);
    assert_eq!(
        a.apply(Input::SetAbilities(tired)).state().forward_speed,
        2.375
    );
    assert_eq!(a.me.abilities(), tired);
    a.apply(Input::Exhaustion);
    assert_eq!(
        a.sent(),
        format!("start NonCombat 1, start RunForward 1, {NO_AXES}")
    );
}

#[test]
fn i10_m14_the_end_of_a_step_takes_the_new_footing_and_retires() {
    let mut a = creature();
    assert_eq!(a.obey(idle()).end_step().pending(), []);
    a.obey(idle())
        .call(|me, stage, log| ((), me.end_step(Contact::Air, stage, log)));
    assert_eq!(
        (a.me.contact(), a.playing()),
        (Some(Contact::Air), C::FALLING)
    );
    // The style's entry waits for nothing, and Ready's for its link.
    a.call(|me, stage, log| ((), me.end_step(Contact::Ground, stage, log)));
    assert_eq!(a.pending(), [C::READY]);
}

#[test]
fn p33_travel_is_scaled_on_the_ground_and_lost_off_it_but_turning_never_is() {
    let offset = |change: fn(&mut Spawn)| {
        let mut a = Actor::new(human(), with(Spawn::object(), change));
        a.obey(with(running(), |s| s.turn = C::TURN_RIGHT)).settle();
        // At speed 2 this is one frame.
        a.step(TICK / 2.0)
    };
    let (small, large) = (offset(|_| {}), offset(|s| s.scale = 3.0));
    assert_near3(small.origin, [0.0, 0.125, 0.0]);
    assert_near3(large.origin, [0.0, 0.375, 0.0]);
    assert_near(large.rotation.heading(), (1.5_f32 / 64.0).to_degrees());
    let sliding = offset(|s| s.contact = Some(Contact::Slope));
    assert_eq!(sliding, Transform::new(Vec3::ZERO, small.rotation));
    assert_eq!(
        offset(|s| s.physics = PhysicsState::STATIC),
        Transform::IDENTITY
    );
}

#[test]
fn an_object_is_settled_only_while_steps_would_change_nothing() {
    let mut a = door();
    assert!(a.me.is_settled());
    assert!(!a.obey(forward(C::ON, 1.0)).me.is_settled());
    assert!(a.settle().me.is_settled());
    a.receive(Update::Position(whereabouts(1, facing(1.0, 0.0, 0.0))));
    assert!(!a.me.is_settled());
    assert!(a.until(|a| !a.me.is_gliding()).me.is_settled());
    assert!(!creature().me.is_settled());
    assert!(creature().apply(Input::LeaveWorld).me.is_settled());
}

#[test]
fn the_plain_step_is_taken_only_when_there_is_nothing_to_do_but_play() {
    let taken = |a: &mut Actor, seconds| {
        let mut position = a.stage.position;
        a.call(|me, _, log| {
            (
                me.try_plain_step(seconds, &mut position, log),
                Demands::default(),
            )
        })
    };
    let times = [TICK, 0.0, -TICK, f32::NAN].map(|seconds| taken(&mut creature(), seconds));
    assert_eq!(times, [true, true, false, false]);
    for input in [
        Input::LeaveWorld,
        Input::Contact(Contact::Slope),
        Input::SetPhysics(PhysicsState::STATIC),
        Input::SetPhysics(PhysicsState::HIDDEN),
        Input::SetPhysics(PhysicsState::FROZEN),
        Input::Move(Goal::Heading, ending_on(90.0)),
    ] {
        assert!(!taken(creature().apply(input), TICK), "{input:?}");
    }
}

#[test]
fn i25_i28_a_slot_that_holds_something_other_than_a_gait_gets_the_full_rules() {
    let slots: [fn(&mut MotionState) -> &mut C; 4] = [
        |s| &mut s.style,
        |s| &mut s.forward,
        |s| &mut s.sidestep,
        |s| &mut s.turn,
    ];
    for slot in slots {
        let mut a = creature();
        a.obey(with(
            Movement::from(with(idle(), |s| *slot(s) = C::SLEEPING)),
            |m| m.style = C::NON_COMBAT,
        ));
        let pending = a.me.sequencer().pending();
        assert!(
            pending
                .iter()
                .any(|entry| entry.command == C::SLEEPING && entry.blocks_jump)
        );
    }
}
