//! The worked examples: E1-E4 of playback.md, 5, and A-E of selection.md, 6.

use crate::harness::*;

/// An offset's X counts C's frames and its Y counts L's, a digit for each frame.
#[track_caller]
fn advances(story: &mut Story, seconds: f32, events: &str, [x, y]: [f32; 2], cursor: f64) {
    assert_eq!(story.advance(seconds).origin, v(x, y, 0.0));
    assert_eq!(story.events(), events);
    assert_abs_diff_eq!(story.frame(), cursor, epsilon = 1e-7);
}

/// L and C, with two entries pending so that each of two done signals shows as a completion.
fn link_and_cycle() -> Story {
    let table = linked(range("L", 0, 2, 8.0), whole("C", 16.0));
    let mut story = Story::new(table.link(PEACE, WALK, WAVE, plays(&["missing"])));
    assert_eq!(story.start(WALK).start(WAVE).queue(), "L (8), C (16)");
    story
}

#[test]
fn e1_a_link_gives_way_to_a_cycle_that_then_wraps() {
    let story = &mut link_and_cycle();
    advances(story, 0.25, "L0 L1", [0.0, 11.0], 2.0);
    advances(story, 0.21875, "done(Walk) C0", [2.0, 0.0], 1.5);
    assert_eq!(story.queue(), "C (16)");
    advances(story, 0.1875, "C1 C2", [111.0, 0.0], 0.5);
}

#[test]
fn e2_p20_a_cycle_that_wraps_in_the_advance_in_which_a_link_ended_signals_too() {
    let events = "L0 L1 done(Walk) C0 C1 C2 done(Wave) C0";
    advances(&mut link_and_cycle(), 0.6875, events, [114.0, 11.0], 1.0);
}

#[test]
fn e3_a_reversed_cycle() {
    let story = &mut Story::new(looping(whole("C", -8.0)));
    assert_abs_diff_eq!(story.frame(), 3.99999, epsilon = 1e-12);
    advances(story, 0.125, "C3", [-1000.0, 0.0], 2.99999);
    advances(story, 0.4375, "C2 C1", [-111.0, 0.0], 3.49998);
}

#[test]
fn e4_d1_the_epsilon_moves_a_frame_into_the_neighbouring_step() {
    let ours = &mut Story::new(looping(whole("C", -8.0)));
    advances(ours, 0.124_987_5, "", [0.0, 0.0], 3.00009);
    let retail = &mut Story::under(Settings::strict_retail(), looping(whole("C", -8.0)));
    advances(retail, 0.124_987_5, "C3", [-1000.0, 0.0], 2.9999);
}

#[test]
fn a_s25_walking_stopping_and_walking_again_trims_two_links() {
    let mut story = Story::new(example());
    assert_eq!(story.start(WALK).queue(), "Ready>Walk, Walk");
    assert_eq!(story.waiting(), "Walk:1");
    assert_eq!(story.start_at(WALK, 2.0).queue(), "Ready>Walk, Walk (60)");
    assert_eq!(story.waiting(), "Walk:1 Walk:0");
    assert_eq!(story.stop(WALK).queue(), "Ready>Walk, Walk>Ready, Ready");
    assert_eq!(story.waiting(), "Walk:1 Walk:0 Ready:1");
    assert_eq!(story.start(WALK).queue(), "Ready>Walk, Walk");
    assert_eq!(story.waiting(), "Walk:1 Walk:0 Ready:0 Walk:0");
}

#[test]
fn b_s7_walking_backward_plays_the_opposite_links_in_reverse() {
    let mut story = Story::new(example());
    story.start_at(WALK, -0.5);
    assert_eq!(story.queue(), "Walk>Ready (-15), Walk (-15)");
    assert_eq!(story.waiting(), "Walk:1");
    story.stop(WALK);
    assert_eq!(story.queue(), "Walk>Ready (-15), Ready>Walk (-30), Ready");
    assert_eq!(story.waiting(), "Walk:1 Ready:1");
}

#[test]
fn c_s14_a_change_of_direction_goes_through_the_default() {
    let mut story = Story::new(example());
    assert_eq!(
        story.start_at(WALK, -0.5).start_at(RUN, 2.0).queue(),
        "Walk>Ready (-15), Ready>Walk (-15), Ready>Run (60), Run (60)"
    );
    assert_eq!(story.waiting(), "Walk:1 Run:2");
}

#[track_caller]
fn stands(story: &Story, substate: M, modifiers: &[M], velocity_x: f32, omega_z: f32) {
    let listed: Vec<_> = story.modifiers().map(|(command, _)| command).collect();
    assert_eq!((story.substate(), &*listed), (substate, modifiers));
    assert_eq!(story.velocity(), v(velocity_x, 0.0, 0.0));
    assert_eq!(story.omega(), v(0.0, 0.0, omega_z));
}

#[test]
fn d_s18_of_two_modifiers_the_newest_is_applied_twice_and_the_other_not_at_all() {
    let mut story = Story::new(example());
    story.start(RUN).start(SIDE).start(TURN);
    stands(&story, RUN, &[TURN, SIDE], 1.25, -1.5);
    stands(story.start(WALK), WALK, &[TURN, SIDE], 0.0, -3.0);
}

#[test]
fn e_s18_s30_ending_a_run_with_both_held_gives_the_turn_the_cycle_and_leaves_a_slide() {
    let mut story = Story::new(example());
    story.start(RUN).start(SIDE).start(TURN);
    stands(story.stop(RUN), TURN, &[SIDE], 2.5, -1.5);
    stands(story.stop(SIDE), TURN, &[], 1.25, -1.5);
    stands(story.stop(TURN), READY, &[], 0.0, 0.0);
}
