//! A client's part of a snapshot.

use interpreter::snapshot::{
    Abilities, Check, Controls, Form, Hex, Location, Position, Real32, Real64, Vector,
};
use interpreter::stored_forms;
use serde::{Deserialize, Serialize};
use wire::Message;

use super::client::{self, Client};
use crate::outbox::MAX_WAITING;
use crate::{Numbering, Outgoing};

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
    /// The messages that have not been taken, as they would be sent.
    waiting: Vec<Vec<u8>>,
}

fn decoded(bytes: &[u8]) -> Option<Outgoing> {
    match Message::decode(bytes, Numbering::Final).ok()? {
        Some(Message::Client(message)) => Some(Outgoing::Report(message.report)),
        Some(Message::Request(request)) => Some(Outgoing::Request(request)),
        Some(Message::Server(_)) => None,
        None => (bytes == wire::encode_arrival(1)).then_some(Outgoing::Arrival),
    }
}

impl Form<Client> for StoredClient {
    fn of(live: &Client) -> Self {
        Self {
            abilities: Form::of(&live.abilities),
            controls: Form::of(&live.controls),
            last_report: Form::of(&live.outbox.last),
            walk: Form::of(&live.walk),
            waiting: (live.outbox.waiting.iter())
                .filter_map(|message| message.encode(&mut 0).ok())
                .filter(|bytes| decoded(bytes).is_some())
                .collect(),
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
        live.outbox.waiting = self
            .waiting
            .iter()
            .filter_map(|bytes| decoded(bytes))
            .collect();
        live
    }
}

impl Check for StoredClient {
    fn is_sound(&self) -> bool {
        self.abilities.is_sound()
            && self.controls.is_sound()
            && self.last_report.is_sound()
            && self.walk.is_sound()
            && self.waiting.len() <= MAX_WAITING
            && self.waiting.iter().all(|bytes| decoded(bytes).is_some())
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
