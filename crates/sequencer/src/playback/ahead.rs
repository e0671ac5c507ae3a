//! Root motion between steps, for drawing (D8).

use motion_table::{Quat, Transform};

use super::{Queue, Signals};
use crate::{Observer, Rig};

/// How far past a frame's end to play, in frames, to be sure of leaving it.
const MARGIN: f64 = 0.01;

struct Unheard;

impl Signals for Unheard {
    fn signal(&mut self, _: &mut impl Observer) {}
}

impl Queue {
    /// Plays a copy for `seconds`, and adds the part of the next whole frame's motion that has
    /// been earned by then.
    pub(crate) fn travel_ahead(&self, rig: &Rig, seconds: f32) -> Transform {
        let mut copy = self.clone();
        let played = copy.advance(rig, seconds, &mut Unheard, &mut ());
        let rate = copy.nodes.first().map_or(0.0, |node| f64::from(node.rate));
        let fraction = copy.position.fract();
        let earned = if rate < 0.0 { 1.0 - fraction } else { fraction };
        let to_frame_end = ((1.0 - earned + MARGIN) / rate.abs()) as f32;
        if !to_frame_end.is_finite() {
            return played;
        }
        let frame = copy.advance(rig, to_frame_end, &mut Unheard, &mut ());
        played.then(part_of(frame, earned as f32))
    }
}

fn part_of(
    Transform {
        origin,
        rotation: q,
    }: Transform,
    share: f32,
) -> Transform {
    let towards = share.copysign(q.w);
    let blend = Quat::new(
        1.0 - share + q.w * towards,
        q.x * towards,
        q.y * towards,
        q.z * towards,
    );
    Transform::new(origin * share, blend.normalized().unwrap_or_default())
}
