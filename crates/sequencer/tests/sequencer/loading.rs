//! Reels, rigs and settings: what they hold and what they refuse.

use crate::harness::*;

const FIRST: AnimationId = AnimationId(0x0300_00A1);
const SECOND: AnimationId = AnimationId(0x0300_00B2);
const THIRD: AnimationId = AnimationId(0x0300_00C3);

/// Three frames of two parts, with root frames.
fn animation() -> Animation {
    AnimationBuilder::new(FIRST, 2, 3)
        .root_motion(|_| v(0.0, 1.0, 0.0))
        .pose(|frame, part| v(frame as f32, part as f32, 0.0))
        .build()
}

#[track_caller]
fn unfit(spoil: impl FnOnce(&mut Animation), reason: &str) {
    let mut animation = animation();
    spoil(&mut animation);
    assert_eq!(
        Reel::new(animation).unwrap_err().to_string(),
        format!("animation 0x030000A1 cannot be played: {reason}")
    );
}

#[test]
fn reels_differ_by_their_id_root_motion_hooks_or_parts() {
    let reel = |change: fn(&mut Animation)| {
        let mut animation = animation();
        change(&mut animation);
        Reel::new(animation).unwrap()
    };
    assert_eq!(reel(|_| {}), reel(|_| {}));
    let changes: [fn(&mut Animation); 5] = [
        |it| it.id = SECOND,
        |it| it.root_frames[2].origin.x = 1.0,
        |it| it.hooks[2].push(motion_table::HookPayload::NoOp.into()),
        |it| it.part_frames[5].origin.z = 1.0,
        |it| *it = it.without_part_frames(),
    ];
    for change in changes {
        assert_ne!(reel(change), reel(|_| {}));
    }
}

#[test]
fn p3_a_reel_has_a_transform_for_each_part_on_each_frame() {
    let reel = Reel::new(animation()).unwrap();
    assert_eq!((reel.id(), reel.frame_count()), (FIRST, 3));
    let last = [v(2.0, 0.0, 0.0), v(2.0, 1.0, 0.0)].map(Transform::from);
    assert_eq!(reel.parts(2), last);
}

#[test]
fn hazard_a_frame_outside_the_animation_is_empty() {
    let reel = Reel::new(animation()).unwrap();
    for frame in [3, 4, usize::MAX] {
        assert_eq!(reel.parts(frame), []);
    }
}

#[test]
fn hazard_an_animation_without_frames_is_refused() {
    let empty = AnimationBuilder::new(FIRST, 2, 0).build();
    unfit(|animation| *animation = empty, "it has no frames");
}

#[test]
fn hazard_position_frames_are_absent_or_one_for_each_frame() {
    for count in [1, 2, 4] {
        unfit(
            |animation| animation.root_frames.resize(count, Transform::IDENTITY),
            "it has root frames, but not one for each frame",
        );
    }
}

#[test]
fn hazard_a_position_frame_that_is_not_finite_is_refused() {
    let reason = "a root frame is not finite";
    unfit(|a| a.root_frames[2].origin.y = f32::INFINITY, reason);
    unfit(|a| a.root_frames[0].rotation.z = f32::NAN, reason);
}

#[test]
fn part_frames_that_do_not_fit_the_counts_are_refused() {
    let reason = "its part frames do not number parts times frames";
    for count in [0, 1, 3, u32::MAX] {
        unfit(|animation| animation.part_count = count, reason);
    }
    unfit(|animation| animation.part_frames.truncate(5), reason);
}

#[test]
fn an_animation_may_have_no_part_frames_whatever_its_part_count() {
    let mut animation = animation();
    animation.part_frames.clear();
    assert_eq!(Reel::new(animation).unwrap().parts(0), []);
}

fn names_three_animations() -> MotionTable {
    let clips = [THIRD, FIRST, AnimationId(0), SECOND, THIRD].map(|id| Clip::whole(id, 30.0));
    let table = TableBuilder::new(TABLE, PEACE).style(PEACE, READY);
    table.cycle(PEACE, READY, Entry::new(clips)).build()
}

#[test]
fn hazard_missing_animations_are_named_when_the_table_is_loaded() {
    let table = names_three_animations();
    let only_first = |id| (id == FIRST).then(|| Reel::new(animation()).unwrap());
    let error = Rig::new(&table, only_first, Settings::default()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "motion table 0x09000001: missing records: animation 0x030000B2, animation 0x030000C3"
    );
    let rig = Rig::lenient(&table, only_first, Settings::default()).unwrap();
    assert_eq!(rig.missing(), [SECOND, THIRD]);
}

