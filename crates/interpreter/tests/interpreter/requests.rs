//! The five requests and their pending entries (I11, I16-I22, I28-I30).

use MotionError::*;

use crate::harness::*;

fn blocks(a: &Actor) -> Vec<bool> {
    let pending = a.me.sequencer().pending();
    pending.iter().map(|entry| entry.blocks_jump).collect()
}

#[test]
fn i11_without_a_table_every_request_fails_but_news_is_taken() {
    let mut rock = Actor::new(rock_rig(), Spawn::object());
    let wave = Motion::new(C::WAVE);
    let turn = Input::Move(Goal::Heading, plain());
    for input in [
        Input::Start(wave),
        Input::Stop(wave),
        Input::StopCompletely,
        turn,
    ] {
        assert_eq!(rock.attempt(input), Err(NoTable));
    }
    assert_eq!(rock.lift().me.contact(), Some(Contact::Air));
}

#[test]
fn i11_out_of_the_world_each_request_ends_with_a_flush() {
    let mut a = creature();
    a.apply(Input::LeaveWorld);
    assert_eq!(
        a.start(C::WALK_FORWARD).log.events,
        [done(C::WALK_FORWARD, false)]
    );
    assert_eq!(a.stop(C::WALK_FORWARD).log.events, [done(C::READY, false)]);
    assert_eq!(
        a.apply(Input::StopCompletely).log.events,
        [done(C::READY, false)]
    );
    assert_eq!((a.obey(running()).pending(), a.nodes()), (vec![], 1));
    a.obey(with(running(), |s| s.turn = C::TURN_RIGHT))
        .obey(running());
    assert_eq!(a.pending(), []);
}

#[test]
fn i16_every_request_retires_even_when_refused_but_a_packet_does_not() {
    let hover = Motion::new(C::HOVER);
    for (input, result, autonomous) in [
        (Input::Start(hover), Err(TableRefused), true),
        (Input::StartInterpreted(hover), Err(TableRefused), false),
        (Input::Stop(hover), Err(TableRefused), true),
        (Input::StopInterpreted(hover), Err(TableRefused), false),
        (Input::StopCompletely, Ok(()), false),
    ] {
        let mut a = creature();
        assert_eq!(a.obey(idle()).pending(), [C::NON_COMBAT, C::READY]);
        assert_eq!(a.attempt(input), result);
        assert_eq!((a.pending(), a.me.is_autonomous()), (vec![], autonomous));
        assert!(a.saw(done(C::NON_COMBAT, true)));
        assert_eq!((a.state(), a.raw().motion), (idle(), idle()));
    }
}

#[test]
fn i17_i18_interpreted_requests_are_not_adjusted_and_leave_the_raw_state() {
    let mut a = creature();
    a.apply(Input::HoldRun(true));
    assert_eq!(
        a.start_exactly(C::WALK_FORWARD).sent(),
        "start WalkForward 1"
    );
    assert_eq!(
        (a.state().forward, a.raw().motion),
        (C::WALK_FORWARD, idle())
    );
    a.apply(Input::StopInterpreted(C::WALK_FORWARD.into()));
    assert_eq!((a.sent().as_str(), a.state()), ("stop WalkForward", idle()));
    assert_eq!(a.pending(), [C::WALK_FORWARD, C::READY]);
}

#[test]
fn i17_i18_in_the_air_an_action_is_refused_and_the_rest_is_only_recorded() {
    let mut a = creature();
    assert_eq!(
        a.lift().attempt(Input::Start(C::WAVE.into())),
        Err(NotOnGround)
    );
    assert!(a.note("I17").is_some() && a.actions().is_empty());
    assert_eq!(a.start(C::WALK_FORWARD).sent(), "");
    assert!(a.note("I15").is_some());
    assert_eq!(a.state().forward, C::WALK_FORWARD);
    assert_eq!(a.stop(C::WALK_FORWARD).sent(), "");
    assert_eq!(a.state(), idle());
}

#[test]
fn i17_death_flushes_first() {
    let mut a = creature();
    a.start(C::WAVE).start(C::DEAD);
    assert_eq!(a.log.events, [done(C::WAVE, false)]);
    assert_eq!((a.pending(), a.actions()), (vec![C::DEAD], vec![]));
}

