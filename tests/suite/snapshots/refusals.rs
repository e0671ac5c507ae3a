//! Snapshots that must not be restored, and libraries that are or are not the same.

use std::collections::BTreeSet;

use acmotion::records::{Animation, MotionTable, Record};
use acmotion::{MotionCommand as M, *};

use super::town::{self, CHASER, PLAYER, STEP};

/// The refusal of `bytes` by a world that is in use, and which it leaves as it was.
#[track_caller]
fn refusal(bytes: &[u8]) -> SnapshotError {
    let mut world = town::town(town::library());
    let before = world.snapshot();
    let error = world.restore(bytes).unwrap_err();
    assert_eq!(world.snapshot(), before);
    assert!(world.library().contains(demo::DOOR_TABLE.0));
    error
}

/// Puts the length and the checksum right, as `docs/snapshots.md` lays them out.
fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let (length, end) = (bytes.len() as u64, bytes.len() - 4);
    bytes[11..19].copy_from_slice(&length.to_le_bytes());
    let checksum = crc32fast::hash(&bytes[..end]);
    bytes[end..].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

#[test]
fn every_truncation_and_every_changed_byte_is_refused() {
    let bytes = town::busy_town().snapshot();
    for at in 0..bytes.len() {
        assert_eq!(
            SnapshotInfo::read(&bytes[..at]).unwrap_err(),
            SnapshotError::CutShort { length: at }
        );
        let mut changed = bytes.clone();
        changed[at] ^= 0x10;
        let error = SnapshotInfo::read(&changed).unwrap_err();
        match at {
            0..8 => assert_eq!(error, SnapshotError::NotASnapshot),
            11..19 if matches!(error, SnapshotError::CutShort { .. }) => {}
            _ => assert_eq!(error, SnapshotError::Damaged, "byte {at}"),
        }
    }
    assert_eq!(
        refusal(&[&bytes[..], b"\n"].concat()),
        SnapshotError::Damaged
    );
    assert!(matches!(
        refusal(&resealed([&bytes[..], &[0]].concat())),
        SnapshotError::Impossible(_)
    ));
}

#[test]
fn a_newer_version_and_the_other_kind_are_named() {
    let world = town::busy_town();
    let mut newer = world.snapshot();
    newer[8] = 3;
    assert_eq!(
        refusal(&resealed(newer)),
        SnapshotError::Newer { version: 3 }
    );

    let error = refusal(&world.actor(PLAYER).unwrap().snapshot());
    assert_eq!(
        error.to_string(),
        "the snapshot is of an actor, not of a world"
    );
    let error = Actor::restore(&world.snapshot(), &mut town::library()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the snapshot is of a world, not of an actor"
    );
}

#[test]
fn each_setting_must_match() {
    let bytes = town::busy_town().snapshot();
    let saved = Settings::default();
    for current in [
        saved.with_frame_epsilon(1e-4).unwrap(),
        Settings::strict_retail()
            .with_frame_epsilon(saved.frame_epsilon())
            .unwrap(),
        saved.with_numbering(Numbering::September2013),
    ] {
        let error = World::new(Library::with_settings(current)).restore(&bytes);
        assert_eq!(
            error,
            Err(SnapshotError::DifferentSettings { saved, current })
        );
    }
}

#[test]
fn missing_records_are_listed_and_can_be_loaded_from_a_file() {
    let bytes = town::busy_town().snapshot();
    let mut world = World::default();
    let ids = vec![
        demo::MANNEQUIN_SETUP.0,
        demo::DOOR_SETUP.0,
        demo::MANNEQUIN_TABLE.0,
        demo::DOOR_TABLE.0,
    ];
    assert_eq!(
        world.restore(&bytes),
        Err(SnapshotError::Missing(ids.clone()))
    );

    let info = SnapshotInfo::read(&bytes).unwrap();
    assert_eq!(
        (info.kind(), info.missing(world.library())),
        (SnapshotKind::World, ids)
    );
    let (mannequin, door) = (Some(demo::MANNEQUIN_TABLE), Some(demo::DOOR_TABLE));
    let bodies = [
        (mannequin, Some(demo::MANNEQUIN_SETUP)),
        (door, Some(demo::DOOR_SETUP)),
        (mannequin, None),
    ];
    assert_eq!(info.bodies().collect::<Vec<_>>(), bodies);

    info.load(world.library_mut(), &Dat::new(demo::dat()).unwrap())
        .unwrap();
    assert_eq!(world.restore(&bytes), Ok(()));
}

