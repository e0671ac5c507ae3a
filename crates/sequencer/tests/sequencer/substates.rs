//! Entering a substate and changing its speed (S12-S14, S28-S30).

use crate::harness::*;

#[test]
fn s12_a_style_without_the_cycle_borrows_the_default_styles() {
    let mut story = Story::new(example().stance(SWORD, READY).cycles(SWORD, &[RUN]));
    assert_eq!(story.start(SWORD).start(RUN).queue(), "Sword.Run");
    assert_eq!(story.start(WALK).queue(), "Walk");
    assert_eq!(story.style(), SWORD);
}

#[test]
fn s12_actions_and_modifiers_are_refused_during_a_borrowed_cycle() {
    let mut story = Story::new(example().stance(SWORD, READY).links(SWORD, &[(ANY, WAVE)]));
    story.start(SWORD).start(WAVE).start(WALK);
    story.refuses(WAVE);
    story.refuses(TURN);
}

#[test]
fn s12_a_from_default_only_cycle_is_entered_from_the_default_or_from_itself() {
    let crouch = plays(&["Crouch"]).with_flags(EntryFlags::FROM_DEFAULT_ONLY);
    let mut story = Story::new(example().cycle(PEACE, CROUCH, crouch));
    assert_eq!(story.start(CROUCH).queue(), "Crouch");
    assert_eq!(story.start_at(CROUCH, -1.0).queue(), "Crouch (-30)");
    story.start(WALK).refuses(CROUCH);
}

#[test]
fn s13_a_speed_change_in_place_rescales_the_cycle_and_its_share_of_the_physics() {
    let walk = plays(&["Walk"])
        .with_velocity([0.0, 2.0, 0.0])
        .with_omega([1.0, 0.0, 0.0]);
    for (sign, queue) in [(1.0, "Walk (90)"), (-1.0, "Walk (-90)")] {
        let mut story = Story::new(example().cycle(PEACE, WALK, walk.clone()));
        story
            .start_at(WALK, 2.0 * sign)
            .start(TURN)
            .be_in(SIDE, 1.0);
        let frame = story.play(0.75).frame();

        story.start_at(WALK, 3.0 * sign);
        assert_eq!((story.queue().as_str(), story.frame()), (queue, frame));
        assert_eq!(
            (story.waiting().as_str(), story.speed()),
            ("Walk:0", 3.0 * sign)
        );
        assert_eq!(story.velocity(), v(1.25, 6.0 * sign, 0.0));
        assert_eq!(story.omega(), v(3.0 * sign, 0.0, -1.5));
        assert_eq!(story.listed(), [(SIDE, 1.0), (TURN, 1.0)]);
    }
}

#[test]
fn s4_s13_a_cycle_slowed_to_0_stays_frozen_until_the_next_rebuild() {
    // ACE rebuilds at each of the first two changes.
    let mut story = Story::new(example());
    assert_eq!(
        story.be_in(WALK, 1.0).start_at(WALK, 0.0).queue(),
        "Walk (0)"
    );
    assert_eq!(story.start(WALK).queue(), "Walk (0)");
    assert_eq!(
        (story.waiting().as_str(), story.speed()),
        ("Walk:0 Walk:0", 1.0)
    );
    assert_eq!(story.start(RUN).be_in(WALK, 1.0).queue(), "Walk");
}

#[test]
fn s13_from_a_speed_at_most_the_threshold_the_rate_is_zeroed_or_left() {
    let (above, below) = (SMALL.next_up(), SMALL.next_down());
    for (old, new, rate) in [
        (above, 2.0 * above, 2.0 * above),
        (SMALL, 1.0, SMALL),
        (SMALL, SMALL, SMALL),
        (SMALL, below, 0.0),
        (below, 1.0, below),
    ] {
        for sign in [1.0, -1.0] {
            let mut story = Story::new(bare().cycle(PEACE, WALK, whole("C", 1.0)));
            story.start_at(WALK, sign * old).start_at(WALK, sign * new);
            let found = story.nodes().next().unwrap().rate;
            assert_eq!(found, sign * rate, "{old} to {new}");
        }
    }
}

#[test]
fn s13_with_an_empty_queue_the_same_substate_is_entered_anew() {
    let mut story = Story::new(looping(plays(&[])).links(PEACE, &[(READY, READY)]));
    assert_eq!(story.start(READY).queue(), "Ready>Ready");
}

/// The queue and the pending entries after leaving Walk at `speed`. Crouch has no links.
fn from_walk(speed: f32, to: M, new_speed: f32) -> (String, String) {
    let table = example().cycles(PEACE, &[CROUCH, M::SITTING]);
    let mut story = Story::new(table.links(PEACE, &[(READY, M::SITTING)]));
    story.be_in(WALK, speed).start_at(to, new_speed);
    assert_eq!((story.substate(), story.speed()), (to, new_speed));
    (story.queue(), story.waiting())
}

