//! Keys, links and the order of the rules (S1-S10).

use crate::harness::*;

#[test]
fn s1_s10_a_command_without_class_bits_is_refused_although_its_key_is_in_the_table() {
    let classless = M(WALK.0 & 0x0FFF_FFFF);
    let table = example()
        .stance(classless, READY)
        .links(PEACE, &[(READY, classless)])
        .modifier(ANY, classless, pushes(1.0));
    Story::new(table).refuses(classless);
}

#[test]
fn s2_only_two_flags_are_read_and_only_on_cycles() {
    let flagged = |name, bits| plays(&[name]).with_flags(EntryFlags::from_bits_retain(bits));
    let table = example()
        .cycle(PEACE, RUN, flagged("Run", 0xFC))
        .link(PEACE, WALK, RUN, flagged("L", 0xFF))
        .modifier(ANY, SIDE, pushes(1.25).with_flags(EntryFlags::all()));
    let mut story = Story::new(table);
    assert_eq!(
        story.be_in(WALK, 1.0).start(SIDE).start(RUN).queue(),
        "L, Run"
    );
    assert_eq!(story.listed(), [(SIDE, 1.0)]);
}

#[test]
fn s3_a_cycle_is_found_without_class_bits_but_a_link_by_its_whole_destination() {
    let twin = M(0x4000_0005);
    let mut story = Story::new(example());
    assert_eq!(story.start(twin).queue(), "Walk");
    assert_eq!(story.start(RUN).queue(), "Walk>Run, Run");
}

#[test]
fn s3_a_key_keeps_16_bits_of_the_style_but_a_default_needs_all_of_it() {
    let (wide, alias) = (M(0x8000_013D), M(0x8001_003D));
    let table = bare()
        .style(wide, READY)
        .cycle(wide, READY, plays(&["Wide"]));
    let mut story = Story::new(table.clone());
    assert_eq!(story.queue(), "Ready");
    story.refuses(alias);
    assert_eq!(story.start(wide).queue(), "Wide");

    let mut story = Story::new(table.style(alias, READY));
    assert_eq!(story.start(alias).queue(), "Ready");
}

#[test]
fn s3_a_styles_own_modifier_comes_before_the_one_for_any_style() {
    let table = bare()
        .stance(SWORD, READY)
        .modifier(SWORD, JUMP, pushes(2.0))
        .modifier(ANY, JUMP, pushes(1.0));
    let mut story = Story::new(table);
    assert_eq!(story.start(JUMP).velocity().x, 1.0);
    assert_eq!(story.start(SWORD).velocity().x, 2.0);
}

#[test]
fn s3_of_entries_with_one_key_the_last_is_used() {
    let table = TableBuilder::new(TABLE, PEACE)
        .stance(PEACE, CROUCH)
        .stance(PEACE, READY)
        .cycle(PEACE, WALK, plays(&["Old"]))
        .cycles(PEACE, &[WALK])
        .link(PEACE, READY, WALK, plays(&["Old"]))
        .links(PEACE, &[(READY, WALK)])
        .modifier(ANY, JUMP, pushes(1.0))
        .modifier(ANY, JUMP, pushes(2.0));
    let mut story = Story::new(table);
    assert_eq!(story.start(WALK).queue(), "Ready>Walk, Walk");
    assert_eq!(story.start(JUMP).velocity().x, 2.0);
}

#[test]
fn s3_a_later_link_group_hides_an_earlier_one_whole() {
    let mut table = bare().links(PEACE, &[(READY, WAVE)]).build();
    let later = bare().links(PEACE, &[(READY, CHEER)]).build();
    table.links.extend(later.links);
    let mut story = Story::new(table.into());
    story.refuses(WAVE);
    assert_eq!(story.start(CHEER).queue(), "Ready>Cheer, Ready");
}

#[test]
fn s5_the_last_entry_installed_overwrites_the_physics_at_its_speed() {
    let moving = |name, n: f32| {
        plays(&[name])
            .with_velocity([n, 2.0, 3.0])
            .with_omega([4.0, 5.0, n])
    };
    let table = linked(moving("L", 100.0), moving("Walk", 1.0))
        .cycles(PEACE, &[RUN])
        .link(PEACE, WALK, RUN, moving("L", 100.0));
    let mut story = Story::new(table);
    assert_eq!(story.start_at(WALK, 3.0).queue(), "L (90), Walk (90)");
    assert_eq!(story.velocity(), v(3.0, 6.0, 9.0));
    assert_eq!(story.omega(), v(12.0, 15.0, 3.0));
    story.start(RUN);
    assert_eq!((story.velocity(), story.omega()), (Vec3::ZERO, Vec3::ZERO));
}

#[test]
fn s6_a_count_includes_ranges_whose_animations_are_missing() {
    let mut story = Story::new(linked(plays(&["L", "missing"]), plays(&["missing", "C"])));
    assert_eq!(story.start(WALK).waiting(), "Walk:3");
    assert_eq!(story.queue(), "L, C");
}

