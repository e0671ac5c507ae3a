//! Each row of the method in `docs/recordings.md`.

use acmotion::{MotionCommand as M, *};
use replay::recording::{Measure, Score, Skip, Verdict, verify};

use super::client::{Client, PLAYER, running};
use crate::retail::{HUMAN, human, human_dat};

fn score(client: &Client) -> Score {
    verify(&mut client.recording(), &human_dat(), &human()).unwrap()
}

#[track_caller]
fn assert_all_exact(client: &Client, intervals: u64) {
    let score = score(client);
    assert_eq!(
        (score.exact, &score.inexact[..]),
        (intervals, &[][..]),
        "{score:?}"
    );
}

/// A second of running, with something else done to the player on the way.
fn run_with(disturb: impl FnOnce(&mut Client)) -> Score {
    let mut client = Client::settled();
    client.press(M::WALK_FORWARD);
    client.wait(1.0);
    disturb(&mut client);
    client.report_position();
    score(&client)
}

#[test]
fn weaving_across_a_landblock_is_exact_although_the_clock_jitters() {
    let mut client = Client::settled();
    let inputs = [
        Input::Press(M::WALK_FORWARD.into()),
        Input::Press(M::TURN_LEFT.into()),
        Input::Press(M::TURN_RIGHT.into()),
        Input::Release(M::TURN_RIGHT),
        Input::Release(M::TURN_LEFT),
        Input::HoldRun(false),
        Input::Release(M::WALK_FORWARD),
    ];
    for (input, jitter) in inputs.into_iter().zip([0.03, -0.03].into_iter().cycle()) {
        client.input(input);
        client.wait(0.91);
        client.time += jitter;
    }
    client.report_position();
    assert_eq!(client.position().cell >> 16, 0xA8B5);
    assert_all_exact(&client, 7);
}

#[test]
fn distance_is_not_forgiven_as_time_is() {
    let verdict = |metres| {
        let score = run_with(|client| client.shove([0.0, metres, 0.0]));
        assert_eq!(score.scored(), 1);
        score.inexact.first().map(|interval| interval.verdict)
    };
    assert_eq!(verdict(0.0005), None);
    assert_eq!(verdict(0.002), Some(Verdict::Near));
    assert_eq!(verdict(-1.0), Some(Verdict::Missed));
    assert_eq!(run_with(|client| client.time += 0.15).missed, 1);
}

#[test]
fn uphill_is_measured_along_the_slope() {
    let projected = run_with(|client| {
        // A step of d on a slope of 1 in 10 is projected to d / 1.01 forward.
        let ahead = (client.position().origin.y - 180.0) / 1.01;
        client.shove([0.0, -0.01 * ahead, 0.1 * ahead]);
    });
    assert_eq!(projected.exact, 1);
    let lifted = run_with(|client| client.shove([0.0, 0.0, 0.7]));
    assert_eq!(lifted.inexact[0].measure, Measure::Uphill);
}

#[test]
fn each_skip_has_its_reason() {
    let reason = |disturb: fn(&mut Client)| {
        let mut skips = run_with(disturb).skipped_by_reason;
        assert_eq!(skips.remove(&Skip::StateUnknown), Some(1));
        Vec::from_iter(skips.into_keys())
    };
    assert_eq!(
        reason(|client| client.shove([0.01, 0.0, 0.0])),
        [Skip::Deflected]
    );
    assert_eq!(reason(|client| client.wait(1.1)), [Skip::Long]);
    assert_eq!(reason(|client| client.order(running(1.0))), [Skip::Server]);
    let ledge = |client: &mut Client| {
        client.input(Input::Contact(Contact::Air));
        client.wait(0.3);
    };
    assert_eq!(reason(ledge), [Skip::NoTurn]);
    assert_eq!(reason(Client::report_position), [Skip::NoLength]);
    let draw_sword = |client: &mut Client| {
        let style = M::SWORD_COMBAT;
        client.order(
            MotionState {
                style,
                ..MotionState::default()
            }
            .into(),
        );
        client.report_position();
    };
    assert_eq!(reason(draw_sword), [Skip::Server, Skip::Stance]);
    let teleport = |client: &mut Client| {
        let update = PositionUpdate {
            instance: 5,
            sequence: 1,
            teleport: 1,
            ..Default::default()
        };
        client
            .world
            .receive(PLAYER, &Update::Position(update), &mut Events::new());
    };
    assert_eq!(reason(teleport), [Skip::Server]);
}

