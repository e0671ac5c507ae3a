//! The layout of a motion table (files.md 3).

use super::{Reader, Result, Writer};
use crate::error::Fault;
use crate::{Entry, EntryFlags, LinkGroup, MotionTable, TableId};

const HAS_VELOCITY: u8 = 0x1;
const HAS_OMEGA: u8 = 0x2;
const KNOWN_PRESENCE: u8 = HAS_VELOCITY | HAS_OMEGA;
const SMALLEST_ENTRY: usize = 8;
const SMALLEST_GROUP: usize = 8;

pub(super) fn read(reader: &mut Reader) -> Result<MotionTable> {
    Ok(MotionTable {
        id: TableId(reader.id()),
        default_style: reader.value("default style")?,
        style_defaults: reader.value_list("style list")?,
        cycles: read_entries(reader, "cycle list")?,
        modifiers: read_entries(reader, "modifier list")?,
        links: reader.list("link list", SMALLEST_GROUP, |reader| {
            Ok(LinkGroup {
                key: reader.value("link list")?,
                entries: read_entries(reader, "link list")?,
            })
        })?,
    })
}

fn read_entries(reader: &mut Reader, what: &'static str) -> Result<Vec<Entry>> {
    reader.list(what, SMALLEST_ENTRY, |reader| {
        let (key, [clips, flags, presence, _padding]) = reader.value::<(u32, [u8; 4])>(what)?;
        let clips = reader.values("clip list", clips.into())?;
        let mut vector = |bit| {
            (presence & bit != 0)
                .then(|| reader.value(what))
                .transpose()
        };
        Ok(Entry {
            key,
            clips,
            flags: EntryFlags::from_bits_retain(flags),
            velocity: vector(HAS_VELOCITY)?,
            omega: vector(HAS_OMEGA)?,
            unknown_presence: presence & !KNOWN_PRESENCE,
        })
    })
}

pub(super) fn write(writer: &mut Writer, table: &MotionTable) -> Result<()> {
    writer.value(&table.default_style);
    writer.value_list("style list", &table.style_defaults)?;
    writer.list("cycle list", &table.cycles, write_entry)?;
    writer.list("modifier list", &table.modifiers, write_entry)?;
    writer.list("link list", &table.links, |writer, group| {
        writer.value(&group.key);
        writer.list("link list", &group.entries, write_entry)
    })
}

fn write_entry(writer: &mut Writer, entry: &Entry) -> Result<()> {
    if entry.unknown_presence & KNOWN_PRESENCE != 0 {
        return Err(writer.error(Fault::KnownPresence(entry.key)));
    }
    let presence = entry.unknown_presence
        | entry.velocity.map_or(0, |_| HAS_VELOCITY)
        | entry.omega.map_or(0, |_| HAS_OMEGA);
    writer.value(&entry.key);
    writer.count::<u8>("clip list", entry.clips.len())?;
    writer.value(&[entry.flags.bits(), presence]);
    writer.align();
    writer.value(&entry.clips);
    writer.value(&entry.velocity);
    writer.value(&entry.omega);
    Ok(())
}
