//! Input that would hang or poison the retail client (the hazard tables, M29).

use MotionError::*;

use crate::harness::*;

const BAD: [f32; 3] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];

/// The parameters with each number in turn replaced.
fn bad_params(bad: f32) -> [MoveParams; 6] {
    let fields: [fn(&mut MoveParams) -> &mut f32; 6] = [
        |p| &mut p.distance_to_object,
        |p| &mut p.min_distance,
        |p| &mut p.fail_distance,
        |p| &mut p.speed,
        |p| &mut p.walk_run_threshold,
        |p| &mut p.desired_heading,
    ];
    fields.map(|field| with(plain(), |p| *field(p) = bad))
}

fn bad_movements(bad: f32) -> Vec<Movement> {
    use MovementKind::*;
    let (target, good) = (TARGET, plain());
    let travels = |to, params, run_rate| {
        let object = MoveToObject {
            target,
            fallback: to,
            params,
            run_rate,
        };
        [
            object,
            MoveToPosition {
                target: to,
                params,
                run_rate,
            },
        ]
    };
    let mut kinds = vec![
        State(with(listing(&[]), |s| s.motion.forward_speed = bad)),
        State(with(listing(&[]), |s| s.motion.sidestep_speed = bad)),
        State(with(listing(&[]), |s| s.motion.turn_speed = bad)),
        State(with(listing(&[(C::WAVE, 1), (C::WAVE, 2)]), |s| {
            s.actions[1].speed = bad
        })),
        TurnToObject {
            target,
            fallback_heading: bad,
            params: good,
        },
    ];
    kinds.extend(travels(at(bad, 0.0), good, 1.0));
    kinds.extend(travels(at(0.0, 0.0), good, bad));
    for params in bad_params(bad) {
        kinds.extend(travels(at(0.0, 0.0), params, 1.0));
        kinds.push(TurnToObject {
            target,
            fallback_heading: 0.0,
            params,
        });
        kinds.push(TurnToHeading { params });
    }
    kinds.into_iter().map(order).collect()
}

fn bad_updates(bad: f32) -> Vec<Update> {
    let (here, skew) = (facing(1.0, 0.0, 0.0), Vec3::new(0.0, 0.0, bad));
    let vector = |velocity, spin| Update::Vector {
        instance: 0,
        sequence: 1,
        velocity,
        spin,
    };
    let mut updates = vec![vector(skew, Vec3::ZERO), vector(Vec3::ZERO, skew)];
    let described =
        |change: &dyn Fn(&mut Description)| Box::new(with(Description::default(), change));
    let mut descriptions = vec![
        described(&|d| d.scale = bad),
        described(&|d| d.velocity = skew),
        described(&|d| d.spin = skew),
    ];
    for position in [
        with(here, |p| p.origin = skew),
        with(here, |p| p.rotation.x = bad),
    ] {
        updates.push(Update::Position(whereabouts(1, position)));
        updates.push(Update::PositionAndMotion(
            whereabouts(1, position),
            packet(1, 1, running()),
        ));
        descriptions.push(described(&|d| d.position = Some(position)));
    }
    for movement in bad_movements(bad) {
        descriptions.push(described(&|d| d.movement = Some(movement.clone())));
        updates.push(Update::Motion(packet(1, 1, movement.clone())));
        updates.push(Update::PositionAndMotion(
            whereabouts(1, here),
            packet(1, 1, movement),
        ));
    }
    let both = |d: Box<Description>| [Update::Create(d.clone()), Update::Recreate(d)];
    updates.extend(descriptions.into_iter().flat_map(both));
    updates
}

#[test]
fn a_message_with_a_number_that_is_not_finite_is_dropped_before_the_gate() {
    let mut a = creature();
    for update in BAD.into_iter().flat_map(bad_updates) {
        let receipt = a.receive(update.clone());
        assert_eq!(
            receipt,
            Receipt::Dropped(DropReason::NotFinite),
            "{update:?}"
        );
        assert_eq!(
            (a.me.sequences(), a.state()),
            (Sequences::default(), idle())
        );
    }
    for movement in BAD.into_iter().flat_map(bad_movements) {
        assert_eq!(
            a.call(|me, stage, log| me.obey(&movement, stage, log)),
            Err(InvalidNumber)
        );
    }
    assert!(bad_updates(1.0).iter().all(Update::is_finite));
}

