//! Physics scripts, and the tables that choose among them (files.md 4.2).

use binrw::{BinRead, BinWrite};

use crate::error::Fault;
use crate::{Hook, HookPayload, RecordError, ScriptId, ScriptTableId};

/// Hooks on a timeline: a spell's sparks and sound, or a fade into portal space.
/// [`ScriptBuilder`](crate::ScriptBuilder) makes one.
#[derive(Clone, Debug, Default, PartialEq)]
#[doc(alias("PhysicsScript", "PES"))]
pub struct Script {
    /// This record's id.
    pub id: ScriptId,
    /// The hooks as stored, which need not be in order of time.
    pub cues: Vec<Cue>,
}

/// A hook of a [`Script`], and when it fires.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    /// The time from the script's start.
    pub seconds: f64,
    /// What fires. Its direction counts for nothing.
    pub hook: Hook,
}

impl Script {
    /// The script with its cues in the order that they fire; equal times keep their order (B49).
    /// It is an error if a time, or a number that would change an object, is not finite.
    pub fn into_playable(mut self) -> Result<Self, RecordError> {
        let is_poison = |cue: &Cue| !(cue.seconds.is_finite() && cue.hook.payload.is_finite());
        if let Some(cue) = self.cues.iter().position(is_poison) {
            return Err(RecordError {
                kind: None,
                id: Some(self.id.0),
                offset: None,
                fault: Fault::CueNotFinite(cue),
            });
        }
        // Adding zero makes -0 equal to 0.
        (self.cues).sort_by(|a, b| (a.seconds + 0.0).total_cmp(&(b.seconds + 0.0)));
        Ok(self)
    }

    /// The time of its last hook, or 0 if it has none.
    pub fn length(&self) -> f64 {
        let times = self.cues.iter().map(|cue| cue.seconds);
        times.reduce(f64::max).unwrap_or_default()
    }

    /// The scripts that it calls, with repeats.
    pub fn calls(&self) -> impl Iterator<Item = ScriptId> {
        self.cues.iter().filter_map(|cue| cue.hook.payload.calls())
    }
}

impl HookPayload {
    /// The script that this hook queues, if it is a CallPES that names one.
    pub fn calls(&self) -> Option<ScriptId> {
        match *self {
            Self::CallPES { script, .. } if script != 0 => Some(ScriptId(script)),
            _ => None,
        }
    }

    /// Whether the numbers with which it changes an object (B54) are finite. Those that only the
    /// host reads are not looked at.
    pub fn is_finite(&self) -> bool {
        match *self {
            Self::Scale { end, seconds } => end.is_finite() && seconds.is_finite(),
            Self::Transparent { ramp } | Self::TransparentPart { ramp, .. } => {
                ramp.start.is_finite() && ramp.end.is_finite() && ramp.seconds.is_finite()
            }
            Self::SetOmega { omega } => omega.is_finite(),
            Self::CallPES { pause, .. } => pause.is_finite(),
            _ => true,
        }
    }
}

/// Which [`Script`] an object plays for each type of effect, by how intense it is.
/// [`ScriptTableBuilder`](crate::ScriptTableBuilder) makes one.
#[derive(Clone, Debug, Default, PartialEq)]
#[doc(alias = "PhysicsScriptTable")]
pub struct ScriptTable {
    /// This record's id.
    pub id: ScriptTableId,
    /// The types as stored. Of two that are the same, the first counts.
    pub groups: Vec<ScriptGroup>,
}

/// The scripts for one type of effect.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScriptGroup {
    /// The type, as in a PlayScriptType message.
    pub script_type: u32,
    /// The scripts, in the order that they are tried.
    pub choices: Vec<ScriptChoice>,
}

/// A script, and the greatest intensity that it serves.
#[derive(Clone, Copy, Debug, Default, PartialEq, BinRead, BinWrite)]
pub struct ScriptChoice {
    /// The greatest intensity.
    pub limit: f32,
    /// The script.
    pub script: ScriptId,
}

impl ScriptTable {
    /// The first script of this type whose limit is at least `intensity` (B51).
    pub fn choose(&self, script_type: u32, intensity: f32) -> Option<ScriptId> {
        let group = (self.groups.iter()).find(|group| group.script_type == script_type)?;
        let choice = (group.choices.iter()).find(|choice| choice.limit >= intensity)?;
        (choice.script.0 != 0).then_some(choice.script)
    }

    /// Every script that it names, with repeats.
    pub fn scripts(&self) -> impl Iterator<Item = ScriptId> {
        let choices = self.groups.iter().flat_map(|group| &group.choices);
        choices.map(|choice| choice.script).filter(|id| id.0 != 0)
    }
}
