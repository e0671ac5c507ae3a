//! A server's messages, as bytes or decoded.

use std::mem::offset_of;

use acmotion::{
    Appearance, Child, Description, MeshId, MotionError, MotionUpdate, ObjectId, ParentUpdate,
    PartSwap, PhysicsState, Position, PositionUpdate, Receipt, ScriptId, ScriptTableId, Sequences,
    SetupId, TableId, Update,
};
use num_enum::TryFromPrimitive;

use crate::boundary::{Grown, array, borrow, slot, variant};
use crate::status::{Outcome, guard};
use crate::values::{mirror, optional};
use crate::world::changing;
use crate::{AcmMovement, AcmPosition, AcmStatus, AcmVec3, AcmWorld};

/// What became of a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum AcmReceipt {
    /// It has nothing to do with motion.
    NotMotion = 0,
    /// It took effect.
    Applied = 1,
    /// It is the server's echo of the local player's own input.
    Echo = 2,
    /// It is kept until its object exists.
    Deferred = 3,
    /// It was stale or unfit; its Packet event says how.
    Dropped = 4,
}

impl From<Receipt> for AcmReceipt {
    fn from(receipt: Receipt) -> Self {
        match receipt {
            Receipt::Echo => Self::Echo,
            Receipt::Deferred => Self::Deferred,
            Receipt::Dropped(_) => Self::Dropped,
            Receipt::Applied | Receipt::Replace | Receipt::Remove => Self::Applied,
        }
    }
}

/// The numbers that say whether a message is stale.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct AcmSequences {
    /// Counts positions.
    pub position: u16,
    /// Counts movements.
    pub movement: u16,
    /// Counts physics states.
    pub state: u16,
    /// Counts velocities.
    pub vector: u16,
    /// Counts teleports.
    pub teleport: u16,
    /// Counts the times that the server took control.
    pub control: u16,
    /// Counts the times that the server forced a position.
    pub force: u16,
    /// Counts the object's lives.
    pub instance: u16,
}

mirror! {
    AcmSequences = Sequences { position, movement, state, vector, teleport, control, force, instance }
}

/// The message that an update stands for, and the fields that it reads besides its sequence numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, TryFromPrimitive)]
#[repr(u32)]
pub enum AcmUpdateKind {
    /// UpdateMotion: `movement` and `autonomous`.
    Motion = 1,
    /// UpdatePosition: `position`, `grounded` and `placement`.
    Position = 2,
    /// PositionAndMovement: the fields of both.
    PositionAndMotion = 3,
    /// VectorUpdate: `velocity` and `spin`.
    Vector = 4,
    /// SetState: `physics`.
    State = 5,
    /// CreateObject: every field but `grounded` and `sound`. It may do without `movement` and `position`.
    Create = 6,
    /// UpdateObject, which always makes the object anew: the same.
    Recreate = 7,
    /// DeleteObject.
    Delete = 8,
    /// PlayerCreate.
    Player = 9,
    /// ParentEvent: `parent` takes hold of the object at `location`, with `placement`. The instance
    /// number is the holder's.
    Parent = 10,
    /// PickupEvent.
    Pickup = 11,
    /// ObjDescEvent: `appearance` and `part_swaps`.
    Appearance = 12,
    /// PlayScriptId: `script` is the record.
    PlayScript = 13,
    /// PlayScriptType: `script` is the type, and `intensity`.
    PlayScriptType = 14,
    /// Sound: `sound`, with `intensity` for its volume.
    Sound = 15,
    /// PlayerTeleport, which names no object.
    PlayerTeleport = 16,
    /// The server has logged the player off. It names no object.
    LogOff = 17,
}

/// An object that a new one holds.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct AcmChild {
    /// The held object.
    pub id: u32,
    /// The holding location at which it hangs.
    pub location: u32,
}

/// A mesh in place of a part's own.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct AcmPartSwap {
    /// The mesh.
    pub mesh: u32,
    /// The part.
    pub part: u8,
}

