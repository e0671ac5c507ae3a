//! What the local player tells the server.

use crate::exchange::Exchange;
use crate::{
    Action, ClientSequences, Contact, Event, Interpreter, Listener, MoveToState, Position,
    Sequences,
};

impl Interpreter {
    /// The MoveToState to send for a player at `position`, whenever [`Event::SendState`] says so.
    pub fn outgoing(&self, position: Position) -> MoveToState {
        let Sequences {
            instance,
            control,
            teleport,
            force,
            ..
        } = self.sequences;
        MoveToState {
            state: self.raw,
            actions: self.raw_actions().to_vec(),
            position,
            sequences: ClientSequences {
                instance,
                control,
                teleport,
                force,
            },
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
    /// Runs a local input, and asks for a MoveToState if it changed what one would say. A corpse
    /// sends none, or its held keys would set it walking on the server (I23).
    pub(crate) fn announcing<T>(&mut self, input: impl FnOnce(&mut Self) -> T) -> T {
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
        let result = input(self);
        if self.me.local && summary(self.me) != before && !self.me.is_held_dead() {
            self.emit(Event::SendState);
        }
        result
    }
}
