//! A server, a keyboard and a screen, which note all that the client does.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use acmotion::wire::{Message, Report, ServerMessage};
use acmotion::*;

use super::game::Take;
use crate::{Client, Platform};

pub(super) const HERTZ: usize = 144;

#[derive(Default)]
pub(super) struct Io {
    messages: VecDeque<Vec<u8>>,
    pub(super) keys: VecDeque<Input>,
    /// Each object's parts in this frame, in metres from the camera's landblock.
    pub(super) screen: BTreeMap<ObjectId, Vec<(MeshId, Vec3)>>,
    pub(super) camera: Option<LandblockId>,
    pub(super) sent: Vec<Vec<u8>>,
    pub(super) events: Vec<(ObjectId, Event)>,
}

impl Platform for Io {
    fn receive(&mut self) -> Option<Vec<u8>> {
        self.messages.pop_front()
    }

    fn send(&mut self, message: Vec<u8>) {
        self.sent.push(message);
    }

    fn key(&mut self) -> Option<Input> {
        self.keys.pop_front()
    }

    fn react(&mut self, id: ObjectId, event: Event) {
        self.events.push((id, event));
    }

    fn draw(&mut self, camera: LandblockId, id: ObjectId, part: FigurePart) {
        let [.., x, y, z, _] = *part.matrix;
        self.camera = Some(camera);
        self.screen
            .entry(id)
            .or_default()
            .push((part.mesh, Vec3::new(x, y, z)));
    }

    fn log(&mut self, error: &dyn std::error::Error) {
        panic!("nothing in this session should fail: {error}");
    }
}

pub(super) struct Rig {
    client: Client<Vec<u8>>,
    pub(super) io: Io,
    pub(super) player: ObjectId,
    /// The server has one counter for every kind of sequence number.
    sequence: u16,
    pub(super) teleports: u16,
    /// The player's reports since they were last taken.
    pub(super) reports: Vec<Report>,
}

impl Rig {
    pub(super) fn new(client: Client<Vec<u8>>) -> Self {
        Self {
            client,
            io: Io::default(),
            player: ObjectId(0),
            sequence: 0,
            teleports: 0,
            reports: Vec::new(),
        }
    }

    pub(super) fn next(&mut self) -> u16 {
        self.sequence += 1;
        self.sequence
    }

    pub(super) fn send(&mut self, id: ObjectId, update: Update) {
        self.io
            .messages
            .push_back(ServerMessage::new(id, update).encode().unwrap());
    }

    pub(super) fn create(&mut self, id: ObjectId, description: Description) {
        self.send(id, Update::Create(description.into()));
    }

    pub(super) fn order(&mut self, id: ObjectId, movement: impl Into<Movement>) {
        let (sequence, movement) = (self.next(), movement.into());
        let (instance, control, autonomous) = (0, sequence, false);
        self.send(
            id,
            Update::Motion(MotionUpdate {
                instance,
                sequence,
                control,
                autonomous,
                movement,
            }),
        );
    }

    pub(super) fn place_player(&mut self, position: Position) {
        let update = PositionUpdate {
            sequence: self.next(),
            teleport: self.teleports,
            position,
            contact: true,
            ..PositionUpdate::default()
        };
        self.send(self.player, Update::Position(update));
    }

    /// Plays a frame. The server echoes each position that it is told of, as a real one does.
    pub(super) fn frame(&mut self) {
        self.io.screen.clear();
        let known = self.io.sent.len();
        self.client.frame(1.0 / HERTZ as f64, &mut self.io);
        for at in known..self.io.sent.len() {
            if let Some(Message::Client(message)) =
                Message::decode(&self.io.sent[at], Numbering::Final).unwrap()
            {
                if let Report::Position(report) = &message.report {
                    self.place_player(report.position);
                }
                self.reports.push(message.report);
            }
        }
    }

    /// Plays so many frames, and gives what `look` sees in each.
    pub(super) fn film<T>(&mut self, frames: usize, look: impl Fn(&Self) -> T) -> Vec<T> {
        (0..frames)
            .map(|_| {
                self.frame();
                look(self)
            })
            .collect()
    }

    /// Plays until something has happened, leaving the loader's thread time to work.
    #[track_caller]
    pub(super) fn until(&mut self, has_happened: impl Fn(&Self) -> bool) {
        for frame in 0..20 * HERTZ as u64 {
            self.frame();
            if has_happened(self) {
                return;
            }
            std::thread::sleep(Duration::from_micros(10 * frame));
        }
        panic!("it never happened");
    }

    pub(super) fn shows(&self, id: ObjectId) -> bool {
        self.io.screen.contains_key(&id)
    }

    #[track_caller]
    pub(super) fn part(&self, id: ObjectId, part: usize) -> Vec3 {
        self.io.screen[&id][part].1
    }

    pub(super) fn take_of(&self, id: ObjectId) -> Take {
        Take::ALL[(self.part(id, 2).z - self.part(id, 0).z).round() as usize - 1]
    }

    pub(super) fn heard(&self, id: ObjectId, is_it: impl Fn(Event) -> bool) -> bool {
        (self.io.events.iter()).any(|&(owner, event)| owner == id && is_it(event))
    }

    /// The forward and turn commands of each state that has been sent since the reports were taken.
    pub(super) fn take_states(&mut self) -> Vec<(MotionCommand, MotionCommand)> {
        let commands = |report| match report {
            Report::MoveToState(sent) => Some((sent.state.motion.forward, sent.state.motion.turn)),
            _ => None,
        };
        self.reports.drain(..).filter_map(commands).collect()
    }
}
