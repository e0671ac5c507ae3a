//! Modifiers, and stopping (S17-S20).

use crate::harness::*;

/// Running in a table where Jump pushes at 8 m/s, in Peace only.
fn running() -> Story {
    let table = example()
        .stance(SWORD, READY)
        .cycles(SWORD, &[RUN])
        .modifier(PEACE, JUMP, pushes(8.0))
        .modifier(ANY, HOP, pushes(16.0));
    let mut story = Story::new(table);
    story.be_in(RUN, 1.0);
    story
}

/// Another modifier that is no substate.
const HOP: M = M(0x2000_0999);

#[test]
fn s4_s17_s31_a_modifier_adds_its_physics_newest_first_and_leaves_the_cycle_alone() {
    let mut story = running();
    let frame = story.play(1.5).frame();
    story.start_at(SIDE, 2.0).start_at(TURN, -2.0).start(JUMP);
    assert_eq!(story.listed(), [(JUMP, 1.0), (TURN, -2.0), (SIDE, 2.0)]);
    assert_eq!((story.velocity().x, story.omega().z), (10.5, 3.0));
    assert_eq!((story.queue().as_str(), story.frame()), ("Run", frame));
    assert_eq!(story.waiting(), "Side:0 Turn:0 Jump:0");
}

#[test]
fn s17_a_listed_modifier_is_stopped_first_and_moves_to_the_front() {
    let mut story = running();
    story.start_at(SIDE, 2.0).start(TURN).start_at(SIDE, 4.0);
    assert_eq!(story.listed(), [(SIDE, 4.0), (TURN, 1.0)]);
    assert_eq!(story.velocity().x, 5.0);
}

#[test]
fn s17_a_modifier_needs_an_entry_and_a_cycle_that_takes_modifiers() {
    Story::new(example()).refuses(JUMP);
    let run = plays(&["Run"]).with_flags(EntryFlags::NO_MODIFIERS);
    let mut story = Story::new(example().cycle(PEACE, RUN, run));
    story.start(RUN).refuses(TURN);
}

#[test]
fn s18_a_later_stop_subtracts_each_modifier_once_however_often_it_was_applied() {
    let mut story = running();
    story.start(JUMP).start_at(HOP, 2.0).start(WALK);
    assert_eq!(story.velocity().x, 64.0);
    assert_eq!(story.stop(HOP).stop(JUMP).velocity().x, 24.0);
}

#[test]
fn s18_an_item_that_is_now_allowed_becomes_the_substate_by_links_that_nobody_counts() {
    let mut story = Story::new(example().links(PEACE, &[(READY, TURN)]));
    story.start(RUN).be_in(TURN, 2.0).stop(RUN);
    assert_eq!(story.queue(), "Run>Ready, Ready>Turn (60), Turn (60)");
    assert_eq!(
        (story.waiting().as_str(), story.listed()),
        ("Ready:1", vec![])
    );
}

#[test]
fn s18_a_refused_item_is_dropped() {
    let mut story = running();
    story.start(HOP).start(JUMP).start(SWORD);
    assert_eq!(
        (story.listed(), story.velocity().x),
        (vec![(HOP, 1.0)], 16.0)
    );
}

#[test]
fn s14_s17_a_turn_listed_twice_is_stopped_once_when_it_is_applied_afresh() {
    let mut story = running();
    story.start(TURN).start(HOP).stop(RUN).start_at(TURN, 2.0);
    assert_eq!(story.substate(), TURN);
    assert_eq!(story.listed(), [(HOP, 1.0), (TURN, 1.0)]);
    // Three items are taken, each the new turn; the first of them stops the old one.
    story.start(RUN);
    assert_eq!(story.listed(), [(TURN, 2.0), (HOP, 1.0)]);
    assert_eq!(story.omega().z, 1.5 - 3.0 * 3.0);
}

#[test]
fn s19_stopping_the_substate_selects_the_default_at_speed_1() {
    let mut story = running();
    story.be_in(RUN, 3.0).stop(RUN);
    assert_eq!(story.queue(), "Run>Ready, Ready");
    assert_eq!((story.substate(), story.speed()), (READY, 1.0));
    assert_eq!(story.waiting(), "Ready:1");
}

#[test]
fn s19_stopping_the_substate_succeeds_even_if_the_default_is_refused() {
    let rest = plays(&["Ready"]).with_flags(EntryFlags::FROM_DEFAULT_ONLY);
    let mut story = Story::new(example().cycle(PEACE, READY, rest));
    story.be_in(RUN, 1.0).stop(RUN);
    assert_eq!(
        (story.substate(), story.waiting().as_str()),
        (RUN, "Ready:0")
    );
}

#[test]
fn s19_stopping_a_modifier_subtracts_it_at_its_stored_speed() {
    let mut story = running();
    story
        .start_at(SIDE, 2.0)
        .start_at(TURN, 4.0)
        .be_in(JUMP, 1.0);
    story.stop(TURN);
    assert_eq!(story.listed(), [(JUMP, 1.0), (SIDE, 2.0)]);
    assert_eq!((story.velocity().x, story.omega().z), (10.5, 0.0));
    assert_eq!(story.stop(SIDE).velocity().x, 8.0);
    assert_eq!(story.waiting(), "Ready:0 Ready:0");
}

#[test]
fn s19_s22_nothing_else_can_be_stopped() {
    let mut story = running();
    // Jump stays listed, although Sword has no entry for it.
    let before = story.start(JUMP).start(HOP).start(SWORD).state();
    for command in [WALK, TURN, WAVE, SWORD, JUMP, M::NONE] {
        assert_eq!(
            story.try_stop(command),
            Err(SequencerError::NoRoute),
            "{command}"
        );
        assert_eq!(story.state(), before);
    }
}

#[test]
fn s19_a_substate_without_the_substate_bit_cannot_be_stopped() {
    let mut story = Story::new(bare().stance(PEACE, WAVE));
    assert_eq!(story.try_stop(WAVE), Err(SequencerError::NoRoute));
    assert_eq!(story.stop_all().waiting(), "Ready:0");
}

#[test]
fn s20_stopping_completely_ends_the_modifiers_and_then_the_substate() {
    let mut story = Story::new(example().links(PEACE, &[(RUN, WAVE)]));
    story
        .start(RUN)
        .start(WAVE)
        .start(SIDE)
        .start(TURN)
        .stop_all();
    assert_eq!((story.substate(), story.listed()), (READY, vec![]));
    assert_eq!((story.velocity(), story.omega()), (Vec3::ZERO, Vec3::ZERO));
    assert_eq!(story.queue(), "Ready>Run, Run>Wave, Run>Ready, Ready");
    assert_eq!(story.waiting(), "Run:1 Wave:1 Side:0 Turn:0 Ready:1");
}

#[test]
fn s20_in_the_default_substate_it_is_a_speed_change_that_leaves_a_slide() {
    let mut story = running();
    story.start(JUMP).start(HOP).be_in(READY, 2.0).stop_all();
    assert_eq!((story.queue().as_str(), story.speed()), ("Ready", 1.0));
    assert_eq!((story.velocity().x, story.listed()), (8.0, vec![]));
}

#[test]
fn hazard_s20_an_item_that_cannot_be_stopped_is_dropped_and_nothing_is_subtracted() {
    let mut story = running();
    story.start(JUMP).start(HOP).start(SWORD).stop_all();
    assert_eq!((story.style(), story.listed()), (SWORD, vec![]));
    assert_eq!((story.velocity().x, &*story.log.hazards), (16.0, &[][..]));
}
