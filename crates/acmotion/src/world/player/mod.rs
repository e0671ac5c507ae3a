//! The local player: its keys, whether or not it exists, and its messages to the server.

pub(super) mod client;
pub(super) mod stored;
mod walking;

use interpreter::{Demands, Input, MotionError, ObjectId, Position};
use wire::Report;

use self::client::Client;
use crate::{Events, Outgoing, World};

impl World {
    /// The object that this client controls, if there is exactly one. It need not exist yet.
    pub fn player(&self) -> Option<ObjectId> {
        self.players
            .keys()
            .next()
            .copied()
            .filter(|_| self.players.len() == 1)
    }

    /// Where the local player is, once it exists.
    pub fn player_position(&self) -> Option<Position> {
        self.position(self.player()?)
    }

    /// Gives the local player a key or any other input. Movement keys, the run key and abilities
    /// belong to the client: they can come before the player does, and outlast it.
    pub fn player_input(&mut self, input: Input, events: &mut Events) -> Result<(), MotionError> {
        match self.player() {
            Some(id) => self.apply(id, input, events),
            None if self.players.is_empty() && self.unnamed.note(input) => Ok(()),
            None => Err(MotionError::UnknownObject),
        }
    }

    /// Takes out the messages for the server, oldest first. Each holds the state and the position of
    /// the moment when it arose. Of those that are never taken, the newest 256 are kept.
    pub fn drain_outgoing(&mut self) -> impl Iterator<Item = Outgoing> {
        self.drain_outgoing_by_player().map(|(_, message)| message)
    }

    /// The same with each message's sender, for a world with several local players.
    pub fn drain_outgoing_by_player(
        &mut self,
    ) -> impl Iterator<Item = (Option<ObjectId>, Outgoing)> {
        let named = self
            .players
            .iter_mut()
            .map(|(&id, client)| (Some(id), client));
        let clients = [(None, &mut self.unnamed)].into_iter().chain(named);
        clients.flat_map(|(id, client)| client.outbox.drain().map(move |message| (id, message)))
    }

    /// Puts a message that is the client's, and no one player's, in the outbox.
    pub(super) fn send(&mut self, message: Outgoing) {
        let client = self.players.values_mut().next();
        client.unwrap_or(&mut self.unnamed).outbox.push(message);
    }

    /// Says that a recorded client has sent `report`, so that this local player's next position report
    /// is timed and measured from it (B43). Call it after [`place_as_reported`](Self::place_as_reported).
    pub fn count_as_sent(&mut self, id: ObjectId, report: &Report) {
        let now = self.frame_time();
        if let Some((client, &slot)) = self.players.get_mut(&id).zip(self.index.get(&id)) {
            let object = &self.objects[slot as usize];
            client.outbox.count_as_sent(
                report,
                &object.actor,
                self.map.reported_plane(object),
                now,
            );
        }
    }

    /// The client of an id that is, or now becomes, a local player's. The first is the one that has
    /// been taking keys without a name.
    pub(super) fn adopt_player(&mut self, id: ObjectId) -> &mut Client {
        let is_first = self.players.is_empty();
        let new = || {
            if is_first {
                std::mem::take(&mut self.unnamed)
            } else {
                Client::default()
            }
        };
        self.players.entry(id).or_insert_with(new)
    }

    /// The id is no longer a local player's. The last one's client stays for the next character.
    pub(super) fn dismiss_player(&mut self, id: ObjectId, events: &mut Events) {
        self.cancel_walk(id, events);
        self.recall_player(id);
        if let Some(client) = self.players.remove(&id).filter(|_| self.players.is_empty()) {
            self.unnamed = client;
        }
    }

    /// Takes the keys and the abilities back from a player's actor, before that goes.
    pub(super) fn recall_player(&mut self, id: ObjectId) {
        if let Some((client, &slot)) = self.players.get_mut(&id).zip(self.index.get(&id)) {
            client.recall(&self.objects[slot as usize].actor);
        }
    }

    /// What an input means to the client, ahead of the object. It says whether the input is settled
    /// even if the object does not exist.
    pub(super) fn tell_client(&mut self, id: ObjectId, input: Input, events: &mut Events) -> bool {
        match input {
            Input::SetLocal(true) => drop(self.adopt_player(id)),
            Input::SetLocal(false) => {
                self.dismiss_player(id, events);
                return true;
            }
            _ if walking::ends_a_walk(input) => self.cancel_walk(id, events),
            _ => {}
        }
        self.players
            .get_mut(&id)
            .is_some_and(|client| client.note(input))
    }

    /// Makes the messages that a call on a local player asks for.
    pub(super) fn collect_messages(&mut self, slot: usize, demands: &Demands, events: &mut Events) {
        let (now, object) = (self.frame_time(), &self.objects[slot]);
        let id = object.actor.id();
        if let Some(client) = self.players.get_mut(&id) {
            client.outbox.collect(
                demands,
                &object.actor,
                object.position,
                self.map.reported_plane(object),
                now,
            );
            if demands.teleported {
                self.cancel_walk(id, events);
            }
        }
    }

    /// Sends the state of a local player that a message has just created (K22).
    pub(super) fn announce_player(&mut self, id: ObjectId) {
        let now = self.frame_time();
        if let Some((client, &slot)) = self.players.get_mut(&id).zip(self.index.get(&id)) {
            let object = &self.objects[slot as usize];
            client.outbox.announce(&object.actor, object.position, now);
        }
    }

    /// The last thing in a frame: each player's position, if it is due (B44).
    pub(super) fn report_positions(&mut self) {
        let now = self.frame_time();
        for (id, client) in &mut self.players {
            if let Some(&slot) = self.index.get(id) {
                let object = &self.objects[slot as usize];
                client.outbox.end_frame(
                    &object.actor,
                    object.position,
                    self.map.reported_plane(object),
                    now,
                );
            }
        }
    }

    /// The client's own clock runs ahead of the steps.
    fn frame_time(&self) -> f64 {
        self.now + f64::from(self.lead())
    }
}