#[test]
fn m29_an_input_with_a_number_that_is_not_finite_changes_nothing() {
    let mut a = player();
    a.turn_to(90.0);
    for bad in BAD {
        let report = |location, velocity| Input::TargetReport {
            target: TARGET,
            location,
            velocity,
        };
        let mut inputs = vec![
            Input::Move(Goal::Position(at(bad, 0.0)), plain()),
            Input::Jump(bad),
            Input::ReleaseJump(bad),
            Input::SetAbilities(Abilities::default().with_run_rate(bad)),
            Input::SetAbilities(with(Abilities::default(), |me| me.load = bad)),
            report(at(0.0, bad), Vec3::ZERO),
            report(at(0.0, 0.0), Vec3::new(bad, 0.0, 0.0)),
        ];
        for goal in [Goal::Heading, Goal::Position(at(0.0, 0.0))] {
            inputs.extend(bad_params(bad).map(|params| Input::Move(goal, params)));
        }
        for input in inputs {
            assert_eq!(a.attempt(input), Err(InvalidNumber), "{input:?}");
            assert!(a.log.is_quiet());
        }
        for start in [Input::Start, Input::StartInterpreted] {
            assert_eq!(
                a.attempt(start(motion(C::WALK_FORWARD, bad))),
                Err(TableRefused)
            );
            assert!(a.log.is_quiet());
        }
        assert_eq!(
            creature()
                .start(C::CROUCH)
                .stop(motion(C::CROUCH, bad))
                .state(),
            idle()
        );
    }
    assert!(a.is_moving_to());
}

#[test]
fn a_step_that_is_negative_or_not_finite_is_refused() {
    let mut a = creature();
    for seconds in BAD.into_iter().chain([-TICK]) {
        assert_eq!(
            a.call(|me, stage, log| (me.begin_step(seconds, stage, log), Demands::default())),
            Err(InvalidNumber)
        );
    }
    assert_eq!(
        (a.step(0.0), a.me.sequencer().frame()),
        (Transform::IDENTITY, 0.0)
    );
}

#[test]
fn a_spawn_does_without_a_number_that_is_not_finite() {
    let changes: [fn(&mut Spawn); 3] = [
        |s| s.scale = f32::NAN,
        |s| s.abilities.load = f32::NAN,
        |s| s.movement = Some(forward(C::RUN_FORWARD, f32::NAN).into()),
    ];
    assert!(Spawn::creature().is_finite());
    for spawn in changes.map(|change| with(Spawn::creature(), change)) {
        assert!(!spawn.is_finite());
        let me = Actor::new(human(), spawn).me;
        assert_eq!(
            (me.scale(), me.abilities(), *me.state()),
            (1.0, Abilities::default(), idle())
        );
    }
}

#[test]
fn a_neighbour_without_a_real_position_counts_as_unknown() {
    let mut a = creature();
    a.add(TARGET, f32::NAN, 0.0);
    let chase = a.attempt(Input::Move(Goal::Object(TARGET), plain()));
    assert_eq!(
        (chase, a.is_moving_to()),
        (Err(MotionError::TargetNotFound), false)
    );
}

#[test]
fn packets_that_outrun_playback_are_flushed_before_the_next_request_is_queued() {
    let mut a = creature();
    for _ in 0..1023 {
        a.me.apply(
            Input::StartInterpreted(C::WAVE.into()),
            &EmptyScene,
            &mut (),
        )
        .0
        .unwrap();
    }
    a.obey(listing(&[(C::THRUST_MED, 1)]));
    assert_eq!(a.count(Event::Hazard(sequencer::Hazard::Backlog)), 1);
    assert_eq!(a.count(done(C::WAVE, false)), 1023);
    assert_eq!(a.actions(), [C::THRUST_MED]);
}