#[test]
fn p8_id_0_is_neither_loaded_nor_missed() {
    let any = |id| Some(reel(AnimationBuilder::new(id, 1, 1)));
    let rig = Rig::new(&names_three_animations(), any, epsilon(0.5)).unwrap();
    assert_eq!((rig.missing(), rig.table_id()), (&[][..], Some(TABLE)));
    assert_eq!(*rig.settings(), epsilon(0.5));
    assert_eq!(Story::on(rig).initialise().nodes().len(), 4);
}

/// Why a table is refused, as `Rig::check` and loading both say.
fn fault(table: TableBuilder) -> Option<String> {
    let table = table.build();
    let loaded = Rig::lenient(&table, |_| None, Settings::default());
    assert_eq!(Rig::check(&table).err(), loaded.err());
    Rig::check(&table).err().map(|error| error.to_string())
}

#[test]
fn hazard_a_table_with_a_number_that_is_not_finite_or_above_1e30_is_refused() {
    let entries = |n| {
        let still = plays(&[]);
        let spinning = still.clone().with_omega([0.0, 0.0, n]);
        [whole("A", n), still.with_velocity([0.0, n, 0.0]), spinning]
    };
    // As an f32, 1e30 is a little more than 1e30.
    for number in [f32::NAN, f32::INFINITY, 1e30, -1e30] {
        for entry in entries(number) {
            for (table, key) in [
                (bare().cycle(PEACE, WALK, entry.clone()), "003D0005"),
                (bare().modifier(ANY, TURN, entry.clone()), "0000000D"),
                (bare().link(PEACE, READY, RUN, entry), "44000007"),
            ] {
                let expected = format!(
                    "motion table 0x09000001: entry 0x{key} cannot be played: \
                     a rate, velocity or omega is not finite or is above 1e30"
                );
                assert_eq!(fault(table), Some(expected));
            }
        }
    }
    for entry in entries(-1e30_f32.next_down()) {
        assert_eq!(fault(looping(entry)), None);
    }
}

#[test]
fn s2_an_entry_has_at_most_255_ranges() {
    assert_eq!(fault(looping(plays(&["A"; 255]))), None);
    assert_eq!(
        fault(looping(plays(&["A"; 256]))).unwrap(),
        "motion table 0x09000001: entry 0x003D0003 cannot be played: it has more than 255 clips"
    );
}

#[test]
fn p30_a_default_animation_loops_whole_at_rate_30() {
    // ACE gives it rate 0.
    let mut story = Story::on(Rig::scenery(Some(reel(counter("C"))), Settings::default()));
    assert_eq!(story.queue(), "C");
    assert_eq!(story.nodes().next().unwrap().role, Role::Cycle);
    assert_eq!(story.play(5.5).events(), "C0 C1 C2 C0");
    assert_eq!(
        (story.rig().table_id(), story.rig().missing().len()),
        (None, 0)
    );
}

#[test]
fn p30_scenery_without_an_animation_plays_nothing() {
    let mut story = Story::on(Rig::scenery(None, Settings::default()));
    assert_eq!(story.advance(1.0), Transform::IDENTITY);
    assert_eq!(story.queue(), "");
    assert!(story.is_settled());
}

#[test]
fn d1_d7_each_setting_changes_without_disturbing_the_others() {
    let parts = |s: Settings| (s.frame_epsilon(), s.is_strict_retail(), s.numbering());
    let (strict, old) = (Settings::strict_retail(), Numbering::September2013);
    assert_eq!(parts(Settings::default()), (1e-5, false, Numbering::Final));
    assert_eq!(parts(strict), (f64::from(SMALL), true, Numbering::Final));
    let mixed = strict.with_numbering(old).with_frame_epsilon(0.5).unwrap();
    assert_eq!(parts(mixed), (0.5, true, old));
    assert_eq!(parts(epsilon(0.25).with_numbering(old)), (0.25, false, old));
}

#[test]
fn hazard_an_epsilon_below_1e_6_or_of_1_or_more_is_refused() {
    let set = |frames| Settings::default().with_frame_epsilon(frames);
    for frames in [1e-6, 1_f64.next_down()] {
        assert_eq!(set(frames).unwrap().frame_epsilon(), frames);
    }
    for frames in [1e-6_f64.next_down(), 1.0, 0.0, -0.5, f64::NAN] {
        assert_eq!(
            set(frames).unwrap_err().to_string(),
            format!("the frame epsilon must be at least 1e-6 and below 1, not {frames}")
        );
    }
}

#[test]
fn hazard_a_velocity_of_length_exactly_1e30_is_allowed() {
    let velocity = v(9.9999994e29, 3.478804e26, 1.4893104e23);
    assert_eq!(velocity.length(), 1e30);
    assert_eq!(fault(looping(plays(&[]).with_velocity(velocity))), None);
}
