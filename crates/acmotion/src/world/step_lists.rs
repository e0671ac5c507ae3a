//! The lists that a step fills.

use interpreter::{Contact, ObjectId, Position};

/// Where one object wants to go in this step. The host corrects `to` and `contact`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// The object.
    pub id: ObjectId,
    /// Where it was.
    pub from: Position,
    /// Where its motion takes it. A position that is not finite leaves it where it was.
    pub to: Position,
    /// Its footing, as it was until the host says otherwise.
    pub contact: Contact,
    /// Where the object was kept as the step began, which saves looking it up.
    pub(super) slot: u32,
}

/// Objects, each with where it is kept.
pub(super) type Slots = Vec<(ObjectId, u32)>;

/// What one thread's task produces, kept between steps for its room.
#[cfg(feature = "rayon")]
#[derive(Clone, Debug)]
pub(super) struct Lane {
    pub(super) entangled: Slots,
    pub(super) events: crate::Events,
}
