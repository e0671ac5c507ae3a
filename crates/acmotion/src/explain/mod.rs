//! Why a request played, or did not.

use interpreter::{Contact, Event, Input, Interpreter, Listener, Movement, ObjectId, Update};
use sequencer::WalkStep;

use crate::Events;

/// What the rules did with one call.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The object.
    pub object: ObjectId,
    /// The call.
    pub cause: String,
    /// The steps of the table walk.
    pub steps: Vec<WalkStep>,
}

/// The call that is being explained.
#[derive(Clone, Copy)]
pub(crate) enum Trigger<'a> {
    Input(Input),
    Update(&'a Update),
    Movement(&'a Movement),
    Body,
    Step(Contact),
}

/// The listener that hears the table walk.
pub(crate) struct Witness<'a> {
    id: ObjectId,
    events: &'a mut Events,
    steps: Vec<WalkStep>,
}

impl Listener for Witness<'_> {
    fn event(&mut self, event: Event) {
        self.events.push(self.id, event);
    }

    fn walk(&mut self, step: WalkStep) {
        self.steps.push(step);
    }
}

/// Makes a call, and explains it.
#[cold]
#[inline(never)]
pub(crate) fn observe<T>(
    me: &mut Interpreter,
    events: &mut Events,
    trigger: Trigger,
    call: impl FnOnce(&mut Interpreter, &mut Witness) -> T,
) -> T {
    let mut witness = Witness {
        id: me.id(),
        events,
        steps: Vec::new(),
    };
    let result = call(me, &mut witness);
    let Witness {
        id: object, steps, ..
    } = witness;
    if !steps.is_empty() {
        let cause = match trigger {
            Trigger::Input(input) => format!("{input:?}"),
            Trigger::Update(update) => format!("{update:?}"),
            Trigger::Movement(movement) => format!("{movement:?}"),
            Trigger::Body => "a new body".into(),
            Trigger::Step(contact) => format!("{contact:?}"),
        };
        events.explanations.push(Explanation {
            object,
            cause,
            steps,
        });
    }
    result
}
