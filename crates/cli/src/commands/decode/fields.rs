//! A decoded message as named values, in the order that a person reads them.

use std::fmt::Display;

use interpreter::{
    Action, Appearance, Description, HoldKey, Location, MotionState, MotionUpdate, MoveParams,
    Movement, MovementKind, PhysicsState, Position, PositionUpdate, Update,
};
use motion_table::{MotionCommand, Numbering};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use wire::{ClientMessage, Message, Report, ServerMessage};

pub(super) struct Fields {
    numbering: Numbering,
    fields: Vec<(&'static str, Value)>,
}

impl Serialize for Fields {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl Fields {
    pub(super) fn new(numbering: Numbering) -> Self {
        Self {
            numbering,
            fields: Vec::new(),
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&'static str, &Value)> {
        self.fields.iter().map(|(name, value)| (*name, value))
    }

    fn add(&mut self, name: &'static str, value: impl Into<Value>) {
        self.fields.push((name, value.into()));
    }

    pub(super) fn message(&mut self, message: &Message) {
        self.add("message", message.name());
        match message {
            Message::Server(message) => self.server(message),
            Message::Client(message) => self.client(message),
            Message::Request(request) => self.add("object", shown(request.object())),
        }
    }

    fn server(&mut self, message: &ServerMessage) {
        if message.update.names_object() {
            self.add("object", shown(message.object));
        }
        match message.update {
            Update::Motion(ref motion) => {
                self.add("instance", motion.instance);
                self.motion(motion);
            }
            Update::Position(ref position) => self.position_update(position),
            Update::PositionAndMotion(ref position, ref motion) => {
                self.position_update(position);
                self.motion(motion);
            }
            Update::Vector {
                instance,
                sequence,
                velocity,
                spin,
            } => {
                self.add("instance", instance);
                self.add("vector_sequence", sequence);
                self.add("velocity", numbers(velocity.into()));
                self.add("spin", numbers(spin.into()));
            }
            Update::State {
                instance,
                sequence,
                state,
            } => {
                self.add("instance", instance);
                self.add("state_sequence", sequence);
                self.physics_state(state);
            }
            Update::Create(ref description) | Update::Recreate(ref description) => {
                self.add("name", message.object_name());
                self.appearance(&description.appearance);
                self.description(description);
            }
            Update::Delete { instance } => self.add("instance", instance),
            Update::Parent(parent) => {
                self.add("parent", shown(parent.holder));
                self.add("parent_instance", parent.holder_instance);
                self.add("location", parent.location);
                self.add("placement", parent.placement);
                self.add("position_sequence", parent.sequence);
            }
            Update::Pickup { instance, sequence } => {
                self.add("instance", instance);
                self.add("position_sequence", sequence);
            }
            Update::Appearance {
                instance,
                ref appearance,
            } => {
                self.add("instance", instance);
                self.appearance(appearance);
            }
            Update::PlayScript { script } => self.add("script", shown(script)),
            Update::PlayScriptType {
                script_type,
                intensity,
            } => {
                self.add("script_type", script_type);
                self.add("intensity", number(intensity));
            }
            Update::Sound { sound, volume } => {
                self.add("sound_type", sound);
                self.add("volume", number(volume));
            }
            Update::PlayerTeleport { sequence } => self.add("teleport_sequence", sequence),
            Update::Player | Update::LogOff => {}
        }
    }

    fn appearance(&mut self, appearance: &Appearance) {
        let swaps = appearance.part_swaps.iter();
        let swaps = swaps.map(|swap| json!({"part": swap.part, "mesh": shown(swap.mesh)}));
        self.add("part_swaps", Value::from_iter(swaps));
        self.add("appearance_sequence", appearance.sequence);
    }

    fn description(&mut self, d: &Description) {
        self.add("creature", d.creature);
        self.add("table", d.table.map(shown));
        self.add("setup", d.setup.map(shown));
        self.add("parent", d.parent.map(shown));
        self.add("location", d.parent.map(|_| d.location));
        let children = d.children.iter();
        let children =
            children.map(|child| json!({"object": shown(child.id), "location": child.location}));
        self.add("children", Value::from_iter(children));
        self.physics_state(d.state);
        self.add("placement", d.placement);
        self.add("scale", number(d.scale));
        self.add("friction", d.friction.map(number));
        self.add("elasticity", d.elasticity.map(number));
        self.add("translucency", number(d.translucency));
        self.add("sound_table", d.sound_table.map(word));
        self.add("script_table", d.script_table.map(shown));
        self.add("default_script", d.default_script);
        self.add(
            "default_script_intensity",
            number(d.default_script_intensity),
        );
        self.position(d.position);
        self.add("velocity", numbers(d.velocity.into()));
        self.add("spin", numbers(d.spin.into()));
        let s = d.sequences;
        self.add("instance", s.instance);
        self.add("position_sequence", s.position);
        self.add("movement_sequence", s.movement);
        self.add("state_sequence", s.state);
        self.add("vector_sequence", s.vector);
        self.add("control_sequence", s.control);
        self.relocations(s.teleport, s.force);
        if let Some(movement) = &d.movement {
            self.add("autonomous", d.autonomous);
            self.movement(movement);
        }
    }

    fn physics_state(&mut self, state: PhysicsState) {
        self.add("physics_state", word(state.bits()));
        self.add("physics_flags", flag_names(state.iter_names()));
    }

    fn position_update(&mut self, update: &PositionUpdate) {
        self.add("instance", update.instance);
        self.add("position_sequence", update.sequence);
        self.relocations(update.teleport, update.force);
        self.position(Some(update.position));
        self.add("contact", update.contact);
        self.add("placement", update.placement);
    }

    fn relocations(&mut self, teleport: u16, force: u16) {
        self.add("teleport_sequence", teleport);
        self.add("force_position_sequence", force);
    }

    fn position(&mut self, position: Option<Position>) {
        if let Some(position) = position {
            self.add("cell", word(position.cell));
            self.add("position", numbers(position.origin.into()));
            self.add("rotation", <[f32; 4]>::from(position.rotation).map(number));
            let heading = position
                .rotation
                .normalized()
                .map(|unit| number(unit.heading()));
            self.add("heading", heading);
        }
    }

    fn motion(&mut self, update: &MotionUpdate) {
        self.add("movement_sequence", update.sequence);
        self.add("control_sequence", update.control);
        self.add("autonomous", update.autonomous);
        self.movement(&update.movement);
    }

    pub(super) fn movement(&mut self, movement: &Movement) {
        self.add("header_style", self.command(movement.style));
        match movement.kind {
            MovementKind::State(ref state) => {
                self.add("movement", "InterpretedState");
                self.state(state.motion, &state.actions);
                self.add("sticky", state.sticky.map(shown));
                self.add("long_jump", state.long_jump);
            }
            MovementKind::MoveToObject {
                target,
                fallback,
                params,
                run_rate,
            } => {
                self.add("movement", "MoveToObject");
                self.add("target", shown(target));
                self.journey(fallback, params, run_rate);
            }
            MovementKind::MoveToPosition {
                target,
                params,
                run_rate,
            } => {
                self.add("movement", "MoveToPosition");
                self.journey(target, params, run_rate);
            }
            MovementKind::TurnToObject {
                target,
                fallback_heading,
                params,
            } => {
                self.add("movement", "TurnToObject");
                self.add("target", shown(target));
                self.add("fallback_heading", number(fallback_heading));
                self.turn(params);
            }
            MovementKind::TurnToHeading { params } => {
                self.add("movement", "TurnToHeading");
                self.turn(params);
            }
        }
    }

    fn state(&mut self, state: MotionState, actions: &[Action]) {
        self.add("style", self.command(state.style));
        self.add("forward", self.command(state.forward));
        self.add("forward_speed", number(state.forward_speed));
        self.add("sidestep", self.command(state.sidestep));
        self.add("sidestep_speed", number(state.sidestep_speed));
        self.add("turn", self.command(state.turn));
        self.add("turn_speed", number(state.turn_speed));
        let actions = actions.iter().map(|action| {
            json!({
                "motion": self.command(action.command),
                "speed": number(action.speed),
                "stamp": action.stamp,
                "autonomous": action.autonomous,
            })
        });
        self.add("actions", Value::from_iter(actions));
    }

    fn journey(&mut self, to: Location, params: MoveParams, run_rate: f32) {
        self.add("target_cell", word(to.cell));
        self.add("target_position", numbers(to.origin.into()));
        self.turn(params);
        self.add("distance_to_object", number(params.distance_to_object));
        self.add("min_distance", number(params.min_distance));
        self.add("fail_distance", number(params.fail_distance));
        self.add("walk_run_threshold", number(params.walk_run_threshold));
        self.add("run_rate", number(run_rate));
    }

    fn turn(&mut self, params: MoveParams) {
        self.add("flags", word(params.flags.bits()));
        self.add("flag_names", flag_names(params.flags.iter_names()));
        self.add("speed", number(params.speed));
        self.add("desired_heading", number(params.desired_heading));
    }

    fn client(&mut self, message: &ClientMessage) {
        let report = &message.report;
        self.add("action_sequence", message.sequence);
        match report {
            Report::MoveToState(keys) => {
                self.add("hold_key", hold_key(keys.state.hold_key));
                self.state(keys.state.motion, &keys.actions);
                self.add("forward_hold_key", hold_key(keys.state.forward_hold));
                self.add("sidestep_hold_key", hold_key(keys.state.sidestep_hold));
                self.add("turn_hold_key", hold_key(keys.state.turn_hold));
                self.add("long_jump", keys.long_jump);
                self.add("contact", keys.contact);
            }
            Report::Jump(jump) => {
                self.add("extent", number(jump.extent));
                self.add("velocity", numbers(jump.velocity.into()));
            }
            Report::Position(_) => self.add("contact", report.contact()),
        }
        self.position(report.position());
        let s = report.sequences();
        self.add("instance", s.instance);
        self.add("control_sequence", s.control);
        self.relocations(s.teleport, s.force);
    }

    fn command(&self, command: MotionCommand) -> Value {
        match self.numbering.name(command) {
            _ if command == MotionCommand::NONE => Value::Null,
            Some(name) => name.into(),
            None => word(command.0),
        }
    }
}

fn shown(value: impl Display) -> Value {
    value.to_string().into()
}

fn word(value: u32) -> Value {
    format!("0x{value:08X}").into()
}

/// The number in its shortest form. JSON has no NaN or infinity, so those are strings.
fn number(value: f32) -> Value {
    serde_json::from_str(&format!("{value:?}")).unwrap_or_else(|_| shown(value))
}

fn numbers(vector: [f32; 3]) -> Value {
    vector.map(number).into()
}

fn flag_names<T>(flags: impl Iterator<Item = (&'static str, T)>) -> Value {
    flags.map(|(name, _)| name.to_lowercase()).collect()
}

fn hold_key(key: HoldKey) -> &'static str {
    match key {
        HoldKey::Current => "current",
        HoldKey::None => "none",
        HoldKey::Run => "run",
    }
}
