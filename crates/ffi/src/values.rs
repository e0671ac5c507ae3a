//! The small plain values that everything else is made of.

use acmotion::{Abilities, Contact, Location, Position, Quat, Transform, Vec3};
use num_enum::TryFromPrimitive;

use crate::boundary::variant;
use crate::status::Outcome;

/// A point or a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct AcmVec3 {
    /// Right, or east.
    pub x: f32,
    /// Forward, or north.
    pub y: f32,
    /// Up.
    pub z: f32,
}

/// A rotation, with the scalar first as in the game's files.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct AcmQuat {
    /// The scalar part.
    pub w: f32,
    /// The vector part's x.
    pub x: f32,
    /// The vector part's y.
    pub y: f32,
    /// The vector part's z.
    pub z: f32,
}

/// A rotation and then a translation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct AcmTransform {
    /// The translation.
    pub origin: AcmVec3,
    /// The rotation.
    pub rotation: AcmQuat,
}

/// A point in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct AcmLocation {
    /// The cell. Its top two bytes are the landblock's x and y.
    pub cell: u32,
    /// Metres from the landblock's corner.
    pub origin: AcmVec3,
}

/// A point in the world and a facing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct AcmPosition {
    /// The cell. Its top two bytes are the landblock's x and y.
    pub cell: u32,
    /// Metres from the landblock's corner.
    pub origin: AcmVec3,
    /// The facing.
    pub rotation: AcmQuat,
}

/// What the host knows about a character's speed and strength.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct AcmAbilities {
    /// The run rate; with 0, the last that the server sent is used.
    pub run_rate: f32,
    /// The Jump skill.
    pub jump_skill: u32,
    /// Burden as a fraction of capacity.
    pub load: f32,
    /// Whether it is a player killer within 20 s of an attack.
    pub pk_timer: u32,
}

/// An object's footing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, TryFromPrimitive)]
#[repr(u32)]
pub enum AcmContact {
    /// On something walkable.
    Ground = 0,
    /// Touching something too steep to walk on.
    Slope = 1,
    /// Touching nothing.
    Air = 2,
    /// Not in the world, as in a pack or a hand. As an input, only a spawn takes it.
    Absent = 3,
}

impl AcmContact {
    pub(crate) fn of(contact: Option<Contact>) -> Self {
        match contact {
            Some(Contact::Ground) => Self::Ground,
            Some(Contact::Slope) => Self::Slope,
            Some(Contact::Air) => Self::Air,
            None => Self::Absent,
        }
    }

    pub(crate) fn read(value: u32) -> Outcome<Option<Contact>> {
        Ok(match variant(value)? {
            Self::Ground => Some(Contact::Ground),
            Self::Slope => Some(Contact::Slope),
            Self::Air => Some(Contact::Air),
            Self::Absent => None,
        })
    }

    pub(crate) fn read_present(value: u32) -> Outcome<Contact> {
        let absent = || crate::AcmStatus::BadArgument.because("only a spawn can be Absent");
        Self::read(value)?.ok_or_else(absent)
    }
}

/// An id, unless it is 0.
pub(crate) fn optional<T>(id: u32, wrap: fn(u32) -> T) -> Option<T> {
    (id != 0).then(|| wrap(id))
}

/// Converts both ways between structs that have the same fields.
macro_rules! mirror {
    ($($ours:ident = $theirs:ident { $($field:ident),* })*) => {$(
        impl From<$theirs> for $ours {
            #[inline]
            fn from(value: $theirs) -> Self {
                Self { $($field: value.$field.into()),* }
            }
        }

        impl From<$ours> for $theirs {
            #[inline]
            fn from(value: $ours) -> Self {
                Self { $($field: value.$field.into()),* }
            }
        }
    )*};
}
pub(crate) use mirror;

/// Converts the library's enums to ours, which have the same variants.
macro_rules! codes {
    ($($ours:ident = $theirs:ident { $($variant:ident),* })*) => {$(
        impl From<$theirs> for $ours {
            fn from(value: $theirs) -> Self {
                match value { $($theirs::$variant => Self::$variant),* }
            }
        }
    )*};
}
pub(crate) use codes;

mirror! {
    AcmVec3 = Vec3 { x, y, z }
    AcmQuat = Quat { w, x, y, z }
    AcmTransform = Transform { origin, rotation }
    AcmLocation = Location { cell, origin }
    AcmPosition = Position { cell, origin, rotation }
}

impl From<AcmAbilities> for Abilities {
    fn from(given: AcmAbilities) -> Self {
        let mut abilities = Self::default();
        abilities.run_rate = (given.run_rate != 0.0).then_some(given.run_rate);
        abilities.jump_skill = given.jump_skill;
        abilities.load = given.load;
        abilities.pk_timer = given.pk_timer != 0;
        abilities
    }
}
