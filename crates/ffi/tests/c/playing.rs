//! Each flat form does what its Rust form does. The conformance script covers the rest.

use acmotion::wire::{Message, Report};
use acmotion::{MotionCommand as M, *};
use acmotion_ffi::*;

use crate::host::*;

/// A world behind the C interface and a Rust one, which are given the same things.
struct Twins {
    host: Host,
    world: World,
    events: Events,
}

impl Twins {
    fn new() -> Self {
        let (host, mut other) = (Host::new(), human());
        other.position.origin.x = 9.0;
        ok(c!(acm_world_spawn(host.world, 2, &other)));
        let dat = Dat::open(PORTAL.to_str().unwrap()).unwrap();
        let mut library = Library::new();
        let body = library.load(&dat, Some(TableId(TABLE)), Some(SetupId(SETUP)));
        body.unwrap();
        let mut world = World::new(library);
        world.restore(&host.snapshot()).unwrap();
        let events = Events::new();
        Self {
            host,
            world,
            events,
        }
    }

    #[track_caller]
    fn step_and_compare(&mut self, what: impl std::fmt::Debug) {
        ok(c!(acm_world_step(self.host.world, 0.2)));
        self.world.step(0.2, &mut self.events).unwrap();
        assert!(self.host.snapshot() == self.world.snapshot(), "{what:?}");
    }
}

#[test]
fn every_kind_of_input() {
    use AcmInputKind as K;
    let (walk, other) = (M::WALK_FORWARD, ObjectId(2));
    let params = MoveParams {
        speed: 1.5,
        desired_heading: 200.0,
        ..MoveParams::default()
    };
    let motion = Motion::new(walk).with_speed(1.5).with_hold(HoldKey::Run);
    let location = Location {
        cell: 0,
        origin: Vec3::new(-4.0, 2.0, 0.0),
    };
    let key = Key {
        command: walk,
        hold: HoldKey::Run,
    };
    let run_rate = one(|out, _| c!(acm_run_rate(300, 0.5, out)));
    let abilities = Abilities::from_skills(300, 150, 0.5);
    let mut twins = Twins::new();
    for (kind, value, theirs) in [
        (K::SetAbilities, 0, Input::SetAbilities(abilities)),
        (K::Start, 0, Input::Start(motion)),
        (K::Exhaustion, 0, Input::Exhaustion),
        (K::Stop, 0, Input::Stop(motion)),
        (K::StartInterpreted, 0, Input::StartInterpreted(motion)),
        (K::StopInterpreted, 0, Input::StopInterpreted(motion)),
        (K::MoveToObject, 0, Input::Move(Goal::Object(other), params)),
        (
            K::MoveToPosition,
            0,
            Input::Move(Goal::Position(location), params),
        ),
        (K::TurnToObject, 0, Input::Move(Goal::Facing(other), params)),
        (K::TurnToHeading, 0, Input::Move(Goal::Heading, params)),
        (K::StopCompletely, 0, Input::StopCompletely),
        (K::StickTo, 0, Input::StickTo(other)),
        (K::Press, 0, Input::Press(key)),
        (K::HoldRun, 1, Input::HoldRun(true)),
        (K::TakeControl, 0, Input::TakeControl),
        (K::Release, 0, Input::Release(walk)),
        (K::ChargeJump, 0, Input::ChargeJump),
        (K::ReleaseJump, 0, Input::ReleaseJump(0.5)),
        (K::Jump, 0, Input::Jump(0.5)),
        (K::Contact, 1, Input::Contact(Contact::Slope)),
        (K::LeaveWorld, 0, Input::LeaveWorld),
        (K::EnterWorld, 0, Input::EnterWorld(Contact::Ground)),
        (K::Teleport, 0, Input::Teleport),
        (
            K::SetPhysics,
            0x4000,
            Input::SetPhysics(PhysicsState::HIDDEN),
        ),
        (K::SetLocal, 0, Input::SetLocal(false)),
    ] {
        let status = twins.host.apply(AcmInput {
            value,
            hold: AcmHoldKey::Run as u32,
            target: other.0,
            extent: 0.5,
            location: location.into(),
            params: params.into(),
            abilities: AcmAbilities {
                run_rate,
                jump_skill: 150,
                load: 0.5,
                pk_timer: 0,
            },
            ..input(kind, walk)
        });
        let (id, events) = (ObjectId(PLAYER), &mut twins.events);
        let refusal = twins.world.apply(id, theirs, events).err();
        assert_eq!(status as u32, refusal.map_or(0, MotionError::code));
        twins.step_and_compare(kind);
    }
}

