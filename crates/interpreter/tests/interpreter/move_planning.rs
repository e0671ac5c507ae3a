//! Geometry, and how a move-to begins and ends (M3-M13, M22, M23, M28).

use MotionError::*;
use MoveFlags as F;

use crate::harness::*;

fn ended(a: &Actor) -> bool {
    !a.is_moving_to()
}

#[test]
fn m1_m4_cylinder_distance() {
    let size = |radius, height| Size { radius, height };
    let (flat, short, tall) = (size(1.0, 0.5), size(0.5, 1.0), size(0.25, 2.0));
    for (own, other, [x, z], distance) in [
        (BODY, BODY, [3.0, 0.0], 2.0),
        (BODY, BODY, [0.8, 0.0], -1.81108),
        (BODY, BODY, [3.0, 4.0], 4.56508),
        (BODY, BODY, [1.0, 0.0], -1.8),
        (flat, flat, [0.0, 1.0], 0.5),
        (flat, flat, [0.0, 0.5], -1.5),
        (short, tall, [0.0, 5.0], 5.83631),
        (short, tall, [0.0, -5.0], 5.20216),
        (short, tall, [0.25, 0.0], -1.11803),
    ] {
        let mut a = creature();
        a.call(|me, stage, log| ((), me.set_rig(human(), own, stage, log)));
        a.stage.position.origin.z = 10.0;
        let target = a.add(TARGET, x, 0.0);
        (target.size, target.location.origin.z) = (other, 10.0 + z);
        let sets_off = |near_enough| {
            let params = with(MoveParams::default(), |p| {
                p.distance_to_object = near_enough
            });
            a.clone().go(Goal::Object(TARGET), params).is_moving_to()
        };
        assert_eq!(
            [distance - 1e-4, distance + 1e-4].map(sets_off),
            [true, false],
            "{distance}"
        );
    }
}

#[test]
fn m5_m11_a_turn_to_an_object_ends_on_its_bearing_whatever_the_desired_heading() {
    for (x, y, bearing) in [
        (12.0, 5.0, 67.380),
        (-3.0, -4.0, 216.870),
        (EPSILON, 0.0, 90.0),
        (EPSILON / 2.0, 0.0, 0.0),
    ] {
        let mut a = creature();
        a.add(TARGET, x, y).location.origin.z = 5.0;
        a.reach(0.0, 0.0, 45.0)
            .go(Goal::Facing(TARGET), ending_on(30.0));
        assert_near(a.until(ended).heading(), bearing);
        assert_eq!((a.endings(), a.me.watching()), (vec![None], None));
    }
}

#[test]
fn m7_a_new_request_cancels_and_unsticks_even_if_its_target_is_unknown() {
    let mut a = creature();
    let unknown = Err(MotionError::TargetNotFound);
    let chase = Input::Move(Goal::Object(TARGET), plain());
    assert_eq!(a.turn_to(90.0).attempt(chase), unknown);
    assert_eq!(
        (a.endings(), a.is_moving_to()),
        (vec![Some(Cancelled)], false)
    );
    a.add(HOLDER, 1.0, 0.0);
    a.start(C::WALK_FORWARD).apply(Input::StickTo(HOLDER));
    assert_eq!(
        a.attempt(Input::Move(Goal::Facing(TARGET), plain())),
        unknown
    );
    assert_eq!(a.sent(), "");
    assert!(a.note("M9").is_some() && a.me.stuck_to().is_none());
}

#[test]
fn m7_m8_a_position_is_planned_by_the_plain_distance() {
    let mut a = creature();
    a.go(Goal::Position(at(1.0, 0.0)), MoveParams::default());
    assert_eq!(a.sent(), "stop all, start TurnRight 1");
    // M17 measures again, between bodies, and finds no need to walk.
    assert_eq!(a.until(ended).sent(), "stop TurnRight, stop all");
}

#[test]
fn m8_the_final_heading_is_absolute_and_belongs_to_this_request() {
    let mut a = creature();
    assert_near(
        a.go(Goal::Position(at(2.0, 0.0)), ending_on(200.0))
            .until(ended)
            .heading(),
        200.0,
    );
    let x = a.stage.position.origin.x;
    assert_near(a.go_to(x, 2.0).until(ended).heading(), 0.0);
}

