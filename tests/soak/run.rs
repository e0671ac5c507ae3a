//! A client of the busy server, and what must stay true of it however long it runs.

use acmotion::{Dat, Event, Events, Library, MotionCommand as M, Receipt, SetupId, TableId, World};

use super::server::Server;

pub(crate) const TICKS_PER_SECOND: u32 = 30;

/// How often each thing has happened.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) messages: u64,
    pub(crate) waves: u64,
    pub(crate) moves: u64,
    pub(crate) jumps: u64,
    pub(crate) deletions: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Soak {
    server: Server,
    pub(crate) world: World,
    events: Events,
    pub(crate) tally: Tally,
}

impl Soak {
    pub(crate) fn new(creatures: usize) -> Self {
        let dat = Dat::new(include_bytes!("../../dat-fixtures/portal.dat")).unwrap();
        let (table, setup) = (TableId(0x0900_0001), SetupId(0x0200_0001));
        let mut library = Library::new();
        library.load(&dat, Some(table), Some(setup)).unwrap();
        Self {
            server: Server::new(creatures),
            world: World::new(library),
            events: Events::new(),
            tally: Tally::default(),
        }
    }

    /// Plays `seconds` of the server's messages, none of which may be dropped or meet a limit.
    pub(crate) fn play(&mut self, seconds: u32) {
        for _ in 0..seconds * TICKS_PER_SECOND {
            let messages = self.server.tick();
            self.take(messages, 1);
        }
    }

    fn take(&mut self, messages: Vec<Vec<u8>>, ticks: u32) {
        for message in messages {
            let receipt = self.world.receive_bytes(&message, &mut self.events);
            assert_eq!(receipt, Ok(Some(Receipt::Applied)), "{message:02X?}");
            self.tally.messages += 1;
        }
        for _ in 0..ticks {
            let seconds = 1.0 / TICKS_PER_SECOND as f32;
            self.world.step(seconds, &mut self.events).unwrap();
        }
        for (id, event) in self.events.drain() {
            match event {
                Event::Done { command, success } if success && command == M::WAVE => {
                    self.tally.waves += 1;
                }
                Event::MoveEnded { .. } => self.tally.moves += 1,
                Event::SetVelocity { velocity, .. } if velocity.z > 0.0 => self.tally.jumps += 1,
                Event::Deleted => self.tally.deletions += 1,
                Event::Hazard(hazard) => panic!("{id:?} met {hazard:?}"),
                _ => {}
            }
        }
    }

    /// The furthest that any rotation's length is from 1.
    pub(crate) fn rotation_error(&self) -> f64 {
        let errors = self.world.iter().map(|(_, position)| {
            assert!(position.is_finite());
            let parts = <[f32; 4]>::from(position.rotation).map(f64::from);
            (parts.iter().map(|part| part * part).sum::<f64>().sqrt() - 1.0).abs()
        });
        errors.fold(0.0, f64::max)
    }

    /// Rotations are unit, and nothing sticks: in a copy of the world, everyone who is told to stop
    /// comes to rest, and then waves when told to.
    pub(crate) fn check(&self) {
        assert!(self.rotation_error() < 1e-5, "{}", self.rotation_error());
        let mut copy = self.clone();
        copy.halt(false);
        let waves = copy.tally.waves;
        copy.halt(true);
        assert_eq!(copy.tally.waves - waves, copy.world.len() as u64);
    }

    fn halt(&mut self, waving: bool) {
        let messages = self.server.halt(waving);
        self.take(messages, 30 * TICKS_PER_SECOND);
        for (actor, _) in self.world.iter() {
            let playing = actor.sequencer();
            let at_rest = (playing.style(), playing.substate()) == (M::NON_COMBAT, M::READY)
                && (playing.nodes().len(), playing.modifiers().len()) == (1, 0)
                && playing.pending().is_empty()
                && actor.actions().is_empty()
                && actor.contact() == Some(acmotion::Contact::Ground)
                && actor.move_status().is_none()
                && actor.watching().is_none()
                && !actor.is_gliding();
            assert!(at_rest, "{}", actor.status());
        }
    }
}
