//! Files and folders on disk.

use std::fs;

use dat::{Dat, DatError, FileKind};

use crate::patched;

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
