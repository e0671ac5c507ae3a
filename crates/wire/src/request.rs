//! The client's messages that are not game actions (wire.md 6.4).

use interpreter::ObjectId;
use motion_table::Numbering;

use crate::DecodeError;
use crate::opcode::RequestOpcode;
use crate::reader::Reader;
use crate::writer::Writer;

/// What a client asks of the server outside a GameAction. These have no sequence number.
///
/// ```
/// use interpreter::ObjectId;
/// use wire::ClientRequest;
///
/// let request = ClientRequest::ForceObjectDesc(ObjectId(0x8000_0002));
/// assert_eq!(request.encode(), [0xEA, 0xF6, 0, 0, 2, 0, 0, 0x80]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClientRequest {
    /// To describe an object that the client has heard of but does not know (B13).
    ForceObjectDesc(ObjectId),
    /// To log this character off (B19).
    LogOff(ObjectId),
}

impl ClientRequest {
    /// The object that it names.
    pub fn object(self) -> ObjectId {
        let (Self::ForceObjectDesc(id) | Self::LogOff(id)) = self;
        id
    }

    /// The whole message, opcode first.
    pub fn encode(self) -> Vec<u8> {
        let mut w = Writer::default();
        w.u32(self.opcode() as u32);
        w.u32(self.object().0);
        w.0
    }

    pub(crate) fn decode(bytes: &[u8], numbering: Numbering) -> Result<Option<Self>, DecodeError> {
        let r = &mut Reader::new(bytes, "opcode", numbering);
        let Some(opcode) = RequestOpcode::from_number(r.u32()?) else {
            return Ok(None);
        };
        r.message = opcode.name();
        Ok(match opcode {
            RequestOpcode::ForceObjectDesc => Some(Self::ForceObjectDesc(r.object()?)),
            // The server answers with the same opcode, and nothing after it.
            RequestOpcode::LogOffRequest => r.object().ok().map(Self::LogOff),
        })
    }

    pub(crate) fn opcode(self) -> RequestOpcode {
        match self {
            Self::ForceObjectDesc(_) => RequestOpcode::ForceObjectDesc,
            Self::LogOff(_) => RequestOpcode::LogOffRequest,
        }
    }
}
