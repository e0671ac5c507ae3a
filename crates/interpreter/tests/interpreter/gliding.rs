//! Gliding towards the server's positions (O11-O16).

use crate::harness::*;

fn send(a: &mut Actor, position: Position) -> &mut Actor {
    let next = a.me.sequences().position + 1;
    assert_eq!(
        a.receive(Update::Position(whereabouts(next, position))),
        Receipt::Applied
    );
    a
}

fn gliding_through(nodes: impl IntoIterator<Item = Position>) -> Actor {
    let mut a = creature();
    for node in nodes {
        send(&mut a, node);
    }
    a
}

/// Nodes to the north, `apart` metres apart, each with its number as its heading.
fn numbered(count: u8, apart: f32) -> impl Iterator<Item = Position> {
    (1..=count).map(move |n| facing(0.0, apart * f32::from(n), n.into()))
}

/// The heading of the node in front, for an object that faces north.
fn front(a: &Actor) -> f32 {
    a.clone().step(TICK).rotation.heading().round()
}

/// Holds the object still, and gives the tick in which it stops gliding.
fn blocked_until(a: &mut Actor) -> u32 {
    let over = |_: &u32| {
        a.blocked_step(TICK);
        !a.me.is_gliding()
    };
    (1..100).find(over).unwrap()
}

#[test]
fn o11_o13_o16_the_worked_example() {
    let mut a = gliding_through([facing(1.0, 0.0, 90.0)]);
    let first = a.step(1.0 / 30.0);
    assert_near3(first.origin, [0.26667, 0.0, 0.0]);
    assert_near(first.rotation.heading(), 90.0);
    for step in [0.26667, 0.26667, 0.2] {
        assert_near3(a.step(1.0 / 30.0).origin, [0.0, step, 0.0]);
        assert!(a.me.is_gliding());
    }
    assert_eq!(a.step(1.0 / 30.0), Transform::IDENTITY);
    assert!(!a.me.is_gliding() && a.placed().is_none());
}

#[test]
fn o11_o15_o16_a_blocked_glide_snaps_in_its_tenth_tick_each_time() {
    let mut a = creature();
    for node in [facing(1.0, 0.0, 90.0), facing(3.0, 0.0, 0.0)] {
        assert_eq!(blocked_until(send(&mut a, node)), 10);
        assert_eq!(a.log.events, [Event::Place { position: node }]);
        a.step(TICK);
        assert_eq!(a.placed(), None);
    }
}

#[test]
fn o12_a_far_position_snaps_at_the_end_of_the_next_tick() {
    for (cell, limit) in [(CELL, 100.0), (0xA9B4_0100, 20.0)] {
        let snaps = |ys: &[f32]| {
            let mut a = creature();
            a.stage.position.cell = cell;
            for &y in ys {
                assert_eq!(send(&mut a, facing(0.0, y, 0.0)).placed(), None);
            }
            a.lift().step(TICK);
            a.placed().map(|position| position.origin.y)
        };
        assert_eq!(snaps(&[limit]), None);
        assert_eq!(snaps(&[limit + 0.5]), Some(limit + 0.5));
        assert_eq!(snaps(&[limit, 2.0 * limit]), None);
        assert_eq!(snaps(&[limit, -1.0]), Some(-1.0));
    }
}

#[test]
fn o12_a_position_within_reach_only_sets_the_heading() {
    let a = gliding_through([facing(5.0, 0.0, 0.0), facing(0.05, 0.0, 90.0)]);
    assert_near(a.heading(), 90.0);
    assert!(!a.me.is_gliding() && a.placed().is_none());
    assert!(gliding_through([facing(0.051, 0.0, 90.0)]).me.is_gliding());
    assert_eq!(
        send(creature().turn_to(45.0), facing(0.0, 0.0, 90.0))
            .log
            .events,
        []
    );
}

#[test]
fn o12_a_position_replaces_the_nodes_that_are_next_to_it() {
    let front_after = |x| {
        front(&gliding_through([
            facing(0.0, 5.0, 1.0),
            facing(x, 5.0, 2.0),
        ]))
    };
    assert_eq!([0.0, 0.049, 0.05].map(front_after), [2.0, 2.0, 1.0]);
    let both = [
        facing(-0.04, 5.0, 1.0),
        facing(0.04, 5.0, 2.0),
        facing(0.0, 5.0, 3.0),
    ];
    assert_eq!(front(&gliding_through(both)), 3.0);
}

#[test]
fn o12_near_or_far_at_most_twenty_nodes_are_kept() {
    for apart in [1.0, 101.0] {
        let front_of = |count| front(&gliding_through(numbered(count, apart)));
        assert_eq!([20, 21, 30].map(front_of), [1.0, 2.0, 11.0]);
    }
}

#[test]
fn o5_o12_o13_o16_a_move_to_keeps_its_heading_and_loses_its_turn() {
    let mut a = creature();
    send(
        a.reach(0.0, 0.0, 30.0).turn_to(170.0),
        facing(5.0, 0.0, 90.0),
    );
    a.reach(0.0, 0.0, 40.0).blocked_step(TICK);
    assert_near(a.blocked_step(TICK).rotation.w.abs(), 1.0);
    // A far node takes the heading too, under the flag that the last near one stored.
    send(a.apply(Input::StopCompletely), facing(150.0, 0.0, 90.0)).blocked_step(TICK);
    assert_near(a.placed().unwrap().rotation.heading(), 40.0);
}

