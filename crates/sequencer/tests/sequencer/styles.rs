//! Changing stance, and the default state (S11, S21).

use crate::harness::*;

/// Sword and Bow are linked only through Peace, and Bow rests in Crouch.
fn stances() -> TableBuilder {
    example()
        .stance(SWORD, READY)
        .stance(BOW, CROUCH)
        .links(PEACE, &[(READY, SWORD), (READY, BOW)])
        .links(SWORD, &[(READY, PEACE)])
}

#[test]
fn s11_asking_for_the_current_style_changes_nothing() {
    let mut story = Story::new(stances());
    let frame = story.be_in(WALK, 1.0).play(1.5).frame();
    story.start_at(PEACE, 2.0);
    assert_eq!((story.queue().as_str(), story.frame()), ("Walk", frame));
    assert_eq!((story.waiting().as_str(), story.speed()), ("Peace:0", 1.0));
}

#[test]
fn s11_a_style_needs_a_default_and_that_defaults_own_cycle() {
    // ACE accepts the first.
    Story::new(example().cycles(SWORD, &[READY])).refuses(SWORD);
    Story::new(example().style(SWORD, READY)).refuses(SWORD);
}

#[test]
fn s11_the_way_leads_through_the_default_substate_all_at_the_new_speed() {
    let mut story = Story::new(stances());
    assert_eq!(
        story.be_in(WALK, 3.0).start_at(SWORD, 2.0).queue(),
        "Walk>Ready (60), Ready>Sword (60), Sword.Ready (60)"
    );
    let state = (story.style(), story.substate(), story.speed());
    assert_eq!(state, (SWORD, READY, 2.0));
    assert_eq!(story.waiting(), "Sword:2");
}

#[test]
fn s11_no_link_to_the_default_is_played_from_the_default() {
    let mut story = Story::new(stances().links(PEACE, &[(READY, READY)]));
    assert_eq!(story.start(SWORD).queue(), "Ready>Sword, Sword.Ready");
}

#[test]
fn s11_both_lookups_are_made_at_the_old_speed() {
    let table = stances().links(PEACE, &[(SWORD, READY)]);
    let queue = Story::new(table).be_in(WALK, -1.0).start(SWORD).queue();
    assert_eq!(queue, "Ready>Walk, Sword>Ready, Sword.Ready");
}

#[test]
fn s11_without_a_direct_link_the_way_leads_through_the_default_style() {
    let mut story = Story::new(stances());
    assert_eq!(
        story.be_in(SWORD, 1.0).start_at(BOW, -2.0).queue(),
        "Sword.Ready>Peace (-60), Ready>Bow (-60), Bow.Crouch (-60)"
    );
    assert_eq!(story.waiting(), "Bow:2");
    // The second half starts from the default style's default, and the first may be absent.
    assert_eq!(
        story.flush().start(SWORD).queue(),
        "Ready>Sword, Sword.Ready"
    );
}

#[test]
fn s11_a_direct_link_passes_the_default_style_by() {
    let mut story = Story::new(stances().links(SWORD, &[(READY, BOW)]));
    let queue = story.be_in(SWORD, 1.0).start(BOW).queue();
    assert_eq!(queue, "Sword.Ready>Bow, Bow.Crouch");
}

#[test]
fn s11_s19_the_substate_becomes_the_new_styles_default() {
    // ACE keeps the old style's.
    let mut story = Story::new(stances());
    assert_eq!(story.start(BOW).substate(), CROUCH);
    assert_eq!(story.start(WALK).stop(WALK).substate(), CROUCH);
}

#[test]
fn s11_the_count_is_every_range_but_the_one_that_loops() {
    let table = stances()
        .link(SWORD, WALK, READY, plays(&["A"; 1]))
        .link(SWORD, READY, PEACE, plays(&["B"; 2]))
        .link(PEACE, READY, BOW, plays(&["E"; 4]))
        .cycle(BOW, CROUCH, plays(&["C"; 8]));
    let mut story = Story::new(table);
    story.start(SWORD).be_in(WALK, 1.0).start(BOW);
    assert_eq!(story.waiting(), "Bow:14");
}

#[test]
fn s11_modifiers_are_applied_afresh_unless_the_new_cycle_takes_none() {
    for (flags, substate) in [
        (EntryFlags::empty(), TURN),
        (EntryFlags::NO_MODIFIERS, READY),
    ] {
        let mut story = Story::new(stances().cycle(SWORD, READY, plays(&["C"]).with_flags(flags)));
        story.start(RUN).start(TURN).start(SWORD);
        assert_eq!((story.substate(), story.listed()), (substate, vec![]));
    }
}

#[test]
fn s11_a_turn_that_was_the_substate_is_forgotten() {
    let mut story = Story::new(stances());
    story.start(TURN).start(SWORD);
    assert_eq!((story.substate(), story.listed()), (READY, vec![]));
    assert_eq!(story.omega(), Vec3::ZERO);
}

#[test]
fn s21_the_default_state_replaces_everything_that_was_playing() {
    let rest = plays(&["A", "B", "C"]).with_velocity([0.0, 2.0, 0.0]);
    let mut story = Story::new(stances().cycles(BOW, &[RUN]).cycle(PEACE, READY, rest));
    story.start(BOW).start_at(RUN, 2.0).start(TURN).play(1.0);
    story.call(Sequencer::abandon);

    story.initialise();
    let state = (story.style(), story.substate(), story.speed());
    assert_eq!((state, story.listed()), ((PEACE, READY, 1.0), vec![]));
    assert_eq!((story.queue().as_str(), story.frame()), ("A, B, C", 0.0));
    assert_eq!(
        (story.velocity(), story.omega()),
        (v(0.0, 2.0, 0.0), Vec3::ZERO)
    );
    assert_eq!(story.waiting(), "Ready:2");
}

#[test]
fn s21_s22_without_a_default_or_its_cycle_there_is_no_state_but_still_an_entry() {
    let empty = || TableBuilder::new(TABLE, PEACE);
    for table in [empty().cycles(PEACE, &[READY]), empty().style(PEACE, READY)] {
        let mut story = Story::uninitialised(Settings::default(), table, None);
        story.initialise();
        assert_eq!((story.style(), story.substate()), (M::NONE, M::NONE));
        assert_eq!(
            (story.queue().as_str(), story.waiting().as_str()),
            ("", "Ready:0")
        );
    }
}
