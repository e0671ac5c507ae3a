//! Position frames, turns, drifts and slices (P14-P17).

use std::f32::consts::FRAC_PI_2;

use crate::harness::*;

const CLOSE: f32 = 1e-6;
/// A quarter turn about Z, and then one about the new X.
const Z_THEN_X: Quat = Quat::new(0.5, 0.5, 0.5, 0.5);

/// A cycle whose four frames have these steps.
fn stepping(cycle: Entry, steps: [Transform; 4]) -> Story {
    Story::with(looping(cycle), blank("C", 4).root_motion(|i| steps[i]))
}

fn without_steps(cycle: Entry) -> Story {
    Story::with(looping(cycle), blank("C", 4))
}

fn forward_then(rotation: Quat) -> Transform {
    Transform::new(v(0.0, 1.0, 0.0), rotation)
}

#[test]
fn p14_adding_moves_along_the_old_rotation_and_then_turns() {
    let mut story = stepping(whole("C", 1.0), [forward_then(about_z(90.0)); 4]);
    let expected = Transform::new(v(-1.0, 1.0, 0.0), about_z(180.0));
    assert_abs_diff_eq!(story.advance(2.0), expected, epsilon = CLOSE);
}

#[test]
fn p14_a_frames_rotation_multiplies_on_the_right() {
    let steps = [about_z(90.0), about_x(90.0), about_x(0.0), about_x(0.0)];
    let offset = stepping(whole("C", 1.0), steps.map(Into::into)).advance(2.0);
    assert_abs_diff_eq!(offset, Z_THEN_X.into(), epsilon = CLOSE);
}

#[test]
fn p14_taking_away_turns_back_and_then_moves_along_the_new_rotation() {
    let mut story = stepping(whole("C", -1.0), [forward_then(about_z(90.0)); 4]);
    let expected = Transform::new(v(-1.0, 0.0, 0.0), about_z(-90.0));
    assert_abs_diff_eq!(story.advance(1.0), expected, epsilon = CLOSE);
}

#[test]
fn p14_taking_away_uses_the_offsets_rotation_and_not_the_frames() {
    // ACE ends at (0, -1, 0).
    let mut steps = [forward_then(Quat::IDENTITY); 4];
    steps[3] = about_z(-90.0).into();
    let expected = Transform::new(v(1.0, 0.0, 0.0), about_z(90.0));
    let offset = stepping(whole("C", -1.0), steps).advance(2.0);
    assert_abs_diff_eq!(offset, expected, epsilon = CLOSE);
}

#[test]
fn p14_every_new_rotation_is_normalised() {
    let steps = [Quat::new(2.0, 0.0, 0.0, 2.0).into(); 4];
    for (rate, frames, degrees) in [(1.0, 1.0, 90.0), (1.0, 2.0, 180.0), (-1.0, 1.0, -90.0)] {
        let offset = stepping(whole("C", rate), steps).advance(frames);
        assert_abs_diff_eq!(offset.rotation, about_z(degrees), epsilon = CLOSE);
    }
}

#[test]
fn p14_a_rotation_that_cannot_be_normalised_keeps_the_previous_one() {
    let mut steps = [forward_then(Quat::new(0.0, 0.0, 0.0, 0.0)); 4];
    steps[0] = about_z(90.0).into();
    let expected = Transform::new(v(-2.0, 0.0, 0.0), about_z(90.0));
    let offset = stepping(whole("C", 1.0), steps).advance(3.0);
    assert_abs_diff_eq!(offset, expected, epsilon = CLOSE);
}

#[test]
fn p14_an_animation_without_position_frames_moves_nothing() {
    for rate in [8.0, -8.0] {
        let offset = without_steps(whole("C", rate)).advance(1.3);
        assert_eq!(offset, Transform::IDENTITY);
    }
}

#[test]
fn p15_omega_is_an_axis_and_a_right_handed_angle() {
    // ACE turns about Y.
    let offset = without_steps(whole("C", 0.0).with_omega([2.0, 0.0, 0.0])).advance(0.5);
    let one_radian = Quat::new(0.877_582_56, 0.479_425_54, 0.0, 0.0);
    assert_abs_diff_eq!(offset, one_radian.into(), epsilon = CLOSE);
}

#[test]
fn p15_p19_a_slice_turns_on_the_right_of_its_position_frame() {
    let cycle = whole("C", 1.0).with_omega([FRAC_PI_2, 0.0, 0.0]);
    let offset = stepping(cycle, [about_z(90.0).into(); 4]).advance(1.0);
    assert_abs_diff_eq!(offset, Z_THEN_X.into(), epsilon = CLOSE);
}

