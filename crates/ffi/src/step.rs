//! Letting time pass.

use acmotion::{Contact, Move, Position};

use crate::boundary::{List, array, check_size};
use crate::status::Outcome;
use crate::world::changing;
use crate::{AcmContact, AcmPosition, AcmStatus, AcmWorld};

/// Where one object wants to go in this step. The host corrects `to` and `contact`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct AcmMove {
    /// The object.
    pub id: u32,
    /// Its `AcmContact`, as it was until the host says otherwise.
    pub contact: u32,
    /// Where it was.
    pub from: AcmPosition,
    /// Where its motion takes it.
    pub to: AcmPosition,
}

impl AcmMove {
    fn correction(&self, step: &Move) -> Outcome<(Position, Contact)> {
        let to = Position::from(self.to);
        if self.id != step.id.0 {
            let why = format!("the move of {} is out of its place", step.id);
            return Err(AcmStatus::BadArgument.because(why));
        }
        if !to.is_finite() {
            let why = format!("the move of {} is not finite", step.id);
            return Err(AcmStatus::BadNumber.because(why));
        }
        Ok((to, AcmContact::read_present(self.contact)?))
    }
}

/// Lets a frame's time pass, and takes the steps that the retail client would: none until 1/30 s
/// has passed, and none longer than 0.2 s.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_update(world: *mut AcmWorld, seconds: f64) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe { changing(world, |it| Ok(it.world.update(seconds, &mut it.events)?)) }
}

/// Steps every object by exactly this time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_step(world: *mut AcmWorld, seconds: f32) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe { changing(world, |it| Ok(it.world.step(seconds, &mut it.events)?)) }
}

/// Plays this time for every object, without moving any. The host then reads `acm_world_moves`,
/// collides them, and calls `acm_world_end_step`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_begin_step(world: *mut AcmWorld, seconds: f32) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            it.world.begin_step(seconds, &mut it.events)?;
            Ok(())
        })
    }
}

/// Lists the moves of the step that has begun. Objects that are settled, out of range or out of
/// the world have none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_moves(
    world: *mut AcmWorld,
    out: *mut AcmMove,
    size: usize,
    capacity: usize,
    count: *mut usize,
) -> AcmStatus {
    let flatten = |step: &Move| AcmMove {
        id: step.id.0,
        contact: AcmContact::of(Some(step.contact)) as u32,
        from: step.from.into(),
        to: step.to.into(),
    };
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            check_size::<AcmMove>(size)?;
            List::new(out, capacity, count)?.fill(it.world.moves_mut().iter().map(flatten))
        })
    }
}

/// Commits the moves, which are all those listed, in their order, and finishes the step. If the
/// host does not, the next step commits them uncorrected.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_end_step(
    world: *mut AcmWorld,
    moves: *const AcmMove,
    size: usize,
    count: usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            check_size::<AcmMove>(size)?;
            commit(it, array(moves, count, "moves")?)
        })
    }
}

fn commit(it: &mut AcmWorld, given: &[AcmMove]) -> Outcome {
    let moves = it.world.moves_mut();
    if given.len() != moves.len() {
        let why = format!("the step has {} moves, not {}", moves.len(), given.len());
        return Err(AcmStatus::BadArgument.because(why));
    }
    // Check them all first, so that an error changes nothing.
    for (given, step) in given.iter().zip(&*moves) {
        given.correction(step)?;
    }
    for (given, step) in given.iter().zip(moves) {
        (step.to, step.contact) = given.correction(step)?;
    }
    it.world.end_step(&mut it.events);
    Ok(())
}
