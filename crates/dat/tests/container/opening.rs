//! Files and folders on disk.

use std::{borrow::Cow, cell::Cell, fs, io, time::UNIX_EPOCH};

use dat::{Dat, DatError, FileKind, Storage};
use tempfile::NamedTempFile;

use crate::{fixture, patched};

#[test]
fn the_games_folder_is_searched_in_any_letter_case() {
    let folder = tempfile::Builder::new()
        .prefix("Asheron's Càll ")
        .tempdir()
        .unwrap();
    let error = Dat::open(&folder).unwrap_err().to_string();
    assert!(
        error.contains("Càll") && error.ends_with("the folder has no client_portal.dat"),
        "{error}"
    );

    fs::write(
        folder.path().join("portal.dat"),
        patched(&[0; 2048], 0x12C, 0x5442),
    )
    .unwrap();
    assert!(matches!(
        Dat::open(&folder),
        Err(DatError::WrongFile(FileKind::Pre2005))
    ));

    let file = folder.path().join("Client_Portal.DAT");
    fs::write(&file, dat::to_bytes([(7, "seven")]).unwrap()).unwrap();
    for path in [folder.path(), &file] {
        assert_eq!(
            *Dat::open(path).unwrap().read(7).unwrap().unwrap(),
            *b"seven"
        );
    }
}

#[test]
fn a_missing_or_empty_file_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("nothing.dat");
    assert!(matches!(Dat::open(&file), Err(DatError::Open { path, .. }) if path == file));
    fs::write(&file, []).unwrap();
    assert!(matches!(
        Dat::open(&file),
        Err(DatError::WrongFile(FileKind::Unknown))
    ));
}

/// A file that was written long ago, so that any write changes its time.
fn old_file(bytes: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    file.as_file().set_modified(UNIX_EPOCH).unwrap();
    file
}

#[test]
fn a_file_that_changes_while_open_gives_an_error_that_says_so() {
    let with = |byte, size| dat::to_bytes([(7, vec![byte; size])]).unwrap();
    let original = with(1, 9000);
    for changed in [&[][..], &original[..5000], &with(2, 9000), &with(2, 20_000)] {
        let file = old_file(&original);
        let portal = Dat::open(&file).unwrap();
        let entry = portal.entry(7).unwrap().unwrap();
        fs::write(&file, changed).unwrap();
        for error in [
            portal.read(7).unwrap_err(),
            portal.read(8).unwrap_err(),
            portal.read_entry(&entry).unwrap_err(),
            portal.entry(7).unwrap_err(),
            portal.as_dyn().entries().unwrap_err(),
        ] {
            assert!(error.to_string().contains("has changed"), "{error}");
        }
    }
}

#[test]
fn threads_read_scattered_chains_from_one_file_at_once() {
    let bytes = Dat::new(fixture("portal.dat")).unwrap();
    let file = old_file(bytes.as_bytes());
    let portal = Dat::open(&file).unwrap();
    let compare = || {
        for entry in bytes.entries().unwrap() {
            assert_eq!(
                portal.read(entry.id).unwrap(),
                bytes.read(entry.id).unwrap()
            );
        }
    };
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(compare))));
}

#[test]
fn adjacent_blocks_are_read_together() {
    struct Counting<'a>(Vec<u8>, &'a Cell<usize>);

    impl Storage for Counting<'_> {
        fn size(&self) -> usize {
            self.0.size()
        }

        fn read_at(&self, offset: usize, length: usize) -> io::Result<Cow<'_, [u8]>> {
            self.1.update(|reads| reads + 1);
            self.0.read_at(offset, length)
        }
    }

    let (record, reads) = (vec![3; 100_000], Cell::new(0));
    let portal = Dat::new(Counting(dat::to_bytes([(7, &record)]).unwrap(), &reads)).unwrap();
    assert_eq!(*portal.read(7).unwrap().unwrap(), record);
    // The header, the directory's one node for landblocks and again for the record, and 99 blocks in
    // two reads.
    assert_eq!(reads.get(), 5);
}
