//! The player's visit: entering the game, portal space, and leaving (B19, B20, D12).

use interpreter::{
    Demands, Event, Grounds, Input, ObjectId, PhysicsState, Receipt, Ruling, Update, is_newer,
};

use super::Lives;
use crate::{Events, Outgoing, World};

/// How far the player is on its way into the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Journey {
    #[default]
    Arrived,
    /// PlayerCreate has named it, and it has not been created.
    LoggingIn,
    InPortalSpace,
}

impl World {
    /// Deletes every object, drops every waiting message and forgets who the player is, as the
    /// server's log-off message does. Call it when the connection is lost. Records, the map, settings, the
    /// keys, the player's abilities and the time stay.
    pub fn reset(&mut self, events: &mut Events) {
        self.end_portal_space(events);
        self.end_step(events);
        // Nobody will be left to lose a target.
        self.watches.clear();
        while let Some(id) = self.objects.last().map(|object| object.actor.id()) {
            self.destroy(id, events);
        }
        let player = self.player().unwrap_or_default();
        while let Some(&id) = self.players.keys().next() {
            self.dismiss_player(id, events);
        }
        // They are about a visit that is over.
        self.drain_outgoing().for_each(drop);
        events.push(player, Event::Reset);
        (self.named_player, self.viewpoint) = (None, None);
        self.lives = Lives {
            loading: std::mem::take(&mut self.lives.loading),
            ..Lives::default()
        };
    }

    /// Whether the player is waiting for the server to put it somewhere, which retail shows as the
    /// portal tunnel. [`Event::PortalSpace`] says when that changes.
    pub fn is_in_portal_space(&self) -> bool {
        self.lives.journey == Journey::InPortalSpace
    }

    /// Tells the server, through the outbox, that the player is out of portal space. The world does
    /// so itself unless [`reports_arrival`](crate::WorldSettings::reports_arrival) is off.
    pub fn report_arrival(&mut self) {
        self.send(Outgoing::Arrival);
    }

    pub(super) fn name_player(&mut self, id: ObjectId, events: &mut Events) -> Receipt {
        if self.named_player.is_some_and(|former| former != id) {
            events.explain(id, Ruling::AnotherPlayer.into());
            self.reset(events);
        }
        let is_first = self.named_player.replace(id).is_none();
        let _ = self.apply(id, Input::SetLocal(true), events);
        if is_first {
            self.lives.journey = Journey::LoggingIn;
            self.note_player_created(id);
        }
        Receipt::Applied
    }

    /// A server keeps a character that logs in hidden until its client says that it has arrived.
    pub(super) fn note_player_created(&mut self, id: ObjectId) {
        if self.lives.journey == Journey::LoggingIn
            && self.named_player == Some(id)
            && let Some(state) = self.actor(id).map(|actor| actor.physics())
        {
            self.lives.journey = Journey::Arrived;
            if state.contains(PhysicsState::HIDDEN) && self.settings.reports_arrival {
                self.report_arrival();
            }
        }
    }

    /// The number is not stored, and motion is untouched (B20).
    pub(super) fn enter_portal_space(&mut self, sequence: u16, events: &mut Events) -> Receipt {
        let Some(player) = self.player().and_then(|id| self.actor(id)) else {
            return events.announce(ObjectId::default(), Ruling::NoPlayer);
        };
        let (id, own) = (player.id(), player.sequences().teleport);
        if is_newer(own, sequence) {
            let decision = Ruling::OldPortal.because(Grounds::Number("teleport", sequence, own));
            return events.announce(id, decision);
        }
        if !self.is_in_portal_space() {
            self.lives.journey = Journey::InPortalSpace;
            events.push(id, Event::PortalSpace { waiting: true });
        }
        Receipt::Applied
    }

    /// Ends the waiting if what the player has just taken from a message does.
    pub(super) fn arrive_if_told(
        &mut self,
        slot: usize,
        update: &Update,
        former_state_number: u16,
        demands: &Demands,
        events: &mut Events,
    ) {
        let actor = &self.objects[slot].actor;
        if !self.is_in_portal_space() || !actor.is_local() {
            return;
        }
        let state = match update {
            Update::State { state, .. } => Some(*state),
            Update::Create(description) => Some(description.state),
            _ => None,
        };
        let is_shown = actor.sequences().state != former_state_number
            && state.is_some_and(|state| !state.contains(PhysicsState::HIDDEN));
        if demands.teleported || is_shown {
            self.end_portal_space(events);
            if self.settings.reports_arrival {
                self.report_arrival();
            }
        }
    }

    fn end_portal_space(&mut self, events: &mut Events) {
        if self.is_in_portal_space() {
            self.lives.journey = Journey::Arrived;
            let id = self.player().unwrap_or_default();
            events.push(id, Event::PortalSpace { waiting: false });
        }
    }
}
