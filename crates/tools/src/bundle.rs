//! A small DAT with just what some tables need.

use std::collections::BTreeSet;
use std::io::Cursor;

use acmotion::dat::{Dat, DatWriter, Storage};
use motion_table::{
    Animation, Landblock, LandblockId, MotionTable, Record, RecordKind, Region, Setup,
};
use serde::Serialize;

use crate::file::File;
use crate::scripts::{named_by_animation, named_by_setup, reached};
use crate::{FileError, Id, Progress};

/// What to put in a bundle.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// The tables; all of them if empty.
    pub tables: Vec<u32>,
    /// The setups; all of them if empty. One that is named brings its default table.
    pub setups: Vec<u32>,
    /// Scripts and script tables beyond those that the other records name; all of them if nothing
    /// at all is chosen.
    pub scripts: Vec<u32>,
    /// The landblocks, which bring the height table; none if empty.
    pub landblocks: Vec<LandblockId>,
    /// Whether to leave out the animations' part frames.
    pub timing_only: bool,
}

/// What went into a bundle.
#[derive(Debug, Serialize)]
pub struct Contents {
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
    /// Landblocks.
    pub landblocks: usize,
    /// The bundle's size.
    pub bytes: usize,
    /// Whether the part frames were left out.
    pub timing_only: bool,
    /// Animations that are needed, and that the original lacks too.
    pub missing_animations: Vec<Id>,
    /// Scripts and script tables that are needed, and that the original lacks too.
    pub missing_scripts: Vec<Id>,
    /// The original's tables that were not chosen, although a setup has them as its default.
    pub default_tables_left_out: Vec<Id>,
}

/// The bytes of a DAT with the chosen tables and setups, and the animations and scripts that they
/// name. Equal inputs give equal bytes. A damaged record among those is an error.
pub fn bundle<B: Storage>(
    dat: &Dat<B>,
    selection: &Selection,
    progress: Progress,
) -> Result<(Vec<u8>, Contents), FileError> {
    let file = File::new(dat)?;
    let mut tables = chosen(
        &file,
        RecordKind::Table,
        &selection.tables,
        "a motion table (0x09......)",
    )?;
    let setups = chosen(
        &file,
        RecordKind::Setup,
        &selection.setups,
        "a setup (0x02......)",
    )?;
    let mut scripts = chosen_scripts(&file, selection)?;
    let mut writer =
        DatWriter::new(Cursor::new(Vec::new()))?.iteration(dat.iteration()?.unwrap_or(1));

    let (mut needed, mut defaults) = (BTreeSet::new(), BTreeSet::new());
    for &id in &setups {
        file.read(RecordKind::Setup, id, |bytes| {
            let setup = Setup::from_bytes(bytes)?;
            needed.extend(setup.default_animation);
            scripts.extend(named_by_setup(&setup));
            let table = setup.default_table.map(|table| table.0);
            defaults.extend(table.filter(|&id| file.has(RecordKind::Table, id)));
            Ok(writer.add(id, bytes)?)
        })?;
    }
    // All the setups together would bring back the tables that the user left out.
    if !selection.setups.is_empty() {
        tables.extend(&defaults);
    }
    for &id in &tables {
        file.read(RecordKind::Table, id, |bytes| {
            needed.extend(MotionTable::from_bytes(bytes)?.animations());
            Ok(writer.add(id, bytes)?)
        })?;
    }
    let needed = needed.into_iter().map(|id| Id(id.0));
    let (animations, missing_animations): (Vec<_>, _) =
        needed.partition(|id| file.has(RecordKind::Animation, id.0));
    for (done, &Id(id)) in animations.iter().enumerate() {
        progress(done, animations.len());
        file.read(RecordKind::Animation, id, |bytes| {
            let timing = Animation::from_bytes_without_part_frames(bytes)?;
            scripts.extend(named_by_animation(&timing));
            let slim = selection
                .timing_only
                .then(|| timing.to_bytes())
                .transpose()?;
            Ok(writer.add(id, slim.as_deref().unwrap_or(bytes))?)
        })?;
    }
    let (mut kinds, mut missing_scripts) = (Vec::new(), Vec::new());
    for id in reached(&file, scripts) {
        let Some(kind) = script_kind(id).filter(|&kind| file.has(kind, id)) else {
            missing_scripts.push(Id(id));
            continue;
        };
        file.read(kind, id, |bytes| {
            Record::from_bytes(bytes)?;
            Ok(writer.add(id, bytes)?)
        })?;
        kinds.push(kind);
    }
    let count = |wanted| kinds.iter().filter(|&&kind| kind == wanted).count();

    let landblocks = add_map(dat, &selection.landblocks, &mut writer)?;

    let bytes = writer.finish()?.into_inner();
    let contents = Contents {
        tables: tables.len(),
        animations: animations.len(),
        setups: setups.len(),
        scripts: count(RecordKind::Script),
        script_tables: count(RecordKind::ScriptTable),
        landblocks,
        bytes: bytes.len(),
        timing_only: selection.timing_only,
        missing_animations,
        missing_scripts,
        default_tables_left_out: defaults.difference(&tables).copied().map(Id).collect(),
    };
    Ok((bytes, contents))
}

