//! One animated object.

use std::sync::Arc;

use interpreter::{
    Abilities, Action, Contact, Controls, EmptyScene, Input, Interpreter, MotionError, MotionState,
    MoveStatus, MoveToState, Movement, ObjectId, PhysicsState, Position, RawState, Receipt, Ruling,
    Scene, Sequences, Size, Spawn, Update,
};
use motion_table::{MotionCommand, Setup, Transform};
use sequencer::{Playhead, Pose, Sampling, Sequencer};

use crate::events::ActorListener;
use crate::{Body, Call, Events, Reply, Status, body, explain};

/// One animated object: a plain value that a host keeps in its own entity. The host owns its
/// position; a host that would rather not uses a [`World`](crate::World).
///
/// Between steps, give it packets with [`receive`](Self::receive) and everything else with
/// [`apply`](Self::apply). Each step is [`begin_step`](Self::begin_step), the host's own physics,
/// and [`end_step`](Self::end_step). After any call, carry out the [`Event`](crate::Event)s that
/// ask for a change; or use [`call`](Self::call), which returns them as a value.
///
/// ```
/// use acmotion::records::{AnimationBuilder, Clip, TableBuilder};
/// use acmotion::{MotionCommand as M, *};
///
/// let (table, walk) = (TableId(0x0900_0001), AnimationId(0x0300_0001));
/// let mut library = Library::new();
/// library.add(AnimationBuilder::new(walk, 1, 32).root_motion(|_| Vec3::new(0.0, 0.125, 0.0)).build())?;
/// library.add(
///     TableBuilder::new(table, M::NON_COMBAT)
///         .style(M::NON_COMBAT, M::READY)
///         .cycle(M::NON_COMBAT, M::READY, Clip::whole(walk, 0.0))
///         .cycle(M::NON_COMBAT, M::WALK_FORWARD, Clip::whole(walk, 16.0))
///         .build(),
/// )?;
///
/// let mut actor = Actor::new(library.body(Some(table), None)?, Spawn::player());
/// let (mut position, mut events) = (Position::default(), Events::new());
/// actor.apply(Input::Press(M::WALK_FORWARD.into()), &EmptyScene, &mut events)?;
/// for _ in 0..32 {
///     position = position.moved(actor.begin_step(1.0 / 32.0, &EmptyScene, &mut events)?);
///     actor.end_step(Contact::Ground, &EmptyScene, &mut events);
/// }
/// assert_eq!(position.origin.y, 2.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias("CPhysicsObj", "CPartArray"))]
pub struct Actor {
    pub(crate) interpreter: Interpreter,
    setup: Option<Arc<Setup>>,
    #[cfg(feature = "recorder")]
    pub(crate) recorder: Option<Box<crate::recorder::Recorder>>,
}

impl Actor {
    /// Creates an actor, already in the final pose of its state and with nothing pending (I43).
    pub fn new(body: Body, spawn: Spawn) -> Self {
        Self::new_in(body, spawn, &EmptyScene)
    }

    /// The same, for a spawn whose movement may name another object.
    pub fn new_in(body: Body, spawn: Spawn, scene: &dyn Scene) -> Self {
        let size = body.size();
        Self::from_parts(Interpreter::new(body.rig, size, &spawn, scene), body.setup)
    }

    pub(crate) fn from_parts(interpreter: Interpreter, setup: Option<Arc<Setup>>) -> Self {
        Self {
            interpreter,
            setup,
            #[cfg(feature = "recorder")]
            recorder: None,
        }
    }

    /// Makes any call, and returns all that came of it but its events.
    #[inline(always)]
    pub fn call(&mut self, call: Call, scene: &dyn Scene, events: &mut Events) -> Reply {
        if self.is_recording() || events.is_explaining() {
            return self.call_observed(call, scene, events);
        }
        self.take_setup(call);
        let listener = &mut ActorListener {
            id: self.id(),
            events,
        };
        call.make(&mut self.interpreter, scene, listener)
    }

    /// The rules are compiled once more for a listener that hears them, so that the plain call pays
    /// only a branch.
    #[cold]
    #[inline(never)]
    fn call_observed(&mut self, call: Call, scene: &dyn Scene, events: &mut Events) -> Reply {
        #[cfg(feature = "recorder")]
        if let Some(recorder) = self.recorder.take() {
            return self.record(recorder, call, scene, events);
        }
        self.take_setup(call);
        explain::observe(&mut self.interpreter, call, scene, events)
    }

    #[inline(always)]
    fn take_setup(&mut self, call: Call) {
        if let Call::SetBody(body) = call {
            self.setup.clone_from(&body.setup);
        }
    }

    #[inline(always)]
    pub(crate) fn is_recording(&self) -> bool {
        cfg_select! {
            feature = "recorder" => self.recorder.is_some(),
            _ => false,
        }
    }

    /// Carries out a request, a key or a piece of news.
    #[doc(alias = "PerformMovement")]
    pub fn apply(
        &mut self,
        input: Input,
        scene: &dyn Scene,
        events: &mut Events,
    ) -> Result<(), MotionError> {
        self.call(Call::Apply(input), scene, events).result
    }

    /// Takes a server's message, if its sequence numbers allow (I36, O1).
    pub fn receive(&mut self, update: &Update, scene: &dyn Scene, events: &mut Events) -> Receipt {
        self.call(Call::Receive(update), scene, events).receipt
    }

    /// Obeys a movement with no sequence check, as an accepted UpdateMotion would be obeyed (I37).
    pub fn obey(
        &mut self,
        movement: &Movement,
        scene: &dyn Scene,
        events: &mut Events,
    ) -> Result<(), MotionError> {
        self.call(Call::Obey(movement), scene, events).result
    }

