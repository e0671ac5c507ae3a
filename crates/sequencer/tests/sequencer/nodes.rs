//! Number types, ranges, the frame epsilon and edits of the queue (P1-P13, D1).

use crate::harness::*;

#[test]
fn p1_p2_rate_and_time_are_widened_before_they_are_multiplied() {
    // In f32, as in ACE, 10 × 0.7 is 7.
    let mut story = Story::with(looping(whole("C", 10.0)), blank("C", 10));
    story.advance(0.7);
    assert_eq!(story.frame(), 6.999_999_880_790_710_4);
}

#[test]
fn p1_the_position_gathers_no_f32_error_from_step_to_step() {
    let mut story = Story::with(looping(whole("C", 30.0)), blank("C", 400));
    for _ in 0..300 {
        story.advance(1.0 / 30.0);
    }
    assert_abs_diff_eq!(story.frame(), 9000.0 * 0.033_333_335_07, epsilon = 1e-7);
}

#[test]
fn p1_the_small_value_threshold_is_the_f32_nearest_to_0_0002() {
    assert_eq!(f64::from(SMALL), 0.000_199_999_994_947_575_03);
}

#[test]
fn p3_reverse_playback_keeps_the_bounds_and_negates_the_rate() {
    let mut story = Story::new(looping(range("C", 1, 2, 8.0)));
    story.start_at(READY, -2.0);
    let node = story.nodes().next().unwrap();
    assert_eq!(
        (node.animation, node.low, node.high, node.rate),
        (id("C"), 1, 2, -16.0)
    );
}

#[test]
fn p4_a_range_is_fixed_up_to_lie_within_its_animation() {
    for (stored, fixed) in [
        ((0, -1), (0, 9)),
        ((3, 50), (3, 9)),
        ((12, -1), (9, 9)),
        ((7, 2), (7, 7)),
        ((-1, 5), (9, 9)), // ACE keeps this as it is.
        ((8, 8), (8, 8)),
        ((0, 9), (0, 9)),
        ((0, 10), (0, 9)),
        ((10, 0), (9, 9)),
        ((2, i32::MIN), (2, 9)),
    ] {
        let table = looping(range("C", stored.0, stored.1, 8.0));
        let node = Story::with(table, blank("C", 10)).nodes().next().unwrap();
        assert_eq!((node.low, node.high), fixed, "{stored:?}");
    }
}

#[test]
fn p5_d1_a_node_starts_at_low_or_if_reversed_an_epsilon_inside_its_last_frame() {
    let start = |settings, rate| Story::under(settings, looping(range("C", 1, 2, rate))).frame();
    for rate in [8.0, 0.0, -0.0] {
        assert_eq!(start(Settings::default(), rate), 1.0);
    }
    assert_eq!(start(Settings::default(), -8.0), 3.0 - 1e-5);
    assert_eq!(start(Settings::default(), -1e-20), 3.0 - 1e-5);
    assert_eq!(
        start(Settings::strict_retail(), -8.0),
        3.0 - 0.000_199_999_994_947_575_03
    );
    assert_eq!(start(epsilon(0.25), -8.0), 2.75);
}

#[test]
fn p6_forward_playback_is_the_same_under_both_epsilons() {
    let [mut ours, mut retail] = [Settings::default(), Settings::strict_retail()]
        .map(|settings| Story::under(settings, looping(whole("C", 30.0))));
    for _ in 0..20 {
        assert_eq!(ours.advance(0.07), retail.advance(0.07));
        assert_eq!((ours.frame(), &ours.log), (retail.frame(), &retail.log));
    }
}

#[test]
fn p6_each_pass_over_a_reversed_node_is_an_epsilon_short() {
    for (settings, after_ten_laps) in [
        (Settings::default(), 4.0 - 0.00011),
        (Settings::strict_retail(), 4.0 - 0.0022),
    ] {
        let mut story = Story::under(settings, looping(whole("C", -8.0)));
        story.advance(5.0);
        assert_abs_diff_eq!(story.frame(), after_ten_laps, epsilon = 1e-9);
    }
}

#[test]
fn p6_the_default_epsilon_keeps_a_long_reversed_node_in_range() {
    let story = Story::with(looping(whole("C", -8.0)), blank("C", 257));
    assert_eq!(story.frame().floor(), 256.0);
}

#[test]
fn p7_s4_everything_starts_empty_or_zero() {
    let story = Story::uninitialised(Settings::default(), example(), None);
    assert_eq!((story.queue(), story.frame()), (String::new(), 0.0));
    assert_eq!((story.velocity(), story.omega()), (Vec3::ZERO, Vec3::ZERO));
    assert_eq!((story.style(), story.substate()), (M::NONE, M::NONE));
    assert_eq!((story.speed(), story.listed()), (1.0, vec![]));
    assert_eq!((story.waiting(), story.credit()), (String::new(), 0));
}

