//! A create message's physics description (wire.md 3.2).

use interpreter::{Child, Description, ObjectId, PhysicsState, Sequences};
use motion_table::{ScriptTableId, SetupId, TableId, Vec3};

use crate::reader::{Reader, Result};
use crate::writer::{Writer, flags_where};
use crate::{EncodeError, block};

const SETUP: u32 = 0x1;
const TABLE: u32 = 0x2;
const VELOCITY: u32 = 0x4;
const ACCELERATION: u32 = 0x8;
const SPIN: u32 = 0x10;
const PARENT: u32 = 0x20;
const CHILDREN: u32 = 0x40;
const SCALE: u32 = 0x80;
const FRICTION: u32 = 0x100;
const ELASTICITY: u32 = 0x200;
const SOUND_TABLE: u32 = 0x800;
const SCRIPT_TABLE: u32 = 0x1000;
const SCRIPT: u32 = 0x2000;
const SCRIPT_INTENSITY: u32 = 0x4000;
const POSITION: u32 = 0x8000;
const MOVEMENT: u32 = 0x1_0000;
const PLACEMENT: u32 = 0x2_0000;
const TRANSLUCENCY: u32 = 0x4_0000;

/// An object id and a holding location.
const CHILD_BYTES: usize = 8;

/// What the description holds beyond a [`Description`].
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Surplus {
    flags: u32,
    block: block::Surplus,
    acceleration: Vec3,
}

pub(crate) fn read(r: &mut Reader, surplus: &mut Surplus) -> Result<Description> {
    let flags = r.u32()?;
    let has = |bit| flags & bit != 0;
    let id = |r: &mut Reader, bit| {
        let id = r.field(has(bit), 0, Reader::u32)?;
        Ok((id != 0).then_some(id))
    };
    let mut d = Description {
        state: PhysicsState::from_bits_retain(r.u32()?),
        ..Description::default()
    };
    if has(MOVEMENT) {
        let length = r.u32()? as usize;
        if length > 0 {
            d.movement = Some(block::read(&mut r.section(length)?, &mut surplus.block)?);
            d.autonomous = r.u32()? != 0;
        }
    } else if has(PLACEMENT) {
        d.placement = r.u32()?;
    }
    d.position = has(POSITION).then(|| r.position()).transpose()?;
    d.table = id(r, TABLE)?.map(TableId);
    d.sound_table = id(r, SOUND_TABLE)?;
    d.script_table = id(r, SCRIPT_TABLE)?.map(ScriptTableId);
    d.setup = id(r, SETUP)?.map(SetupId);
    d.parent = id(r, PARENT)?.map(ObjectId);
    d.location = r.field(has(PARENT), 0, Reader::u32)?;
    let children = r.field(has(CHILDREN), 0, Reader::u32)? as usize;
    let list = &mut r.section(children.saturating_mul(CHILD_BYTES))?;
    for _ in 0..children {
        let (id, location) = (list.object()?, list.u32()?);
        d.children.push(Child { id, location });
    }
    d.scale = r.field(has(SCALE), 1.0, Reader::f32)?;
    d.friction = has(FRICTION).then(|| r.f32()).transpose()?;
    d.elasticity = has(ELASTICITY).then(|| r.f32()).transpose()?;
    d.translucency = r.field(has(TRANSLUCENCY), 0.0, Reader::f32)?;
    d.velocity = r.field(has(VELOCITY), Vec3::ZERO, Reader::vec3)?;
    surplus.acceleration = r.field(has(ACCELERATION), Vec3::ZERO, Reader::vec3)?;
    d.spin = r.field(has(SPIN), Vec3::ZERO, Reader::vec3)?;
    d.default_script = r.field(has(SCRIPT), 0, Reader::u32)?;
    d.default_script_intensity = r.field(has(SCRIPT_INTENSITY), 0.0, Reader::f32)?;
    d.sequences = Sequences {
        position: r.u16()?,
        movement: r.u16()?,
        state: r.u16()?,
        vector: r.u16()?,
        teleport: r.u16()?,
        control: r.u16()?,
        force: r.u16()?,
        instance: 0,
    };
    d.appearance.sequence = r.u16()?;
    d.sequences.instance = r.u16()?;
    r.align()?;
    surplus.flags = flags & !retail_flags(&d);
    Ok(d)
}

