//! Rounds, boundaries and done signals (P18-P23).
//!
//! An offset's X counts the cycle's frames and its Y the link's, a digit for each frame. At rate 8
//! with [`rising`], its Z counts the slices.

use crate::harness::*;

/// The seconds that this many frames take at rate 8.
fn frames(count: f32) -> f32 {
    count / 8.0
}

fn rising(entry: Entry) -> Entry {
    entry.with_velocity([0.0, 0.0, 8.0])
}

/// C, frames 1 to 3, alone. Reversed, it starts at 3.75.
fn cycle(rate: f32) -> Story {
    Story::under(epsilon(0.25), looping(rising(range("C", 1, 3, rate))))
}

/// L, frames 1 to 2, ahead of that cycle.
fn link_and_cycle(link_rate: f32, cycle_rate: f32) -> Story {
    let cycle = rising(range("C", 1, 3, cycle_rate));
    let mut story = Story::under(epsilon(0.25), linked(range("L", 1, 2, link_rate), cycle));
    story.start(WALK);
    story
}

#[test]
fn p18_an_empty_queue_drifts_for_any_time_however_short() {
    let mut story = Story::new(looping(rising(plays(&[]))));
    assert_eq!(story.advance(1e-6).origin, v(0.0, 0.0, 8e-6));
    assert_eq!(story.advance(-2.0).origin, v(0.0, 0.0, -16.0));
}

#[test]
fn p18_a_frozen_node_drifts_for_a_time_above_the_threshold() {
    let mut story = cycle(0.0);
    for sign in [1.0, -1.0] {
        assert_eq!(story.advance(sign * SMALL), Transform::IDENTITY);
        let above = sign * SMALL.next_up();
        assert_eq!(story.advance(above).origin, v(0.0, 0.0, 8.0 * above));
    }
    assert_eq!((story.frame(), story.events()), (1.0, String::new()));
}

#[test]
fn p18_no_time_changes_nothing() {
    let mut story = link_and_cycle(8.0, 8.0);
    let before = story.state();
    assert_eq!(story.advance(0.0), Transform::IDENTITY);
    assert_eq!(story.state(), before);
}

#[test]
fn p19_a_move_within_one_frame_yields_nothing() {
    for (rate, position) in [(8.0, 1.5), (-8.0, 3.25)] {
        let mut story = cycle(rate);
        assert_eq!(story.advance(frames(0.5)), Transform::IDENTITY);
        assert_eq!((story.frame(), story.events()), (position, String::new()));
    }
}

#[test]
fn p19_a_forward_node_finishes_on_reaching_high_plus_1() {
    let mut story = link_and_cycle(8.0, 8.0);
    story.advance(frames(2.0).next_down());
    assert_eq!(story.queue(), "L (8), C (8)");

    let mut story = link_and_cycle(8.0, 8.0);
    story.advance(frames(2.0));
    assert_eq!((story.queue().as_str(), story.frame()), ("C (8)", 1.0));
}

#[test]
fn p19_a_reversed_node_finishes_only_on_passing_low() {
    let mut story = link_and_cycle(-8.0, 8.0);
    assert_eq!(story.advance(frames(1.75)).origin, v(0.0, -100.0, 1.0));
    assert_eq!(story.queue(), "L (-8), C (8)");
    assert_eq!(story.frame(), 1.0);
    story.advance(1e-9);
    assert_eq!(story.queue(), "C (8)");
}

#[test]
fn p19_there_is_no_leftover_when_the_rate_is_at_most_the_threshold() {
    // 17,500 s is three and a half frames.
    for (rate, position) in [
        (SMALL, 1.0),
        (SMALL.next_up(), 1.5),
        (-SMALL, 3.75),
        (-SMALL.next_up(), 3.0),
    ] {
        let mut story = cycle(rate);
        story.advance(17_500.0);
        assert_abs_diff_eq!(story.frame(), position, epsilon = 1e-5);
    }
}

#[test]
fn p20_each_link_signals_as_it_finishes() {
    let mut story = Story::new(linked(plays(&["A", "B"]), plays(&["C"])));
    assert_eq!(story.start(WALK).play(3.5).credit(), 0);
    assert_eq!(story.play(1.0).credit(), 1);
    assert_eq!(story.play(4.0).events(), "B0 B1 B2 done(Walk)");
}

#[test]
fn p20_a_cycle_alone_never_signals() {
    let mut story = Story::new(linked(plays(&["missing"]), plays(&["C"])));
    story.start(WALK).play(100.0);
    assert_eq!((story.waiting().as_str(), story.credit()), ("Walk:1", 0));
}

#[test]
fn p21_forward_time_takes_away_from_a_reversed_node_and_adds_to_a_forward_one() {
    for (link_rate, cycle_rate, origin, position, events) in [
        (8.0, 8.0, v(10.0, 10.0, 2.0), 1.125, "L1 done(Walk)"),
        (8.0, -8.0, v(0.0, 10.0, 1.0), 3.625, "L1 done(Walk)"),
        (-8.0, 8.0, v(10.0, -110.0, 3.0), 1.375, "L2 done(Walk)"),
        (-8.0, -8.0, v(0.0, -110.0, 2.0), 3.375, "L2 done(Walk)"),
        // A frozen cycle adds nothing, and drifts for the leftover (P18).
        (8.0, 0.0, v(0.0, 10.0, 1.125), 1.0, "L1 done(Walk)"),
    ] {
        let mut story = link_and_cycle(link_rate, cycle_rate);
        assert_eq!(story.advance(frames(2.125)).origin, origin);
        assert_eq!((story.frame(), story.events().as_str()), (position, events));
    }
}

