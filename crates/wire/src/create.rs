//! The body of CreateObject and UpdateObject, and the game description that ends it (wire.md 3).

use interpreter::Description;

use crate::model::Model;
use crate::reader::{Reader, Result};
use crate::writer::Writer;
use crate::{EncodeError, physics};

/// The item type's bit for creatures, players among them.
const CREATURE: u32 = 0x10;

/// What a create message holds beyond a [`Description`].
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Surplus {
    model: Model,
    physics: physics::Surplus,
    /// Says which fields `optional_fields` holds.
    field_flags: u32,
    pub(crate) name: Vec<u8>,
    class: u32,
    icon: u32,
    item_type: u32,
    pub(crate) object_flags: u32,
    optional_fields: Vec<u8>,
}

impl Surplus {
    /// Drops the name, and the optional fields since some of them are text too.
    pub(crate) fn remove_text(&mut self) {
        self.name.clear();
        self.field_flags = 0;
        self.optional_fields.clear();
    }
}

pub(crate) fn read(r: &mut Reader) -> Result<(Box<Description>, Box<Surplus>)> {
    let (model, part_swaps) = Model::read(r)?;
    let mut physics = physics::Surplus::default();
    let mut description = physics::read(r, &mut physics)?;
    description.appearance.part_swaps = part_swaps;
    let mut surplus = Surplus {
        model,
        physics,
        field_flags: r.u32()?,
        name: r.string()?.to_vec(),
        class: r.packed(0x7FFF)?,
        icon: r.packed_id()?,
        item_type: r.u32()?,
        object_flags: r.u32()?,
        optional_fields: Vec::new(),
    };
    if r.align().is_ok() {
        surplus.optional_fields = r.rest().to_vec();
    }
    description.creature = surplus.item_type & CREATURE != 0;
    surplus.item_type &= !CREATURE;
    Ok((description.into(), surplus.into()))
}

pub(crate) fn write(
    w: &mut Writer,
    description: &Description,
    surplus: &Surplus,
) -> std::result::Result<(), EncodeError> {
    surplus.model.write(w, &description.appearance.part_swaps)?;
    physics::write(w, description, &surplus.physics)?;
    w.u32(surplus.field_flags);
    w.string(&surplus.name);
    w.packed(surplus.class);
    w.packed(surplus.icon);
    w.u32(surplus.item_type | if description.creature { CREATURE } else { 0 });
    w.u32(surplus.object_flags);
    w.align();
    w.bytes(&surplus.optional_fields);
    Ok(())
}
