//! Each kind of record: it writes back as it was read, and plays or is refused.

use acmotion::records::{
    Animation, AnimationBuilder, Clip, HookPayload, Mesh, MotionTable, Record, Script, ScriptTable,
    Setup, TableBuilder,
};
use acmotion::{AnimationId, Dat, Library, MotionCommand as M, Numbering, Vec3, World, dat};
use tools::Filter;

use crate::checks::exercise;
use crate::fixtures::{SETUP, TABLE, portal_library};

/// The record's bytes are those that were read, but for padding, which is zeroed.
fn round_trip(record: Record, bytes: &[u8]) {
    let written = record.to_bytes().expect("what was read can be written");
    assert_eq!(written.len(), bytes.len());
    let mut pairs = written.iter().zip(bytes);
    assert!(pairs.all(|(&ours, &theirs)| ours == theirs || ours == 0));
    let again = Record::from_bytes(&written).unwrap();
    assert_eq!(again.to_bytes().unwrap(), written);

    let file = Dat::new(dat::to_bytes([(record.id(), bytes)]).unwrap()).unwrap();
    let _ = tools::inspect::record(&file, record.id(), Filter::default());
    let _ = tools::lint::check(&file, None, Numbering::default(), &mut |_, _| {});
}

/// An animation for any id, of up to eight frames. One with none is refused.
fn made_up(id: AnimationId) -> Animation {
    let frames = id.0 as usize % 9;
    let builder = AnimationBuilder::new(id, 1, frames).root_motion(|_| Vec3::new(0.0, 0.1, 0.0));
    let hooked = |builder: AnimationBuilder, frame| builder.hook(frame, HookPayload::DefaultScript);
    (0..frames).step_by(3).fold(builder, hooked).build()
}

/// A motion table.
pub fn table(bytes: &[u8]) {
    let Ok(table) = MotionTable::from_bytes(bytes) else {
        return;
    };
    round_trip(table.clone().into(), bytes);

    let mut library = Library::new();
    for id in table.animations() {
        if library.add(made_up(id)).is_err() {
            library.mark_unavailable(id.0);
        }
    }
    if library.add(table.clone()).is_err() {
        return;
    }
    let body = library.body(Some(table.id), None).unwrap();
    for route in body.routes().into_iter().take(16) {
        if let Ok(timing) = body.time(route, 1.0) {
            assert!(timing.seconds.is_none_or(f64::is_finite));
            assert!(timing.displacement.is_finite());
        }
    }
    let named = |key: u32| Numbering::default().command(key as u16);
    let commands = table.entries().map(|entry| named(entry.key));
    exercise(World::new(library), body, commands.take(32));
}

/// An animation, which is played in both directions.
pub fn animation(bytes: &[u8]) {
    let bare = Animation::from_bytes_without_part_frames(bytes);
    let Ok(animation) = Animation::from_bytes(bytes) else {
        return assert!(bare.is_err());
    };
    let stripped = animation.without_part_frames();
    assert_eq!(bare.unwrap().to_bytes(), stripped.to_bytes());
    round_trip(animation.clone().into(), bytes);

    let clip = |rate| Clip::whole(animation.id, rate);
    let table = TableBuilder::new(TABLE, M::NON_COMBAT)
        .style(M::NON_COMBAT, M::READY)
        .cycle(M::NON_COMBAT, M::READY, clip(7.0))
        .cycle(M::NON_COMBAT, M::WALK_FORWARD, clip(-33.0))
        .link(M::NON_COMBAT, M::READY, M::WAVE, clip(90.0));
    let mut library = Library::new();
    if library.add(animation).is_ok() {
        library.add(table.build()).unwrap();
        let body = library.body(Some(TABLE), None).unwrap();
        let commands = [M::READY, M::WAVE, M::WALK_FORWARD, M::WALK_FORWARD];
        exercise(World::new(library), body, commands);
    }
}

/// A setup, which is posed with a table and without one.
pub fn setup(bytes: &[u8]) {
    let Ok(setup) = Setup::from_bytes(bytes) else {
        return;
    };
    round_trip(setup.clone().into(), bytes);

    let (id, mut library) = (setup.id, portal_library());
    if library.add(setup).is_err() {
        return;
    }
    for table in [Some(TABLE), None] {
        for missing in library.missing(table, Some(id)) {
            library.mark_unavailable(missing);
        }
        if let Ok(body) = library.body(table, Some(id)) {
            exercise(World::new(library.clone()), body, [M::WALK_FORWARD]);
        }
    }
}

/// A mesh, whose triangles name only vertices that it has.
pub fn mesh(bytes: &[u8]) {
    let Ok(mesh) = Mesh::from_bytes(bytes) else {
        return;
    };
    for corner in mesh.triangles().unwrap_or_default().as_flattened() {
        assert!((*corner as usize) < mesh.vertices.len());
    }
    round_trip(mesh.into(), bytes);
}

/// A physics script, which is refused or plays soundly.
pub fn script(bytes: &[u8]) {
    let Ok(script) = Script::from_bytes(bytes) else {
        return;
    };
    round_trip(script.clone().into(), bytes);
    if let Ok(script) = script.into_playable() {
        assert!(script.cues.is_sorted_by_key(|cue| cue.seconds));
        // The setup plays it at creation.
        let mut library = portal_library();
        let mut setup = library
            .body(Some(TABLE), Some(SETUP))
            .unwrap()
            .setup()
            .unwrap()
            .clone();
        setup.default_script = Some(library.add(script).unwrap());
        library.add(setup).unwrap();
        let body = library.body(Some(TABLE), Some(SETUP)).unwrap();
        exercise(World::new(library), body, [M::WALK_FORWARD, M::READY]);
    }
}

/// A script table, which chooses only scripts that it names.
pub fn script_table(bytes: &[u8]) {
    let Ok(table) = ScriptTable::from_bytes(bytes) else {
        return;
    };
    for group in table.groups.iter().take(16) {
        let chosen = table.choose(group.script_type, 0.5);
        assert!(chosen.is_none_or(|chosen| table.scripts().any(|id| id == chosen)));
    }
    round_trip(table.into(), bytes);
}