#[test]
fn m8_m9_m10_m11_only_a_turn_can_do_without_the_complete_stop() {
    for (goal, stops) in [
        (Goal::Position(at(5.0, 0.0)), true),
        (Goal::Object(TARGET), true),
        (Goal::Facing(TARGET), false),
        (Goal::Heading, false),
    ] {
        let mut a = creature();
        a.add(TARGET, 5.0, 0.0);
        assert_eq!(
            a.clone().go(goal, ending_on(90.0)).sent(),
            "stop all, start TurnRight 1"
        );
        a.go(
            goal,
            with(ending_on(90.0), |p| p.flags -= F::STOP_COMPLETELY),
        );
        assert_eq!(a.sent().starts_with("stop all"), stops);
        assert!(a.until(ended).sent().ends_with("stop all"));
    }
}

#[test]
fn m9_the_final_heading_is_relative_to_the_bearing() {
    for (desired, degrees) in [(30.0, 300.0), (90.0, 0.0), (100.0, 10.0)] {
        let mut a = creature();
        a.add(TARGET, -0.5, 0.0);
        a.reach(0.0, 0.0, 90.0)
            .go(Goal::Object(TARGET), ending_on(desired));
        assert!(
            a.until(ended).saw(Event::SetHeading { degrees }),
            "{desired}"
        );
    }
}

#[test]
fn m9_a_held_object_is_followed_by_its_holder_but_keeps_its_own_size() {
    let mut a = creature();
    a.add(HOLDER, 0.0, 3.0).size.radius = 5.0;
    a.add(TARGET, 9.0, 0.0).parent = Some(HOLDER);
    a.go(Goal::Object(TARGET), MoveParams::default());
    assert_eq!(a.sent(), "stop all, start WalkForward 1");
    assert_eq!(a.me.watching(), Some(HOLDER));
}

#[test]
fn m9_m11_a_request_aimed_at_the_mover_finishes_without_sticking() {
    for goal in [Goal::Object(TARGET), Goal::Facing(TARGET)] {
        let mut a = creature();
        a.add(ME, 0.0, 0.0);
        a.add(TARGET, 9.0, 0.0).parent = Some(ME);
        assert_eq!(a.go(goal, plain_and(F::STICKY)).endings(), [None]);
        assert_eq!((a.me.stuck_to(), a.me.watching()), (None, None));
    }
}

#[test]
fn m10_m29_a_heading_is_used_as_given() {
    let mut a = creature();
    assert_eq!(a.turn_to(450.0).endings(), [None]);
    assert_eq!(a.turn_to(-90.0).sent(), "stop all, start TurnRight -1");
    assert!(a.until(ended).saw(Event::SetHeading { degrees: -90.0 }));
}

/// What a request starts when the target is straight ahead.
fn gait(distance: f32, params: MoveParams) -> String {
    let sent = creature()
        .go(Goal::Position(at(0.0, distance)), params)
        .sent();
    sent.replace("stop all", "")
        .replace(", start", "")
        .trim_matches([',', ' '])
        .into()
}

#[test]
fn m13_the_worked_example_and_the_key() {
    let by_default = |distance| gait(distance, plain());
    let (walk, run) = ("WalkForward 1", "RunForward 1");
    assert_eq!(
        [0.6, 0.61, 5.0, 10.0, 20.0].map(by_default),
        ["", walk, walk, walk, run]
    );
    let from_one = |distance| gait(distance, with(plain(), |p| p.distance_to_object = 1.0));
    assert_eq!([16.0, 16.01].map(from_one), [walk, run]);
    let toggled = |distance, flags| gait(distance, with(plain(), |p| p.flags ^= flags));
    assert_eq!(toggled(5.0, F::CAN_CHARGE | F::CAN_RUN), run);
    assert_eq!(toggled(5.0, F::CAN_WALK), run);
    assert_eq!(toggled(20.0, F::CAN_RUN), walk);
    assert_eq!(toggled(5.0, F::CAN_WALK | F::CAN_RUN), walk);
}

