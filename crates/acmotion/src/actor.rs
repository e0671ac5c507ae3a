//! One animated object.

use std::ops::Deref;
use std::sync::Arc;

use interpreter::{
    Contact, EmptyScene, Input, Interpreter, MotionError, Movement, Receipt, Scene, Spawn, Update,
};
use motion_table::{Setup, Transform};
use sequencer::{Playhead, Pose, Sampling};

use crate::events::Filed;
use crate::explain::{self, Trigger};
use crate::{Body, Events, body};

/// Makes a call with the plain listener, or with the one that hears the table walk if the buffer
/// collects explanations. The call is compiled once for each, so the plain one pays one branch.
macro_rules! listening {
    ($actor:ident, $events:ident, $trigger:expr, |$me:ident, $listener:ident| $call:expr) => {
        if $events.is_explaining() {
            explain::observe(
                &mut $actor.interpreter,
                $events,
                $trigger,
                move |$me, $listener| $call,
            )
        } else {
            let ($listener, $me) = (&mut $actor.filed($events), &mut $actor.interpreter);
            $call
        }
    };
}

/// Hands a call to the flight recorder if it is on, which makes the call again and notes it as `op`.
macro_rules! recorded {
    ($actor:ident.$call:ident($argument:ident, $scene:ident, $events:ident) as $op:ident) => {
        #[cfg(feature = "recorder")]
        if $actor.recorder.is_some() {
            return $actor.record(
                $scene,
                move |actor| crate::recorder::ops::Op::$op(actor.id(), &$argument),
                move |actor, scene| actor.$call($argument, scene, $events),
            );
        }
    };
}

/// One animated object: a plain value that a host keeps in its own entity. The host owns its
/// position; a host that would rather not uses a [`World`](crate::World).
///
/// Between steps, give it packets with [`receive`](Self::receive) and everything else with
/// [`apply`](Self::apply). Each step is [`begin_step`](Self::begin_step), the host's own physics,
/// and [`end_step`](Self::end_step). After any call, carry out the [`Event`](crate::Event)s that
/// ask for a change. Its state is read through the [`Interpreter`] that it dereferences to.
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
    interpreter: Interpreter,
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

    /// Carries out a request, a key or a piece of news.
    #[doc(alias = "PerformMovement")]
    pub fn apply(
        &mut self,
        input: Input,
        scene: &dyn Scene,
        events: &mut Events,
    ) -> Result<(), MotionError> {
        recorded!(self.apply(input, scene, events) as input);
        listening!(self, events, Trigger::Input(input), |me, listener| me
            .apply(input, scene, listener))
    }

    /// Takes a server's message, if its sequence numbers allow (I36, O1).
    pub fn receive(&mut self, update: &Update, scene: &dyn Scene, events: &mut Events) -> Receipt {
        recorded!(self.receive(update, scene, events) as update);
        listening!(self, events, Trigger::Update(update), |me, listener| me
            .receive(update, scene, listener))
    }

    /// Obeys a movement with no sequence check, as an accepted UpdateMotion would be obeyed (I37).
    #[inline(always)]
    pub fn obey(
        &mut self,
        movement: &Movement,
        scene: &dyn Scene,
        events: &mut Events,
    ) -> Result<(), MotionError> {
        recorded!(self.obey(movement, scene, events) as obey);
        listening!(self, events, Trigger::Movement(movement), |me, listener| me
            .obey(movement, scene, listener))
    }

    /// Gives the actor another body. With another table, what it was doing is forgotten (S27).
    #[doc(alias = "SetMotionTableID")]
    pub fn set_body(&mut self, body: Body, scene: &dyn Scene, events: &mut Events) {
        #[cfg(feature = "recorder")]
        if self.recorder.is_some() {
            return self.record_body(body, scene, events);
        }
        let (size, rig) = (body.size(), body.rig);
        self.setup = body.setup;
        listening!(self, events, Trigger::Body, |me, listener| me
            .set_rig(rig, size, scene, listener));
    }

    /// Plays `seconds` and returns the offset that the actor wants to move by, in its own axes.
    /// Add it with [`Position::moved`](crate::Position::moved), collide it, and call
    /// [`end_step`](Self::end_step). A time that is negative or not finite changes nothing.
    #[inline(always)]
    pub fn begin_step(
        &mut self,
        seconds: f32,
        scene: &dyn Scene,
        events: &mut Events,
    ) -> Result<Transform, MotionError> {
        recorded!(self.begin_step(seconds, scene, events) as begin_step);
        let listener = &mut self.filed(events);
        self.interpreter.begin_step(seconds, scene, listener)
    }

    /// Finishes a step, given the footing that the host's physics left the actor with (M14).
    #[inline(always)]
    pub fn end_step(&mut self, contact: Contact, scene: &dyn Scene, events: &mut Events) {
        recorded!(self.end_step(contact, scene, events) as end_step);
        listening!(self, events, Trigger::Step(contact), |me, listener| me
            .end_step(contact, scene, listener));
    }

    /// Takes a whole step, moving `position` with no collisions, if the actor is simply playing on
    /// the ground. Otherwise it does nothing and returns false, and the step needs its two phases.
    /// The results are the same either way, but this is cheaper.
    #[inline(always)]
    #[must_use]
    pub fn try_plain_step(
        &mut self,
        seconds: f32,
        position: &mut crate::Position,
        events: &mut Events,
    ) -> bool {
        #[cfg(feature = "recorder")]
        if self.recorder.is_some() {
            return false;
        }
        let listener = &mut self.filed(events);
        self.interpreter.try_plain_step(seconds, position, listener)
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

    #[inline(always)]
    fn filed<'a>(&self, events: &'a mut Events) -> Filed<'a> {
        Filed {
            id: self.id(),
            events,
        }
    }
}

impl Deref for Actor {
    type Target = Interpreter;

    #[inline(always)]
    fn deref(&self) -> &Interpreter {
        &self.interpreter
    }
}
