//! The client's messages (wire.md 6).

use interpreter::{ClientSequences, MoveToState, Position};
use motion_table::{Numbering, Vec3};

use crate::opcode::ActionType;
use crate::reader::Reader;
use crate::writer::{Writer, flags_where};
use crate::{DecodeError, EncodeError, raw_state};

const GAME_ACTION: u32 = 0xF7B1;
const LOGIN_COMPLETE: u32 = 0x00A1;

const CONTACT: u32 = 0x1;
const LONG_JUMP: u32 = 0x2;

/// The length of the Jump that ACE reads, which has no position and two words of its own.
const SHORT_JUMP_BYTES: usize = 44;

/// The game action number `sequence`, which says that the player has come out of portal space (B20).
#[doc(alias = "LoginComplete")]
pub fn encode_arrival(sequence: u32) -> Vec<u8> {
    [GAME_ACTION, sequence, LOGIN_COMPLETE]
        .map(u32::to_le_bytes)
        .concat()
}

/// What a client tells the server when the player jumps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(alias = "JumpPack")]
pub struct Jump {
    /// The jump's power, from 0 to 1.
    pub extent: f32,
    /// The launch velocity, in the player's own axes.
    pub velocity: Vec3,
    /// Where the player is. Retail always says; `None` is the shorter form of clients modelled on ACE.
    pub position: Option<Position>,
    /// The numbers last seen from the server.
    pub sequences: ClientSequences,
}

/// The report of its position that a client sends from time to time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AutonomousPosition {
    /// Where the player is.
    pub position: Position,
    /// The numbers last seen from the server.
    pub sequences: ClientSequences,
    /// Whether the player is on the ground.
    pub contact: bool,
}

/// What a client says about its player's motion.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Report {
    /// The keys changed.
    MoveToState(MoveToState),
    /// The player jumped.
    Jump(Jump),
    /// The player is here.
    Position(AutonomousPosition),
}

impl Report {
    /// Where the player was.
    pub fn position(&self) -> Option<Position> {
        match self {
            Self::MoveToState(report) => Some(report.position),
            Self::Jump(report) => report.position,
            Self::Position(report) => Some(report.position),
        }
    }

    /// Whether the player was on the ground, which a jump has just left.
    pub fn contact(&self) -> bool {
        match self {
            Self::MoveToState(report) => report.contact,
            Self::Jump(_) => false,
            Self::Position(report) => report.contact,
        }
    }

    /// The numbers that the client had last seen from the server.
    pub fn sequences(&self) -> ClientSequences {
        match self {
            Self::MoveToState(report) => report.sequences,
            Self::Jump(report) => report.sequences,
            Self::Position(report) => report.sequences,
        }
    }

    fn action_type(&self) -> ActionType {
        match self {
            Self::MoveToState(_) => ActionType::MoveToState,
            Self::Jump(_) => ActionType::Jump,
            Self::Position(_) => ActionType::AutonomousPosition,
        }
    }
}

/// A [`Report`] in the GameAction that carries it to the server.
///
/// ```
/// use interpreter::MoveToState;
/// use wire::{ClientMessage, Report};
///
/// let standing = Report::MoveToState(MoveToState::default());
/// let bytes = ClientMessage::new(10, standing).encode()?;
/// assert_eq!(bytes[..12], [0xB1, 0xF7, 0, 0, 10, 0, 0, 0, 0x1C, 0xF6, 0, 0]);
/// # Ok::<(), wire::EncodeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "GameAction")]
pub struct ClientMessage {
    /// The client's count of its game actions of every kind.
    pub sequence: u32,
    /// What the message says.
    pub report: Report,
    /// The raw state's flags that the sender set and retail would not.
    surplus_flags: u32,
    /// The two words that end a short Jump.
    jump_trailer: [u32; 2],
}

impl ClientMessage {
    /// The game action number `sequence`, carrying `report`.
    pub fn new(sequence: u32, report: Report) -> Self {
        Self {
            sequence,
            report,
            surplus_flags: 0,
            jump_trailer: [0; 2],
        }
    }

    pub(crate) fn decode(bytes: &[u8], numbering: Numbering) -> Result<Option<Self>, DecodeError> {
        let r = &mut Reader::new(bytes, "GameAction", numbering);
        if r.u32()? != GAME_ACTION {
            return Ok(None);
        }
        let sequence = r.u32()?;
        let Some(action_type) = ActionType::from_number(r.u32()?) else {
            return Ok(None);
        };
        r.message = action_type.name();
        let (mut surplus_flags, mut jump_trailer) = (0, [0; 2]);
        let report = match action_type {
            ActionType::MoveToState => {
                let (state, actions) = raw_state::read(r, &mut surplus_flags)?;
                let (position, sequences, ground) = read_standing(r)?;
                Report::MoveToState(MoveToState {
                    state,
                    actions,
                    position,
                    sequences,
                    contact: ground & CONTACT != 0,
                    long_jump: ground & LONG_JUMP != 0,
                })
            }
            ActionType::Jump => {
                let short = bytes.len() == SHORT_JUMP_BYTES;
                let jump = Jump {
                    extent: r.f32()?,
                    velocity: r.vec3()?,
                    position: (!short).then(|| r.position()).transpose()?,
                    sequences: read_sequences(r)?,
                };
                if short {
                    jump_trailer = [r.u32()?, r.u32()?];
                }
                Report::Jump(jump)
            }
            ActionType::AutonomousPosition => {
                let (position, sequences, ground) = read_standing(r)?;
                Report::Position(AutonomousPosition {
                    position,
                    sequences,
                    contact: ground != 0,
                })
            }
        };
        Ok(Some(Self {
            sequence,
            report,
            surplus_flags,
            jump_trailer,
        }))
    }

    /// The whole message, opcode first.
    pub fn encode(&self) -> Result<Vec<u8>, EncodeError> {
        let mut writer = Writer::default();
        let (w, report) = (&mut writer, &self.report);
        w.u32(GAME_ACTION);
        w.u32(self.sequence);
        w.u32(report.action_type() as u32);
        let mut long_jump = false;
        match report {
            Report::MoveToState(keys) => {
                raw_state::write(w, &keys.state, &keys.actions, self.surplus_flags)?;
                long_jump = keys.long_jump;
            }
            Report::Jump(jump) => {
                w.f32(jump.extent);
                w.vec3(jump.velocity);
            }
            Report::Position(_) => {}
        }
        if let Some(position) = report.position() {
            w.position(position);
        }
        let s = report.sequences();
        w.u16s([s.instance, s.control, s.teleport, s.force]);
        match report {
            Report::Jump(Jump { position: None, .. }) => {
                self.jump_trailer.into_iter().for_each(|word| w.u32(word));
            }
            Report::Jump(_) => {}
            Report::MoveToState(_) | Report::Position(_) => {
                w.u8(flags_where([(CONTACT, report.contact()), (LONG_JUMP, long_jump)]) as u8);
                w.align();
            }
        }
        Ok(writer.0)
    }

    pub(crate) fn name(&self) -> &'static str {
        self.report.action_type().name()
    }
}

fn read_sequences(r: &mut Reader) -> Result<ClientSequences, DecodeError> {
    Ok(ClientSequences {
        instance: r.u16()?,
        control: r.u16()?,
        teleport: r.u16()?,
        force: r.u16()?,
    })
}

/// The position, sequences and ground byte that end both MoveToState and AutonomousPosition.
fn read_standing(r: &mut Reader) -> Result<(Position, ClientSequences, u32), DecodeError> {
    let standing = (r.position()?, read_sequences(r)?, r.u8()?.into());
    r.align()?;
    Ok(standing)
}
