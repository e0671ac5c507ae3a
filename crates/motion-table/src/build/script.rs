use crate::{Cue, Hook, Script, ScriptChoice, ScriptGroup, ScriptId, ScriptTable, ScriptTableId};

/// Makes a [`Script`].
///
/// ```
/// use motion_table::{HookPayload, ScriptBuilder, ScriptId};
///
/// let swell = ScriptBuilder::new(ScriptId(0x3300_0001))
///     .hook(0.0, HookPayload::Scale { end: 2.0, seconds: 0.5 })
///     .hook(0.5, HookPayload::SoundTable { sound: 0x37 })
///     .build();
/// assert_eq!(swell.length(), 0.5);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct ScriptBuilder(Script);

impl ScriptBuilder {
    /// A script with no hooks.
    pub fn new(id: ScriptId) -> Self {
        Self(Script {
            id,
            cues: Vec::new(),
        })
    }

    /// Adds a hook that fires this long after the script starts.
    pub fn hook(mut self, seconds: f64, hook: impl Into<Hook>) -> Self {
        let hook = hook.into();
        self.0.cues.push(Cue { seconds, hook });
        self
    }

    /// The finished script.
    pub fn build(self) -> Script {
        self.0
    }
}

/// Makes a [`ScriptTable`].
///
/// ```
/// use motion_table::{ScriptId, ScriptTableBuilder, ScriptTableId};
///
/// let (weak, strong) = (ScriptId(0x3300_0001), ScriptId(0x3300_0002));
/// let table = ScriptTableBuilder::new(ScriptTableId(0x3400_0001))
///     .script(0x58, 0.25, weak)
///     .script(0x58, 1.0, strong)
///     .build();
/// assert_eq!(table.choose(0x58, 0.5), Some(strong));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct ScriptTableBuilder(ScriptTable);

impl ScriptTableBuilder {
    /// A table with no types.
    pub fn new(id: ScriptTableId) -> Self {
        Self(ScriptTable {
            id,
            groups: Vec::new(),
        })
    }

    /// Adds a script for intensities up to `limit`, to be tried after those that the type has.
    pub fn script(mut self, script_type: u32, limit: f32, script: ScriptId) -> Self {
        let (groups, choice) = (&mut self.0.groups, ScriptChoice { limit, script });
        match (groups.iter_mut()).find(|group| group.script_type == script_type) {
            Some(group) => group.choices.push(choice),
            None => groups.push(ScriptGroup {
                script_type,
                choices: vec![choice],
            }),
        }
        self
    }

    /// The finished table.
    pub fn build(self) -> ScriptTable {
        self.0
    }
}