/// Adds the chosen landblocks with the height table, and says how many there are.
fn add_map<B: Storage>(
    dat: &Dat<B>,
    chosen: &[LandblockId],
    writer: &mut DatWriter<Cursor<Vec<u8>>>,
) -> Result<usize, FileError> {
    if chosen.is_empty() {
        return Ok(0);
    }
    let map = dat
        .map()
        .ok_or_else(|| FileError::NoMap("there is none beside this file".into()))?;
    let map = map.map_err(|error| FileError::NoMap(error.to_string()))?;
    let mut landblocks = Vec::new();
    for id in BTreeSet::from_iter(chosen.iter().map(|id| id.0)) {
        let absent = FileError::NoLandblock {
            file: map.name(),
            id: Id(id),
        };
        let bytes = map.read(id)?.ok_or(absent)?;
        let found = Landblock::from_bytes(&bytes)?.id.0;
        if found != id {
            return Err(FileError::WrongId {
                id: Id(id),
                found: Id(found),
            });
        }
        landblocks.push((id, bytes));
    }
    let region = dat.read(Region::ID)?.ok_or(FileError::Absent {
        kind: RecordKind::Region,
        id: Id(Region::ID),
        nearest: None,
    })?;
    // The sky, the calendar and the scenery are most of the record.
    let heights = Region {
        rest: Vec::new(),
        ..Region::from_bytes(&region)?
    };
    writer.add(Region::ID, &heights.to_bytes()?)?;
    let count = landblocks.len();
    writer.add_landblocks(landblocks)?;
    Ok(count)
}

fn script_kind(id: u32) -> Option<RecordKind> {
    RecordKind::of(id).filter(|kind| matches!(kind, RecordKind::Script | RecordKind::ScriptTable))
}

/// A server names scripts and script tables that no record does, so a whole bundle has them all.
fn chosen_scripts<B: Storage>(
    file: &File<B>,
    selection: &Selection,
) -> Result<Vec<u32>, FileError> {
    let Selection {
        tables,
        setups,
        scripts,
        ..
    } = selection;
    if tables.is_empty() && setups.is_empty() && scripts.is_empty() {
        let tables = file.ids(RecordKind::ScriptTable);
        return Ok(file.ids(RecordKind::Script).chain(tables).collect());
    }
    for &id in scripts {
        let kind = script_kind(id).ok_or(FileError::WrongKind {
            id: Id(id),
            expected: "a script (0x33......) or a script table (0x34......)",
        })?;
        file.require(kind, id)?;
    }
    Ok(scripts.clone())
}

fn chosen<B: Storage>(
    file: &File<B>,
    kind: RecordKind,
    named: &[u32],
    expected: &'static str,
) -> Result<BTreeSet<u32>, FileError> {
    match named.iter().find(|&&id| RecordKind::of(id) != Some(kind)) {
        Some(&id) => Err(FileError::WrongKind {
            id: Id(id),
            expected,
        }),
        None if named.is_empty() => Ok(file.ids(kind).collect()),
        None => Ok(named.iter().copied().collect()),
    }
}
