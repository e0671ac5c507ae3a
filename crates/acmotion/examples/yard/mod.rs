//! What the two physics examples share: a host's physics, and a character to try it on.

use acmotion::records::{AnimationBuilder, Clip, Entry, TableBuilder};
use acmotion::{
    Abilities, AnimationId, Body, Contact, Event, Input, Library, LoadError, MotionCommand as M,
    Position, Spawn, TableId, Vec3, skills,
};

/// Nothing gets north of this.
const WALL: f32 = 3.0;
const GRAVITY: Vec3 = Vec3::new(0.0, 0.0, -9.8);
const JUMP_SKILL: u32 = 200;

pub(crate) const FRAMES: u32 = 240;
pub(crate) const FRAME_TIME: f64 = 1.0 / 60.0;

/// The host's physics for one object: a floor at height 0, a wall, and gravity.
#[derive(Debug, Default)]
pub(crate) struct Physics {
    /// In world axes. Walking needs none: it comes as root motion.
    velocity: Vec3,
}

impl Physics {
    /// Takes up a velocity that the object at `position` asks for.
    pub(crate) fn hear(&mut self, event: Event, position: Position) {
        match event {
            Event::Launch { velocity } => self.velocity = position.rotation * velocity,
            Event::SetVelocity { velocity, .. } => self.velocity = velocity,
            _ => {}
        }
    }

    /// Adds the object's flight to where its motion took it, and collides the result.
    pub(crate) fn collide(&mut self, origin: &mut Vec3, seconds: f32) -> Contact {
        *origin += (self.velocity + GRAVITY * (seconds / 2.0)) * seconds;
        self.velocity += GRAVITY * seconds;
        if origin.y > WALL {
            (origin.y, self.velocity.y) = (WALL, 0.0);
        }
        if origin.z > 0.0 {
            return Contact::Air;
        }
        (origin.z, self.velocity) = (0.0, Vec3::ZERO);
        Contact::Ground
    }
}

/// A player who walks at 2 m/s. A real host has `Library::load` read this from the game's file.
pub(crate) fn player(library: &mut Library) -> Result<(Body, Spawn), LoadError> {
    let (table, clip) = (
        TableId(0x0900_0001),
        Clip::whole(AnimationId(0x0300_0001), 30.0),
    );
    library.add(AnimationBuilder::new(clip.animation, 1, 30).build())?;
    library.add(
        TableBuilder::new(table, M::NON_COMBAT)
            .style(M::NON_COMBAT, M::READY)
            .cycle(M::NON_COMBAT, M::READY, clip)
            .cycle(M::NON_COMBAT, M::FALLING, clip)
            .cycle(
                M::NON_COMBAT,
                M::WALK_FORWARD,
                Entry::new([clip]).with_velocity([0.0, 2.0, 0.0]),
            )
            .build(),
    )?;
    let mut spawn = Spawn::player();
    spawn.abilities = Abilities::from_skills(0, JUMP_SKILL, 0.0);
    Ok((library.body(Some(table), None)?, spawn))
}

/// The player walks towards the wall, and jumps on the way.
pub(crate) fn key(frame: u32) -> Option<Input> {
    match frame {
        0 => Some(Input::Press(M::WALK_FORWARD.into())),
        30 => Some(Input::Jump(1.0)),
        _ => None,
    }
}

/// Prints the path, with what played along it, and checks it.
pub(crate) fn review(path: &[(Vec3, M)]) {
    for (origin, playing) in path.iter().step_by(15) {
        println!("y {:.2}  z {:.2}  {playing}", origin.y, origin.z);
    }
    let top = path.iter().map(|(origin, _)| origin.z).fold(0.0, f32::max);
    assert!((top - skills::jump_height(JUMP_SKILL, 0.0, 1.0)).abs() < 0.01);
    assert!(
        path.iter()
            .all(|&(origin, playing)| origin.z == 0.0 || playing == M::FALLING)
    );
    assert_eq!(
        path.last(),
        Some(&(Vec3::new(0.0, WALL, 0.0), M::WALK_FORWARD))
    );
}
