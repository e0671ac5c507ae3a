//! The built-in demonstration: a mannequin, its gear, a door, an arrow, a hill, and a scenario
//! that plays them.
//!
//! Every shape and movement is computed here, and none comes from the game. The tables are laid
//! out like the game's, so that they take the same paths through the runtime.
//!
//! This crate is internal: its interface may change in any release.
//!
//! ```
//! let records = demo::records();
//! assert!(records.iter().any(|record| record.id() == demo::MANNEQUIN_TABLE.0));
//! ```

#![forbid(unsafe_code)]

mod curve;
mod door;
mod gear;
mod geometry;
mod loft;
mod mannequin;
mod outdoors;

use std::io::Cursor;

use dat::DatWriter;
use motion_table::{Record, Region, SetupId, TableId};

/// The mannequin's motion table, which has the id of the game's human table.
pub const MANNEQUIN_TABLE: TableId = TableId(0x0900_0001);
/// The mannequin's setup: 17 parts, with parents.
pub const MANNEQUIN_SETUP: SetupId = SetupId(0x0200_0001);
/// The door's motion table: `Off` is shut and `On` is open.
pub const DOOR_TABLE: TableId = TableId(0x0900_0002);
/// The door's setup: a frame and a leaf.
pub const DOOR_SETUP: SetupId = SetupId(0x0200_0002);
/// The arrow's setup: one part, and no table.
pub const ARROW_SETUP: SetupId = SetupId(0x0200_0003);
/// The sword's setup: one part, and no table.
pub const SWORD_SETUP: SetupId = SetupId(0x0200_0004);

/// The scenario, as JSON lines. `docs/demo.md` tells its story.
pub const SCENARIO: &str = include_str!("demo.scenario.jsonl");

/// The rate that every animation is made for, in frames a second.
const FRAME_RATE: f32 = 30.0;

/// The tables, setups, animations and meshes, in order of id. They have the same bits on every target.
pub fn records() -> Vec<Record> {
    let mut records = mannequin::records();
    records.extend(door::records());
    records.extend(gear::records());
    records.extend(outdoors::records());
    records.sort_by_key(Record::id);
    records
}

/// The [`records`] as a bundle, with the hill.
pub fn dat() -> Vec<u8> {
    write(true).expect("built records are sound and small, and their ids differ")
}

/// The same without it, for an input that was not made for this hill.
pub fn dat_without_map() -> Vec<u8> {
    write(false).expect("built records are sound and small, and their ids differ")
}

fn write(with_map: bool) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let mut writer = DatWriter::new(Cursor::new(Vec::new()))?;
    for record in records() {
        writer.add(record.id(), &record.to_bytes()?)?;
    }
    if with_map {
        let hill = outdoors::landblock();
        writer.add(Region::ID, &outdoors::region().to_bytes()?)?;
        writer.add_landblocks([(hill.id.0, hill.to_bytes()?)])?;
    }
    Ok(writer.finish()?.into_inner())
}
