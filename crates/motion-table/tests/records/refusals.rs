use motion_table::{MotionCommand as M, *};

use crate::{bytes, examples, refusal};

#[test]
fn errors_name_the_record_and_the_byte() {
    let [table, mut animation] = examples();
    let error = MotionTable::from_bytes(&table[..110]).unwrap_err();
    assert_eq!(
        error.to_string(),
        "motion table 0x09000001: link list cut short at byte 108"
    );
    assert_eq!((error.id(), error.offset()), (Some(0x0900_0001), Some(108)));
    assert_eq!(
        refusal(&[&table[..], &[0; 3]].concat()),
        "motion table 0x09000001: 3 byte(s) left over at byte 144"
    );
    animation[76] = 27;
    assert_eq!(
        refusal(&animation),
        "animation 0x03000001: unknown hook type 27 at byte 76"
    );
    assert_eq!(refusal(&[1, 0]), "record: id cut short at byte 0");
}

#[test]
fn another_kind_of_record_is_named() {
    assert_eq!(
        refusal(&[1, 0, 0, 6]),
        "record 0x06000001: not a motion table, animation, setup, mesh, script or script table"
    );
    assert_eq!(
        Setup::from_bytes(&examples()[0]).unwrap_err().to_string(),
        "motion table 0x09000001: wrong kind of record: expected setup"
    );
}

#[test]
fn no_count_is_trusted() {
    for (record, list) in [
        ("01000009 3d000080 ffffffff", "style"),
        ("01000009 3d000080 00000000 ffffffff", "cycle"),
        (
            "01000009 3d000080 00000000 00000000 00000000 01000000 00000000 ffffffff",
            "link",
        ),
        ("01000003 01000000 00000000 ffffffff", "root frame"),
        ("01000003 00000000 00000000 ffffffff", "frame"),
        ("01000003 00000000 ffffffff ffffffff", "frame"),
        ("01000003 00000000 00000000 01000000 ffffffff", "hook"),
        ("01000002 00000000 ffffffff", "part"),
        (
            "01000002 00000000 00000000 00000000 00000000 ffffffff",
            "placement",
        ),
        ("01000001 00000000 ffffffff", "surface"),
        ("01000001 00000000 00 01000000 ffffffff", "vertex"),
        ("01000001 01000000 00 01000000 00000000 ffffffff", "polygon"),
    ] {
        let message = refusal(&bytes(record));
        assert!(
            message.contains(&format!(": {list} list cut short: no room")),
            "{message}"
        );
    }
}

#[test]
fn what_cannot_be_encoded_is_refused() {
    fn refused<R: Into<Record>>(mut record: R, spoil: impl FnOnce(&mut R), expected: &str) {
        spoil(&mut record);
        let message = record.into().to_bytes().unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    let clip = Clip::whole(AnimationId(0x0300_0001), 30.0);
    let table = || {
        TableBuilder::new(TableId(0x0900_0001), M::MAGIC)
            .cycle(M::MAGIC, M::READY, clip)
            .build()
    };
    refused(
        table(),
        |t| t.cycles[0].clips = vec![clip; 256],
        "clip list has 256 items",
    );
    refused(
        table(),
        |t| t.cycles[0].unknown_presence = 1,
        "entry 0x00490003 has the velocity",
    );
    refused(table(), |t| t.id = TableId(1), "expected motion table");

    let animation = || AnimationBuilder::new(clip.animation, 2, 3).build();
    refused(
        animation(),
        |a| a.part_count = 3,
        "part frame list has 6 items",
    );
    refused(
        animation(),
        |a| a.flags = AnimationFlags::ROOT_FRAMES,
        "root frame list has 0 items",
    );

    let setup = || SetupBuilder::new(SetupId(0x0200_0001), [MeshId(0); 2]).build();
    refused(
        setup(),
        |s| s.parents = vec![0, 0],
        "parent list has 2 items",
    );
    refused(
        setup(),
        |s| s.placements.push(Placement::default()),
        "placement has 0 items",
    );

    let mesh = || Mesh::new(MeshId(0x0100_0001), [], [Polygon::new([0, 1, 2])]);
    refused(
        mesh(),
        |m| m.drawing_tree.push(0),
        "drawing tree is not exactly one tree",
    );
    refused(
        mesh(),
        |m| m.flags = MeshFlags::empty(),
        "polygon list has 1 items",
    );
    refused(
        mesh(),
        |m| m.degrade = Some(1),
        "level-of-detail id has 1 items",
    );
    refused(
        mesh(),
        |m| m.polygons[0].vertices = vec![0; 256],
        "corner list has 256 items",
    );
    refused(
        mesh(),
        |m| m.polygons[0].front_uvs = vec![0; 3],
        "front UV list has 3 items",
    );
}
