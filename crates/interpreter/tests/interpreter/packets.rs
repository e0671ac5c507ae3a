//! The gate, unpacking, and a server's actions (I35-I41).

use DropReason::*;
use Receipt::*;

use crate::harness::*;

fn numbered(change: impl FnOnce(&mut Sequences)) -> Actor {
    Actor::new(
        human(),
        with(Spawn::creature(), |s| change(&mut s.sequences)),
    )
}

#[test]
fn i35_newer_wraps_and_at_half_the_range_the_smaller_wins() {
    for (old, new, newer) in [
        (5, 6, true),
        (5, 5, false),
        (6, 5, false),
        (0xFFFF, 0, true),
        (0, 0xFFFF, false),
        (0, 0x7FFF, true),
        (0x7FFF, 0, false),
        (0x8000, 0, true),
        (0, 0x8000, false),
    ] {
        let receipt =
            numbered(|s| s.movement = old).receive(Update::Motion(packet(new, 0, idle())));
        assert_eq!(
            receipt,
            if newer { Applied } else { Dropped(Stale) },
            "{old} {new}"
        );
    }
}

#[test]
fn i36_the_worked_example() {
    let mut a = numbered(|s| (s.movement, s.control) = (10, 4));
    for (sequence, control, receipt, stored) in [
        (11, 3, Dropped(OldControl), (11, 4)),
        (11, 4, Dropped(Stale), (11, 4)),
        (12, 4, Applied, (12, 4)),
        (13, 9, Applied, (13, 9)),
    ] {
        assert_eq!(
            a.receive(Update::Motion(packet(sequence, control, running()))),
            receipt
        );
        assert_eq!(
            (a.me.sequences().movement, a.me.sequences().control),
            stored
        );
        assert_eq!(a.playing() == C::RUN_FORWARD, receipt == Applied);
        assert_eq!(a.saw(Event::Packet(receipt)), receipt != Applied);
    }
}

#[test]
fn i36_the_players_echo_stores_both_numbers_and_nothing_else() {
    let echo = Update::Motion(with(packet(1, 2, running()), |p| p.autonomous = true));
    let mut a = player();
    assert_eq!(a.receive(echo.clone()), Echo);
    assert_eq!(
        (a.state(), a.log.events.clone()),
        (idle(), vec![Event::Packet(Echo)])
    );
    assert_eq!(
        (a.me.sequences().movement, a.me.sequences().control),
        (1, 2)
    );

    let mut onlooker = creature();
    assert_eq!(onlooker.receive(echo), Applied);
    assert!(onlooker.me.is_autonomous() && !onlooker.saw(Event::ServerControl));
    assert_eq!(onlooker.state(), running());
}

#[test]
fn i36_any_other_packet_gives_the_server_control_of_the_player() {
    let mut a = player();
    assert_eq!(a.receive(Update::Motion(packet(1, 1, running()))), Applied);
    assert_eq!(a.log.events.last(), Some(&Event::ServerControl));
    assert_eq!((a.me.is_autonomous(), a.state()), (false, running()));
}

#[test]
fn i37_an_object_without_a_table_ignores_the_body() {
    let mut rock = Actor::new(rock_rig(), Spawn::creature());
    assert_eq!(
        rock.receive(Update::Motion(packet(1, 0, running()))),
        Applied
    );
    assert_eq!((rock.state(), rock.me.sequences().movement), (idle(), 1));
    assert_eq!(rock.lift().log, Log::default());
}

#[test]
fn i37_i39_the_headers_style_is_started_first_and_an_empty_state_undoes_it() {
    let mut a = creature();
    a.obey(running());
    a.obey(with(Movement::from(idle()), |m| m.style = C::SWORD_COMBAT));
    assert!(
        a.sent()
            .starts_with("start SwordCombat 1, start NonCombat 1, start Ready 1")
    );
    assert_eq!((a.state(), a.raw().motion), (idle(), idle()));
}

#[test]
fn i37_a_refused_header_style_does_not_hold_the_body_back() {
    let refusals = |style| {
        let mut a = creature();
        a.obey(with(Movement::from(running()), |m| m.style = style));
        assert_eq!(a.playing(), C::RUN_FORWARD);
        a.refusals()
    };
    assert_eq!(
        refusals(C::BOW_COMBAT),
        [(C::BOW_COMBAT, MotionError::TableRefused)]
    );
    assert_eq!(refusals(C::INVALID), []);
}

#[test]
fn i37_orders_fall_back_when_the_target_is_unknown() {
    let go = order(MovementKind::MoveToObject {
        target: TARGET,
        fallback: at(0.0, 30.0),
        params: plain(),
        run_rate: 2.5,
    });
    let turn = order(MovementKind::TurnToObject {
        target: TARGET,
        fallback_heading: 270.0,
        params: ending_on(10.0),
    });
    let goal = |a: &Actor| a.me.move_status().unwrap().goal;
    let mut a = creature();
    assert_eq!(goal(a.obey(go.clone())), Goal::Position(at(0.0, 30.0)));
    assert_eq!(a.sent(), "stop all, start RunForward 2.5");
    assert_eq!(goal(a.obey(turn.clone())), Goal::Heading);
    assert_eq!(a.endings(), [Some(MotionError::Cancelled)]);
    assert_near(a.until(|a| !a.is_moving_to()).heading(), 270.0);

    a.add(TARGET, 5.0, 0.0);
    assert_eq!(goal(a.obey(go)), Goal::Object(TARGET));
    assert_eq!(goal(a.obey(turn)), Goal::Facing(TARGET));
    a.obey(order(MovementKind::TurnToHeading {
        params: ending_on(10.0),
    }));
    assert_near(a.until(|a| !a.is_moving_to()).heading(), 10.0);
    assert_eq!(a.me.run_rate(), 2.5);
}