#[test]
fn s14_a_direct_link_plays_at_the_new_speed() {
    let (queue, waiting) = from_walk(2.0, RUN, 3.0);
    assert_eq!(queue, "Walk>Run (90), Run (90)");
    assert_eq!(waiting, "Run:1");
}

#[test]
fn s4_s14_a_speed_of_0_takes_the_direct_link() {
    // ACE goes through Ready.
    assert_eq!(from_walk(1.0, RUN, 0.0).0, "Walk>Run (0), Run (0)");
    assert_eq!(from_walk(0.0, RUN, 1.0).0, "Walk>Run, Run");
}

#[test]
fn s14_through_the_default_the_first_link_keeps_the_old_speed() {
    let (queue, waiting) = from_walk(2.0, M::SITTING, 3.0);
    assert_eq!(queue, "Walk>Ready (60), Ready>Sitting (90), Sitting (90)");
    assert_eq!(waiting, "Sitting:2");
}

#[test]
fn s14_a_change_of_sign_goes_through_the_default_even_within_one_substate() {
    let queue = from_walk(2.0, RUN, -3.0).0;
    assert_eq!(queue, "Walk>Ready (60), Run>Ready (-90), Run (-90)");
    let queue = from_walk(2.0, WALK, -3.0).0;
    assert_eq!(queue, "Walk>Ready (60), Walk>Ready (-90), Walk (-90)");
}

#[test]
fn s14_a_lone_link_plays_at_the_new_speed_negated_only_from_backward_to_forward() {
    for (old, new, queue) in [
        (2.0, 3.0, "Walk>Ready (90), Crouch (90)"),
        (0.0, 3.0, "Walk>Ready (90), Crouch (90)"),
        (-2.0, 3.0, "Ready>Walk (-90), Crouch (90)"),
        (-2.0, 0.0, "Ready>Walk (0), Crouch (0)"),
        (-2.0, -3.0, "Walk>Ready (-90), Crouch (-90)"),
        // OpenAC negates this one too.
        (2.0, -3.0, "Walk>Ready (-90), Crouch (-90)"),
    ] {
        assert_eq!(from_walk(old, CROUCH, new).0, queue);
    }
}

#[test]
fn s14_the_count_is_every_range_but_the_one_that_loops() {
    let table = example()
        .link(PEACE, WALK, READY, plays(&["A"; 2]))
        .link(PEACE, READY, CROUCH, plays(&["B"; 4]))
        .cycle(PEACE, CROUCH, plays(&["C"; 8]));
    let waiting = Story::new(table).be_in(WALK, 1.0).start(CROUCH).waiting();
    assert_eq!(waiting, "Crouch:13");
}

#[test]
fn s14_entering_a_no_modifiers_cycle_clears_the_list() {
    let rest = plays(&["Ready"]).with_flags(EntryFlags::NO_MODIFIERS);
    let mut story = Story::new(example().cycle(PEACE, READY, rest));
    story.start(RUN).start(TURN).stop(RUN);
    assert_eq!((story.substate(), story.listed()), (READY, vec![]));
}

#[test]
fn s14_s30_a_turn_on_the_spot_carries_on_as_a_modifier_when_a_run_takes_over() {
    let mut story = Story::new(example());
    story.start_at(TURN, 2.0).start(RUN);
    assert_eq!((story.substate(), story.listed()), (RUN, vec![(TURN, 2.0)]));
    assert_eq!(story.omega().z, -3.0);
}

#[test]
fn s14_a_turn_is_not_listed_when_it_reverses_or_gives_way_to_the_default() {
    let mut story = Story::new(example());
    story.start(TURN).start_at(TURN, -1.0);
    assert_eq!((story.speed(), story.listed()), (-1.0, vec![]));
    story.stop(TURN);
    assert_eq!((story.substate(), story.listed()), (READY, vec![]));
}

#[test]
fn s28_a_refused_command_leaves_the_old_cycle_playing_and_falling_is_no_fallback() {
    let mut story = Story::new(example().cycles(PEACE, &[M::FALLING]));
    story.be_in(RUN, 1.0).play(1.5).refuses(CROUCH);
    assert_eq!(story.queue(), "Run");
}

#[test]
fn s29_s30_from_rest_the_first_axis_takes_the_cycle_and_later_ones_become_modifiers() {
    for axes in [&[RUN, SIDE, TURN][..], &[RUN, TURN], &[SIDE, TURN], &[TURN]] {
        let mut story = Story::new(example());
        for &axis in axes {
            story.start(axis);
        }
        let later: Vec<_> = axes[1..].iter().rev().map(|&axis| (axis, 1.0)).collect();
        assert_eq!((story.substate(), story.listed()), (axes[0], later));
    }
}

#[test]
fn s30_a_sidestep_added_to_a_turn_on_the_spot_leaves_the_turn_playing() {
    let mut story = Story::new(example());
    story.start(TURN).start(READY).start(SIDE).start(TURN);
    assert_eq!(
        (story.substate(), story.listed()),
        (TURN, vec![(SIDE, 1.0)])
    );
}
