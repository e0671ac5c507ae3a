//! Seeded properties over arbitrary inputs, packets and steps.

use interpreter::snapshot::StoredInterpreter;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::harness::*;

const MOVEMENT_KEYS: [C; 6] = [
    C::WALK_FORWARD,
    C::WALK_BACKWARDS,
    C::SIDE_STEP_RIGHT,
    C::SIDE_STEP_LEFT,
    C::TURN_RIGHT,
    C::TURN_LEFT,
];
const OTHER_KEYS: [C; 7] = [
    C::READY,
    C::SITTING,
    C::WAVE,
    C::THRUST_MED,
    C::SWORD_COMBAT,
    C::NON_COMBAT,
    C::HOVER,
];
const CONTACTS: [Contact; 4] = [
    Contact::Ground,
    Contact::Ground,
    Contact::Slope,
    Contact::Air,
];

#[derive(Clone, Debug)]
enum Op {
    Input(Input),
    /// Given the next sequence numbers when it is received.
    Packet(Movement),
    Position(PositionUpdate),
    Step(f32),
    MoveTarget(Location),
    /// A new table, which lacks this motion.
    NewTable(C),
}

fn perform(a: &mut Actor, op: &Op) -> Transform {
    let stored = a.me.sequences();
    match op {
        Op::Input(input) => drop(a.attempt(*input)),
        Op::Packet(movement) => {
            a.receive(Update::Motion(packet(
                stored.movement + 1,
                0,
                movement.clone(),
            )));
        }
        Op::Position(update) => {
            let teleport = stored.teleport + update.teleport;
            let numbers = (stored.position + 1, teleport);
            a.receive(Update::Position(with(*update, |p| {
                (p.sequence, p.teleport) = numbers
            })));
        }
        Op::Step(seconds) => return a.step(*seconds),
        Op::MoveTarget(to) => a.add(TARGET, 0.0, 0.0).location = *to,
        Op::NewTable(missing) => drop(a.set_rig(human_without(*missing))),
    }
    Transform::IDENTITY
}

fn number() -> BoxedStrategy<f32> {
    let odd = select(&[
        0.0,
        1.0,
        1e-30,
        1e6,
        1e20,
        f32::MAX,
        f32::MIN,
        f32::NAN,
        f32::INFINITY,
    ]);
    prop_oneof![8 => -4.0..20.0_f32, 1 => odd].boxed()
}

fn command() -> BoxedStrategy<C> {
    let odd = select(&[
        C::RUN_FORWARD,
        C::RUN_FORWARD,
        C::DEAD,
        C::FALLING,
        C::NONE,
        C(u32::MAX),
    ]);
    prop_oneof![select(&MOVEMENT_KEYS), select(&OTHER_KEYS), odd].boxed()
}

fn location() -> BoxedStrategy<Location> {
    (number(), number()).prop_map(|(x, y)| at(x, y)).boxed()
}

fn params() -> BoxedStrategy<MoveParams> {
    (any::<u32>(), number(), number(), number())
        .prop_map(|(flags, speed, distance, heading)| MoveParams {
            flags: MoveFlags::from_bits_retain(flags),
            speed,
            min_distance: distance,
            desired_heading: heading * 18.0,
            ..plain()
        })
        .boxed()
}

/// What a player's hands, the ground and a well-behaved server do.
fn play() -> BoxedStrategy<Op> {
    let press = |command: C| Op::Input(Input::Press(command.into()));
    let others = select(&[
        Input::HoldRun(true),
        Input::HoldRun(false),
        Input::TakeControl,
        Input::ChargeJump,
        Input::ReleaseJump(0.5),
        Input::StopCompletely,
        Input::Exhaustion,
    ]);
    let orders = vec![
        running().into(),
        with(idle(), |s| s.style = C::SWORD_COMBAT).into(),
        order(MovementKind::TurnToHeading {
            params: ending_on(90.0),
        }),
    ];
    prop_oneof![
        12 => select(&MOVEMENT_KEYS).prop_map(press),
        12 => select(&MOVEMENT_KEYS).prop_map(|key| Op::Input(Input::Release(key))),
        6 => select(&OTHER_KEYS).prop_map(press),
        8 => others.prop_map(Op::Input),
        4 => select(&CONTACTS).prop_map(|contact| Op::Input(Input::Contact(contact))),
        6 => (0.0..0.2_f32).prop_map(Op::Step),
        2 => select(orders).prop_map(Op::Packet),
        1 => select(&[C::NONE, C::TURN_RIGHT, C::RUN_FORWARD]).prop_map(Op::NewTable),
    ]
    .boxed()
}

