//! A server's messages, as bytes or decoded, and the local player's replies.

use acmotion::wire::{AutonomousPosition, ClientMessage, Jump, Report};
use acmotion::{
    Description, MotionError, MotionUpdate, ObjectId, PhysicsState, Position, PositionUpdate,
    Receipt, Sequences, SetupId, TableId, Update, Vec3,
};
use num_enum::TryFromPrimitive;

use crate::boundary::{List, array, borrow, sized, sized_slot, slot, variant};
use crate::objects::find;
use crate::status::{Outcome, guard};
use crate::values::{mirror, optional};
use crate::world::{changing, reading};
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
    /// It was stale or unfit; its explanation says how.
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
    /// CreateObject: every field but `grounded`. It may do without `movement` and `position`.
    Create = 6,
    /// UpdateObject, which always makes the object anew: the same.
    Recreate = 7,
    /// DeleteObject.
    Delete = 8,
    /// PlayerCreate.
    Player = 9,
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
}

impl AcmUpdate {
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
                // The struct has no location, so what is held goes in the right hand.
                location: (self.parent != 0).into(),
                scale: self.scale,
                velocity,
                spin,
                sequences: numbers.into(),
                ..Description::default()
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
        })
    }
}

/// Writes an update with the default fields and no kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_update_init(out: *mut AcmUpdate, size: usize) -> AcmStatus {
    guard(|| {
        let usual = Description::default();
        // SAFETY: the caller keeps the contract on pointers.
        unsafe { sized_slot(out, size) }?.write(AcmUpdate {
            size: size as u32,
            kind: 0,
            sequences: AcmSequences::default(),
            movement: std::ptr::null(),
            position: std::ptr::null(),
            autonomous: 0,
            grounded: 0,
            placement: usual.placement,
            physics: usual.state.bits(),
            velocity: AcmVec3::default(),
            spin: AcmVec3::default(),
            table: 0,
            setup: 0,
            creature: 0,
            parent: 0,
            scale: usual.scale,
            reserved: 0,
        });
        Ok(())
    })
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
            let (update, receipt) = (sized(update, "update")?.read()?, slot(receipt, "receipt")?);
            if !update.is_finite() {
                return Err(MotionError::InvalidNumber.into());
            }
            let fate = it.world.receive(ObjectId(id), &update, &mut it.events);
            receipt.write(fate.into());
            Ok(())
        })
    }
}

/// What a client tells the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, TryFromPrimitive)]
#[repr(u32)]
pub enum AcmReportKind {
    /// MoveToState, which a SendState event asks for.
    State = 1,
    /// Jump, which a Jumped event asks for.
    Jump = 2,
    /// AutonomousPosition, which a client sends from time to time.
    Position = 3,
}

/// A game action to encode.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct AcmReport {
    /// The size of this struct.
    pub size: u32,
    /// The `AcmReportKind`.
    pub kind: u32,
    /// The client's count of its game actions of every kind.
    pub sequence: u32,
    /// A jump's extent, from its event.
    pub extent: f32,
    /// A jump's velocity, from its event.
    pub velocity: AcmVec3,
}

/// Writes a report of no kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_report_init(out: *mut AcmReport, size: usize) -> AcmStatus {
    guard(|| {
        // SAFETY: the caller keeps the contract on pointers.
        unsafe { sized_slot(out, size) }?.write(AcmReport {
            size: size as u32,
            ..AcmReport::default()
        });
        Ok(())
    })
}

/// Writes the bytes of a message from the player to the server, as the player is now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_encode_report(
    world: *const AcmWorld,
    id: u32,
    report: *const AcmReport,
    out: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        reading(world, |world| {
            let bytes = encode(world, id, sized(report, "report")?)?;
            List::new(out, capacity, count)?.fill(bytes)
        })
    }
}

fn encode(world: &acmotion::World, id: u32, given: &AcmReport) -> Outcome<Vec<u8>> {
    let (actor, position) = find(world, id)?;
    let state = actor.outgoing(position.in_own_cell());
    let (extent, velocity) = (given.extent, Vec3::from(given.velocity));
    let report = match variant(given.kind)? {
        AcmReportKind::State => Report::MoveToState(state),
        AcmReportKind::Jump if !(extent.is_finite() && velocity.is_finite()) => {
            return Err(MotionError::InvalidNumber.into());
        }
        AcmReportKind::Jump => Report::Jump(Jump {
            extent,
            velocity,
            position: Some(state.position),
            sequences: state.sequences,
        }),
        AcmReportKind::Position => Report::Position(AutonomousPosition {
            position: state.position,
            sequences: state.sequences,
            contact: state.contact,
        }),
    };
    let bytes = ClientMessage::new(given.sequence, report).encode();
    bytes.map_err(|error| AcmStatus::BadData.because(error))
}
