//! Snapshots whose contents are anything, inside a sound envelope.

use acmotion::{
    Actor, Events, Input, MotionCommand as M, ObjectId, Position, SnapshotInfo, SnapshotKind, World,
};

use crate::checks::{check, continues};
use crate::fixtures::samples_library;

/// Sets the length and the checksum, which a fuzzer would never get past (`docs/snapshots.md`).
fn resealed(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut sealed = bytes.split_last_chunk::<4>()?.0.to_vec();
    let length = bytes.len() as u64;
    sealed
        .get_mut(11..19)?
        .copy_from_slice(&length.to_le_bytes());
    sealed.extend(crc32fast::hash(&sealed).to_le_bytes());
    Some(sealed)
}

/// A snapshot is refused and changes nothing, or gives a world that is sound and stays so.
pub fn snapshot(bytes: &[u8]) {
    let _ = SnapshotInfo::read(bytes);
    let Some(bytes) = resealed(bytes) else { return };
    let Ok(info) = SnapshotInfo::read(&bytes) else {
        return;
    };
    let (mut world, events) = (World::new(samples_library()), &mut Events::new());
    if info.kind() == SnapshotKind::Actor {
        let Ok(actor) = Actor::restore(&bytes, world.library_mut()) else {
            return;
        };
        world.adopt(actor, Some(Position::default()), events);
    } else {
        let before = world.snapshot();
        if world.restore(&bytes).is_err() {
            return assert!(world.snapshot() == before);
        }
    }
    check(&world, &[]);
    continues(&mut world, 6);

    let ids: Vec<ObjectId> = world.iter().map(|(actor, _)| actor.id()).collect();
    for input in [
        Input::Press(M::WAVE.into()),
        Input::Release(M::WALK_FORWARD),
        Input::Jump(0.5),
        Input::StopCompletely,
    ] {
        for &id in &ids {
            let _ = world.apply(id, input, events);
        }
        world.update(0.45, events).unwrap();
    }
    check(&world, events.as_slice());
    continues(&mut world, 1);
}
