//! The library's values as JSON. `json!` widens each `f32` exactly, so the bits survive.

use std::fmt::Debug;

use acmotion::{
    Actor, Contact, Explanation, Hook, HookPayload, MotionCommand, MotionError, Numbering,
    ObjectId, Position, Receipt, Route, Status, TimedHook, Timing, World,
};
use serde_json::{Value, json};

use crate::failure::Result;

/// In the order of their numbers in a step's moves.
pub(crate) const CONTACTS: [(Contact, &str); 3] = [
    (Contact::Ground, "ground"),
    (Contact::Slope, "slope"),
    (Contact::Air, "air"),
];

pub(crate) fn position(position: Position) -> Value {
    json!({ "cell": position.cell, "origin": position.origin, "rotation": position.rotation })
}

pub(crate) fn refusal(error: MotionError) -> Value {
    json!({ "code": error.code(), "reason": error.name(), "message": error.to_string() })
}

pub(crate) fn receipt(receipt: Receipt) -> Value {
    let reason = match receipt {
        Receipt::Dropped(reason) => reason,
        Receipt::Echo => return json!({ "outcome": "echo" }),
        Receipt::Deferred => return json!({ "outcome": "deferred" }),
        Receipt::Applied | Receipt::Replace | Receipt::Remove => {
            return json!({ "outcome": "applied" });
        }
    };
    json!({ "outcome": "dropped", "reason": word(reason), "message": reason.to_string() })
}

/// The name of a variant that has no fields, as JavaScript spells it.
pub(crate) fn word(variant: impl Debug) -> String {
    let mut name = format!("{variant:?}");
    name[..1].make_ascii_lowercase();
    name
}

/// A refusal is part of play, and so is a result. A mistake of the caller's is an error.
pub(crate) fn verdict(outcome: std::result::Result<(), MotionError>) -> Result<String> {
    match outcome {
        Err(error @ (MotionError::UnknownObject | MotionError::InvalidNumber)) => Err(error.into()),
        outcome => Ok(outcome.err().map_or(Value::Null, refusal).to_string()),
    }
}

/// The payload's own fields, beside its type and direction.
pub(crate) fn hook(hook: Hook) -> Value {
    let name = hook.kind().name();
    let mut fields = json!(hook.payload)
        .get_mut(name)
        .map_or(Value::Null, Value::take);
    if let HookPayload::ReplaceObject { mesh, .. } = hook.payload {
        fields["mesh"] = mesh.id().0.into();
    }
    fields["type"] = name.into();
    fields["direction"] = hook.direction.into();
    fields
}

pub(crate) fn route(route: Route, numbering: Numbering) -> Value {
    let [style, from, motion] = [route.style, route.from, route.motion].map(|c| numbering.label(c));
    json!({ "style": style, "from": from, "motion": motion })
}

pub(crate) fn timing(timing: &Timing, numbering: Numbering) -> Value {
    let cycle = timing.cycle.as_ref().map(|cycle| {
        json!({
            "period": cycle.period,
            "velocity": cycle.velocity,
            "turnRate": cycle.turn_rate,
            "hooks": timed_hooks(&cycle.hooks),
        })
    });
    json!({
        "route": route(timing.route, numbering),
        "seconds": timing.seconds,
        "holds": timing.holds.map(|hold| hold.to_string()),
        "missingLink": timing.missing_link,
        "hooks": timed_hooks(&timing.hooks),
        "displacement": timing.displacement,
        "cycle": cycle,
    })
}

fn timed_hooks(hooks: &[TimedHook]) -> Value {
    let timed = |timed: &TimedHook| {
        json!({
            "seconds": timed.seconds,
            "animation": timed.animation,
            "frame": timed.frame,
            "hook": hook(timed.hook),
        })
    };
    hooks.iter().map(timed).collect()
}

pub(crate) fn object(world: &World, actor: &Actor, at: Position, numbering: Numbering) -> Value {
    let id = actor.id();
    let name = |command| (command != MotionCommand::NONE).then(|| numbering.label(command));
    let (state, sequencer) = (actor.state(), actor.sequencer());
    let contact = CONTACTS.iter().find(|(c, _)| Some(*c) == actor.contact());
    json!({
        "table": sequencer.rig().table_id(),
        "setup": actor.setup().map(|setup| setup.id),
        "position": position(at),
        "contact": contact.map(|(_, word)| word),
        "local": actor.is_local(),
        "scale": actor.scale(),
        "physics": actor.physics().bits(),
        "partCount": actor.pose(Default::default()).part_count(),
        "holder": world.holder(id).map(|holder| holder.0),
        "holdingLocation": world.holding_location(id),
        "soundTable": world.sound_table(id),
        "outOfSight": world.is_out_of_sight(id),
        "loading": world.is_loading(id),
        "velocity": world.velocity(id),
        "spin": world.spin(id),
        "state": {
            "style": name(state.style),
            "forward": name(state.forward),
            "forwardSpeed": state.forward_speed,
            "sidestep": name(state.sidestep),
            "sidestepSpeed": state.sidestep_speed,
            "turn": name(state.turn),
            "turnSpeed": state.turn_speed,
        },
    })
}

pub(crate) fn explanation(explanation: &Explanation) -> Value {
    worded(
        json!(explanation),
        explanation.object,
        explanation.to_string(),
    )
}

pub(crate) fn status(status: &Status) -> Value {
    worded(json!(status), status.object, status.to_string())
}

/// Names the object by number, as every other result does, and adds the text.
fn worded(mut fields: Value, id: ObjectId, text: String) -> Value {
    if let Some(fields) = fields.as_object_mut() {
        fields.remove("object");
    }
    fields["id"] = id.0.into();
    fields["text"] = text.into();
    fields
}
