//! Turning, steering, arriving and progress (M6, M14-M20).

use MotionError::*;

use crate::harness::*;

const RIGHT: &str = "start TurnRight 1";
const LEFT: &str = "start TurnRight -1";

/// Under way towards a point due north, with nothing pending and both marks set at time 0.
fn under_way(distance: f32, params: MoveParams) -> Actor {
    creature()
        .go(Goal::Position(at(0.0, distance)), params)
        .settle()
        .clone()
}

fn keeping_away(towards: bool) -> MoveParams {
    with(plain_and(MoveFlags::MOVE_AWAY), |p| {
        p.flags.set(MoveFlags::MOVE_TOWARDS, towards);
        (p.min_distance, p.distance_to_object) = (5.0, 6.0);
    })
}

#[test]
fn m6_m16_a_turn_takes_the_shorter_way_or_is_skipped() {
    for (from, to, expected) in [
        (350.0, 10.0, RIGHT),
        (10.0, 350.0, LEFT),
        (0.0, 180.0, RIGHT),
        (0.0, 180.01, LEFT),
        (0.0, EPSILON, "stop all"),
        (0.0, 0.0003, RIGHT),
        (0.0, -0.0001, "stop all"),
        (0.0, 359.9999, "stop all"),
        (0.0, 359.999, LEFT),
    ] {
        let sent = creature().reach(0.0, 0.0, from).turn_to(to).sent();
        assert_eq!(sent, format!("stop all, {expected}"), "{from} to {to}");
    }
}

#[test]
fn m6_a_turn_ends_beyond_its_goal_and_only_a_left_turn_ends_on_it() {
    for (from, goal, heading, finished) in [
        (340.0, 355.0, 350.0, false),
        (340.0, 355.0, 2.0, true),
        (340.0, 5.0, 350.0, false),
        (350.0, 0.0, 0.0, false),
        (10.0, 0.0, 0.0, true),
        (10.0, 0.0, 1.0, false),
        (10.0, 355.0, 2.0, false),
        (0.0, 180.0, 0.0, false),
        (100.0, 170.0, 171.0, true),
    ] {
        let mut a = creature();
        a.reach(0.0, 0.0, from)
            .turn_to(goal)
            .reach(0.0, 0.0, heading);
        assert_eq!(
            a.saw(Event::SetHeading { degrees: goal }),
            finished,
            "{goal} {heading}"
        );
        assert_eq!(a.is_moving_to(), !finished);
    }
}

#[test]
fn m14_a_node_is_stepped_only_in_contact() {
    let mut a = creature();
    assert!(a.turn_to(10.0).lift().reach(0.0, 0.0, 20.0).is_moving_to());
    assert_eq!(
        a.apply(Input::Contact(Contact::Slope)).end_step().endings(),
        [None]
    );
}

#[test]
fn m16_a_fast_turn_snaps_to_its_goal_and_ends_once() {
    let mut a = creature();
    a.go(Goal::Heading, with(ending_on(10.0), |p| p.speed = 11.0));
    assert_eq!(a.sent(), "stop all, start TurnRight 11");
    a.step(TICK);
    assert_eq!(
        (a.sent().as_str(), a.endings()),
        ("stop TurnRight, stop all", vec![None])
    );
    assert_near(a.heading(), 10.0);
    assert_eq!(a.step(0.2), Transform::IDENTITY);
}

#[test]
fn m16_a_turn_waits_for_pending_motions_and_follows_the_current_key() {
    let mut a = creature();
    assert_eq!(
        a.apply(Input::HoldRun(true))
            .start(C::WAVE)
            .turn_to(90.0)
            .sent(),
        "stop all"
    );
    assert_eq!(
        a.until(|a| !a.sent().is_empty()).sent(),
        "start TurnRight 1.5"
    );
    assert!(a.saw(done(C::WAVE, true)));
}

