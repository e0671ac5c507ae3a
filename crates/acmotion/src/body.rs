//! What an actor is made from.

use std::sync::Arc;

use interpreter::Size;
use motion_table::Setup;
use motion_table::lanes::{extent_or, posable};
use sequencer::{Playhead, Pose, Rig, Sampling};

/// A prepared motion table and a model, either of which may be absent. It comes from
/// [`Library::body`](crate::Library::body), and clones share it.
///
/// ```
#[doc = include_str!("doctest_library.txt")]
/// let body = library.body(Some(table), None)?;
/// assert!(body.routes().iter().any(|route| route.motion == M::WAVE));
///
/// let crowd = vec![Actor::new(body.clone(), Spawn::creature()); 100];
/// assert!(std::sync::Arc::ptr_eq(crowd[99].body().rig(), body.rig()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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

/// Replaces the numbers that would put a NaN into a pose, or into an actor's distance from another.
pub(crate) fn make_usable(setup: &mut Setup) {
    for placement in &mut setup.placements {
        for part in &mut placement.parts {
            *part = posable(*part);
        }
    }
    for location in &mut setup.holding_locations {
        location.offset = posable(location.offset);
    }
    for scale in &mut setup.scales {
        *scale = <[f32; 3]>::from(*scale).map(|by| extent_or(by, 1.0)).into();
    }
    setup.radius = extent_or(setup.radius, 0.0);
    setup.height = extent_or(setup.height, 0.0);
}

/// P28, P30: the frame that is playing, or else the setup's placement, or else no parts at all.
#[inline(always)]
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