#[test]
fn every_kind_of_movement() {
    use {AcmMovementKind as K, MovementKind as Theirs};
    let (target, params, run_rate) = (ObjectId(PLAYER), MoveParams::default(), 2.0);
    let (fallback, fallback_heading) = (Location::default(), 75.0);
    let cheer = AcmAction {
        command: M::CHEER.0,
        speed: 2.0,
        stamp: 3,
        autonomous: 0,
    };
    let state = ServerState {
        actions: vec![Action {
            command: M::CHEER,
            speed: 2.0,
            stamp: 3,
            autonomous: false,
        }],
        sticky: Some(target),
        ..ServerState::default()
    };
    let mut twins = Twins::new();
    #[rustfmt::skip]
    let cases = [
        (K::State, Theirs::State(state)),
        (K::MoveToObject, Theirs::MoveToObject { target, fallback, params, run_rate }),
        (K::MoveToPosition, Theirs::MoveToPosition { target: fallback, params, run_rate }),
        (K::TurnToObject, Theirs::TurnToObject { target, fallback_heading, params }),
        (K::TurnToHeading, Theirs::TurnToHeading { params }),
    ];
    for (ours, kind) in cases {
        let flat = AcmMovement {
            kind: ours as u32,
            style: M::HAND_COMBAT.0,
            actions: &cheer,
            action_count: 1,
            target: target.0,
            heading: fallback_heading,
            run_rate,
            ..movement()
        };
        ok(c!(acm_world_obey(twins.host.world, 2, &flat)));
        let (style, events) = (M::HAND_COMBAT, &mut twins.events);
        let theirs = Movement { style, kind };
        twins.world.obey(ObjectId(2), &theirs, events).unwrap();
        twins.step_and_compare(ours);
    }
}

#[test]
fn every_kind_of_update_about_motion() {
    use AcmUpdateKind as K;
    let (mut twins, id) = (Twins::new(), ObjectId(3));
    let (velocity, spin) = (Vec3::new(0.0, 1.0, 2.0), Vec3::new(0.0, 0.0, 3.0));
    let (instance, state) = (9, PhysicsState::from_bits_retain(0x408));
    let position = Position {
        origin: Vec3::new(1.0, 2.0, 0.0),
        ..Position::default()
    };
    let kinds = [
        K::Create,
        K::Motion,
        K::Position,
        K::PositionAndMotion,
        K::Vector,
    ];
    let kinds = [&kinds[..], &[K::State, K::Recreate, K::Delete, K::Player]].concat();
    for (kind, base) in kinds.into_iter().zip((0..).step_by(10)) {
        #[rustfmt::skip]
        let sequences = Sequences {
            position: base + 1, movement: base + 2, state: base + 3, vector: base + 4,
            teleport: base + 5, control: base + 6, force: base + 7, instance,
        };
        #[rustfmt::skip]
        let (motion, placing, description) = (
            MotionUpdate {
                instance, sequence: base + 2, control: base + 6, autonomous: true,
                movement: MotionState::default().into(),
            },
            PositionUpdate {
                instance, sequence: base + 1, teleport: base + 5, force: base + 7,
                position, contact: true, placement: 1,
            },
            Box::new(Description {
                table: Some(TableId(TABLE)), setup: Some(SetupId(SETUP)), creature: true, state,
                movement: Some(MotionState::default().into()), autonomous: true, placement: 1,
                position: Some(position), parent: None, location: 1, scale: 2.0, velocity, spin, sequences,
                ..Description::default()
            }),
        );
        #[rustfmt::skip]
        let theirs = match kind {
            K::Motion => Update::Motion(motion),
            K::Position => Update::Position(placing),
            K::PositionAndMotion => Update::PositionAndMotion(placing, motion),
            K::Vector => Update::Vector { instance, sequence: base + 4, velocity, spin },
            K::State => Update::State { instance, sequence: base + 3, state },
            K::Create => Update::Create(description),
            K::Recreate => Update::Recreate(description),
            K::Delete => Update::Delete { instance },
            K::Player => Update::Player,
            _ => unreachable!("the conformance scripts give the other kinds"),
        };
        let (standing, there) = (movement(), position.into());
        #[rustfmt::skip]
        let flat = AcmUpdate {
            sequences: sequences.into(), movement: &standing, position: &there, autonomous: 1,
            grounded: 1, placement: 1, physics: state.bits(), velocity: velocity.into(),
            spin: spin.into(), table: TABLE, setup: SETUP, creature: 1, scale: 2.0, ..update(kind)
        };
        let receipt = one(|out, _| c!(acm_world_receive(twins.host.world, id.0, &flat, out)));
        assert_eq!(receipt, AcmReceipt::Applied, "{kind:?}");
        twins.world.receive(id, &theirs, &mut twins.events);
        twins.step_and_compare(kind);
    }
    let thrown = twins.host.events(999).into_iter().find(|e| e.spin.z == 3.0);
    let thrown = thrown.map(|event| (event.kind, event.velocity, event.value));
    assert_eq!(
        thrown,
        Some((AcmEventKind::SetVelocity, velocity.into(), 1))
    );
}

