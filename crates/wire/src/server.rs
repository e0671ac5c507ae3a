//! The server's messages (wire.md 2 to 5).

use std::borrow::Cow;

use interpreter::{
    Appearance, Description, MotionUpdate, ObjectId, ParentUpdate, PhysicsState, Update,
};
use motion_table::{Numbering, ScriptId};

use crate::model::Model;
use crate::opcode::Opcode;
use crate::reader::Reader;
use crate::writer::Writer;
use crate::{DecodeError, EncodeError, PartSwap, block, create, position};

/// Reads a whole message from a server, opcode first, as the object and what to do to it.
///
/// Gives `None` for a message that does not bear on motion, so a client can offer every message
/// that it receives. It allocates only for action lists, appearances and create messages.
pub fn decode_update(
    bytes: &[u8],
    numbering: Numbering,
) -> Result<Option<(ObjectId, Update)>, DecodeError> {
    read(bytes, numbering, &mut Surplus::default())
}

/// A server's message about an object, with all that it takes to write the same bytes again.
///
/// ```
/// use interpreter::{ObjectId, Update};
/// use wire::ServerMessage;
///
/// let message = ServerMessage::new(ObjectId(0x5000_0001), Update::Player);
/// assert_eq!(message.encode()?, [0x46, 0xF7, 0, 0, 1, 0, 0, 0x50]);
/// # Ok::<(), wire::EncodeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ServerMessage {
    /// The object that the message is about: for a ParentEvent the held one, and 0 if it names none.
    pub object: ObjectId,
    /// What it says about the object's motion.
    pub update: Update,
    surplus: Surplus,
}

/// What a message holds beyond its [`Update`].
#[derive(Clone, Debug, Default, PartialEq)]
struct Surplus {
    block: block::Surplus,
    position: position::Surplus,
    create: Option<Box<create::Surplus>>,
    model: Option<Box<Model>>,
}

impl ServerMessage {
    /// The message that carries `update`. A create message made so has no name or colours.
    pub fn new(object: ObjectId, update: Update) -> Self {
        Self {
            object,
            update,
            surplus: Surplus::default(),
        }
    }

    pub(crate) fn decode(bytes: &[u8], numbering: Numbering) -> Result<Option<Self>, DecodeError> {
        let mut surplus = Surplus::default();
        let decoded = read(bytes, numbering, &mut surplus)?;
        Ok(decoded.map(|(object, update)| Self {
            object,
            update,
            surplus,
        }))
    }

