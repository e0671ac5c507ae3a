//! `verify` on the logs of a client whose messages are all the outbox's. It must infer every key,
//! and so reproduce the whole log.

use acmotion::wire::Report;
use acmotion::{MotionCommand as M, *};
use replay::recording::{Excuse, Match, Measure, Score, Skip, Verdict, verify};

use super::client::{Client, PLAYER};
use crate::retail::{human, human_dat};

const FORWARD: Input = press(M::WALK_FORWARD);
const LEFT: Input = press(M::TURN_LEFT);

const fn press(command: M) -> Input {
    Input::Press(Key {
        command,
        hold: HoldKey::Current,
    })
}

/// A client that has shown its state and its position, and runs by default.
fn client() -> Client {
    let mut client = Client::new();
    client.give(Input::RunByDefault(true));
    give(&mut client, &[LEFT, Input::Release(M::TURN_LEFT)]);
    client.play(3.0);
    client
}

fn give(client: &mut Client, inputs: &[Input]) {
    for &input in inputs {
        client.give(input);
        client.play(0.7);
    }
}

fn score(client: &Client) -> Score {
    verify(&mut client.recording(), &human_dat(), &human()).unwrap()
}

#[track_caller]
fn assert_reproduced(mut client: Client) -> Score {
    client.play(1.5);
    let score = score(&client);
    let all = score.messages.all;
    let unmatched = score
        .messages
        .each
        .iter()
        .filter(|m| !matches!(m.verdict, Match::Matched(_)));
    assert_eq!(
        (all.missing, all.extra),
        (0, 0),
        "{:#?}",
        Vec::from_iter(unmatched)
    );
    assert_eq!(score.inexact, []);
    assert!(score.exact > 0 && score.messages.positions.matched > 0);
    assert!(
        score
            .messages
            .apart_by_reason
            .keys()
            .all(|&why| why == Excuse::Start)
    );
    score
}

fn stance(style: M) -> Movement {
    MotionState {
        style,
        ..MotionState::default()
    }
    .into()
}

fn exact_by(score: &Score, measure: Measure) -> usize {
    let exact = score
        .intervals
        .iter()
        .filter(|interval| interval.verdict == Verdict::Exact);
    exact
        .filter(|interval| interval.comparison.unwrap().measure == measure)
        .count()
}

#[test]
fn every_kind_of_key_is_inferred() {
    use Input::{AutoRun, Escape, HoldRun, LoseFocus, Release};
    let (back, right) = (press(M::WALK_BACKWARDS), press(M::TURN_RIGHT));
    let sequences: [&[Input]; 8] = [
        &[right, LEFT, Release(M::TURN_RIGHT), Release(M::TURN_LEFT)],
        &[
            FORWARD,
            back,
            Release(M::WALK_BACKWARDS),
            Release(M::WALK_FORWARD),
        ],
        &[AutoRun, LEFT, Release(M::TURN_LEFT), AutoRun],
        &[AutoRun, back, Release(M::WALK_BACKWARDS)],
        &[
            FORWARD,
            HoldRun(true),
            HoldRun(false),
            Release(M::WALK_FORWARD),
        ],
        &[
            FORWARD,
            LEFT,
            Escape,
            Release(M::TURN_LEFT),
            Release(M::WALK_FORWARD),
            FORWARD,
        ],
        &[FORWARD, LEFT, LoseFocus, FORWARD],
        &[
            FORWARD,
            Input::ChargeJump,
            Input::CancelJump,
            Release(M::WALK_FORWARD),
        ],
    ];
    for inputs in sequences {
        let mut client = client();
        give(&mut client, inputs);
        assert_reproduced(client);
    }
}

#[test]
fn a_key_held_through_a_stance_runs_on_and_one_let_go_does_not() {
    for lets_go in [false, true] {
        let mut client = client();
        give(&mut client, &[FORWARD]);
        client.order(stance(M::MAGIC));
        if lets_go {
            client.give(Input::Release(M::WALK_FORWARD));
        }
        client.play(4.0);
        assert_eq!(client.actor().controls().has_control(), !lets_go);
        give(&mut client, &[LEFT, Input::Release(M::TURN_LEFT)]);
        assert_reproduced(client);
    }
}

#[test]
fn a_move_to_is_carried_out_and_scored() {
    let mut client = client();
    let mut target = client.position().location();
    target.origin.y -= 25.0;
    let kind = MovementKind::MoveToPosition {
        target,
        params: MoveParams::default(),
        run_rate: 1.0,
    };
    client.give(Input::SetAbilities(Abilities::default().with_run_rate(1.0)));
    client.order(Movement {
        style: M::NON_COMBAT,
        kind,
    });
    client.play(4.0);
    assert!(assert_reproduced(client).exact >= 3);
}

#[test]
fn a_jump_and_its_slide_are_scored_on_level_ground() {
    let mut client = client();
    give(&mut client, &[FORWARD, Input::ChargeJump]);
    client.give(Input::FinishJump);
    client.play(0.3);
    client.give(Input::Release(M::WALK_FORWARD));
    client.play(1.5);
    let score = score(&client);
    assert_eq!(exact_by(&score, Measure::Flight), 1, "{:#?}", score.inexact);
    let slides = score
        .intervals
        .iter()
        .filter_map(|interval| interval.comparison);
    let slides: Vec<_> = slides
        .filter(|slide| slide.measure == Measure::Slide)
        .collect();
    assert!(
        !slides.is_empty() && slides.iter().all(|slide| slide.error.distance < 0.07),
        "{slides:#?}"
    );
    assert_eq!(
        (score.messages.all.missing, score.messages.all.extra),
        (0, 0)
    );
}