#[test]
fn m13_towards_and_away_choose_the_command() {
    let (ahead, back) = ("WalkForward 1", "WalkForward -0.65");
    for (flags, expected) in [
        (F::empty(), ["", "", "", "", "", ahead]),
        (F::MOVE_TOWARDS, ["", "", "", "", "", ahead]),
        (F::MOVE_AWAY, [ahead, "", "", "", "", ""]),
        (
            F::MOVE_TOWARDS | F::MOVE_AWAY,
            [back, back, back, "", "", ahead],
        ),
    ] {
        let params = with(plain(), |p| {
            (p.flags, p.min_distance, p.distance_to_object) = (flags | F::CAN_WALK, 2.0, 4.0);
        });
        let gaits = [1.9, 2.0, 2.0001, 2.001, 4.0, 4.1].map(|distance| gait(distance, params));
        assert_eq!(gaits, expected, "{flags:?}");
    }
    assert_eq!(gait(EPSILON, plain_and(F::MOVE_AWAY)), "");
}

#[test]
fn m22_a_cancel_stops_the_current_command_then_the_steering_then_everything() {
    let mut a = creature();
    a.go_to(0.0, 30.0)
        .settle()
        .reach(0.0, 0.0, 300.0)
        .apply(Input::StopCompletely);
    assert_eq!(
        a.sent(),
        "stop RunForward, stop TurnRight, stop all, stop all"
    );
    assert_eq!(a.endings(), [Some(Cancelled)]);
    assert_eq!(a.apply(Input::StopCompletely).endings(), []);
}

#[test]
fn m23_landing_chooses_the_gait_afresh_and_leaving_the_ground_does_nothing() {
    let mut a = creature();
    assert!(a.go_to(0.0, 30.0).lift().is_moving_to());
    a.reach(0.0, 25.0, 0.0).land();
    assert!(
        a.sent()
            .ends_with("RunForward 1, stop SideStepRight, stop TurnRight, start WalkForward 1")
    );
}

#[test]
fn m23_a_request_still_waiting_for_its_report_finishes_on_landing() {
    let mut a = Actor::new(human(), Spawn::object());
    a.add(TARGET, 5.0, 0.0).parent = Some(HOLDER);
    assert_eq!(
        a.go(Goal::Object(TARGET), plain()).lift().land().endings(),
        [None]
    );
}

#[test]
fn m2_m15_m28_a_whole_request() {
    let mut a = creature();
    (a.stage.position.cell, a.stage.position.origin) = (0xA9B4_0039, Vec3::new(180.0, 20.0, 0.0));
    let target = with(at(18.0, 20.0), |target| target.cell = 0xAAB4_0001);
    let params = with(MoveParams::default(), |p| p.flags |= F::USE_FINAL_HEADING);
    a.obey(order(MovementKind::MoveToPosition {
        target,
        params,
        run_rate: 2.0,
    }));
    assert_eq!(a.sent(), "stop all, start TurnRight 1");
    assert_eq!(a.pending(), [C::TURN_RIGHT]);

    let acts = |a: &Actor| !a.sent().is_empty();
    assert_eq!(a.until(acts).sent(), "stop TurnRight, start RunForward 2");
    assert!(a.saw(Event::SetHeading { degrees: 90.0 }));
    assert_eq!(a.me.move_status().unwrap().command, C::WALK_FORWARD);
    assert_eq!(
        (a.state().forward, a.raw().motion),
        (C::RUN_FORWARD, idle())
    );

    assert_eq!(a.until(acts).sent(), "stop RunForward");
    // A tick at a run covers 0.25 m.
    assert!((0.85..=1.1).contains(&a.stage.position.location().distance_to(target)));
    assert_eq!(a.me.move_status().unwrap().command, C::NONE);
    assert_eq!(a.until(acts).sent(), "start TurnRight -1.5");
    assert_eq!(a.until(acts).sent(), "stop TurnRight, stop all");
    assert_eq!((a.heading(), a.endings()), (0.0, vec![None]));
}
