//! A caller's mistakes are errors with a message, and change nothing.

use std::ptr::{null, null_mut};

use acmotion::MotionCommand as M;
use acmotion_ffi::AcmStatus::{BadArgument, BadData, BadNumber, BadPointer, ShortBuffer};
use acmotion_ffi::*;

use crate::host::*;

/// Makes each call, and expects the status, a message with the words, and an unchanged world.
macro_rules! each_fails {
    ($host:ident, $status:expr, $words:literal: $($call:expr),+ $(,)?) => {
        let before = $host.snapshot();
        $(
            assert_eq!(c!($call), $status, "{}", stringify!($call));
            assert!(message().contains($words), "{}: {}", stringify!($call), message());
            assert_eq!($host.snapshot(), before, "{}", stringify!($call));
        )+
    };
}

fn route() -> AcmRoute {
    AcmRoute {
        table: TABLE,
        style: M::NON_COMBAT.0,
        motion: M::WAVE.0,
        ..one(|out, size| c!(acm_route_init(out, size)))
    }
}

#[test]
fn null_pointers() {
    let host = Host::new();
    let mut counts = [0; 2];
    let (world, count) = (host.world, counts.as_mut_ptr());
    let delete = [0x47, 0xF7, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0];
    let mut receipt = AcmReceipt::Applied;
    each_fails!(host, BadPointer, "is null":
        acm_world_step(null_mut(), 0.1),
        acm_world_snapshot(null(), null_mut(), 0, count),
        acm_world_new(null(), &mut null_mut()),
        acm_world_new(&settings(), null_mut()),
        acm_dat_open(null(), &mut null_mut()),
        acm_dat_from_bytes(null(), 1, &mut null_mut()),
        acm_world_load(world, null(), TABLE, SETUP),
        acm_world_add_record(world, null(), 4),
        acm_world_spawn(world, 2, null()),
        acm_world_place(world, PLAYER, null()),
        acm_world_apply(world, PLAYER, null()),
        acm_world_obey(world, PLAYER, null()),
        acm_world_obey(world, PLAYER, &AcmMovement { action_count: 1, ..movement() }),
        acm_world_receive(world, PLAYER, &update(AcmUpdateKind::Motion), &mut receipt),
        acm_world_receive(world, PLAYER, &update(AcmUpdateKind::Position), &mut receipt),
        acm_world_receive(world, 2, &update(AcmUpdateKind::Create), null_mut()),
        acm_world_receive_bytes(world, delete.as_ptr(), delete.len(), null_mut()),
        acm_world_object(world, PLAYER, null_mut(), size_of::<AcmObject>()),
        acm_world_drain_events(world, null_mut(), size_of::<AcmEvent>(), 1, count),
        acm_world_transforms(world, &posing(), &PLAYER, 1, null_mut(), null_mut(), 0, count),
        acm_world_matrices(world, &posing(), null(), 1, &mut 0, null_mut(), 0, count),
        acm_world_time(world, null(), &mut AcmTiming::default(), size_of::<AcmTiming>()),
        acm_world_status_text(world, PLAYER, null_mut(), 0, null_mut()),
        acm_world_restore(world, null(), 9),
        acm_command_parse(0, null(), &mut 0),
    );
    each_fails!(host, BadPointer, "misaligned": acm_world_needed_records(world, null_mut(), 0, count.byte_add(1)));
    c!(acm_world_free(null_mut()));
    c!(acm_dat_free(null_mut()));
}

#[test]
fn removed_objects() {
    let host = Host::new();
    let (world, here) = (host.world, human().position);
    let mut object = host.object(PLAYER);
    ok(c!(acm_world_remove(world, PLAYER)));
    each_fails!(host, AcmStatus::UnknownObject, "object":
        acm_world_remove(world, PLAYER),
        acm_world_place(world, PLAYER, &here),
        acm_world_set_body(world, PLAYER, TABLE, SETUP),
        acm_world_apply(world, PLAYER, &input(AcmInputKind::Start, M::WAVE)),
        acm_world_obey(world, PLAYER, &movement()),
        acm_world_object(world, PLAYER, &mut object, size_of::<AcmObject>()),
        acm_world_transforms(world, &posing(), &PLAYER, 1, &mut 0, null_mut(), 0, &mut 0),
        acm_world_status_text(world, PLAYER, null_mut(), 0, &mut 0),
    );
}

