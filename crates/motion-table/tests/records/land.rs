//! Landblocks and the region.

use motion_table::{Landblock, LandblockBuilder, LandblockId, Region, RegionBuilder};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::bytes;

fn hills(id: LandblockId) -> Vec<u8> {
    let hills = LandblockBuilder::new(id).heights(|i, j| (10 * i + j) as u8);
    let lake = hills.water(|i, j| (i, j) == (1, 2));
    lake.build().to_bytes().unwrap()
}

fn dereth() -> Vec<u8> {
    RegionBuilder::new("Dereth").build().to_bytes().unwrap()
}

#[test]
fn b31_a_landblock_is_252_bytes_with_corner_i_j_at_9i_plus_j() {
    let stored = hills(LandblockId::new(0xA9, 0xB3));
    assert_eq!(stored.len(), 252);
    assert_eq!(stored[..8], bytes("FF FF B3 A9  00 00 00 00"));
    assert_eq!(stored[8 + 2 * 11..][..2], [16 << 2, 0]);
    assert_eq!([stored[170 + 11], stored[170 + 80]], [12, 88]);
    let id = Landblock::from_bytes(&stored).unwrap().id;
    assert_eq!((id.x(), id.y()), (0xA9, 0xB3));
    assert_eq!(id, LandblockId::of_cell(0xA9B3_0017));
}

#[test]
fn b31_types_16_to_20_are_water_whatever_the_other_bits() {
    let mut landblock = LandblockBuilder::new(LandblockId::new(1, 1)).build();
    for kind in 0..32 {
        landblock.terrain[kind] = 0xFF83 | (kind as u16) << 2;
    }
    let water = (0..100).filter(|&corner| landblock.is_water(corner));
    assert_eq!(water.collect::<Vec<_>>(), [16, 17, 18, 19, 20]);
}

#[test]
fn b31_a_landblock_is_named_as_one_even_if_its_id_looks_like_a_tables() {
    let refusal = |bytes: &[u8]| Landblock::from_bytes(bytes).unwrap_err().to_string();
    let mut stored = hills(LandblockId::new(0x09, 0x00));
    assert!(Landblock::from_bytes(&stored).is_ok());
    assert_eq!(
        refusal(&stored[..200]),
        "landblock 0x0900FFFF: height list cut short at byte 170"
    );
    stored.push(0);
    assert_eq!(
        refusal(&stored),
        "landblock 0x0900FFFF: 1 byte(s) left over at byte 252"
    );
    assert_eq!(
        refusal(&bytes("FE FF B3 A9")),
        "record 0xA9B3FFFE: wrong kind of record: expected landblock"
    );
    let misnamed = LandblockBuilder::new(LandblockId(0xA9B3_0001)).build();
    assert!(misnamed.to_bytes().is_err());
}

#[test]
fn b32_dereths_heights_start_at_byte_52_and_the_rest_is_kept() {
    let mut stored = dereth();
    let head = "00 00 00 13  01 00 00 00  03 00 00 00  06 00  44 65 72 65 74 68";
    assert_eq!(stored[..20], bytes(head));
    assert_eq!(stored.len(), 52 + 1024);
    stored[52 + 4 * 255..].copy_from_slice(&800f32.to_le_bytes());
    stored.extend([1, 2, 3]);
    let region = Region::from_bytes(&stored).unwrap();
    assert_eq!([region.heights[47], region.heights[255]], [94.0, 800.0]);
    assert_eq!(region.to_bytes().unwrap(), stored);
}

#[test]
fn b32_another_version_or_an_impossible_height_is_refused() {
    let with = |at: usize, word: [u8; 4]| {
        let mut stored = dereth();
        stored[at..at + 4].copy_from_slice(&word);
        Region::from_bytes(&stored).unwrap_err().to_string()
    };
    assert_eq!(
        with(8, [2, 0, 0, 0]),
        "region 0x13000000: unknown version 2 at byte 8"
    );
    for height in [-0.5, 800.1, f32::NAN, f32::INFINITY] {
        assert_eq!(
            with(60, f32::to_le_bytes(height)),
            "region 0x13000000: height 2 is not within 0 to 800 m at byte 60"
        );
        let region = RegionBuilder::new("").heights(|_| height).build();
        assert!(region.to_bytes().is_err());
    }
    assert!(with(12, [0xFF; 4]).contains("name cut short"));
}

#[test]
fn records_of_the_ground_that_are_cut_short_are_refused() {
    let (landblock, region) = (hills(LandblockId::new(1, 1)), dereth());
    assert!((0..landblock.len()).all(|end| Landblock::from_bytes(&landblock[..end]).is_err()));
    assert!((0..region.len()).all(|end| Region::from_bytes(&region[..end]).is_err()));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_landblock_writes_back_byte_for_byte(body in prop::collection::vec(any::<u8>(), 249)) {
        let stored = [&[0xFF, 0xFF], &body[..], &[0]].concat();
        prop_assert_eq!(Landblock::from_bytes(&stored)?.to_bytes()?, stored);
    }

    #[test]
    fn any_region_reads_back(
        length in prop_oneof![0..9_usize, 0xFFFE..0x10001_usize],
        long_name: bool,
        constants: [u32; 8],
    ) {
        let region = Region {
            long_name: long_name && length < 0xFFFF,
            constants,
            ..RegionBuilder::new(vec![0xE9; length]).build()
        };
        prop_assert_eq!(Region::from_bytes(&region.to_bytes()?)?, region);
    }
}
