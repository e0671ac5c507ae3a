//! A made-up file with the real one's counts (`docs/spec/files.md`, 7).

use std::error::Error;
use std::fs::{self, File};
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use acmotion::dat::DatWriter;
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
const SETUPS: u32 = 6000;
const RECORDS: u32 = 80_000;
const ENTRIES: usize = 62_000;
/// No source counts the human table's entries or animations. It has 366 cycles and 318 link
/// groups, so these are generous guesses.
const HUMAN_ENTRIES: usize = 2405;
const HUMAN_ANIMATIONS: u32 = 400;
const OTHER_ANIMATIONS: u32 = 40;
/// Textures and the like, which bring the file to 0.9 GB.
const FILLER_BYTES: usize = 11_400;

/// The file, which is written on first use.
pub(crate) fn path() -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("real-size.dat");
    if !path.exists() {
        let unfinished = path.with_extension("part");
        write(&unfinished).expect("writing the real-size file");
        fs::rename(unfinished, &path).expect("naming the real-size file");
    }
    path
}

fn write(path: &Path) -> Result<(), Box<dyn Error>> {
    let mut dat = DatWriter::new(BufWriter::new(File::create(path)?))?;
    // The records that matter lie scattered among the rest, as years of patches leave them.
    for n in 0..RECORDS {
        match (n / 20, n % 20) {
            (index, 0) if index < TABLES => dat.add(HUMAN.0 + index, &table(index).to_bytes()?)?,
            (index, 1) if index % 2 == 0 => {
                dat.add(animation_id(index / 2).0, &animation(index / 2).to_bytes()?)?
            }
            (_, 2 | 3) if n / 10 < SETUPS => {
                dat.add(0x0200_0000 + n, &setup(0x0200_0000 + n).to_bytes()?)?
            }
            _ => dat.add(0x0600_0000 + n, &[n as u8; FILLER_BYTES])?,
        }
    }
    dat.finish()?;
    Ok(())
}

fn setup(id: u32) -> Setup {
    let setup = SetupBuilder::new(SetupId(id), [MeshId(0x0100_0001); PARTS]);
    setup.placement(0, |_| Vec3::ZERO).build()
}

fn animation_id(index: u32) -> AnimationId {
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