#[test]
fn p5_p21_backward_time_wraps_from_the_first_node_to_the_end_of_the_last() {
    for (link_rate, cycle_rate, origin, position) in [
        (8.0, 8.0, v(0.0, -10.0, -1.0), 3.25),
        (8.0, -8.0, v(10.0, -10.0, -2.0), 1.5),
        (-8.0, 8.0, v(0.0, 0.0, 0.0), 3.5),
        (-8.0, -8.0, v(10.0, 0.0, -1.0), 1.25),
        (8.0, 0.0, v(0.0, -10.0, -1.5), 3.75),
    ] {
        let mut story = link_and_cycle(link_rate, cycle_rate);
        assert_eq!(story.advance(frames(-0.5)).origin, origin);
        assert_eq!(story.frame(), position);
        assert_eq!(story.events(), "done(Walk)");
        assert_eq!(story.nodes().len(), 1);
    }
}

#[test]
fn p21_p23_backward_time_moves_on_to_the_previous_node() {
    let mut story = Story::new(linked(plays(&["A", "B"]), plays(&["C"])));
    story.start(WALK).play(-5.5);
    assert_eq!(story.events(), "C3 C2 C1 done(Walk) B3");
    assert_eq!(story.queue(), "B, C");
    assert_abs_diff_eq!(story.frame(), 2.5, epsilon = 1e-4);
}

#[test]
fn p22_forward_the_last_frame_is_never_applied_and_the_first_counts_twice() {
    let mut story = cycle(8.0);
    assert_eq!(story.advance(frames(3.0)).origin, v(120.0, 0.0, 3.0));
    assert_eq!((story.frame(), story.events().as_str()), (1.0, "C1 C2"));
}

#[test]
fn p22_reversed_every_frame_is_taken_away_once_but_the_first_fires_no_hooks() {
    let mut story = cycle(-8.0);
    assert_eq!(story.advance(frames(3.0)).origin, v(-1110.0, 0.0, 3.0));
    assert_eq!((story.frame(), story.events().as_str()), (3.5, "C3 C2"));
}

#[test]
fn p22_a_node_of_one_frame_moves_but_fires_no_hooks() {
    for (rate, x) in [(8.0, 300.0), (-8.0, -300.0)] {
        let mut story = Story::new(looping(rising(range("C", 2, 2, rate))));
        assert_eq!(story.advance(frames(3.5)).origin, v(x, 0.0, 3.0));
        assert_eq!(story.events(), "");
    }
}

#[test]
fn p22_a_link_at_rate_0_never_finishes() {
    let mut story = link_and_cycle(0.0, 8.0);
    story.advance(1e6);
    assert_eq!(story.queue(), "L (0), C (8)");
    assert_eq!(story.waiting(), "Walk:1");
}

#[test]
fn p23_finished_links_are_dropped_up_to_the_cursor() {
    let mut story = Story::new(linked(plays(&["A", "B", "C"]), plays(&["D"])));
    assert_eq!(story.start(WALK).play(8.5).queue(), "C, D");
    assert_eq!(story.play(40.0).queue(), "D");
}

#[test]
fn a_sequencer_is_settled_when_neither_time_nor_a_sweep_would_change_it() {
    let settled = |cycle| Story::new(looping(cycle)).is_settled();
    assert!(settled(whole("C", 0.0)));
    assert!(settled(plays(&[])));
    assert!(!settled(whole("C", 8.0)));
    assert!(!settled(whole("C", -8.0)));
    assert!(!settled(rising(whole("C", 0.0))));
    assert!(!settled(plays(&[]).with_omega([0.0, 0.0, 1.0])));

    let mut door = Story::new(linked(plays(&["L"]), whole("C", 0.0)));
    assert!(!door.start(WALK).is_settled());
    assert!(door.play(4.5).is_settled());
    assert!(!door.start(WALK).is_settled(), "an entry awaits the sweep");
    assert!(door.sweep().is_settled());

    let mut stuck = Story::new(linked(whole("L", 0.0), plays(&["C"])));
    assert!(stuck.start(WALK).is_settled());
}

#[test]
fn p19_a_position_just_below_0_is_outside_frame_0() {
    for (rate, time) in [(-8.0, frames(1.0)), (8.0, frames(-0.25))] {
        let mut story = Story::under(epsilon(0.25), looping(range("C", 0, 0, rate)));
        assert_eq!(story.advance(time).origin.x, -1.0);
        assert_eq!(story.frame(), 0.5);
    }
}

#[test]
fn p18_the_frame_is_the_fractional_position_in_the_animation() {
    let mut story = cycle(8.0);
    assert_eq!(story.frame(), 1.0);
    story.advance(frames(1.5));
    assert_eq!(story.frame(), 2.5);
}
