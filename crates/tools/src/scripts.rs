//! Following records to the scripts that they can play.

use std::collections::BTreeSet;

use acmotion::dat::Storage;
use motion_table::{Animation, RecordKind, Setup};

use crate::file::File;

/// The script and the script table that a setup has by default.
pub(crate) fn named_by_setup(setup: &Setup) -> impl Iterator<Item = u32> + use<> {
    (setup.default_script.into_iter()).chain(setup.default_script_table)
}

/// The scripts that an animation's hooks call.
pub(crate) fn named_by_animation(animation: &Animation) -> impl Iterator<Item = u32> {
    let hooks = animation.hooks.iter().flatten();
    hooks.filter_map(|hook| Some(hook.payload.calls()?.0))
}

/// These scripts and script tables with all that they lead to, whether the file has them or not.
/// One that is damaged leads nowhere.
pub(crate) fn reached<B: Storage>(file: &File<B>, mut from: Vec<u32>) -> BTreeSet<u32> {
    let mut reached = BTreeSet::new();
    while let Some(id) = from.pop() {
        if !reached.insert(id) {
            continue;
        }
        if file.has(RecordKind::Script, id) {
            let script = file.script(id).unwrap_or_default();
            from.extend(script.calls().map(|id| id.0));
        } else if file.has(RecordKind::ScriptTable, id) {
            let table = file.script_table(id).unwrap_or_default();
            from.extend(table.scripts().map(|id| id.0));
        }
    }
    reached
}
