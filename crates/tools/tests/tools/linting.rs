use acmotion::{Hook, HookPayload, Numbering};
use motion_table::{Entry, LinkGroup, key};
use tools::lint::Severity::{Error, Note, Warning};
use tools::lint::{Finding, Lint, Severity, check};

use super::*;

const SOUND: Hook = Hook::new(HookPayload::SoundTable { sound: 1 });

fn findings(dat: &Dat<Vec<u8>>, id: Option<u32>) -> Vec<Finding> {
    check(dat, id, Numbering::Final, &mut |_, _| {})
        .unwrap()
        .findings
}

fn with(table: TableBuilder) -> Dat<Vec<u8>> {
    file([stored(table.build())])
}

fn with_extra(table: TableBuilder, extra: AnimationBuilder) -> Dat<Vec<u8>> {
    file([stored(table.build()), stored(extra.build())])
}

fn wave(entry: impl Into<Entry>) -> TableBuilder {
    table().link(PEACE, M::READY, M::WAVE, entry)
}

fn stance(table: TableBuilder, style: M) -> TableBuilder {
    table.style(style, M::READY).cycle(style, M::READY, CLIP)
}

/// The file has exactly one finding, and this is it.
#[track_caller]
fn trips(dat: Dat<Vec<u8>>, lint: Lint, severity: Severity, words: &str) {
    let found = findings(&dat, None);
    let [finding] = &found[..] else {
        panic!("{found:#?}")
    };
    assert_eq!(
        (finding.lint, finding.severity),
        (lint, severity),
        "{finding:#?}"
    );
    let text = format!("{}: {}", finding.place, finding.message);
    assert!(text.contains(words), "{text}");
}

