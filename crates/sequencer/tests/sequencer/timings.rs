//! Timings, against figures worked out from the specification.

use std::sync::Arc;

use crate::harness::*;

pub(crate) fn table(styles: &[M]) -> TableBuilder {
    let rest = |table: TableBuilder, &style| {
        table
            .style(style, READY)
            .cycle(style, READY, whole("Idle", 8.0))
    };
    styles.iter().fold(TableBuilder::new(TABLE, PEACE), rest)
}

/// 32 frames of 1/8 m each.
fn stride() -> AnimationBuilder {
    blank("Move", 32).root_motion(|_| v(0.0, 0.125, 0.0))
}

/// A rig with only these animations and the 8 still frames of "Idle".
pub(crate) fn rig(
    table: TableBuilder,
    own: impl IntoIterator<Item = AnimationBuilder>,
) -> Arc<Rig> {
    let reels: Vec<_> = own
        .into_iter()
        .chain([blank("Idle", 8)])
        .map(reel)
        .collect();
    let load = |id| reels.iter().find(|reel| reel.id() == id).cloned();
    Arc::new(Rig::lenient(&table.build(), load, Settings::default()).unwrap())
}

#[track_caller]
fn assert_near(actual: impl Into<f64>, expected: f64) {
    assert_abs_diff_eq!(actual.into(), expected, epsilon = 1e-5);
}

#[test]
fn an_action_that_ends_in_a_zero_rate_node_holds() {
    let pose = Entry::new([
        Clip::whole(id("Move"), 32.0),
        Clip::new(id("Idle"), 7, 7, 0.0),
    ]);
    let rig = rig(
        table(&[PEACE]).link(PEACE, READY, WAVE, pose),
        [stride().hook(3, sound(0))],
    );
    let timing = rig.time(Route::new(PEACE, WAVE), 1.0).unwrap();
    assert_eq!(
        (timing.seconds, timing.holds),
        (None, Some(Hold::ZeroRate(id("Idle"))))
    );
    assert_near(timing.hooks[0].seconds, 0.125);
    assert_near(timing.displacement.origin.y, 31.0 / 8.0);
}

#[test]
fn p8_a_link_whose_animation_is_missing_holds() {
    let rig = rig(
        table(&[PEACE]).link(PEACE, READY, WAVE, Clip::whole(id("missing"), 30.0)),
        [],
    );
    let timing = rig.time(Route::new(PEACE, WAVE), 1.0).unwrap();
    assert_eq!(
        (timing.seconds, timing.holds),
        (None, Some(Hold::MissingAnimation))
    );
}

#[test]
fn a_hold_is_not_blamed_on_an_animation_that_only_another_motion_lacks() {
    let table = table(&[PEACE])
        .cycle(PEACE, M::SITTING, Entry::new([]))
        .link(PEACE, M::SITTING, WAVE, whole("Idle", 8.0))
        .link(PEACE, READY, CHEER, whole("missing", 8.0));
    let rig = rig(table, []);
    let wave = rig.time(Route::new(PEACE, WAVE).starting_from(M::SITTING), 1.0);
    assert_eq!(wave.unwrap().holds, Some(Hold::NoSignal));

    let mut sequencer = Sequencer::new(rig);
    sequencer.initialise(&mut ());
    for command in [M::SITTING, WAVE] {
        sequencer.start(command, 1.0, &mut ()).unwrap();
    }
    assert_eq!(sequencer.forecast().last(), Some(&Err(Hold::NoSignal)));
}

#[test]
fn a_time_of_0_says_whether_a_link_is_missing() {
    for (style, motion, seconds, missing_link) in [
        (PEACE, WALK, 0.5, false),
        (M::MAGIC, WALK, 0.0, true),
        (PEACE, M::MAGIC, 0.0, true),
        (PEACE, PEACE, 0.0, false),
        (PEACE, READY, 0.0, false),
    ] {
        let timing = walker().time(Route::new(style, motion), 1.0).unwrap();
        assert_near(timing.seconds.unwrap(), seconds);
        assert_eq!(timing.missing_link, missing_link, "{motion} in {style}");
    }
}

pub(crate) fn walker() -> Arc<Rig> {
    let turn = |clips: Option<Clip>| Entry::new(clips).with_omega([0.0, 0.0, -1.5]);
    let table = table(&[PEACE, M::MAGIC])
        .cycle(PEACE, WALK, Clip::whole(id("Move"), 16.0))
        .cycle(
            PEACE,
            TURN,
            turn(Some(Clip::whole(id("Idle"), 0.25))).with_flags(EntryFlags::FROM_DEFAULT_ONLY),
        )
        .cycle(
            PEACE,
            M::SITTING,
            Entry::new([Clip::whole(id("Idle"), 0.0)]).with_velocity([0.5, 0.0, 0.0]),
        )
        .modifier(M::NONE, TURN, turn(None))
        .link(PEACE, READY, WALK, Clip::whole(id("Idle"), 16.0))
        .link(PEACE, WALK, READY, Clip::whole(id("Idle"), 32.0))
        .link(PEACE, M::NONE, CHEER, Clip::whole(id("Idle"), 8.0))
        .link(PEACE, READY, WAVE, Clip::whole(id("Idle"), 8.0))
        .link(PEACE, READY, BOW, Clip::whole(id("Idle"), 8.0));
    rig(table, [stride()])
}

