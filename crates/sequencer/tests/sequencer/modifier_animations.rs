//! Modifiers whose entries have animations (D2), each beside strict retail, which ignores them.

use crate::harness::*;

fn table() -> TableBuilder {
    example()
        .stance(SWORD, READY)
        .links(PEACE, &[(READY, SWORD), (ANY, WAVE)])
        .links(SWORD, &[(READY, PEACE)])
        .modifier(
            ANY,
            JUMP,
            plays(&["Up", "Down"]).with_velocity([0.0, 0.0, 2.0]),
        )
}

/// One story by default and under strict retail. The state and the physics always agree (S17).
fn both_on(table: TableBuilder, tell: impl Fn(&mut Story) -> &mut Story) -> [Story; 2] {
    let stories = [Settings::default(), Settings::strict_retail()].map(|settings| {
        let mut story = Story::under(settings, table.clone());
        tell(&mut story);
        story
    });
    let [ours, retail] = stories
        .each_ref()
        .map(|s| (s.substate(), s.listed(), s.velocity(), s.omega()));
    assert_eq!(ours, retail);
    stories
}

fn both(tell: impl Fn(&mut Story) -> &mut Story) -> [Story; 2] {
    both_on(table(), tell)
}

#[track_caller]
fn shows(story: &Story, queue: &str, waiting: &str, frame: f64) {
    assert_eq!((&*story.queue(), &*story.waiting()), (queue, waiting));
    assert_abs_diff_eq!(story.frame(), frame, epsilon = 1e-6);
}

#[test]
fn d2_s17_requested_in_mid_lap_they_play_at_once() {
    let [ours, retail] = both(|story| story.play(2.5).start_at(JUMP, 2.0));
    shows(&ours, "Up (60), Down (60), Ready", "Jump:2", 0.0);
    shows(&retail, "Ready", "Jump:0", 2.5);
    assert_eq!((ours.listed(), ours.velocity().z), (vec![(JUMP, 2.0)], 4.0));
}

#[test]
fn d2_they_play_once_and_complete_and_the_cycle_restarts() {
    let [ours, retail] = both(|story| story.play(2.5).start(JUMP).sweep().play(8.25));
    assert_eq!(ours.events(), "Up0 Up1 Up2 Down0 Down1 Down2 done(Jump)");
    shows(&ours, "Ready", "", 0.25);
    shows(&retail, "Ready", "", 2.75);
    assert_eq!(ours.listed(), [(JUMP, 1.0)]);
}

#[test]
fn d2_behind_links_they_wait_their_turn() {
    let [ours, retail] = both(|story| story.start(WALK).start(WAVE).play(1.5).start(JUMP));
    let queue = "Ready>Walk, Any>Wave, Up, Down, Walk";
    shows(&ours, queue, "Walk:1 Wave:1 Jump:2", 1.5);
    let queue = "Ready>Walk, Any>Wave, Walk";
    shows(&retail, queue, "Walk:1 Wave:1 Jump:0", 1.5);
}

#[test]
fn d2_they_follow_a_cycles_lead_in_and_the_cycle_keeps_its_rate() {
    let table = table().cycle(PEACE, READY, plays(&["In", "Ready"]));
    let [ours, retail] = both_on(table, |story| {
        story.start_at(READY, 2.0).sweep().start(JUMP)
    });
    shows(&ours, "In, Up, Down, Ready (60)", "Jump:2", 0.0);
    shows(&retail, "In, Ready (60)", "Jump:0", 0.0);
}

#[test]
fn d2_reversed_they_keep_their_order_and_each_starts_at_its_top() {
    let [mut ours, retail] = both(|story| story.play(2.5).start_at(JUMP, -1.0));
    shows(&ours, "Up (-30), Down (-30), Ready", "Jump:2", 3.99999);
    shows(&retail, "Ready", "Jump:0", 2.5);
    let events = ours.play(8.25).events();
    assert_eq!(events, "Up3 Up2 Up1 Down3 Down2 Down1 done(Jump)");
}

#[test]
fn d2_over_a_reversed_cycle_they_play_forward() {
    let [mut ours, retail] = both(|story| story.be_in(WALK, -1.0).play(1.5).start(JUMP));
    shows(&ours, "Up, Down, Walk (-30)", "Jump:2", 0.0);
    shows(&retail, "Walk (-30)", "Jump:0", 2.4998);
    shows(ours.play(8.25), "Walk (-30)", "", 3.74999);
}

