//! A step in two phases, with the host's physics between them.

use interpreter::{Contact, MotionError};
use motion_table::Transform;

use crate::world::checked;
use crate::world::object::Object;
use crate::world::scene::Surroundings;
use crate::{Events, Move, World};

impl World {
    /// Plays `seconds` for every object, and returns where each wants to go. The host adds its own
    /// velocities, collides them, and calls [`end_step`](Self::end_step).
    ///
    /// Objects that are settled, out of range or out of the world are not listed; move those with
    /// [`place`](Self::place). Such a host turns [`flat_ground`](crate::WorldSettings::flat_ground)
    /// off, and carries out the `Launch` and `SetVelocity` events itself.
    pub fn begin_step(
        &mut self,
        seconds: f32,
        events: &mut Events,
    ) -> Result<&mut [Move], MotionError> {
        let tick = self.start_step(seconds, events)?;
        self.open_step = Some(seconds);
        let (around, mut moves) = (self.without_bodies(), std::mem::take(&mut self.moves));
        tick.each_due(
            (&mut self.objects, &mut self.roster.words),
            0,
            &mut self.entangled,
            |object, slot| {
                list_move(object, slot, tick.seconds, &around, &mut moves, events);
            },
        );
        self.each_entangled(|world, slot, is_due| {
            if is_due && world.objects[slot].actor.contact().is_some() {
                world.with_object(slot, |object, around| {
                    list_move(object, slot as u32, seconds, around, &mut moves, events)
                });
            } else {
                world.move_and_report(slot, seconds, events, |_, _, _| {});
            }
        });
        self.moves = moves;
        self.fire_hooks(events);
        Ok(&mut self.moves)
    }

    /// The moves of the step that has begun; empty between steps.
    pub fn moves_mut(&mut self) -> &mut [Move] {
        &mut self.moves
    }

    /// Commits the moves and finishes each object's step. The next step does this if the host has
    /// not. An object that was placed between the two phases stays where it was placed.
    pub fn end_step(&mut self, events: &mut Events) {
        let Some(seconds) = self.open_step else {
            return;
        };
        let mut moves = std::mem::take(&mut self.moves);
        let around = self.without_bodies();
        for wish in &moves {
            match self.objects.get_mut(wish.slot as usize) {
                Some(object) if object.actor.id() == wish.id && !object.entangled => {
                    commit(object, wish, &around, events)
                }
                _ => match self.slot(wish.id) {
                    Some(slot) if self.objects[slot].entangled => {
                        self.move_and_report(slot, seconds, events, |object, around, events| {
                            commit(object, wish, around, events)
                        });
                    }
                    // Its slot has changed, which must make no difference.
                    Some(slot) => commit(&mut self.objects[slot], wish, &around, events),
                    None => {}
                },
            }
        }
        moves.clear();
        (self.moves, self.open_step) = (moves, None);
        self.note_step_time();
        self.run_scripts_and_follow(events);
        self.steer_players(seconds, events);
        self.report_positions();
    }

    #[inline(always)]
    fn without_bodies(&self) -> Surroundings<'static> {
        Surroundings {
            flat_ground: false,
            ..Surroundings::alone(self.now, &self.settings)
        }
    }
}

/// The first phase, for one object.
#[inline(always)]
fn list_move(
    object: &mut Object,
    slot: u32,
    seconds: f32,
    around: &Surroundings,
    moves: &mut Vec<Move>,
    events: &mut Events,
) {
    match object.try_begin_step(seconds, events) {
        Some(offset) => push_move(object, slot, Contact::Ground, offset, moves),
        None => list_unusual_move(object, slot, seconds, around, moves, events),
    }
}

#[cold]
#[inline(never)]
fn list_unusual_move(
    object: &mut Object,
    slot: u32,
    seconds: f32,
    around: &Surroundings,
    moves: &mut Vec<Move>,
    events: &mut Events,
) {
    let Some(contact) = object.actor.contact() else {
        return object.sleep_if_settled();
    };
    let offset = object.begin_step(seconds, around, events);
    push_move(object, slot, contact, offset, moves);
}

#[inline(always)]
fn push_move(
    object: &Object,
    slot: u32,
    contact: Contact,
    offset: Transform,
    moves: &mut Vec<Move>,
) {
    let (id, from) = (object.actor.id(), object.position);
    let listed = moves.push_mut(Move {
        id,
        from,
        to: from,
        contact,
        slot,
    });
    listed.to.move_by(offset);
}

/// The second phase, for one object.
#[inline(always)]
fn commit(object: &mut Object, wish: &Move, around: &Surroundings, events: &mut Events) {
    let contact = if object.position.is_identical(&wish.from) {
        object.position = checked(wish.to).unwrap_or(wish.from);
        wish.contact
    } else {
        object.actor.contact().unwrap_or(wish.contact)
    };
    if object.mobile.is_some() {
        std::hint::cold_path();
        object.mobile = None;
    }
    object.end_step(contact, around, events);
    object.sleep_if_settled();
}
