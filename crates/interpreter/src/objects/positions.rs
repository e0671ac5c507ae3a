//! Positions from the server, and teleports (O4-O9).

use motion_table::{Quat, Vec3};

use super::gate::{STALE, advance, is_newer};
use crate::call::Call;
use crate::{DropReason, Event, Listener, MotionError, Position, PositionUpdate, Receipt};

impl<L: Listener> Call<'_, L> {
    /// O4, O7.
    pub(super) fn receive_position(&mut self, update: &PositionUpdate) -> Receipt {
        let rotation = update
            .position
            .rotation
            .normalized()
            .unwrap_or_else(|| self.position().rotation);
        let position = Position {
            rotation,
            ..update.position
        };
        let stored = &mut self.me.sequences;
        let old_teleport = is_newer(stored.teleport, update.teleport);
        if self.me.local && advance(&mut stored.force, update.force) && !old_teleport {
            stored.position = update.sequence;
            self.place(Position {
                rotation: Quat::from_heading(self.heading()),
                ..position
            });
            return Receipt::Applied;
        }
        if !is_newer(update.sequence, stored.position) {
            return STALE;
        }
        if old_teleport {
            return Receipt::Dropped(DropReason::OldTeleport);
        }
        stored.position = update.sequence;
        let teleported = advance(&mut stored.teleport, update.teleport);
        if self.me.sequencer.nodes().len() == 0 {
            self.me.placement = update.placement;
        }
        if !self.me.local {
            self.follow_server(position, teleported, update.contact);
        } else if teleported {
            // O6: the server's position for the local player is applied in no other case.
            self.place(position);
            self.teleport();
            self.emit(Event::SetVelocity {
                velocity: Vec3::ZERO,
                spin: None,
            });
        }
        Receipt::Applied
    }

    /// O5. A position sent from the air is discarded (O9).
    fn follow_server(&mut self, position: Position, teleported: bool, contact: bool) {
        if teleported || !self.me.in_world {
            self.teleport();
            self.place(position);
        } else if contact && self.scene.is_distant() {
            self.stop_gliding();
            self.place(position);
        } else if contact {
            self.glide_to(position, self.is_moving_to());
        }
    }

    /// O8. There is no flush, so an object that was not moving-to runs on at the new place.
    pub(crate) fn teleport(&mut self) {
        self.cancel_move(MotionError::Teleported);
        self.me.unstick();
        self.stop_gliding();
        self.emit(Event::Teleported);
    }
}
