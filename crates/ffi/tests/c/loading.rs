//! Records, settings and snapshots.

use acmotion::{Dat, Numbering, SnapshotInfo};
use acmotion_ffi::*;

use crate::host::*;

fn portal() -> Vec<u8> {
    std::fs::read(PORTAL.to_str().unwrap()).unwrap()
}

#[test]
fn a_host_brings_the_records_that_are_listed_as_missing() {
    let (host, dat) = (Host::empty(settings()), Dat::new(portal()).unwrap());
    let (world, absent) = (host.world, 0x0300_003D);
    let missing = || list(|out, room, n| c!(acm_world_missing(world, TABLE, SETUP, out, room, n)));
    assert_eq!(missing(), [SETUP, TABLE]);
    let spawn = || c!(acm_world_spawn(world, 1, &human()));
    fails(spawn(), AcmStatus::MissingRecords, "0x09000001");

    while let Some(&id) = missing().iter().find(|&&id| id != absent) {
        let bytes = dat.read(id).unwrap().unwrap();
        ok(c!(acm_world_add_record(world, bytes.as_ptr(), bytes.len())));
    }
    assert_eq!(missing(), [absent]);
    ok(c!(acm_world_mark_unavailable(world, absent)));
    ok(spawn());
}

#[test]
fn worlds_outlive_the_bytes_the_file_and_the_sibling_that_they_loaded_from() {
    let (mut host, bytes) = (Host::empty(settings()), portal());
    let dat = one(|out, _| c!(acm_dat_from_bytes(bytes.as_ptr(), bytes.len(), out)));
    drop(bytes);
    ok(c!(acm_world_load(host.world, dat, TABLE, SETUP)));
    c!(acm_dat_free(dat));
    let sibling = one(|out, _| c!(acm_world_new_sibling(host.world, out)));
    c!(acm_world_free(std::mem::replace(&mut host.world, sibling)));

    ok(c!(acm_world_spawn(sibling, 1, &human())));
    assert!(host.object(1).part_count > 0);
}

#[test]
fn settings_reach_the_world() {
    let host = Host::empty(AcmSettings {
        strict_retail: 1,
        frame_epsilon: 0.001,
        numbering: AcmNumbering::September2013 as u32,
        max_objects: 0,
        ..settings()
    });
    let playing = *SnapshotInfo::read(&host.snapshot()).unwrap().settings();
    assert!(playing.is_strict_retail());
    assert_eq!(playing.frame_epsilon(), 0.001);
    assert_eq!(playing.numbering(), Numbering::September2013);
    let create = update(AcmUpdateKind::Create);
    let receipt = one(|out, _| c!(acm_world_receive(host.world, 2, &create, out)));
    assert_eq!(receipt, AcmReceipt::Dropped);
}

#[test]
fn a_snapshot_restores_in_a_world_that_loads_its_records() {
    let (saved, host) = (Host::new().snapshot(), Host::empty(settings()));
    let (world, bytes, length) = (host.world, saved.as_ptr(), saved.len());
    let restore = |length| c!(acm_world_restore(world, bytes, length));
    fails(restore(length), AcmStatus::MissingRecords, "0x09000001");
    let missing = list(|out, room, count| {
        c!(acm_world_missing_for_snapshot(
            world, bytes, length, out, room, count
        ))
    });
    assert!(missing.contains(&TABLE));

    ok(c!(acm_world_load_for_snapshot(
        world, host.dat, bytes, length
    )));
    fails(restore(length - 1), AcmStatus::BadData, "cut short");
    ok(restore(length));
    let info: AcmWorldInfo = one(|out, size| c!(acm_world_info(world, out, size)));
    assert_eq!((info.object_count, info.player), (1, PLAYER));
}
