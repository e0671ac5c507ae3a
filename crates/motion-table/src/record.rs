//! A record of any of the four kinds.

use std::fmt;

use crate::{Animation, Mesh, MotionTable, Setup};

/// Any record that motion needs.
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
}

impl Record {
    /// The record's id.
    pub fn id(&self) -> u32 {
        match self {
            Self::Table(table) => table.id.0,
            Self::Animation(animation) => animation.id.0,
            Self::Setup(setup) => setup.id.0,
            Self::Mesh(mesh) => mesh.id.0,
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
    Mesh(Mesh)
);

/// The kinds of [`Record`].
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
}

impl RecordKind {
    /// The kind that an id's top byte stands for, if it is one of these.
    pub const fn of(id: u32) -> Option<Self> {
        match id >> 24 {
            0x01 => Some(Self::Mesh),
            0x02 => Some(Self::Setup),
            0x03 => Some(Self::Animation),
            0x09 => Some(Self::Table),
            _ => None,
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
        })
    }
}
