//! What bodies meet: the game's terrain, a host's heights, or a host's own collision.

mod atlas;
mod collision;
mod loading;

use std::fmt;
use std::sync::Arc;

use interpreter::Relief;
use motion_table::LandblockId;
use physics::{Ground, Heights, Landblocks, Lookup, Under};

use self::atlas::Atlas;
pub use self::collision::Collision;
pub(super) use self::collision::Obstacles;
pub(super) use self::loading::read_landblock;
use crate::World;

#[derive(Clone, Default)]
pub(super) struct Map {
    /// There is one once the host has offered a map.
    atlas: Option<Atlas>,
    /// Why a file's map could not be used.
    fault: Option<loading::Fault>,
    /// A host's own, which takes the place of the landblocks.
    heights: Option<Arc<dyn Ground + Send + Sync>>,
    collision: Option<Arc<dyn Collision>>,
}

impl Map {
    /// Whether all ground is level (D10).
    #[inline]
    pub(super) fn is_bare(&self) -> bool {
        !self.has_ground() && !self.has_collision()
    }

    #[inline]
    fn has_ground(&self) -> bool {
        self.atlas.is_some() || self.heights.is_some()
    }

    pub(super) fn has_collision(&self) -> bool {
        self.collision.is_some()
    }

    /// The ground of a cell, if that is a landblock which is at hand.
    #[inline(always)]
    pub(super) fn land(&self, cell: u32) -> Option<impl Ground> {
        let atlas = self.atlas.as_ref().filter(|_| self.heights.is_none())?;
        let land = atlas.loaded(LandblockId::of_cell(cell))?;
        Some(Landblocks(move |_| Lookup::Ready(land)))
    }

    /// The ground whose change has the player's position sent (B44). A host's heights have no
    /// triangles, and their slope may differ in every step, so they count as one plane.
    pub(super) fn reported_plane(&self, player: &super::Object) -> physics::Plane {
        match self.heights {
            Some(_) => physics::Plane::level(0.0),
            None => player.contact_plane(),
        }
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
        match (&self.heights, &self.atlas) {
            (Some(heights), _) => heights.under(cell, x, y),
            (None, Some(atlas)) => Landblocks(
                #[inline(always)]
                |id| atlas.find(id),
            )
            .under(cell, x, y),
            (None, None) => Under::Nothing,
        }
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Map")
            .field(
                "landblocks",
                &self.atlas.as_ref().map(|atlas| atlas.lands().count()),
            )
            .field("heights", &self.heights.is_some())
            .field("collision", &self.has_collision())
            .finish_non_exhaustive()
    }
}

impl World {
    /// Has objects walk on a host's own ground, in place of any landblocks. `height` is given the
    /// metres east and north of the map's south-west corner, which in cell 0 are a position's own
    /// x and y. Indoors, and where the height is not finite, the ground is level. Only a slope stops
    /// a walker, so spread a cliff over a metre or more: it climbs a sheer step of any height.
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
        let had_ground = self.map.has_ground();
        self.map.heights = Some(Arc::new(Heights(height)));
        self.note_new_ground(had_ground);
    }

    /// Has bodies seek the ground again. Where there was none before, those that have come from a
    /// snapshot know theirs, and are left to continue bit for bit.
    fn note_new_ground(&mut self, had_ground: bool) {
        if self.settings.flat_ground {
            let objects = self.objects.iter_mut();
            let in_doubt = objects.filter(|object| had_ground || object.has_known_no_ground());
            in_doubt.for_each(super::Object::doubt_ground);
            self.roster.list_all();
        }
    }
}