#[test]
fn p15_there_is_no_turn_below_the_threshold() {
    let turn = |rate, z| without_steps(whole("C", rate).with_omega([0.0, 0.0, z])).advance(1.0);
    assert_abs_diff_eq!(turn(0.0, SMALL).rotation.z, 0.0001, epsilon = 1e-9);
    assert_eq!(turn(0.0, SMALL.next_down()), Transform::IDENTITY);
    // ACE turns: each slice is below the threshold, although their sum is not.
    assert_eq!(turn(30.0, 0.005), Transform::IDENTITY);
}

#[test]
fn p16_velocity_is_not_rotated_by_the_offset() {
    let cycle = whole("C", 8.0).with_velocity([0.0, 8.0, 0.0]);
    let offset = stepping(cycle, [about_z(90.0).into(); 4]).advance(0.25);
    assert_eq!(offset.origin, v(0.0, 2.0, 0.0));
}

#[test]
fn p17_a_slice_lasts_one_frame_and_has_the_sign_of_time_and_not_of_the_rate() {
    for rate in [8.0, -8.0] {
        let cycle = whole("C", rate).with_velocity([2.0, 4.0, 6.0]);
        let mut story = without_steps(cycle.with_omega([0.0, 0.0, 4.0 * FRAC_PI_2]));
        let forwards = Transform::new(v(0.5, 1.0, 1.5), about_z(90.0));
        assert_abs_diff_eq!(story.advance(2.5 / 8.0), forwards, epsilon = CLOSE);
        let back = Transform::new(v(-0.25, -0.5, -0.75), about_z(-45.0));
        assert_abs_diff_eq!(story.advance(-1.0 / 8.0), back, epsilon = CLOSE);
    }
}

#[test]
fn p17_a_slice_is_skipped_when_the_rate_is_at_most_the_threshold() {
    // 7,500 s is a frame and a half.
    let rise =
        |rate| without_steps(whole("C", rate).with_velocity([0.0, 0.0, 1.0])).advance(7500.0);
    for sign in [1.0, -1.0] {
        assert_eq!(rise(sign * SMALL).origin.z, 0.0);
        let above = rise(sign * SMALL.next_up()).origin.z;
        assert_abs_diff_eq!(above, 5000.0, epsilon = 0.01);
    }
}

fn link_before_a_turning_cycle() -> Story {
    let cycle = whole("C", 16.0).with_velocity([0.0, 0.0, 16.0]);
    let omega = [0.0, 0.0, 160_f32.to_radians()];
    let mut story = Story::new(linked(range("L", 0, 2, 8.0), cycle.with_omega(omega)));
    story.start(WALK);
    story
}

#[test]
fn p17_the_cycles_physics_act_during_links_in_slices_of_each_nodes_own_length() {
    // Two slices of 1/8 s in the link, and two of 1/16 s in the cycle.
    let offset = link_before_a_turning_cycle().advance(0.4375);
    assert_abs_diff_eq!(offset.origin.z, 6.0, epsilon = 1e-5);
    assert_abs_diff_eq!(offset.rotation, about_z(60.0), epsilon = CLOSE);
}

#[test]
fn p17_a_change_of_omega_shows_in_the_very_next_slice() {
    let mut story = link_before_a_turning_cycle();
    let slow = story.advance(0.125).rotation;
    let fast = story.start_at(WALK, 2.0).advance(0.125).rotation;
    assert_abs_diff_eq!(slow, about_z(20.0), epsilon = CLOSE);
    assert_abs_diff_eq!(fast, about_z(40.0), epsilon = CLOSE);
}

#[test]
fn p14_p17_a_straight_stride_curves_with_the_slices_before_it() {
    // Three sides of a square, rising by a metre on each.
    let cycle = whole("C", 1.0)
        .with_velocity([0.0, 0.0, 1.0])
        .with_omega([0.0, 0.0, FRAC_PI_2]);
    let offset = stepping(cycle, [forward_then(Quat::IDENTITY); 4]).advance(3.0);
    let expected = Transform::new(v(-1.0, 0.0, 3.0), about_z(270.0));
    assert_abs_diff_eq!(offset, expected, epsilon = CLOSE);
}

#[test]
fn p14_one_turning_frame_among_straight_ones_turns_those_after_it() {
    let mut steps = [forward_then(Quat::IDENTITY); 4];
    steps[1] = forward_then(about_z(90.0));
    let animation = counter("C").root_motion(|i| steps[i]);
    let offset = Story::with(looping(whole("C", 1.0)), animation).advance(3.0);
    let expected = Transform::new(v(-1.0, 2.0, 0.0), about_z(90.0));
    assert_abs_diff_eq!(offset, expected, epsilon = CLOSE);
}

#[test]
fn p14_p15_the_rotation_keeps_unit_length_over_thousands_of_turns() {
    let cycle = whole("C", 1.0).with_omega([0.3, 0.2, 0.1]);
    let offset = stepping(cycle, [about_x(37.0).into(); 4]).advance(4000.0);
    let length_squared = (offset.rotation * offset.rotation.conjugate()).w;
    assert_abs_diff_eq!(length_squared, 1.0, epsilon = CLOSE);
}
