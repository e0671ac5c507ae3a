//! A client's frame where it meets C's conventions. The conformance scripts compare its results with Rust's.

use std::ptr::{null, null_mut};

use acmotion::MotionCommand as M;
use acmotion_ffi::AcmStatus::{BadArgument, BadData, BadNumber, BadPointer, ShortBuffer};
use acmotion_ffi::*;

use crate::host::*;

#[test]
fn a_message_that_does_not_fit_is_neither_lost_nor_counted() {
    let (host, mut actions, mut count) = (Host::new(), 4, 0);
    for kind in [AcmInputKind::Press, AcmInputKind::Release] {
        ok(c!(acm_world_player_input(
            host.world,
            &input(kind, M::WALK_FORWARD)
        )));
    }
    let mut bytes = [0; 256];
    let mut take = |room| {
        let status = c!(acm_world_drain_outgoing(
            host.world,
            &mut actions,
            bytes.as_mut_ptr(),
            room,
            &mut count
        ));
        (status, actions, bytes[4], count > 0)
    };
    assert_eq!(take(8), (ShortBuffer, 4, 0, true));
    assert_eq!(take(256), (AcmStatus::Ok, 5, 5, true));
    assert_eq!(take(256), (AcmStatus::Ok, 6, 6, true));
    assert_eq!(take(256), (AcmStatus::Ok, 6, 6, false));
}

#[test]
fn figures_that_do_not_fit_are_still_new_when_they_do() {
    let (host, size) = (Host::new(), size_of::<AcmFigure>());
    let draw =
        || list(|out, room, count| c!(acm_world_figures(host.world, 0, 0, out, size, room, count)));
    let [first] = draw()[..] else {
        panic!("there is one object")
    };
    assert_eq!(
        (first.id, first.has_changed, first.has_new_parts),
        (PLAYER, 1, 1)
    );
    assert_eq!(first.part_count, host.object(PLAYER).part_count);
    assert_eq!((draw()[0].has_changed, draw()[0].has_new_parts), (0, 0));

    ok(host.apply(input(AcmInputKind::Start, M::WALK_FORWARD)));
    ok(c!(acm_world_step(host.world, 0.2)));
    let moved = draw()[0];
    assert_eq!((moved.has_changed, moved.has_new_parts), (1, 0));
}

#[test]
fn a_clock_keeps_its_time_when_its_steps_do_not_fit() {
    let mut clock = AcmStepClock::default();
    let steps =
        list(|out, room, count| c!(acm_step_clock_advance(&mut clock, 0.5, out, room, count)));
    assert_eq!(steps, [0.2, 0.2, 0.1]);
}

#[test]
fn timing_follows_records_that_are_replaced() {
    let host = Host::empty(settings());
    let add = |id| {
        let bytes = list(|out, room, count| c!(acm_dat_read(host.dat, id, out, room, count)));
        ok(c!(acm_world_add_record(
            host.world,
            bytes.as_ptr(),
            bytes.len()
        )));
    };
    add(TABLE);
    let animations =
        list(|out, room, count| c!(acm_world_missing(host.world, TABLE, 0, out, room, count)));
    let route = AcmRoute {
        table: TABLE,
        style: M::NON_COMBAT.0,
        motion: M::WAVE.0,
        ..one(|out, size| c!(acm_route_init(out, size)))
    };
    let time = || {
        let mut timing = AcmTiming::default();
        c!(acm_world_time(
            host.world,
            &route,
            &mut timing,
            size_of::<AcmTiming>()
        ));
        timing.seconds
    };
    for &id in &animations {
        ok(c!(acm_world_mark_unavailable(host.world, id)));
    }
    assert_eq!(time(), f64::INFINITY);
    let is_there = |id: &u32| c!(acm_dat_read(host.dat, *id, null_mut(), 0, &mut 0)) == ShortBuffer;
    animations.into_iter().filter(is_there).for_each(add);
    assert!((0.1..10.0).contains(&time()));
}

#[test]
fn bad_arguments_change_nothing() {
    let host = Host::new();
    let (world, before, count) = (host.world, host.snapshot(), &mut 0);
    let (size, here) = (size_of::<AcmFigure>(), AcmLocation::default());
    fails(
        c!(acm_world_set_heights(world, None, null_mut())),
        BadPointer,
        "height",
    );
    fails(
        c!(acm_world_drain_outgoing(
            world,
            null_mut(),
            null_mut(),
            0,
            count
        )),
        BadPointer,
        "actions",
    );
    fails(
        c!(acm_world_set_visible_cells(world, null(), 1, 0)),
        BadPointer,
        "cells",
    );
    fails(
        c!(acm_world_figures(world, 0, 0, null_mut(), 4, 0, count)),
        BadArgument,
        "AcmFigure",
    );
    fails(
        c!(acm_world_figures_after(
            world,
            -1.0,
            0,
            0,
            null_mut(),
            size,
            0,
            count
        )),
        BadNumber,
        "",
    );
    fails(c!(acm_world_walk_to(world, &here, f32::NAN)), BadNumber, "");
    fails(c!(acm_world_offer_map(world, &0, 1)), BadData, "");
    fails(c!(acm_world_add_landblock(world, &0, 1)), BadData, "");
    fails(
        c!(acm_settings_init(&mut settings(), 44)),
        BadArgument,
        "AcmSettings",
    );
    assert_eq!(host.snapshot(), before);
}