#[test]
fn o12_the_keep_heading_flag_starts_off_and_a_far_position_does_not_set_it() {
    let mut a = creature();
    send(a.turn_to(170.0), facing(150.0, 0.0, 90.0)).blocked_step(TICK);
    assert_near(a.placed().unwrap().rotation.heading(), 90.0);
}

#[test]
fn o13_gliding_needs_contact_but_not_footing_and_is_unscaled_in_three_dimensions() {
    let mut a = Actor::new(human(), with(Spawn::creature(), |s| s.scale = 2.0));
    send(&mut a, with(facing(0.0, 3.0, 0.0), |p| p.origin.z = 4.0));
    assert_eq!(a.lift().step(TICK), Transform::IDENTITY);
    a.apply(Input::Contact(Contact::Slope));
    assert_near3(a.step(TICK).origin, [0.0, 0.15, 0.2]);
}

#[test]
fn i51_o13_o16_the_cap_is_twice_the_adjusted_max_speed() {
    let cap = |a: &mut Actor| send(a, facing(0.0, 50.0, 0.0)).step(TICK).origin.y / TICK;
    let at_rate = |rate| Input::SetAbilities(Abilities::default().with_run_rate(rate));
    assert_near(
        cap(creature()
            .apply(at_rate(3.0))
            .obey(forward(C::RUN_FORWARD, 2.375))),
        19.0,
    );
    assert_near(
        cap(creature()
            .apply(at_rate(3.0))
            .obey(forward(C::WALK_FORWARD, 2.0))),
        24.0,
    );
    assert_near(cap(creature().obey(forward(C::RUN_FORWARD, 0.0))), 7.5);
    assert_near(cap(&mut Actor::new(rock_rig(), Spawn::object())), 8.0);
}

#[test]
fn o13_a_node_within_reach_succeeds() {
    // At exactly 0.05 the node both moves the object and succeeds.
    for (left, moves, gliding) in [
        (0.049, false, false),
        (0.05, true, false),
        (0.051, true, true),
    ] {
        let mut a = creature();
        send(a.reach(0.0, -5.0, 0.0), facing(0.0, 0.0, 0.0)).reach(0.0, -left, 0.0);
        assert_eq!(
            (a.step(TICK).origin.y > 0.0, a.me.is_gliding()),
            (moves, gliding)
        );
        assert_eq!(a.placed(), None);
    }
}

#[test]
fn o13_a_window_stalls_below_three_tenths_of_the_cap_or_a_gain_of_epsilon() {
    // Five ticks at 0.3 of 8 m/s cover 0.375 m.
    for (seconds, gain, stalls) in [
        (TICK, 0.38, false),
        (TICK, 0.37, true),
        (1e-6, 3e-4, false),
        (1e-6, 1e-4, true),
    ] {
        let mut a = gliding_through([facing(0.0, 5.0, 0.0)]);
        for tick in 1..=10 {
            a.stage.position.origin.y = if tick > 5 { gain } else { 0.0 };
            a.blocked_step(seconds);
        }
        assert_eq!(a.placed().is_some(), stalls, "{gain}");
    }
}

#[test]
fn o13_a_stall_near_the_node_is_a_success() {
    for (distance, snaps) in [(0.19, false), (0.2, true)] {
        let mut a = gliding_through([facing(0.0, distance, 0.0)]);
        assert_eq!((blocked_until(&mut a), a.placed().is_some()), (10, snaps));
    }
}

#[test]
fn o14_o15_the_fourth_failure_snaps_to_the_last_node_and_a_success_does_not_forgive() {
    let mut a = gliding_through(numbered(6, 1.0));
    assert_eq!(blocked_until(&mut a), 25);
    assert_eq!(a.placed(), numbered(6, 1.0).last());

    let mut a = gliding_through(numbered(6, 1.0));
    for _ in 0..10 {
        a.blocked_step(TICK);
    }
    assert_eq!(blocked_until(a.reach(0.0, 2.0, 0.0)), 16);
}

#[test]
fn o14_reaching_the_last_node_forgives_earlier_failures() {
    let mut a = gliding_through(numbered(2, 1.0));
    for _ in 0..10 {
        a.blocked_step(TICK);
    }
    assert_eq!(
        (blocked_until(a.reach(0.0, 2.0, 0.0)), a.placed()),
        (1, None)
    );
}

#[test]
fn o13_o16_sticking_wins_while_the_nodes_wait_and_playback_goes_on() {
    let mut a = gliding_through([facing(5.0, 0.0, 0.0)]);
    a.add(TARGET, 0.0, 9.0);
    a.apply(Input::StickTo(TARGET));
    for _ in 0..20 {
        assert_near3(a.blocked_step(TICK).origin, [0.0, 0.625, 0.0]);
    }
    assert!(a.me.is_gliding());
    assert_eq!(a.me.sequencer().frame(), 4.0);
}

#[test]
fn o2_o12_a_movement_starts_from_the_heading_that_its_position_has_just_set() {
    let params = ending_on(45.0);
    let turn = packet(1, 0, order(MovementKind::TurnToHeading { params }));
    let east = whereabouts(1, facing(0.0, 0.0, 90.0));
    let mut a = creature();
    a.receive(Update::PositionAndMotion(east, turn));
    assert_eq!(a.sent(), "stop all, start TurnRight -1");
}
