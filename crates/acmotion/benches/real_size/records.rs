//! Made-up records with the real file's counts (`docs/spec/files.md`, 7).

use acmotion::records::{
    Animation, AnimationBuilder, Clip, Entry, EntryFlags, MeshId, MotionTable, Setup, SetupBuilder,
    TableBuilder,
};
use acmotion::{
    AnimationId, HookPayload, MotionCommand as M, Numbering, Quat, SetupId, TableId, Transform,
    Vec3,
};

pub(crate) const PARTS: usize = 34;
pub(crate) const TABLES: u32 = 436;
pub(crate) const HUMAN: TableId = TableId(0x0900_0001);
const ANIMATIONS: u32 = 2000;
const ENTRIES: usize = 62_000;
/// No source counts the human table's entries or animations. It has 366 cycles and 318 link
/// groups, so these are generous guesses.
const HUMAN_ENTRIES: usize = 2405;
const HUMAN_ANIMATIONS: u32 = 400;
const OTHER_ANIMATIONS: u32 = 40;

pub(crate) fn setup(id: u32) -> Setup {
    let setup = SetupBuilder::new(SetupId(id), [MeshId(0x0100_0001); PARTS]);
    setup.placement(0, |_| Vec3::ZERO).build()
}

pub(crate) fn animation_id(index: u32) -> AnimationId {
    AnimationId(0x0300_0001 + index % ANIMATIONS)
}

/// From 15 to 45 frames that close at the seam, with a hook; one in five has root frames.
pub(crate) fn animation(index: u32) -> Animation {
    let frames = 15 + (index as usize * 7) % 31;
    let builder = AnimationBuilder::new(animation_id(index), PARTS, frames)
        .pose(|frame, part| {
            let swing = Quat::from_heading(360.0 * frame as f32 / frames as f32 + part as f32);
            let tilt = Quat::from_rotation_vector(Vec3::new(0.1 * part as f32, 0.3, 0.0));
            Transform::new(
                swing * Vec3::new(0.2, 0.0, 0.05 * part as f32),
                swing * tilt,
            )
        })
        .hook(frames / 2, HookPayload::DefaultScript);
    match index % 5 {
        0 => builder.root_motion(|_| Vec3::new(0.0, 0.1, 0.0)).build(),
        _ => builder.build(),
    }
}

/// The gaits and their links in each stance, and actions to make up the count.
pub(crate) fn table(index: u32) -> MotionTable {
    let (entries, animations) = match index {
        0 => (HUMAN_ENTRIES, HUMAN_ANIMATIONS),
        _ => (
            (ENTRIES - HUMAN_ENTRIES) / (TABLES as usize - 1),
            OTHER_ANIMATIONS,
        ),
    };
    let clip = |n: u32| Clip::whole(animation_id(index * 35 + n % animations), 30.0);
    let spin = [0.0, 0.0, -1.5];
    let mut table = TableBuilder::new(TableId(HUMAN.0 + index), M::NON_COMBAT).modifier(
        M::NONE,
        M::TURN_RIGHT,
        Entry::new([]).with_omega(spin),
    );
    let commands = || Numbering::Final.commands();
    let stances = std::iter::once(M::NON_COMBAT)
        .chain(commands().filter(|&c| c.is_style() && c.index() > M::NON_COMBAT.index()));
    let (mut count, mut next) = (1, 0..);
    for style in stances {
        table = table
            .style(style, M::READY)
            .cycle(style, M::READY, clip(1))
            .cycle(
                style,
                M::TURN_RIGHT,
                Entry::new([clip(2)])
                    .with_omega(spin)
                    .with_flags(EntryFlags::FROM_DEFAULT_ONLY),
            );
        for (gait, first) in [(M::WALK_FORWARD, 5), (M::RUN_FORWARD, 20)] {
            table = table
                .cycle(style, gait, clip(first))
                .link(style, M::READY, gait, clip(first + 5))
                .link(style, gait, M::READY, clip(first + 10));
        }
        count += 8;
        for (action, n) in commands()
            .filter(|c| c.is_action())
            .take(entries.saturating_sub(count))
            .zip(&mut next)
        {
            table = table.link(style, M::READY, action, clip(n));
            count += 1;
        }
        if count >= entries {
            break;
        }
    }
    table.build()
}
