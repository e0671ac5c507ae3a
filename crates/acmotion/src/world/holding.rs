//! Who is holding what (O10, O21).

use interpreter::ObjectId;

use super::World;

impl World {
    pub(super) fn set_holder(&mut self, slot: usize, holder: Option<ObjectId>) {
        let object = &mut self.objects[slot];
        let id = object.actor.id();
        if let Some(former) = object.parent() {
            self.holdings.remove(&(former, id));
        }
        self.holdings.extend(holder.map(|holder| (holder, id)));
        object.set_parent(holder);
    }

    /// O21: for good, so that a new object with the holder's id does not hold them.
    pub(super) fn release_held(&mut self, holder: ObjectId) {
        let all = (holder, ObjectId(0))..=(holder, ObjectId(u32::MAX));
        for (_, id) in self.holdings.extract_if(all, |_| true) {
            if let Some(&slot) = self.index.get(&id)
                && let object = &mut self.objects[slot as usize]
                && object.parent() == Some(holder)
            {
                object.set_parent(None);
            }
        }
    }
}