fn any_input() -> BoxedStrategy<Input> {
    let kinds: &[fn(Motion) -> Input] = &[
        Input::Start,
        Input::Stop,
        Input::StartInterpreted,
        Input::StopInterpreted,
    ];
    let goals = select(&[Goal::Object(TARGET), Goal::Facing(TARGET), Goal::Heading]);
    let news = select(&[
        Input::StickTo(TARGET),
        Input::TargetLost(TARGET),
        Input::Teleport,
        Input::LeaveWorld,
        Input::EnterWorld(Contact::Ground),
        Input::SetLocal(true),
        Input::SetLocal(false),
        Input::SetPhysics(PhysicsState::GRAVITY),
        Input::SetPhysics(PhysicsState::HIDDEN),
    ]);
    prop_oneof![
        4 => (select(kinds), command(), number(), any::<u32>()).prop_map(|(kind, c, speed, flags)| {
            kind(with(motion(c, speed), |m| m.flags = MoveFlags::from_bits_retain(flags)))
        }),
        3 => (prop_oneof![goals, location().prop_map(Goal::Position)], params())
            .prop_map(|(goal, params)| Input::Move(goal, params)),
        3 => news,
        1 => number().prop_map(Input::Jump),
        1 => (number(), number()).prop_map(|(load, rate)| {
            Input::SetAbilities(Abilities::from_skills(1, 300, load / 8.0).with_run_rate(rate))
        }),
        1 => (location(), location()).prop_map(|(location, speed)| {
            Input::TargetReport { target: TARGET, location, velocity: speed.origin }
        }),
    ]
    .boxed()
}

fn any_movement() -> BoxedStrategy<Movement> {
    let slot = || (command(), number());
    let state = (
        command(),
        slot(),
        slot(),
        slot(),
        vec((command(), 0..8_u16), 0..3),
        any::<[bool; 2]>(),
    )
        .prop_map(
            |(style, ahead, sidestep, turn, actions, [long_jump, sticks])| {
                let mut state = listing(&actions);
                state.motion = with(forward(ahead.0, ahead.1), |s| {
                    (
                        s.style,
                        (s.sidestep, s.sidestep_speed),
                        (s.turn, s.turn_speed),
                    ) = (style, sidestep, turn);
                });
                (state.long_jump, state.sticky) = (long_jump, sticks.then_some(TARGET));
                state.into()
            },
        );
    let travel = (location(), params(), number()).prop_map(|(fallback, params, run_rate)| {
        order(MovementKind::MoveToObject {
            target: TARGET,
            fallback,
            params,
            run_rate,
        })
    });
    prop_oneof![state, travel].boxed()
}

fn anything() -> impl Strategy<Value = Op> {
    let position = (location(), number(), 0..4_u16).prop_map(|(to, heading, roll)| {
        let position = facing(to.origin.x, to.origin.y, heading * 18.0);
        Op::Position(with(whereabouts(0, position), |p| p.teleport = roll / 3))
    });
    prop_oneof![
        3 => play(),
        4 => any_input().prop_map(Op::Input),
        2 => any_movement().prop_map(Op::Packet),
        1 => position,
        1 => location().prop_map(Op::MoveTarget),
        5 => select(&[0.0, TICK, TICK, TICK, 0.2, 2.0]).prop_map(Op::Step),
    ]
}

/// Everything that a host can read, as text, in which a NaN or an infinity shows.
fn readings(a: &Actor) -> String {
    let (me, playback) = (&a.me, a.me.sequencer());
    let state = (
        me.state(),
        me.actions(),
        a.outgoing(),
        me.run_rate(),
        me.move_status(),
    );
    format!(
        "{:?}",
        (state, playback.frame(), playback.pending(), &a.log.events)
    )
}