#[test]
fn a_cycle_gives_its_period_velocity_and_turn_rate() {
    let cycle = |from, motion, speed| {
        let timing = walker().time(Route::new(PEACE, motion).starting_from(from), speed);
        timing.unwrap().cycle.unwrap()
    };
    let walk = cycle(READY, WALK, 2.0);
    assert_near(walk.period.unwrap(), 1.0);
    assert_near(walk.velocity.y, 4.0);
    assert_near(cycle(READY, WALK, -0.5).velocity.y, -1.0);

    // Each of its frames turns by nearly a full circle.
    assert_near(cycle(READY, TURN, 1.0).turn_rate, -1.5);
    let arc = cycle(WALK, TURN, 1.0);
    assert_near(arc.velocity.y, 2.0);
    assert_near(arc.turn_rate, -1.5);

    // P18: a frozen node still drifts.
    let still = cycle(READY, M::SITTING, 1.0);
    assert_eq!((still.period, still.velocity.x), (None, 0.5));
}

#[test]
fn s16_an_action_on_the_move_includes_the_links_on_either_side() {
    let wave = Route::new(PEACE, WAVE).starting_from(WALK);
    assert_near(
        walker().time(wave, 2.0).unwrap().seconds.unwrap(),
        0.25 + 0.5 + 0.5,
    );
}

#[test]
fn extreme_speeds_end_with_a_finite_answer_or_an_error() {
    let (rig, wave) = (walker(), Route::new(PEACE, WAVE));
    for speed in [1e-30, 1e-6, 1e20] {
        let seconds = rig.time(wave, speed).unwrap().seconds.unwrap();
        assert_near(seconds * f64::from(speed), 1.0);
    }
    for speed in [0.0, 1e-44] {
        assert_eq!(
            rig.time(wave, speed).unwrap().holds,
            Some(Hold::ZeroRate(id("Idle")))
        );
    }
    for speed in [f32::NAN, f32::INFINITY, 1e30] {
        assert!(matches!(
            rig.time(wave, speed),
            Err(TimingError::InvalidSpeed(_))
        ));
    }
}

#[test]
fn a_motion_of_more_than_65536_frames_is_refused() {
    // The cycle that follows has 8 frames. A link at rate 0 is counted, but not played.
    let time = |last_low| {
        let mut clips = vec![Clip::new(id("Move"), 8, -1, 0.0); 63];
        clips.push(Clip::new(id("Move"), last_low, -1, 0.0));
        let table = table(&[PEACE]).link(PEACE, READY, WAVE, Entry::new(clips));
        rig(table, [blank("Move", 1032)])
            .time(Route::new(PEACE, WAVE), 1.0)
            .err()
    };
    assert_eq!([16, 15].map(time), [None, Some(TimingError::TooLong)]);
}

#[test]
fn a_motion_of_more_than_4096_hooks_is_refused() {
    let listed = |hooks| {
        let noisy = (0..hooks).fold(stride(), |animation, _| animation.hook(0, sound(0)));
        let table = table(&[PEACE]).link(PEACE, READY, WAVE, whole("Move", 30.0));
        let timing = rig(table, [noisy]).time(Route::new(PEACE, WAVE), 1.0);
        timing.map(|timing| timing.hooks.len())
    };
    assert_eq!(
        [4096, 4097].map(listed),
        [Ok(4096), Err(TimingError::TooLong)]
    );
}

#[test]
fn p17_p18_the_tables_omega_keeps_its_whole_turns_but_not_on_a_node_that_barely_moves() {
    for (rate, turn_rate) in [(0.25, 20.0), (2.0, 20.0), (0.0, 20.0), (SMALL, 0.0)] {
        let table = table(&[PEACE]).cycle(
            PEACE,
            WALK,
            whole("Idle", rate).with_omega([0.0, 0.0, 20.0]),
        );
        let timing = rig(table, []).time(Route::new(PEACE, WALK), 1.0).unwrap();
        assert_near(timing.cycle.unwrap().turn_rate, turn_rate);
    }
}

#[test]
fn p25_a_hook_is_timed_to_when_its_frame_is_left_in_either_direction() {
    let timed = |rate| {
        let table = table(&[PEACE]).link(PEACE, READY, WAVE, range("Move", 4, 19, rate));
        let rig = rig(table, [stride().hook(7, sound(1)).hook(10, sound(2))]);
        let timing = rig.time(Route::new(PEACE, WAVE), 2.0).unwrap();
        assert_near(timing.seconds.unwrap(), 1.0);
        assert_eq!((timing.route.from, timing.cycle), (READY, None));
        let sixteenths = |hook: &TimedHook| (hook.frame, (hook.seconds * 16e3).round() / 1e3);
        timing.hooks.iter().map(sixteenths).collect::<Vec<_>>()
    };
    assert_eq!(timed(8.0), [(7, 4.0), (10, 7.0)]);
    assert_eq!(timed(-8.0), [(10, 10.0), (7, 13.0)]);
}

#[test]
fn a_forecast_gives_each_pending_request_its_time_or_its_hold() {
    let table = bare()
        .link(PEACE, READY, WAVE, range("Wave", 1, 3, 2.0))
        .link(PEACE, READY, CHEER, range("Cheer", 1, 3, -4.0))
        .link(PEACE, READY, M::LAUGH, whole("Laugh", 0.0));
    let mut story = Story::new(table);
    story.start(WAVE).start(CHEER).start(M::LAUGH).start(WAVE);
    story.advance(0.25);
    let forecast = story.forecast();
    assert_near(forecast[0].unwrap(), 1.25);
    assert_near(forecast[1].unwrap(), 2.0);
    assert_eq!(forecast[2..], [Err(Hold::ZeroRate(id("Laugh"))); 2]);
}