/// A server's message that the host has decoded.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct AcmUpdate {
    /// The size of this struct.
    pub size: u32,
    /// The `AcmUpdateKind`, which has no default.
    pub kind: u32,
    /// Those of the numbers that the message has.
    pub sequences: AcmSequences,
    /// What to do, or null.
    pub movement: *const AcmMovement,
    /// Where the object is, or null.
    pub position: *const AcmPosition,
    /// Whether the object's own client started the movement.
    pub autonomous: u32,
    /// Whether the object is on the ground.
    pub grounded: u32,
    /// The setup's placement to show if nothing is playing.
    pub placement: u32,
    /// The physics state word.
    pub physics: u32,
    /// Metres a second, in world axes.
    pub velocity: AcmVec3,
    /// Radians a second, in world axes.
    pub spin: AcmVec3,
    /// The motion table.
    pub table: u32,
    /// The model.
    pub setup: u32,
    /// Whether the item type has the creature bit.
    pub creature: u32,
    /// The object that holds it, or 0.
    pub parent: u32,
    /// Its size, relative to the model's.
    pub scale: f32,
    /// Unused; it keeps the struct free of padding.
    pub reserved: u32,
    /// The objects that it holds.
    pub children: *const AcmChild,
    /// The meshes to put in, in order.
    pub part_swaps: *const AcmPartSwap,
    /// The number of `children`.
    pub child_count: u32,
    /// The number of `part_swaps`.
    pub part_swap_count: u32,
    /// The appearance sequence number, in the low 16 bits.
    pub appearance: u32,
    /// The holding location of its parent's setup at which it hangs: 1, the default, is the right hand.
    pub location: u32,
    /// As sent; NaN, as by default, if it was not.
    pub friction: f32,
    /// As sent; NaN, as by default, if it was not.
    pub elasticity: f32,
    /// From 0 for solid to 1 for invisible.
    pub translucency: f32,
    /// The record in which the host looks up its types of sound.
    pub sound_table: u32,
    /// The record that chooses its scripts by type.
    pub script_table: u32,
    /// A script, or a type of script, such as a new object's default.
    pub script: u32,
    /// That type's intensity, or a volume.
    pub intensity: f32,
    /// A type of sound.
    pub sound: u32,
}

impl Grown for AcmUpdate {
    const EARLIER_SIZE: usize = offset_of!(Self, children);
}

impl AcmUpdate {
    fn usual(size: usize) -> Self {
        let usual = Description::default();
        Self {
            size: size as u32,
            physics: usual.state.bits(),
            scale: usual.scale,
            location: 1,
            friction: f32::NAN,
            elasticity: f32::NAN,
            // SAFETY: every other field is a number or a raw pointer.
            ..unsafe { std::mem::zeroed() }
        }
    }

