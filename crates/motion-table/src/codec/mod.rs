//! Records to and from their bytes (files.md 3-6).

mod animation;
mod land;
mod mesh;
mod reader;
mod script;
mod script_table;
mod setup;
mod table;
mod tree;
mod writer;

pub(crate) use reader::Reader;
pub(crate) use writer::Writer;

use crate::error::Fault;
use crate::{
    Animation, Mesh, MotionTable, Record, RecordError, RecordKind, Script, ScriptTable, Setup,
};

type Result<T> = std::result::Result<T, RecordError>;

macro_rules! record_bytes {
    ($($kind:ident($type:ty) in $module:ident),*) => {
        $(impl $type {
            /// Reads a whole record. Bytes left over are an error, and so is another kind's id.
            pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
                Reader::record(bytes, RecordKind::$kind, $module::read)
            }

            /// The record's bytes: those that were read, if it is unchanged, with padding zeroed.
            ///
            /// It is an error if a list is too long for its count or disagrees with the record's
            /// flags and other counts, or if the id is another kind's.
            pub fn to_bytes(&self) -> Result<Vec<u8>> {
                Writer::record(self.id.0, RecordKind::$kind, |writer| $module::write(writer, self))
            }
        })*

        impl Record {
            /// Reads a whole record, of the kind that its leading id stands for.
            pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
                let reader = Reader::after_id(bytes)?;
                match RecordKind::of(reader.id()) {
                    $(Some(RecordKind::$kind) => <$type>::from_bytes(bytes).map(Self::$kind),)*
                    Some(RecordKind::Landblock | RecordKind::Region) | None => Err(reader.error(None, Fault::UnknownKind)),
                }
            }

            /// The record's bytes, as its own kind's `to_bytes` gives them.
            pub fn to_bytes(&self) -> Result<Vec<u8>> {
                match self {
                    $(Self::$kind(record) => record.to_bytes(),)*
                }
            }
        }
    };
}

record_bytes!(
    Table(MotionTable) in table,
    Animation(Animation) in animation,
    Setup(Setup) in setup,
    Script(Script) in script,
    ScriptTable(ScriptTable) in script_table,
    Mesh(Mesh) in mesh
);

impl Animation {
    /// [`from_bytes`](Self::from_bytes) and then [`without_part_frames`](Self::without_part_frames),
    /// but without ever touching the part frames, which are nearly all of the record.
    pub fn from_bytes_without_part_frames(bytes: &[u8]) -> Result<Self> {
        Reader::record(bytes, RecordKind::Animation, animation::read_without_parts)
    }
}
