//! Handing events over. `package/src/events.js` is the other half.

use acmotion::{AnimationId, Event, Hook, Numbering};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::frame::address;
use crate::results;
use crate::world::World;

/// The first word of an event, which says what the third is.
#[repr(u32)]
enum Code {
    /// The number of a hook that has been sent before.
    KnownHook,
    /// Nothing: the next detail is a hook, which takes the next number.
    NewHook,
    /// The command that completed.
    Done,
    /// The command that was flushed.
    Flushed,
    /// Nothing: the next detail is the event.
    Other,
}

/// A crowd's events are nearly all hooks and completions, so those cross as numbers.
#[derive(Debug, Default)]
pub(crate) struct Courier {
    /// The hooks sent so far and their numbers, by animation and frame.
    hooks: FxHashMap<(AnimationId, u32), Vec<(Hook, u32)>>,
    hook_count: u32,
    details: Vec<Value>,
    /// The last events, after a row with their number and the number of details.
    rows: Vec<[u32; 3]>,
}

impl Courier {
    /// Events are large, and WebAssembly copies slowly, so the common ones are read in place.
    #[inline(always)]
    fn encode(&mut self, event: &Event, numbering: Numbering) -> (Code, u32) {
        match event {
            Event::Done { command, success } => {
                return (if *success { Code::Done } else { Code::Flushed }, command.0);
            }
            Event::Hook {
                animation,
                frame,
                hook,
            } => {
                if let Some(sent) = self.hooks.get(&(*animation, *frame)) {
                    for (known, number) in sent {
                        if known == hook {
                            return (Code::KnownHook, *number);
                        }
                    }
                }
            }
            _ => {}
        }
        (self.add_detail(event, numbering), 0)
    }

    #[cold]
    #[inline(never)]
    fn add_detail(&mut self, event: &Event, numbering: Numbering) -> Code {
        self.details.push(describe(*event, numbering));
        match *event {
            // A hook with a NaN in it would never be found again, and the lists would grow.
            Event::Hook {
                animation,
                frame,
                hook,
            } if hook.eq(&hook) => {
                let sent = self.hooks.entry((animation, frame)).or_default();
                sent.push((hook, self.hook_count));
                self.hook_count += 1;
                Code::NewHook
            }
            _ => Code::Other,
        }
    }
}

#[wasm_bindgen]
impl World {
    /// Takes the events out, and returns the address of their rows: a code, the object, and what the code says.
    #[wasm_bindgen(js_name = drainEvents)]
    pub fn drain_events(&mut self) -> usize {
        let (numbering, courier) = (self.numbering(), &mut self.courier);
        courier.rows.resize(1, [0; 3]);
        for (id, event) in self.events.as_slice() {
            let (code, word) = courier.encode(event, numbering);
            courier.rows.push([code as u32, id.0, word]);
        }
        drop(self.events.drain());
        courier.rows[0] = [
            courier.rows.len() as u32 - 1,
            courier.details.len() as u32,
            0,
        ];
        address(&courier.rows)
    }

    /// The details that the events just drained refer to, in order.
    #[wasm_bindgen(js_name = drainDetails)]
    pub fn drain_details(&mut self) -> String {
        Value::from(std::mem::take(&mut self.courier.details)).to_string()
    }

    #[wasm_bindgen(js_name = drainExplanations)]
    pub fn drain_explanations(&mut self) -> String {
        let explanations = self.events.drain_explanations();
        Value::from_iter(explanations.map(|each| results::explanation(&each))).to_string()
    }

    #[wasm_bindgen(getter)]
    pub fn explaining(&self) -> bool {
        self.events.is_explaining()
    }

    #[wasm_bindgen(setter)]
    pub fn set_explaining(&mut self, on: bool) {
        self.events.set_explaining(on);
    }
}

fn describe(event: Event, numbering: Numbering) -> Value {
    let (kind, mut fields) = match event {
        Event::Hook {
            animation,
            frame,
            hook,
        } => (
            "hook",
            json!({ "animation": animation, "frame": frame, "hook": results::hook(hook) }),
        ),
        Event::ScriptHook { script, hook } => (
            "scriptHook",
            json!({ "script": script, "hook": results::hook(hook) }),
        ),
        Event::Sound { sound, volume } => ("sound", json!({ "sound": sound, "volume": volume })),
        Event::Refused { command, error } => (
            "refused",
            json!({ "command": numbering.label(command), "error": results::refusal(error) }),
        ),
        Event::SetHeading { degrees } => ("setHeading", json!({ "degrees": degrees })),
        Event::Place { position } => ("place", json!({ "position": results::position(position) })),
        Event::Launch { velocity } => ("launch", json!({ "velocity": velocity })),
        Event::SetVelocity { velocity, spin } => {
            ("setVelocity", json!({ "velocity": velocity, "spin": spin }))
        }
        Event::MoveEnded { error } => {
            ("moveEnded", json!({ "error": error.map(results::refusal) }))
        }
        Event::Jumped {
            extent,
            velocity,
            stamina,
        } => (
            "jumped",
            json!({ "extent": extent, "velocity": velocity, "stamina": stamina }),
        ),
        Event::Packet(receipt) => ("packet", json!({ "receipt": results::receipt(receipt) })),
        Event::Hazard(hazard) => (
            "hazard",
            json!({ "hazard": results::word(hazard), "message": hazard.to_string() }),
        ),
        Event::PortalSpace { waiting } => ("portalSpace", json!({ "waiting": waiting })),
        Event::Reset => ("reset", Value::Null),
        Event::NeedsRecord { id } => ("needsRecord", json!({ "record": id })),
        Event::Teleported => ("teleported", Value::Null),
        Event::SendState => ("sendState", Value::Null),
        Event::PlayerControl => ("playerControl", Value::Null),
        Event::WalkEnded { outcome } => ("walkEnded", json!({ "outcome": results::word(outcome) })),
        Event::ServerControl => ("serverControl", Value::Null),
        Event::Created => ("created", Value::Null),
        Event::Deleted => ("deleted", Value::Null),
        Event::NoGround { landblock } => {
            ("noGround", json!({ "landblock": landblock.map(|id| id.0) }))
        }
        Event::Struck { object, missile } => (
            "struck",
            json!({ "object": object.map(|id| id.0), "missile": missile }),
        ),
        Event::Done { command, success } => (
            "done",
            json!({ "command": numbering.label(command), "success": success }),
        ),
    };
    fields["type"] = kind.into();
    fields
}
