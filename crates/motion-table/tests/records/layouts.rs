use motion_table::{MotionCommand as M, *};

use crate::{bytes, examples};

#[test]
fn the_example_table_reads_as_described() {
    let id = |n: u32| AnimationId(0x0300_0000 + n);
    let run = Entry::from(Clip::whole(id(2), 30.0)).with_velocity([0.0, 4.0, 0.0]);
    let expected = TableBuilder::new(TableId(0x0900_0001), M::NON_COMBAT)
        .style(M::NON_COMBAT, M::READY)
        .cycle(M::NON_COMBAT, M::READY, Clip::whole(id(1), 30.0))
        .cycle(M::NON_COMBAT, M::RUN_FORWARD, run)
        .modifier(
            M::NONE,
            M::TURN_RIGHT,
            Entry::new([]).with_omega([0.0, 0.0, -1.5]),
        )
        .link(
            M::NON_COMBAT,
            M::READY,
            M::WAVE,
            Clip::new(id(3), 2, 9, -30.0),
        )
        .build();
    let [stored, _] = examples();
    assert_eq!(MotionTable::from_bytes(&stored).unwrap(), expected);
    assert_eq!(expected.to_bytes().unwrap(), stored);
}

#[test]
fn the_example_animation_reads_as_described() {
    let mesh = PackedMeshId::new(MeshId(0x0100_1234)).unwrap();
    let expected = AnimationBuilder::new(AnimationId(0x0300_0001), 1, 1)
        .root_motion(|_| Vec3::new(0.0, 0.25, 0.0))
        .pose(|_, _| Vec3::new(0.0, 0.0, 1.0))
        .hook(
            0,
            Hook::new(HookPayload::ReplaceObject { part: 0, mesh }).forwards(),
        )
        .hook(0, HookPayload::SoundTable { sound: 0x37 })
        .build();
    let [_, stored] = examples();
    assert_eq!(Animation::from_bytes(&stored).unwrap(), expected);
    assert_eq!(expected.to_bytes().unwrap(), stored);
}

/// An animation with no parts and one frame, which holds one hook.
fn with_hook(hook: &[u8]) -> Vec<u8> {
    [&bytes("01000003 00000000 00000000 01000000 01000000"), hook].concat()
}

#[test]
fn every_hook_type_has_its_stated_size() {
    let sizes = [
        0, 4, 4, 28, 0, 4, 4, 16, 12, 16, 12, 16, 8, 40, 4, 4, 4, 0, 4, 8, 12, 16, 12, 8, 12, 4, 40,
    ];
    for (code, size) in (0u32..).zip(sizes) {
        let mut hook = [code.to_le_bytes(), 7i32.to_le_bytes()].concat();
        hook.extend((0..size).rev());
        let stored = with_hook(&hook);
        let animation = Animation::from_bytes(&stored).unwrap();
        let hook = animation.hooks[0][0];
        assert_eq!((hook.kind().code(), hook.direction), (code, 7));
        assert_eq!(animation.to_bytes().unwrap(), stored, "{}", hook.kind());
    }
}

#[test]
fn packed_ids_keep_their_form() {
    for (payload, id) in [
        ("09 ff7f 00", 0x0100_7FFF),
        ("09 0080 3412 000000", 0x0100_1234),
        ("09 00c0 3412 000000", 0x0100_1234),
        ("09 ffbf ffff 000000", 0x40FF_FFFF),
    ] {
        let stored = with_hook(&bytes(&format!("05000000 00000000 {payload}")));
        let animation = Animation::from_bytes(&stored).unwrap();
        let HookPayload::ReplaceObject { part, mesh } = animation.hooks[0][0].payload else {
            panic!("{animation:?}");
        };
        assert_eq!((part, mesh.id()), (9, MeshId(id)));
        assert_eq!(animation.to_bytes().unwrap(), stored);
    }
    let packed = |id| PackedMeshId::new(MeshId(id)).map(|packed| packed.id().0);
    for id in [0x0100_0000, 0x0100_7FFF, 0x0100_8000, 0x40FF_FFFF] {
        assert_eq!(packed(id), Some(id));
    }
    assert_eq!([0x00FF_FFFF, 0x4100_0000].map(packed), [None, None]);
}

#[test]
fn unknown_bits_and_junk_floats_survive_but_padding_does_not() {
    let table = |padding| {
        bytes(&format!(
            "01000009 3d000080 00000000 01000000
             03003d00 00 fd f1 {padding}  0100807f cdcdcdcd 00000080  # signalling NaN, junk, -0
             00000000 00000000"
        ))
    };
    let read = MotionTable::from_bytes(&table("cd")).unwrap();
    assert_eq!(
        (read.cycles[0].flags.bits(), read.cycles[0].unknown_presence),
        (0xFD, 0xF0)
    );
    assert_eq!(read.to_bytes().unwrap(), table("00"));
}
