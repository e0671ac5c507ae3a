//! Timings against ticking, against figures worked out from the specification, and on odd tables.

mod ticking;

use acmotion::records::{Animation, AnimationBuilder, Clip, Entry, EntryFlags, TableBuilder};
use acmotion::{MotionCommand as M, *};

const TABLE: TableId = TableId(0x0900_0001);
const PEACE: M = M::NON_COMBAT;
const IDLE: AnimationId = AnimationId(0x0300_0001);
const MOVE: AnimationId = AnimationId(0x0300_0002);
const ABSENT: AnimationId = AnimationId(0x0300_00FF);
const TICK: f32 = 1.0 / 1024.0;

fn strike() -> HookPayload {
    HookPayload::Attack {
        part: 0,
        left: [0.0; 2],
        right: [0.0; 2],
        radius: 1.0,
        height: 1.0,
    }
}

fn table(styles: &[M]) -> TableBuilder {
    styles
        .iter()
        .fold(TableBuilder::new(TABLE, PEACE), |table, &style| {
            table
                .style(style, M::READY)
                .cycle(style, M::READY, Clip::whole(IDLE, 8.0))
        })
}

/// 32 frames of 1/8 m each.
fn stride() -> AnimationBuilder {
    AnimationBuilder::new(MOVE, 1, 32).root_motion(|_| Vec3::new(0.0, 0.125, 0.0))
}

fn body(table: TableBuilder, animations: impl IntoIterator<Item = Animation>) -> Body {
    let mut library = Library::new();
    library.add(table.build()).unwrap();
    library
        .add(AnimationBuilder::new(IDLE, 1, 8).build())
        .unwrap();
    for animation in animations {
        library.add(animation).unwrap();
    }
    library.mark_unavailable(ABSENT.0);
    library.body(Some(TABLE), None).unwrap()
}

#[track_caller]
fn assert_near(actual: impl Into<f64>, expected: f64) {
    let actual = actual.into();
    assert!(
        (actual - expected).abs() < 1e-5,
        "{actual} is not {expected}"
    );
}

fn refusal(body: &Body, route: Route) -> String {
    body.time(route, 1.0).unwrap_err().to_string()
}

#[test]
fn a_death_travels_its_planned_displacement_and_blocked_travel_is_not_tried_again() {
    let table = table(&[PEACE])
        .link(PEACE, M::READY, M::DEAD, Clip::whole(MOVE, 32.0))
        .cycle(PEACE, M::DEAD, Clip::new(MOVE, 31, 31, 0.0));
    let body = body(table, [stride().build()]);
    let planned = body.time(Route::new(PEACE, M::DEAD), 1.0).unwrap();
    // P22: the last frame is never left.
    assert_near(planned.displacement.origin.y, 31.0 / 8.0);

    let (mut actor, mut events) = (Actor::new(body, Spawn::creature()), Events::new());
    actor
        .apply(
            Input::StartInterpreted(M::DEAD.into()),
            &EmptyScene,
            &mut events,
        )
        .unwrap();
    let (mut wanted, mut travelled) = (0.0, 0.0);
    for step in 0..64 {
        let offset = actor
            .begin_step(1.0 / 32.0, &EmptyScene, &mut events)
            .unwrap();
        wanted += offset.origin.y;
        let is_blocked = (8..24).contains(&step);
        travelled += if is_blocked { 0.0 } else { offset.origin.y };
        actor.end_step(Contact::Ground, &EmptyScene, &mut events);
    }
    assert_eq!(wanted, planned.displacement.origin.y);
    assert_eq!(travelled, wanted - 2.0);
}

#[test]
fn a_link_that_one_stance_lacks_is_an_error_that_names_the_stances_that_have_it() {
    let clip = Clip::whole(IDLE, 8.0);
    let table = table(&[PEACE, M::MAGIC, M::HAND_COMBAT])
        .link(PEACE, M::READY, M::WAVE, clip)
        .link(PEACE, M::READY, M::CHEER, clip)
        .link(M::HAND_COMBAT, M::READY, M::CHEER, clip);
    let body = body(table, []);
    let Err(TimingError::NoRoute(missing)) = body.time(Route::new(M::MAGIC, M::WAVE), 1.0) else {
        panic!("Magic cannot wave");
    };
    assert_eq!(
        missing.to_string(),
        "Magic has no link from Ready to Wave; NonCombat has one"
    );
    assert_eq!(
        missing.elsewhere,
        [Route::new(PEACE, M::WAVE).starting_from(M::READY)]
    );
    assert_eq!(
        refusal(&body, Route::new(M::MAGIC, M::CHEER)),
        "Magic has no link from Ready to Cheer; HandCombat and NonCombat have one"
    );
}

