use motion_table::{MotionCommand as M, *};

#[test]
fn links_that_leave_one_substate_share_a_group() {
    let clip = |id| Clip::whole(AnimationId(id), 30.0);
    let table = TableBuilder::new(TableId(0x0900_0001), M::MAGIC)
        .link(M::MAGIC, M::READY, M::WAVE, clip(0x0300_0002))
        .link(M::MAGIC, M::NONE, M::DEAD, clip(0))
        .modifier(M::MAGIC, M::TURN_RIGHT, clip(0x0300_0003))
        .build();
    let table = TableBuilder::from(table)
        .link(
            M::MAGIC,
            M::READY,
            M::NOD,
            Entry::new([clip(0x0300_0001), clip(0x0300_0002)]),
        )
        .build();
    let keys = |group: &LinkGroup| {
        (
            group.key,
            group.entries.iter().map(|entry| M(entry.key)).collect(),
        )
    };
    assert_eq!(
        table.links.iter().map(keys).collect::<Vec<_>>(),
        [
            (0x0049_0003, vec![M::WAVE, M::NOD]),
            (0x0049_0000, vec![M::DEAD])
        ]
    );
    assert_eq!(
        table.animations(),
        [0x0300_0001, 0x0300_0002, 0x0300_0003].map(AnimationId)
    );
}

#[test]
fn poses_are_frame_major() {
    let at = |frame, part| Transform::from(Vec3::new(frame as f32, part as f32, 0.0));
    let animation = AnimationBuilder::new(AnimationId(0x0300_0001), 2, 3)
        .pose(at)
        .build();
    assert_eq!(animation.part_frames[1], at(0, 1));
    assert_eq!(animation.pose(2).unwrap(), [at(2, 0), at(2, 1)]);
    assert_eq!(animation.pose(3), None);

    let bare = animation.without_part_frames();
    assert_eq!(
        (bare.frame_count(), bare.pose(2), bare.pose(3)),
        (3, Some(&[][..]), None)
    );
}

#[test]
fn a_setup_answers_for_what_it_does_not_store() {
    let mut setup = SetupBuilder::new(SetupId(0x0200_0001), [MeshId(0x0100_0001); 3])
        .placement(0, |_| Vec3::ZERO)
        .placement(101, |_| Vec3::ONE)
        .parent(1, 0)
        .build();
    setup.parents[2] = 3;
    assert_eq!(
        [0, 1, 2, 3].map(|part| setup.parent(part)),
        [None, Some(0), None, None]
    );
    assert_eq!(setup.scale(1), Vec3::ONE);
    assert_eq!(
        [101, 52].map(|key| setup.placement(key).unwrap().key),
        [101, 0]
    );
}
