//! Lints on physics scripts and their tables.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use acmotion::HookPayload;
use acmotion::dat::Storage;
use motion_table::{RecordKind, Script, ScriptTable};

use super::{Finding, Lint, Notes, Severity, WHOLE};
use crate::Id;
use crate::file::File;

/// A CallPES with a shorter pause than this queues its script at once (B54).
const NO_PAUSE: f32 = 0.0002;

/// Reports each of these records that the file lacks, once.
pub(super) fn missing<B: Storage>(
    file: &File<B>,
    kind: RecordKind,
    ids: impl IntoIterator<Item = u32>,
    notes: &mut Notes,
) {
    // A create message replaces a setup's script table (B50), so its absence is rarely felt.
    let severity = if kind == RecordKind::ScriptTable {
        Severity::Note
    } else {
        Severity::Warning
    };
    for id in BTreeSet::from_iter(ids) {
        if !file.has(kind, id) {
            let (place, message) = (format!("{kind} {}", Id(id)), "it is not in the file");
            notes.add(severity, Lint::MissingScript, place, message);
        }
    }
}

pub(super) fn table<B: Storage>(table: &ScriptTable, file: &File<B>, notes: &mut Notes) {
    let named = table.scripts().map(|id| id.0);
    missing(file, RecordKind::Script, named, notes);
    let mut types = HashSet::new();
    for group in &table.groups {
        let place = format!("type 0x{:02X}", group.script_type);
        if !types.insert(group.script_type) {
            let message = "the type is listed again, and only its first list counts (B49)";
            notes.add(Severity::Warning, Lint::UnreachableScript, place, message);
            continue;
        }
        let mut served = f32::NEG_INFINITY;
        for choice in &group.choices {
            if choice.limit > served {
                served = choice.limit;
                continue;
            }
            let (script, limit) = (choice.script, choice.limit);
            let message = format!("no intensity chooses {script}, whose limit is {limit} (B51)");
            notes.add(Severity::Warning, Lint::UnreachableScript, &place, message);
        }
    }
}

/// The scripts that take no time, each with those that it calls without a pause.
#[derive(Default)]
pub(super) struct InstantCalls(BTreeMap<u32, BTreeSet<u32>>);

impl InstantCalls {
    pub(super) fn script<B: Storage>(&mut self, script: Script, file: &File<B>, notes: &mut Notes) {
        let called = script.calls().map(|id| id.0);
        missing(file, RecordKind::Script, called, notes);
        match script.into_playable() {
            Err(error) => notes.add(Severity::Error, Lint::Unplayable, WHOLE, error),
            Ok(script) if script.cues.is_empty() => {
                let message = "it has no hooks, which crashes the retail client";
                notes.add(Severity::Warning, Lint::EmptyScript, WHOLE, message);
            }
            Ok(script) if script.length() <= 0.0 => {
                let calls = script.cues.iter().filter_map(|cue| match cue.hook.payload {
                    HookPayload::CallPES { script, pause } if pause < NO_PAUSE => Some(script),
                    _ => None,
                });
                self.0.insert(script.id.0, calls.collect());
            }
            Ok(_) => {}
        }
    }

    /// Reports those that are left once every script that comes to an end has been struck out.
    pub(super) fn report_loops(self, findings: &mut Vec<Finding>) {
        let mut callers = HashMap::<u32, Vec<u32>>::new();
        let mut unfinished = BTreeMap::new();
        let mut finished = Vec::new();
        for (&id, calls) in &self.0 {
            let calls = calls.iter().filter(|called| self.0.contains_key(called));
            let note_caller = |&&called: &&u32| callers.entry(called).or_default().push(id);
            match calls.inspect(note_caller).count() {
                0 => finished.push(id),
                count => _ = unfinished.insert(id, count),
            }
        }
        while let Some(id) = finished.pop() {
            for caller in callers.remove(&id).unwrap_or_default() {
                let count = unfinished.entry(caller).or_insert(1);
                *count -= 1;
                if *count == 0 {
                    unfinished.remove(&caller);
                    finished.push(caller);
                }
            }
        }
        for record in unfinished.into_keys() {
            let message = "its calls go round in no time, which hangs the retail client";
            Notes { record, findings }.add(Severity::Error, Lint::EndlessScript, WHOLE, message);
        }
    }
}
