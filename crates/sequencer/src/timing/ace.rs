//! The figures that the ACE server works out from a table, which are not quite what plays.

use motion_table::{HookKind, MotionCommand};

use super::{MAX_HOOKS, Route, TimingError};
use crate::Rig;
use crate::rig::{Clip, Entry, Table};

/// A motion as the ACE server measures it, for a server that must keep ACE's game timing. It comes
/// from [`Rig::ace_timing`]. What a client plays is a [`Timing`](super::Timing).
///
/// A length is the sum, over an entry's clips, of (high − low) / |rate|, divided by the speed. So it
/// is NaN or infinite where a rate or the speed is 0.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct AceTiming {
    /// The seconds of the link to the motion; 0 if the table has none.
    #[doc(alias = "GetAnimationLength")]
    pub animation_length: f32,
    /// The seconds of the motion's cycle; 0 if the table has none.
    #[doc(alias = "GetCycleLength")]
    pub cycle_length: f32,
    /// Where each attack hook lies, as a fraction of all the frames of the link's animations,
    /// whatever the clips' ranges and rates.
    #[doc(alias = "GetAttackFrames")]
    pub attack_frames: Vec<f32>,
}

impl Rig {
    /// Measures the route's one link, and its motion's cycle, as ACE does. Nothing is played, so a
    /// route that the table would refuse gives zeros. A missing animation counts for nothing.
    pub fn ace_timing(&self, route: Route, speed: f32) -> Result<AceTiming, TimingError> {
        let table = self.table.as_ref().ok_or(TimingError::NoTable)?;
        if !speed.is_finite() {
            return Err(TimingError::InvalidSpeed(speed));
        }
        let link = direct_link(table, route);
        let length = |entry: Option<&Entry>| {
            entry.map_or(0.0, |entry| self.ace_length(table, entry) / speed)
        };
        let clips = link.map_or(0..0, |link| link.clips.clone());
        Ok(AceTiming {
            animation_length: length(link),
            cycle_length: length(table.cycle(route.style, route.motion)),
            attack_frames: attack_frames(&self.clips[clips.start as usize..clips.end as usize])?,
        })
    }

    fn ace_length(&self, table: &Table, entry: &Entry) -> f32 {
        entry.clips.clone().fold(0.0, |sum, at| {
            let clip = &self.clips[at as usize];
            let (low, high) = table.stored_bounds[at as usize];
            let frames = clip.frames.len() as i32;
            let high = if high == -1 { frames } else { high.min(frames) };
            sum + (i64::from(high) - i64::from(low)) as f32 / clip.rate.abs()
        })
    }
}

/// The link from the route's substate, or else from anywhere. It never goes by way of the default.
fn direct_link(table: &Table, route: Route) -> Option<&Entry> {
    let from = match route.from {
        MotionCommand::NONE => table.default_of(route.style).unwrap_or(route.from),
        from => from,
    };
    let link = |from| table.link(route.style, from, route.motion);
    link(from).or_else(|| link(MotionCommand::NONE))
}

fn attack_frames(clips: &[Clip]) -> Result<Vec<f32>, TimingError> {
    let total: u64 = clips.iter().map(|clip| clip.frames.len() as u64).sum();
    let frames = clips.iter().flat_map(|clip| clip.frames.iter());
    let attacks = frames.zip(0_u64..).flat_map(|(frame, index)| {
        let (_, hooks) = frame.effects();
        let attacks = hooks.iter().filter(|hook| hook.kind() == HookKind::Attack);
        attacks.map(move |_| index as f32 / total as f32)
    });
    let fractions: Vec<_> = attacks.take(MAX_HOOKS + 1).collect();
    if fractions.len() > MAX_HOOKS {
        return Err(TimingError::TooLong);
    }
    Ok(fractions)
}