#[track_caller]
fn passes(dat: Dat<Vec<u8>>) {
    let found = findings(&dat, None);
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn damaged_record() {
    trips(
        file([cut_short(table().build())]),
        Lint::DamagedRecord,
        Error,
        "cut short at byte",
    );
    let misfiled = (TABLE.0 + 1, stored(table().build()).1);
    trips(
        file([misfiled]),
        Lint::DamagedRecord,
        Error,
        "says that it is 0x09000001",
    );
    passes(with(table()));
}

#[test]
fn a_damaged_record_hides_no_other_finding() {
    let table = wave(Clip::whole(EXTRA, 30.0)).cycle(PEACE, M::DEAD, Clip::whole(ABSENT, 30.0));
    let dat = file([
        cut_short(animation(EXTRA).build()),
        cut_short(setup(2).build()),
        stored(table.build()),
    ]);
    let found: Vec<_> = findings(&dat, None)
        .iter()
        .map(|found| (found.record.0, found.lint))
        .collect();
    assert_eq!(
        found,
        [
            (SETUP.0, Lint::DamagedRecord),
            (EXTRA.0, Lint::DamagedRecord),
            (TABLE.0, Lint::MissingAnimation)
        ]
    );
}

#[test]
fn unplayable() {
    trips(
        with(wave(Clip::whole(IDLE, f32::NAN))),
        Lint::Unplayable,
        Error,
        "not finite",
    );
    let empty = AnimationBuilder::new(EXTRA, 2, 0);
    trips(
        with_extra(wave(Clip::whole(EXTRA, 30.0)), empty),
        Lint::Unplayable,
        Error,
        "no frames",
    );
    passes(with(wave(Clip::whole(IDLE, 1e20))));
}

#[test]
fn p8_missing_animation_is_reported_once_for_a_table() {
    let absent = Clip::whole(ABSENT, 30.0);
    let words = "NonCombat link Ready -> Wave, clip 2: animation 0x03000099";
    trips(
        with(wave(Entry::new([CLIP, absent, absent]))),
        Lint::MissingAnimation,
        Error,
        words,
    );
    let scenery = |id| file([stored(setup(2).default_animation(id).build())]);
    trips(
        scenery(ABSENT),
        Lint::MissingAnimation,
        Error,
        "default animation 0x03000099",
    );
    passes(scenery(IDLE));
    passes(with(wave(CLIP)));
}

#[test]
fn missing_table() {
    let setup = stored(setup(2).default_table(TABLE).build());
    trips(
        file([setup.clone()]),
        Lint::MissingTable,
        Warning,
        "default table 0x09000001",
    );
    passes(file([setup, stored(table().build())]));
}

#[test]
fn s21_s11_missing_default() {
    trips(
        with(TableBuilder::new(TABLE, PEACE)),
        Lint::MissingDefault,
        Error,
        "NonCombat has no default substate",
    );
    trips(
        with(table().style(M::MAGIC, M::READY)),
        Lint::MissingDefault,
        Warning,
        "Magic has no cycle for Ready",
    );
    passes(with(stance(table(), M::MAGIC)));
}

#[test]
fn other_numbering() {
    let (old, new) = (M(0x8000_0138), M(0x8000_013B));
    trips(
        with(stance(table(), old)),
        Lint::OtherNumbering,
        Error,
        "AtlatlCombat in the September 2013",
    );
    passes(with(stance(table(), new)));

    let as_2013 = |style| {
        check(
            &with(stance(table(), style)),
            None,
            Numbering::September2013,
            &mut |_, _| {},
        )
    };
    assert_eq!(
        [old, new].map(|style| as_2013(style).unwrap().errors),
        [0, 1]
    );
}

#[test]
fn p4_clamped_range() {
    let range = |low, high| with(wave(Clip::new(IDLE, low, high, 30.0)));
    trips(range(3, 10), Lint::ClampedRange, Note, "play as 3..9");
    trips(range(12, -1), Lint::ClampedRange, Warning, "play as 9..9");
    trips(range(7, 2), Lint::ClampedRange, Warning, "play as 7..7");
    trips(range(-1, 5), Lint::ClampedRange, Warning, "play as 9..9");
    passes(range(3, 9));
    passes(range(9, -1));
}

#[test]
fn p22_never_finishes() {
    let hold = Clip::whole(IDLE, 0.0);
    trips(
        with(wave(hold)),
        Lint::NeverFinishes,
        Warning,
        "Wave, clip 1",
    );
    let dead = |clips| with(table().cycle(PEACE, M::DEAD, Entry::new(clips)));
    trips(
        dead([hold, CLIP]),
        Lint::NeverFinishes,
        Warning,
        "cycle Dead, clip 1",
    );
    passes(dead([CLIP, hold]));
}

#[test]
fn s7_unreachable_link() {
    let base = || stance(table(), M::MAGIC).cycle(PEACE, M::SITTING, CLIP);
    let link = |style, from, to| with(base().link(style, from, to, CLIP));
    for (style, from, to, reason) in [
        (
            PEACE,
            M::READY,
            M::CROUCH,
            "NonCombat has no cycle for Crouch",
        ),
        (
            PEACE,
            M::CROUCH,
            M::READY,
            "NonCombat has no cycle for Crouch",
        ),
        (M::BOW_COMBAT, M::READY, M::WAVE, "BowCombat has no default"),
        (PEACE, M::READY, M::BOW_COMBAT, "BowCombat has no default"),
        (PEACE, M::SITTING, M::MAGIC, "only from Ready"),
        (M::MAGIC, M::SITTING, M::WAVE, "the style's own"),
        (M::NONE, M::READY, M::WAVE, "style 0"),
        (PEACE, M::READY, M(0x1000_0087), "Wave is 0x13000087"),
        (PEACE, M::READY, M::JUMP, "not a substate"),
    ] {
        trips(
            link(style, from, to),
            Lint::UnreachableLink,
            Warning,
            reason,
        );
    }
    passes(link(PEACE, M::NONE, M::SITTING));
    passes(link(PEACE, M::SITTING, M::WAVE));
    passes(link(PEACE, M::READY, M::MAGIC));
    // A borrowed cycle (S12), and an action at a negative speed (S7).
    passes(link(M::MAGIC, M::READY, M::SITTING));
    passes(link(PEACE, M::WAVE, M::READY));
}

#[test]
fn p22_silent_hook() {
    let hooked = |frame, hook: Hook, clips: &[Clip]| {
        with_extra(
            wave(Entry::new(clips.to_vec())),
            animation(EXTRA).hook(frame, hook),
        )
    };
    let [forwards, backwards] = [30.0, -30.0].map(|rate| Clip::whole(EXTRA, rate));
    let [early, late] = [(0, 4), (4, 9)].map(|(low, high)| Clip::new(EXTRA, low, high, 30.0));
    trips(
        hooked(9, SOUND, &[forwards]),
        Lint::SilentHook,
        Warning,
        "SoundTable hook on frame 9",
    );
    trips(
        hooked(0, SOUND, &[backwards]),
        Lint::SilentHook,
        Warning,
        "frame 0",
    );
    trips(
        hooked(4, SOUND, &[early]),
        Lint::SilentHook,
        Warning,
        "frame 4",
    );
    passes(hooked(0, SOUND, &[forwards]));
    passes(hooked(9, SOUND, &[backwards]));
    passes(hooked(9, SOUND.backwards(), &[forwards]));
    passes(hooked(4, SOUND, &[early, late]));

    trips(
        hooked(
            3,
            Hook {
                direction: 2,
                ..SOUND
            },
            &[forwards],
        ),
        Lint::SilentHook,
        Warning,
        "P25",
    );
    trips(
        hooked(3, HookPayload::AnimationDone.into(), &[forwards]),
        Lint::SilentHook,
        Warning,
        "P27",
    );
}

#[test]
fn p29_part_count() {
    let posing = |parts| {
        with_extra(
            wave(Clip::whole(EXTRA, 30.0)),
            AnimationBuilder::new(EXTRA, parts, 10),
        )
    };
    trips(
        posing(1),
        Lint::PartCount,
        Warning,
        "animation 0x03000002: it poses 1 parts",
    );
    passes(posing(2));
    passes(posing(0));
    let model = |parts| {
        file([
            stored(table().build()),
            stored(setup(parts).default_table(TABLE).build()),
        ])
    };
    trips(
        model(4),
        Lint::PartCount,
        Warning,
        "poses 2 parts, and the setup has 4",
    );
    passes(model(2));
}

#[test]
fn repeated_key() {
    trips(
        with(table().cycle(PEACE, M::READY, CLIP)),
        Lint::RepeatedKey,
        Warning,
        "NonCombat cycle Ready",
    );
    trips(
        with(table().style(PEACE, M::READY)),
        Lint::RepeatedKey,
        Warning,
        "default of NonCombat",
    );
    trips(
        with(wave(CLIP).link(PEACE, M::READY, M::WAVE, CLIP)),
        Lint::RepeatedKey,
        Warning,
        "Ready -> Wave",
    );
    let mut table = wave(CLIP).build();
    table.links.push(LinkGroup {
        key: key(PEACE, M::READY),
        entries: Vec::new(),
    });
    trips(
        with(table.into()),
        Lint::RepeatedKey,
        Warning,
        "NonCombat links from Ready",
    );

    let turning =
        wave(CLIP)
            .cycle(PEACE, M::TURN_RIGHT, CLIP)
            .modifier(PEACE, M::TURN_RIGHT, Entry::new([]));
    passes(with(turning.link(PEACE, M::NONE, M::WAVE, CLIP)));
}

#[test]
fn s31_empty_cycle() {
    trips(
        with(table().cycle(PEACE, M::DEAD, Entry::new([]))),
        Lint::EmptyCycle,
        Warning,
        "cycle Dead",
    );
    passes(with(wave(Entry::new([]))));
}

#[test]
fn s17_modifier_clips() {
    let turn =
        |clips: &[Clip]| with(table().modifier(M::NONE, M::TURN_RIGHT, Entry::new(clips.to_vec())));
    trips(
        turn(&[CLIP]),
        Lint::ModifierClips,
        Note,
        "any style modifier TurnRight",
    );
    passes(turn(&[]));
}

#[test]
fn one_record_is_checked_with_those_that_it_plays_with_and_no_others() {
    let other = TableBuilder::new(TableId(TABLE.0 + 1), PEACE).build();
    let dat = file([
        stored(wave(Clip::whole(EXTRA, 30.0)).build()),
        cut_short(animation(EXTRA).build()),
        stored(setup(4).default_table(TABLE).build()),
        stored(other),
    ]);
    let records = |id| {
        findings(&dat, Some(id))
            .iter()
            .map(|found| found.record.0)
            .collect::<Vec<_>>()
    };
    assert_eq!(records(TABLE.0), [EXTRA.0, SETUP.0]);
    assert_eq!(records(SETUP.0), [EXTRA.0, SETUP.0]);
    assert_eq!(records(TABLE.0 + 1), [TABLE.0 + 1]);
    assert!(records(IDLE.0).is_empty());
}
