//! Writes what is played as a trace.

use std::collections::HashMap;
use std::fmt;
use std::io::{self, Write};

use acmotion::{Actor, Event, Hazard, MotionError, Numbering, ObjectId, Position, Receipt, Vec3};

use super::{Name, TraceEvent, TraceLine};
use crate::label::{self, rounded};
use crate::{Applied, Moment, Observer, Outcome};

/// The most events of one actor between two of its lines. A whole day of footsteps is fewer, and a
/// line with more might be too long to read back.
pub const MAX_EVENTS_PER_LINE: usize = 400_000;

/// The observer that writes a trace. Notes are no part of one, so they go to a function.
pub struct TraceWriter<'a> {
    out: &'a mut dyn Write,
    warn: &'a mut dyn FnMut(&str),
    timed: bool,
    unreported: HashMap<ObjectId, Vec<TraceEvent>>,
    hazards_seen: Vec<Hazard>,
    /// Each player's count of game actions.
    actions: HashMap<ObjectId, u32>,
}

impl<'a> TraceWriter<'a> {
    /// Writes lines to `out`, and gives notes to `warn`.
    pub fn new(out: &'a mut dyn Write, warn: &'a mut dyn FnMut(&str)) -> Self {
        Self {
            out,
            warn,
            timed: false,
            unreported: HashMap::new(),
            hazards_seen: Vec::new(),
            actions: HashMap::new(),
        }
    }

    /// Sets whether each line has its time, as a recording's does.
    #[must_use]
    pub fn timed(self, timed: bool) -> Self {
        Self { timed, ..self }
    }

    fn collect(&mut self, subject: Option<ObjectId>, now: &Moment) -> io::Result<()> {
        let numbering = now.world.library().settings().numbering();
        let jumped = |(_, event): &(_, Event)| matches!(event, Event::Jumped { .. });
        let is_jump = now.events.iter().any(jumped);
        for &(id, event) in now.events {
            match event {
                Event::Deleted => drop(self.unreported.remove(&id)),
                Event::Hazard(hazard) if !self.hazards_seen.contains(&hazard) => {
                    self.hazards_seen.push(hazard);
                    let who = label::object(id);
                    (self.warn)(&format!(
                        "actor {who}, first at {:.3} s: {hazard}",
                        now.time
                    ));
                }
                Event::Launch { .. } if !is_jump => {}
                // No line would ever report it.
                _ if subject != Some(id) && now.world.actor(id).is_none() => {}
                _ => self.keep(id, trace_event(event, numbering))?,
            }
        }
        for (id, message) in now
            .sent
            .iter()
            .filter(|(id, _)| now.world.actor(*id).is_some())
        {
            let bytes = message
                .encode(self.actions.entry(*id).or_default())
                .map_err(io::Error::other)?;
            self.keep(*id, Some(TraceEvent::Send(Name(hex::encode_upper(bytes)))))?;
        }
        Ok(())
    }

    fn keep(&mut self, id: ObjectId, event: Option<TraceEvent>) -> io::Result<()> {
        let events = self.unreported.entry(id).or_default();
        events.extend(event);
        if events.len() > MAX_EVENTS_PER_LINE {
            return Err(io::Error::other(format!(
                "actor {} has over {MAX_EVENTS_PER_LINE} events for one line; use shorter ticks",
                label::object(id)
            )));
        }
        Ok(())
    }

    fn write(
        &mut self,
        step: u64,
        id: ObjectId,
        result: Option<Name>,
        now: &Moment,
    ) -> io::Result<()> {
        let state = match now
            .world
            .actor(id)
            .zip(now.world.position_since_placing(id))
        {
            Some((actor, position)) => TraceLine {
                result,
                cell: Some(cell_of(actor, now)),
                holder: Some(now.world.holder(id).map(|holder| holder.0.into())),
                ..state_of(actor, position)
            },
            None => TraceLine {
                exists: Some(false),
                ..TraceLine::default()
            },
        };
        let line = TraceLine {
            step,
            id: id.0.into(),
            t: self.timed.then_some(now.time),
            events: Some(self.unreported.remove(&id).unwrap_or_default()),
            ..state
        };
        serde_json::to_writer(&mut *self.out, &line)?;
        writeln!(self.out)
    }
}

