//! Faults in tables, animations, setups and scripts, for the people who edit them.

mod clips;
mod finding;
mod keys;
mod reach;
mod scripts;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use acmotion::dat::Storage;
use acmotion::{Dat, HookKind, Numbering, Reel, Rig};
use motion_table::{MotionTable, RecordKind, Setup};
use serde::Serialize;

use self::finding::Notes;
pub use self::finding::{Finding, Lint, Severity};
use crate::file::{File, Kind, Outline};
use crate::scripts::{named_by_animation, named_by_setup, reached};
use crate::{FileError, Progress};

/// The place of a finding about a record as a whole.
const WHOLE: &str = "the whole record";

/// What the lints found.
#[derive(Debug, Serialize)]
pub struct Report {
    /// Findings that are errors.
    pub errors: usize,
    /// Findings that are warnings.
    pub warnings: usize,
    /// Findings that are notes.
    pub notes: usize,
    /// The findings: the gravest first, and then by record.
    pub findings: Vec<Finding>,
}

/// Checks a whole file, or one record with the animations and scripts that it names. A damaged
/// record is a finding; only a damaged directory, an unreadable file or an absent `id` is an error.
pub fn check<B: Storage>(
    dat: &Dat<B>,
    id: Option<u32>,
    numbering: Numbering,
    progress: Progress,
) -> Result<Report, FileError> {
    let file = File::new(dat)?;
    let ids = match id {
        Some(id) => scope(&file, id)?,
        None => file.motion_ids(),
    };
    let (mut findings, mut seen) = (Vec::new(), Seen::default());
    for (done, &record) in ids.iter().enumerate() {
        progress(done, ids.len());
        let notes = &mut Notes {
            record,
            findings: &mut findings,
        };
        let outcome = match Kind::of(record)? {
            Kind::Animation => {
                seen.animations.insert(record, None);
                file.outline(record).map(|outline| {
                    let called = named_by_animation(&outline.animation);
                    scripts::missing(&file, RecordKind::Script, called, notes);
                    seen.animation(outline, notes);
                })
            }
            Kind::Table => file
                .table(record)
                .map(|table| seen.table(&table, numbering, notes)),
            Kind::Setup => file
                .setup(record)
                .map(|setup| seen.setup(&setup, &file, notes)),
            Kind::Script => file
                .script(record)
                .map(|script| seen.instant_calls.script(script, &file, notes)),
            Kind::ScriptTable => file
                .script_table(record)
                .map(|table| scripts::table(&table, &file, notes)),
        };
        if let Err(error) = outcome {
            notes.add(
                Severity::Error,
                Lint::DamagedRecord,
                WHOLE,
                error.of_record()?,
            );
        }
    }
    seen.instant_calls.report_loops(&mut findings);
    findings.sort_by_key(|finding| (Reverse(finding.severity), finding.record));
    let count = |severity| {
        findings
            .iter()
            .filter(|finding| finding.severity == severity)
            .count()
    };
    let [errors, warnings, notes] = [Severity::Error, Severity::Warning, Severity::Note].map(count);
    Ok(Report {
        errors,
        warnings,
        notes,
        findings,
    })
}

/// A record and those that it plays with, in the order of [`File::motion_ids`]. One that is
/// damaged brings no others, and is reported in its turn.
fn scope<B: Storage>(file: &File<B>, id: u32) -> Result<Vec<u32>, FileError> {
    let alone = |kind| file.require(kind, id).map(|_| (None, Vec::new()));
    let (table, setups): (_, Vec<_>) = match Kind::of(id)? {
        Kind::Animation => alone(RecordKind::Animation)?,
        Kind::Script => alone(RecordKind::Script)?,
        Kind::ScriptTable => alone(RecordKind::ScriptTable)?,
        Kind::Table => {
            file.require(RecordKind::Table, id)?;
            let setups = file
                .ids(RecordKind::Setup)
                .filter_map(|id| file.setup(id).ok());
            let is_user = |setup: &Setup| setup.default_table.is_some_and(|table| table.0 == id);
            (Some(id), setups.filter(is_user).collect())
        }
        Kind::Setup => {
            file.require(RecordKind::Setup, id)?;
            let setup = file.setup(id).ok();
            let table = setup.as_ref().and_then(|setup| setup.default_table);
            (table.map(|table| table.0), setup.into_iter().collect())
        }
    };
    let mut wanted = vec![id];
    wanted.extend(table);
    let tables = table.and_then(|id| file.table(id).ok());
    wanted.extend(
        tables
            .iter()
            .flat_map(MotionTable::animations)
            .map(|id| id.0),
    );
    for setup in setups {
        wanted.push(setup.id.0);
        wanted.extend(setup.default_animation.map(|id| id.0));
        wanted.extend(named_by_setup(&setup));
    }
    let animations = (wanted.iter()).filter(|&&id| file.has(RecordKind::Animation, id));
    let animations: Vec<_> = animations.filter_map(|&id| file.outline(id).ok()).collect();
    for outline in animations {
        wanted.extend(named_by_animation(&outline.animation));
    }
    let wanted = reached(file, wanted);
    let mut ids = file.motion_ids();
    ids.retain(|id| wanted.contains(id));
    Ok(ids)
}

