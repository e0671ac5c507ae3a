//! The flight recorder: an actor's latest calls, kept so that a scenario can play them again.

mod answers;
pub mod ops;
mod writer;

use interpreter::Scene;
use interpreter::snapshot::{Form, Hex};

pub(crate) use self::answers::Tap;
use self::ops::{Answers, Op, Restore, SetBody};
use crate::{Actor, Body, Events};

/// Two runs of calls, each from a snapshot. When the newer is full, the older is dropped whole.
#[derive(Clone, Debug)]
pub(crate) struct Recorder {
    calls: usize,
    older: Option<Chapter>,
    newer: Option<Chapter>,
}

#[derive(Clone, Debug)]
struct Chapter {
    start: Restore,
    calls: Vec<(Answers, Op)>,
}

impl Actor {
    /// Starts the flight recorder afresh. It keeps at least the latest `calls` calls and at most
    /// twice as many, with what the scene answered in each; a step is two calls. Recording never
    /// changes what the actor does, but it allocates.
    ///
    /// ```
    /// # use acmotion::*;
    /// # let mut actor = Actor::new(Library::new().body(None, None)?, Spawn::object());
    /// actor.start_recording(600); // 10 to 20 seconds, at 30 steps a second
    /// actor.apply(Input::LeaveWorld, &EmptyScene, &mut Events::new())?;
    /// let scenario = actor.recording().expect("it is recording");
    /// assert!(scenario.contains(r#"{"op":"input","id":"0x00000000","input":"leave_world"}"#));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start_recording(&mut self, calls: usize) {
        self.recorder = Some(Box::new(Recorder {
            calls,
            older: None,
            newer: None,
        }));
    }

    /// Stops the flight recorder, and forgets what it held.
    pub fn stop_recording(&mut self) {
        self.recorder = None;
    }

    /// What the flight recorder holds, as a scenario that `acmotion replay` plays to the actor's
    /// present state, bit for bit; `None` if it is off. It goes on recording.
    pub fn recording(&self) -> Option<String> {
        let recorder = self.recorder.as_ref()?;
        let chapters = || recorder.older.iter().chain(&recorder.newer);
        let start = chapters()
            .next()
            .map_or_else(|| Restore::of(self, None), |first| first.start.clone());
        Some(writer::scenario(
            self,
            start,
            chapters().flat_map(|chapter| &chapter.calls),
        ))
    }

    /// Makes a call with the recorder taken out, and then notes it as the op that `describe` gives.
    #[cold]
    #[inline(never)]
    pub(crate) fn record<T>(
        &mut self,
        scene: &dyn Scene,
        describe: impl FnOnce(&Self) -> Op,
        call: impl FnOnce(&mut Self, &dyn Scene) -> T,
    ) -> T {
        let Some(mut recorder) = self.recorder.take() else {
            return call(self, scene);
        };
        if let Some(full) = recorder
            .newer
            .take_if(|newer| newer.calls.len() >= recorder.calls)
        {
            recorder.older = Some(full);
        }
        let chapter = recorder.newer.get_or_insert_with(|| Chapter {
            start: Restore::of(self, self.contact().map(|_| scene.position())),
            calls: Vec::new(),
        });
        let tap = Tap::new(self.id(), scene);
        let result = call(self, &tap);
        chapter.calls.push((tap.into_answers(), describe(self)));
        self.recorder = Some(recorder);
        result
    }

    /// A body that its two ids would not bring back just as it is, such as one that lacks an
    /// animation, is recorded as a snapshot of the outcome.
    pub(crate) fn record_body(&mut self, body: Body, scene: &dyn Scene, events: &mut Events) {
        let (old, new) = (self.sequencer().rig(), &body.rig);
        let is_known_by_id = std::sync::Arc::ptr_eq(old, new) == (old.table_id() == new.table_id());
        let table = new
            .table_id()
            .filter(|_| is_known_by_id && new.missing().is_empty());
        let describe = |actor: &Self| match table {
            Some(table) => Op::SetBody(SetBody {
                id: Hex(actor.id().0),
                table: Form::of(&table),
                setup: actor.setup().map(|setup| Form::of(&setup.id)),
            }),
            None => Op::Restore(Restore::of(actor, None)),
        };
        self.record(scene, describe, |actor, scene| {
            actor.set_body(body, scene, events)
        });
    }
}
