//! Loading the map: from the game's folder, from a bundle, and in the background.

use std::fs;
use std::io::Cursor;

use acmotion::dat::{DatWriter, DiskFile, Storage};
use acmotion::records::Region;
use tempfile::TempDir;

use crate::hills::*;
use crate::stage::*;

type Writer = DatWriter<Cursor<Vec<u8>>>;

fn bytes_of(id: LandblockId) -> (u32, Vec<u8>) {
    (id.0, ramp(id).to_bytes().unwrap())
}

fn portal(region: Option<Vec<u8>>) -> Writer {
    let mut writer = DatWriter::new(Cursor::new(Vec::new())).unwrap();
    let records = records()
        .into_iter()
        .map(|record| (record.id(), record.to_bytes().unwrap()));
    for (id, bytes) in records.chain(region.map(|bytes| (Region::ID, bytes))) {
        writer.add(id, &bytes).unwrap();
    }
    writer
}

fn heights() -> Option<Vec<u8>> {
    Some(region().to_bytes().unwrap())
}

fn cell_file(landblocks: &[(u32, Vec<u8>)]) -> Vec<u8> {
    let mut writer = DatWriter::for_cells(Cursor::new(Vec::new())).unwrap();
    for (id, bytes) in landblocks {
        writer.add(*id, bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn game(portal: Writer, cells: Option<Vec<u8>>) -> (TempDir, Dat<DiskFile>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("client_portal.dat"),
        portal.finish().unwrap().into_inner(),
    )
    .unwrap();
    if let Some(cells) = cells {
        fs::write(folder.path().join("Client_Cell_1.dat"), cells).unwrap();
    }
    let dat = Dat::open(folder.path()).unwrap();
    (folder, dat)
}

/// The manual's frame, while `A` runs 20 m north and out of `HOME`. It is created under the ground.
fn run_north(dat: &Dat<impl Storage>) -> Stage {
    let mut stage = Stage::of(Library::new());
    stage.create(A, creature(at(100.0, 180.0)));
    stage.tell(A, state(M::RUN_FORWARD));
    for _ in 0..167 {
        assert_eq!(
            stage.world.load_waiting(dat, &mut stage.events).unwrap(),
            [0; 0]
        );
        stage.run(1);
    }
    assert!(
        (7.8..=8.0).contains(&stage.origin(A).y),
        "{:?}",
        stage.origin(A)
    );
    stage
}

fn faults(stage: &Stage) -> Vec<&str> {
    stage.heard(A, |event| match event {
        Event::NoGround { landblock } => stage.world.why_no_ground(landblock),
        _ => None,
    })
}

#[test]
fn the_games_folder_or_its_portal_file_brings_the_hills_with_nothing_else_to_set() {
    let (folder, dat) = game(
        portal(heights()),
        Some(cell_file(&[HOME, NORTH].map(bytes_of))),
    );
    let by_name = Dat::open(folder.path().join("client_portal.dat")).unwrap();
    for stage in [run_north(&dat), run_north(&by_name.as_dyn())] {
        assert_eq!((stage.clearance(A), faults(&stage)), (0.0, vec![]));
    }
}

#[test]
fn a_bundle_brings_the_landblocks_that_it_carries() {
    let mut bundle = portal(heights());
    bundle.add_landblocks([bytes_of(HOME)]).unwrap();
    let stage = run_north(&Dat::new(bundle.finish().unwrap().into_inner()).unwrap());
    assert!((stage.origin(A).z - 36.0).abs() < 0.02);
    assert_eq!(
        faults(&stage),
        ["the ground is level in landblock 0x0102FFFF, which in the bundle is missing"]
    );
}

#[test]
fn a_fault_in_the_whole_map_is_said_once_by_name_and_the_ground_is_level() {
    let sound = || Some(cell_file(&[bytes_of(HOME)]));
    for (region, cells, message) in [
        (heights(), None, "the folder has no client_cell_1.dat"),
        (
            heights(),
            Some(vec![7; 2000]),
            "client_cell_1.dat cannot be used: this is not a DAT",
        ),
        (
            None,
            sound(),
            "the height table, record 0x13000000, is missing",
        ),
        (
            Some(vec![0, 0, 0, 0x13]),
            sound(),
            "the height table, record 0x13000000, is damaged",
        ),
    ] {
        let (_folder, dat) = game(portal(region), cells);
        let stage = run_north(&dat);
        assert!(
            matches!(faults(&stage)[..], [fault] if fault.contains(message)),
            "{:?}",
            faults(&stage)
        );
        assert_eq!(stage.origin(A).z, 0.0);
    }
}

#[test]
fn a_damaged_landblock_is_said_once_by_name_and_is_level() {
    for bytes in [bytes_of(NORTH).1[..100].to_vec(), bytes_of(HOME).1] {
        let cells = cell_file(&[bytes_of(HOME), (NORTH.0, bytes)]);
        let (_folder, dat) = game(portal(heights()), Some(cells));
        let stage = run_north(&dat);
        let message = "landblock 0x0102FFFF, which in client_cell_1.dat is damaged";
        assert!(
            matches!(faults(&stage)[..], [fault] if fault.contains(message)),
            "{:?}",
            faults(&stage)
        );
        assert!((stage.origin(A).z - 36.0).abs() < 0.02);
    }
}

#[test]
fn a_portal_file_by_itself_has_no_map_and_no_fault() {
    let (folder, _) = game(portal(heights()), None);
    let stage = run_north(&Dat::open(folder.path().join("client_portal.dat")).unwrap());
    assert_eq!((stage.origin(A).z, faults(&stage)), (0.0, vec![]));
}

#[test]
fn landblocks_are_asked_for_only_once_a_map_is_offered_and_apart_from_records() {
    let mut stage = Stage::with(creature(at(100.0, 180.0)));
    stage.create(
        B,
        creature(Position {
            cell: 0x0909_0100,
            ..at(0.0, 0.0)
        }),
    );
    assert_eq!(stage.world.needed_landblocks(), []);
    assert!(
        stage
            .world
            .add_landblock(&ramp(HOME), &mut stage.events)
            .is_err()
    );

    stage.world.offer_map(region());
    assert_eq!(stage.world.needed_landblocks(), [HOME, NORTH]);
    assert_eq!(stage.world.needed_records(), [0; 0]);
    stage.supply(ramp);
    assert_eq!(
        (stage.clearance(A), stage.world.needed_landblocks()),
        (0.0, vec![])
    );
}

#[test]
fn a_body_waits_for_a_landblock_that_is_on_its_way() {
    for arrives in [true, false] {
        let mut stage = Stage::with_map();
        stage.create(A, creature(over_ramp(100.0, 190.0, 0.0)));
        stage.tell(A, state(M::RUN_FORWARD));
        assert_eq!(stage.watch(A, 32).last(), Some(&Take::Run));
        assert_eq!(stage.origin(A).y, 190.0);

        stage
            .world
            .add_landblock(&ramp(HOME), &mut stage.events)
            .unwrap();
        stage.run(64);
        assert!((191.8..192.0).contains(&stage.origin(A).y));
        if arrives {
            stage.supply(ramp);
        } else {
            stage
                .world
                .mark_landblock_unavailable(NORTH, &mut stage.events);
        }
        stage.run(32);
        assert!((3.8..4.0).contains(&stage.origin(A).y));
        assert_eq!(stage.clearance(A) == 0.0, arrives);
    }
}

#[test]
fn a_landblock_is_dropped_when_nothing_is_near_and_asked_for_again() {
    let mut stage = Stage::with_map();
    stage.create(A, creature(at(100.0, 100.0)));
    let held = |stage: &Stage| stage.world.landblocks().any(|land| land.id() == HOME);
    for (cell, is_kept) in [
        (0x0101_0001, true),
        (0x0202_0040, true),
        (0x0301_0001, false),
    ] {
        stage.supply(ramp);
        stage
            .world
            .place(
                A,
                Position {
                    cell,
                    ..at(100.0, 100.0)
                },
            )
            .unwrap();
        stage.run_on(ramp, 16 * 32);
        assert_eq!(held(&stage), is_kept);
    }
    stage.world.place(A, at(100.0, 100.0)).unwrap();
    assert_eq!(stage.world.needed_landblocks(), [HOME]);
}
