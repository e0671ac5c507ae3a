//! Objects' bodies: what moves them between their animation and their final place (B22-B41).
//!
//! The rules are the `physics` crate's. Here they meet actors, messages and the map.

mod host;
mod leash;
mod moving;
mod placing;
mod stored;
mod travel;

use interpreter::{Contact, Demands, PhysicsState, Relief};
use physics::{Body, Footing, Plane, Shape, State};
use serde::{Deserialize, Serialize};

use self::leash::Leash;
use self::placing::Placing;
pub(super) use self::stored::{FormerFlight, StoredMobile};
use super::object::Object;
use crate::Actor;

/// An object's body. One that simply stands or walks on level ground does without.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Mobile {
    body: Body,
    leash: Option<Leash>,
    /// It has been put somewhere, and has not met the ground there yet.
    placing: Option<Placing>,
    /// Whether it falls from the floor that it is raised on as soon as it moves (D11).
    perched: bool,
}

impl Mobile {
    const STANDING: Self = Self {
        body: Body::STANDING,
        leash: None,
        placing: None,
        perched: false,
    };

    /// The body of an actor that has done without.
    fn implied(actor: &Actor) -> Self {
        let mut mobile = Self::STANDING;
        if actor.contact() != Some(Contact::Ground) {
            mobile.body.hang();
        }
        mobile
    }

    /// Whether its leash forbids a jump (O17).
    pub(super) fn is_constrained(&self) -> bool {
        self.leash.is_some_and(Leash::is_taut)
    }

    /// What it walks on, in a world whose ground is otherwise `relief`.
    pub(super) fn relief(mobile: Option<&Self>, relief: Relief) -> Relief {
        if mobile.is_none_or(|mobile| mobile.body.is_over_level()) {
            Relief::Level
        } else {
            relief
        }
    }
}

#[inline(always)]
fn state_of(actor: &Actor) -> State {
    State::from_bits_retain(actor.physics().bits())
}

fn physics_of(state: State) -> PhysicsState {
    PhysicsState::from_bits_retain(state.bits())
}

#[inline(always)]
fn shape_of(actor: &Actor) -> Shape {
    let setup = actor.setup();
    setup.map_or(Shape::DEFAULT, |setup| Shape::of(setup, actor.scale()))
}

fn contact_of(footing: Footing) -> Contact {
    match footing {
        Footing::Ground => Contact::Ground,
        Footing::Touching => Contact::Slope,
        Footing::Air => Contact::Air,
    }
}

impl Object {
    #[inline(always)]
    fn mobile(&mut self) -> &mut Mobile {
        self.mobile
            .get_or_insert_with(|| Box::new(Mobile::implied(&self.actor)))
    }

    fn body(&self) -> Body {
        let implied = || Mobile::implied(&self.actor).body;
        self.mobile.as_ref().map_or_else(implied, |own| own.body)
    }

    /// The plane of the ground that it stands on, or last stood on (B22).
    pub(in crate::world) fn contact_plane(&self) -> Plane {
        let body = self.body();
        if body.is_over_level() && body.footing() == Footing::Ground {
            let foot = shape_of(&self.actor).foot(self.position.rotation);
            Plane::level(self.position.origin.z + foot.z)
        } else {
            body.plane()
        }
    }

    /// Whether its body would stay as it is through a step without root motion.
    #[inline]
    pub(super) fn is_at_rest(&self) -> bool {
        self.mobile.as_ref().is_none_or(|mobile| {
            mobile.placing.is_none() && mobile.body.is_at_rest(state_of(&self.actor))
        })
    }

    /// Does to its body what its actor has asked for. A placing is only noted, since it needs the map.
    pub(super) fn move_as_asked(&mut self, demands: &Demands) {
        if demands.place.is_some() {
            self.mobile().placing = Some(Placing::asked(demands, self.actor.is_local()));
        }
        if let Some(velocity) = demands.velocity {
            let velocity = velocity.in_world(self.position.rotation);
            self.mobile().body.set_velocity(velocity);
        }
        if let Some(spin) = demands.spin {
            self.mobile().body.set_spin(spin);
        }
        if demands.jump.is_some() {
            self.mobile().body.jump();
        }
        if let Some(mobile) = self.mobile.as_mut().filter(|_| demands.teleported) {
            mobile.leash = None;
        }
        if let Some(anchor) = demands.anchor {
            let here = self.position.location();
            // A remote object's leash starts slack, however far it has to glide (O17).
            let length = self
                .actor
                .is_local()
                .then(|| here.distance_to(anchor.location));
            self.mobile().leash = Some(Leash::armed(here, length.unwrap_or(0.0) as f32));
        }
        self.asleep = false;
    }

    /// Its cell id becomes 0 and it is off the ground. Its velocity and the rest of its position stay (B3).
    pub(super) fn leave_cell(&mut self) {
        self.position.cell = 0;
        if let Some(mobile) = &mut self.mobile {
            mobile.body.set_footing(Footing::Air, state_of(&self.actor));
            mobile.placing = None;
        }
    }
}
