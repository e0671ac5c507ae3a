//! Objects whose records are not loaded yet.

use crate::records::Take::*;
use crate::stage::*;

/// A stage with no records, on which the door `A` waits.
fn cold() -> Stage {
    let mut stage = Stage::of(Library::new());
    assert_eq!(
        stage.create(A, door(M::OFF, at(0.0, 0.0))),
        Receipt::Deferred
    );
    stage
}

fn load(stage: &mut Stage, file: &Dat<Vec<u8>>) -> Result<Vec<u32>, LoadError> {
    stage.world.load_waiting(file, &mut stage.events)
}

#[test]
fn an_object_names_what_it_needs_and_appears_with_its_packets_applied() {
    let mut stage = cold();
    stage.tell(A, state(M::ON));
    let moved = PositionUpdate {
        sequence: 1,
        teleport: 1,
        position: at(9.0, 0.0),
        ..PositionUpdate::default()
    };
    assert_eq!(stage.send(A, Update::Position(moved)), Receipt::Deferred);
    for needed in [vec![MODEL.0, DOOR.0], vec![Swing.id().0]] {
        assert!(stage.world.is_empty());
        assert_eq!(stage.world.needed_records(), needed);
        for id in needed {
            assert_eq!(stage.count(A, Event::NeedsRecord { id }), 1);
            stage.world.library_mut().add(record(id)).unwrap();
        }
        stage.run(1);
    }
    stage.run(8);
    assert_eq!((stage.showing(A), stage.hooks(A).len()), ((Swing, 7.0), 1));
    assert_eq!(
        (stage.origin(A).x, stage.world.needed_records()),
        (9.0, vec![])
    );
}

#[test]
fn a_deleted_object_does_not_appear_even_if_it_was_described_twice() {
    let mut stage = cold();
    stage.create(A, door(M::OFF, at(0.0, 0.0)));
    assert_eq!(
        stage.send(A, Update::Delete { instance: 0 }),
        Receipt::Applied
    );
    assert!(stage.world.needed_records().is_empty());
    load(&mut stage, &file_with(0, None)).unwrap();
    assert!(stage.world.is_empty());
}

#[test]
fn i45_a_later_instance_that_came_meanwhile_is_the_one_that_stays() {
    let mut stage = cold();
    stage.create(A, life(1, creature(at(0.0, 0.0))));
    stage.send(A, motion(1, 1, state(M::SITTING)));
    assert!(load(&mut stage, &file_with(0, None)).unwrap().is_empty());
    assert_eq!((stage.world.len(), stage.showing(A).0), (1, SitDown));
}

#[test]
fn p8_an_object_does_without_what_the_file_lacks() {
    let mut stage = Stage::of(Library::new());
    stage.create(A, creature(at(0.0, 0.0)));
    assert_eq!(
        load(&mut stage, &file_with(SitDown.id().0, None)).unwrap(),
        [SitDown.id().0]
    );
    stage.tell(A, state(M::SITTING));
    assert_eq!(stage.watch(A, 8), [Sit]);
}

#[test]
fn a_damaged_record_is_reported_once_and_holds_no_object_back() {
    let mut stage = cold();
    stage.create(B, creature(at(0.0, 0.0)));
    let file = file_with(Swing.id().0, Some(Swing.id().0.to_le_bytes().into()));
    let error = load(&mut stage, &file).unwrap_err();
    assert!(
        error.to_string().starts_with("animation 0x03000010:"),
        "{error}"
    );
    assert_eq!(stage.showing(B).0, Idle);
    assert_eq!(stage.actor(A).body().rig().missing(), [Swing.id()]);
    assert!(load(&mut stage, &file).unwrap().is_empty());
}

#[test]
fn p8_an_id_of_the_wrong_kind_is_reported_and_done_without() {
    for id in [MODEL.0, 0x0100_0001, 0x0600_0001] {
        let mut stage = Stage::of(Library::new());
        stage.create(A, with_table(id));
        assert_eq!(stage.count(A, Event::NeedsRecord { id }), 1);
        assert_eq!(load(&mut stage, &file_with(0, None)).unwrap(), [id]);
        assert_eq!(stage.showing(A).0, Flutter);
    }
}

#[test]
fn a_host_that_fetches_an_id_of_the_wrong_kind_is_not_asked_without_end() {
    let mesh = records::Mesh {
        id: records::MeshId(0x0100_0001),
        ..Default::default()
    };
    for (misnamed, times) in [(record(MODEL.0), 2), (mesh.into(), 1)] {
        let (mut stage, id) = (Stage::of(Library::new()), misnamed.id());
        stage.create(A, with_table(id));
        for _ in 0..times {
            assert!(stage.world.needed_records().contains(&id));
            stage.world.library_mut().add(misnamed.clone()).unwrap();
        }
        assert_eq!(stage.world.needed_records(), [FLAG.0]);
    }
}

fn with_table(id: u32) -> Description {
    Description {
        table: Some(TableId(id)),
        setup: Some(FLAG),
        ..creature(at(0.0, 0.0))
    }
}

#[test]
fn past_the_limit_a_world_keeps_only_the_unavailable_ids_that_objects_wait_on() {
    let mut stage = cold();
    let library = stage.world.library_mut();
    for id in (0x0210_0000..0x0211_0000).chain([DOOR.0]) {
        library.mark_unavailable(id);
    }
    stage.run(1);
    assert_eq!(stage.world.needed_records(), [MODEL.0]);
    let forgotten = SetupId(0x0210_0000);
    assert_eq!(
        stage.world.library().missing(None, Some(forgotten)),
        [forgotten.0]
    );
}

#[test]
fn an_object_waits_on_when_the_file_has_changed() {
    let (mut stage, file) = (cold(), file_with(0, None));
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/patched.dat");
    std::fs::write(path, file.as_bytes()).unwrap();
    let opened = Dat::open(path).unwrap();
    std::fs::write(path, []).unwrap();
    let error = stage.world.load_waiting(&opened, &mut stage.events);
    assert!(error.unwrap_err().to_string().contains("has changed"));
    assert!(stage.world.is_empty());

    assert!(load(&mut stage, &file).unwrap().is_empty());
    assert_eq!(stage.showing(A).0, Swing);
}
