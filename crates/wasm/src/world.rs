//! A world's objects, and what they are told.

use acmotion::{
    Actor, Body, Events, MotionCommand, MotionError, MotionState, Numbering, ObjectId, Position,
};
use serde_json::Value;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::arguments::{Arrival, BodyIds, TimingQuery};
use crate::events::Courier;
use crate::failure::{Failure, Result};
use crate::fields::{self, Read};
use crate::figures::Amendments;
use crate::frame::Sheet;
use crate::results;

/// `package/src/world.js` documents the methods. Each `&str` and `String` is JSON.
#[wasm_bindgen]
#[derive(Debug)]
pub struct World {
    pub(crate) world: acmotion::World,
    pub(crate) events: Events,
    pub(crate) courier: Courier,
    pub(crate) sheet: Sheet,
    pub(crate) amendments: Amendments,
}

impl World {
    pub(crate) fn numbering(&self) -> Numbering {
        self.world.library().settings().numbering()
    }

    pub(crate) fn parse<T: Read>(&self, name: &str, json: &str) -> Result<T> {
        fields::parse(name, json, self.numbering())
    }

    pub(crate) fn find(&self, id: u32) -> Result<(&Actor, Position)> {
        let (actor, position) = (
            self.world.actor(ObjectId(id)),
            self.world.position(ObjectId(id)),
        );
        Ok(actor.zip(position).ok_or(MotionError::UnknownObject)?)
    }

    fn shared_body(&self, body: &str) -> Result<Body> {
        let BodyIds { table, setup } = self.parse("body", body)?;
        self.world
            .library()
            .shared_body(table, setup)
            .map_err(Failure::data)
    }

    fn body(&mut self, BodyIds { table, setup }: BodyIds) -> Result<Body> {
        self.world
            .library_mut()
            .body(table, setup)
            .map_err(Failure::data)
    }
}

#[wasm_bindgen]
impl World {
    #[wasm_bindgen(constructor)]
    pub fn new(options: &str) -> Result<World> {
        Ok(Self {
            world: fields::parse("options", options, Numbering::default())?,
            events: Events::new(),
            courier: Courier::default(),
            sheet: Sheet::default(),
            amendments: Amendments::default(),
        })
    }

    #[wasm_bindgen(js_name = commandValue)]
    pub fn command_value(&self, command: &str) -> Result<u32> {
        Ok(self.parse::<MotionCommand>("command", command)?.0)
    }

    /// The bare name, which is not JSON.
    #[wasm_bindgen(js_name = commandName)]
    pub fn command_name(&self, value: u32) -> String {
        self.numbering().label(MotionCommand(value)).into()
    }

    pub fn size(&self) -> usize {
        self.world.len()
    }

    pub fn player(&self) -> Option<u32> {
        self.world.player().map(|id| id.0)
    }

    pub fn ids(&self) -> Vec<u32> {
        self.world.iter().map(|(actor, _)| actor.id().0).collect()
    }

    pub fn has(&self, id: u32) -> bool {
        self.find(id).is_ok()
    }

    pub fn object(&self, id: u32) -> Result<String> {
        let (actor, position) = self.find(id)?;
        Ok(results::object(&self.world, actor, position, self.numbering()).to_string())
    }

    pub fn status(&self, id: u32) -> Result<String> {
        let status = self.world.status(ObjectId(id));
        Ok(results::status(&status.ok_or(MotionError::UnknownObject)?).to_string())
    }

    pub fn spawn(&mut self, id: u32, spawn: &str) -> Result {
        let Arrival {
            body,
            spawn,
            position,
        } = self.parse("spawn", spawn)?;
        let (body, spawn) = (self.body(body)?, spawn.with_id(ObjectId(id)));
        Ok(self.world.spawn(body, spawn, position, &mut self.events)?)
    }

    pub fn remove(&mut self, id: u32) -> bool {
        self.world.remove(ObjectId(id), &mut self.events)
    }

    pub fn place(&mut self, id: u32, position: &str) -> Result {
        let position = self.parse("position", position)?;
        Ok(self.world.place(ObjectId(id), position)?)
    }

