//! A record of any kind.

use std::fmt;

use crate::{Animation, Mesh, MotionTable, Script, ScriptTable, Setup};

/// Any record that motion needs.
///
/// ```
/// # use motion_table::{AnimationBuilder, AnimationId, Record};
/// let bytes = AnimationBuilder::new(AnimationId(0x0300_0001), 1, 8).build().to_bytes()?;
/// let record = Record::from_bytes(&bytes)?;
/// assert!(matches!(&record, Record::Animation(animation) if animation.frame_count() == 8));
/// assert_eq!(record.to_bytes()?, bytes);
/// # Ok::<(), motion_table::RecordError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Record {
    /// A motion table.
    Table(MotionTable),
    /// An animation.
    Animation(Animation),
    /// A setup.
    Setup(Setup),
    /// A mesh.
    Mesh(Mesh),
    /// A physics script.
    Script(Script),
    /// A table of physics scripts.
    ScriptTable(ScriptTable),
}

impl Record {
    /// The record's id.
    pub fn id(&self) -> u32 {
        match self {
            Self::Table(table) => table.id.0,
            Self::Animation(animation) => animation.id.0,
            Self::Setup(setup) => setup.id.0,
            Self::Mesh(mesh) => mesh.id.0,
            Self::Script(script) => script.id.0,
            Self::ScriptTable(table) => table.id.0,
        }
    }
}

macro_rules! record_from {
    ($($variant:ident($type:ty)),*) => {$(
        impl From<$type> for Record {
            fn from(record: $type) -> Self {
                Self::$variant(record)
            }
        }
    )*};
}

record_from!(
    Table(MotionTable),
    Animation(Animation),
    Setup(Setup),
    Script(Script),
    ScriptTable(ScriptTable),
    Mesh(Mesh)
);

/// The kinds of [`Record`], and the two records of the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RecordKind {
    /// A motion table, `0x09......`.
    Table,
    /// An animation, `0x03......`.
    Animation,
    /// A setup, `0x02......`.
    Setup,
    /// A mesh, `0x01......`.
    Mesh,
    /// A physics script, `0x33......`.
    Script,
    /// A table of physics scripts, `0x34......`.
    ScriptTable,
    /// A [`Landblock`](crate::Landblock), `0x....FFFF` in the cell file.
    Landblock,
    /// A [`Region`](crate::Region), `0x13......`.
    Region,
}

impl RecordKind {
    /// The kind of [`Record`] that an id's top byte stands for, if any.
    pub const fn of(id: u32) -> Option<Self> {
        match id >> 24 {
            0x01 => Some(Self::Mesh),
            0x02 => Some(Self::Setup),
            0x03 => Some(Self::Animation),
            0x09 => Some(Self::Table),
            0x33 => Some(Self::Script),
            0x34 => Some(Self::ScriptTable),
            _ => None,
        }
    }

    /// Whether a record of this kind can have this id.
    pub(crate) fn admits(self, id: u32) -> bool {
        if self == Self::Landblock {
            id & 0xFFFF == 0xFFFF
        } else if self == Self::Region {
            id >> 24 == 0x13
        } else {
            Self::of(id) == Some(self)
        }
    }
}

impl fmt::Display for RecordKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Table => "motion table",
            Self::Animation => "animation",
            Self::Setup => "setup",
            Self::Mesh => "mesh",
            Self::Script => "physics script",
            Self::ScriptTable => "script table",
            Self::Landblock => "landblock",
            Self::Region => "region",
        })
    }
}

/// Records as messages name them: `setup 0x02000001, animation 0x03000010`.
#[doc(hidden)]
pub fn name_records(ids: impl IntoIterator<Item = u32>) -> String {
    let name = |id| match RecordKind::of(id) {
        Some(kind) => format!("{kind} 0x{id:08X}"),
        None => format!("record 0x{id:08X}"),
    };
    ids.into_iter().map(name).collect::<Vec<_>>().join(", ")
}
