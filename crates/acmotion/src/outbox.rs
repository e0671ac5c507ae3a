//! What the client sends, and when (B42-B47).

use std::collections::VecDeque;

use interpreter::{Contact, Demands, MoveToState, Position};
use motion_table::Vec3;
use physics::Plane;
use sequencer::SMALL;
use wire::{AutonomousPosition, ClientMessage, ClientRequest, EncodeError, Jump, Report};

use crate::Actor;

/// The messages that wait for a host. A frame makes a few.
pub(crate) const MAX_WAITING: usize = 256;

/// The seconds after which any change of position is reported.
const REPORT_INTERVAL: f64 = 1.0;

/// The seconds by which a recorded client's timer can be ahead of the steps.
const REPORT_LEEWAY: f64 = 0.1;

/// A finished message for the server.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Outgoing {
    /// The player's keys, jump or position. It is a game action.
    Report(Report),
    /// A request that is no game action.
    Request(ClientRequest),
    /// The player has come out of portal space (B20). It is a game action.
    Arrival,
}

impl Outgoing {
    /// The player's keys and position as they are now. An outbox makes this and the next two by itself.
    pub fn state(player: &Actor, position: Position) -> Self {
        Self::Report(Report::MoveToState(player.outgoing(position.in_own_cell())))
    }

    /// A jump from this position, with the figures of its [`Jumped`](crate::Event::Jumped) event.
    pub fn jump(player: &Actor, position: Position, extent: f32, velocity: Vec3) -> Self {
        Self::Report(Report::Jump(Jump {
            extent,
            velocity,
            position: Some(position.in_own_cell()),
            sequences: player.sequences().echoed(),
        }))
    }

    /// The player's position alone.
    pub fn position(player: &Actor, position: Position) -> Self {
        Self::Report(Report::Position(AutonomousPosition {
            position: position.in_own_cell(),
            sequences: player.sequences().echoed(),
            contact: player.contact() == Some(Contact::Ground),
        }))
    }

    /// The whole message, opcode first. `actions` is the host's count of its game actions of every
    /// kind, which starts at 0. A game action adds one to it, and takes that as its number.
    pub fn encode(&self, actions: &mut u32) -> Result<Vec<u8>, EncodeError> {
        match self {
            Self::Report(report) => {
                let bytes = ClientMessage::new(actions.wrapping_add(1), report.clone()).encode()?;
                *actions = actions.wrapping_add(1);
                Ok(bytes)
            }
            Self::Request(request) => Ok(request.encode()),
            Self::Arrival => {
                *actions = actions.wrapping_add(1);
                Ok(wire::encode_arrival(*actions))
            }
        }
    }
}

/// The messages of one local player, made as the retail client makes them. A [`World`](crate::World)
/// has its own; this is for a host that holds [`Actor`]s.
///
/// ```
#[doc = include_str!("doctest_library.txt")]
/// let mut me = Actor::new(library.body(Some(table), None)?, Spawn::player());
/// let (mut outbox, mut events, mut actions) = (Outbox::new(), Events::new(), 0);
/// let position = Position { cell: 0xA9B4_0001, ..Position::default() };
///
/// let reply = me.call(Call::Apply(Input::Press(M::WAVE.into())), &EmptyScene, &mut events);
/// outbox.collect(&reply.demands, &me, position, Plane::level(0.0), 0.0);
/// outbox.end_frame(&me, position, Plane::level(0.0), 0.0);
/// for message in outbox.drain() {
///     message.encode(&mut actions)?;
/// }
/// assert_eq!(actions, 3); // a halt, the wave, and the first position
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Outbox {
    pub(crate) waiting: VecDeque<Outgoing>,
    pub(crate) last: LastReport,
}

/// What the server has last been told (B43).
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LastReport {
    /// Of a state or a position.
    pub(crate) time: f64,
    /// Of a position alone, as are the normal and the distance of its ground.
    pub(crate) position: Position,
    pub(crate) normal: Vec3,
    pub(crate) distance: f32,
}