    /// The object's name, if this is a decoded create message.
    pub fn object_name(&self) -> Option<Cow<'_, str>> {
        let name = &self.surplus.create.as_ref()?.name;
        Some(
            encoding_rs::WINDOWS_1252
                .decode_without_bom_handling(name)
                .0,
        )
    }

    /// Whether it creates a player's character, by the object's flags or its id (wire.md 3.3).
    pub fn describes_player(&self) -> bool {
        const PLAYER_FLAG: u32 = 0x8;
        let create = self.surplus.create.as_ref();
        create.is_some_and(|it| it.object_flags & PLAYER_FLAG != 0 || self.object.0 >> 28 == 5)
    }

    /// The part swaps of a create message or an ObjDescEvent; none for any other.
    pub fn part_swaps(&self) -> &[PartSwap] {
        match &self.update {
            Update::Create(description) | Update::Recreate(description) => {
                &description.appearance.part_swaps
            }
            Update::Appearance { appearance, .. } => &appearance.part_swaps,
            _ => &[],
        }
    }

    /// Blanks a create message's name and drops the optional fields after it, some of which are
    /// text. No other message has text, and nothing that bears on motion is lost.
    pub fn remove_text(&mut self) {
        if let Some(create) = &mut self.surplus.create {
            create.remove_text();
        }
    }

    /// The whole message, opcode first.
    pub fn encode(&self) -> Result<Vec<u8>, EncodeError> {
        let mut writer = Writer::default();
        let (w, surplus) = (&mut writer, &self.surplus);
        w.u32(self.opcode().ok_or(EncodeError::UnknownUpdate)? as u32);
        if let Update::Parent(parent) = self.update {
            w.u32(parent.holder.0);
        }
        w.field(self.update.names_object(), self.object.0, Writer::u32);
        match self.update {
            Update::Motion(ref motion) => {
                w.u16(motion.instance);
                write_motion(w, motion, surplus.block)?;
            }
            Update::Position(ref update) => position::write(w, update, surplus.position),
            Update::PositionAndMotion(ref update, ref motion) => {
                position::write(w, update, surplus.position);
                write_motion(w, motion, surplus.block)?;
            }
            Update::Vector {
                instance,
                sequence,
                velocity,
                spin,
            } => {
                w.vec3(velocity);
                w.vec3(spin);
                w.u16s([instance, sequence]);
            }
            Update::State {
                instance,
                sequence,
                state,
            } => {
                w.u32(state.bits());
                w.u16s([instance, sequence]);
            }
            Update::Create(ref description) | Update::Recreate(ref description) => {
                let plain = create::Surplus::default();
                create::write(w, description, surplus.create.as_deref().unwrap_or(&plain))?;
            }
            Update::Delete { instance: number } | Update::PlayerTeleport { sequence: number } => {
                w.u16(number);
                w.align();
            }
            Update::Parent(parent) => {
                w.u32(parent.location);
                w.u32(parent.placement);
                w.u16s([parent.holder_instance, parent.sequence]);
            }
            Update::Pickup { instance, sequence } => w.u16s([instance, sequence]),
            Update::Appearance {
                instance,
                ref appearance,
            } => {
                let plain = Model::default();
                let model = surplus.model.as_deref().unwrap_or(&plain);
                model.write(w, &appearance.part_swaps)?;
                w.u16s([instance, appearance.sequence]);
            }
            Update::PlayScript { script } => w.u32(script.0),
            Update::PlayScriptType {
                script_type: kind,
                intensity: amount,
            }
            | Update::Sound {
                sound: kind,
                volume: amount,
            } => {
                w.u32(kind);
                w.f32(amount);
            }
            Update::Player | Update::LogOff => {}
            #[cfg(not(feature = "exhaustive"))]
            _ => return Err(EncodeError::UnknownUpdate),
        }
        Ok(writer.0)
    }

    pub(crate) fn name(&self) -> &'static str {
        self.opcode().map_or("unknown", Opcode::name)
    }

    fn opcode(&self) -> Option<Opcode> {
        Some(match self.update {
            Update::Motion(_) => Opcode::UpdateMotion,
            Update::Position(_) => Opcode::UpdatePosition,
            Update::PositionAndMotion(..) => Opcode::PositionAndMovement,
            Update::Vector { .. } => Opcode::VectorUpdate,
            Update::State { .. } => Opcode::SetState,
            Update::Create(_) => Opcode::CreateObject,
            Update::Recreate(_) => Opcode::UpdateObject,
            Update::Delete { .. } => Opcode::DeleteObject,
            Update::Player => Opcode::PlayerCreate,
            Update::Parent(_) => Opcode::ParentEvent,
            Update::Pickup { .. } => Opcode::PickupEvent,
            Update::Appearance { .. } => Opcode::ObjDescEvent,
            Update::PlayScript { .. } => Opcode::PlayScriptId,
            Update::PlayScriptType { .. } => Opcode::PlayScriptType,
            Update::Sound { .. } => Opcode::Sound,
            Update::PlayerTeleport { .. } => Opcode::PlayerTeleport,
            Update::LogOff => Opcode::LogOff,
            #[cfg(not(feature = "exhaustive"))]
            _ => return None,
        })
    }
}

