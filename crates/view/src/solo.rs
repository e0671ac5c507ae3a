//! Playing one motion of a table, a frame at a time.

use acmotion::dat::Storage;
use acmotion::{
    Dat, Events, Input, Library, Motion, MotionCommand, ObjectId, Position, Sequencer, Settings,
    Spawn, TableId, World,
};
use replay::{Moment, Observer, label};

use crate::{Error, Film, Recorder, Selection};

/// The most frames of one motion. The game's longest animations have under a thousand.
pub const MAX_SOLO_FRAMES: usize = 100_000;
/// How far into a frame each step lands, so that rounding never leaves it short.
const OVERSHOOT: f64 = 1e-3;
const ACTOR: ObjectId = ObjectId(1);

/// One motion of a table: a lap of a substate's cycle; or, for an action, a stance or a substate
/// that holds still, what plays on the way there.
#[derive(Clone, Copy, Debug)]
pub struct Solo {
    /// The table.
    pub table: TableId,
    /// The stance to play it in, if not the table's default.
    pub style: Option<MotionCommand>,
    /// The motion.
    pub command: MotionCommand,
    /// Its speed; negative plays it backwards.
    pub speed: f32,
}

impl Solo {
    /// Plays it, with one step for each frame.
    pub fn film(self, dat: &Dat<impl Storage>, settings: Settings) -> Result<Film, Error> {
        let mut stage = Stage::new(dat, settings, self.table)?;
        if let Some(style) = self.style {
            stage.start(style.into())?;
            stage.settle(None)?;
        }
        stage.start(Motion::new(self.command).with_speed(self.speed))?;

        let cycle = stage
            .sequencer()
            .nodes()
            .next_back()
            .filter(|cycle| cycle.rate != 0.0);
        let mut recorder = Recorder::new(Selection::default());
        if let Some(cycle) = cycle.filter(|_| self.command == stage.sequencer().substate()) {
            stage.settle(None)?;
            stage.begin(&mut recorder)?;
            for _ in cycle.low..=cycle.high {
                stage.next_frame(Some(&mut recorder))?;
            }
        } else {
            stage.begin(&mut recorder)?;
            stage.settle(Some(&mut recorder))?;
        }
        let mut film = recorder.into_film()?;
        film.actors[0].name = label::command(self.command, settings.numbering());
        Ok(film)
    }
}

struct Stage {
    world: World,
    events: Events,
    frames: usize,
}

impl Stage {
    fn new(dat: &Dat<impl Storage>, settings: Settings, table: TableId) -> Result<Self, Error> {
        let mut library = Library::with_settings(settings);
        let body = library.load(dat, Some(table), None)?;
        let (mut world, mut events) = (World::new(library), Events::new());
        // What is no creature plays whatever the table has, even Falling on the ground (I15).
        let mut spawn = Spawn::creature();
        (spawn.id, spawn.creature) = (ACTOR, false);
        let spawned = world.spawn(body, spawn, Position::default(), &mut events);
        spawned.map_err(|error| Error::Refused(error.to_string()))?;
        events.set_explaining(true);
        Ok(Self {
            world,
            events,
            frames: 0,
        })
    }

    fn sequencer(&self) -> &Sequencer {
        self.world.actor(ACTOR).expect("it was spawned").sequencer()
    }

    fn start(&mut self, motion: Motion) -> Result<(), Error> {
        self.events.clear();
        let started = self
            .world
            .apply(ACTOR, Input::StartInterpreted(motion), &mut self.events);
        started.map_err(|error| {
            let name = label::command(motion.command, self.world.library().settings().numbering());
            let why = self.events.explanations().last();
            let why = why.map_or_else(|| error.to_string(), |why| why.reason.clone());
            let hint = match motion.command {
                MotionCommand::WALK_BACKWARDS => "; it is WalkForward with a negative --speed",
                MotionCommand::TURN_LEFT => "; it is TurnRight with a negative --speed",
                MotionCommand::SIDE_STEP_LEFT => "; it is SideStepRight with a negative --speed",
                _ => "",
            };
            Error::Refused(format!("{name} does not play: {why}{hint}"))
        })
    }

    /// Puts the actor at the origin, and takes the first sample.
    fn begin(&mut self, recorder: &mut Recorder) -> Result<(), Error> {
        let placed = self.world.place(ACTOR, Position::default());
        placed.map_err(|error| Error::Refused(error.to_string()))?;
        self.events.clear();
        self.show(Some(recorder))
    }

    /// Plays until only the cycle is left, or a link that never ends is reached.
    fn settle(&mut self, mut recorder: Option<&mut Recorder>) -> Result<(), Error> {
        while self.sequencer().nodes().len() > 1 && self.next_frame(recorder.as_deref_mut())? {}
        Ok(())
    }

    /// Plays to the start of the next frame, and says whether there is one.
    fn next_frame(&mut self, recorder: Option<&mut Recorder>) -> Result<bool, Error> {
        let (node, into) = (
            self.sequencer().nodes().next(),
            self.sequencer().frame().fract(),
        );
        let Some(rate) = node
            .map(|node| f64::from(node.rate))
            .filter(|&rate| rate != 0.0)
        else {
            return Ok(false);
        };
        self.frames += 1;
        if self.frames > MAX_SOLO_FRAMES {
            return Err(Error::Refused(format!(
                "the motion has not ended after {MAX_SOLO_FRAMES} frames"
            )));
        }
        let left = if rate < 0.0 { into } else { 1.0 - into };
        let stepped = self
            .world
            .step(((left + OVERSHOOT) / rate.abs()) as f32, &mut self.events);
        stepped.map_err(|error| Error::Refused(error.to_string()))?;
        self.show(recorder)?;
        Ok(true)
    }

    fn show(&mut self, recorder: Option<&mut Recorder>) -> Result<(), Error> {
        if let Some(recorder) = recorder {
            recorder.draw(self.world.now(), &mut self.world);
            recorder.step(&Moment::new(self.world.now(), &self.world, &self.events))?;
        }
        self.events.clear();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use acmotion::dat::DatWriter;
    use acmotion::records::{AnimationBuilder, Clip, TableBuilder};
    use acmotion::{AnimationId, MotionCommand as M};

    use super::*;

    #[test]
    fn a_motion_of_too_many_frames_is_refused() -> Result<(), Box<dyn std::error::Error>> {
        let (table, id) = (TableId(0x0900_0001), AnimationId(0x0300_0001));
        let animation = AnimationBuilder::new(id, 0, MAX_SOLO_FRAMES + 1).build();
        let idle = TableBuilder::new(table, M::NON_COMBAT)
            .style(M::NON_COMBAT, M::READY)
            .cycle(M::NON_COMBAT, M::READY, Clip::whole(id, 30.0));
        let mut bytes = Vec::new();
        let mut dat = DatWriter::new(Cursor::new(&mut bytes))?;
        dat.add(id.0, &animation.to_bytes()?)?;
        dat.add(table.0, &idle.build().to_bytes()?)?;
        dat.finish()?;

        let solo = Solo {
            table,
            style: None,
            command: M::READY,
            speed: 1.0,
        };
        let refusal = solo.film(&Dat::new(bytes)?, Settings::default()).err();
        assert_eq!(
            refusal.ok_or("it was filmed")?.to_string(),
            "the motion has not ended after 100000 frames"
        );
        Ok(())
    }
}