#[test]
fn a_triple_strike_at_speed_2_has_the_duration_and_hit_times_seen_by_ticking() {
    let swing = stride()
        .hook(5, strike())
        .hook(15, strike())
        .hook(25, strike())
        .hook(31, strike());
    let table = table(&[PEACE]).link(PEACE, M::READY, M::ATTACK_HIGH_1, Clip::whole(MOVE, 16.0));
    let body = body(table, [swing.build()]);
    let timing = body.time(Route::new(PEACE, M::ATTACK_HIGH_1), 2.0).unwrap();

    let (mut actor, mut events) = (Actor::new(body, Spawn::creature()), Events::new());
    let attack = Input::StartInterpreted(Motion::new(M::ATTACK_HIGH_1).with_speed(2.0));
    actor.apply(attack, &EmptyScene, &mut events).unwrap();
    let mut seen = Vec::new();
    for step in 1..=2048 {
        actor.begin_step(TICK, &EmptyScene, &mut events).unwrap();
        actor.end_step(Contact::Ground, &EmptyScene, &mut events);
        seen.extend(events.drain().map(|_| f64::from(step) * f64::from(TICK)));
    }
    assert_eq!(seen, [6.0 / 32.0, 0.5, 26.0 / 32.0, 1.0]);
    let timed: Vec<_> = timing
        .hooks
        .iter()
        .map(|hook| hook.seconds)
        .chain(timing.seconds)
        .collect();
    assert_eq!(timed.len(), seen.len());
    timed
        .into_iter()
        .zip(seen)
        .for_each(|(timed, seen)| assert_near(timed, seen));
    assert_eq!(timing.hooks[0].hook.payload, strike());
}

#[test]
fn an_action_that_ends_in_a_zero_rate_node_holds() {
    let pose = Entry::new([Clip::whole(MOVE, 32.0), Clip::new(IDLE, 7, 7, 0.0)]);
    let body = body(
        table(&[PEACE]).link(PEACE, M::READY, M::WAVE, pose),
        [stride().hook(3, strike()).build()],
    );
    let timing = body.time(Route::new(PEACE, M::WAVE), 1.0).unwrap();
    assert_eq!(
        (timing.seconds, timing.holds),
        (None, Some(Hold::ZeroRate(IDLE)))
    );
    assert_near(timing.hooks[0].seconds, 0.125);
    assert_near(timing.displacement.origin.y, 31.0 / 8.0);
}

#[test]
fn p8_a_link_whose_animation_is_missing_holds() {
    let body = body(
        table(&[PEACE]).link(PEACE, M::READY, M::WAVE, Clip::whole(ABSENT, 30.0)),
        [],
    );
    let timing = body.time(Route::new(PEACE, M::WAVE), 1.0).unwrap();
    assert_eq!(
        (timing.seconds, timing.holds),
        (None, Some(Hold::MissingAnimation))
    );
}

fn walker() -> Body {
    let turn = |clips: Option<Clip>| Entry::new(clips).omega([0.0, 0.0, -1.5]);
    let table = table(&[PEACE, M::MAGIC])
        .cycle(PEACE, M::WALK_FORWARD, Clip::whole(MOVE, 16.0))
        .cycle(
            PEACE,
            M::TURN_RIGHT,
            turn(Some(Clip::whole(IDLE, 0.25))).flags(EntryFlags::FROM_DEFAULT_ONLY),
        )
        .cycle(
            PEACE,
            M::SITTING,
            Entry::new([Clip::whole(IDLE, 0.0)]).velocity([0.5, 0.0, 0.0]),
        )
        .modifier(M::NONE, M::TURN_RIGHT, turn(None))
        .link(PEACE, M::READY, M::WALK_FORWARD, Clip::whole(IDLE, 16.0))
        .link(PEACE, M::WALK_FORWARD, M::READY, Clip::whole(IDLE, 32.0))
        .link(PEACE, M::NONE, M::CHEER, Clip::whole(IDLE, 8.0))
        .link(PEACE, M::READY, M::WAVE, Clip::whole(IDLE, 8.0))
        .link(PEACE, M::READY, M::BOW_COMBAT, Clip::whole(IDLE, 8.0));
    body(table, [stride().build()])
}

