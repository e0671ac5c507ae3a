//! The layout of a script table (files.md 4.2).

use super::{Reader, Result, Writer};
use crate::{ScriptGroup, ScriptTable, ScriptTableId};

/// A type and a count.
const SMALLEST_GROUP: usize = 8;

pub(super) fn read(reader: &mut Reader) -> Result<ScriptTable> {
    let groups = reader.list("type list", SMALLEST_GROUP, |reader| {
        Ok(ScriptGroup {
            script_type: reader.value("script type")?,
            choices: reader.value_list("script list")?,
        })
    })?;
    Ok(ScriptTable {
        id: ScriptTableId(reader.id()),
        groups,
    })
}

pub(super) fn write(writer: &mut Writer, table: &ScriptTable) -> Result<()> {
    writer.list("type list", &table.groups, |writer, group| {
        writer.value(&group.script_type);
        writer.value_list("script list", &group.choices)
    })
}
