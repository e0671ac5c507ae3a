//! Positions from the server, and teleports (O4-O9).

use motion_table::{Quat, Vec3};

use super::gate::{Passage, is_newer, renew};
use crate::exchange::Exchange;
use crate::{Anchor, Event, Grounds, Listener, MotionError, Position, PositionUpdate, Ruling};

impl<L: Listener> Exchange<'_, L> {
    /// A forced position comes first, as it passes whatever its own number (O4, O7).
    pub(super) fn receive_position(&mut self, update: &PositionUpdate) -> Passage {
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
        if self.me.local && renew(&mut stored.force, update.force) && !old_teleport {
            stored.position = update.sequence;
            self.demands.forced = true;
            self.place(Position {
                rotation: Quat::from_heading(self.heading()),
                ..position
            });
            return Ok(());
        }
        if !is_newer(update.sequence, stored.position) {
            return Err(Ruling::StalePosition.because(Grounds::Number(
                "position",
                update.sequence,
                stored.position,
            )));
        }
        if old_teleport {
            return Err(Ruling::OldTeleport.because(Grounds::Number(
                "teleport",
                update.teleport,
                stored.teleport,
            )));
        }
        stored.position = update.sequence;
        let teleported = renew(&mut stored.teleport, update.teleport);
        self.leave_hand();
        if self.me.sequencer.nodes().len() == 0 {
            self.me.placement = update.placement;
        }
        if self.me.local || teleported || update.contact || !self.me.in_world {
            self.demands.anchor = Some(Anchor {
                location: position.location(),
                contact: update.contact,
            });
        }
        if !self.me.local {
            self.follow_server(position, teleported, update.contact);
        } else if teleported {
            // O6: the server's position for the local player is applied in no other case.
            self.place(position);
            self.teleport();
            self.set_velocity(Vec3::ZERO, None);
        }
        Ok(())
    }

    /// Glides or snaps to the server's position (O5). One sent from the air is discarded (O9).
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

    /// Ends whatever depends on the old place (O8). There is no flush, so an object that was not moving-to runs on at the new place.
    pub(crate) fn teleport(&mut self) {
        self.cancel_move(MotionError::Teleported);
        self.me.unstick();
        self.stop_gliding();
        self.demands.teleported = true;
        self.emit(Event::Teleported);
        if self.me.local {
            self.follow_teleport();
        }
    }
}
