//! On random tables, a timing equals what an actor does when it is stepped.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// Under half of the shortest frame, at 40 a second and speed 2.
const STEP: f64 = 1.0 / 256.0;
const SUBSTATES: [M; 3] = [M::READY, M::WALK_FORWARD, M::RUN_FORWARD];
const MOTIONS: [M; 5] = [M::READY, M::WALK_FORWARD, M::RUN_FORWARD, M::WAVE, M::MAGIC];
const FRAMES: usize = 6;

fn animation() -> impl Strategy<Value = Animation> {
    let frame = (-0.2_f32..0.2, -0.2_f32..0.2, -0.1_f32..0.1, -1..3_i32);
    prop::array::uniform6(frame).prop_map(|frames| {
        let builder = AnimationBuilder::new(MOVE, 0, FRAMES).root_motion(|at| {
            let (x, y, turn, _) = frames[at];
            Transform::new(
                Vec3::new(x, y, 0.0),
                Quat::from_rotation_vector(Vec3::new(0.0, 0.0, turn)),
            )
        });
        let hooked = frames
            .iter()
            .enumerate()
            .fold(builder, |builder, (at, &(.., direction))| {
                builder.hook(
                    at,
                    Hook {
                        direction,
                        payload: strike(),
                    },
                )
            });
        hooked.build()
    })
}

fn entry() -> impl Strategy<Value = Entry> {
    let rate = prop_oneof![12 => 10.0_f32..40.0, 6 => -40.0_f32..-10.0, 1 => Just(0.0)];
    let id = prop_oneof![30 => Just(MOVE), 1 => Just(ABSENT)];
    let clip =
        (id, 0..4, -1..7, rate).prop_map(|(id, low, high, rate)| Clip::new(id, low, high, rate));
    (
        prop::collection::vec(clip, 1..3),
        -2.0_f32..2.0,
        -2.0_f32..2.0,
    )
        .prop_map(|(clips, forward, turn)| {
            Entry::new(clips)
                .with_velocity([0.0, forward, 0.0])
                .with_omega([0.0, 0.0, turn])
        })
}

fn random_table() -> impl Strategy<Value = TableBuilder> {
    let links = prop::collection::vec(prop::option::weighted(0.7, entry()), 15);
    (prop::array::uniform3(entry()), links).prop_map(|(cycles, links)| {
        let mut table = table(&[M::MAGIC]).style(PEACE, M::READY);
        for (substate, cycle) in SUBSTATES.into_iter().zip(cycles) {
            table = table.cycle(PEACE, substate, cycle);
        }
        let ends = SUBSTATES
            .into_iter()
            .flat_map(|from| MOTIONS.map(|to| (from, to)));
        for ((from, to), link) in ends.zip(links) {
            if let Some(link) = link {
                table = table.link(PEACE, from, to, link);
            }
        }
        table
    })
}

#[derive(Default)]
struct Seen {
    seconds: Option<f64>,
    hooks: Vec<(f64, u32)>,
    position: Position,
}

/// Steps an actor until its request completes, or for longer than any of these tables needs.
fn tick(actor: &mut Actor) -> Seen {
    let (mut seen, mut events) = (Seen::default(), Events::new());
    for step in 0..4096 {
        let now = f64::from(step) * STEP;
        let hooks = events.drain().filter_map(|(_, event)| match event {
            Event::Hook { frame, .. } => Some((now, frame)),
            _ => None,
        });
        seen.hooks.extend(hooks);
        if actor.sequencer().pending().is_empty() {
            seen.seconds = Some(now);
            break;
        }
        let offset = actor
            .begin_step(STEP as f32, &EmptyScene, &mut events)
            .unwrap();
        actor.end_step(Contact::Ground, &EmptyScene, &mut events);
        seen.position = seen.position.moved(offset);
    }
    seen
}

/// An event is seen at the end of the step that contains it.
fn is_in_step(timed: f64, seen: f64) -> bool {
    (seen - STEP - 1e-9..=seen + 1e-9).contains(&timed)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_timing_equals_ticking(
        table in random_table(),
        animation in animation(),
        from in prop::sample::select(&SUBSTATES[..]),
        motion in prop::sample::select(&MOTIONS[..]),
        speed in prop_oneof![3 => 0.5_f32..2.0, 1 => -2.0_f32..-0.5],
        idle_steps in 0..100,
    ) {
        let body = body(table, [animation]);
        let timing = body.time(Route::new(PEACE, motion).starting_from(from), speed);

        let (mut actor, mut events) = (Actor::new(body, Spawn::object()), Events::new());
        let mut apply = |actor: &mut Actor, input| actor.apply(input, &EmptyScene, &mut events);
        apply(&mut actor, Input::StartInterpreted(from.into())).unwrap();
        apply(&mut actor, Input::EnterWorld(Contact::Ground)).unwrap();
        // Where the old cycle has got to makes no difference.
        for _ in 0..idle_steps {
            actor.begin_step(STEP as f32, &EmptyScene, &mut Events::new()).unwrap();
        }
        let result = apply(&mut actor, Input::StartInterpreted(Motion::new(motion).with_speed(speed)));
        prop_assert_eq!(timing.is_ok(), result.is_ok());
        let Ok(timing) = timing else { return Ok(()) };
        let forecast = actor.status().waiting.first().map_or(Some(0.0), |wait| wait.seconds);
        let seen = tick(&mut actor);

        prop_assert_eq!(timing.holds.is_some(), seen.seconds.is_none());
        prop_assert_eq!(forecast.is_some(), seen.seconds.is_some());
        // Where the cycle is reached with a signal still owed, its hooks go on for ever.
        if timing.holds != Some(Hold::MissingAnimation) {
            prop_assert_eq!(timing.hooks.len(), seen.hooks.len());
        }
        for (timed, &(at, frame)) in timing.hooks.iter().zip(&seen.hooks) {
            prop_assert!(is_in_step(timed.seconds, at) && timed.frame == frame, "{timed:?} was seen at {at}");
        }
        if let Some(((timed, forecast), at)) = timing.seconds.zip(forecast).zip(seen.seconds) {
            prop_assert!(is_in_step(timed, at) && is_in_step(forecast, at), "{timed} and {forecast} against {at}");
            // P18: in the rest of the last step, a cycle at rate 0 drifts at up to 4 m/s and rad/s.
            let drifts = actor.sequencer().nodes().next().is_none_or(|node| node.rate == 0.0);
            let slack = if drifts { 4.0 * STEP } else { 0.0 } + 1e-4;
            let error = (timing.displacement.origin - seen.position.origin).length();
            prop_assert!(error < slack, "the displacement is off by {error}");
            let turn = (timing.displacement.rotation.conjugate() * seen.position.rotation).z;
            prop_assert!(f64::from(turn.abs()) < slack, "the rotation is off by {turn}");
        }
    }
}
