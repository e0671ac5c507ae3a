//! What the local player tells the server.

use crate::exchange::Exchange;
use crate::{Action, Contact, Event, Interpreter, Listener, MoveToState, Position};

impl Interpreter {
    /// The MoveToState to send that a player at `position` would send now.
    pub fn outgoing(&self, position: Position) -> MoveToState {
        MoveToState {
            state: self.raw,
            actions: self.raw_actions().to_vec(),
            position,
            sequences: self.sequences.echoed(),
            contact: self.contact() == Some(Contact::Ground),
            long_jump: self.long_jump,
        }
    }

    fn raw_actions(&self) -> &[Action] {
        self.extras
            .as_ref()
            .map_or(&[], |extras| &extras.raw_actions)
    }
}

impl<L: Listener> Exchange<'_, L> {
    /// Sends the state of this very moment, without asking whether anything has changed (K2, B45).
    pub(crate) fn send_state(&mut self) {
        if self.me.local {
            self.demands.states.push(self.me.outgoing(self.position()));
            self.emit(Event::SendState);
        }
    }

    /// Runs a direct request, and sends the state if that changed it. A corpse sends none, or its
    /// last keys would set it walking on the server.
    pub(crate) fn announcing<T>(&mut self, request: impl FnOnce(&mut Self) -> T) -> T {
        let summary = |me: &Interpreter| {
            let actions = me.raw_actions();
            (
                me.raw,
                actions.len(),
                actions.last().copied(),
                me.long_jump,
                me.autonomous,
            )
        };
        let before = summary(self.me);
        let result = request(self);
        if summary(self.me) != before && (self.me.autonomous || !self.me.is_dead()) {
            self.send_state();
        }
        result
    }
}
