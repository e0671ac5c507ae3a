//! One motion table.

use std::collections::HashMap;

use acmotion::dat::Storage;
use motion_table::{Clip, Entry};
use serde::Serialize;

use crate::file::File;
use crate::slot::{name, played};
use crate::{FileError, Filter, Id, SlotName};

/// A motion table in names.
#[derive(Debug, Serialize)]
pub struct TableView {
    /// The table.
    pub id: Id,
    /// The style that it starts in.
    pub default_style: String,
    /// All its styles.
    pub styles: Vec<StyleView>,
    /// The entries that pass the filter: cycles, modifiers and links, each sorted by name.
    pub entries: Vec<EntryView>,
}

/// A style and where it rests.
#[derive(Debug, Serialize)]
pub struct StyleView {
    /// The style.
    pub style: String,
    /// Its default substate.
    pub default: String,
}

/// A cycle, a modifier or a link.
#[derive(Debug, Serialize)]
pub struct EntryView {
    /// Its key.
    #[serde(flatten)]
    pub slot: SlotName,
    /// What it plays, in order.
    pub clips: Vec<ClipView>,
    /// `no-modifiers` and `from-default-only` (S2).
    pub flags: Vec<String>,
    /// Metres a second.
    pub velocity: Option<[f32; 3]>,
    /// Radians a second.
    pub omega: Option<[f32; 3]>,
}

/// A range of an animation.
#[derive(Debug, Serialize)]
pub struct ClipView {
    /// The animation.
    pub animation: Id,
    /// The lowest frame, as stored.
    pub low: i32,
    /// The highest frame, as stored; -1 is the last.
    pub high: i32,
    /// Frames a second.
    pub rate: f32,
    /// The range once clamped (P4); `None` if the animation is missing, damaged or empty.
    pub plays: Option<(usize, usize)>,
}

impl TableView {
    pub(super) fn new<B: Storage>(
        file: &File<B>,
        id: u32,
        filter: Filter,
    ) -> Result<Self, FileError> {
        let table = file.table(id)?;
        let name = |command| name(command, filter.numbering);
        let mut frames = HashMap::new();
        let mut view = |clip: &Clip| {
            let id = clip.animation.0;
            let count = || {
                file.outline(id)
                    .map_or(0, |outline| outline.animation.frame_count())
            };
            ClipView::new(clip, *frames.entry(id).or_insert_with(count))
        };
        let mut entries: Vec<_> = filter
            .entries(&table)
            .map(|(slot, entry)| EntryView {
                slot: slot.named(filter.numbering),
                clips: entry.clips.iter().map(&mut view).collect(),
                flags: flag_names(entry),
                velocity: entry.velocity.map(Into::into),
                omega: entry.omega.map(Into::into),
            })
            .collect();
        entries.sort_by(|a, b| a.slot.cmp(&b.slot));
        let styles = table.style_defaults.iter();
        Ok(Self {
            id: Id(id),
            default_style: name(table.default_style),
            styles: styles
                .map(|&(style, default)| StyleView {
                    style: name(style),
                    default: name(default),
                })
                .collect(),
            entries,
        })
    }
}

impl ClipView {
    pub(super) fn new(clip: &Clip, frames: usize) -> Self {
        Self {
            animation: Id(clip.animation.0),
            low: clip.low,
            high: clip.high,
            rate: clip.rate,
            plays: (frames > 0).then(|| played(clip, frames)),
        }
    }
}

fn flag_names(entry: &Entry) -> Vec<String> {
    let names = entry.flags.iter_names();
    names
        .map(|(name, _)| name.to_lowercase().replace('_', "-"))
        .collect()
}
