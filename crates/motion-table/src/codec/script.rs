//! The layout of a physics script (files.md 4.2).

use super::animation::{SMALLEST_HOOK, read_hook, write_hook};
use super::{Reader, Result, Writer};
use crate::{Cue, Script, ScriptId};

pub(super) fn read(reader: &mut Reader) -> Result<Script> {
    let cues = reader.list("hook list", size_of::<f64>() + SMALLEST_HOOK, |reader| {
        Ok(Cue {
            seconds: reader.value("time")?,
            hook: read_hook(reader)?,
        })
    })?;
    Ok(Script {
        id: ScriptId(reader.id()),
        cues,
    })
}

pub(super) fn write(writer: &mut Writer, script: &Script) -> Result<()> {
    writer.list("hook list", &script.cues, |writer, cue| {
        writer.value(&cue.seconds);
        write_hook(writer, &cue.hook)
    })
}