/// What `SendState` watches.
fn to_send(a: &Actor) -> impl PartialEq + use<> {
    let sent = a.outgoing();
    (
        sent.state,
        sent.actions,
        sent.long_jump,
        a.me.is_autonomous(),
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_history_stays_finite_and_a_clone_or_a_snapshot_continues_exactly(
        spawn in select(vec![Spawn::creature(), Spawn::player(), Spawn::object()]),
        scale in number(),
        relays: bool,
        ops in vec(anything(), 60),
        fork in 30..60_usize,
    ) {
        let mut a = Actor::new(human(), with(spawn, |s| s.scale = scale));
        a.stage.relays = relays;
        a.add(TARGET, 3.0, 4.0);
        let mut twins = Vec::new();
        for (index, op) in ops.iter().enumerate() {
            if index == fork {
                let restored = <StoredInterpreter>::of(&a.me).restore(a.me.sequencer().rig());
                twins = vec![a.clone(), with(a.clone(), |a| a.me = restored.unwrap())];
            }
            let (offset, seen) = (perform(&mut a, op), readings(&a));
            prop_assert!(offset.is_finite() && !seen.contains("NaN") && !seen.contains("inf"), "{seen}");
            prop_assert!(a.me.stuck_to().is_none() || !a.is_moving_to());
            prop_assert!(a.actions().len() <= a.pending().len());
            for twin in &mut twins {
                prop_assert_eq!((perform(twin, op), readings(twin)), (offset, seen.clone()));
            }
        }
    }

    #[test]
    fn the_plain_step_gives_what_the_two_phases_give(ops in vec(play(), 30)) {
        let mut a = Actor::new(human(), with(Spawn::player(), |s| s.scale = 1.5));
        for op in &ops {
            perform(&mut a, op);
            let (mut plain, mut position) = (a.clone(), a.stage.position);
            if plain.call(|me, _, log| (me.try_plain_step(0.1, &mut position, log), Demands::default())) {
                plain.stage.position = position;
                a.step(0.1);
                prop_assert_eq!(readings(&plain), readings(&a));
            }
        }
    }

    #[test]
    fn k6_no_order_of_keys_leaves_one_stuck_or_a_change_unsent(ops in vec(play(), 80)) {
        let (mut a, mut down, mut posed) = (player(), Vec::new(), false);
        let releases = MOVEMENT_KEYS.map(|key| Op::Input(Input::Release(key)));
        for op in ops.iter().chain(&releases) {
            let before = to_send(&a);
            perform(&mut a, op);
            let Op::Input(input) = *op else { continue };
            match input {
                Input::Press(key) => down.push(key.command),
                Input::Release(command) => down.retain(|&key| key != command),
                _ => {}
            }
            // These flush, or take control, and neither is announced (B45).
            if !matches!(input, Input::Contact(_) | Input::ReleaseJump(_) | Input::TakeControl) && a.me.controls().has_control() {
                prop_assert!(a.saw(Event::SendState) || to_send(&a) == before, "{op:?}");
            }
            // A release under a posture or under the server's control leaves the raw state (K6, K7).
            posed |= matches!(input, Input::Press(key) if key.command.is_substate() && !MOVEMENT_KEYS.contains(&key.command));
            let raw = a.raw().motion;
            for slot in [raw.forward, raw.sidestep, raw.turn] {
                let stuck = MOVEMENT_KEYS.contains(&slot) && !down.contains(&slot);
                prop_assert!(!stuck || posed || !a.me.controls().has_control(), "{slot} after {op:?}");
            }
        }
        if a.me.controls().has_control() && !posed {
            let gaits = [C::WALK_FORWARD, C::RUN_FORWARD, C::SIDE_STEP_RIGHT, C::TURN_RIGHT];
            prop_assert!(!gaits.contains(&a.land().playing()), "{}", a.playing());
            prop_assert_eq!(a.me.sequencer().modifiers().len(), 0);
        }
    }
}
