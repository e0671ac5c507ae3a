//! Advances that would hang or poison the retail client (playback.md, 9).

use crate::harness::*;

#[test]
fn hazard_an_advance_finishes_at_most_4096_nodes() {
    for (seconds, laps, frame, hazards) in [
        (4095.5, 4095.0, 0.5, &[][..]),
        (4096.5, 4096.0, 0.0, &[Hazard::TimeDiscarded]),
        (9000.5, 4096.0, 0.0, &[Hazard::TimeDiscarded]),
    ] {
        let mut story = Story::new(looping(range("C", 0, 0, 1.0)));
        assert_eq!(story.advance(seconds).origin.x, laps);
        assert_eq!((story.frame(), &*story.log.hazards), (frame, hazards));
    }
}

#[test]
fn hazard_a_huge_rate_ends_at_the_start_of_the_node() {
    // ACE overflows its stack on the first.
    for (high, rate, frame) in [(0, 1e7, 0.0), (3, 1e20, 0.0), (3, -1e20, 3.75)] {
        let mut story = Story::under(epsilon(0.25), looping(range("C", 0, high, rate)));
        story.advance(0.1);
        assert_eq!(story.frame(), frame);
        assert_eq!(story.log.hazards, [Hazard::TimeDiscarded]);
    }
}

#[test]
fn hazard_time_is_discarded_at_the_first_finish_by_which_65536_frames_were_left() {
    // A lap leaves every frame but one: 15 × 4,369 is 65,535, and 16 × 4,096 is 65,536.
    for (length, laps, rate, frame, hazards) in [
        (4370, 15, 1.0, 0.5, &[][..]),
        (4097, 16, 1.0, 0.0, &[Hazard::TimeDiscarded]),
        (4097, 16, -1.0, 4097.0 - 1e-5, &[Hazard::TimeDiscarded]),
    ] {
        let mut story = Story::with(looping(whole("C", rate)), blank("C", length));
        story.advance((length * laps) as f32 + 0.5);
        assert_eq!((story.frame(), &*story.log.hazards), (frame, hazards));
    }
}

/// Two frames, the first with 256 hooks.
fn noisy() -> AnimationBuilder {
    (0..256).fold(blank("C", 2), |built, n| built.hook(0, sound(n)))
}

#[test]
fn hazard_an_advance_reports_at_most_65536_hooks() {
    let mut story = Story::with(looping(whole("C", 2.0)), noisy());
    for (laps, hazards) in [(260.0, &[Hazard::HooksDropped][..]), (256.0, &[])] {
        story.advance(laps);
        assert_eq!(story.log.events.len(), 65_536);
        assert_eq!(story.log.hazards, hazards);
    }
}

#[test]
fn hazard_done_signals_count_towards_the_hook_limit_but_are_never_dropped() {
    let table = linked(range("L", 0, 0, 1.0), whole("C", 2.0));
    let table = table.link(PEACE, WALK, WAVE, plays(&["missing"; 255]));
    let mut story = Story::with(table, noisy());
    story.start(WALK).start(WAVE).start(WAVE).advance(301.0);
    // The link signals, and so does each of 300 laps (P20): 1 + 255 × (256 + 1) is 65,536.
    assert_eq!(story.log.events.len(), 255 * 256 + 2);
    assert_eq!(story.log.hazards, [Hazard::HooksDropped]);
    assert_eq!(story.completed(), "done(Walk) done(Wave)");
    assert_eq!(story.credit(), 301 - 1 - 255);
}

#[test]
fn hazard_a_time_that_is_not_finite_is_refused_and_changes_nothing() {
    let mut story = Story::new(example());
    let before = story.start(WALK).play(1.5).state();
    for seconds in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let result = story.call(|sequencer, log| sequencer.advance(seconds, log));
        assert_eq!(result, Err(SequencerError::InvalidNumber));
        assert_eq!(story.state(), before);
    }
}

#[test]
fn hazard_p13_keeps_the_old_rate_if_the_new_one_would_overflow() {
    // With an empty cycle the marked node is the action, whose speed is not the substate's.
    let table = looping(plays(&[])).link(PEACE, READY, WAVE, whole("A", 1.0));
    let mut story = Story::new(table);
    story.start_at(WAVE, 1e25).start_at(READY, 1e25);
    assert_eq!(story.nodes().next().unwrap().rate, 1e25);
}

#[test]
fn hazard_a_drift_that_overflows_becomes_the_identity() {
    for cycle in [whole("C", 0.0), plays(&[])] {
        let cycle = cycle
            .with_velocity([0.0, 9e29, 0.0])
            .with_omega([0.0, 0.0, 1.0]);
        let mut story = Story::new(looping(cycle));
        assert!(story.advance(1e8).origin.y > 8e37);
        assert_eq!(story.log.hazards, []);
        assert_eq!(story.advance(1e9), Transform::IDENTITY);
        assert_eq!(story.log.hazards, [Hazard::MotionOverflow]);
    }
}

#[test]
fn hazard_the_cursor_and_hooks_stand_when_root_motion_overflows() {
    let giant = counter("C").root_motion(|_| v(3e38, 0.0, 0.0));
    let mut story = Story::with(looping(whole("C", 1.0)), giant);
    assert_eq!(story.advance(2.5), Transform::IDENTITY);
    assert_eq!(story.log.hazards, [Hazard::MotionOverflow]);
    assert_eq!((story.frame(), story.events().as_str()), (2.5, "C0 C1"));
}

#[test]
fn hazard_a_turn_whose_length_is_not_finite_is_skipped() {
    // The second overflows in its length alone.
    for omega in [[0.0, 0.0, 1e29], [3e28, 3e28, 0.0]] {
        let cycle = whole("C", 0.0)
            .with_velocity([1.0, 0.0, 0.0])
            .with_omega(omega);
        let mut story = Story::new(looping(cycle));
        assert_eq!(story.advance(1e10), v(1e10, 0.0, 0.0).into());
        assert_eq!(story.log.hazards, []);
    }
}

#[test]
fn hazard_p13_a_change_of_sign_never_swaps_the_bounds() {
    let mut story = Story::new(looping(range("C", 1, 3, 8.0)));
    story.start_at(READY, -1.0).advance(1.0);
    let node = story.nodes().next().unwrap();
    assert_eq!((node.low, node.high, node.rate), (1, 3, -8.0));
    assert_eq!(story.log.hazards, []);
}

#[test]
fn hazard_p10_removing_links_from_an_empty_queue_does_nothing() {
    let absent = || plays(&["missing", "missing"]);
    let mut story = Story::new(looping(absent()).cycle(PEACE, WALK, absent()));
    story.start(WALK).stop(WALK).start(WALK);
    assert_eq!(story.waiting(), "Walk:1 Ready:0 Walk:0");
    assert_eq!(story.flush().queue(), "");
}

#[test]
fn hazard_the_hook_limit_is_reported_wherever_in_the_advance_it_is_passed() {
    // Frame 0 uses up the allowance. The next hook is on frame 1, or lies beyond a done signal.
    let full = (0..65_536).fold(blank("L", 3), |built, n| built.hook(0, sound(n)));
    let table = linked(range("L", 0, 2, 1.0), whole("C", 1.0));
    for (link, seconds) in [(full.clone().hook(1, sound(0)), 2.5), (full, 4.5)] {
        let mut story = Story::with(table.clone(), link);
        story.start(WALK).call(Sequencer::abandon);
        story.advance(seconds);
        assert_eq!(story.log.events.len(), 65_536);
        assert_eq!(story.log.hazards, [Hazard::HooksDropped]);
    }
}
