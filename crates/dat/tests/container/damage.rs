//! Files that are broken, or of the wrong kind.

use dat::{Dat, DatError, FileKind, MAX_RECORD_SIZE};

use crate::{ROOT, fixture, patched, word};

/// Where things are in [`small_file`]: its record 7 takes the blocks at 1024 to 4096.
const RECORD: usize = 1024;
const NODE: usize = 6144;
const COUNT: usize = NODE + 4 + 0xF8;
const ENTRY: usize = COUNT + 4;

fn small_file() -> Vec<u8> {
    dat::to_bytes([(7, [1; 4000])]).unwrap()
}

fn read_error(file: Vec<u8>) -> String {
    Dat::new(file)
        .and_then(|portal| portal.read(7).map(drop))
        .unwrap_err()
        .to_string()
}

fn list_error(file: Vec<u8>) -> String {
    Dat::new(file).unwrap().entries().unwrap_err().to_string()
}

#[test]
fn other_files_are_refused_by_name() {
    let file = small_file();
    for (file, kind, name) in [
        (
            patched(&[0; 2048], 0x12C, 0x5442),
            FileKind::Pre2005,
            "pre-2005 portal.dat",
        ),
        (
            patched(&file, 0x14C, 2),
            FileKind::Cell,
            "client_cell_1.dat",
        ),
        (patched(&file, 0x14C, 3), FileKind::Language, "language"),
        (
            patched(&file, 0x150, 0x6946_6948),
            FileKind::HighRes,
            "client_highres.dat",
        ),
        (
            patched(&file, 0x14C, 9),
            FileKind::OtherDataSet,
            "unknown data set",
        ),
        (b"PK\x03\x04".to_vec(), FileKind::Zip, "zip"),
        (fixture("portal.names.json"), FileKind::Unknown, "not a DAT"),
        (Vec::new(), FileKind::Unknown, "not a DAT"),
    ] {
        let error = Dat::new(file).unwrap_err();
        assert!(
            matches!(error, DatError::WrongFile(found) if found == kind),
            "{error}"
        );
        assert!(error.to_string().contains(name), "{error}");
    }
}

#[test]
fn truncation_at_every_byte_is_an_error() {
    let file = small_file();
    assert!((0..file.len()).all(|length| Dat::new(&file[..length]).is_err()));
    assert_eq!(
        read_error(file[..5000].to_vec()),
        "DAT header: the file should have 9216 bytes, but is cut short at byte 5000"
    );
}

#[test]
fn a_broken_chain_names_the_record_and_the_byte() {
    for (offset, value, expected) in [
        (2048, 0, "block chain ends early at byte 2048"),
        (2048, RECORD, "block chain loops at byte 2048"),
        (3072, RECORD, "block chain loops at byte 1024"),
        (RECORD, RECORD, "block chain loops at byte 1024"),
        (
            2048,
            0x8000_0C00,
            "block chain reaches a free block at byte 2048",
        ),
        (2048, 9000, "the file has no block at byte 9000"),
        (ENTRY + 8, 0, "the file has no block at byte 0"),
        (
            ENTRY + 12,
            9300,
            "a size of 9300 bytes is more than the whole file, for the block chain at byte 1024",
        ),
    ] {
        assert_eq!(
            read_error(patched(&small_file(), offset, value)),
            format!("record 0x00000007: {expected}")
        );
    }
    let file = patched(&small_file(), ENTRY + 12, MAX_RECORD_SIZE + 1);
    assert_eq!(
        read_error(file),
        "record 0x00000007 is larger than the limit of 64 MiB"
    );
}

#[test]
fn a_chain_may_be_longer_than_its_record() {
    let portal = Dat::new(patched(&small_file(), ENTRY + 12, 2040)).unwrap();
    assert_eq!(*portal.read(7).unwrap().unwrap(), [1; 2040]);
}

#[test]
fn leftovers_in_a_leaf_are_not_followed() {
    let portal = Dat::new(patched(&small_file(), NODE + 8, 0xCDCD_CDCD)).unwrap();
    assert_eq!(portal.read(8).unwrap(), None);
    assert_eq!(portal.entries().unwrap().len(), 2);
}

#[test]
fn a_looping_directory_is_an_error() {
    let file = patched(&small_file(), NODE + 4, NODE);
    let Err(DatError::Damaged(damage)) = Dat::new(&file).unwrap().entry(3) else {
        panic!("the lookup ended");
    };
    assert_eq!((damage.id(), damage.offset()), (Some(3), NODE));
    assert_eq!(
        list_error(file),
        "DAT directory: loops back to the node at byte 6144"
    );
}

#[test]
fn an_impossible_header_or_directory_is_an_error() {
    let file = small_file();
    assert_eq!(word(&file, ROOT), NODE);
    assert_eq!(
        read_error(patched(&file, 0x144, 4)),
        "DAT header: impossible block size 4 at byte 324"
    );
    assert!(read_error(patched(&file, COUNT, 62)).contains("impossible count of 62 entries"));
    assert!(list_error(patched(&file, ENTRY + 24 + 4, 7)).contains("0x00000007 is out of order"));
    assert!(list_error(patched(&file, ENTRY + 24 + 12, 6000)).contains("records overlap"));
}

#[test]
fn one_bad_size_leaves_the_other_records_readable() {
    let portal = Dat::new(patched(&small_file(), ENTRY + 12, 9300)).unwrap();
    assert_eq!(portal.entries().unwrap().len(), 2);
    assert_eq!(portal.iteration().unwrap(), Some(1));
}

/// A file whose record 7 is flagged as compressed: a stated size, and `stream`.
fn compressed(size: usize, stream: &[u8]) -> Vec<u8> {
    let file = dat::to_bytes([(7, [&(size as u32).to_le_bytes(), stream].concat())]).unwrap();
    patched(&file, word(&file, ROOT) + 4 + 0xFC, 1)
}

/// "hello" as the zlib library packs it.
const HELLO: &[u8] = b"\x78\x9c\xcb\x48\xcd\xc9\xc9\x07\x00\x06\x2c\x02\x15";

#[cfg(feature = "zlib")]
#[test]
fn a_compressed_record_must_unpack_to_its_stated_size() {
    assert_eq!(
        *Dat::new(compressed(5, HELLO))
            .unwrap()
            .read(7)
            .unwrap()
            .unwrap(),
        *b"hello"
    );
    let bad_checksum = patched(HELLO, 9, 0);
    for (size, stream) in [
        (4, HELLO),
        (6, HELLO),
        (5, &HELLO[2..]),
        (5, &HELLO[..11]),
        (5, &bad_checksum),
    ] {
        assert!(
            read_error(compressed(size, stream))
                .starts_with("record 0x00000007: compressed data is corrupt")
        );
    }
    assert!(read_error(compressed(MAX_RECORD_SIZE + 1, HELLO)).contains("limit of 64 MiB"));
}

#[cfg(not(feature = "zlib"))]
#[test]
fn without_zlib_a_compressed_record_is_reported() {
    assert_eq!(
        read_error(compressed(5, HELLO)),
        "record 0x00000007 is compressed, and this build lacks the `zlib` feature"
    );
}