    #[wasm_bindgen(js_name = setBody)]
    pub fn set_body(&mut self, id: u32, body: &str) -> Result {
        let body = self.body(self.parse("body", body)?)?;
        Ok(self.world.set_body(ObjectId(id), body, &mut self.events)?)
    }

    /// The refusal, or null.
    pub fn apply(&mut self, id: u32, input: &str) -> Result<String> {
        let input = self.parse("input", input)?;
        results::verdict(self.world.apply(ObjectId(id), input, &mut self.events))
    }

    #[wasm_bindgen(js_name = throwObject)]
    pub fn throw(&mut self, id: u32, velocity: &str, spin: &str) -> Result {
        let (velocity, spin) = (self.parse("velocity", velocity)?, self.parse("spin", spin)?);
        Ok(self.world.throw(ObjectId(id), velocity, spin)?)
    }

    #[wasm_bindgen(js_name = setOverlapping)]
    pub fn set_overlapping(&mut self, id: u32, overlaps: bool) -> Result {
        Ok(self
            .world
            .set_overlapping(ObjectId(id), overlaps, &mut self.events)?)
    }

    pub fn obey(&mut self, id: u32, movement: &str) -> Result {
        let movement = self.parse("movement", movement)?;
        Ok(self.world.obey(ObjectId(id), &movement, &mut self.events)?)
    }

    #[wasm_bindgen(js_name = obeyState)]
    #[allow(
        clippy::too_many_arguments,
        reason = "numbers cross the boundary for nothing"
    )]
    pub fn obey_state(
        &mut self,
        id: u32,
        style: u32,
        forward: u32,
        forward_speed: f32,
        sidestep: u32,
        sidestep_speed: f32,
        turn: u32,
        turn_speed: f32,
    ) -> Result {
        let state = MotionState {
            style: MotionCommand(style),
            forward: MotionCommand(forward),
            forward_speed,
            sidestep: MotionCommand(sidestep),
            sidestep_speed,
            turn: MotionCommand(turn),
            turn_speed,
        };
        Ok(self
            .world
            .obey(ObjectId(id), &state.into(), &mut self.events)?)
    }

    pub fn receive(&mut self, id: u32, update: &str) -> Result<String> {
        let update = self.parse("update", update)?;
        let receipt = self.world.receive(ObjectId(id), &update, &mut self.events);
        Ok(results::receipt(receipt).to_string())
    }

    #[wasm_bindgen(js_name = receiveBytes)]
    pub fn receive_bytes(&mut self, message: &[u8]) -> Result<String> {
        let receipt = self.world.receive_bytes(message, &mut self.events);
        let receipt = receipt.map_err(Failure::data)?;
        Ok(receipt.map_or(Value::Null, results::receipt).to_string())
    }

    pub fn time(&self, body: &str, route: &str) -> Result<String> {
        let TimingQuery { route, speed } = self.parse("route", route)?;
        let timing = self.shared_body(body)?.time(route, speed);
        Ok(results::timing(&timing.map_err(Failure::data)?, self.numbering()).to_string())
    }

    /// The two lengths, and then the attack frames.
    #[wasm_bindgen(js_name = aceTiming)]
    pub fn ace_timing(&self, body: &str, route: &str) -> Result<Vec<f32>> {
        let TimingQuery { route, speed } = self.parse("route", route)?;
        let ace = self
            .shared_body(body)?
            .ace_timing(route, speed)
            .map_err(Failure::data)?;
        Ok([
            &[ace.animation_length, ace.cycle_length],
            &ace.attack_frames[..],
        ]
        .concat())
    }

    pub fn routes(&self, body: &str) -> Result<String> {
        let routes = self.shared_body(body)?.routes().into_iter();
        let routes = routes.map(|route| results::route(route, self.numbering()));
        Ok(Value::from_iter(routes).to_string())
    }

    pub fn snapshot(&self) -> Vec<u8> {
        self.world.snapshot()
    }

    pub fn restore(&mut self, snapshot: &[u8]) -> Result {
        self.world.restore(snapshot).map_err(Failure::data)
    }
}