    /// Gives the actor another body. With another table, what it was doing is forgotten (S27).
    #[doc(alias = "SetMotionTableID")]
    pub fn set_body(&mut self, body: Body, scene: &dyn Scene, events: &mut Events) {
        self.call(Call::SetBody(&body), scene, events);
    }

    /// Plays `seconds` and returns the offset that the actor wants to move by, in its own axes.
    /// Add it with [`Position::moved`], collide it, and call [`end_step`](Self::end_step). A time
    /// that is negative or not finite changes nothing.
    #[inline(always)]
    pub fn begin_step(
        &mut self,
        seconds: f32,
        scene: &dyn Scene,
        events: &mut Events,
    ) -> Result<Transform, MotionError> {
        let reply = self.call(Call::BeginStep(seconds), scene, events);
        reply.result.map(|()| reply.offset)
    }

    /// Finishes a step, given the footing that the host's physics left the actor with (M14).
    #[inline(always)]
    pub fn end_step(&mut self, contact: Contact, scene: &dyn Scene, events: &mut Events) {
        self.call(Call::EndStep(contact), scene, events);
    }

    /// Takes a whole step, moving `position` with no collisions, if the actor is simply playing on
    /// the ground. Otherwise it does nothing and returns false, and the step needs its two phases.
    /// The results are the same either way, but this is cheaper.
    #[inline(always)]
    #[must_use]
    pub fn try_plain_step(
        &mut self,
        seconds: f32,
        position: &mut Position,
        events: &mut Events,
    ) -> bool {
        let listener = &mut ActorListener {
            id: self.id(),
            events,
        };
        !self.is_recording() && self.interpreter.try_plain_step(seconds, position, listener)
    }

    /// The parts as they are now.
    #[inline]
    pub fn pose(&self, sampling: Sampling) -> Pose<'_> {
        self.pose_ahead(0.0, sampling)
    }

    /// The parts as they will be in `seconds`, for drawing between steps.
    #[inline(always)]
    pub fn pose_ahead(&self, seconds: f32, sampling: Sampling) -> Pose<'_> {
        let (rig, playhead) = (self.sequencer().rig(), self.playhead().ahead(seconds));
        body::pose(
            rig,
            self.setup.as_deref(),
            &playhead,
            sampling,
            self.placement(),
            self.scale(),
        )
    }

    /// The moment being shown, as a small value that another thread can pose with the body's rig.
    #[inline]
    pub fn playhead(&self) -> Playhead {
        self.sequencer().playhead()
    }

    /// The table and model that it is made from.
    pub fn body(&self) -> Body {
        Body {
            rig: self.sequencer().rig().clone(),
            setup: self.setup.clone(),
        }
    }

    /// The model.
    pub fn setup(&self) -> Option<&Setup> {
        self.setup.as_deref()
    }

    /// What it is playing, what it is waiting on and for how long, and what is in its way.
    pub fn status(&self) -> Status {
        Status::of(&self.interpreter)
    }
}

/// Passes each reading on from the interpreter.
macro_rules! readings {
    ($($(#[$doc:meta])* $name:ident($($argument:ident: $from:ty)?) -> $type:ty;)*) => {
        impl Actor {$(
            $(#[$doc])*
            #[inline]
            pub fn $name(&self, $($argument: $from)?) -> $type {
                self.interpreter.$name($($argument)?)
            }
        )*}
    };
}

readings! {
    /// The object's id.
    id() -> ObjectId;
    /// What is playing.
    sequencer() -> &Sequencer;
    /// The interpreted state: what it is trying to do, whether or not that can play now (I3).
    state() -> &MotionState;
    /// The interpreted state's actions that have not finished, oldest first.
    actions() -> &[Action];
    /// What local input asked for (I3).
    raw_state() -> &RawState;
    /// Its footing; `None` if it is not in the world, or is held.
    contact() -> Option<Contact>;
    /// Whether it is in a cell, on its own or in a hand.
    is_in_cell() -> bool;
    /// Its physics state word.
    physics() -> PhysicsState;
    /// The sequence numbers last accepted.
    sequences() -> Sequences;
    /// Its size, relative to its model's.
    scale() -> f32;
    /// Its body's cylinder, with the scale applied.
    size() -> Size;
    /// The setup's placement to show if nothing is playing (P30).
    placement() -> u32;
    /// Whether it is a creature.
    is_creature() -> bool;
    /// Whether it is the character that this client controls.
    is_local() -> bool;
    /// Whether its latest movement came from its own client.
    is_autonomous() -> bool;
    /// Whether a standing long jump is being charged (I47).
    is_charging_long_jump() -> bool;
    /// The state of its keys, and who has control.
    controls() -> Controls;
    /// Why a movement key that is down does not move it; `None` if it does, or is up.
    hindrance(key: MotionCommand) -> Option<Ruling>;
    /// Its skills and burden.
    abilities() -> Abilities;
    /// The host's run rate if it gave one, or else the last that the server sent (I12).
    run_rate() -> f32;
    /// How the move-to or turn-to under way is going.
    move_status() -> Option<MoveStatus>;
    /// The object that it is moving to, turning to or stuck to (M24).
    watching() -> Option<ObjectId>;
    /// The object that it is stuck to (M25).
    stuck_to() -> Option<ObjectId>;
    /// Whether it is gliding towards a position from the server (O11).
    is_gliding() -> bool;
    /// Whether steps would change nothing until its next input, as with a door or a corpse.
    is_settled() -> bool;
    /// Where to draw it `seconds` after its last step, as an offset from its position: a forecast of
    /// root motion alone.
    offset_ahead(seconds: f32) -> Transform;
    /// The MoveToState that a player at `position` would send now.
    outgoing(position: Position) -> MoveToState;
}
