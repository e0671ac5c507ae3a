//! Staying at arm's length (M22, M25-M27).

use crate::harness::*;

const LONG: f32 = 0.5;

fn stuck(x: f32, y: f32) -> Actor {
    let mut a = creature();
    a.add(TARGET, x, y);
    a.apply(Input::StickTo(TARGET));
    a
}

fn sticky_state(target: ObjectId) -> ServerState {
    with(listing(&[]), |s| s.sticky = Some(target))
}

#[test]
fn m11_m22_a_sticky_request_sticks_on_finishing_and_a_turn_with_no_radius() {
    let params = with(plain_and(MoveFlags::STICKY), |p| p.distance_to_object = 5.0);
    for (goal, gap) in [(Goal::Object(TARGET), 1.0), (Goal::Facing(TARGET), 1.5)] {
        let mut a = creature();
        a.add(TARGET, 0.0, 2.3);
        assert_eq!(a.go(goal, params).endings(), [None]);
        assert_eq!(
            (a.me.stuck_to(), a.me.watching()),
            (Some(TARGET), Some(TARGET))
        );
        assert_near3(a.step(LONG).origin, [0.0, gap, 0.0]);
        let unsticky = with(params, |p| p.flags -= MoveFlags::STICKY);
        assert_eq!(a.go(goal, unsticky).me.stuck_to(), None);
        a.add(TARGET, 9.0, 0.0);
        assert_eq!(
            a.go(goal, params)
                .apply(Input::StopCompletely)
                .me
                .stuck_to(),
            None
        );
    }
}

#[test]
fn i38_m25_a_packet_sticks_to_a_known_object_or_its_holder() {
    let mut a = creature();
    a.add(ObjectId(0), 1.0, 0.0);
    assert_eq!(a.obey(sticky_state(ObjectId(0))).me.stuck_to(), None);
    assert_eq!(a.obey(sticky_state(TARGET)).me.stuck_to(), None);
    a.add(TARGET, 9.0, 0.0).parent = Some(HOLDER);
    a.add(HOLDER, 0.0, 4.0).size.radius = 2.0;
    assert_eq!(a.obey(sticky_state(TARGET)).me.stuck_to(), Some(HOLDER));
    assert_near3(a.step(LONG).origin, [0.0, 1.2, 0.0]);
}

#[test]
fn m25_m27_sticking_lasts_one_second() {
    let mut a = stuck(0.0, 2.0);
    a.clock(5.0)
        .apply(Input::StickTo(TARGET))
        .add(TARGET, 0.0, 9.0);
    assert_eq!(a.clock(6.0).end_step().me.stuck_to(), Some(TARGET));
    a.clock(6.01).end_step();
    assert_eq!((a.me.stuck_to(), a.me.watching()), (None, None));
}

#[test]
fn m25_sticking_takes_effect_with_the_first_report() {
    let mut a = creature();
    a.add(TARGET, 0.0, 2.3);
    a.apply(Input::LeaveWorld).apply(Input::StickTo(TARGET));
    assert_eq!(
        a.apply(Input::EnterWorld(Contact::Ground)).step(LONG),
        Transform::IDENTITY
    );
    assert_near3(a.step(0.25).origin, [0.0, 1.0, 0.0]);
}

#[test]
fn m26_the_worked_example() {
    let mut a = stuck(0.0, 2.3);
    for step in [2.0 / 3.0, 1.0 / 3.0, 0.0] {
        assert_near3(a.step(1.0 / 30.0).origin, [0.0, step, 0.0]);
    }
}

#[test]
fn m26_a_negative_gap_out_of_reach_moves_the_wrong_way() {
    assert_near3(stuck(0.0, 0.3).step(LONG).origin, [0.0, -1.0, 0.0]);
    assert_near3(stuck(0.0, 0.3).step(TICK).origin, [0.0, 0.625, 0.0]);
}

