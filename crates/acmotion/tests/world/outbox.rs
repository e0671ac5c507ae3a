//! What the client sends, and when (B42-B47).

use acmotion::wire::Report;

use crate::stage::*;

const AHEAD: M = M::WALK_FORWARD;

/// A player in control, in the middle of a cell, whose first messages have been taken.
fn settled() -> Stage {
    let mut stage = Stage::with_player();
    stage.world.place(A, at(12.0, 2.0)).unwrap();
    stage.key(Input::TakeControl);
    stage.run(1);
    stage.sent();
    stage
}

/// The steps, counted from 1, that end with a position report.
fn reporting_steps(stage: &mut Stage, steps: usize) -> Vec<usize> {
    let reports = |_: &usize| {
        stage.run(1);
        stage
            .sent()
            .iter()
            .any(|report| matches!(report, Report::Position(_)))
    };
    (1..=steps).filter(reports).collect()
}

#[test]
fn b42_a_key_tapped_within_one_frame_sends_each_state_as_it_was() {
    let mut stage = settled();
    stage.key(Input::Press(AHEAD.into()));
    stage.key(Input::Release(AHEAD));
    stage.run(1);
    let forward: Vec<_> = stage
        .sent_states()
        .iter()
        .map(|sent| sent.state.motion.forward)
        .collect();
    assert_eq!(forward, [AHEAD, M::READY]);
}

#[test]
fn b42_only_game_actions_take_the_hosts_counter() {
    let mut actions = 6;
    let state = Outgoing::Report(Report::MoveToState(MoveToState::default()));
    assert_eq!(state.encode(&mut actions).unwrap()[4..8], [7, 0, 0, 0]);
    Outgoing::Request(wire::ClientRequest::ForceObjectDesc(B))
        .encode(&mut actions)
        .unwrap();
    assert_eq!(actions, 7);
}

#[test]
fn b42_b47_a_running_jump_reports_its_take_off() {
    let mut stage = settled();
    stage.key(Input::HoldRun(true));
    stage.key(Input::Press(AHEAD.into()));
    stage.key(Input::ChargeJump);
    stage.run(16);
    stage.sent();
    let take_off = stage.world.position(A);
    stage.key(Input::FinishJump);
    stage.run(4);
    let [Report::Jump(jump)] = stage.sent()[..] else {
        panic!("a jump sends one message")
    };
    assert_eq!((jump.position, jump.extent), (take_off, 0.5));
    assert_eq!(
        jump.velocity,
        Vec3::new(0.0, 4.0, skills::jump_velocity(300, 0.0, 0.5))
    );
}

#[test]
fn b43_a_state_restarts_the_timer_but_is_no_report_of_the_position() {
    let mut stage = settled();
    stage.key(Input::Press(M::TURN_RIGHT.into()));
    assert_eq!(reporting_steps(&mut stage, 16), [0; 0]);
    stage.key(Input::Release(M::TURN_RIGHT));
    assert_eq!(reporting_steps(&mut stage, 128), [33]);
}

#[test]
fn b44_a_walker_reports_each_second_and_on_entering_a_cell() {
    let mut stage = settled();
    stage.world.place(A, at(12.0, 18.97)).unwrap();
    stage.key(Input::Press(AHEAD.into()));
    assert_eq!(reporting_steps(&mut stage, 120), [33, 66, 81, 114]);
}

#[test]
fn b44_a_report_that_is_due_in_the_air_goes_out_on_landing() {
    let mut stage = settled();
    stage.key(Input::Press(AHEAD.into()));
    stage.key(Input::Jump(1.0));
    let mut in_air = 0;
    while reporting_steps(&mut stage, 1).is_empty() {
        assert_ne!(stage.actor(A).contact(), Some(Contact::Ground));
        in_air += 1;
    }
    assert!(in_air > 40, "{in_air}");
}

#[test]
fn b44_a_forced_position_is_answered_at_once_with_its_number() {
    let mut stage = settled();
    let position = at(13.0, 2.0);
    stage.send(
        A,
        Update::Position(PositionUpdate {
            force: 1,
            position,
            ..PositionUpdate::default()
        }),
    );
    let [Report::Position(answer)] = stage.sent()[..] else {
        panic!("one answer")
    };
    assert_eq!((answer.position, answer.sequences.force), (position, 1));
}

#[test]
fn b45_k22_creation_and_a_teleport_send_the_state_and_a_landing_does_not() {
    let mut stage = Stage::with_player();
    assert_eq!(
        (stage.sent_states().len(), stage.count(A, Event::SendState)),
        (1, 0)
    );
    stage.correct(A, at(50.0, 60.0), 1);
    let [state] = &stage.sent_states()[..] else {
        panic!("one state")
    };
    assert_eq!(
        (state.position, state.sequences.teleport),
        (at(50.0, 60.0).in_own_cell(), 1)
    );

    stage.key(Input::ChargeJump);
    assert!(stage.sent_states()[0].long_jump);
    stage.key(Input::ReleaseJump(0.1));
    stage.run(64);
    assert_eq!(stage.sent_states(), []);
}

#[test]
fn b46_control_that_returns_by_itself_shows_only_in_positions() {
    let mut stage = settled();
    stage.key(Input::Press(AHEAD.into()));
    stage.sent();
    stage.tell(A, actions(M::READY, &[M::WAVE]));
    stage.run(128);
    let sent = stage.sent();
    assert!(stage.origin(A).y > 5.0 && stage.count(A, Event::PlayerControl) == 2);
    assert!(
        !sent.is_empty()
            && sent
                .iter()
                .all(|report| matches!(report, Report::Position(_)))
    );
}

#[test]
fn an_outbox_that_is_never_drained_keeps_only_the_newest_messages() {
    let mut stage = settled();
    for _ in 0..1000 {
        stage.key(Input::Press(AHEAD.into()));
        stage.key(Input::Release(AHEAD));
    }
    stage.key(Input::Press(M::TURN_LEFT.into()));
    let sent = stage.sent_states();
    assert_eq!(
        (sent.len(), sent[255].state.motion.turn),
        (256, M::TURN_LEFT)
    );
}

#[test]
fn b44_a_curved_ground_of_the_hosts_does_not_flood_the_server() {
    let mut stage = Stage::with_player();
    stage
        .world
        .set_heights(|_, north| 2.0 * (north - 192.0) * (north - 192.0) / 400.0);
    stage.key(Input::Press(M::WALK_FORWARD.into()));
    stage.run(320);
    assert!(stage.origin(A).y > 15.0);
    assert!((9..16).contains(&stage.sent().len()));
}

#[test]
fn what_has_not_been_sent_outlasts_a_snapshot() {
    let mut stage = Stage::with_player();
    stage.key(Input::Press(M::WALK_FORWARD.into()));
    stage.key(Input::Jump(0.5));
    stage.key(Input::LogOff);
    let bytes = |world: &mut World| -> Vec<_> {
        world
            .drain_outgoing()
            .map(|message| message.encode(&mut 0).unwrap())
            .collect()
    };
    let snapshot = stage.world.snapshot();
    let waiting = bytes(&mut stage.world);
    stage.world.restore(&snapshot).unwrap();
    assert!(waiting.len() >= 2);
    assert_eq!(bytes(&mut stage.world), waiting);
}
