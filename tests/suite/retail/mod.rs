//! Evidence from recordings of the retail client, played on the rebuilt human table.

mod observations;

use acmotion::{Body, Dat, Library, TableId};

use crate::support::project_path;

pub(crate) const HUMAN: TableId = TableId(0x0900_0001);

pub(crate) fn human_dat() -> Dat<Vec<u8>> {
    Dat::new(std::fs::read(project_path("dat-fixtures/human.dat")).unwrap()).unwrap()
}

fn human_library() -> Library {
    let mut library = Library::new();
    library.load(&human_dat(), Some(HUMAN), None).unwrap();
    library
}

pub(crate) fn human() -> Body {
    human_library().body(Some(HUMAN), None).unwrap()
}