#[test]
fn a_jump_off_a_ledge_flies_on_below_its_take_off() {
    let mut client = client();
    give(&mut client, &[FORWARD]);
    client.give(Input::Jump(0.1));
    let floor = client.position().origin.z - 20.0;
    client.play(0.1);
    client.world.expect_ground_below(PLAYER, floor);
    client.play(1.3);
    assert!(client.position().origin.z < floor + 16.0);
    client.give(Input::Release(M::WALK_FORWARD));
    client.play(3.0);
    assert!((client.position().origin.z - floor).abs() < 0.001);
    let score = score(&client);
    assert_eq!(
        (exact_by(&score, Measure::Flight), &score.inexact[..]),
        (1, &[][..])
    );
    assert!(score.skipped_by_reason.contains_key(&Skip::NoTurn));
}

#[test]
fn b44_a_report_on_a_slope_prompts_no_position_and_restarts_the_timer() {
    let mut client = client();
    give(&mut client, &[FORWARD]);
    client.shove([0.0, 0.0, 0.5]);
    let state = Report::MoveToState(client.actor().outgoing(client.position()));
    client.world.count_as_sent(PLAYER, &state);
    let mut sent_within = |seconds| {
        client.wait(seconds);
        client.world.drain_outgoing().count()
    };
    assert_eq!([0.9, 0.2].map(&mut sent_within), [0, 1]);
}

#[test]
fn a_hidden_player_does_not_turn() {
    let mut client = client();
    let state = client.actor().physics() | PhysicsState::HIDDEN;
    let hide = Update::State {
        instance: 5,
        sequence: 1,
        state,
    };
    client.world.receive(PLAYER, &hide, &mut Events::new());
    client.receive(PLAYER, hide);
    give(&mut client, &[LEFT, Input::Release(M::TURN_LEFT)]);
    assert_reproduced(client);
}

#[test]
fn the_reports_of_one_instant_are_taken_in_the_order_of_their_counters() {
    let mut client = client();
    client.give(LEFT);
    client.give(Input::Release(M::TURN_LEFT));
    let mut lines: Vec<_> = client.log.split_inclusive('\n').collect();
    let last = lines.len() - 1;
    lines.swap(last - 1, last);
    client.log = lines.concat();
    give(&mut client, &[FORWARD]);
    assert!(
        assert_reproduced(client)
            .skipped_by_reason
            .contains_key(&Skip::NoLength)
    );
}

#[test]
fn an_actions_two_states_come_from_one_press() {
    let dat = Dat::new(demo::dat()).unwrap();
    let body = Library::new()
        .load(&dat, Some(demo::MANNEQUIN_TABLE), None)
        .unwrap();
    let mut client = Client::new();
    client
        .world
        .set_body(PLAYER, body.clone(), &mut Events::new())
        .unwrap();
    give(
        &mut client,
        &[FORWARD, LEFT, press(M::WAVE), Input::Release(M::TURN_LEFT)],
    );
    let messages = verify(&mut client.recording(), &dat, &body)
        .unwrap()
        .messages;
    assert_eq!((messages.all.missing, messages.all.extra), (0, 0));
    let waves =
        |report: &Report| matches!(report, Report::MoveToState(keys) if !keys.actions.is_empty());
    let wave = messages.each.iter().find(|message| waves(&message.report));
    assert!(matches!(wave.unwrap().verdict, Match::Matched(_)));
}

#[test]
fn a_stall_is_skipped_with_the_interval_after_it() {
    let mut client = client();
    give(&mut client, &[FORWARD, LEFT]);
    client.report_position();
    client.time += 0.23;
    client.give(Input::Release(M::TURN_LEFT));
    client.time -= 0.23;
    client.play(3.0);
    let score = score(&client);
    assert_eq!(
        (score.skipped_by_reason[&Skip::Stall], &score.inexact[..]),
        (2, &[][..])
    );
}

#[test]
fn a_position_report_is_not_matched_for_having_been_recorded() {
    let mut client = client();
    give(&mut client, &[FORWARD, Input::Release(M::WALK_FORWARD)]);
    client.play(3.0);
    client.shove([30.0, 0.0, 0.0]);
    client.play(0.1);
    let messages = score(&client).messages;
    let last = messages.each.last().unwrap();
    assert!(matches!(last.report, Report::Position(_)));
    assert_eq!(
        (last.verdict, messages.positions.missing),
        (Match::Missing, 1)
    );
}

#[test]
fn a_report_that_the_client_never_sent_is_extra() {
    let mut client = client();
    client.give(FORWARD);
    client.time += 1.5;
    client.give(Input::Release(M::WALK_FORWARD));
    let positions = score(&client).messages.positions;
    assert!(
        positions.extra > 0 && positions.missing == 0,
        "{positions:?}"
    );
}

#[test]
fn a_player_that_logs_in_is_not_left_falling() {
    let mut client = Client::new();
    client.give(Input::Contact(Contact::Air));
    client.input(Input::HoldRun(false));
    client.give(Input::Contact(Contact::Ground));
    client.wait(5.0);
    // As in retail's logs, nothing reports the landing.
    client.world.drain_outgoing().for_each(drop);
    give(&mut client, &[FORWARD, Input::Release(M::WALK_FORWARD)]);
    assert_eq!(exact_by(&assert_reproduced(client), Measure::Level), 2);
}
