//! The cell file.

use std::{fs, io::Cursor};

use dat::{CellDat, Dat, DatWriter};

use crate::word;

/// Enough records for a directory of two levels, of sizes on both sides of a block's.
fn records() -> impl Iterator<Item = (u32, Vec<u8>)> {
    (0..200).map(|n| (n << 24 | 0xFFFF, vec![n as u8; 250 + n as usize % 5]))
}

fn cell_file() -> Vec<u8> {
    let mut writer = DatWriter::for_cells(Cursor::new(Vec::new())).unwrap();
    records().for_each(|(id, bytes)| writer.add(id, &bytes).unwrap());
    writer.finish().unwrap().into_inner()
}

#[test]
fn b31_the_cell_file_is_data_set_2_in_blocks_of_256() {
    let file = cell_file();
    let header = [0x144, 0x148, 0x14C].map(|offset| word(&file, offset));
    assert_eq!(header, [256, file.len(), 2]);
    let cells = CellDat::new(file).unwrap();
    for (id, bytes) in records() {
        assert_eq!(*cells.as_dyn().read(id).unwrap().unwrap(), bytes);
    }
    assert_eq!(cells.read(0x0001_FFFF).unwrap(), None);
    assert_eq!(cells.entries().unwrap().len(), 201);
}

#[test]
fn each_file_is_refused_by_name_in_the_others_place() {
    assert_eq!(
        Dat::new(cell_file()).unwrap_err().to_string(),
        "this is the cell DAT (client_cell_1.dat), which holds the map; use client_portal.dat"
    );
    let portal = dat::to_bytes([(7, "seven")]).unwrap();
    assert_eq!(
        CellDat::new(portal).unwrap_err().to_string(),
        "this is the portal DAT (client_portal.dat), which holds models and motions; \
         use client_cell_1.dat"
    );
    assert!(CellDat::new(&cell_file()[..9000]).is_err());
}

#[test]
fn the_cell_file_is_found_in_the_games_folder_in_any_letter_case() {
    let folder = tempfile::tempdir().unwrap();
    let portal = folder.path().join("client_portal.dat");
    fs::write(&portal, dat::to_bytes([(7, "seven")]).unwrap()).unwrap();
    let error = CellDat::open_beside(&portal).unwrap_err().to_string();
    assert!(
        error.ends_with("the folder has no client_cell_1.dat"),
        "{error}"
    );

    let file = folder.path().join("CLIENT_Cell_1.dat");
    fs::write(&file, cell_file()).unwrap();
    for cells in [
        CellDat::open(&folder),
        CellDat::open(&file),
        CellDat::open_beside(&folder),
        CellDat::open_beside(&portal),
    ] {
        assert_eq!(
            cells.unwrap().read(0x0200_FFFF).unwrap().unwrap().len(),
            252
        );
    }
}
