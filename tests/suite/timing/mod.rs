//! Timings against what an actor does when it is stepped.

mod ace;
mod ticking;

use acmotion::records::{Animation, AnimationBuilder, Clip, Entry, TableBuilder};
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
