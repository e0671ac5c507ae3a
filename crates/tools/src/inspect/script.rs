//! One physics script, or one table of them.

use motion_table::{Script, ScriptTable};
use serde::Serialize;
use serde_json::{Map, Value};

use super::animation::hook_fields;
use crate::Id;

/// A physics script in names.
#[derive(Debug, Serialize)]
pub struct ScriptView {
    /// The script.
    pub id: Id,
    /// The time of its last hook.
    pub seconds: f64,
    /// Its hooks, in the order that they fire.
    pub hooks: Vec<CueView>,
}

/// A hook of a script.
#[derive(Debug, Serialize)]
pub struct CueView {
    /// The time from the script's start.
    pub seconds: f64,
    /// Its type.
    pub kind: &'static str,
    /// Its payload.
    pub fields: Map<String, Value>,
}

/// A table of physics scripts.
#[derive(Debug, Serialize)]
pub struct ScriptTableView {
    /// The table.
    pub id: Id,
    /// Its scripts, in the order that they are tried.
    pub scripts: Vec<ChoiceView>,
}

/// A script of a table.
#[derive(Debug, Serialize)]
pub struct ChoiceView {
    /// The type of effect.
    pub script_type: u32,
    /// The greatest intensity that it serves.
    pub limit: f32,
    /// The script.
    pub script: Id,
}

impl ScriptView {
    pub(super) fn new(stored: Script) -> Self {
        // One that cannot play is shown as it is stored.
        let script = stored.clone().into_playable().unwrap_or(stored);
        let hooks = script.cues.iter().map(|cue| CueView {
            seconds: cue.seconds,
            kind: cue.hook.kind().name(),
            fields: hook_fields(&cue.hook),
        });
        Self {
            id: Id(script.id.0),
            seconds: script.length(),
            hooks: hooks.collect(),
        }
    }
}

impl ScriptTableView {
    pub(super) fn new(table: &ScriptTable) -> Self {
        let scripts = table.groups.iter().flat_map(|group| {
            group.choices.iter().map(|choice| ChoiceView {
                script_type: group.script_type,
                limit: choice.limit,
                script: Id(choice.script.0),
            })
        });
        Self {
            id: Id(table.id.0),
            scripts: scripts.collect(),
        }
    }
}
