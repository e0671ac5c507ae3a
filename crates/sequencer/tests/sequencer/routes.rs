//! The routes that a table has, and what is said of one that it lacks.

use std::sync::Arc;

use crate::harness::*;
use crate::timings::{rig, table, walker};

fn refusal(rig: &Arc<Rig>, route: Route) -> String {
    rig.time(route, 1.0).unwrap_err().to_string()
}

#[test]
fn a_link_that_one_stance_lacks_is_an_error_that_names_the_stances_that_have_it() {
    let clip = Clip::whole(id("Idle"), 8.0);
    let table = table(&[PEACE, M::MAGIC, M::HAND_COMBAT])
        .link(PEACE, READY, WAVE, clip)
        .link(PEACE, READY, CHEER, clip)
        .link(M::HAND_COMBAT, READY, CHEER, clip);
    let rig = rig(table, []);
    let Err(TimingError::NoRoute(missing)) = rig.time(Route::new(M::MAGIC, WAVE), 1.0) else {
        panic!("Magic cannot wave");
    };
    assert_eq!(
        missing.to_string(),
        "Magic has no link from Ready to Wave; NonCombat has one"
    );
    assert_eq!(
        missing.elsewhere,
        [Route::new(PEACE, WAVE).starting_from(READY)]
    );
    assert_eq!(
        refusal(&rig, Route::new(M::MAGIC, CHEER)),
        "Magic has no link from Ready to Cheer; HandCombat and NonCombat have one"
    );
}

#[test]
fn the_listing_has_each_playable_entry_once() {
    let routes: Vec<_> = walker()
        .routes()
        .iter()
        .map(|r| format!("{} {} {}", r.style, r.from, r.motion))
        .collect();
    let expected = [
        "NonCombat Ready Cheer",
        "NonCombat Ready Wave",
        "NonCombat Ready Ready",
        "NonCombat Ready Sitting",
        "NonCombat Ready WalkForward",
        "NonCombat Ready TurnRight",
        "NonCombat WalkForward Ready",
        "Magic Ready Ready",
    ];
    assert_eq!(routes, expected);
}

#[test]
fn each_kind_of_missing_route_says_what_is_missing() {
    let rig = walker();
    let cases = [
        (
            M::SLING_COMBAT,
            M::NONE,
            WAVE,
            "the table has no stance SlingCombat, only NonCombat and Magic; Wave is in NonCombat",
        ),
        (
            PEACE,
            M::NONE,
            BOW,
            "the table has no stance BowCombat, only NonCombat and Magic",
        ),
        (
            PEACE,
            M::NONE,
            RUN,
            "NonCombat has no cycle for RunForward; no stance has one",
        ),
        (
            PEACE,
            RUN,
            WAVE,
            "NonCombat has no cycle for RunForward; no stance has one",
        ),
        (
            PEACE,
            M::SITTING,
            WAVE,
            "NonCombat has no link from Sitting to Wave; it has one from Ready",
        ),
        (
            PEACE,
            WAVE,
            READY,
            "Wave is not a substate, so it cannot be looping",
        ),
        (
            M::MAGIC,
            M::SITTING,
            WAVE,
            "Magic borrows its Sitting cycle, and so has no route from it to Wave; NonCombat has one",
        ),
        (
            PEACE,
            M::NONE,
            M::WALK_BACKWARDS,
            "NonCombat has no cycle for WalkBackwards; the client plays WalkForward at a negative speed",
        ),
        (
            PEACE,
            M::NONE,
            M::TURN_LEFT,
            "NonCombat has no cycle for TurnLeft; the client plays TurnRight at a negative speed",
        ),
        (
            PEACE,
            M::NONE,
            M::SIDE_STEP_LEFT,
            "NonCombat has no cycle for SideStepLeft; the client plays SideStepRight at a negative speed",
        ),
        (
            WAVE,
            M::NONE,
            PEACE,
            "the table has no stance Wave, only NonCombat and Magic",
        ),
        (
            PEACE,
            M::NONE,
            M(7),
            "0x00000007 is not a stance, a substate, an action or a modifier",
        ),
    ];
    for (style, from, motion, expected) in cases {
        assert_eq!(
            refusal(
                &rig,
                Route {
                    style,
                    from,
                    motion
                }
            ),
            expected
        );
    }
    let no_table = Arc::new(Rig::scenery(None, Settings::default()));
    assert_eq!(
        no_table.time(Route::new(PEACE, WAVE), 1.0),
        Err(TimingError::NoTable)
    );
}

#[test]
fn s7_a_route_that_only_plays_forwards_is_not_called_missing() {
    let error = walker().time(Route::new(PEACE, WAVE), -1.0).unwrap_err();
    assert_eq!(
        error.to_string(),
        "NonCombat has a route from Ready to Wave, but not at a negative speed (S7)"
    );
}

#[test]
fn a_hint_says_where_from_unless_that_is_the_same_substate_or_the_stances_own() {
    let homes = [
        (PEACE, WALK),
        (M::MAGIC, CROUCH),
        (SWORD, READY),
        (SWORD, RUN),
    ];
    let mut table = table(&[PEACE, SWORD, BOW, M::MAGIC]).cycle(BOW, WALK, whole("Idle", 8.0));
    for (style, from) in homes {
        table = table.cycle(style, from, whole("Idle", 8.0)).link(
            style,
            from,
            WAVE,
            whole("Idle", 8.0),
        );
    }
    assert_eq!(
        refusal(&rig(table, []), Route::new(BOW, WAVE).starting_from(WALK)),
        "BowCombat has no link from WalkForward to Wave; NonCombat, SwordCombat and Magic (from Crouch) have one"
    );
}

#[test]
fn a_modifier_that_the_table_lacks_and_a_default_stance_without_a_cycle_are_named() {
    assert_eq!(
        refusal(&walker(), Route::new(PEACE, JUMP)),
        "NonCombat has no route from Ready to Jump; no stance has one"
    );
    assert_eq!(
        refusal(&rig(table(&[SWORD]), []), Route::new(SWORD, WAVE)),
        "the table's default stance, NonCombat, has no default cycle, so nothing can play"
    );
}

#[test]
fn a_message_lists_at_most_32_names() {
    let listing = |others: u32| {
        let styles: Vec<_> = (0..others)
            .map(|at| M(0x8000_1000 + at))
            .chain([PEACE])
            .collect();
        refusal(&rig(table(&styles), []), Route::new(BOW, WAVE))
    };
    assert!(listing(31).ends_with("0x8000101D and 0x8000101E"));
    assert!(listing(33).ends_with("0x8000101E and 2 more"));
}

#[test]
fn s3_a_key_outside_the_catalogue_is_listed_with_the_class_of_its_part_of_the_table() {
    let (substate, modifier) = (M(0x4000_0999), M(0x2000_0998));
    let table = table(&[PEACE])
        .cycle(PEACE, substate, whole("Idle", 8.0))
        .modifier(PEACE, modifier, pushes(1.0));
    let motions: Vec<_> = rig(table, [])
        .routes()
        .iter()
        .map(|route| route.motion)
        .collect();
    assert_eq!(motions, [modifier, substate, READY]);
}
