//! Requests that would hang, crash or exhaust the retail client (selection.md, 8).

use crate::harness::*;

fn plain(n: u32) -> M {
    M(0x2000_0100 + n)
}

/// A modifier that is also an action. Where it has a link, S18 plays it and nests one deeper.
fn nesting(n: u32) -> M {
    M(0x3000_0200 + n)
}

/// Lists `items` as modifiers while idle. Walk, and Turn in Sword, have links to the nesting ones.
fn listing(table: TableBuilder, items: impl Iterator<Item = M> + Clone) -> Story {
    let table = items.clone().fold(table, |table, item| {
        table
            .modifier(ANY, item, pushes(1.0))
            .link(PEACE, WALK, item, plays(&[]))
            .link(SWORD, TURN, item, plays(&[]))
    });
    let mut story = Story::new(table.cycles(PEACE, &[WALK]));
    for item in items {
        story.start(item);
    }
    story.flush();
    story
}

#[test]
fn hazard_s18_ends_when_the_list_empties_early() {
    let turn = plays(&["Turn"]).with_flags(EntryFlags::all());
    let mut story = Story::new(example().cycle(PEACE, TURN, turn));
    story.start(RUN).start(SIDE).start(TURN).stop(RUN);
    assert_eq!((story.substate(), story.listed()), (TURN, vec![]));
    assert_eq!(story.log.hazards, []);
}

#[test]
fn hazard_s18_two_cycles_that_displace_each_other_stop_at_the_17th_application() {
    let mut story = Story::new(example().cycles(PEACE, &[TURN, SIDE]));
    story.start(TURN).start(SIDE);
    assert_eq!(story.times_applied("S18"), 17);
    assert_eq!(
        (story.substate(), story.listed()),
        (SIDE, vec![(TURN, 1.0)])
    );
    assert_eq!(story.log.hazards, [Hazard::ModifierLoop]);
}

#[test]
fn hazard_s18_may_nest_16_deep() {
    for (depth, hazards) in [(16, &[][..]), (17, &[Hazard::ModifierLoop])] {
        let mut story = listing(bare(), (0..depth).map(nesting));
        story.start(WALK);
        assert_eq!(story.times_applied("S18"), depth as usize);
        assert_eq!(story.log.hazards, hazards);
    }
}

#[test]
fn hazard_s18_an_application_that_has_ended_no_longer_counts_as_in_progress() {
    // Only the 17th application takes Turn as a modifier. The 16th takes it again, as a substate.
    let story = turning_while_listed(EntryFlags::empty(), (0..16).map(nesting));
    assert_eq!((story.substate(), story.listed()), (TURN, vec![]));
}

#[test]
fn hazard_s18_takes_at_most_256_items_in_one_request() {
    // Four nesting items over n plain ones make five applications, which take 5 n + 10 in all.
    for (count, taken, hazards) in [(49, 255, &[][..]), (50, 256, &[Hazard::ModifierLoop])] {
        let mut story = listing(bare(), (0..count).map(plain).chain((0..4).map(nesting)));
        story.start(WALK);
        assert_eq!(
            (story.times_applied("S18"), &*story.log.hazards),
            (taken, hazards)
        );
        assert_eq!(story.modifiers().len(), count as usize);
    }
}

#[test]
fn hazard_s18_three_cycles_that_displace_each_other_end_and_are_reported_once() {
    let third = M::TURN_LEFT;
    let table = example().cycles(PEACE, &[TURN, SIDE, third]);
    let mut story = Story::new(table.modifier(ANY, third, pushes(1.0)));
    story.start(TURN).start(SIDE).start(third);
    assert_eq!(story.times_applied("S18"), 256);
    assert_eq!(story.log.hazards, [Hazard::ModifierLoop]);
}

/// Turn is listed beneath `above` and then also made the substate, in Sword.
fn turning_while_listed(rest: EntryFlags, above: impl Iterator<Item = M> + Clone) -> Story {
    let table = bare()
        .style(SWORD, READY)
        .cycle(SWORD, READY, plays(&["Rest"]).with_flags(rest))
        .cycles(SWORD, &[TURN]);
    let mut story = listing(table, std::iter::once(TURN).chain(above));
    story.start(SWORD).start(TURN);
    story
}

#[test]
fn s17_a_modifier_that_is_the_substate_is_stopped_first() {
    // Only past the depth limit does the substate itself reach S17.
    let story = turning_while_listed(EntryFlags::empty(), (0..16).map(nesting));
    let expected = [
        "S19 Turn: stops, giving way to the stance's default",
        "S14 Ready: starts at once, as no link leads there",
        "S17 Turn: is added to the current cycle as a modifier",
    ];
    assert!(story.rules().windows(3).any(|rules| rules == expected));
}

#[test]
fn s17_a_modifier_that_is_still_the_substate_after_its_stop_is_refused() {
    let story = turning_while_listed(EntryFlags::FROM_DEFAULT_ONLY, (0..16).map(nesting));
    let refusals = story.times_applied("S17 Turn: is active already and cannot be stopped");
    assert_eq!(
        (refusals, story.substate(), story.listed()),
        (1, TURN, vec![])
    );
}

#[test]
fn hazard_s20_clears_the_list_after_128_stops() {
    let mut story = turning_while_listed(EntryFlags::FROM_DEFAULT_ONLY, (0..1).map(plain));
    let velocity = story.stop(plain(0)).velocity();
    assert_eq!(
        (story.substate(), story.listed()),
        (TURN, vec![(TURN, 1.0)])
    );

    story.stop_all();
    assert_eq!(
        story.times_applied("S19"),
        128 + 1,
        "the substate's is last"
    );
    assert_eq!((story.listed(), story.velocity()), (vec![], velocity));
    assert_eq!(story.log.hazards, [Hazard::StopLoop]);
}