#[test]
fn i51_m26_the_reach_follows_the_run_rate() {
    for (run_rate, reach) in [(2.0, 1.25), (0.0, 15.0 / 32.0), (0.001, 0.000625)] {
        let abilities = Abilities::default().with_run_rate(run_rate);
        let offset = stuck(0.0, 50.0)
            .apply(Input::SetAbilities(abilities))
            .step(TICK);
        assert_near3(offset.origin, [0.0, reach, 0.0]);
    }
}

#[test]
fn m26_the_offset_is_level_in_own_axes_unscaled_and_replaces_playbacks() {
    let mut a = Actor::new(human(), with(Spawn::creature(), |s| s.scale = 2.0));
    a.add(TARGET, 0.0, 3.0).location.origin.z = 4.0;
    a.obey(with(running(), |s| s.turn = C::TURN_RIGHT))
        .reach(0.0, 0.0, 90.0);
    a.apply(Input::StickTo(TARGET));
    for offset in [a.clone().step(LONG), a.lift().step(LONG)] {
        assert_near3(offset.origin, [-3.2, 0.0, 0.0]);
        assert_near(offset.rotation.heading(), 270.0);
    }
    assert_eq!(stuck(0.0, EPSILON / 2.0).step(LONG).origin, Vec3::ZERO);
    assert_near(stuck(0.0, EPSILON).step(LONG).origin.y, -1.2998);
}

#[test]
fn m25_m26_the_live_position_is_used_or_else_the_last_report() {
    let mut a = stuck(0.0, 2.3);
    a.stage.relays = true;
    a.add(TARGET, 0.0, 3.3);
    let gap = |a: &Actor| a.clone().step(LONG).origin.y;
    assert_near(gap(&a), 2.0);
    a.stage.others.clear();
    // Half a second ahead, the first of these is where the target was, so it is no report.
    for (speed, expected) in [(-4.0, 1.0), (0.0, 3.0)] {
        let (location, velocity) = (at(0.0, 4.3), Vec3::new(0.0, speed, 0.0));
        a.apply(Input::TargetReport {
            target: TARGET,
            location,
            velocity,
        });
        assert_near(gap(&a), expected);
    }
}

#[test]
fn i29_m27_what_unsticks() {
    let causes: [fn(&mut Actor) -> &mut Actor; 6] = [
        |a| a.apply(Input::TargetLost(TARGET)),
        |a| a.start(C::WAVE).settle(),
        |a| a.obey(idle()),
        |a| a.turn_to(90.0),
        |a| a.apply(Input::Teleport),
        |a| a.apply(Input::LeaveWorld),
    ];
    for cause in causes {
        let mut a = stuck(0.0, 2.0);
        a.start(C::WALK_FORWARD)
            .apply(Input::StopCompletely)
            .set_rig(human_without(C::PICKUP));
        assert_eq!(
            (a.settle().me.stuck_to(), a.me.watching()),
            (Some(TARGET), Some(TARGET))
        );
        assert_eq!((cause(&mut a).me.stuck_to(), a.me.watching()), (None, None));
    }
}

#[test]
fn m27_an_object_is_never_stuck_and_moving_to_at_once() {
    let mut a = stuck(5.0, 0.0);
    a.turn_to(90.0).apply(Input::StickTo(TARGET));
    assert_eq!(a.endings(), [Some(MotionError::Cancelled)]);
    // An action that completes does not end a move-to's watch.
    a.start(C::WAVE).go(Goal::Object(TARGET), plain()).settle();
    assert_eq!(a.me.watching(), Some(TARGET));
}

#[test]
fn m6_m26_a_turn_below_epsilon_is_no_turn() {
    for (degrees, turns) in [(EPSILON, true), (EPSILON * 0.99, false)] {
        let x = (2.0 * f64::from(degrees).to_radians()) as f32;
        assert_eq!(Vec3::new(x, 2.0, 0.0).heading() == EPSILON, turns);
        let rotation = stuck(x, 2.0).step(TICK).rotation;
        assert_eq!(rotation != Quat::IDENTITY, turns);
    }
}