/// What later records need to know of earlier ones, so that each is read once.
#[derive(Default)]
struct Seen {
    /// `None` for one that is in the file, and has been reported as unusable.
    animations: HashMap<u32, Option<Outline>>,
    /// The part count that most of each table's animations have.
    table_parts: HashMap<u32, u32>,
    instant_calls: scripts::InstantCalls,
}

impl Seen {
    fn animation(&mut self, outline: Outline, notes: &mut Notes) {
        if let Err(error) = Reel::new(outline.animation.clone()) {
            return notes.add(Severity::Error, Lint::Unplayable, WHOLE, error);
        }
        for (frame, hooks) in outline.animation.hooks.iter().enumerate() {
            for hook in hooks {
                let message = match (hook.kind(), hook.direction) {
                    (HookKind::AnimationDone, _) => {
                        "a stored AnimationDone hook never fires (P27)".into()
                    }
                    (_, -1..=1) => continue,
                    (kind, other) => {
                        format!("the {kind} hook has direction {other}, so it never fires (P25)")
                    }
                };
                notes.add(
                    Severity::Warning,
                    Lint::SilentHook,
                    format!("frame {frame}"),
                    message,
                );
            }
        }
        self.animations.insert(notes.record, Some(outline));
    }

    fn table(&mut self, table: &MotionTable, expected: Numbering, notes: &mut Notes) {
        if let Err(error) = Rig::check(table) {
            notes.add(Severity::Error, Lint::Unplayable, WHOLE, error);
        }
        // The rest goes by the table's own numbering, so that one mistake gives one finding.
        let numbering = keys::numbering(table, expected, notes);
        keys::repeats(table, numbering, notes);
        reach::check(table, numbering, notes);
        clips::check(table, numbering, &self.animations, notes);
        self.part_counts(table, notes);
    }

    fn part_counts(&mut self, table: &MotionTable, notes: &mut Notes) {
        let mut by_count = BTreeMap::<_, Vec<_>>::new();
        for id in table.animations() {
            if let Some(parts) = self.parts(id.0) {
                by_count.entry(parts).or_default().push(id);
            }
        }
        let Some((&usual, _)) = by_count.iter().max_by_key(|(_, ids)| ids.len()) else {
            return;
        };
        self.table_parts.insert(table.id.0, usual);
        for (parts, ids) in by_count.iter().filter(|&(&parts, _)| parts != usual) {
            for id in ids {
                let message = format!(
                    "it poses {parts} parts, where the table's animations mostly pose {usual} (P29)"
                );
                notes.add(
                    Severity::Warning,
                    Lint::PartCount,
                    format!("animation {id}"),
                    message,
                );
            }
        }
    }

    fn setup<B: Storage>(&self, setup: &Setup, file: &File<B>, notes: &mut Notes) {
        let own = setup.parts.len();
        let compare = |notes: &mut Notes, place, posed: Option<u32>| {
            if let Some(posed) = posed.filter(|&posed| posed as usize != own) {
                let message = format!("it poses {posed} parts, and the setup has {own} (P29)");
                notes.add(Severity::Warning, Lint::PartCount, place, message);
            }
        };
        scripts::missing(file, RecordKind::Script, setup.default_script, notes);
        scripts::missing(
            file,
            RecordKind::ScriptTable,
            setup.default_script_table,
            notes,
        );
        let absent = "it is not in the file";
        if let Some(id) = setup.default_table {
            let place = format!("default table {id}");
            if !file.has(RecordKind::Table, id.0) {
                // No error: it matters only to an object that names no table, and bundles do this.
                notes.add(Severity::Warning, Lint::MissingTable, &place, absent);
            }
            compare(notes, place, self.table_parts.get(&id.0).copied());
        }
        if let Some(id) = setup.default_animation {
            let place = format!("default animation {id}");
            if !file.has(RecordKind::Animation, id.0) {
                notes.add(Severity::Error, Lint::MissingAnimation, &place, absent);
            }
            compare(notes, place, self.parts(id.0));
        }
    }

    /// An animation's part count. One without part frames fits any model.
    fn parts(&self, animation: u32) -> Option<u32> {
        let parts = self.animations.get(&animation)?.as_ref()?.parts;
        (parts > 0).then_some(parts)
    }
}
