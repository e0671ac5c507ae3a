//! A file that is patched while a tool works through it.

use std::fs;

use acmotion::Dat;
use acmotion::dat::DiskFile;
use tools::{FileError, Filter, Progress, inspect, lint};

use crate::{file, stored, table};

fn assert_stops<T>(tool: impl FnOnce(&Dat<DiskFile>, Progress) -> Result<T, FileError>) {
    let path = tempfile::NamedTempFile::new().unwrap();
    fs::write(&path, file([stored(table().build())]).as_bytes()).unwrap();
    let dat = Dat::open(&path).unwrap();
    let error = tool(&dat, &mut |_, _| fs::write(&path, []).unwrap()).err();
    assert!(error.unwrap().to_string().contains("has changed"));
}

#[test]
fn its_records_are_not_called_damaged() {
    assert_stops(|dat, progress| lint::check(dat, None, Default::default(), progress));
    assert_stops(|dat, progress| inspect::census(dat, Filter::default(), progress));
}