#[test]
fn p8_an_animation_that_is_missing_or_has_id_0_is_not_queued() {
    // ACE queues a node of one frame for it.
    let mut link = plays(&["missing", "L"]);
    link.clips.push(Clip::whole(AnimationId(0), 30.0));
    let mut story = Story::new(linked(link, plays(&["C"])));
    assert_eq!(story.start(WALK).queue(), "L, C");
}

#[test]
fn p8_p22_an_append_places_the_cursor_with_no_hook_and_no_entry_delta() {
    let mut story = Story::new(linked(range("L", 1, 2, 8.0), range("C", 2, 3, 8.0)));
    story.start(WALK);
    assert_eq!((story.frame(), story.events()), (1.0, String::new()));
    assert_eq!(story.advance(0.125).origin, v(0.0, 10.0, 0.0));
}

#[test]
fn p9_a_cycle_in_progress_is_cut_off_at_once() {
    let mut story = Story::new(example());
    story.play(2.5).start(WALK);
    assert_eq!(story.queue(), "Ready>Walk, Walk");
    assert_eq!(story.frame(), 0.0);
}

#[test]
fn p9_a_link_in_progress_outlasts_the_cycle_behind_it() {
    let mut story = Story::new(example());
    let frame = story.start(WALK).play(2.5).frame();
    assert_eq!(story.start(RUN).queue(), "Ready>Walk, Walk>Run, Run");
    assert_eq!(story.frame(), frame);
}

#[test]
fn p9_removing_the_only_node_leaves_position_0() {
    let mut story = Story::new(bare().cycle(PEACE, WALK, plays(&[])));
    story.play(2.5).start(WALK);
    assert_eq!((story.queue(), story.frame()), (String::new(), 0.0));
}

#[test]
fn p9_with_an_empty_cycle_the_marker_falls_on_the_last_link() {
    let mut story = Story::new(linked(whole("L", 8.0), plays(&[])));
    story.start(WALK).advance(1.125);
    assert_eq!((story.queue().as_str(), story.frame()), ("L (8)", 1.0));
}

#[test]
fn p10_links_go_newest_first_and_a_cursor_on_an_older_one_stays() {
    let mut story = Story::new(example());
    let frame = story.start(WALK).play(2.5).frame();
    assert_eq!(story.start(RUN).start(WALK).queue(), "Ready>Walk, Walk");
    assert_eq!(story.frame(), frame);
}

#[test]
fn p10_p22_a_cursor_on_a_removed_link_moves_silently_to_the_start_of_the_cycle() {
    let mut story = Story::new(linked(whole("L", 8.0), range("C", 1, 3, 8.0)));
    story.start(WALK).advance(0.3);
    story.flush();
    assert_eq!((story.queue().as_str(), story.frame()), ("C (8)", 1.0));
    assert_eq!(story.events(), "failed(Walk)");
    assert_eq!(story.advance(0.125).origin, v(10.0, 0.0, 0.0));
}

#[test]
fn p10_with_no_link_to_remove_the_cycle_plays_on() {
    let mut story = Story::new(looping(whole("C", 8.0)));
    story.advance(0.3125);
    assert_eq!(story.flush().frame(), 2.5);
}

#[test]
fn p11_clearing_forgets_the_links_the_cursor_and_the_physics() {
    let mut story = Story::new(example().cycle(PEACE, READY, plays(&[])));
    story.start(RUN).start(SIDE).start(TURN).play(1.5);
    story.initialise();
    assert_eq!((story.queue(), story.frame()), (String::new(), 0.0));
    assert_eq!((story.velocity(), story.omega()), (Vec3::ZERO, Vec3::ZERO));
}

#[test]
fn p12_only_the_last_of_a_cycles_animations_loops() {
    let mut story = Story::new(looping(plays(&["A", "B"])));
    assert_eq!(story.queue(), "A, B");
    assert_eq!(story.play(13.5).events(), "A0 A1 A2 B0 B1 B2 B0 B1 B2 B0");
    assert_eq!(story.queue(), "B");
}

#[test]
fn p13_a_speed_change_reaches_only_the_marked_node() {
    let mut story = Story::new(linked(plays(&["L"]), plays(&["A", "B"])));
    let frame = story.start(WALK).play(1.5).frame();
    assert_eq!(story.start_at(WALK, 3.0).queue(), "L, A, B (90)");
    assert_eq!(story.frame(), frame);
}
