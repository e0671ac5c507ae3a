//! An object's own side of being picked up, carried and put down (B3, B4, B7, B8).

use super::gate::{Passage, advance};
use crate::exchange::Exchange;
use crate::{Contact, Listener, Ruling};

impl<L: Listener> Exchange<'_, L> {
    /// Less than leaving the world (B3): what is pending stays, and so do sticking and a move-to.
    pub(crate) fn take_out(&mut self) {
        (self.me.in_world, self.me.carried) = (false, false);
        self.set_contact(Contact::Air);
    }

    /// It is in its holder's cell, but takes no steps of its own (B5).
    pub(crate) fn carry(&mut self) {
        self.take_out();
        self.me.carried = true;
    }

    /// One that was carried keeps its cell, and is off the ground (B4).
    pub(super) fn leave_hand(&mut self) {
        self.me.in_world |= std::mem::take(&mut self.me.carried);
        self.demands.released = true;
    }

    /// The number and the placement are taken even if the host then fails to attach it (B7).
    pub(super) fn receive_parent(&mut self, sequence: u16, placement: u32) -> Passage {
        advance(
            "position",
            &mut self.me.sequences.position,
            sequence,
            Ruling::StaleParent,
        )?;
        self.me.placement = placement;
        self.demands.attached = true;
        Ok(())
    }

    pub(super) fn receive_pickup(&mut self, sequence: u16) -> Passage {
        advance(
            "position",
            &mut self.me.sequences.position,
            sequence,
            Ruling::StalePickup,
        )?;
        self.leave_hand();
        self.take_out();
        Ok(())
    }
}