#[test]
fn i19_combat_refuses_postures_and_chat_emotes() {
    for (command, error) in [
        (C::CROUCH, CrouchInCombat),
        (C::SITTING, SitInCombat),
        (C::SLEEPING, SleepInCombat),
        (C::WAVE, EmoteInCombat),
    ] {
        let mut a = creature();
        a.start(command).start(C::SWORD_COMBAT);
        assert_eq!(a.attempt(Input::Start(command.into())), Err(error));
        assert!(a.note("I19").unwrap().contains("combat"));
        a.start_exactly(command).start(C::THRUST_MED);
    }
}

#[test]
fn i19_only_a_raw_start_refuses_a_seventh_action() {
    let mut a = creature();
    for _ in 0..6 {
        a.start(C::WAVE);
    }
    assert_eq!(a.attempt(Input::Start(C::WAVE.into())), Err(TooManyActions));
    assert!(a.note("I19").unwrap().contains("six"));
    a.start(C::WALK_FORWARD).start_exactly(C::WAVE);
    assert_eq!(a.actions().len(), 7);
}

#[test]
fn i19_the_cancel_and_the_key_stand_when_the_start_is_refused() {
    let mut a = creature();
    let hover = with(Motion::new(C::HOVER), |m| m.hold = HoldKey::Run);
    assert_eq!(
        a.turn_to(90.0).attempt(Input::Start(hover)),
        Err(TableRefused)
    );
    assert_eq!(
        (a.endings(), a.raw().hold_key),
        (vec![Some(Cancelled)], HoldKey::Run)
    );
}

#[test]
fn i19_i20_a_move_to_is_cancelled_only_with_the_flag() {
    let quiet = with(Motion::new(C::WALK_FORWARD), |m| {
        m.flags -= MoveFlags::CANCEL_MOVE_TO
    });
    let mut a = creature();
    assert!(a.turn_to(90.0).start(quiet).stop(quiet).is_moving_to());
    assert_eq!(
        a.attempt(Input::Stop(C::WALK_FORWARD.into())),
        Err(TableRefused)
    );
    assert_eq!(a.endings(), [Some(Cancelled)]);
}

#[test]
fn i20_a_stop_is_adjusted_and_never_sets_the_key() {
    let mut a = creature();
    a.start(Motion::new(C::WALK_FORWARD).with_hold(HoldKey::Run));
    assert_eq!(
        a.attempt(Input::Stop(C::WALK_FORWARD.into())),
        Err(TableRefused)
    );
    assert_eq!(a.raw().motion.forward, C::WALK_FORWARD);
    a.stop(with(Motion::new(C::WALK_FORWARD), |m| {
        m.hold = HoldKey::Run
    }));
    assert_eq!(a.sent(), "stop RunForward");
    assert_eq!((a.raw().motion, a.raw().hold_key), (idle(), HoldKey::None));
}

#[test]
fn i21_stopping_completely_clears_the_axes_and_nothing_else() {
    let mut a = player();
    a.apply(Input::HoldRun(true)).start(C::SWORD_COMBAT);
    a.apply(Input::ChargeJump).start(C::THRUST_MED);
    a.start(motion(C::WALK_FORWARD, 2.0));
    a.start(C::SIDE_STEP_LEFT).start(C::TURN_LEFT);
    assert_eq!(a.apply(Input::StopCompletely).sent(), "stop all");
    for s in [a.state(), a.raw().motion] {
        let slots = [s.style, s.forward, s.sidestep, s.turn];
        assert_eq!(slots, [C::SWORD_COMBAT, C::READY, C::NONE, C::NONE]);
        assert_eq!(s.forward_speed, 1.0);
    }
    assert_eq!(
        (a.raw().hold_key, a.actions()),
        (HoldKey::Run, vec![C::THRUST_MED])
    );
    assert!(a.me.is_charging_long_jump());
}

#[test]
fn i21_stopping_completely_needs_no_contact_and_inherits_the_jump_error() {
    assert_eq!(
        creature().lift().apply(Input::StopCompletely).playing(),
        C::READY
    );
    for (command, blocked) in [(C::SITTING, true), (C::WALK_FORWARD, false)] {
        let mut a = creature();
        a.start(command).settle().apply(Input::StopCompletely);
        assert_eq!((a.pending(), blocks(&a)), (vec![C::READY], vec![blocked]));
    }
}