#[test]
fn facing_an_undescribed_object_hides_the_state_until_a_second_after_the_keys_return() {
    let mut client = Client::settled();
    client.report_position();
    let kind = MovementKind::TurnToObject {
        target: ObjectId(9),
        fallback_heading: 0.0,
        params: MoveParams::default(),
    };
    client.order(Movement {
        style: M::NON_COMBAT,
        kind,
    });
    client.wait(3.0);
    client.press(M::TURN_LEFT);
    for _ in 0..3 {
        client.wait(0.61);
        client.report_position();
    }
    let score = score(&client);
    assert_eq!(
        (score.skipped_by_reason[&Skip::GoalUnknown], score.exact),
        (2, 1)
    );
}

#[test]
fn standing_still_must_match_but_earns_nothing() {
    let mut client = Client::settled();
    client.report_position();
    client.time += 1e9;
    client.press(M::WALK_FORWARD);
    // A wall holds the player for three seconds.
    client.time += 3.0;
    client.report_position();
    let score = score(&client);
    assert_eq!(
        (score.scored(), score.idle, score.idle_mismatched),
        (0, 2, 1)
    );
}

#[test]
fn a_new_run_rate_holds_from_the_key_press_that_the_server_echoes() {
    let mut client = Client::settled();
    // No run is over 10 m, from where a report's leash would slow it (D11).
    for skill in [100, 400] {
        let abilities = Input::SetAbilities(Abilities::from_skills(skill, 0, 0.0));
        client
            .world
            .apply(PLAYER, abilities, &mut Events::new())
            .unwrap();
        for key in [M::WALK_BACKWARDS, M::WALK_FORWARD]
            .into_iter()
            .skip(skill as usize / 400)
        {
            client.press(key);
            client.wait(0.81);
            client.input(Input::Release(key));
            client.wait(0.81);
        }
    }
    assert_all_exact(&client, 5);
}

#[test]
fn the_player_is_told_from_others_by_its_sequence_numbers() {
    let mut client = Client::settled();
    for autonomous in [true, true, false] {
        client.motion(ObjectId(0x5000_0001), 9, autonomous, running(1.25));
    }
    client.press(M::WALK_FORWARD);
    client.wait(1.0);
    client.report_position();
    assert_all_exact(&client, 1);
}

#[test]
fn keys_held_during_a_long_jumps_charge_move_nothing() {
    let mut client = Client::settled();
    client.input(Input::ChargeJump);
    client.press(M::WALK_FORWARD);
    client.wait(0.8);
    client.input(Input::Jump(0.8));
    assert_all_exact(&client, 1);
}

/// A player with a create message, some metres into a run.
fn running_as(mut description: Description) -> Client {
    (description.creature, description.sequences.instance) = (true, 5);
    let mut client = Client::new();
    client.receive(PLAYER, Update::Player);
    client.receive(PLAYER, Update::Create(description.into()));
    client.input(Input::HoldRun(true));
    client.wait(1.5);
    client.press(M::WALK_FORWARD);
    client.wait(0.81);
    client
}

#[test]
fn a_gap_of_years_is_skipped_and_scoring_goes_on() {
    let mut client = Client::settled();
    client.press(M::WALK_FORWARD);
    client.wait(1.0);
    client.time += 1e9;
    for input in [
        Input::Release(M::WALK_FORWARD),
        Input::Press(M::TURN_LEFT.into()),
    ] {
        client.input(input);
        client.wait(1.9);
    }
    client.report_position();
    let score = score(&client);
    assert_eq!(score.scored(), 2, "{score:?}");
    assert!(score.exact > 0 && score.skipped > 0, "{score:?}");
}

#[test]
fn the_players_create_message_gives_its_scale() {
    let mut client = running_as(Description {
        scale: 1.2,
        ..Description::default()
    });
    client.shove([0.0, 0.2 * (client.position().origin.y - 180.0), 0.0]);
    client.report_position();
    assert_all_exact(&client, 1);
}

#[test]
fn a_run_that_the_server_never_echoes_is_flagged() {
    let mut client = Client::settled();
    client.press(M::WALK_FORWARD);
    assert!(!score(&client).run_rate_assumed);
    client.log = client
        .log
        .split_inclusive('\n')
        .filter(|line| line.contains("c2s"))
        .collect();
    assert!(score(&client).run_rate_assumed);
}

#[test]
fn the_players_create_message_gives_its_table_if_the_dat_has_it() {
    let other = Library::new()
        .load(
            &Dat::new(demo::dat()).unwrap(),
            Some(demo::DOOR_TABLE),
            None,
        )
        .unwrap();
    let with_table = |table, body: &Body| {
        let mut client = running_as(Description {
            table: Some(table),
            ..Description::default()
        });
        client.report_position();
        let score = verify(&mut client.recording(), &human_dat(), body).unwrap();
        (score.exact, score.table_assumed)
    };
    assert_eq!(with_table(HUMAN, &other), (1, false));
    assert_eq!(with_table(TableId(0x0900_ABCD), &human()), (1, true));
}
