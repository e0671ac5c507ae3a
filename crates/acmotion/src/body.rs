//! What an actor is made from.

use std::sync::Arc;

use interpreter::Size;
use motion_table::Setup;
use sequencer::{Playhead, Pose, Rig, Sampling};

/// A prepared motion table and a model, either of which may be absent. It comes from
/// [`Library::body`](crate::Library::body), and clones share it.
#[derive(Clone, Debug)]
pub struct Body {
    pub(crate) rig: Arc<Rig>,
    pub(crate) setup: Option<Arc<Setup>>,
}

impl Body {
    /// The prepared table.
    pub fn rig(&self) -> &Arc<Rig> {
        &self.rig
    }

    /// The model.
    pub fn setup(&self) -> Option<&Setup> {
        self.setup.as_deref()
    }

    pub(crate) fn size(&self) -> Size {
        self.setup().map_or_else(Size::default, |setup| Size {
            radius: setup.radius,
            height: setup.height,
        })
    }
}

/// P28, P30: the frame that is playing, or else the setup's placement, or else no parts at all.
#[inline]
pub(crate) fn pose<'a>(
    rig: &'a Rig,
    setup: Option<&'a Setup>,
    playhead: &Playhead,
    sampling: Sampling,
    placement: u32,
    scale: f32,
) -> Pose<'a> {
    let placed = || {
        Pose::still(
            setup
                .and_then(|setup| setup.placement(placement))
                .map_or(&[], |found| &found.parts),
        )
    };
    let pose = playhead.pose(rig, sampling).unwrap_or_else(placed);
    pose.scaled(scale, setup.map_or(&[], |setup| &setup.scales))
}