    /// Its pointers must keep the contract.
    unsafe fn read(&self) -> Outcome<Update> {
        let numbers = self.sequences;
        // SAFETY: the caller's.
        let movement = || unsafe { borrow(self.movement, "movement")?.read() };
        // SAFETY: the caller's.
        let position =
            || unsafe { borrow(self.position, "position") }.map(|&at| Position::from(at));
        let motion = || {
            movement().map(|movement| MotionUpdate {
                instance: numbers.instance,
                sequence: numbers.movement,
                control: numbers.control,
                autonomous: self.autonomous != 0,
                movement,
            })
        };
        let placing = || {
            position().map(|position| PositionUpdate {
                instance: numbers.instance,
                sequence: numbers.position,
                teleport: numbers.teleport,
                force: numbers.force,
                position,
                contact: self.grounded != 0,
                placement: self.placement,
            })
        };
        let state = PhysicsState::from_bits_retain(self.physics);
        let (instance, velocity, spin) = (numbers.instance, self.velocity.into(), self.spin.into());
        // SAFETY: the caller's.
        let (children, swaps) = unsafe {
            (
                array(self.children, self.child_count as usize, "children")?,
                array(self.part_swaps, self.part_swap_count as usize, "part_swaps")?,
            )
        };
        let child = |child: &AcmChild| Child {
            id: ObjectId(child.id),
            location: child.location,
        };
        let swap = |swap: &AcmPartSwap| PartSwap {
            part: swap.part,
            mesh: MeshId(swap.mesh),
        };
        let appearance = || Appearance {
            sequence: self.appearance as u16,
            part_swaps: swaps.iter().map(swap).collect(),
        };
        let sent = |number: f32| (!number.is_nan()).then_some(number);
        let description = || -> Outcome<_> {
            Ok(Box::new(Description {
                table: optional(self.table, TableId),
                setup: optional(self.setup, SetupId),
                creature: self.creature != 0,
                state,
                movement: (!self.movement.is_null()).then(movement).transpose()?,
                autonomous: self.autonomous != 0,
                placement: self.placement,
                position: (!self.position.is_null()).then(position).transpose()?,
                parent: optional(self.parent, ObjectId),
                scale: self.scale,
                velocity,
                spin,
                sequences: numbers.into(),
                location: self.location,
                children: children.iter().map(child).collect(),
                friction: sent(self.friction),
                elasticity: sent(self.elasticity),
                translucency: self.translucency,
                appearance: appearance(),
                sound_table: optional(self.sound_table, u32::from),
                script_table: optional(self.script_table, ScriptTableId),
                default_script: self.script,
                default_script_intensity: self.intensity,
            }))
        };
        Ok(match variant(self.kind)? {
            AcmUpdateKind::Motion => Update::Motion(motion()?),
            AcmUpdateKind::Position => Update::Position(placing()?),
            AcmUpdateKind::PositionAndMotion => Update::PositionAndMotion(placing()?, motion()?),
            AcmUpdateKind::Vector => Update::Vector {
                instance,
                sequence: numbers.vector,
                velocity,
                spin,
            },
            AcmUpdateKind::State => Update::State {
                instance,
                sequence: numbers.state,
                state,
            },
            AcmUpdateKind::Create => Update::Create(description()?),
            AcmUpdateKind::Recreate => Update::Recreate(description()?),
            AcmUpdateKind::Delete => Update::Delete { instance },
            AcmUpdateKind::Player => Update::Player,
            AcmUpdateKind::Parent => Update::Parent(ParentUpdate {
                holder: ObjectId(self.parent),
                holder_instance: instance,
                location: self.location,
                placement: self.placement,
                sequence: numbers.position,
            }),
            AcmUpdateKind::Pickup => Update::Pickup {
                instance,
                sequence: numbers.position,
            },
            AcmUpdateKind::Appearance => Update::Appearance {
                instance,
                appearance: appearance(),
            },
            AcmUpdateKind::PlayScript => Update::PlayScript {
                script: ScriptId(self.script),
            },
            AcmUpdateKind::PlayScriptType => Update::PlayScriptType {
                script_type: self.script,
                intensity: self.intensity,
            },
            AcmUpdateKind::Sound => Update::Sound {
                sound: self.sound,
                volume: self.intensity,
            },
            AcmUpdateKind::PlayerTeleport => Update::PlayerTeleport {
                sequence: numbers.teleport,
            },
            AcmUpdateKind::LogOff => Update::LogOff,
        })
    }
}

/// Writes an update with the default fields and no kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_update_init(out: *mut AcmUpdate, size: usize) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    guard(|| unsafe { AcmUpdate::usual(size).write_to(out, size) })
}

/// Takes one whole message from the server, starting at its opcode.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_receive_bytes(
    world: *mut AcmWorld,
    bytes: *const u8,
    length: usize,
    receipt: *mut AcmReceipt,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            let (bytes, receipt) = (array(bytes, length, "bytes")?, slot(receipt, "receipt")?);
            let fate = it.world.receive_bytes(bytes, &mut it.events);
            let fate = fate.map_err(|error| AcmStatus::BadData.because(error))?;
            receipt.write(fate.map_or(AcmReceipt::NotMotion, AcmReceipt::from));
            Ok(())
        })
    }
}

/// Takes a decoded message about an object, which need not exist yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_receive(
    world: *mut AcmWorld,
    id: u32,
    update: *const AcmUpdate,
    receipt: *mut AcmReceipt,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            let update = AcmUpdate::usual(0).overlaid(update, "update")?.read()?;
            let receipt = slot(receipt, "receipt")?;
            if !update.is_finite() {
                return Err(MotionError::InvalidNumber.into());
            }
            let fate = it.world.receive(ObjectId(id), &update, &mut it.events);
            receipt.write(fate.into());
            Ok(())
        })
    }
}
