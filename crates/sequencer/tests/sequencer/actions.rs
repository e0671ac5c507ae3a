//! One-shot actions (S15, S16, D2).

use crate::harness::*;

fn waving() -> TableBuilder {
    example().links(PEACE, &[(READY, WAVE)])
}

#[test]
fn s15_d2_an_action_lands_after_earlier_links_and_ahead_of_the_cycle() {
    let mut story = Story::new(waving().links(PEACE, &[(WALK, WAVE)]));
    assert_eq!(
        story.start_at(WALK, 2.0).start_at(WAVE, 3.0).queue(),
        "Ready>Walk (60), Walk>Wave (90), Walk (60)"
    );
    assert_eq!(story.waiting(), "Walk:1 Wave:1");
    assert_eq!((story.substate(), story.speed()), (WALK, 2.0));
}

#[test]
fn s15_d2_an_action_cuts_into_a_lap_and_the_cycle_restarts_after_it() {
    let mut story = Story::new(waving());
    story.play(2.5).start(WAVE);
    assert_eq!(
        (story.queue().as_str(), story.frame()),
        ("Ready>Wave, Ready", 0.0)
    );
    assert_eq!(story.play(4.25).completed(), "done(Wave)");
    assert_abs_diff_eq!(story.frame(), 0.25, epsilon = 1e-6);
}

#[test]
fn s15_while_walking_backward_the_stop_link_plays_in_place_of_the_action() {
    let mut story = Story::new(waving().links(PEACE, &[(WALK, WAVE)]));
    let queue = story.be_in(WALK, -1.0).start(WAVE).queue();
    assert_eq!(queue, "Walk>Ready, Walk (-30)");
    assert_eq!(story.waiting(), "Wave:1");
}

#[test]
fn s15_the_stop_link_also_plays_for_an_action_at_a_negative_speed() {
    let mut story = Story::new(waving());
    let queue = story.be_in(WALK, 1.0).start_at(WAVE, -1.0).queue();
    assert_eq!(queue, "Walk>Ready (-30), Walk");
}

#[test]
fn s16_without_a_direct_link_the_way_there_and_back_plays_at_speed_1() {
    let mut story = Story::new(waving());
    assert_eq!(
        story.be_in(WALK, 2.0).start_at(WAVE, 3.0).queue(),
        "Walk>Ready, Ready>Wave (90), Ready>Walk, Walk (60)"
    );
    assert_eq!(story.waiting(), "Wave:3");
    assert_eq!((story.substate(), story.speed()), (WALK, 2.0));
}

#[test]
fn s16_the_way_to_the_default_and_the_action_are_needed_but_not_the_way_back() {
    let walking = |links: &[(M, M)]| {
        let mut story = Story::new(bare().cycles(PEACE, &[WALK]).links(PEACE, links));
        story.be_in(WALK, 1.0);
        story
    };
    walking(&[(READY, WAVE), (READY, WALK)]).refuses(WAVE);
    walking(&[(WALK, READY), (READY, WALK)]).refuses(WAVE);
    let queue = walking(&[(WALK, READY), (READY, WAVE)]).start(WAVE).queue();
    assert_eq!(queue, "Walk>Ready, Ready>Wave, Walk");
}

#[test]
fn s16_the_count_includes_every_range_of_the_way_back() {
    // ACE counts 3.
    let mut story = Story::new(waving().link(PEACE, READY, WALK, plays(&["R"; 2])));
    assert_eq!(story.be_in(WALK, 1.0).start(WAVE).waiting(), "Wave:4");
}

#[test]
fn s15_s16_the_count_leaves_out_the_cycles_lead_in_although_that_signals() {
    let table = waving()
        .cycle(PEACE, WALK, plays(&["In", "Walk"]))
        .links(PEACE, &[(WALK, CHEER)]);
    let mut story = Story::new(table);
    story.be_in(WALK, 1.0).start(CHEER).start(WAVE);
    assert_eq!(story.waiting(), "Cheer:1 Wave:3");
    assert_eq!(story.play(8.5).completed(), "done(Cheer)");
    assert_eq!(story.credit(), 1);
}

#[test]
fn s15_s16_the_cycles_physics_and_the_modifiers_outlast_an_action() {
    let walk = plays(&["Walk"]).with_velocity([0.0, 3.0, 0.0]);
    let table = waving().links(PEACE, &[(WALK, CHEER)]);
    let mut story = Story::new(table.cycle(PEACE, WALK, walk));
    story.start_at(WALK, 2.0).start(SIDE);
    for action in [CHEER, WAVE] {
        assert_eq!(story.start_at(action, 5.0).velocity(), v(1.25, 6.0, 0.0));
    }
}
