//! A jointed figure, 1.8 m tall.

mod animations;
mod gaits;
mod gestures;
mod pose;
mod shapes;
mod skeleton;
mod table;
mod take;

use motion_table::{Record, SetupBuilder};

use self::animations::Move;
use self::shapes::Shape;
use crate::{MANNEQUIN_SETUP, MANNEQUIN_TABLE};

pub(crate) fn records() -> Vec<Record> {
    let standing = skeleton::solve(&pose::STANDING);
    let mut setup = SetupBuilder::new(
        MANNEQUIN_SETUP,
        skeleton::PARTS.map(|(shape, _)| shape.id()),
    )
    .placement(0, |part| standing[part])
    .size(1.8, 0.3)
    .default_table(MANNEQUIN_TABLE);
    for (part, (_, parent)) in skeleton::PARTS.into_iter().enumerate() {
        if let Some(parent) = parent {
            setup = setup.parent(part, parent);
        }
    }
    let mut records = vec![setup.build().into(), table::table().into()];
    records.extend(Shape::ALL.map(|shape| shape.mesh().into()));
    records.extend(Move::ALL.iter().map(|name| name.animation().into()));
    records
}
