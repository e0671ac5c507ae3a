//! The messages for the server.

use acmotion::{MotionError, Outgoing, Vec3};
use num_enum::TryFromPrimitive;

use crate::boundary::{List, borrow_mut, sized, sized_slot, variant};
use crate::objects::find;
use crate::status::{Outcome, guard};
use crate::world::{changing, reading};
use crate::{AcmStatus, AcmVec3, AcmWorld};

/// Takes the oldest message for the server, opcode first; `count` is 0 if there is none. Call it each
/// frame until then. `actions` is the host's count of its game actions of every kind, which starts at
/// 0: a game action adds one to it, and takes that as its number. A message that does not fit is kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_drain_outgoing(
    world: *mut AcmWorld,
    actions: *mut u32,
    out: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            take(
                it,
                borrow_mut(actions, "actions")?,
                List::new(out, capacity, count)?,
            )
        })
    }
}

fn take(it: &mut AcmWorld, actions: &mut u32, list: List<u8>) -> Outcome {
    if it.outgoing.is_empty() {
        it.outgoing.extend(it.world.drain_outgoing());
    }
    let Some(message) = it.outgoing.pop_front() else {
        return list.fill([]);
    };
    let mut counted = *actions;
    let written = list.fill(message.encode(&mut counted)?);
    match written {
        Ok(()) => *actions = counted,
        Err(_) => it.outgoing.push_front(message),
    }
    written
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
/// `acm_world_drain_outgoing` has each one ready, as it was when it arose.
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
    let (extent, velocity) = (given.extent, Vec3::from(given.velocity));
    let message = match variant(given.kind)? {
        AcmReportKind::State => Outgoing::state(actor, position),
        AcmReportKind::Jump if !(extent.is_finite() && velocity.is_finite()) => {
            return Err(MotionError::InvalidNumber.into());
        }
        AcmReportKind::Jump => Outgoing::jump(actor, position, extent, velocity),
        AcmReportKind::Position => Outgoing::position(actor, position),
    };
    Ok(message.encode(&mut given.sequence.wrapping_sub(1))?)
}