#[test]
fn m16_m17_a_refused_command_cancels_with_its_code() {
    for (missing, x, y) in [(C::TURN_RIGHT, 5.0, 0.0), (C::WALK_FORWARD, 0.0, 5.0)] {
        let mut a = Actor::new(human_without(missing), Spawn::creature());
        assert_eq!(a.go_to(x, y).endings(), [Some(TableRefused)]);
        assert!(!a.is_moving_to());
    }
}

#[test]
fn m13_m17_a_runner_keeps_its_speed_and_does_not_slow_near_the_end() {
    let mut a = under_way(30.0, with(plain(), |p| p.speed = 2.0));
    assert_eq!(a.reach(0.0, 29.0, 0.0).sent(), "");
    assert_eq!(a.state(), forward(C::RUN_FORWARD, 2.0));
}

#[test]
fn m18_steering_leaves_twenty_degrees_uncorrected() {
    let steering = |heading| under_way(10.0, plain()).reach(0.0, 0.0, heading).sent();
    let headings = [340.1, 339.9, 180.1, 179.9, 20.1, 19.9];
    assert_eq!(headings.map(steering), ["", RIGHT, RIGHT, LEFT, LEFT, ""]);
    assert_eq!(under_way(10.0, plain()).reach(0.0, 20.0, 0.0).sent(), LEFT);

    let mut a = under_way(10.0, plain());
    assert_eq!(a.reach(0.0, 0.0, 30.0).reach(0.0, 0.0, 25.0).sent(), "");
    assert_eq!(a.reach(0.0, 0.0, 330.0).sent(), RIGHT);
    assert_eq!(a.reach(0.0, 0.0, 345.0).sent(), "stop TurnRight");
    assert_near(a.heading(), 345.0);
}

#[test]
fn m18_pending_motions_stop_the_steering() {
    let mut a = under_way(10.0, plain());
    a.reach(0.0, 0.0, 90.0).start_exactly(C::WAVE);
    assert_eq!(a.end_step().sent(), "stop TurnRight");
    assert_eq!(a.end_step().sent(), "");
}

#[test]
fn m18_a_refused_steering_turn_is_not_tried_again() {
    let mut a = Actor::new(human_without(C::TURN_RIGHT), Spawn::creature());
    a.go_to(0.0, 10.0).settle().reach(0.0, 0.0, 270.0);
    assert_eq!(a.refusals(), [(C::TURN_RIGHT, TableRefused)]);
    assert_eq!((a.end_step().sent().as_str(), a.is_moving_to()), ("", true));
}

#[test]
fn m18_arrival_is_by_distance_alone() {
    let mut a = under_way(10.0, with(plain(), |p| p.distance_to_object = 0.125));
    assert!(a.reach(0.5, 10.0, 0.0).reach(0.5, 10.5, 0.0).is_moving_to());
    assert!(a.reach(0.0, 9.87, 0.0).is_moving_to());
    assert_eq!(
        a.reach(0.0, 9.875, 0.0).sent(),
        "stop WalkForward, stop all"
    );
    assert_eq!(a.endings(), [None]);
}

#[test]
fn m18_arriving_at_a_run_as_a_left_turn_starts_stops_the_wrong_command() {
    let arrive = |heading| under_way(30.0, plain()).reach(0.0, 29.5, heading).sent();
    assert_eq!(
        arrive(300.0),
        "start TurnRight 1.5, stop RunForward, stop TurnRight, stop all"
    );
    assert_eq!(
        arrive(60.0),
        "start TurnRight -1.5, stop WalkForward, stop TurnRight, stop all"
    );
}

#[test]
fn m18_a_fleeing_mover_steers_to_face_away_but_a_backing_one_does_not() {
    let mut a = under_way(1.0, keeping_away(false));
    assert_eq!(a.state().turn, C::TURN_RIGHT);
    assert_eq!(a.reach(3.0, 1.0, 90.0).sent(), "stop TurnRight");
    assert_eq!(a.reach(0.0, -3.9, 180.0).sent(), "");
    assert_eq!(a.reach(0.0, -4.0, 180.0).endings(), [None]);

    let mut a = under_way(1.0, keeping_away(true));
    assert_eq!(
        a.reach(0.0, -3.9, 0.0).state(),
        forward(C::WALK_FORWARD, -0.65)
    );
    assert_eq!(a.reach(0.0, -4.0, 0.0).endings(), [None]);
}