impl Outbox {
    /// An empty outbox, whose clock starts at 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the messages that a call on the player asks for. Give it every call's demands once
    /// they have been met, with the player's position, the plane that it stands on and the time.
    pub fn collect(
        &mut self,
        demands: &Demands,
        player: &Actor,
        position: Position,
        ground: Plane,
        now: f64,
    ) {
        for state in &demands.states {
            self.send_state(state.clone(), now);
        }
        if let Some(leap) = demands.jump {
            self.push(Outgoing::jump(player, position, leap.extent, leap.velocity));
        }
        if demands.teleported {
            self.announce(player, position, now);
        }
        if demands.forced {
            self.send_position(player, position, ground, now);
        }
    }

    /// Sends the player's state, as the client does once it has been created and placed (K22).
    pub fn announce(&mut self, player: &Actor, position: Position, now: f64) {
        self.send_state(player.outgoing(position), now);
    }

    /// Reports the player's position if that is due: at once for another cell or another slope, and
    /// otherwise a second after the last message (B44).
    pub fn end_frame(&mut self, player: &Actor, position: Position, ground: Plane, now: f64) {
        let (last, here) = (self.last, position.in_own_cell());
        let differs = |a: &[f32], b: &[f32]| a.iter().zip(b).any(|(a, b)| (a - b).abs() > SMALL);
        let numbers = |at: Position| (<[f32; 3]>::from(at.origin), <[f32; 4]>::from(at.rotation));
        let has_changed = if now - last.time > REPORT_INTERVAL {
            let (new, old) = (numbers(here), numbers(last.position));
            differs(&new.0, &old.0) || differs(&new.1, &old.1)
        } else {
            differs(
                &<[f32; 3]>::from(ground.normal),
                &<[f32; 3]>::from(last.normal),
            ) || (ground.d - last.distance).abs() >= SMALL
        };
        if (has_changed || here.cell != last.position.cell) && !player.controls().is_logged_off() {
            self.send_position(player, position, ground, now);
        }
    }

    /// Takes the messages out, oldest first. Of those that are never taken, the newest 256 are kept.
    pub fn drain(&mut self) -> impl ExactSizeIterator<Item = Outgoing> {
        self.waiting.drain(..)
    }

    /// Goes on as if it had sent `report` itself. A position that was about to be due still goes out.
    pub(crate) fn count_as_sent(
        &mut self,
        report: &Report,
        player: &Actor,
        ground: Plane,
        now: f64,
    ) {
        // The ground has only moved with the player, which is no news of a slope.
        (self.last.normal, self.last.distance) = (ground.normal, ground.d);
        if let Report::MoveToState(_) = report {
            self.last.time = now;
        } else if let Report::Position(AutonomousPosition { position, .. }) = report {
            self.end_frame(player, *position, ground, now + REPORT_LEEWAY);
            (self.last.time, self.last.position) = (now, position.in_own_cell());
        }
    }

    pub(crate) fn push(&mut self, message: Outgoing) {
        if self.waiting.len() == MAX_WAITING {
            self.waiting.pop_front();
        }
        self.waiting.push_back(message);
    }

    fn send_state(&mut self, mut state: MoveToState, now: f64) {
        state.position = state.position.in_own_cell();
        self.last.time = now;
        self.push(Outgoing::Report(Report::MoveToState(state)));
    }

    /// One that is due in the air stays due, and goes out on landing.
    fn send_position(&mut self, player: &Actor, position: Position, ground: Plane, now: f64) {
        let is_valid = position.cell & 0xFFFF != 0 && position.is_finite();
        if player.contact() != Some(Contact::Ground) || !is_valid {
            return;
        }
        self.last = LastReport {
            time: now,
            position: position.in_own_cell(),
            normal: ground.normal,
            distance: ground.d,
        };
        self.push(Outgoing::position(player, position));
    }
}
