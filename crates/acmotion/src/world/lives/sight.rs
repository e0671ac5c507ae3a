//! Which of the server's objects the local player can see (B15, B16, D14).

use interpreter::{Input, ObjectId, PhysicsState, Position};

use crate::world::stepping::Follower;
use crate::{Events, World};

/// Whose an object is, and whether it is in sight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::world) enum Presence {
    /// The host's own, to which sight does not apply.
    #[default]
    Spawned,
    /// The server's: in a loaded cell, in a hand or in a pack.
    Described,
    /// The server's, with its position in a cell that is not loaded.
    OutOfSight,
}

impl Presence {
    /// Ends being out of sight.
    pub(super) fn see(&mut self) {
        if *self == Self::OutOfSight {
            *self = Self::Described;
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sight {
    /// Without one, everything is in sight.
    pub(super) view: Option<View>,
    /// The indoor cells that the host has said are visible, in ascending order.
    pub(super) rooms: Vec<u32>,
    pub(super) rooms_see_outside: bool,
}

/// Where the player looks from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct View {
    pub(super) landblock: [u8; 2],
    /// Whether it is in one of the host's rooms.
    pub(super) in_rooms: bool,
}

fn landblock(position: Position) -> [u8; 2] {
    let [x, y, ..] = position.in_own_cell().cell.to_be_bytes();
    [x, y]
}

impl Sight {
    fn has_room(&self, position: Position) -> bool {
        position.location().is_indoors() && self.rooms.binary_search(&position.cell).is_ok()
    }

    fn includes(&self, position: Position) -> bool {
        self.view.is_none_or(|view| {
            let ([x, y], [own_x, own_y]) = (landblock(position), view.landblock);
            let is_adjacent = x.abs_diff(own_x) <= 1 && y.abs_diff(own_y) <= 1;
            if view.in_rooms {
                self.has_room(position) || (self.rooms_see_outside && is_adjacent)
            } else {
                is_adjacent
            }
        })
    }
}

/// Why an object's cell is looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Occasion {
    /// It has just been put there.
    Placed,
    /// The cell may have been loaded or unloaded.
    Stayed,
}

impl World {
    /// Says which cells are visible from the indoor cell that the player is in, that one included,
    /// and whether the outdoors is. It holds while the player is in any of them, so call it again
    /// when its cell changes. Elsewhere the player sees the nine landblocks around it (B15).
    pub fn set_visible_cells(&mut self, cells: &[u32], sees_outside: bool, events: &mut Events) {
        let sight = &mut self.lives.sight;
        cells.clone_into(&mut sight.rooms);
        sight.rooms.sort_unstable();
        sight.rooms_see_outside = sees_outside;
        self.lives.sight.view = self.view();
        self.review_all(events);
    }

    /// Whether an object is known, but in a cell that the player cannot see. It is not stepped or
    /// drawn, and is deleted at its [`deadline`](Self::deadline).
    pub fn is_out_of_sight(&self, id: ObjectId) -> bool {
        (self.slot(id)).is_some_and(|slot| self.objects[slot].presence == Presence::OutOfSight)
    }

    fn view(&self) -> Option<View> {
        let player = self.player().filter(|_| self.settings.forgets)?;
        // While the player is made anew, the same cells stay loaded.
        let Some(position) = self.position(player) else {
            return self.lives.sight.view;
        };
        (position.cell != 0).then(|| View {
            landblock: landblock(position),
            in_rooms: self.lives.sight.has_room(position),
        })
    }

    /// Loads and unloads cells around the player. Objects are visited only if that changes any, or
    /// to find `strays`, which have left the loaded cells by themselves.
    #[inline]
    pub(super) fn look_around(&mut self, strays: bool, events: &mut Events) {
        let view = self.view();
        if std::mem::replace(&mut self.lives.sight.view, view) != view {
            self.review_all(events);
        } else if strays && view.is_some() {
            for word in 0..self.roster.len() {
                let count = self.objects.len();
                for slot in self
                    .roster
                    .take_stirred(word, Follower::Sight)
                    .take_while(|&slot| slot < count)
                {
                    self.review(slot, Occasion::Stayed, events);
                }
            }
        }
    }

    fn review_all(&mut self, events: &mut Events) {
        for slot in 0..self.objects.len() {
            self.review(slot, Occasion::Stayed, events);
        }
    }

    /// Follows up a message that has put an object, or the player, somewhere.
    pub(super) fn review_placed(&mut self, slot: usize, events: &mut Events) {
        if self.objects[slot].actor.is_local() {
            self.look_around(false, events);
        }
        self.review(slot, Occasion::Placed, events);
    }

    /// Puts an object out of sight, or brings it back, as its cell demands.
    fn review(&mut self, slot: usize, occasion: Occasion, events: &mut Events) {
        let object = &self.objects[slot];
        let was_out = object.presence == Presence::OutOfSight;
        let is_placed = object.actor.contact().is_some();
        if !was_out && !is_placed {
            return;
        }
        let is_spared = self.is_kept(slot)
            || object.position.cell == 0
            || (occasion == Occasion::Stayed
                && !was_out
                && object.actor.physics().contains(PhysicsState::STATIC));
        let is_seen = is_spared || self.lives.sight.includes(object.position);
        if (is_seen && was_out) || (!is_seen && is_placed) {
            self.set_in_sight(slot, is_seen, events);
        }
    }

    /// What it holds directly shares its deadline.
    #[cold]
    fn set_in_sight(&mut self, slot: usize, is_seen: bool, events: &mut Events) {
        self.tell_quietly(slot, Input::InSight(is_seen), events);
        if is_seen && self.settings.flat_ground && !self.map.is_bare() {
            // Its ground may not have been loaded when it was put there.
            self.objects[slot].doubt_ground();
        }
        self.lead_held(slot, events);
        let object = &mut self.objects[slot];
        object.look_changed = true;
        object.presence = if is_seen {
            Presence::Described
        } else {
            Presence::OutOfSight
        };
        for id in [&[object.actor.id()], object.held()].concat() {
            if is_seen {
                self.lives.deadlines.cancel(id);
            } else {
                self.set_deadline(id);
            }
        }
    }

    /// What is taken out is neither in sight nor out of it, and has no deadline (B3).
    pub(in crate::world) fn note_taken_out(&mut self, slot: usize) {
        let object = &mut self.objects[slot];
        object.presence.see();
        self.lives.deadlines.cancel(object.actor.id());
    }

    /// A server that describes an object again still cares about it (B16).
    pub(super) fn note_described_again(&mut self, slot: usize) {
        let object = &self.objects[slot];
        if object.presence == Presence::OutOfSight {
            self.set_deadline(object.actor.id());
        } else if object.actor.is_in_cell() {
            self.lives.deadlines.cancel(object.actor.id());
        }
    }
}
