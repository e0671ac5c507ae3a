//! The whole-file tools, on files built here and on the fixture. Expectations are derived from the
//! specification.

mod bundling;
mod changing;
mod inspecting;
mod linting;
mod scripts;

use acmotion::{AnimationId, Dat, MotionCommand as M, SetupId, TableId};
use motion_table::{AnimationBuilder, Clip, MeshId, Record, SetupBuilder, TableBuilder};

const TABLE: TableId = TableId(0x0900_0001);
const SETUP: SetupId = SetupId(0x0200_0001);
const IDLE: AnimationId = AnimationId(0x0300_0001);
const EXTRA: AnimationId = AnimationId(0x0300_0002);
const ABSENT: AnimationId = AnimationId(0x0300_0099);
const PEACE: M = M::NON_COMBAT;
const CLIP: Clip = Clip::whole(IDLE, 30.0);

/// A table with nothing wrong in it.
fn table() -> TableBuilder {
    TableBuilder::new(TABLE, PEACE)
        .style(PEACE, M::READY)
        .cycle(PEACE, M::READY, CLIP)
}

/// Ten frames of two parts.
fn animation(id: AnimationId) -> AnimationBuilder {
    AnimationBuilder::new(id, 2, 10)
}

fn setup(parts: usize) -> SetupBuilder {
    SetupBuilder::new(SETUP, vec![MeshId(0x0100_0001); parts])
}

fn stored(record: impl Into<Record>) -> (u32, Vec<u8>) {
    let record = record.into();
    (record.id(), record.to_bytes().unwrap())
}

fn cut_short(record: impl Into<Record>) -> (u32, Vec<u8>) {
    let (id, bytes) = stored(record);
    (id, bytes[..bytes.len() - 3].to_vec())
}

/// A file with the animation `IDLE` and these records.
fn file(records: impl IntoIterator<Item = (u32, Vec<u8>)>) -> Dat<Vec<u8>> {
    let records = records.into_iter().chain([stored(animation(IDLE).build())]);
    Dat::new(acmotion::dat::to_bytes(records).unwrap()).unwrap()
}
