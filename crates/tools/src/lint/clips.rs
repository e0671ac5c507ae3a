//! Lints on a table's clips, held against their animations.

use std::collections::{HashMap, HashSet};

use acmotion::{HookKind, Numbering};
use motion_table::{Animation, Clip, Entry, MotionTable};

use super::{Lint, Notes, Severity};
use crate::List;
use crate::file::Outline;
use crate::slot::{played, slots};

/// A fault in a clip that many entries share is reported at the first of them.
pub(super) fn check(
    table: &MotionTable,
    numbering: Numbering,
    animations: &HashMap<u32, Option<Outline>>,
    notes: &mut Notes,
) {
    let (mut missing, mut clamped, mut silent) = (HashSet::new(), HashSet::new(), HashSet::new());
    for (slot, entry) in slots(table, numbering) {
        match (slot.list, entry.clips.is_empty()) {
            (List::Cycle, true) => {
                let message = "it has no clips, which blocks the retail client's queue of requests";
                notes.add(
                    Severity::Warning,
                    Lint::EmptyCycle,
                    slot.named(numbering),
                    message,
                );
            }
            (List::Modifier, false) => {
                let message = "the retail client never plays a modifier's clips (S17)";
                notes.add(
                    Severity::Note,
                    Lint::ModifierClips,
                    slot.named(numbering),
                    message,
                );
            }
            _ => {}
        }
        for (index, clip) in entry.clips.iter().enumerate() {
            let id = clip.animation;
            let mut report = |severity, lint, message: String| {
                let place = format!("{}, clip {}", slot.named(numbering), index + 1);
                notes.add(severity, lint, place, message);
            };
            // P12: only the last clip of a cycle loops.
            let loops = slot.list == List::Cycle && index + 1 == entry.clips.len();
            if clip.rate == 0.0 && !loops {
                let message =
                    "its rate is 0, so it never ends, and what is queued behind it waits (P22)";
                report(Severity::Warning, Lint::NeverFinishes, message.into());
            }
            let animation = match animations.get(&id.0) {
                Some(Some(outline)) => &outline.animation,
                None if missing.insert(id) => {
                    let message =
                        format!("animation {id} is not in the file, so the clip is skipped (P8)");
                    report(Severity::Error, Lint::MissingAnimation, message);
                    continue;
                }
                _ => continue,
            };
            if let Some((severity, message)) = clamping(clip, animation)
                && clamped.insert((id, clip.low, clip.high))
            {
                report(severity, Lint::ClampedRange, message);
            }
            if let Some(frame) = unplayed_end(clip, entry, animation)
                && silent.insert((id, frame, clip.rate > 0.0))
            {
                for kind in hooks_on(frame, clip, animation) {
                    let message = format!(
                        "the {kind} hook on frame {frame} of {id} does not fire, as the clip ends on that frame (P22)"
                    );
                    report(Severity::Warning, Lint::SilentHook, message);
                }
            }
        }
    }
}

fn clamping(clip: &Clip, animation: &Animation) -> Option<(Severity, String)> {
    let frames = animation.frame_count();
    let (low, high) = played(clip, frames);
    let low_stands = usize::try_from(clip.low) == Ok(low);
    if low_stands && (clip.high < 0 || clip.high as usize == high) {
        return None;
    }
    // The game's own ranges run past the end (files.md 3). Any other clamp leaves a single frame.
    let overshoots = low_stands && clip.high >= clip.low;
    let severity = if overshoots {
        Severity::Note
    } else {
        Severity::Warning
    };
    let Clip {
        animation: id,
        low: from,
        high: to,
        ..
    } = clip;
    Some((
        severity,
        format!("frames {from}..{to} of {id}, which has {frames}, play as {low}..{high} (P4)"),
    ))
}

/// The frame that a moving clip ends on and never leaves, if it has hooks and no other clip of the
/// entry leaves it.
fn unplayed_end(clip: &Clip, entry: &Entry, animation: &Animation) -> Option<usize> {
    let range = |clip| played(clip, animation.frame_count());
    let (low, high) = range(clip);
    let frame = if clip.rate > 0.0 { high } else { low };
    let leaves = |other| {
        let (low, high) = range(other);
        let left = if clip.rate > 0.0 {
            low..high
        } else {
            low + 1..high + 1
        };
        other.animation == clip.animation && other.rate * clip.rate > 0.0 && left.contains(&frame)
    };
    let matters = clip.rate != 0.0 && !animation.hooks[frame].is_empty();
    (matters && !entry.clips.iter().any(leaves)).then_some(frame)
}

/// The kinds of hook on a frame that are meant for the clip's direction.
fn hooks_on(frame: usize, clip: &Clip, animation: &Animation) -> Vec<HookKind> {
    let direction = if clip.rate > 0.0 { 1 } else { -1 };
    let meant = animation.hooks[frame]
        .iter()
        .filter(|hook| [0, direction].contains(&hook.direction));
    let mut kinds: Vec<_> = meant.map(|hook| hook.kind()).collect();
    kinds.sort_unstable();
    kinds.dedup();
    kinds
}
