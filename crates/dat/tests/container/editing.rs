//! Files that DatReaderWriter has saved in, or will.

use dat::Dat;

use crate::{fixture, patched, word};

const FREE_LIST: usize = 0x154;

#[test]
fn a_file_that_dat_reader_writer_saved_reads_whole() {
    let original = Dat::new(fixture("portal.dat")).unwrap();
    let edited = Dat::new(fixture("edited-portal.dat")).unwrap();
    for entry in original.entries().unwrap() {
        let kept = edited.read(entry.id).unwrap();
        assert_eq!(kept, original.read(entry.id).unwrap(), "{:X}", entry.id);
    }
    for name in ["edited-portal.dat", "edited-tiny.dat"] {
        let edited = Dat::new(fixture(name)).unwrap();
        let entries = edited.entries().unwrap();
        assert!(!entries.is_empty());
        for entry in entries {
            let record = edited.read(entry.id).unwrap().unwrap();
            assert_eq!(record.len(), entry.size as usize);
        }
        assert_eq!(edited.read(1).unwrap(), None);
    }
}

#[test]
fn a_written_file_ends_in_its_one_free_block() {
    let file = dat::to_bytes([(7, "seven")]).unwrap();
    let last = file.len() - 1024;
    let free_list = [0, 4, 8].map(|field| word(&file, FREE_LIST + field));
    assert_eq!(free_list, [last, last, 1]);
    assert_eq!(word(&file, last), 1 << 31);
}

#[test]
fn a_written_file_is_told_from_others_and_from_an_edited_one() {
    let is_as_written = |file| Dat::new(file).unwrap().is_as_written().unwrap();
    let file = dat::to_bytes([(7, "seven")]).unwrap();
    let first_entry = word(&file, crate::ROOT) + 4 + 0xFC;
    assert!(!is_as_written(patched(
        &file,
        first_entry + 16,
        1_700_000_000
    )));
    assert!(!is_as_written(patched(&file, FREE_LIST + 8, 0)));
    for name in ["portal.dat", "edited-portal.dat", "edited-tiny.dat"] {
        assert!(!is_as_written(fixture(name)), "{name}");
    }

    let mut without_free_list = patched(&file[..file.len() - 1024], 0x148, file.len() - 1024);
    without_free_list[FREE_LIST..][..12].fill(0);
    assert!(is_as_written(without_free_list));
    assert!(is_as_written(file));
}
