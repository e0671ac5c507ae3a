//! A body's part of a snapshot.

use interpreter::snapshot::{Form, Vector};
use physics::Body;
use sequencer::snapshot::{Impossible, require};
use serde::{Deserialize, Serialize};

use super::Mobile;
use super::leash::Leash;

#[derive(Serialize, Deserialize)]
pub(in crate::world) struct StoredMobile(Option<Box<Mobile>>);

/// Version 1's jump over flat ground: its velocity, and the height that it left.
#[derive(Deserialize)]
pub(in crate::world) struct FormerFlight(Option<(Vector, f32)>);

impl From<FormerFlight> for StoredMobile {
    fn from(FormerFlight(flight): FormerFlight) -> Self {
        Self(flight.map(|(velocity, ground)| {
            Box::new(Mobile {
                body: Body::in_flight(velocity.live(), ground),
                ..Mobile::STANDING
            })
        }))
    }
}

impl Form<Option<Box<Mobile>>> for StoredMobile {
    fn of(live: &Option<Box<Mobile>>) -> Self {
        Self(live.clone())
    }

    fn live(&self) -> Option<Box<Mobile>> {
        self.0.clone()
    }
}

impl StoredMobile {
    pub(in crate::world) fn check(&self) -> Result<(), Impossible> {
        let is_valid =
            |mobile: &Mobile| mobile.body.is_valid() && mobile.leash.is_none_or(Leash::is_valid);
        require(
            self.0.as_deref().is_none_or(is_valid),
            "a body that could not have come about",
        )
    }
}