#[test]
fn m18_the_fail_distance_is_from_the_start_and_yields_to_arrival() {
    let mut a = creature();
    let params = with(plain(), |p| p.fail_distance = 4.0);
    a.reach(0.0, 2.0, 0.0)
        .go(Goal::Position(at(0.0, 10.0)), params);
    assert!(a.reach(0.0, 6.0, 0.0).is_moving_to());
    assert_eq!(a.clone().reach(0.0, 6.01, 0.0).endings(), [Some(TooFar)]);
    assert_eq!(a.reach(0.0, 9.9, 0.0).endings(), [None]);
}

#[test]
fn m18_without_progress_neither_arrival_nor_failure_is_noticed() {
    let mut a = under_way(10.0, with(plain(), |p| p.fail_distance = 4.0));
    assert!(
        a.clock(100.0)
            .reach(0.0, 5.0, 0.0)
            .reach(0.0, 9.9, 0.0)
            .is_moving_to()
    );
}

#[test]
fn m19_m20_the_worked_example_and_its_edges() {
    let mut a = under_way(10.0, plain());
    for (time, y, stalled) in [
        (1.0, 0.0, 0),
        (1.1, 0.1, 1),
        (1.2, 0.1, 2),
        (2.0, 1.0, 0),
        (3.0, 1.0, 0),
        (3.1, 1.0, 1),
        (6.0, 1.99, 2),
        (6.0, 2.0, 0),
    ] {
        assert_eq!(
            a.clock(time).reach(0.0, y, 0.0).stalled(),
            stalled,
            "at {time}"
        );
    }
}

#[test]
fn m17_m19_marks_begin_with_the_move_and_a_retreat_gains_by_growing() {
    let mut a = creature();
    a.clock(50.0)
        .go(Goal::Position(at(0.0, 1.0)), keeping_away(true))
        .settle();
    assert_eq!(a.clock(52.0).reach(0.0, 0.6, 0.0).stalled(), 1);
    assert_eq!(a.reach(0.0, -0.6, 0.0).stalled(), 0);
}

#[test]
fn m20_m29_a_blocked_mover_counts_but_never_gives_up() {
    let mut a = under_way(10.0, plain());
    for _ in 0..300 {
        a.clock(2.0).end_step();
    }
    assert_eq!((a.stalled(), a.playing()), (300, C::WALK_FORWARD));
    assert_eq!(a.clone().start_exactly(C::WAVE).end_step().stalled(), 300);
    a.receive(Update::Position(whereabouts(1, facing(0.0, 5.0, 0.0))));
    assert_eq!(a.end_step().stalled(), 300);
}

#[test]
fn m6_m20_a_turn_progresses_only_in_its_own_direction() {
    // The first step is measured from the angle to turn through, so it counts as a stall.
    for (goal, headings) in [
        (90.0, [5.0, 5.0, 10.0, 8.0]),
        (270.0, [355.0, 355.0, 350.0, 352.0]),
    ] {
        let mut a = creature();
        // Even a refused request retires, so that no pending entry excuses the first step.
        let _ = a
            .turn_to(goal)
            .attempt(Input::StopInterpreted(C::HOVER.into()));
        let counts = headings.map(|heading| a.reach(0.0, 0.0, heading).stalled());
        assert_eq!(counts, [1, 2, 0, 1]);
    }
    let mut a = creature();
    a.go_to(5.0, 0.0).end_step().end_step();
    assert_eq!((a.stalled(), a.reach(0.0, 0.0, 91.0).stalled()), (1, 0));
}

#[test]
fn m20_a_sweep_of_exactly_half_a_circle_is_no_progress() {
    // The first step is measured from the angle to turn through, which is 180.
    let mut a = creature();
    let _ = a
        .turn_to(180.0)
        .attempt(Input::StopInterpreted(C::HOVER.into()));
    assert_eq!(a.end_step().stalled(), 1);
}