#[test]
fn a_cycle_gives_its_period_velocity_and_turn_rate() {
    let cycle = |from, motion, speed| {
        let timing = walker().time(Route::new(PEACE, motion).starting_from(from), speed);
        timing.unwrap().cycle.unwrap()
    };
    let walk = cycle(M::READY, M::WALK_FORWARD, 2.0);
    assert_near(walk.period.unwrap(), 1.0);
    assert_near(walk.velocity.y, 4.0);
    assert_near(cycle(M::READY, M::WALK_FORWARD, -0.5).velocity.y, -1.0);

    // Each of its frames turns by nearly a full circle.
    assert_near(cycle(M::READY, M::TURN_RIGHT, 1.0).turn_rate, -1.5);
    let arc = cycle(M::WALK_FORWARD, M::TURN_RIGHT, 1.0);
    assert_near(arc.velocity.y, 2.0);
    assert_near(arc.turn_rate, -1.5);

    // P18: a frozen node still drifts.
    let still = cycle(M::READY, M::SITTING, 1.0);
    assert_eq!((still.period, still.velocity.x), (None, 0.5));
}

#[test]
fn s16_an_action_on_the_move_includes_the_links_on_either_side() {
    let wave = Route::new(PEACE, M::WAVE).starting_from(M::WALK_FORWARD);
    assert_near(
        walker().time(wave, 2.0).unwrap().seconds.unwrap(),
        0.25 + 0.5 + 0.5,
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
    let body = walker();
    let cases = [
        (
            M::SLING_COMBAT,
            M::NONE,
            M::WAVE,
            "the table has no stance SlingCombat, only NonCombat and Magic; Wave is in NonCombat",
        ),
        (
            PEACE,
            M::NONE,
            M::BOW_COMBAT,
            "the table has no stance BowCombat, only NonCombat and Magic",
        ),
        (
            PEACE,
            M::NONE,
            M::RUN_FORWARD,
            "NonCombat has no cycle for RunForward; no stance has one",
        ),
        (
            PEACE,
            M::RUN_FORWARD,
            M::WAVE,
            "NonCombat has no cycle for RunForward; no stance has one",
        ),
        (
            PEACE,
            M::SITTING,
            M::WAVE,
            "NonCombat has no link from Sitting to Wave; it has one from Ready",
        ),
        (
            PEACE,
            M::WAVE,
            M::READY,
            "Wave is not a substate, so it cannot be looping",
        ),
        (
            M::MAGIC,
            M::SITTING,
            M::WAVE,
            "Magic borrows its Sitting cycle, and so has no route from it to Wave; NonCombat has one",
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
                &body,
                Route {
                    style,
                    from,
                    motion
                }
            ),
            expected
        );
    }
    let no_table = Library::new().body(None, None).unwrap();
    assert_eq!(
        no_table.time(Route::new(PEACE, M::WAVE), 1.0),
        Err(TimingError::NoTable)
    );
}

#[test]
fn extreme_speeds_end_with_a_finite_answer_or_an_error() {
    let (body, wave) = (walker(), Route::new(PEACE, M::WAVE));
    for speed in [1e-30, 1e-6, 1e20] {
        let seconds = body.time(wave, speed).unwrap().seconds.unwrap();
        assert_near(seconds * f64::from(speed), 1.0);
    }
    for speed in [0.0, 1e-44] {
        assert_eq!(
            body.time(wave, speed).unwrap().holds,
            Some(Hold::ZeroRate(IDLE))
        );
    }
    for speed in [f32::NAN, f32::INFINITY, 1e30] {
        assert!(matches!(body.time(wave, speed), Err(TimingError::Speed(_))));
    }
}

#[test]
fn a_motion_with_too_many_frames_or_hooks_is_refused() {
    let long = AnimationBuilder::new(MOVE, 0, 1000).build();
    let noisy = (0..100)
        .fold(stride(), |animation, _| animation.hook(0, strike()))
        .build();
    for animation in [long, noisy] {
        let link = Entry::new([Clip::whole(MOVE, 30.0); 255]);
        let body = body(
            table(&[PEACE]).link(PEACE, M::READY, M::WAVE, link),
            [animation],
        );
        assert_eq!(
            body.time(Route::new(PEACE, M::WAVE), 1.0),
            Err(TimingError::TooLong)
        );
    }
}
