//! What a file holds.

use std::collections::BTreeMap;

use acmotion::Dat;
use acmotion::dat::Storage;
use motion_table::{MotionTable, RecordKind};
use serde::Serialize;

use crate::file::{File, Kind};
use crate::slot::name;
use crate::{FileError, Filter, Id, List, Progress};

/// The counts of a whole file. A damaged record counts as one of its kind, and adds nothing else.
#[derive(Debug, Default, Serialize)]
pub struct Census {
    /// The file's size.
    pub bytes: usize,
    /// The last patch applied, if the file records it.
    pub iteration: Option<u32>,
    /// Records of every kind.
    pub records: usize,
    /// Motion tables.
    pub tables: usize,
    /// Animations.
    pub animations: usize,
    /// Setups.
    pub setups: usize,
    /// Physics scripts.
    pub scripts: usize,
    /// Tables of physics scripts.
    pub script_tables: usize,
    /// Meshes, which are counted but not read.
    pub meshes: usize,
    /// The frames of all animations.
    pub frames: usize,
    /// The animations that have root frames.
    pub animations_with_root_motion: usize,
    /// The hooks in animations, by type.
    pub hooks: BTreeMap<&'static str, usize>,
    /// Each table; under a filter, each that has a matching entry.
    pub table_list: Vec<TableCount>,
    /// The records that could not be read.
    pub damaged: Vec<Damaged>,
}

/// The entries of one table that pass the filter.
#[derive(Debug, Serialize)]
pub struct TableCount {
    /// The table.
    pub id: Id,
    /// The style that it starts in.
    pub default_style: String,
    /// All its styles.
    pub styles: usize,
    /// Cycles.
    pub cycles: usize,
    /// Modifiers.
    pub modifiers: usize,
    /// Links.
    pub links: usize,
}

/// A record that could not be read.
#[derive(Debug, Serialize)]
pub struct Damaged {
    /// The record.
    pub id: Id,
    /// What is wrong, and where.
    pub error: String,
}

impl Damaged {
    pub(super) fn new(id: u32, error: &FileError) -> Self {
        Self {
            id: Id(id),
            error: error.to_string(),
        }
    }
}

/// Counts what a file holds. Only a damaged directory or an unreadable file is an error.
pub fn census<B: Storage>(
    dat: &Dat<B>,
    filter: Filter,
    progress: Progress,
) -> Result<Census, FileError> {
    let file = File::new(dat)?;
    let mut census = Census {
        bytes: dat.size(),
        records: file.entries.len(),
        tables: file.ids(RecordKind::Table).count(),
        animations: file.ids(RecordKind::Animation).count(),
        setups: file.ids(RecordKind::Setup).count(),
        scripts: file.ids(RecordKind::Script).count(),
        script_tables: file.ids(RecordKind::ScriptTable).count(),
        meshes: file.ids(RecordKind::Mesh).count(),
        ..Census::default()
    };
    let ids = file.motion_ids();
    for (done, &id) in ids.iter().enumerate() {
        progress(done, ids.len());
        if let Err(error) = census.add(&file, id, filter) {
            census.damaged.push(Damaged::new(id, &error.of_record()?));
        }
    }
    match dat.iteration() {
        Ok(iteration) => census.iteration = iteration,
        Err(error) => {
            let error = FileError::from(error).of_record()?;
            census
                .damaged
                .push(Damaged::new(acmotion::dat::ITERATION_ID, &error));
        }
    }
    Ok(census)
}

impl Census {
    fn add<B: Storage>(
        &mut self,
        file: &File<B>,
        id: u32,
        filter: Filter,
    ) -> Result<(), FileError> {
        match Kind::of(id)? {
            Kind::Table => self
                .table_list
                .extend(TableCount::new(&file.table(id)?, filter)),
            Kind::Setup => drop(file.setup(id)?),
            Kind::Script => drop(file.script(id)?),
            Kind::ScriptTable => drop(file.script_table(id)?),
            Kind::Animation => {
                let animation = file.outline(id)?.animation;
                self.frames += animation.frame_count();
                self.animations_with_root_motion += usize::from(!animation.root_frames.is_empty());
                for hook in animation.hooks.iter().flatten() {
                    *self.hooks.entry(hook.kind().name()).or_default() += 1;
                }
            }
        }
        Ok(())
    }
}

impl TableCount {
    fn new(table: &MotionTable, filter: Filter) -> Option<Self> {
        let count = |list| {
            filter
                .entries(table)
                .filter(|(slot, _)| slot.list == list)
                .count()
        };
        let [cycles, modifiers, links] = [List::Cycle, List::Modifier, List::Link].map(count);
        (cycles + modifiers + links > 0 || !filter.is_narrow()).then(|| Self {
            id: Id(table.id.0),
            default_style: name(table.default_style, filter.numbering),
            styles: table.style_defaults.len(),
            cycles,
            modifiers,
            links,
        })
    }
}
