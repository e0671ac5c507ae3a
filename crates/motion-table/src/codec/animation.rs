//! The layout of an animation and of its hooks (files.md 4).

use super::reader::FRAME_SIZE;
use super::{Reader, Result, Writer};
use crate::error::Fault;
use crate::{Animation, AnimationFlags, AnimationId, Hook, HookKind, HookPayload};

pub(super) const SMALLEST_HOOK: usize = 8;

/// The size of a pose of `parts` parts with no hooks.
pub(super) fn smallest_pose(parts: usize) -> usize {
    parts.saturating_mul(FRAME_SIZE).saturating_add(4)
}

pub(super) fn read(reader: &mut Reader) -> Result<Animation> {
    read_keeping(reader, true)
}

pub(super) fn read_without_parts(reader: &mut Reader) -> Result<Animation> {
    read_keeping(reader, false)
}

fn read_keeping(reader: &mut Reader, keep_parts: bool) -> Result<Animation> {
    let flags = AnimationFlags::from_bits_retain(reader.value("flags")?);
    let parts = reader.count("part count")?;
    let frames = reader.count("frame count")?;
    let root_frames = reader
        .frames("root frame list", root_count(flags, frames))?
        .collect();

    let kept = if keep_parts { parts } else { 0 };
    reader.room("frame list", frames, smallest_pose(parts))?;
    let mut part_frames = Vec::with_capacity(frames * kept);
    let hooks = reader.items("frame list", frames, smallest_pose(parts), |reader| {
        let pose = reader.frames("pose", parts)?;
        if keep_parts {
            part_frames.extend(pose);
        }
        read_hooks(reader)
    })?;
    Ok(Animation {
        id: AnimationId(reader.id()),
        flags,
        part_count: kept as u32,
        root_frames,
        part_frames,
        hooks,
    })
}

pub(super) fn read_hooks(reader: &mut Reader) -> Result<Vec<Hook>> {
    reader.list("hook list", SMALLEST_HOOK, read_hook)
}

pub(super) fn read_hook(reader: &mut Reader) -> Result<Hook> {
    let start = reader.offset();
    let (code, direction) = reader.value::<(u32, i32)>("hook")?;
    let kind = HookKind::from_code(code)
        .ok_or_else(|| reader.error(Some(start), Fault::UnknownHook(code)))?;
    let payload = HookPayload::read(kind, reader)?;
    reader.align()?;
    Ok(Hook { direction, payload })
}

pub(super) fn write(writer: &mut Writer, animation: &Animation) -> Result<()> {
    let (parts, frames) = (animation.part_count as usize, animation.frame_count());
    writer.value(&(animation.flags.bits(), animation.part_count));
    writer.count::<u32>("frame list", frames)?;
    writer.values(
        "root frame list",
        &animation.root_frames,
        root_count(animation.flags, frames),
    )?;
    writer.check_length(
        "part frame list",
        animation.part_frames.len(),
        parts.saturating_mul(frames),
    )?;
    for (frame, hooks) in animation.hooks.iter().enumerate() {
        writer.values(
            "pose",
            &animation.part_frames[frame * parts..][..parts],
            parts,
        )?;
        write_hooks(writer, hooks)?;
    }
    Ok(())
}

pub(super) fn write_hooks(writer: &mut Writer, hooks: &[Hook]) -> Result<()> {
    writer.list("hook list", hooks, write_hook)
}

pub(super) fn write_hook(writer: &mut Writer, hook: &Hook) -> Result<()> {
    writer.value(&(hook.kind().code(), hook.direction));
    hook.payload.write(writer);
    writer.align();
    Ok(())
}

fn root_count(flags: AnimationFlags, frames: usize) -> usize {
    if flags.contains(AnimationFlags::ROOT_FRAMES) {
        frames
    } else {
        0
    }
}