#[test]
fn bad_enums_sizes_and_counts() {
    let host = Host::new();
    let (world, wave) = (host.world, input(AcmInputKind::Start, M::WAVE));
    let contact = input(AcmInputKind::Contact, M::NONE);
    let create = update(AcmUpdateKind::Create);
    each_fails!(host, BadArgument, "99 is no Acm":
        acm_world_new(&AcmSettings { numbering: 99, ..settings() }, &mut null_mut()),
        acm_world_spawn(world, PLAYER, &AcmSpawn { contact: 99, ..human() }),
        acm_world_apply(world, PLAYER, &AcmInput { kind: 99, ..wave }),
        acm_world_apply(world, PLAYER, &AcmInput { hold: 99, ..wave }),
        acm_world_apply(world, PLAYER, &AcmInput { value: 99, ..contact }),
        acm_world_obey(world, PLAYER, &AcmMovement { kind: 99, ..movement() }),
        acm_world_receive(world, 2, &AcmUpdate { kind: 99, ..create }, &mut AcmReceipt::Echo),
    );
    each_fails!(host, BadArgument, "in this release, not 8":
        acm_world_apply(world, PLAYER, &AcmInput { size: 8, ..wave }),
        acm_world_info(world, &mut AcmWorldInfo::default(), 8),
        acm_world_time(world, &AcmRoute { size: 8, ..route() }, &mut AcmTiming::default(), size_of::<AcmTiming>()),
        acm_world_drain_events(world, &mut AcmEvent::default(), 8, 1, &mut 0),
    );
    each_fails!(host, BadArgument, "at most 31 actions":
        acm_world_obey(world, PLAYER, &AcmMovement { action_count: 32, ..movement() }));
    each_fails!(host, BadArgument, "cannot have": acm_world_add_record(world, &0, usize::MAX));
    each_fails!(host, BadArgument, "Wvae": acm_command_parse(0, c"Wvae".as_ptr(), &mut 0));
}

#[test]
fn numbers_that_are_not_finite() {
    let host = Host::new();
    let (world, nan) = (host.world, f32::NAN);
    let (mut fast, mut lost) = (movement(), human().position);
    (fast.state.turn_speed, lost.origin.x) = (f32::INFINITY, nan);
    let (jump, create) = (
        input(AcmInputKind::Jump, M::NONE),
        update(AcmUpdateKind::Create),
    );
    let mut timing = AcmTiming::default();
    each_fails!(host, BadNumber, "not finite":
        acm_world_step(world, nan),
        acm_world_step(world, -1.0),
        acm_world_update(world, f64::INFINITY),
        acm_world_begin_step(world, nan),
        acm_world_place(world, PLAYER, &lost),
        acm_world_place(world, PLAYER, &AcmPosition::default()),
        acm_world_spawn(world, PLAYER, &AcmSpawn { scale: nan, ..human() }),
        acm_world_apply(world, PLAYER, &AcmInput { extent: nan, ..jump }),
        acm_world_obey(world, PLAYER, &fast),
        acm_world_receive(world, 2, &AcmUpdate { scale: nan, ..create }, &mut AcmReceipt::Echo),
        acm_world_matrices(world, &AcmPosing { ahead: nan, ..posing() }, null(), 0, null_mut(), null_mut(), 0, &mut 0),
        acm_world_offset_ahead(world, PLAYER, -1.0, &mut AcmTransform::default()),
        acm_world_time(world, &AcmRoute { speed: nan, ..route() }, &mut timing, size_of::<AcmTiming>()),
        acm_run_rate(100, nan, &mut 0.0),
    );
}

#[test]
fn malformed_data() {
    let host = Host::new();
    let (world, cut) = (host.world, [0x4C, 0xF7, 0, 0, 1]);
    each_fails!(host, BadData, "UpdateMotion":
        acm_world_receive_bytes(world, cut.as_ptr(), cut.len(), &mut AcmReceipt::Echo));
    each_fails!(host, BadData, "absent.dat": acm_dat_open(c"absent.dat".as_ptr(), &mut null_mut()));
    each_fails!(host, BadData, "not a snapshot": acm_world_restore(world, [7; 64].as_ptr(), 64));
}

#[test]
fn a_short_buffer_is_left_alone_and_gets_the_count_needed() {
    let host = Host::new();
    let (world, needed) = (host.world, host.object(PLAYER).part_count);
    let mut parts = vec![AcmTransform::default(); needed as usize - 1];
    let (mut each, mut count) = (0, 0);
    each_fails!(host, ShortBuffer, "do not fit":
        acm_world_drain_explanations(world, 0, null_mut(), 0, &mut count),
        acm_world_transforms(world, &posing(), &PLAYER, 1, &mut each, parts.as_mut_ptr(), parts.len(), &mut count),
    );
    assert_eq!((each, count), (needed, needed as usize));
    assert!(parts.iter().all(|part| *part == AcmTransform::default()));
}

#[test]
fn bad_moves_leave_the_step_open() {
    let host = Host::new();
    ok(c!(acm_world_begin_step(host.world, 0.1)));
    let [good] = host.moves()[..] else { panic!() };
    let mut lost = good;
    lost.to.origin.z = f32::NAN;
    fails(host.end_step(&[]), BadArgument, "has 1 moves, not 0");
    fails(host.end_step(&[lost]), BadNumber, "not finite");
    let (stranger, absent) = (AcmMove { id: 2, ..good }, AcmMove { contact: 3, ..good });
    fails(host.end_step(&[stranger]), BadArgument, "out of its place");
    fails(host.end_step(&[absent]), BadArgument, "Absent");
    ok(host.end_step(&[good]));
}

#[test]
fn each_thread_has_its_own_message() {
    fails(c!(acm_world_step(null_mut(), 0.1)), BadPointer, "`world`");
    assert_eq!(std::thread::spawn(message).join().unwrap(), "");
}