#[test]
fn i25_i38_a_packet_is_applied_under_the_previous_packets_long_jump_flag() {
    let charging = with(listing(&[]), |s| s.long_jump = true);
    let mut a = creature();
    a.obey(with(charging.clone(), |s| s.motion = running()));
    assert_eq!(a.playing(), C::RUN_FORWARD);
    a.obey(running());
    assert_eq!(a.sent(), "start NonCombat 1, start Ready 1, stop TurnRight");
    assert_eq!(a.obey(running()).playing(), C::RUN_FORWARD);
    a.obey(charging)
        .obey(order(MovementKind::TurnToHeading { params: plain() }));
    assert!(a.me.is_charging_long_jump());
    assert!(!a.lift().saw(Event::SendState));
}

#[test]
fn i39_values_are_copied_unadjusted_and_the_raw_state_takes_only_the_style() {
    let state = with(forward(C::WALK_BACKWARDS, 7.0), |s| {
        s.style = C::SWORD_COMBAT
    });
    let mut a = creature();
    a.start(C::WALK_FORWARD).start(C::WAVE);
    a.obey(with(Movement::from(state), |m| m.style = C::NON_COMBAT));
    assert_eq!((a.state(), a.actions()), (state, vec![C::WAVE]));
    let raw = a.raw().motion;
    assert_eq!((raw.style, raw.forward), (C::SWORD_COMBAT, C::WALK_FORWARD));
}

/// The number of waves that a list adds.
fn played(a: &mut Actor, stamps: &[u16]) -> usize {
    let waves: Vec<_> = stamps.iter().map(|&stamp| (C::WAVE, stamp)).collect();
    a.settle().obey(listing(&waves)).actions().len()
}

#[test]
fn i40_i41_a_resent_list_plays_only_its_new_tail() {
    let mut a = creature();
    assert_eq!(played(&mut a, &[5]), 1);
    a.settle().obey(listing(&[
        (C::WAVE, 4),
        (C::WAVE, 5),
        (C::THRUST_MED, 6),
        (C::WAVE, 7),
    ]));
    assert_eq!(a.actions(), [C::THRUST_MED, C::WAVE]);
    assert!(a.note("I40").is_some());
    assert_eq!(played(&mut a, &[4, 5, 6, 7]), 0);
}

#[test]
fn i40_i41_stamps_have_fifteen_bits() {
    let first = |stamp| played(&mut creature(), &[stamp]);
    assert_eq!([0, 1, 0x3FFF, 0x4000, 0x7FFF].map(first), [0, 1, 1, 0, 0]);
    assert_eq!(played(&mut creature(), &[0x3FFF, 0x7FFE, 0x7FFF, 0]), 4);
    assert_eq!(played(&mut creature(), &[0x8005, 0x8005, 5]), 1);
}

#[test]
fn i40_only_the_players_own_actions_are_skipped_and_their_stamps_are_not_spent() {
    let own = with(listing(&[(C::WAVE, 9)]), |s| {
        (s.actions[0].autonomous, s.actions[0].speed) = (true, 2.0);
    });
    let mut a = player();
    assert_eq!(a.obey(own.clone()).actions(), []);
    assert_eq!(played(&mut a, &[9]), 1);
    let recorded = with(own.actions[0], |action| action.stamp = 0);
    assert_eq!(creature().obey(own).me.actions(), [recorded]);
    assert_eq!(played(&mut door(), &[1]), 1);
    assert!(!a.me.actions()[0].autonomous);
}

#[test]
fn i40_a_refused_action_is_lost_for_good() {
    let mut a = creature();
    a.lift().obey(listing(&[(C::WAVE, 1)]));
    assert_eq!(a.refusals(), [(C::WAVE, MotionError::NotOnGround)]);
    assert_eq!(played(a.land(), &[1]), 0);
}

#[test]
fn i40_neither_the_limit_of_six_nor_combat_refuses_a_listed_action() {
    let waves: Vec<_> = (1..=8).map(|stamp| (C::WAVE, stamp)).collect();
    let state = with(listing(&waves), |s| s.motion.style = C::SWORD_COMBAT);
    assert_eq!(creature().obey(state).actions().len(), 8);
}

#[test]
fn i41_a_listed_substate_is_recorded_and_a_forward_action_replays() {
    let mut a = creature();
    assert_eq!(
        a.obey(listing(&[(C::SITTING, 1)])).state().forward,
        C::SITTING
    );
    a.obey(forward(C::WAVE, 1.0))
        .settle()
        .apply(Input::Exhaustion);
    assert_eq!(
        (a.pending(), a.actions()),
        (vec![C::NON_COMBAT, C::WAVE], vec![])
    );
}
