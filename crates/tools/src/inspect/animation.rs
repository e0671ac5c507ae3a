//! One animation, and the entries that play it.

use acmotion::dat::Storage;
use acmotion::{Hook, HookPayload, Transform};
use motion_table::RecordKind;
use serde::Serialize;
use serde_json::{Map, Value};

use super::{ClipView, Damaged};
use crate::file::{File, Outline};
use crate::{FileError, Filter, Id, SlotName};

/// An animation in names.
#[derive(Debug, Serialize)]
pub struct AnimationView {
    /// The animation.
    pub id: Id,
    /// Its frames.
    pub frames: usize,
    /// The parts that each frame poses.
    pub parts: u32,
    /// Where all its root frames lead, in metres; `None` if it has none.
    pub travel: Option<[f32; 3]>,
    /// The heading that they end on, in degrees.
    pub heading: Option<f32>,
    /// Its hooks, by frame.
    pub hooks: Vec<HookView>,
    /// The entries that play it and pass the filter.
    pub uses: Vec<Use>,
    /// The tables that could not be searched for uses.
    pub damaged: Vec<Damaged>,
}

/// A hook on a frame.
#[derive(Debug, Serialize)]
pub struct HookView {
    /// The frame.
    pub frame: usize,
    /// Its type.
    pub kind: &'static str,
    /// `both`, `forwards`, `backwards` or `never` (P25).
    pub direction: &'static str,
    /// Its payload.
    pub fields: Map<String, Value>,
}

/// A table's clip of the animation.
#[derive(Debug, Serialize)]
pub struct Use {
    /// The table.
    pub table: Id,
    /// The entry.
    #[serde(flatten)]
    pub slot: SlotName,
    /// The clip.
    pub clip: ClipView,
}

impl AnimationView {
    pub(super) fn new<B: Storage>(
        file: &File<B>,
        id: u32,
        filter: Filter,
    ) -> Result<Self, FileError> {
        let Outline { animation, parts } = file.outline(id)?;
        let end = animation
            .root_frames
            .iter()
            .copied()
            .reduce(Transform::then);
        let hooks = animation.hooks.iter().enumerate();
        let hooks = hooks
            .flat_map(|(frame, hooks)| hooks.iter().map(move |hook| HookView::new(frame, hook)));
        let mut view = Self {
            id: Id(id),
            frames: animation.frame_count(),
            parts,
            travel: end.map(|end| end.origin.into()),
            heading: end.map(|end| end.rotation.heading()),
            hooks: hooks.collect(),
            uses: Vec::new(),
            damaged: Vec::new(),
        };
        for table in file.ids(RecordKind::Table) {
            if let Err(error) = view.add_uses(file, table, filter) {
                view.damaged.push(Damaged::new(table, &error.of_record()?));
            }
        }
        Ok(view)
    }

    fn add_uses<B: Storage>(
        &mut self,
        file: &File<B>,
        table: u32,
        filter: Filter,
    ) -> Result<(), FileError> {
        for (slot, entry) in filter.entries(&file.table(table)?) {
            for clip in entry
                .clips
                .iter()
                .filter(|clip| clip.animation.0 == self.id.0)
            {
                self.uses.push(Use {
                    table: Id(table),
                    slot: slot.named(filter.numbering),
                    clip: ClipView::new(clip, self.frames),
                });
            }
        }
        Ok(())
    }
}

impl HookView {
    fn new(frame: usize, hook: &Hook) -> Self {
        let direction = match hook.direction {
            0 => "both",
            1 => "forwards",
            -1 => "backwards",
            _ => "never",
        };
        Self {
            frame,
            kind: hook.kind().name(),
            direction,
            fields: hook_fields(hook),
        }
    }
}

/// A hook's payload by field, with records' ids in hexadecimal.
pub(super) fn hook_fields(hook: &Hook) -> Map<String, Value> {
    let kind = hook.kind().name();
    // By way of text, so that an f32 keeps its short decimal form.
    let text = serde_json::to_string(&hook.payload).expect("a payload is plain data");
    let tagged: Value = serde_json::from_str(&text).expect("it was just written");
    let mut fields = tagged[kind].as_object().cloned().unwrap_or_default();
    let record = match hook.payload {
        HookPayload::Sound { wave } | HookPayload::SoundTweaked { wave, .. } => {
            Some(("wave", wave))
        }
        HookPayload::CallPES { script, .. } => Some(("script", script)),
        HookPayload::ReplaceObject { mesh, .. } => Some(("mesh", mesh.id().0)),
        HookPayload::CreateParticle { emitter }
        | HookPayload::CreateBlockingParticle { emitter } => {
            fields = fields["emitter"].as_object().cloned().unwrap_or_default();
            Some(("definition", emitter.definition))
        }
        _ => None,
    };
    fields.extend(record.map(|(field, id)| (field.to_owned(), Id(id).to_string().into())));
    fields
}
