//! One body, stepped as a world would step it, and grounds to put it on.

use motion_table::{LandblockBuilder, LandblockId, Position, Quat, RegionBuilder, Sphere, Vec3};
use physics::{
    Body, Footing, Ground, Halt, Land, Landblocks, Lookup, Shape, State, Strike, Sweep, Terrain,
};

pub(crate) const DT: f32 = 1.0 / 30.0;
pub(crate) const HOME: LandblockId = LandblockId::new(0xA9, 0xB3);
/// How far a human's origin is above its foot.
pub(crate) const SOLE: f32 = 0.005;
pub(crate) const HUMAN_SPHERE: Sphere = Sphere {
    centre: Vec3::new(0.0, 0.0, 0.475),
    radius: 0.48,
};

pub(crate) fn human() -> Shape {
    Shape::new(&[HUMAN_SPHERE; 2], 1.5, false, 1.0)
}

pub(crate) fn at(origin: impl Into<Vec3>) -> Position {
    Position {
        cell: 0xA9B3_0001,
        origin: origin.into(),
        rotation: Quat::IDENTITY,
    }
}

/// The landblock with these heights, in metres.
pub(crate) fn land(height: impl Fn(usize, usize) -> u8) -> Land {
    built(LandblockBuilder::new(HOME).heights(height))
}

pub(crate) fn built(landblock: LandblockBuilder) -> Land {
    let metres = RegionBuilder::new("Test").heights(f32::from);
    Land::new(&landblock.build(), &metres.build())
}

/// Level at 0.
pub(crate) fn plain() -> Land {
    land(|_, _| 0)
}

/// Level at 100 as far as x = 48, and then rising by this much in each 24.
pub(crate) fn slope(rise: i32) -> Land {
    land(|i, _| (100 + rise * (i as i32 - 2).clamp(0, 2)) as u8)
}

pub(crate) fn map(lands: &[Land]) -> Terrain<impl Ground> {
    Terrain(Landblocks(|id| {
        let found = lands.iter().find(|land| land.id() == id);
        found.map_or(Lookup::Missing, Lookup::Ready)
    }))
}

#[track_caller]
pub(crate) fn assert_near<const N: usize>(found: impl Into<[f32; N]>, expected: [f32; N], by: f32) {
    let found = found.into();
    let near = (0..N).all(|k| (found[k] - expected[k]).abs() <= by);
    assert!(near, "{found:?} is not within {by} of {expected:?}");
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rig {
    pub(crate) body: Body,
    pub(crate) position: Position,
    pub(crate) shape: Shape,
    pub(crate) state: State,
    pub(crate) gliding: bool,
}

impl Rig {
    /// A human with gravity, in the air.
    pub(crate) fn thrown(origin: [f32; 3], velocity: [f32; 3]) -> Self {
        let mut body = Body::NEW;
        body.set_velocity(velocity.into());
        Self {
            body,
            position: at(origin),
            shape: human(),
            state: State::GRAVITY,
            gliding: false,
        }
    }

    /// A human that is put down at `origin`.
    pub(crate) fn placed(origin: [f32; 3], sweep: &impl Sweep) -> Self {
        let mut rig = Self::thrown(origin, [0.0; 3]);
        rig.place(sweep).unwrap();
        rig
    }

    pub(crate) fn with(mut self, state: State) -> Self {
        self.state |= state;
        self
    }

    pub(crate) fn place(&mut self, sweep: &impl Sweep) -> Result<Option<Strike>, Halt> {
        let settling = (self.body).place(&mut self.position, &self.shape, self.state, sweep)?;
        Ok(self.body.finish(settling, self.state))
    }

    pub(crate) fn jump(&mut self, velocity: [f32; 3]) {
        self.body.set_footing(Footing::Touching, self.state);
        self.body.set_velocity(velocity.into());
    }

    pub(crate) fn step(&mut self, sweep: &impl Sweep) -> Result<Option<Strike>, Halt> {
        self.walk([0.0; 3], sweep)
    }

    /// A step with root motion in world axes, which counts only on walkable ground.
    pub(crate) fn walk(
        &mut self,
        root: [f32; 3],
        sweep: &impl Sweep,
    ) -> Result<Option<Strike>, Halt> {
        let mut moved = self.position;
        if self.on_ground() {
            moved.origin += root.into();
        }
        self.step_to(moved, DT, sweep)
    }

    pub(crate) fn step_to(
        &mut self,
        moved: Position,
        seconds: f32,
        sweep: &impl Sweep,
    ) -> Result<Option<Strike>, Halt> {
        let mut path = self.body.integrate(moved, self.state, seconds);
        path.gliding = self.gliding;
        let Self { body, position, .. } = self;
        let settling = body.travel(position, &path, &self.shape, self.state, sweep)?;
        let strike = body.finish(settling, self.state);
        self.state = strike.map_or(self.state, |strike| strike.state);
        Ok(strike)
    }

    /// Steps until `done`, and says how many steps that took.
    #[track_caller]
    pub(crate) fn steps_until(&mut self, sweep: &impl Sweep, done: fn(&Self) -> bool) -> usize {
        let found = (1..1000).find(|_| {
            let _ = self.step(sweep);
            done(self)
        });
        found.expect("it should happen within 1,000 steps")
    }

    pub(crate) fn on_ground(&self) -> bool {
        self.body.footing() == Footing::Ground
    }

    pub(crate) fn at_rest(&self) -> bool {
        self.body.is_at_rest(self.state)
    }

    pub(crate) fn origin(&self) -> Vec3 {
        self.position.origin
    }
}
