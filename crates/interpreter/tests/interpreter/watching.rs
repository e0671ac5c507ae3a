//! Reports about a target, relayed by the host or looked up (M12, M21, M24).

use MotionError::*;

use crate::harness::*;

/// Walking since time 3 towards a target 10 m due north.
fn chasing(relays: bool) -> Actor {
    let mut a = creature();
    a.stage.relays = relays;
    a.add(TARGET, 0.0, 10.0);
    a.clock(3.0).go(Goal::Object(TARGET), plain()).settle();
    a
}

fn report(target: ObjectId, location: Location) -> Input {
    let velocity = Vec3::ZERO;
    Input::TargetReport {
        target,
        location,
        velocity,
    }
}

fn steers(a: &mut Actor) -> bool {
    a.end_step().state().turn != C::NONE
}

/// A target far to the east, whose prediction has not moved if the look-ahead is this, sends no
/// report.
fn looks_ahead(a: &Actor, seconds: f32) -> bool {
    !steers(a.clone().apply(Input::TargetReport {
        target: TARGET,
        location: at(100.0 * seconds, 10.0),
        velocity: Vec3::new(-100.0, 0.0, 0.0),
    }))
}

#[test]
fn m12_m24_steering_uses_the_reported_position_of_the_watched_object_only() {
    let mut a = chasing(true);
    a.add(TARGET, 10.0, 0.0);
    assert!(!steers(a.clock(20.0)));
    assert!(!steers(a.apply(report(HOLDER, at(10.0, 0.0)))));
    assert!(a.apply(Input::TargetLost(HOLDER)).is_moving_to());
    assert!(steers(a.apply(report(TARGET, at(10.0, 0.0)))));
}

#[test]
fn m12_a_later_report_leaves_the_queued_heading() {
    for goal in [Goal::Object(TARGET), Goal::Facing(TARGET)] {
        let mut a = creature();
        a.add(TARGET, 10.0, 0.0);
        a.go(goal, plain()).apply(report(TARGET, at(0.0, -10.0)));
        assert_eq!(a.sent(), "");
        assert!(
            a.reach(0.0, 0.0, 91.0)
                .saw(Event::SetHeading { degrees: 90.0 })
        );
        assert_eq!(a.is_moving_to(), goal == Goal::Object(TARGET));
    }
}

#[test]
fn m12_m19_after_a_report_an_approach_always_progresses_and_a_retreat_never_does() {
    let mut a = chasing(true);
    assert_eq!(a.clock(5.0).end_step().stalled(), 1);
    assert_eq!(
        a.apply(report(TARGET, at(0.0, 20.0)))
            .clock(9.0)
            .end_step()
            .stalled(),
        0
    );

    let away = with(plain_and(MoveFlags::MOVE_AWAY), |p| {
        (p.min_distance, p.distance_to_object) = (50.0, 60.0);
    });
    a.apply(Input::StopCompletely)
        .settle()
        .go(Goal::Object(TARGET), away)
        .settle();
    a.apply(report(TARGET, at(0.0, 11.0)));
    assert_eq!(a.clock(10.0).end_step().stalled(), 0);
    assert_eq!(a.clock(10.5).reach(0.0, -20.0, 0.0).stalled(), 1);
}

#[test]
fn m12_a_bad_report_cancels_by_whether_the_target_was_ever_found() {
    let mut a = chasing(true);
    assert_eq!(
        a.apply(Input::TargetLost(TARGET)).endings(),
        [Some(TargetLost)]
    );
    assert_eq!(a.me.watching(), None);
    a.add(TARGET, 0.0, 10.0).parent = Some(HOLDER);
    a.go(Goal::Object(TARGET), plain())
        .apply(Input::TargetLost(HOLDER));
    assert_eq!(a.endings(), [Some(TargetNotFound)]);
}

#[test]
fn m24_a_silent_watch_times_out_after_ten_seconds_but_a_late_report_starts_the_plan() {
    let mut a = creature();
    a.stage.relays = true;
    a.add(TARGET, 0.0, 10.0).parent = Some(HOLDER);
    assert!(
        a.clock(3.0)
            .go(Goal::Object(TARGET), plain())
            .clock(13.0)
            .end_step()
            .is_moving_to()
    );
    assert_eq!(
        a.clone().clock(13.01).end_step().endings(),
        [Some(TargetNotFound)]
    );
    assert_eq!(
        a.apply(report(HOLDER, at(0.0, 5.0))).sent(),
        "start WalkForward 1"
    );
}

#[test]
fn m24_a_target_reports_only_when_it_has_moved_more_than_half_a_metre() {
    // From here the target is 0.5 away if the report is taken, and so reached.
    let arrives = |y: f32| {
        let mut a = chasing(true);
        !a.apply(report(TARGET, at(0.0, y)))
            .reach(0.0, y - 0.5, 0.0)
            .is_moving_to()
    };
    assert_eq!([9.5, 9.49].map(arrives), [false, true]);
}

#[test]
fn m24_without_relays_the_watcher_looks_every_half_second() {
    let mut a = chasing(false);
    a.add(TARGET, 10.0, 0.0);
    assert!(!steers(a.clock(3.49)));
    assert!(steers(a.clock(3.0 + Interpreter::REPORT_INTERVAL)));
    a.stage.others.clear();
    assert!(a.clock(3.99).end_step().is_moving_to());
    assert_eq!(a.clock(4.0).end_step().endings(), [Some(TargetLost)]);
}

#[test]
fn m21_the_look_ahead_follows_the_time_to_arrive_when_that_differs_by_over_a_second() {
    let mut a = chasing(true);
    let mut travel = |speed: f32| {
        a.stage.velocity = Vec3::new(0.0, speed, 0.0);
        a.end_step().clone()
    };
    assert!(!looks_ahead(&travel(10.0), 1.0));
    assert!(looks_ahead(&travel(2.0), 5.0));
    assert!(looks_ahead(&travel(2.5), 5.0));
    assert!(looks_ahead(&travel(4.0), 2.5));
    assert!(looks_ahead(&travel(0.09), 2.5));
    assert!(looks_ahead(&travel(0.125), 80.0));
}

#[test]
fn m24_the_radius_is_measured_from_the_last_prediction() {
    let mut a = chasing(true);
    a.stage.velocity = Vec3::new(0.0, 2.0, 0.0);
    // With 5 s of look-ahead this predicts (10, 10), so being there is no news.
    a.end_step().apply(Input::TargetReport {
        target: TARGET,
        location: at(0.0, 10.0),
        velocity: Vec3::new(2.0, 0.0, 0.0),
    });
    assert!(!steers(a.apply(report(TARGET, at(10.0, 10.0)))));
}