#[test]
fn the_raw_list_keeps_the_newest_31_actions() {
    let mut a = creature();
    for stamp in 1..=33 {
        a.start(with(Motion::new(C::WAVE), |m| {
            m.stamp = stamp;
            m.flags -= MoveFlags::MODIFY_INTERPRETED_STATE;
        }));
    }
    assert!(
        a.outgoing()
            .actions
            .iter()
            .map(|action| action.stamp)
            .eq(3..=33)
    );
}

#[test]
fn a_speed_that_overflows_is_refused_by_the_table_and_stays_finite() {
    let sidestep = Input::Start(motion(C::SIDE_STEP_LEFT, f32::MAX));
    assert_eq!(creature().attempt(sidestep), Err(TableRefused));
    assert_eq!(
        creature().lift().apply(sidestep).state().sidestep_speed,
        f32::MIN
    );
    let run = motion(C::WALK_FORWARD, f32::MAX).with_hold(HoldKey::Run);
    let mut a = player();
    assert_eq!(a.lift().start(run).state().forward_speed, f32::MAX);
    assert_eq!(a.land().refusals(), [(C::RUN_FORWARD, TableRefused)]);
}

#[test]
fn an_index_past_the_catalogue_is_refused_and_the_rest_applies() {
    let unknown = C(0x0999);
    let state = with(listing(&[(unknown, 1), (C::WAVE, 2)]), |s| {
        (s.motion.forward, s.motion.sidestep) = (C::WALK_FORWARD, unknown);
    });
    let mut a = creature();
    assert_eq!(a.obey(state).refusals(), [(unknown, TableRefused); 2]);
    assert_eq!((a.playing(), a.actions()), (C::WALK_FORWARD, vec![C::WAVE]));
}

#[test]
fn i50_a_zero_vector_is_never_scaled() {
    assert_eq!(idle().takeoff_velocity(-1.0), Vec3::ZERO);
}

#[test]
fn i33_a_launch_that_is_not_finite_is_left_out() {
    let mut a = Actor::new(human(), Spawn::player());
    a.obey(forward(C::RUN_FORWARD, f32::MAX))
        .apply(Input::Jump(1.0));
    assert_eq!((a.launch(), a.playing()), (None, C::FALLING));
    assert!(a.saw(Event::Jumped {
        extent: 1.0,
        velocity: Vec3::ZERO,
        stamina: 6
    }));
}

#[test]
fn a_rotation_is_normalised_and_a_zero_one_keeps_the_objects_own() {
    for (w, z, heading) in [(3.0, -3.0, 90.0), (0.0, 0.0, 30.0)] {
        let position = with(facing(1.0, 0.0, 0.0), |p| {
            p.rotation = Quat::new(w, 0.0, 0.0, z)
        });
        let mut a = creature();
        a.reach(0.0, 0.0, 30.0);
        a.receive(Update::Position(with(whereabouts(1, position), |p| {
            p.teleport = 1
        })));
        assert_near(
            a.placed().unwrap().rotation.z,
            Quat::from_heading(heading).z,
        );
    }
}

#[test]
fn a_distance_that_overflows_f32_leaves_playbacks_offset() {
    let (mut a, far) = (creature(), facing(3e38, 0.0, 0.0));
    a.reach(-3e38, 0.0, 0.0)
        .receive(Update::Position(whereabouts(1, far)));
    assert_eq!((a.step(TICK), a.placed()), (Transform::IDENTITY, Some(far)));
}

#[test]
fn a_scale_that_overflows_the_offset_only_turns_the_object() {
    let mut a = Actor::new(human(), with(Spawn::creature(), |s| s.scale = f32::MAX));
    let offset = a
        .obey(with(running(), |s| s.turn = C::TURN_RIGHT))
        .step(0.5);
    assert!(offset.origin == Vec3::ZERO && a.heading() > 0.0);
    let (edge, further) = (facing(0.0, 3e38, 0.0), Vec3::new(0.0, 3e38, 0.0));
    assert_eq!(edge.moved(further.into()), edge);
}