fn retail_flags(d: &Description) -> u32 {
    flags_where([
        (MOVEMENT, d.movement.is_some()),
        (PLACEMENT, d.movement.is_none() && d.placement != 0),
        (POSITION, d.position.is_some()),
        (TABLE, d.table.is_some()),
        (SETUP, d.setup.is_some()),
        (PARENT, d.parent.is_some()),
        (CHILDREN, !d.children.is_empty()),
        (SCALE, d.scale != 1.0),
        (FRICTION, d.friction.is_some()),
        (ELASTICITY, d.elasticity.is_some()),
        (TRANSLUCENCY, d.translucency != 0.0),
        (SOUND_TABLE, d.sound_table.is_some()),
        (SCRIPT_TABLE, d.script_table.is_some()),
        (SCRIPT, d.default_script != 0),
        (SCRIPT_INTENSITY, d.default_script_intensity != 0.0),
        (VELOCITY, d.velocity != Vec3::ZERO),
        (SPIN, d.spin != Vec3::ZERO),
    ])
}

pub(crate) fn write(
    w: &mut Writer,
    d: &Description,
    surplus: &Surplus,
) -> std::result::Result<(), EncodeError> {
    let flags = retail_flags(d) | surplus.flags;
    let has = |bit| flags & bit != 0;
    w.u32(flags);
    w.u32(d.state.bits());
    if let Some(movement) = &d.movement {
        let mut section = Writer::default();
        block::write(&mut section, movement, surplus.block)?;
        w.u32(section.0.len() as u32);
        w.bytes(&section.0);
        w.u32(d.autonomous.into());
    } else if has(MOVEMENT) {
        w.u32(0);
    } else if has(PLACEMENT) {
        w.u32(d.placement);
    }
    if let Some(position) = d.position {
        w.position(position);
    }
    w.field(has(TABLE), d.table.unwrap_or_default().0, Writer::u32);
    w.field(
        has(SOUND_TABLE),
        d.sound_table.unwrap_or_default(),
        Writer::u32,
    );
    w.field(
        has(SCRIPT_TABLE),
        d.script_table.unwrap_or_default().0,
        Writer::u32,
    );
    w.field(has(SETUP), d.setup.unwrap_or_default().0, Writer::u32);
    w.field(has(PARENT), d.parent.unwrap_or_default().0, Writer::u32);
    w.field(has(PARENT), d.location, Writer::u32);
    if has(CHILDREN) {
        w.u32(d.children.len() as u32);
        for child in &d.children {
            w.u32(child.id.0);
            w.u32(child.location);
        }
    }
    w.field(has(SCALE), d.scale, Writer::f32);
    w.field(has(FRICTION), d.friction.unwrap_or_default(), Writer::f32);
    w.field(
        has(ELASTICITY),
        d.elasticity.unwrap_or_default(),
        Writer::f32,
    );
    w.field(has(TRANSLUCENCY), d.translucency, Writer::f32);
    w.field(has(VELOCITY), d.velocity, Writer::vec3);
    w.field(has(ACCELERATION), surplus.acceleration, Writer::vec3);
    w.field(has(SPIN), d.spin, Writer::vec3);
    w.field(has(SCRIPT), d.default_script, Writer::u32);
    w.field(
        has(SCRIPT_INTENSITY),
        d.default_script_intensity,
        Writer::f32,
    );
    let s = d.sequences;
    w.u16s([s.position, s.movement, s.state, s.vector, s.teleport]);
    w.u16s([s.control, s.force, d.appearance.sequence, s.instance]);
    w.align();
    Ok(())
}
