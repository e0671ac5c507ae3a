//! Root motion between steps, for drawing (D8). Frame `i` of a counter steps 10^i metres.

use crate::harness::*;

#[test]
fn d8_a_frames_travel_is_spread_evenly_over_that_frame_in_either_direction() {
    for (rate, places) in [
        (8.0, [0.0, 0.25, 1.0 + 7.5]),
        (-8.0, [0.0, -250.0, -1000.0 - 75.0]),
    ] {
        let story = Story::new(looping(whole("C", rate)));
        for (frames, x) in [0.0, 0.25, 1.75].into_iter().zip(places) {
            let offset = story.offset_ahead(frames / 8.0);
            assert_abs_diff_eq!(offset, v(x, 0.0, 0.0).into(), epsilon = 0.02);
        }
    }
}

#[test]
fn d8_the_part_of_a_frame_that_steps_have_played_counts_even_with_no_time_ahead() {
    let mut story = Story::new(looping(whole("C", 0.5)));
    story.advance(3.0);
    for seconds in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert_eq!(story.offset_ahead(seconds).origin.x, 5.0);
    }
}

#[test]
fn d8_a_frames_turn_is_blended_along_the_shorter_arc() {
    for stored in [[0.8, 0.2, 0.4, 0.4], [-0.8, -0.2, -0.4, -0.4]] {
        let turning = blank("C", 4).root_motion(|_| Quat::from(stored));
        let story = Story::with(looping(whole("C", 1.0)), turning);
        let quarter = Quat::new(0.95, 0.05, 0.1, 0.1).normalized().unwrap();
        assert_abs_diff_eq!(story.offset_ahead(0.25).rotation, quarter, epsilon = 1e-6);
    }
}

#[test]
fn p18_a_frozen_node_drifts_for_just_the_time_ahead() {
    let story = Story::new(looping(whole("C", 0.0).with_velocity([0.0, 0.0, 8.0])));
    assert_eq!(story.offset_ahead(0.25), v(0.0, 0.0, 2.0).into());
}
