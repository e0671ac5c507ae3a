//! Loading records, and what can go wrong.

use std::sync::Arc;

use acmotion::records::{AnimationBuilder, Clip, Record, TableBuilder};

use crate::records::Take::*;
use crate::stage::*;

#[test]
fn i43_a_setup_brings_its_default_table_and_bodies_share_one_rig() {
    let mut library = Library::new();
    let body = library
        .load(&file_with(0, None), None, Some(MODEL))
        .unwrap();
    assert_eq!(body.rig().table_id(), Some(CREATURE));
    assert!(Arc::ptr_eq(
        body.rig(),
        library.body(Some(CREATURE), None).unwrap().rig()
    ));
    assert!(!library.contains(DOOR.0));
}

#[test]
fn a_failed_load_names_its_cause_and_leaves_the_library_as_it_was() {
    let id = Swing.id();
    let bytes = record(id.0).to_bytes().unwrap();
    for (bytes, cause) in [
        (None, "missing records: animation 0x03000010"),
        (
            Some(bytes[..10].to_vec()),
            "animation 0x03000010: part count cut short at byte 8",
        ),
        (
            record(Idle.id().0).to_bytes().ok(),
            "record 0x03000010 says that it is 0x03000001",
        ),
        (
            AnimationBuilder::new(id, 1, 0).build().to_bytes().ok(),
            "animation 0x03000010 cannot be played: it has no frames",
        ),
    ] {
        let mut library = Library::new();
        let error = library
            .load(&file_with(id.0, bytes), Some(DOOR), Some(MODEL))
            .unwrap_err();
        assert_eq!(error.to_string(), cause);
        assert_eq!(library.missing(Some(DOOR), Some(MODEL)), [MODEL.0, DOOR.0]);
    }
}

#[test]
fn an_unfit_table_is_refused_and_the_old_one_stays() {
    let mut library = library();
    let unfit = TableBuilder::new(DOOR, M::NON_COMBAT).cycle(
        M::NON_COMBAT,
        M::OFF,
        Clip::whole(Swing.id(), f32::NAN),
    );
    assert!(matches!(
        library.add(unfit.build()),
        Err(LoadError::Unfit(_))
    ));
    assert_eq!(library.table(DOOR).unwrap().cycles.len(), 2);
}

#[test]
fn a_record_that_comes_after_all_is_in_new_bodies_and_not_in_old_ones() {
    let mut library = Library::new();
    library.add(record(DOOR.0)).unwrap();
    library.mark_unavailable(Swing.id().0);
    let before = library.body(Some(DOOR), None).unwrap();
    library.add(record(Swing.id().0)).unwrap();
    let after = library.body(Some(DOOR), None).unwrap();
    assert_eq!(
        [before, after].map(|body| body.rig().missing().len()),
        [1, 0]
    );
}

/// What a walker is doing once the library has been given `record`, and the walker a new body.
fn after_adding(record: Record) -> M {
    let mut stage = Stage::with(creature(at(0.0, 0.0)));
    stage.tell(A, state(M::WALK_FORWARD));
    let library = stage.world.library_mut();
    library.add(record).unwrap();
    let body = library.body(None, Some(MODEL)).unwrap();
    stage.world.set_body(A, body, &mut stage.events).unwrap();
    stage.actor(A).state().forward
}

#[test]
fn s27_replacing_a_record_resets_only_the_bodies_that_use_it() {
    for (replaced, forward) in [
        (DOOR.0, M::WALK_FORWARD),
        (Swing.id().0, M::WALK_FORWARD),
        (CREATURE.0, M::READY),
        (Walk.id().0, M::READY),
    ] {
        let mut changed = record(replaced);
        match &mut changed {
            Record::Table(table) => table.cycles[0].clips[0].rate = 1.0,
            Record::Animation(animation) => animation.part_frames[0].origin.z = 9.0,
            _ => unreachable!(),
        }
        assert_eq!(after_adding(changed), forward, "{replaced:08X}");
    }
}

#[test]
fn s27_adding_the_same_record_again_resets_nothing() {
    for id in [CREATURE.0, Walk.id().0, MODEL.0] {
        assert_eq!(after_adding(record(id)), M::WALK_FORWARD, "{id:08X}");
    }
}

#[test]
fn swapped_ids_are_named_as_such() {
    let (table, setup) = (Some(TableId(MODEL.0)), Some(SetupId(CREATURE.0)));
    for (table, setup, cause) in [
        (
            table,
            setup,
            "expected setup, found motion table 0x09000001",
        ),
        (table, None, "expected motion table, found setup 0x02000001"),
        (
            Some(TableId(0x0600_0001)),
            None,
            "expected motion table, found record 0x06000001",
        ),
    ] {
        let loaded = Library::new().load(&file_with(0, None), table, setup);
        for error in [loaded, library().body(table, setup)].map(Result::unwrap_err) {
            assert_eq!(error.to_string(), format!("wrong kind of record: {cause}"));
        }
    }
}

#[test]
fn past_the_limit_a_body_keeps_only_its_own_unavailable_ids() {
    let mut library = Library::new();
    library.add(record(DOOR.0)).unwrap();
    library.mark_unavailable(Swing.id().0);
    library.body(Some(DOOR), None).unwrap();
    let absent = |n| Some(SetupId(0x0210_0000 + n));
    for n in 1..=65_536 {
        assert!(n == 1 || library.missing(None, absent(1)).is_empty());
        library.mark_unavailable(0x0210_0000 + n);
        library.body(None, absent(n)).unwrap();
    }
    let missing = |n| library.missing(None, absent(n)).len();
    assert_eq!([1, 65_535, 65_536].map(missing), [1, 1, 0]);

    // A forgotten animation that comes after all is still taken up.
    library.add(record(Swing.id().0)).unwrap();
    assert_eq!(library.body(Some(DOOR), None).unwrap().rig().missing(), []);
}
