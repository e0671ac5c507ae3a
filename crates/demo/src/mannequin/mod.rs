//! A jointed figure, 1.8 m tall.

mod animations;
mod gaits;
mod gestures;
mod pose;
mod shapes;
mod skeleton;
mod table;
mod take;

use motion_table::{Record, SetupBuilder, Transform, Vec3};

use self::animations::Move;
use self::shapes::Shape;
use crate::geometry::{X, about};
use crate::{MANNEQUIN_SETUP, MANNEQUIN_TABLE};

/// The holding location of the right hand, as the game numbers it.
const IN_RIGHT_HAND: u32 = 1;

pub(crate) fn records() -> Vec<Record> {
    let standing = skeleton::solve(&pose::STANDING);
    // What stands upright points ahead and down from a hand that hangs.
    let grip = Transform::new(Vec3::new(0.0, 0.0, -0.075), about(X, -138.0));
    let mut setup = SetupBuilder::new(
        MANNEQUIN_SETUP,
        skeleton::PARTS.map(|(shape, _)| shape.id()),
    )
    .placement(0, |part| standing[part])
    .holding_location(IN_RIGHT_HAND, skeleton::RIGHT_HAND.cast_signed(), grip)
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
