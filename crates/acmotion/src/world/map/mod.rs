//! What bodies meet: the game's terrain, a host's heights, or a host's own collision.

mod collision;

use std::fmt;
use std::sync::Arc;

use interpreter::Relief;
use physics::{Ground, Heights, Under};

pub use self::collision::Collision;
pub(super) use self::collision::Obstacles;
use crate::World;

#[derive(Clone, Default)]
pub(super) struct Map {
    /// A host's own, which takes the place of the landblocks.
    heights: Option<Arc<dyn Ground + Send + Sync>>,
    collision: Option<Arc<dyn Collision>>,
}

impl Map {
    /// Whether all ground is level (D10).
    #[inline]
    pub(super) fn is_bare(&self) -> bool {
        self.heights.is_none() && self.collision.is_none()
    }

    pub(super) fn has_collision(&self) -> bool {
        self.collision.is_some()
    }

    /// What a body walks on where the ground is not level.
    pub(super) fn relief(&self) -> Relief {
        if self.has_collision() {
            Relief::Full
        } else {
            Relief::Terrain
        }
    }
}

impl Ground for Map {
    #[inline(always)]
    fn under(&self, cell: u32, x: f32, y: f32) -> Under {
        match &self.heights {
            Some(heights) => heights.under(cell, x, y),
            None => Under::Nothing,
        }
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Map")
            .field("heights", &self.heights.is_some())
            .field("collision", &self.has_collision())
            .finish_non_exhaustive()
    }
}

impl World {
    /// Has objects walk on a host's own ground, in place of any landblocks. `height` is given the
    /// metres east and north of the map's south-west corner, which in cell 0 are a position's own
    /// x and y. Indoors, and where the height is not finite, the ground is level.
    ///
    /// ```
    #[doc = include_str!("../../doctest_library.txt")]
    /// let body = library.body(Some(table), None)?;
    /// let (mut world, mut events, id) = (World::new(library), Events::new(), ObjectId(7));
    /// world.set_heights(|_east, north| 3.0 + north / 4.0);
    /// world.spawn(body, Spawn::creature().with_id(id), Position::default(), &mut events)?;
    /// assert_eq!(world.position(id).map(|at| at.origin.z), Some(3.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_heights(&mut self, height: impl Fn(f64, f64) -> f64 + Send + Sync + 'static) {
        self.map.heights = Some(Arc::new(Heights(height)));
        self.doubt_all_ground();
    }

    fn doubt_all_ground(&mut self) {
        if self.settings.flat_ground {
            self.objects
                .iter_mut()
                .for_each(super::Object::doubt_ground);
        }
    }
}
