//! The node queue and its advance (P1-P27). It knows nothing of commands.

mod advance;
mod ahead;
mod drift;
mod queue;

use motion_table::AnimationId;
use smallvec::SmallVec;

pub(crate) use advance::Signals;
pub(crate) use queue::{Queue, Slot};

/// A range of an animation in the queue (P3).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "AnimSequenceNode")]
pub struct Node {
    /// The animation.
    pub animation: AnimationId,
    /// The range's lowest frame, in either direction.
    pub low: u32,
    /// The range's highest frame, inclusive.
    pub high: u32,
    /// Frames a second, speed included; negative plays backwards.
    pub rate: f32,
    /// What the table has it for.
    pub role: Role,
}

/// Which part of the table a node comes from. Whatever its role, only the last node loops (P12).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// A transition to a substate or a stance.
    Link,
    /// A one-shot action.
    Action,
    /// A modifier's own animation (D2).
    Modifier,
    /// A cycle, or the lead-in to one.
    Cycle,
}

/// Removes the first items of a short list. A `drain` costs three times as much.
#[inline(always)]
pub(crate) fn drop_front<T: Copy, const N: usize>(list: &mut SmallVec<[T; N]>, count: usize) {
    if count > 0 {
        let items = list.as_mut_slice();
        let kept = items.len() - count;
        for at in 0..kept {
            items[at] = items[at + count];
        }
        list.truncate(kept);
    }
}
