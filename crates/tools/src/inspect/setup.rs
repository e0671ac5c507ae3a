//! One setup.

use motion_table::Setup;
use serde::Serialize;

use crate::Id;

/// What a setup says that bears on motion.
#[derive(Debug, Serialize)]
pub struct SetupView {
    /// The setup.
    pub id: Id,
    /// In metres.
    pub height: f32,
    /// In metres.
    pub radius: f32,
    /// The table used when an object names none.
    pub default_table: Option<Id>,
    /// What loops when there is no table.
    pub default_animation: Option<Id>,
    /// The script that plays when an object is created.
    pub default_script: Option<Id>,
    /// The script table of an object that no create message describes.
    pub default_script_table: Option<Id>,
    /// The keys of the places where it can hold something.
    pub holding_locations: Vec<u32>,
    /// The keys of its resting poses.
    pub placements: Vec<u32>,
    /// Its parts, in order.
    pub parts: Vec<PartView>,
}

/// One rigid part.
#[derive(Debug, Serialize)]
pub struct PartView {
    /// Its mesh.
    pub mesh: Id,
    /// The index of its parent, which plays no part in posing.
    pub parent: Option<usize>,
    /// Its mesh's scale.
    pub scale: [f32; 3],
}

impl SetupView {
    pub(super) fn new(setup: &Setup) -> Self {
        let parts = setup.parts.iter().enumerate().map(|(part, mesh)| PartView {
            mesh: Id(mesh.0),
            parent: setup.parent(part),
            scale: setup.scale(part).into(),
        });
        Self {
            id: Id(setup.id.0),
            height: setup.height,
            radius: setup.radius,
            default_table: setup.default_table.map(|id| Id(id.0)),
            default_animation: setup.default_animation.map(|id| Id(id.0)),
            default_script: setup.default_script.map(Id),
            default_script_table: setup.default_script_table.map(Id),
            holding_locations: (setup.holding_locations.iter())
                .map(|location| location.key)
                .collect(),
            placements: setup
                .placements
                .iter()
                .map(|placement| placement.key)
                .collect(),
            parts: parts.collect(),
        }
    }
}
