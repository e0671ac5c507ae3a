//! A message in either direction.

use motion_table::Numbering;

use crate::{ClientMessage, ClientRequest, DecodeError, EncodeError, ServerMessage};

/// Any message that bears on motion. The opcode says which way it goes.
///
/// ```
/// use motion_table::Numbering;
/// use wire::Message;
///
/// // ACE writes the stance NonCombat, which retail would leave out.
/// let bytes = [
///     0x4C, 0xF7, 0, 0, 1, 0, 0, 0x50, 1, 0, 8, 0, 2, 0, 1, 0,
///     0, 0, 0x3D, 0, 1, 0, 0, 0, 0x3D, 0, 0, 0,
/// ];
/// let message = Message::decode(&bytes, Numbering::default())?.unwrap();
/// assert_eq!(message.name(), "UpdateMotion");
/// assert_eq!(message.encode()?, bytes);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    /// From the server to a client.
    Server(ServerMessage),
    /// A game action, from a client to the server.
    Client(ClientMessage),
    /// Any other from a client to the server.
    Request(ClientRequest),
}

impl Message {
    /// Reads a whole message, opcode first. Gives `None` for one that does not bear on motion.
    pub fn decode(bytes: &[u8], numbering: Numbering) -> Result<Option<Self>, DecodeError> {
        if let Some(request) = ClientRequest::decode(bytes, numbering)? {
            return Ok(Some(Self::Request(request)));
        }
        Ok(match ServerMessage::decode(bytes, numbering)? {
            Some(message) => Some(Self::Server(message)),
            None => ClientMessage::decode(bytes, numbering)?.map(Self::Client),
        })
    }

    /// The whole message, opcode first.
    pub fn encode(&self) -> Result<Vec<u8>, EncodeError> {
        match self {
            Self::Server(message) => message.encode(),
            Self::Client(message) => message.encode(),
            Self::Request(request) => Ok(request.encode()),
        }
    }

    /// The message's name in the specification, such as `UpdateMotion` or `Jump`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Server(message) => message.name(),
            Self::Client(message) => message.name(),
            Self::Request(request) => request.opcode().name(),
        }
    }
}
