//! What an object looks like.

use interpreter::effects::{Effects, Shade, StoredEffects};
use interpreter::snapshot::{Check, Form, Hex, Vector};
use interpreter::{Description, ObjectId, PartSwap, PhysicsState};
use motion_table::{MeshId, ScriptTableId, Vec3};
use sequencer::snapshot::{Impossible, require};
use serde::{Deserialize, Serialize};

use crate::world::object::Object;
use crate::{Actor, World};

/// One part of an object's model, as it is to be drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// Its mesh, after any swaps.
    pub mesh: MeshId,
    /// From 0 for solid to 1 for invisible.
    pub translucency: f32,
    /// Whether it is left out altogether.
    pub hidden: bool,
}

/// The part of an object that is not just as its setup has it.
#[derive(Clone, Debug)]
pub(in crate::world) struct Outfit {
    pub(super) effects: Effects,
    /// Each part's mesh; empty until one is swapped.
    meshes: Vec<MeshId>,
    sound_table: Option<u32>,
    /// How far static scenery turns in each step, as a rotation vector (B54).
    pub(super) turn: Vec3,
}

impl Outfit {
    pub(super) fn described(id: ObjectId, description: &Description) -> Box<Self> {
        Box::new(Self {
            effects: Effects::new(description, id.0),
            meshes: Vec::new(),
            sound_table: description.sound_table,
            turn: Vec3::ZERO,
        })
    }

    pub(super) fn is_idle(&self) -> bool {
        self.effects.is_idle() && self.turn == Vec3::ZERO
    }
}

/// What an actor that has no outfit is taken to be.
pub(super) fn plain_description(actor: &Actor) -> Description {
    let setup = actor.setup();
    Description {
        state: actor.physics(),
        scale: actor.scale(),
        script_table: setup
            .and_then(|setup| setup.default_script_table)
            .map(ScriptTableId),
        sound_table: setup.and_then(|setup| setup.default_sound_table),
        ..Description::default()
    }
}

impl Object {
    pub(super) fn outfit(&mut self) -> &mut Outfit {
        let actor = &self.actor;
        (self.outfit)
            .get_or_insert_with(|| Outfit::described(actor.id(), &plain_description(actor)))
    }

    /// Its parts, in the order of its setup's.
    pub(in crate::world) fn parts(&self) -> impl ExactSizeIterator<Item = Part> {
        let outfit = self.outfit.as_deref();
        let own = self.actor.setup().map_or(&[][..], |setup| &setup.parts);
        let swapped = outfit
            .map(|outfit| &outfit.meshes[..])
            .filter(|meshes| !meshes.is_empty());
        let plain = Shade {
            translucency: 0.0,
            hidden: self.actor.physics().contains(PhysicsState::NO_DRAW),
        };
        (swapped.unwrap_or(own).iter().enumerate()).map(move |(part, &mesh)| {
            let Shade {
                translucency,
                hidden,
            } = outfit.map_or(plain, |outfit| outfit.effects.shade(part));
            Part {
                mesh,
                translucency,
                hidden,
            }
        })
    }

    /// Swaps belong to a model, so they go when it does.
    pub(in crate::world) fn forget_swaps(&mut self) {
        self.outfit
            .iter_mut()
            .for_each(|outfit| outfit.meshes.clear());
        self.look_changed = true;
    }
}

impl World {
    /// The parts of an object's model, in the order of its pose's; none if there is no such object.
    pub fn parts(&self, id: ObjectId) -> impl Iterator<Item = Part> {
        (self.slot(id).into_iter()).flat_map(|slot| self.objects[slot].parts())
    }

    /// The record in which to look up the sound types of an object's hooks and `Sound` events (B50).
    pub fn sound_table(&self, id: ObjectId) -> Option<u32> {
        let object = &self.objects[self.slot(id)?];
        match &object.outfit {
            Some(outfit) => outfit.sound_table,
            None => object.actor.setup()?.default_sound_table,
        }
    }

    /// Retail quirk (B55): a part that is not named keeps whatever an earlier message gave it.
    pub(in crate::world) fn swap_parts(&mut self, slot: usize, swaps: &[PartSwap]) {
        let object = &mut self.objects[slot];
        for &PartSwap { part, mesh } in swaps {
            let (part, old) = (usize::from(part), object.parts().nth(part.into()));
            if old.is_none_or(|old| old.mesh == mesh) || !self.library.may_have_mesh(mesh) {
                continue;
            }
            if object.outfit().meshes.is_empty() {
                object.outfit().meshes = object.parts().map(|part| part.mesh).collect();
            }
            (object.outfit().meshes[part], object.look_changed) = (mesh, true);
        }
    }
}

/// An [`Outfit`] in a snapshot.
#[derive(Serialize, Deserialize)]
pub(in crate::world) struct StoredOutfit {
    effects: StoredEffects,
    meshes: Vec<Hex>,
    sound_table: Option<Hex>,
    turn: Vector,
}

impl StoredOutfit {
    pub(in crate::world) fn of(outfit: &Outfit) -> Self {
        Self {
            effects: Form::of(&outfit.effects),
            meshes: Form::of(&outfit.meshes),
            sound_table: Form::of(&outfit.sound_table),
            turn: Form::of(&outfit.turn),
        }
    }

    /// Gives the outfit back to the object in `slot`.
    pub(in crate::world) fn restore(
        &self,
        world: &mut World,
        slot: usize,
    ) -> Result<(), Impossible> {
        let object = &mut world.objects[slot];
        let parts = object.parts().len();
        require(
            [0, parts].contains(&self.meshes.len()),
            "part swaps for another model",
        )?;
        require(self.turn.is_sound(), "a number that is not finite")?;
        let outfit = Outfit {
            effects: self.effects.restore()?,
            meshes: self.meshes.live(),
            sound_table: self.sound_table.live(),
            turn: self.turn.live(),
        };
        if !outfit.is_idle() {
            world.stage.list(object.actor.id());
        }
        object.outfit = Some(Box::new(outfit));
        Ok(())
    }
}
