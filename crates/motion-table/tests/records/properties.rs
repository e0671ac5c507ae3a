use motion_table::*;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

fn floats<const N: usize, T: From<[f32; N]> + std::fmt::Debug>() -> impl Strategy<Value = T> {
    proptest::array::uniform(-1e6f32..1e6).prop_map(T::from)
}

fn hooks() -> impl Strategy<Value = Vec<Hook>> {
    let payload = prop_oneof![
        Just(HookPayload::NoOp),
        floats().prop_map(|omega| HookPayload::SetOmega { omega }),
        (any::<u8>(), 0x0100_0000..0x0101_0000u32).prop_map(|(part, id)| {
            HookPayload::ReplaceObject {
                part,
                mesh: PackedMeshId::new(MeshId(id)).unwrap(),
            }
        }),
    ];
    vec(
        (-2..3, payload).prop_map(|(direction, payload)| Hook { direction, payload }),
        0..3,
    )
}

fn entries() -> impl Strategy<Value = Vec<Entry>> {
    let clip = (any::<(u32, i32, i32)>(), -60f32..60.0)
        .prop_map(|((id, low, high), rate)| Clip::new(AnimationId(id), low, high, rate));
    let vector = || option::of(floats());
    let entry = (any::<(u32, u8, u8)>(), vec(clip, 0..3), vector(), vector()).prop_map(
        |((key, flags, presence), clips, velocity, omega)| Entry {
            key,
            clips,
            flags: EntryFlags::from_bits_retain(flags),
            velocity,
            omega,
            unknown_presence: presence & !3,
        },
    );
    vec(entry, 0..3)
}

prop_compose! {
    fn table()(
        styles in vec(any::<[u32; 2]>(), 0..3),
        cycles in entries(),
        modifiers in entries(),
        links in vec((any::<u32>(), entries()), 0..3),
    ) -> MotionTable {
        MotionTable {
            id: TableId(0x0900_0001),
            default_style: MotionCommand::MAGIC,
            style_defaults: styles.iter().map(|pair| pair.map(MotionCommand).into()).collect(),
            cycles,
            modifiers,
            links: links.into_iter().map(|(key, entries)| LinkGroup { key, entries }).collect(),
        }
    }
}

prop_compose! {
    fn animation()(
        parts in 0..3usize,
        flags in any::<u32>(),
        frames in vec((vec(floats::<7, Transform>(), 3), hooks()), 0..4),
    ) -> Animation {
        let flags = AnimationFlags::from_bits_retain(flags);
        let mut builder = AnimationBuilder::new(AnimationId(0x0300_0001), parts, frames.len())
            .pose(|frame, part| frames[frame].0[part]);
        if flags.contains(AnimationFlags::ROOT_FRAMES) {
            builder = builder.root_motion(|frame| frames[frame].0[2]);
        }
        let hooks = frames.into_iter().map(|(_, hooks)| hooks).collect();
        Animation { flags, hooks, ..builder.build() }
    }
}

prop_compose! {
    fn setup()(
        parts in vec(floats::<7, Transform>(), 0..3),
        (parents, scales, lists) in (any::<bool>(), any::<bool>(), 0..3usize),
        (offset, [height, radius]) in (floats::<7, Transform>(), floats::<2, [f32; 2]>()),
        (hooks, script) in (hooks(), option::of(1u32..)),
    ) -> Setup {
        let mut builder = SetupBuilder::new(SetupId(0x0200_0001), (0..parts.len() as u32).map(MeshId))
            .placement(101, |part| parts[part])
            .size(height, radius)
            .default_animation(AnimationId(0x0300_0001))
            .default_table(TableId(0x0900_0001));
        for (part, place) in parts.iter().enumerate() {
            builder = if parents { builder.parent(part, 0) } else { builder };
            builder = if scales { builder.scale(part, place.origin) } else { builder };
        }
        let mut setup = builder.build();
        setup.placements[0].hooks = hooks;
        Setup {
            holding_locations: vec![PartLocation { key: 1, part: -1, offset }; lists],
            cylinders: vec![Cylinder { base: offset.origin, radius, height }; lists],
            spheres: vec![Sphere { centre: offset.origin, radius }; 2 - lists],
            lights: vec![Light { offset, ..Light::default() }; lists],
            default_script: script,
            ..setup
        }
    }
}

prop_compose! {
    fn mesh()(
        vertices in vec((floats::<3, Vec3>(), vec(floats(), 0..3)), 0..4),
        polygons in vec(vec(any::<u16>(), 0..5), 0..4),
    ) -> Mesh {
        let vertex = |(position, uvs)| Vertex { uvs, ..Vertex::new(position, Vec3::ONE) };
        let polygons = polygons.into_iter().map(Polygon::new);
        Mesh::new(MeshId(0x0100_0001), vertices.into_iter().map(vertex), polygons)
    }
}

fn record() -> impl Strategy<Value = Record> {
    prop_oneof![
        table().prop_map_into(),
        animation().prop_map_into(),
        setup().prop_map_into(),
        mesh().prop_map_into(),
        Just(Record::from_bytes(&crate::meshes::full_mesh()).unwrap()),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn reading_after_writing_is_the_identity(record in record()) {
        prop_assert_eq!(Record::from_bytes(&record.to_bytes()?)?, record);
    }

    #[test]
    fn skipping_part_frames_equals_dropping_them(animation in animation()) {
        let skipped = Animation::from_bytes_without_part_frames(&animation.to_bytes()?)?;
        prop_assert_eq!(&skipped, &animation.without_part_frames());
        prop_assert_eq!(Animation::from_bytes(&skipped.to_bytes()?)?, skipped);
    }

    #[test]
    fn truncation_at_every_byte_is_an_error_within_the_record(record in record()) {
        let bytes = record.to_bytes()?;
        for length in 0..bytes.len() {
            let error = Record::from_bytes(&bytes[..length]).unwrap_err();
            prop_assert!(error.offset().is_some_and(|offset| offset <= length), "{}", error);
        }
    }

    #[test]
    fn a_damaged_record_is_refused_or_written_back(record in record(), damage in vec(any::<(Index, u8)>(), 20)) {
        let original = record.to_bytes()?;
        for (place, value) in damage {
            let mut bytes = original.clone();
            *place.get_mut(&mut bytes) = value;
            let Ok(read) = Record::from_bytes(&bytes) else { continue };
            let written = read.to_bytes()?;
            prop_assert_eq!(written.len(), bytes.len());
            // Only padding may differ: zeroing it changes nothing that was read.
            prop_assert!(written.iter().zip(&bytes).all(|(new, old)| new == old || *new == 0));
            prop_assert_eq!(format!("{:?}", Record::from_bytes(&written)?), format!("{read:?}"));
        }
    }
}
