//! The body of UpdatePosition, which PositionAndMovement starts with too (wire.md 4).

use interpreter::{Position, PositionUpdate};
use motion_table::Vec3;

use crate::reader::{Reader, Result};
use crate::writer::{Writer, flags_where};

const VELOCITY: u32 = 0x01;
const PLACEMENT: u32 = 0x02;
const CONTACT: u32 = 0x04;
/// The rotation's w, x, y and z.
const COMPONENTS: [u32; 4] = [0x08, 0x10, 0x20, 0x40];
/// On the wire a component's bit means "absent". Here, as with the other bits, it means "present".
const INVERTED: u32 = 0x78;

/// What the message holds beyond a [`PositionUpdate`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Surplus {
    flags: u32,
    velocity: Vec3,
}

#[inline]
pub(crate) fn read(r: &mut Reader, surplus: &mut Surplus) -> Result<PositionUpdate> {
    let flags = r.u32()? ^ INVERTED;
    let has = |bit| flags & bit != 0;
    let location = r.location()?;
    let mut rotation = [0.0; 4];
    for (component, bit) in rotation.iter_mut().zip(COMPONENTS) {
        *component = r.field(has(bit), 0.0, Reader::f32)?;
    }
    surplus.velocity = r.field(has(VELOCITY), Vec3::ZERO, Reader::vec3)?;
    let update = PositionUpdate {
        position: Position {
            cell: location.cell,
            origin: location.origin,
            rotation: rotation.into(),
        },
        contact: has(CONTACT),
        placement: r.field(has(PLACEMENT), 0, Reader::u32)?,
        instance: r.u16()?,
        sequence: r.u16()?,
        teleport: r.u16()?,
        force: r.u16()?,
    };
    surplus.flags = flags & !retail_flags(&update);
    Ok(update)
}

#[inline]
fn retail_flags(update: &PositionUpdate) -> u32 {
    let rotation: [f32; 4] = update.position.rotation.into();
    flags_where([0, 1, 2, 3].map(|i| (COMPONENTS[i], rotation[i] != 0.0)))
        | flags_where([
            (PLACEMENT, update.placement != 0),
            (CONTACT, update.contact),
        ])
}

pub(crate) fn write(w: &mut Writer, update: &PositionUpdate, surplus: Surplus) {
    let flags = retail_flags(update) | surplus.flags;
    let has = |bit| flags & bit != 0;
    w.u32(flags ^ INVERTED);
    w.location(update.position.location());
    let rotation: [f32; 4] = update.position.rotation.into();
    for (component, bit) in rotation.into_iter().zip(COMPONENTS) {
        w.field(has(bit), component, Writer::f32);
    }
    w.field(has(VELOCITY), surplus.velocity, Writer::vec3);
    w.field(has(PLACEMENT), update.placement, Writer::u32);
    w.u16s([
        update.instance,
        update.sequence,
        update.teleport,
        update.force,
    ]);
}