impl Observer for TraceWriter<'_> {
    fn input(&mut self, input: &Applied, now: &Moment) -> io::Result<()> {
        self.collect(Some(input.id), now)?;
        let result = match input.outcome {
            Outcome::Taken => None,
            Outcome::Returned(result) => Some(error_name(result.err())),
            Outcome::Dropped(_) => {
                self.keep(input.id, Some(TraceEvent::Packet(Name::of("dropped"))))?;
                None
            }
        };
        self.write(input.step, input.id, result, now)
    }

    fn step(&mut self, now: &Moment) -> io::Result<()> {
        self.collect(None, now)
    }

    fn checkpoint(&mut self, step: u64, now: &Moment) -> io::Result<()> {
        let mut ids: Vec<_> = now.world.iter().map(|(actor, _)| actor.id()).collect();
        ids.sort_unstable();
        ids.into_iter()
            .try_for_each(|id| self.write(step, id, None, now))
    }

    fn note(&mut self, _time: f64, text: &str) -> io::Result<()> {
        (self.warn)(text);
        Ok(())
    }
}

impl fmt::Debug for TraceWriter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TraceWriter").finish_non_exhaustive()
    }
}

fn error_name(error: Option<MotionError>) -> Name {
    Name::of(error.map_or("None", MotionError::name))
}

fn number(value: f32) -> f64 {
    rounded(value.into(), 5)
}

fn vector(value: Vec3) -> [f64; 3] {
    <[f32; 3]>::from(value).map(number)
}

fn trace_event(event: Event, numbering: Numbering) -> Option<TraceEvent> {
    Some(match event {
        Event::Hook {
            animation,
            frame,
            hook,
        } => TraceEvent::Hook(Name::of(animation), frame.into(), Name::of(hook.kind())),
        Event::Done { command, success } => {
            TraceEvent::Done(Name(label::command(command, numbering)), success)
        }
        Event::Packet(Receipt::Dropped(_)) => TraceEvent::Packet(Name::of("dropped")),
        Event::Packet(Receipt::Deferred) => TraceEvent::Packet(Name::of("deferred")),
        Event::Packet(Receipt::Echo) => TraceEvent::Packet(Name::of("echo")),
        Event::MoveEnded { error } => TraceEvent::MoveTo(error_name(error)),
        Event::Launch { velocity } => TraceEvent::Launch(vector(velocity)),
        Event::Refused { .. }
        | Event::ScriptHook { .. }
        | Event::Sound { .. }
        | Event::SetHeading { .. }
        | Event::Place { .. }
        | Event::SetVelocity { .. }
        | Event::Teleported
        | Event::Jumped { .. }
        | Event::SendState
        | Event::ServerControl
        | Event::PlayerControl
        | Event::WalkEnded { .. }
        | Event::Packet(Receipt::Applied | Receipt::Replace | Receipt::Remove)
        | Event::Hazard(_)
        | Event::NeedsRecord { .. }
        | Event::Struck { .. }
        | Event::PortalSpace { .. }
        | Event::Reset
        | Event::NoGround { .. }
        | Event::Created
        | Event::Deleted => return None,
    })
}

fn cell_of(actor: &Actor, now: &Moment) -> Option<Name> {
    let position = now
        .world
        .position(actor.id())
        .filter(|_| actor.is_in_cell())?;
    Some(Name(format!("0x{:08X}", position.cell)))
}

fn state_of(actor: &Actor, position: Position) -> TraceLine {
    let sequencer = actor.sequencer();
    let name = |command| {
        Name(label::command(
            command,
            sequencer.rig().settings().numbering(),
        ))
    };
    let modifiers = sequencer
        .modifiers()
        .map(|(command, speed)| (name(command), number(speed)));
    let queue = sequencer.nodes().map(|node| {
        let (low, high) = (node.low.into(), node.high.into());
        (Name::of(node.animation), low, high, number(node.rate))
    });
    // P12: the first node is the one playing, and the last is the one that loops.
    let last = queue.len() as i64 - 1;
    TraceLine {
        style: Some(name(sequencer.style())),
        substate: Some(name(sequencer.substate())),
        speed: Some(number(sequencer.speed())),
        modifiers: Some(modifiers.collect()),
        queue: Some(queue.collect()),
        cursor: Some(last.min(0)),
        first_cyclic: Some(last),
        frame: Some(sequencer.frame()),
        velocity: Some(vector(sequencer.velocity())),
        omega: Some(vector(sequencer.omega())),
        position: Some(vector(position.origin)),
        rotation: Some(<[f32; 4]>::from(position.rotation).map(|c| rounded(c.into(), 6))),
        ..TraceLine::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_event_after_the_last_that_fits_a_line_is_refused() {
        let (mut out, mut warn) = (io::sink(), |_: &str| {});
        let mut writer = TraceWriter::new(&mut out, &mut warn);
        let mut keep = |id| writer.keep(ObjectId(id), Some(TraceEvent::Launch([0.0; 3])));
        assert!((0..MAX_EVENTS_PER_LINE).all(|_| keep(1).is_ok()));
        assert!(keep(2).is_ok());
        let message = keep(1).unwrap_err().to_string();
        assert!(message.contains("use shorter ticks"), "{message}");
    }
}
