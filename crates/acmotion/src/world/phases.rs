//! A step in two phases, with the host's physics between them.

use interpreter::{Contact, MotionError, ObjectId, Position};

use super::step::is_near;
use super::{World, checked};
use crate::Events;

/// Where one object wants to go in this step. The host corrects `to` and `contact`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// The object.
    pub id: ObjectId,
    /// Where it was.
    pub from: Position,
    /// Where its motion takes it. A position that is not finite leaves it where it was.
    pub to: Position,
    /// Its footing, as it was until the host says otherwise.
    pub contact: Contact,
}

impl World {
    /// Plays `seconds` for every object, and returns where each wants to go. The host adds its own
    /// velocities, collides them, and calls [`end_step`](Self::end_step).
    ///
    /// Objects that are settled, out of range or out of the world are not listed; move those with
    /// [`place`](Self::place). Such a host turns [`flat_ground`](super::WorldSettings::flat_ground)
    /// off, and carries out the `Launch` and `SetVelocity` events itself.
    pub fn begin_step(
        &mut self,
        seconds: f32,
        events: &mut Events,
    ) -> Result<&mut [Move], MotionError> {
        self.start_step(seconds, events)?;
        self.open_step = Some(seconds);
        for slot in 0..self.objects.len() {
            let object = &mut self.objects[slot];
            let (id, from) = (object.actor.id(), object.position);
            let active =
                (object.linked || !object.asleep) && is_near(self.viewpoint, object.position);
            let Some(contact) = object.actor.contact().filter(|_| active) else {
                object.take_report(self.now);
                continue;
            };
            let offset = self.drive(slot, events, |actor, view, events| {
                actor.begin_step(seconds, view, events)
            })?;
            self.moves.push(Move {
                id,
                from,
                to: from.moved(offset),
                contact,
            });
        }
        Ok(&mut self.moves)
    }

    /// The moves of the step that has begun; empty between steps.
    pub fn moves_mut(&mut self) -> &mut [Move] {
        &mut self.moves
    }

    /// Commits the moves and finishes each object's step. The next step does this if the host has
    /// not. An object that was placed between the two phases stays where it was placed.
    pub fn end_step(&mut self, events: &mut Events) {
        let Some(seconds) = self.open_step.take() else {
            return;
        };
        let mut moves = std::mem::take(&mut self.moves);
        for Move {
            id,
            from,
            to,
            contact,
        } in moves.drain(..)
        {
            let Some(slot) = self.slot(id) else { continue };
            let start = self.objects[slot].position;
            self.finish_step(
                slot,
                (start.origin, seconds),
                events,
                |object, around, events| {
                    let contact = if start == from {
                        object.position = checked(to).unwrap_or(from);
                        contact
                    } else {
                        object.actor.contact().unwrap_or(contact)
                    };
                    object.end_flight();
                    object.drive(around, events, |actor, view, events| {
                        actor.end_step(contact, view, events)
                    });
                    object.sleep_if_settled();
                },
            );
        }
        self.moves = moves;
    }
}