#[test]
fn events_come_in_order_across_batches_and_later_calls() {
    let host = Host::new();
    let spawn = |id| ok(c!(acm_world_spawn(host.world, id, &human())));
    let take = |room| Vec::from_iter(host.events(room).iter().map(|event| event.id));
    (2..5).for_each(spawn);
    assert_eq!(take(2), [2, 3]);
    spawn(5);
    assert_eq!(take(2), [4, 5]);
    assert!(take(2).is_empty());
}

#[test]
fn a_batch_of_poses_is_packed_in_the_order_of_its_ids() {
    let twins = Twins::new();
    let (world, ids, mut counts) = (twins.host.world, [2, PLAYER], [0; 2]);
    for own_axes in [0, 1] {
        let (how, first, each) = (
            AcmPosing {
                own_axes,
                ..posing()
            },
            ids.as_ptr(),
            counts.as_mut_ptr(),
        );
        let parts = list(|out, room, n| {
            c!(acm_world_transforms(
                world, &how, first, 2, each, out, room, n
            ))
        });
        let (other, player) = parts.split_at(counts[0] as usize);
        assert_eq!(player.len(), counts[1] as usize);
        let apart = other[0].origin.x - player[0].origin.x;
        assert_eq!(apart.round(), [9.0, 0.0][own_axes as usize]);
    }
}

#[test]
fn an_object_out_of_range_is_drawn_still_however_far_ahead() {
    let host = Host::new();
    let (world, walk) = (host.world, input(AcmInputKind::Start, M::WALK_FORWARD));
    ok(c!(acm_world_spawn(world, 2, &human())));
    ok(c!(acm_world_apply(world, 2, &walk)));
    for (y, moves) in [(9.0, true), (99.0, false)] {
        let mut position = human().position;
        position.origin.y = y;
        ok(c!(acm_world_place(world, 2, &position)));
        ok(c!(acm_world_step(world, 1.0)));
        let drawn = |ahead| {
            let (how, offset) = (
                AcmPosing {
                    ahead,
                    smooth: 1,
                    move_ahead: 1,
                    ..posing()
                },
                one(|out, _| c!(acm_world_offset_ahead(world, 2, ahead, out))),
            );
            let parts = list(|out, room, n| {
                c!(acm_world_matrices(world, &how, &2, 1, &mut 0, out, room, n))
            });
            (parts, offset.origin.y)
        };
        let (now, later) = (drawn(0.0), drawn(0.1));
        assert_eq!((now.0 != later.0, now.1 != later.1), (moves, moves));
    }
}

#[test]
fn a_refusal_has_retails_code_and_an_explanation_that_survives_a_short_buffer() {
    let host = Host::new();
    ok(host.apply(input(AcmInputKind::Start, M::SWORD_COMBAT)));
    ok(c!(acm_world_set_explaining(host.world, 1)));
    let status = host.apply(input(AcmInputKind::Start, M::SITTING));
    fails(status, AcmStatus::SitInCombat, "cannot sit in combat");
    let take =
        || text(|out, room, n| c!(acm_world_drain_explanations(host.world, 1, out, room, n)));
    assert!(take().contains("start Sitting, from a request: refused (I19)"));
    assert_eq!(take(), "");
}

#[test]
fn a_jump_is_encoded_from_its_event() {
    let host = Host::new();
    ok(host.apply(AcmInput {
        extent: 0.75,
        ..input(AcmInputKind::Jump, M::NONE)
    }));
    let mut events = host.events(16).into_iter();
    let jumped = events.find(|e| e.kind == AcmEventKind::Jumped).unwrap();
    let report = AcmReport {
        kind: AcmReportKind::Jump as u32,
        sequence: 12,
        extent: jumped.amount,
        velocity: jumped.velocity,
        ..one(|out, size| c!(acm_report_init(out, size)))
    };
    let bytes = list(|out, room, n| {
        c!(acm_world_encode_report(
            host.world, PLAYER, &report, out, room, n
        ))
    });
    let Ok(Some(Message::Client(sent))) = Message::decode(&bytes, Numbering::Final) else {
        panic!("not a client's message");
    };
    assert_eq!(sent.sequence, 12);
    assert!(
        matches!(sent.report, Report::Jump(jump) if jump.extent == 0.75 && jump.velocity.z > 1.0)
    );
}
