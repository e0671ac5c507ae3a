//! The demonstration's records, checked against geometry and the specification.

mod feet;
mod meshes;
mod tables;

use std::sync::LazyLock;

use motion_table::{
    Animation, AnimationId, Mesh, MeshId, MotionTable, Record, Setup, SetupId, TableId,
};

static RECORDS: LazyLock<Vec<Record>> = LazyLock::new(demo::records);

macro_rules! finders {
    ($($name:ident($id:ty) -> $variant:ident($record:ty);)+) => {$(
        fn $name(id: $id) -> &'static $record {
            match RECORDS.iter().find(|record| record.id() == id.0) {
                Some(Record::$variant(record)) => record,
                _ => panic!("{id} is missing"),
            }
        }
    )+};
}

finders! {
    table(TableId) -> Table(MotionTable);
    setup(SetupId) -> Setup(Setup);
    animation(AnimationId) -> Animation(Animation);
    mesh(MeshId) -> Mesh(Mesh);
}