/// The queue on going from Walk to Run at one speed, in a table with only these links.
fn walk_to_run(speed: f32, links: &[(M, M)]) -> String {
    let mut story = Story::new(bare().cycles(PEACE, &[WALK, RUN]).links(PEACE, links));
    story.be_in(WALK, speed).start_at(RUN, speed).queue()
}

const EVERY_WAY: [(M, M); 4] = [(WALK, RUN), (RUN, WALK), (ANY, RUN), (WALK, READY)];

#[test]
fn s7_forward_the_link_from_the_substate_comes_before_the_one_from_anywhere() {
    assert_eq!(walk_to_run(1.0, &EVERY_WAY), "Walk>Run, Run");
    assert_eq!(walk_to_run(1.0, &EVERY_WAY[1..]), "Any>Run, Run");
}

#[test]
fn s7_at_a_negative_speed_the_opposite_link_comes_before_the_one_to_the_default() {
    assert_eq!(walk_to_run(-1.0, &EVERY_WAY), "Run>Walk (-30), Run (-30)");
    let rest = &EVERY_WAY[2..];
    assert_eq!(walk_to_run(-1.0, rest), "Walk>Ready (-30), Run (-30)");
    assert_eq!(walk_to_run(-1.0, &[(WALK, RUN), (ANY, RUN)]), "Run (-30)");
}

#[test]
fn s4_s7_a_speed_of_zero_is_not_negative() {
    assert_eq!(walk_to_run(0.0, &EVERY_WAY), "Walk>Run (0), Run (0)");
    assert_eq!(walk_to_run(-0.0, &EVERY_WAY), "Walk>Run (-0), Run (-0)");
}

#[test]
fn s7_links_are_not_borrowed_from_the_default_style() {
    let mut story = Story::new(example().stance(SWORD, READY));
    assert_eq!(story.start(SWORD).start(WALK).queue(), "Walk");
}

#[test]
fn s8_nothing_is_selected_while_the_style_or_the_substate_is_0() {
    Story::uninitialised(Settings::default(), example(), None).refuses(WALK);
    for (style, rest) in [(M::NONE, READY), (PEACE, M::NONE)] {
        let table = TableBuilder::new(TABLE, style).stance(style, rest);
        let mut story = Story::new(table.cycles(style, &[WALK]));
        story.refuses(WALK);
        story.refuses(style);
    }
}

#[test]
fn s9_the_default_substate_does_not_interrupt_a_turn_on_the_spot() {
    let mut story = Story::new(example());
    story.be_in(TURN, 2.0).start(READY);
    assert_eq!((story.substate(), story.speed()), (TURN, 2.0));
    assert_eq!(story.queue(), "Turn (60)");
    assert_eq!(story.waiting(), "Ready:0");
}

#[test]
fn s9_the_default_substate_does_interrupt_a_walk() {
    let mut story = Story::new(example());
    let queue = story.be_in(WALK, 1.0).start(READY).queue();
    assert_eq!(queue, "Walk>Ready, Ready");
}

#[test]
fn s10_the_rules_are_tried_as_style_substate_action_and_modifier() {
    let all = M(0xF000_0099);
    let outcome = |table: &TableBuilder| {
        let mut story = Story::new(table.clone());
        story.start(all);
        let counts = (story.nodes().len(), story.modifiers().len());
        (story.style(), story.substate(), counts)
    };
    Story::new(bare()).refuses(all);
    let table = bare().modifier(ANY, all, pushes(1.0));
    assert_eq!(outcome(&table), (PEACE, READY, (1, 1)));
    let table = table.links(PEACE, &[(READY, all)]);
    assert_eq!(outcome(&table), (PEACE, READY, (2, 0)));
    let table = table.cycles(PEACE, &[all]);
    assert_eq!(outcome(&table), (PEACE, all, (2, 0)));
    let table = table.stance(all, CROUCH);
    assert_eq!(outcome(&table), (all, CROUCH, (2, 0)));
}

#[test]
fn s10_a_current_style_without_the_style_bit_is_no_stance_request() {
    let table = TableBuilder::new(TABLE, WALK).stance(WALK, READY);
    let mut story = Story::new(table.cycles(WALK, &[WALK]));
    assert_eq!(story.start(WALK).substate(), WALK);
}

#[test]
fn s3_every_entry_of_a_large_table_is_found_and_no_other() {
    let action = |n: u32| M(0x1000_0000 + n);
    let table = (0..500).fold(bare(), |table, n| {
        table.link(PEACE, READY, action(2 * n), whole("A", n as f32))
    });
    let idle = Story::new(table);
    for n in 0..500 {
        let mut story = idle.clone();
        story.refuses(action(2 * n + 1));
        assert_eq!(
            story.start(action(2 * n)).nodes().next().unwrap().rate,
            n as f32
        );
    }
}
