//! Files made by the writer.

use std::io::{Cursor, Empty};

use dat::{Dat, DatError, DatWriter, ITERATION_ID, MAX_RECORD_SIZE};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::{ROOT, patched, word};

/// The levels in a subtree, after checking that its leaves are level and its nodes half full.
fn checked_depth(file: &[u8], node: usize, least: usize) -> usize {
    let count = word(file, node + 4 + 0xF8);
    assert!((least..=61).contains(&count), "{count} entries");
    if word(file, node + 4) == 0 {
        return 1;
    }
    let depth = |child| checked_depth(file, word(file, node + 4 + 4 * child), 30);
    let first = depth(0);
    assert!((1..=count).all(|child| depth(child) == first));
    first + 1
}

#[test]
fn the_directory_is_a_balanced_b_tree() {
    for (entries, depth) in [
        (1, 1),
        (61, 1),
        (62, 2),
        (123, 2),
        (124, 2),
        (3843, 2),
        (3844, 3),
    ] {
        let ids = (1..entries).map(|n| 2 * n);
        let file = dat::to_bytes(ids.clone().rev().map(|id: u32| (id, id.to_le_bytes()))).unwrap();
        assert_eq!(checked_depth(&file, word(&file, ROOT), 1), depth);
        assert_eq!(word(&file, 0x148), file.len());

        let portal = Dat::new(file).unwrap();
        let listed = portal.entries().unwrap();
        assert!(
            listed
                .iter()
                .map(|entry| entry.id)
                .eq(ids.clone().chain([ITERATION_ID]))
        );
        for id in ids {
            assert_eq!(*portal.read(id).unwrap().unwrap(), id.to_le_bytes());
            assert_eq!(portal.read(id + 1).unwrap(), None);
        }
    }
}

#[test]
fn the_iteration_record_is_the_fixtures_unless_one_is_given() {
    let record = |file| {
        Dat::new(file)
            .unwrap()
            .read(ITERATION_ID)
            .unwrap()
            .unwrap()
            .to_vec()
    };
    assert_eq!(
        record(dat::to_bytes([(1, "")]).unwrap()),
        record(crate::fixture("portal.dat"))
    );
    assert_eq!(
        record(dat::to_bytes([(ITERATION_ID, "mine")]).unwrap()),
        b"mine"
    );
}

#[test]
fn a_refused_record_changes_nothing() {
    let mut writer = DatWriter::new(Cursor::new(Vec::new())).unwrap();
    writer.add(1, b"one").unwrap();
    assert!(matches!(
        writer.add(1, b"again"),
        Err(DatError::Duplicate(1))
    ));
    assert!(matches!(
        writer.add(2, &vec![0; MAX_RECORD_SIZE + 1]),
        Err(DatError::RecordTooLarge(2))
    ));
    assert_eq!(
        writer.finish().unwrap().into_inner(),
        dat::to_bytes([(1, "one")]).unwrap()
    );
}

#[test]
fn a_stream_stops_at_the_formats_limit() {
    let mut writer = DatWriter::new(Empty::default()).unwrap();
    let record = vec![0; MAX_RECORD_SIZE];
    for id in 0..31 {
        writer.add(id, &record).unwrap();
    }
    assert!(matches!(
        writer.add(31, &record),
        Err(DatError::FileTooLarge)
    ));
    writer.finish().unwrap();
}

#[test]
fn a_full_destination_is_an_error() {
    let mut room = [0; 2048];
    let writer = DatWriter::new(Cursor::new(&mut room[..])).unwrap();
    assert!(matches!(writer.finish(), Err(DatError::Write(_))));
}

#[cfg(feature = "zlib")]
#[test]
fn records_are_compressed_where_that_helps() {
    let records = [
        (1, vec![7; 100_000], true),
        (2, vec![7], false),
        (3, Vec::new(), false),
    ];
    let mut writer = DatWriter::new(Cursor::new(Vec::new())).unwrap();
    for (id, bytes, _) in &records {
        writer.add_compressed(*id, bytes).unwrap();
    }
    let portal = Dat::new(writer.finish().unwrap().into_inner()).unwrap();
    for (id, bytes, compressed) in records {
        assert_eq!(
            portal.entry(id).unwrap().unwrap().is_compressed(),
            compressed
        );
        assert!(*portal.read(id).unwrap().unwrap() == bytes);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn reading_after_writing_is_the_identity(
        sizes in btree_map(0..ITERATION_ID, prop_oneof![0..3usize, 1019..1022usize, 2039..2042usize, 0..5000usize], 0..150),
    ) {
        let record = |id: u32| (0..sizes[&id]).map(|n| (n % 251) as u8 ^ id as u8).collect::<Vec<_>>();
        let portal = Dat::new(dat::to_bytes(sizes.keys().map(|&id| (id, record(id))))?)?;
        prop_assert_eq!(portal.entries()?.len(), sizes.len() + 1);
        for &id in sizes.keys() {
            prop_assert_eq!(portal.read(id)?.map(Vec::from), Some(record(id)));
        }
    }

    #[test]
    fn a_misdirected_link_or_child_is_an_error_or_yields_the_stated_size(damage in vec(any::<(Index, bool, Index)>(), 1..6)) {
        let mut file = dat::to_bytes((0..70).map(|id| (id, [0; 2500])))?;
        let blocks = file.len() / 1024;
        for (from, is_child, to) in damage {
            // The directory is in the six blocks before the free one.
            let offset = if is_child { (blocks - 2 - from.index(6)) * 1024 + 4 } else { from.index(blocks) * 1024 };
            file = patched(&file, offset, to.index(blocks + 2) * 1024);
        }
        let portal = Dat::new(file)?;
        let listed = portal.entries().unwrap_or_default();
        let found = (0..70).filter_map(|id| portal.entry(id).ok()?);
        for entry in found.chain(listed) {
            match portal.read_entry(&entry) {
                Ok(bytes) => prop_assert_eq!(bytes.len(), entry.size as usize),
                Err(error) => prop_assert!(error.to_string().starts_with("record 0x"), "{}", error),
            }
        }
    }
}
