//! A client's part of a snapshot. Messages that wait in its outbox are output, as events are, and
//! are not in it.

use interpreter::snapshot::{
    Abilities, Check, Controls, Form, Hex, Location, Position, Real32, Real64, Vector,
};
use interpreter::stored_forms;
use serde::{Deserialize, Serialize};

use super::client::{self, Client};

stored_forms! {
    struct LastReport for crate::outbox::LastReport { time: Real64, position: Position, normal: Vector, distance: Real32 }
    struct Walk for client::Walk {
        destination: Destination,
        within: Real32,
        mark: Location,
        mark_distance: Real64<false>,
        mark_time: Real64,
    }
    enum Destination for client::Destination { Point(point: Location), Object(id: Hex) }
}

#[derive(Serialize, Deserialize)]
pub(in crate::world) struct StoredClient {
    abilities: Abilities,
    controls: Controls,
    last_report: LastReport,
    walk: Option<Walk>,
}

impl Form<Client> for StoredClient {
    fn of(live: &Client) -> Self {
        Self {
            abilities: Form::of(&live.abilities),
            controls: Form::of(&live.controls),
            last_report: Form::of(&live.outbox.last),
            walk: Form::of(&live.walk),
        }
    }

    fn live(&self) -> Client {
        let mut live = Client {
            abilities: self.abilities.live(),
            controls: self.controls.live(),
            walk: self.walk.live(),
            ..Client::default()
        };
        live.outbox.last = self.last_report.live();
        live
    }
}

impl Check for StoredClient {
    fn is_sound(&self) -> bool {
        self.abilities.is_sound()
            && self.controls.is_sound()
            && self.last_report.is_sound()
            && self.walk.is_sound()
    }
}

/// Version 1 kept only the abilities.
impl From<Abilities> for StoredClient {
    fn from(abilities: Abilities) -> Self {
        Self {
            abilities,
            ..Self::of(&Client::default())
        }
    }
}