#[test]
fn only_what_bears_on_simulation_makes_a_table_different() {
    let bytes = town::busy_town().actor(CHASER).unwrap().snapshot();
    let is_same = |table: fn(&mut MotionTable), animation: fn(&mut Animation)| {
        let mut library = town::library_with(Settings::default(), |records| {
            for record in records {
                match record {
                    Record::Table(stored) if stored.id == demo::MANNEQUIN_TABLE => table(stored),
                    Record::Animation(stored) => animation(stored),
                    _ => {}
                }
            }
        });
        let error = Actor::restore(&bytes, &mut library).err();
        let (table, setup) = (Some(demo::MANNEQUIN_TABLE), Some(demo::MANNEQUIN_SETUP));
        assert!(
            error
                .iter()
                .all(|error| *error == SnapshotError::DifferentTable { table, setup })
        );
        error.is_none()
    };
    assert!(is_same(|_| {}, town::strip_part_frames));
    assert!(is_same(
        |table| {
            table.cycles.reverse();
            table.links.reverse();
        },
        |_| {}
    ));

    assert!(!is_same(
        |table| table.cycles[0].clips[0].rate += 1.0,
        |_| {}
    ));
    assert!(!is_same(|table| table.cycles[0].clips[0].low += 1, |_| {}));
    assert!(!is_same(
        |table| table.cycles[0].omega = Some(Vec3::ONE),
        |_| {}
    ));
    assert!(!is_same(|table| drop(table.links.pop()), |_| {}));
    assert!(!is_same(
        |table| table.default_style = M::HAND_COMBAT,
        |_| {}
    ));
    assert!(!is_same(
        |_| {},
        |animation| animation
            .root_frames
            .iter_mut()
            .for_each(|step| step.origin.x += 0.5)
    ));
    assert!(!is_same(
        |_| {},
        |animation| {
            for hook in animation.hooks.iter_mut().flatten() {
                if let HookPayload::SoundTable { sound } = &mut hook.payload {
                    *sound += 1;
                }
            }
        }
    ));
}

#[test]
fn p8_an_animation_that_the_actor_played_without_is_not_asked_for() {
    let absent = town::library()
        .table(demo::MANNEQUIN_TABLE)
        .unwrap()
        .animations()[2]
        .0;
    let mut library = town::library_with(Settings::default(), |records| {
        records.retain(|record| record.id() != absent)
    });
    let mut lenient = library.clone();
    lenient.mark_unavailable(absent);
    let bytes = town::town(lenient).actor(PLAYER).unwrap().snapshot();

    assert_eq!(
        Actor::restore(&bytes, &mut library).unwrap().snapshot(),
        bytes
    );
    assert_eq!(library.missing(Some(demo::MANNEQUIN_TABLE), None), [absent]);
    let error = Actor::restore(&bytes, &mut town::library());
    assert!(matches!(error, Err(SnapshotError::DifferentTable { .. })));
}

#[test]
fn contents_changed_under_a_right_checksum_are_refused_or_play_on() {
    let (mut world, events) = (town::busy_town(), &mut Events::new());
    world.begin_step(STEP, events).unwrap();
    let bytes = world.snapshot();
    let mut faults = BTreeSet::new();
    for at in 19..bytes.len() - 5 {
        // The last makes a NaN of any number whose top it falls on.
        for patch in [&[bytes[at] ^ 1][..], &[bytes[at] ^ 0x40], &[0xFF, 0x7F]] {
            let mut changed = bytes.clone();
            changed[at..][..patch.len()].copy_from_slice(patch);
            match world.restore(&resealed(changed)) {
                Ok(()) => {
                    world.update(0.25, events).unwrap();
                    let _ = world.apply(PLAYER, Input::Press(M::WAVE.into()), events);
                    world.remove(town::DOOR, events);
                    world.step(STEP, events).unwrap();
                    events.clear();
                }
                Err(SnapshotError::Impossible(fault)) => _ = faults.insert(fault),
                Err(_) => {}
            }
        }
    }
    for fault in [
        "a frame position outside its node",
        "a number that is not finite",
        "two objects with one id",
        "a body that is not listed",
        "a rotation that is not of unit length",
        "a watch that is not on the target",
        "a glide past the end of its window",
        "a clock with a step overdue",
        "a report from another time",
        "a step that could not have begun",
        "an object that is asleep while it moves",
    ] {
        assert!(faults.contains(fault), "{fault}: {faults:#?}");
    }
}

#[test]
fn one_deferred_message_more_than_a_world_keeps_is_refused() {
    let mut world = World::default();
    for _ in 0..5000 {
        world.receive(PLAYER, &Update::Delete { instance: 9 }, &mut Events::new());
    }
    let mut bytes = world.snapshot();
    assert_eq!(World::default().restore(&bytes), Ok(()));
    // The count, 4,096, and then the first message: what it awaits, its id, the kind and the instance.
    let list = bytes
        .windows(6)
        .position(|found| found == [0x80, 0x20, 1, 1, 7, 9])
        .unwrap();
    bytes.splice(list..list + 2, [0x81, 0x20, 1, 1, 7, 9]);
    assert_eq!(
        refusal(&resealed(bytes)),
        SnapshotError::Impossible("too many deferred messages")
    );
}