#[inline]
fn read(
    bytes: &[u8],
    numbering: Numbering,
    surplus: &mut Surplus,
) -> Result<Option<(ObjectId, Update)>, DecodeError> {
    let r = &mut Reader::new(bytes, "opcode", numbering);
    let Some(opcode) = Opcode::from_number(r.u32()?) else {
        return Ok(None);
    };
    r.message = opcode.name();
    let names_object = !matches!(opcode, Opcode::PlayerTeleport | Opcode::LogOff);
    let mut object = r.field(names_object, ObjectId(0), Reader::object)?;
    let update = match opcode {
        Opcode::UpdateMotion => {
            let instance = r.u16()?;
            Update::Motion(read_motion(r, instance, &mut surplus.block)?)
        }
        Opcode::UpdatePosition => Update::Position(position::read(r, &mut surplus.position)?),
        Opcode::PositionAndMovement => {
            let update = position::read(r, &mut surplus.position)?;
            Update::PositionAndMotion(update, read_motion(r, update.instance, &mut surplus.block)?)
        }
        Opcode::VectorUpdate => Update::Vector {
            velocity: r.vec3()?,
            spin: r.vec3()?,
            instance: r.u16()?,
            sequence: r.u16()?,
        },
        Opcode::SetState => Update::State {
            state: PhysicsState::from_bits_retain(r.u32()?),
            instance: r.u16()?,
            sequence: r.u16()?,
        },
        Opcode::CreateObject => Update::Create(read_description(r, surplus)?),
        Opcode::UpdateObject => Update::Recreate(read_description(r, surplus)?),
        Opcode::DeleteObject => Update::Delete { instance: r.u16()? },
        Opcode::PlayerCreate => Update::Player,
        Opcode::ParentEvent => Update::Parent(ParentUpdate {
            holder: std::mem::replace(&mut object, r.object()?),
            location: r.u32()?,
            placement: r.u32()?,
            holder_instance: r.u16()?,
            sequence: r.u16()?,
        }),
        Opcode::PickupEvent => Update::Pickup {
            instance: r.u16()?,
            sequence: r.u16()?,
        },
        Opcode::ObjDescEvent => read_appearance(r, surplus)?,
        Opcode::PlayScriptId => Update::PlayScript {
            script: ScriptId(r.u32()?),
        },
        Opcode::PlayScriptType => Update::PlayScriptType {
            script_type: r.u32()?,
            intensity: r.f32()?,
        },
        Opcode::Sound => Update::Sound {
            sound: r.u32()?,
            volume: r.f32()?,
        },
        Opcode::PlayerTeleport => Update::PlayerTeleport { sequence: r.u16()? },
        Opcode::LogOff => Update::LogOff,
    };
    Ok(Some((object, update)))
}

fn read_appearance(r: &mut Reader, surplus: &mut Surplus) -> Result<Update, DecodeError> {
    let (model, part_swaps) = Model::read(r)?;
    surplus.model = Some(model.into());
    let (instance, sequence) = (r.u16()?, r.u16()?);
    let appearance = Appearance {
        sequence,
        part_swaps,
    };
    Ok(Update::Appearance {
        instance,
        appearance,
    })
}

fn read_description(
    r: &mut Reader,
    surplus: &mut Surplus,
) -> Result<Box<Description>, DecodeError> {
    let (description, rest) = create::read(r)?;
    surplus.create = Some(rest);
    Ok(description)
}

#[inline]
fn read_motion(
    r: &mut Reader,
    instance: u16,
    surplus: &mut block::Surplus,
) -> Result<MotionUpdate, DecodeError> {
    let (sequence, control, autonomous) = (r.u16()?, r.u16()?, r.u8()? != 0);
    r.align()?;
    Ok(MotionUpdate {
        instance,
        sequence,
        control,
        autonomous,
        movement: block::read(r, surplus)?,
    })
}

fn write_motion(
    w: &mut Writer,
    motion: &MotionUpdate,
    surplus: block::Surplus,
) -> Result<(), EncodeError> {
    w.u16s([motion.sequence, motion.control]);
    w.u8(motion.autonomous.into());
    w.align();
    block::write(w, &motion.movement, surplus)
}
