//! One call into an interpreter, with the host's side of it.

use motion_table::Vec3;
use sequencer::Sequencer;

use crate::event::Relay;
use crate::{
    Consequence, Decision, Demands, Event, Interpreter, Listener, MotionError, Position, Scene,
    Velocity,
};

/// The rules are methods of this type, spread over the modules that they belong to.
pub(crate) struct Exchange<'a, L> {
    pub(crate) me: &'a mut Interpreter,
    pub(crate) scene: &'a dyn Scene,
    pub(crate) listener: &'a mut L,
    /// The host has not met these yet, but the rules that follow must see them met.
    pub(crate) demands: Demands,
}

impl Interpreter {
    /// Runs some of the rules, and returns their result with what they ask of the host.
    #[inline(always)]
    pub(crate) fn exchange<L: Listener, T>(
        &mut self,
        scene: &dyn Scene,
        listener: &mut L,
        rules: impl FnOnce(&mut Exchange<L>) -> T,
    ) -> (T, Demands) {
        let mut exchange = Exchange {
            me: self,
            scene,
            listener,
            demands: Demands::default(),
        };
        (rules(&mut exchange), exchange.demands)
    }
}

impl<L: Listener> Exchange<'_, L> {
    /// Runs an operation on the sequencer, and then deals with what it completed (I29).
    #[inline(always)]
    pub(crate) fn play<T>(
        &mut self,
        operation: impl FnOnce(&mut Sequencer, &mut Relay<L>) -> T,
    ) -> T {
        let result = operation(&mut self.me.sequencer, &mut Relay(self.listener));
        self.me.finish_actions();
        result
    }

    #[inline]
    pub(crate) fn emit(&mut self, event: Event) {
        self.listener.event(event);
    }

    /// Tells an explaining listener what a rule has settled.
    #[inline(always)]
    pub(crate) fn decide(&mut self, decision: impl Into<Decision>) {
        self.listener.decision(decision.into());
    }

    /// The same, and returns the ruling's error if it has one.
    #[inline(always)]
    pub(crate) fn settle(&mut self, decision: impl Into<Decision>) -> Result<(), MotionError> {
        let decision = decision.into();
        self.decide(decision);
        match decision.ruling.consequence() {
            Consequence::Refused(error) => Err(error),
            _ => Ok(()),
        }
    }

    /// The object's own position. Before it is in the world it has none, and that reads as zero.
    pub(crate) fn position(&self) -> Position {
        let asks_host = self.me.is_in_cell() && self.demands.place.is_none();
        let known = asks_host.then(|| self.scene.position());
        self.demands.applied_to(known.unwrap_or_default())
    }

    pub(crate) fn heading(&self) -> f32 {
        self.position().rotation.heading()
    }

    pub(crate) fn set_heading(&mut self, degrees: f32) {
        self.demands.heading = Some(degrees);
        self.emit(Event::SetHeading { degrees });
    }

    pub(crate) fn set_velocity(&mut self, velocity: Vec3, spin: Option<Vec3>) {
        self.demands.velocity = Some(Velocity::World(velocity));
        self.demands.spin = spin.or(self.demands.spin);
        self.emit(Event::SetVelocity { velocity, spin });
    }

    /// Asks the host to put the object somewhere, which brings it into the world (O3).
    pub(crate) fn place(&mut self, position: Position) {
        (self.demands.place, self.demands.heading) = (Some(position), None);
        self.emit(Event::Place { position });
        if !self.me.in_world {
            self.enter_world(self.me.contact);
        }
    }
}
