//! Setups: models made of rigid parts (files.md 5).

use binrw::{BinRead, BinWrite};

use crate::{AnimationId, Hook, MeshId, SetupId, TableId, Transform, Vec3};

/// A model: its parts, its size and its resting poses. [`SetupBuilder`](crate::SetupBuilder) makes
/// one.
#[derive(Clone, Debug, Default, PartialEq)]
#[doc(alias = "CSetup")]
pub struct Setup {
    /// This record's id.
    pub id: SetupId,
    /// What the record holds.
    pub flags: SetupFlags,
    /// The mesh of each part.
    pub parts: Vec<MeshId>,
    /// Each part's parent, or [`NO_PARENT`](Self::NO_PARENT). Empty without
    /// [`SetupFlags::PARENTS`]. Parents play no part in posing, and may form loops.
    pub parents: Vec<u32>,
    /// Each part's scale. Empty without [`SetupFlags::SCALES`].
    pub scales: Vec<Vec3>,
    /// Where other objects can be held.
    pub holding_locations: Vec<PartLocation>,
    /// Empty in the game's files.
    pub connection_points: Vec<PartLocation>,
    /// The poses shown when no animation plays.
    pub placements: Vec<Placement>,
    /// The collision cylinders.
    pub cylinders: Vec<Cylinder>,
    /// The collision spheres.
    pub spheres: Vec<Sphere>,
    /// The height in metres.
    pub height: f32,
    /// The radius in metres.
    pub radius: f32,
    /// The highest step that it walks up.
    pub step_up_height: f32,
    /// The deepest step that it walks down.
    pub step_down_height: f32,
    /// The bounds used to order drawing.
    pub sorting_sphere: Sphere,
    /// The bounds used to pick it with the mouse.
    pub selection_sphere: Sphere,
    /// The lights that it carries.
    pub lights: Vec<Light>,
    /// What loops when the object has no motion table.
    pub default_animation: Option<AnimationId>,
    /// The id of the default physics script.
    pub default_script: Option<u32>,
    /// The motion table used when the object names none.
    pub default_table: Option<TableId>,
    /// The id of the default sound table.
    pub default_sound_table: Option<u32>,
    /// The id of the default physics script table.
    pub default_script_table: Option<u32>,
}

bitflags::bitflags! {
    /// What a [`Setup`] holds. Unknown bits are kept.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct SetupFlags: u32 {
        /// There is a parent index for every part.
        const PARENTS = 0x1;
        /// There is a scale for every part.
        const SCALES = 0x2;
        /// The object may face any way.
        const FREE_HEADING = 0x4;
        /// Some part has a physics tree.
        const PHYSICS_TREE = 0x8;
    }
}

impl Setup {
    /// The parent index of a part that has none.
    pub const NO_PARENT: u32 = u32::MAX;

    /// A part's parent, if it has one that is a part.
    pub fn parent(&self, part: usize) -> Option<usize> {
        let parent = *self.parents.get(part)? as usize;
        (parent < self.parts.len()).then_some(parent)
    }

    /// A part's scale, which is 1 where none is stored.
    pub fn scale(&self, part: usize) -> Vec3 {
        self.scales.get(part).copied().unwrap_or(Vec3::ONE)
    }

    /// The holding location with this key. No other stands in for it (B5).
    pub fn holding_location(&self, key: u32) -> Option<&PartLocation> {
        (self.holding_locations.iter()).rfind(|location| location.key == key)
    }

    /// The placement with this key, or else the one with key 0.
    pub fn placement(&self, key: u32) -> Option<&Placement> {
        let find = |key| {
            self.placements
                .iter()
                .rfind(|placement| placement.key == key)
        };
        find(key).or_else(|| find(0))
    }
}

/// A pose of a setup's parts.
#[derive(Clone, Debug, Default, PartialEq)]
#[doc(alias = "PlacementType")]
pub struct Placement {
    /// When it is used: 0 by default, 101 at rest, and others as files.md 5 lists.
    pub key: u32,
    /// Each part relative to the object.
    pub parts: Vec<Transform>,
    /// Empty in the game's files.
    pub hooks: Vec<Hook>,
}

/// A place on a part where something can be attached.
#[derive(Clone, Copy, Debug, Default, PartialEq, BinRead, BinWrite)]
#[doc(alias = "LocationType")]
pub struct PartLocation {
    /// Which place: 1 is the right hand, and others as files.md 5 lists.
    pub key: u32,
    /// The part.
    pub part: i32,
    /// The place relative to that part.
    pub offset: Transform,
}

/// An upright cylinder.
#[derive(Clone, Copy, Debug, Default, PartialEq, BinRead, BinWrite)]
#[doc(alias = "CCylSphere")]
pub struct Cylinder {
    /// The centre of the base.
    pub base: Vec3,
    /// The radius in metres.
    pub radius: f32,
    /// The height in metres.
    pub height: f32,
}

/// A sphere.
#[derive(Clone, Copy, Debug, Default, PartialEq, BinRead, BinWrite)]
#[doc(alias = "CSphere")]
pub struct Sphere {
    /// The centre.
    pub centre: Vec3,
    /// The radius in metres.
    pub radius: f32,
}

/// A light that a model carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, BinRead, BinWrite)]
pub struct Light {
    /// Its number within the setup.
    pub key: u32,
    /// Its place relative to the object.
    pub offset: Transform,
    /// `0xAARRGGBB`.
    pub colour: u32,
    /// Its brightness.
    pub intensity: f32,
    /// How far it reaches.
    pub falloff: f32,
    /// Often uninitialised in the game's files.
    pub cone_angle: f32,
}
