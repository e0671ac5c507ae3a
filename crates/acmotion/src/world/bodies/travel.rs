//! A body's way from the offset that its actor wants to the place where it ends (P33, B26, D11).

use interpreter::{Contact, Location, PhysicsState, Position};
use motion_table::Transform;
use physics::{Halt, Settling, Sweep, Terrain};

use super::placing::take_cell;
use super::{Mobile, shape_of, state_of};
use crate::Actor;
use crate::world::map::{Map, Obstacles};

/// What an actor wants of one step.
#[derive(Clone, Copy)]
pub(super) struct Wish {
    pub(super) seconds: f32,
    pub(super) offset: Transform,
    /// The server's position that it was gliding to as the step began.
    pub(super) goal: Option<Location>,
    /// Whether it is done with that one.
    pub(super) arrived: bool,
}

impl Mobile {
    /// Moves `position` as far as the obstacles allow. The settling is `None` if there is nothing
    /// to follow up.
    #[inline(always)]
    pub(super) fn advance(
        &mut self,
        position: &mut Position,
        actor: &Actor,
        wish: &Wish,
        obstacles: &Obstacles,
    ) -> Option<Settling> {
        let contact = actor.contact()?;
        if self.placing.is_some() || actor.physics().contains(PhysicsState::FROZEN) {
            return None;
        }
        if let Some(goal) = wish.goal {
            self.head_for(goal, wish.arrived, position, actor, obstacles);
        }
        let (mut offset, leash) = (wish.offset, self.leash);
        if let Some(leash) = &mut self.leash {
            offset.origin = leash.let_out(offset.origin, contact != Contact::Air);
        }
        let moved = position.moved(offset);
        let gliding = wish.goal.is_some() && !wish.arrived && contact != Contact::Air;
        if self.perched && moved.origin != position.origin {
            self.perched = false;
            self.body.set_raised(false);
        }
        if obstacles.host.is_none()
            && self.try_stride(position, &moved, gliding, actor, obstacles.map)
        {
            return None;
        }
        let (body, shape, state) = (&mut self.body, shape_of(actor), state_of(actor));
        let is_held = actor
            .physics()
            .intersects(PhysicsState::HIDDEN | PhysicsState::STATIC);
        let mut path = if is_held {
            body.path_to(moved)
        } else {
            body.integrate(moved, state, wish.seconds)
        };
        path.gliding = gliding;
        let travelled = body.travel(position, &path, &shape, state, obstacles);
        if let Err(Halt::Waiting(_)) = travelled {
            self.leash = leash;
        }
        travelled.ok()
    }

    /// Takes the step if the body only stands or walks in it, as in nearly every step.
    #[inline(always)]
    pub(super) fn try_stride(
        &mut self,
        position: &mut Position,
        moved: &Position,
        gliding: bool,
        actor: &Actor,
        map: &Map,
    ) -> bool {
        let (body, state) = (&mut self.body, state_of(actor));
        if moved.origin == position.origin {
            let stands = body.only_walks(state);
            if stands {
                position.rotation = moved.rotation;
            }
            return stands;
        }
        if body.try_level_stride(position, moved, gliding, state, &Terrain(map)) {
            return true;
        }
        let shape = shape_of(actor);
        // A stride stays in its cell, so its landblock is looked up once for all its shares.
        match map.land(position.cell) {
            Some(land) => body.try_stride(position, moved, &shape, state, &Terrain(land)),
            None => body.try_stride(position, moved, &shape, state, &Terrain(map)),
        }
    }

    /// Takes on the cell and the floor of the position that it glides to (D11).
    #[inline(never)]
    fn head_for(
        &mut self,
        goal: Location,
        arrived: bool,
        position: &mut Position,
        actor: &Actor,
        obstacles: &Obstacles,
    ) {
        // It goes indoors at once and outdoors last, so that a cellar is not barred by the terrain.
        if arrived || goal.is_indoors() && obstacles.host.is_none() {
            take_cell(position, goal.cell);
        }
        let (cell, origin) = (goal.cell, goal.origin);
        let goal = Position {
            cell,
            origin,
            ..*position
        };
        let raised = obstacles.is_raised(&goal, &shape_of(actor));
        self.body
            .set_raised(raised || self.body.is_raised() && !arrived);
        self.perched = false;
    }
}