#[test]
fn i22_only_a_change_of_key_reapplies_and_it_never_cancels_a_move_to() {
    let mut a = player();
    a.start(C::WALK_FORWARD);
    assert_eq!(a.apply(Input::HoldRun(false)).sent(), "");
    assert_eq!(a.apply(Input::HoldRun(true)).playing(), C::RUN_FORWARD);
    assert_eq!(a.apply(Input::HoldRun(true)).sent(), "");
    assert_eq!(a.start(C::TURN_RIGHT).sent(), "start TurnRight 1.5");
    assert_eq!(a.apply(Input::HoldRun(false)).playing(), C::WALK_FORWARD);
    assert!(
        creature()
            .turn_to(90.0)
            .apply(Input::HoldRun(true))
            .is_moving_to()
    );
}

#[test]
fn i28_which_entries_block_jumping() {
    let mut a = creature();
    let flagged = with(Motion::new(C::WAVE), |m| {
        m.flags |= MoveFlags::DISABLE_JUMP_DURING_LINK
    });
    a.start(C::WAVE).start(flagged).start(C::MAGIC_POWER_UP_01);
    assert_eq!(blocks(&a), [false, true, true]);
    // After a blocking forward command, an action and a stop are free but a substate is not.
    a.settle().start(C::FALLEN).start(C::WAVE).start(C::FALLING);
    a.start(C::SITTING).stop(C::SITTING);
    assert_eq!(blocks(&a), [true, false, true, true, false]);
    assert_eq!(blocks(a.settle().start(C::FALLING)), [false]);
}

#[test]
fn i34_i39_only_a_packet_that_ends_a_blocking_command_blocks_jumping() {
    let mut a = creature();
    let busy = with(running(), |s| {
        (s.sidestep, s.turn) = (C::SIDE_STEP_RIGHT, C::TURN_RIGHT)
    });
    assert_eq!(
        blocks(a.obey(forward(C::SITTING, 1.0)).settle().obey(busy)),
        [true; 4]
    );
    assert!(!blocks(a.settle().obey(busy)).contains(&true));
    assert!(!blocks(a.settle().apply(Input::Exhaustion)).contains(&true));
    assert!(a.pending().starts_with(&[C::NON_COMBAT, C::RUN_FORWARD]));
}

#[test]
fn i29_a_completed_action_takes_the_oldest_off_both_lists_unexamined() {
    let mut a = creature();
    a.start_exactly(C::WAVE).start(C::THRUST_MED);
    a.until(|a| a.saw(done(C::WAVE, true)));
    assert_eq!(
        (a.actions(), a.outgoing().actions),
        (vec![C::THRUST_MED], vec![])
    );
    let hooks = a.pick(|event| match event {
        Event::Hook {
            animation, frame, ..
        } => Some((animation, frame)),
        _ => None,
    });
    assert_eq!(hooks, [(ACTION.animation, 2)]);
    assert_eq!(a.settle().actions(), []);
}

#[test]
fn i29_other_completions_leave_the_lists() {
    let mut a = creature();
    a.start(C::WALK_FORWARD).start(C::WAVE);
    assert_eq!(
        a.until(|a| a.saw(done(C::WALK_FORWARD, true))).actions(),
        [C::WAVE]
    );
}

#[test]
fn i30_leaving_the_world_completes_everything_and_entering_it_drops_the_links() {
    let mut a = creature();
    a.start(C::WAVE)
        .start(C::WALK_FORWARD)
        .apply(Input::LeaveWorld);
    assert_eq!(
        a.log.events,
        [done(C::WAVE, false), done(C::WALK_FORWARD, false)]
    );
    assert_eq!((a.me.contact(), a.nodes(), a.actions()), (None, 3, vec![]));
    assert_eq!(a.step(TICK), Transform::IDENTITY);
    a.apply(Input::EnterWorld(Contact::Ground));
    assert_eq!((a.nodes(), a.state().forward), (1, C::WALK_FORWARD));
    assert_eq!(a.me.contact(), Some(Contact::Ground));
}