#[test]
fn hazard_a_request_that_finds_1024_entries_pending_flushes_them_first() {
    let mut story = Story::new(example());
    story.start_at(WALK, 2.0).start(TURN);
    for _ in 2..1024 {
        assert_eq!(story.start(PEACE).log.hazards, []);
    }
    assert_eq!(story.pending().len(), 1024);

    story.start(SIDE);
    assert_eq!(story.log.hazards, [Hazard::Backlog]);
    assert_eq!(story.events().matches("failed").count(), 1024);
    assert_eq!(
        (story.queue().as_str(), story.waiting().as_str()),
        ("Walk (60)", "Side:0")
    );
    assert_eq!(story.listed(), [(SIDE, 1.0), (TURN, 1.0)]);
}

#[test]
fn hazard_a_request_that_finds_1024_nodes_flushes_them_first() {
    let table = bare().link(PEACE, READY, WAVE, plays(&["A"; 146]));
    let mut story = Story::new(table.links(PEACE, &[(READY, CHEER)]));
    for _ in 0..7 {
        story.start(WAVE);
    }
    assert_eq!(story.nodes().len(), 1023);
    assert_eq!(story.start(CHEER).log.hazards, []);
    assert_eq!(story.stop_all().log.hazards, [Hazard::Backlog]);
    assert_eq!(
        (story.queue().as_str(), story.waiting().as_str()),
        ("Ready", "Ready:0")
    );
}

#[test]
fn hazard_the_65th_modifier_displaces_the_oldest_and_nothing_is_subtracted() {
    for (count, oldest) in [(64, 0), (65, 1)] {
        let story = listing(bare(), (0..count).map(plain));
        let kept: Vec<_> = (oldest..count).rev().map(|n| (plain(n), 1.0)).collect();
        assert_eq!((story.listed(), story.velocity().x), (kept, count as f32));
    }
}

#[test]
fn hazard_an_empty_cycle_without_links_counts_0() {
    let table = looping(plays(&[]))
        .cycle(PEACE, WALK, plays(&[]))
        .style(SWORD, READY)
        .cycle(SWORD, READY, plays(&[]));
    let waiting = Story::new(table)
        .initialise()
        .start(WALK)
        .start(SWORD)
        .waiting();
    assert_eq!(waiting, "Ready:0 Walk:0 Sword:0");
}

#[test]
fn hazard_an_entry_whose_signal_never_comes_delays_later_ones_until_a_flush() {
    for link in [plays(&["missing"]), whole("L", 0.0)] {
        let mut story = Story::new(linked(link, plays(&["C"])));
        story.start(WALK).start(PEACE).play(100.0).sweep();
        assert_eq!(story.waiting(), "Walk:1 Peace:0");
        assert_eq!(story.flush().events(), "failed(Walk) failed(Peace)");
    }
}

#[test]
fn hazard_a_speed_that_is_not_finite_is_refused_and_changes_nothing() {
    // Retail accepts NaN, and ACE throws.
    let mut story = Story::new(example());
    let before = story.start(WALK).state();
    for speed in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        for command in [WALK, RUN, TURN, PEACE] {
            assert_eq!(
                story.try_start(command, speed),
                Err(SequencerError::InvalidNumber)
            );
            assert_eq!(story.state(), before);
        }
    }
}

#[test]
fn hazard_a_speed_times_the_tables_largest_magnitude_is_at_most_1e30() {
    let slow = || {
        let table = TableBuilder::new(TABLE, PEACE).style(PEACE, READY);
        table.cycle(PEACE, READY, whole("C", 0.5))
    };
    for (table, largest) in [
        (slow(), 1.0),
        (slow().link(PEACE, ANY, WAVE, whole("A", -4.0)), 4.0),
        (slow().modifier(ANY, JUMP, pushes(-8.0)), 8.0),
        (
            slow().cycle(BOW, RUN, plays(&[]).with_omega([0.0, 16.0, 0.0])),
            16.0,
        ),
    ] {
        let mut story = Story::new(table);
        // As an f32, 1e30 is a little more than 1e30.
        for over in [1e30_f32 / largest, -1e30 / largest] {
            assert_eq!(
                story.try_start(READY, over),
                Err(SequencerError::InvalidNumber)
            );
            story.start_at(READY, over.abs().next_down().copysign(over));
            assert_eq!(story.stop(READY).speed(), 1.0);
        }
    }
}

#[test]
fn hazard_s18_each_request_has_its_own_allowance() {
    let mut story = listing(bare(), (0..50).map(plain).chain((0..4).map(nesting)));
    story.start(WALK).stop(WALK);
    assert_eq!(story.times_applied("S18"), 50);
}

#[test]
fn hazard_the_speed_limit_is_exact_whichever_way_it_rounds_to_f32() {
    for largest in [3.0, 7.0, 11.0, 13.0, 30.0] {
        let mut story = Story::new(TableBuilder::new(TABLE, PEACE).style(PEACE, READY).cycle(
            PEACE,
            READY,
            whole("C", largest),
        ));
        let near = 1e30_f32 / largest;
        for speed in [
            near.next_down().next_down(),
            near.next_down(),
            near,
            near.next_up(),
        ] {
            let allowed = f64::from(speed) * f64::from(largest) <= 1e30;
            assert_eq!(
                story.try_start(READY, speed).is_ok(),
                allowed,
                "{speed} × {largest}"
            );
        }
    }
}