#[test]
fn d2_s25_while_they_wait_they_bar_the_trimming_of_a_substate() {
    let [ours, retail] = both(|story| story.start(WALK).start(JUMP).start(RUN).start(WALK));
    let queue = "Ready>Walk, Up, Down, Walk>Run, Run>Walk, Walk";
    shows(&ours, queue, "Walk:1 Jump:2 Run:1 Walk:1", 0.0);
    let waiting = "Walk:1 Jump:0 Run:0 Walk:0";
    shows(&retail, "Ready>Walk, Walk", waiting, 0.0);
}

#[test]
fn d2_s25_while_they_wait_they_bar_the_trimming_of_a_style() {
    let [ours, retail] = both(|story| story.start(SWORD).start(JUMP).start(PEACE).start(SWORD));
    assert_eq!(ours.waiting(), "Sword:1 Jump:2 Peace:1 Sword:1");
    assert_eq!(retail.waiting(), "Sword:1 Jump:0 Peace:0 Sword:0");
}

#[test]
fn d2_s25_a_trim_before_or_after_them_leaves_them_whole() {
    let [ours, retail] = both(|story| {
        story.start(WALK).start(RUN).start(WALK).start(JUMP);
        story.start(RUN).stop(RUN).start(RUN)
    });
    let waiting = |jump| format!("Walk:1 Run:0 Walk:0 Jump:{jump} Run:1 Ready:0 Run:0");
    shows(
        &ours,
        "Ready>Walk, Up, Down, Walk>Run, Run",
        &waiting(2),
        0.0,
    );
    shows(&retail, "Ready>Walk, Walk>Run, Run", &waiting(0), 0.0);
}

#[test]
fn d2_s18_applying_the_modifier_afresh_does_not_play_them_again() {
    for story in both(|story| story.be_in(JUMP, 1.0).start(WALK).start(WAVE)) {
        shows(&story, "Ready>Walk, Any>Wave, Walk", "Walk:1 Wave:1", 0.0);
        assert_eq!(
            (story.listed(), story.velocity().z),
            (vec![(JUMP, 1.0)], 2.0)
        );
    }
}

#[test]
fn d2_s14_a_turn_on_the_spot_that_becomes_a_modifier_does_not_play_them() {
    let table = table().modifier(ANY, TURN, plays(&["Lean"]));
    for story in both_on(table, |story| story.be_in(TURN, 1.0).start(RUN)) {
        shows(&story, "Ready>Run, Run", "Run:1", 0.0);
        assert_eq!(story.listed(), [(TURN, 1.0)]);
    }
}

#[test]
fn d2_asking_again_for_a_listed_modifier_only_changes_its_speed() {
    for story in both(|story| story.be_in(JUMP, 1.0).play(1.5).start_at(JUMP, 3.0)) {
        shows(&story, "Ready", "Jump:0", 1.5);
        assert_eq!(story.velocity().z, 6.0);
    }
}

#[test]
fn d2_a_stop_lets_them_finish_and_the_next_request_plays_them_again() {
    let [ours, retail] = both(|story| story.start(JUMP).stop(JUMP).start(JUMP));
    shows(
        &ours,
        "Up, Down, Up, Down, Ready",
        "Jump:2 Ready:0 Jump:2",
        0.0,
    );
    shows(&retail, "Ready", "Jump:0 Ready:0 Jump:0", 0.0);
}

#[test]
fn d2_p8_s6_missing_ones_are_counted_but_do_not_disturb_the_lap() {
    let table = table().modifier(ANY, JUMP, plays(&["missing"]));
    let [ours, retail] = both_on(table, |story| story.play(2.5).start(JUMP));
    shows(&ours, "Ready", "Jump:1", 2.5);
    shows(&retail, "Ready", "Jump:0", 2.5);
}

#[test]
fn d2_follows_strict_retail_and_not_the_epsilon() {
    let strict = Settings::strict_retail().with_frame_epsilon(1e-5).unwrap();
    for (settings, nodes) in [(strict, 1), (epsilon(f64::from(SMALL)), 3)] {
        let mut story = Story::under(settings, table());
        assert_eq!(story.start(JUMP).nodes().len(), nodes);
    }
}
