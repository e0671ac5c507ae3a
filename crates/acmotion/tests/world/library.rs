//! Loading records, and what can go wrong.

use std::sync::Arc;

use acmotion::records::{AnimationBuilder, Clip, TableBuilder};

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

#[test]
fn s27_replacing_a_record_resets_only_the_bodies_that_use_it() {
    for (replaced, forward) in [
        (DOOR.0, M::WALK_FORWARD),
        (Swing.id().0, M::WALK_FORWARD),
        (CREATURE.0, M::READY),
        (Walk.id().0, M::READY),
    ] {
        let mut stage = Stage::with(creature(at(0.0, 0.0)));
        stage.tell(A, state(M::WALK_FORWARD));
        let library = stage.world.library_mut();
        library.add(record(replaced)).unwrap();
        let body = library.body(None, Some(MODEL)).unwrap();
        stage.world.set_body(A, body, &mut stage.events).unwrap();
        assert_eq!(stage.actor(A).state().forward, forward, "{replaced:08X}");
    }
}
