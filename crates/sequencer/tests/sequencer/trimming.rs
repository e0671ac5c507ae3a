//! Trimming redundant links (S25).

use crate::harness::*;

/// A command that is both a substate and an action.
const BOTH: M = M(0x5000_0999);

/// In this table every change of substate or style, and every action, has one link.
fn after(commands: &[M]) -> Story {
    let anywhere = [READY, WALK, RUN, TURN, WAVE, BOTH, PEACE, SWORD].map(|to| (ANY, to));
    let table = example()
        .stance(SWORD, READY)
        .cycles(PEACE, &[BOTH])
        .links(PEACE, &anywhere)
        .links(SWORD, &anywhere);
    let mut story = Story::new(table);
    for &command in commands {
        story.start(command);
    }
    story
}

#[test]
fn s25_returning_to_a_pending_substate_removes_the_links_since() {
    let mut story = after(&[RUN, WALK, READY, RUN]);
    assert_eq!(story.queue(), "Ready>Run, Run");
    assert_eq!(story.waiting(), "Run:1 Walk:0 Ready:0 Run:0");
    let completed = story.play(4.5).completed();
    assert_eq!(completed, "done(Run) done(Walk) done(Ready) done(Run)");
}

#[test]
fn s25_entries_before_the_match_keep_their_links() {
    let story = after(&[WAVE, WALK, RUN, READY, RUN]);
    assert_eq!(story.queue(), "Any>Wave, Ready>Walk, Walk>Run, Run");
    assert_eq!(story.waiting(), "Wave:1 Walk:1 Run:1 Ready:0 Run:0");
}

#[test]
fn s25_speeds_are_not_compared() {
    let queue = after(&[WALK]).start_at(WALK, -2.0).queue();
    assert_eq!(queue, "Ready>Walk, Walk (-60)");
}

#[test]
fn s25_a_substate_matches_only_an_entry_that_waits() {
    let story = after(&[READY, WALK, READY]);
    assert_eq!(story.waiting(), "Ready:0 Walk:1 Ready:1");
}

#[test]
fn s25_a_waiting_action_style_or_modifier_bars_a_substate() {
    let waiting = after(&[WALK, WAVE, RUN, WALK]).waiting();
    assert_eq!(waiting, "Walk:1 Wave:1 Run:1 Walk:1");
    assert_eq!(
        after(&[WALK, SWORD, WALK]).waiting(),
        "Walk:1 Sword:2 Walk:1"
    );
    let waiting = after(&[WALK, READY, TURN, WALK]).waiting();
    assert_eq!(waiting, "Walk:1 Ready:1 Turn:1 Walk:1");
}

#[test]
fn s25_an_entry_that_waits_for_nothing_is_no_barrier() {
    let waiting = after(&[WALK, PEACE, TURN, RUN, WALK]).waiting();
    assert_eq!(waiting, "Walk:1 Peace:0 Turn:0 Run:0 Walk:0");
    let waiting = after(&[SWORD, READY, PEACE, SWORD]).waiting();
    assert_eq!(waiting, "Sword:1 Ready:0 Peace:0 Sword:0");
}

#[test]
fn s25_an_entry_is_tested_as_a_match_before_it_is_tested_as_a_barrier() {
    let waiting = after(&[BOTH, RUN, BOTH]).waiting();
    assert_eq!(waiting, "0x50000999:1 Run:0 0x50000999:0");
}

#[test]
fn s25_a_style_matches_an_entry_of_any_count() {
    let mut story = after(&[PEACE, SWORD]);
    story.play(1.5).start(PEACE);
    assert_eq!(story.waiting(), "Peace:0 Sword:0 Peace:0");
    assert_eq!((story.queue().as_str(), story.frame()), ("Ready", 0.0));
}

#[test]
fn s25_the_newest_match_is_the_one_taken() {
    let mut story = after(&[PEACE, SWORD, PEACE]);
    story.start(WAVE).start(PEACE).start(SWORD).start(PEACE);
    assert_eq!(story.queue(), "Any>Wave, Ready");
}

#[test]
fn s25_a_waiting_substate_or_action_bars_a_style() {
    let waiting = after(&[SWORD, WALK, PEACE, SWORD]).waiting();
    assert_eq!(waiting, "Sword:1 Walk:1 Peace:2 Sword:1");
    let waiting = after(&[SWORD, WAVE, PEACE, SWORD]).waiting();
    assert_eq!(waiting, "Sword:1 Wave:1 Peace:1 Sword:1");
}

#[test]
fn s25_actions_and_turns_are_never_trimmed() {
    assert_eq!(after(&[WAVE, WAVE]).waiting(), "Wave:1 Wave:1");
    let waiting = after(&[TURN]).start_at(TURN, -1.0).waiting();
    assert_eq!(waiting, "Turn:1 Turn:1");
}

#[test]
fn s25_p10_counts_are_trusted_so_a_missing_link_costs_an_older_one_its_place() {
    let mut story = Story::new(example().link(PEACE, WALK, RUN, plays(&["missing"; 3])));
    story.start(WALK).start(RUN).start(WALK);
    assert_eq!(
        (story.queue().as_str(), story.waiting().as_str()),
        ("Walk", "Walk:1 Run:0 Walk:0")
    );
    assert!(story.log.steps.contains(&WalkStep::Trimmed(2)));
}
