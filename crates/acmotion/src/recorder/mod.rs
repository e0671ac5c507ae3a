//! The flight recorder: an actor's latest calls, kept so that a scenario can play them again.

mod answers;
pub mod ops;
mod writer;

use interpreter::Scene;

pub(crate) use self::answers::Tap;
use self::ops::{Answers, Op, Restore};
use crate::{Actor, Call, Events, Reply};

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

    /// Makes a call with the recorder taken out, and then notes it.
    pub(crate) fn record(
        &mut self,
        mut recorder: Box<Recorder>,
        call: Call,
        scene: &dyn Scene,
        events: &mut Events,
    ) -> Reply {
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
        let (tap, op) = (Tap::new(self.id(), scene), Op::of(self, call));
        let reply = self.call(call, &tap, events);
        let op = op.unwrap_or_else(|| Op::Restore(Restore::of(self, None)));
        chapter.calls.push((tap.into_answers(), op));
        self.recorder = Some(recorder);
        reply
    }
}
