//! A host's own collision, in place of the terrain sweep (B41).

use std::sync::Arc;

use interpreter::{ObjectId, Position};
use physics::{Halt, Report, Request, Shape, Sweep, Terrain};

use super::Map;
use crate::World;

/// What bodies meet, for a host that has buildings, dungeons or solid objects (B41). Velocity,
/// gravity, friction, bounces and the leash stay the world's. A closure like [`sweep`](Self::sweep) is one.
///
/// It may read the world, in which the moving object is still where it was. Objects are then
/// stepped one at a time, so it finds each other one either before its step or after it.
///
/// ```
/// use acmotion::physics::{Request, Sweep};
/// use acmotion::{ObjectId, Vec3, World};
///
/// let mut world = World::default();
/// // The ground, and a wall along x = 10.
/// world.set_collision(|world: &World, _: ObjectId, request: &Request| {
///     let mut report = world.ground().sweep(request)?;
///     if report.position.origin.x > 10.0 {
///         report.position.origin.x = 10.0;
///         (report.hit_normal, report.hit_world) = (Some(Vec3::new(-1.0, 0.0, 0.0)), true);
///     }
///     Ok(report)
/// });
/// ```
pub trait Collision: Send + Sync {
    /// Takes the body of the object `id` from `request.from` as near to `request.to` as it can go.
    fn sweep(&self, world: &World, id: ObjectId, request: &Request) -> Result<Report, Halt>;

    /// Puts it at or near `request.to` (B40). By default it is put on the world's
    /// [`ground`](World::ground), or left in the air above that.
    fn place(&self, world: &World, _id: ObjectId, request: &Request) -> Result<Report, Halt> {
        world.ground().place(request)
    }
}

impl<F> Collision for F
where
    F: Fn(&World, ObjectId, &Request) -> Result<Report, Halt> + Send + Sync,
{
    fn sweep(&self, world: &World, id: ObjectId, request: &Request) -> Result<Report, Halt> {
        self(world, id, request)
    }
}

/// All that one object's body can meet.
pub(in crate::world) struct Obstacles<'a> {
    pub(in crate::world) map: &'a Map,
    pub(in crate::world) host: Option<(&'a dyn Collision, &'a World, ObjectId)>,
}

impl Sweep for Obstacles<'_> {
    fn sweep(&self, request: &Request) -> Result<Report, Halt> {
        match self.host {
            Some((collision, world, id)) => collision.sweep(world, id, request),
            None => Terrain(self.map).sweep(request),
        }
    }

    fn place(&self, request: &Request) -> Result<Report, Halt> {
        match self.host {
            Some((collision, world, id)) => collision.place(world, id, request),
            None => Terrain(self.map).place(request),
        }
    }

    /// A host's collision knows every floor (D11).
    fn is_raised(&self, position: &Position, shape: &Shape) -> bool {
        self.host.is_none() && Terrain(self.map).is_raised(position, shape)
    }
}

impl World {
    /// Has bodies meet a host's own collision.
    pub fn set_collision(&mut self, collision: impl Collision + 'static) {
        self.map.collision = Some(Arc::new(collision));
        self.note_new_ground(false);
    }

    /// The sweep over the world's own ground: its landblocks, a host's heights, or level ground. A
    /// [`Collision`] can build on it.
    pub fn ground(&self) -> impl Sweep {
        Terrain(&self.map)
    }

    pub(in crate::world) fn obstacles(&self, id: ObjectId) -> Obstacles<'_> {
        let collision = self.map.collision.as_deref();
        Obstacles {
            map: &self.map,
            host: collision.map(|collision| (collision, self, id)),
        }
    }
}
