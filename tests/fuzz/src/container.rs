//! The container, and the tools that read a whole one.

use std::collections::BTreeMap;

use acmotion::dat::{self, CellDat, Dat, ITERATION_ID};
use acmotion::{Library, Numbering};
use tools::{Filter, Selection};

use crate::fixtures::{SETUP, TABLE};

/// What can be read from a file can be written to another, and reads back the same.
pub fn container(bytes: &[u8]) {
    if let Ok(cells) = CellDat::new(bytes) {
        for entry in cells.entries().unwrap_or_default() {
            let _ = cells.read(entry.id);
        }
    }
    let Ok(dat) = Dat::new(bytes) else { return };
    let _ = dat.iteration();
    let _ = Library::new().load(&dat, Some(TABLE), Some(SETUP));
    let Ok(entries) = dat.entries() else { return };

    let mut records = BTreeMap::new();
    for entry in entries.iter().filter(|entry| entry.id != ITERATION_ID) {
        let Ok(record) = dat.read_entry(entry) else {
            continue;
        };
        let found = dat.read(entry.id).expect("a listed record is found");
        assert_eq!(found.as_ref(), Some(&record));
        records.insert(entry.id, record);
    }
    let copy = dat::to_bytes(records.iter().map(|(&id, record)| (id, record)));
    let copy = Dat::new(copy.unwrap()).unwrap();
    for (id, record) in records {
        assert_eq!(copy.read(id).unwrap(), Some(record));
    }

    let progress = &mut |_, _| {};
    let _ = tools::inspect::census(&dat, Filter::default(), progress);
    let _ = tools::lint::check(&dat, None, Numbering::default(), progress);
    if let Ok((bundle, _)) = tools::bundle(&dat, &Selection::default(), progress) {
        Dat::new(bundle).unwrap().entries().unwrap();
    }
}
