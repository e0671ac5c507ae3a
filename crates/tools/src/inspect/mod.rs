//! A file's census, and single records with names in place of numbers.

mod animation;
mod census;
mod script;
mod setup;
mod table;

use acmotion::Dat;
use acmotion::dat::Storage;
use serde::Serialize;

pub use self::animation::{AnimationView, HookView, Use};
pub use self::census::{Census, Damaged, TableCount, census};
pub use self::script::{ChoiceView, CueView, ScriptTableView, ScriptView};
pub use self::setup::{PartView, SetupView};
pub use self::table::{ClipView, EntryView, StyleView, TableView};
use crate::file::{File, Kind};
use crate::{FileError, Filter};

/// One record, described.
#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum View {
    /// A motion table.
    Table(TableView),
    /// An animation.
    Animation(AnimationView),
    /// A setup.
    Setup(SetupView),
    /// A physics script.
    Script(ScriptView),
    /// A table of physics scripts.
    ScriptTable(ScriptTableView),
}

/// Describes one record. The filter narrows a table's entries and an animation's uses.
pub fn record<B: Storage>(dat: &Dat<B>, id: u32, filter: Filter) -> Result<View, FileError> {
    let file = File::new(dat)?;
    Ok(match Kind::of(id)? {
        Kind::Table => View::Table(TableView::new(&file, id, filter)?),
        Kind::Animation => View::Animation(AnimationView::new(&file, id, filter)?),
        Kind::Setup => View::Setup(SetupView::new(&file.setup(id)?)),
        Kind::Script => View::Script(ScriptView::new(file.script(id)?)),
        Kind::ScriptTable => View::ScriptTable(ScriptTableView::new(&file.script_table(id)?)),
    })
}
