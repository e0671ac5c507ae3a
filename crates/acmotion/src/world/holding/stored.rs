//! Holding in a snapshot.

use interpreter::snapshot::{Form, Hex};
use sequencer::snapshot::{Impossible, require};
use serde::{Deserialize, Serialize};

use super::{Grip, MAX_HELD};
use crate::World;

/// Each grip as holder, held object and location: by ascending holder, and then in its own order.
#[derive(Serialize, Deserialize)]
pub(in crate::world) struct StoredHoldings(Vec<(Hex, Hex, u32)>);

impl StoredHoldings {
    pub(in crate::world) fn of(world: &World) -> Self {
        let holders = world.holdings.holders.iter();
        let held = holders
            .filter_map(|&id| world.slot(id))
            .flat_map(|slot| world.objects[slot].held());
        let grips = held.filter_map(|id| {
            let known = world.slot(*id).and_then(|slot| world.objects[slot].grip());
            let grip = known.or(world.holdings.expected.get(id).copied())?;
            Some((Form::of(&grip.holder), Form::of(id), grip.location))
        });
        Self(grips.collect())
    }

    /// Enters the grips in a world that has its objects.
    pub(in crate::world) fn restore(&self, world: &mut World) -> Result<(), Impossible> {
        for &(holder, id, location) in &self.0 {
            let (holder, id) = (holder.live(), id.live());
            let has_room = world
                .slot(holder)
                .is_some_and(|slot| world.objects[slot].held().len() < MAX_HELD);
            require(has_room, "a holder that is absent or holds too much")?;
            let is_free = world.holder(id).is_none() && !world.is_expected(id);
            let is_out = world
                .actor(id)
                .is_none_or(|actor| actor.contact().is_none());
            require(
                is_free && is_out,
                "a held object that is somewhere else too",
            )?;
            world.link(id, Grip { holder, location });
        }
        // Whatever cannot be reached from an object that is not held is in a loop.
        let mut unvisited = Vec::from_iter(
            world
                .objects
                .iter()
                .filter(|object| object.grip().is_none()),
        );
        let mut reached = 0;
        while let Some(object) = unvisited.pop() {
            reached += 1;
            let held = object.held().iter().filter_map(|&id| world.slot(id));
            unvisited.extend(held.map(|slot| &world.objects[slot]));
        }
        require(
            reached == world.objects.len(),
            "objects that hold one another",
        )
    }
}

/// An object's holder as version 1 had it, with no location. Later versions write nothing here.
#[derive(Serialize, Deserialize)]
pub(in crate::world) struct FormerHolder {
    #[serde(skip)]
    holder: Option<Hex>,
}

impl From<Option<Hex>> for FormerHolder {
    fn from(holder: Option<Hex>) -> Self {
        Self { holder }
    }
}

impl Form<()> for FormerHolder {
    fn of((): &()) -> Self {
        None.into()
    }

    fn live(&self) {}
}

impl FormerHolder {
    /// Puts the object in its holder's right hand, unless that is absent, full or held by it.
    pub(in crate::world) fn restore(&self, world: &mut World, slot: usize) {
        let Some(holder) = self.holder.and_then(|id| world.slot(id.live())) else {
            return;
        };
        let [held, holding] = [slot, holder].map(|slot| &world.objects[slot]);
        let fits = held.actor.contact().is_none() && holding.held().len() < MAX_HELD;
        if fits && world.outermost(holder) != slot {
            let (holder, location) = (holding.actor.id(), 1);
            world.link(held.actor.id(), Grip { holder, location });
        }
    }
}
