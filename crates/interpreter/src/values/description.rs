//! What a create message says about an object.

use motion_table::{MeshId, ScriptTableId, SetupId, TableId, Vec3};

use super::{Movement, ObjectId, PhysicsState, Position, Sequences};

/// What a create message says about an object's motion and body (I43, B10, B22, B50). Start from
/// the default, in which each field is as it is when a message leaves it out.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "PhysicsDesc")]
pub struct Description {
    /// The motion table. Without one, a world's object plays the first cycle of its setup's default
    /// table, and takes no motion (B50).
    pub table: Option<TableId>,
    /// The model. A mesh's id gives a model of that one part.
    pub setup: Option<SetupId>,
    /// Whether the item type has the creature bit. Players are creatures; doors are not.
    pub creature: bool,
    /// The physics state word.
    pub state: PhysicsState,
    /// What the object is doing.
    pub movement: Option<Movement>,
    /// Whether the object's own client started that movement.
    pub autonomous: bool,
    /// The setup's placement to show if nothing is playing.
    pub placement: u32,
    /// Where it is; `None` in a pack. It is ignored if the object has a holder.
    pub position: Option<Position>,
    /// The object that holds it.
    pub parent: Option<ObjectId>,
    /// The holding location of that object's setup at which it hangs: 1 is the right hand.
    pub location: u32,
    /// The objects that it holds.
    pub children: Vec<Child>,
    /// Its size, relative to the model's.
    pub scale: f32,
    /// As sent. If it is absent or outside 0 to 1, the object has 0.95 (B22).
    pub friction: Option<f32>,
    /// As sent. The object has it limited to 0 to 0.1, or 0.05 if it is absent (B22).
    pub elasticity: Option<f32>,
    /// From 0 for solid to 1 for invisible.
    pub translucency: f32,
    /// Metres a second, in world axes.
    pub velocity: Vec3,
    /// Radians a second, in world axes.
    pub spin: Vec3,
    /// Its part swaps.
    pub appearance: Appearance,
    /// The record in which the host looks up the object's types of sound.
    pub sound_table: Option<u32>,
    /// The record that chooses its scripts by type.
    pub script_table: Option<ScriptTableId>,
    /// The type of its default script (B51).
    pub default_script: u32,
    /// The intensity of its default script.
    pub default_script_intensity: f32,
    /// The numbers that later messages are compared with.
    pub sequences: Sequences,
}

impl Description {
    /// Retail takes a NaN friction or elasticity in its stride, so those are not looked at.
    pub(super) fn is_finite(&self) -> bool {
        let numbers = [self.scale, self.translucency, self.default_script_intensity];
        self.movement.as_ref().is_none_or(Movement::is_finite)
            && self.position.is_none_or(Position::is_finite)
            && numbers.into_iter().all(f32::is_finite)
            && self.velocity.is_finite()
            && self.spin.is_finite()
    }
}

impl Default for Description {
    fn default() -> Self {
        Self {
            table: None,
            setup: None,
            creature: false,
            state: PhysicsState::GRAVITY,
            movement: None,
            autonomous: false,
            placement: 0,
            position: None,
            parent: None,
            location: 0,
            children: Vec::new(),
            scale: 1.0,
            friction: None,
            elasticity: None,
            translucency: 0.0,
            velocity: Vec3::ZERO,
            spin: Vec3::ZERO,
            appearance: Appearance::default(),
            sound_table: None,
            script_table: None,
            default_script: 0,
            default_script_intensity: 0.0,
            sequences: Sequences::default(),
        }
    }
}

/// An object that another holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Child {
    /// The held object.
    pub id: ObjectId,
    /// The holding location of the holder's setup at which it hangs.
    pub location: u32,
}

/// How an object's shape differs from its setup's (B55). Palettes and textures are the host's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[doc(alias = "ObjDesc")]
pub struct Appearance {
    /// The appearance sequence number.
    pub sequence: u16,
    /// The meshes to put in, in order.
    pub part_swaps: Vec<PartSwap>,
}

/// A mesh that replaces one of a setup's parts, which is how clothing changes a body's shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "AnimPartChange")]
pub struct PartSwap {
    /// The index of the part in the setup.
    pub part: u8,
    /// What to draw in its place.
    pub mesh: MeshId,
}
