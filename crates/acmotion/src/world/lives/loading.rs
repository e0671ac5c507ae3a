//! Objects that wait for their records.

use dat::{Dat, Storage};
use interpreter::Description;

use crate::{Events, LoadError, World};

impl World {
    /// The records that objects are waiting for, in ascending order.
    pub fn needed_records(&self) -> Vec<u32> {
        let needs = |waiting: &Description| self.library.missing(waiting.table, waiting.setup);
        let mut ids: Vec<u32> = self
            .waiting
            .values()
            .flat_map(|waiting| needs(waiting))
            .chain(self.awaited_scripts().filter(|&id| self.library.lacks(id)))
            .collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// Creates the objects whose records have arrived, each in the state that its deferred
    /// messages bring it to. The others name what they still need. Scripts whose records have arrived
    /// catch up.
    pub fn create_waiting(&mut self, events: &mut Events) {
        self.library_changed = false;
        self.resume_scripts(events);
        for (id, description) in std::mem::take(&mut self.waiting) {
            self.create(id, &description, events);
        }
        let waiting = self.waiting.values();
        self.library
            .limit_unavailable(waiting.map(|object| (object.table, object.setup)));
    }

    /// Reads from a file whatever objects are waiting for, and creates them. They do without the
    /// records that the file lacks, as in retail (P8); those ids are returned. They do without
    /// damaged ones too, and the first of those is returned as an error once all are created.
    pub fn load_waiting<B: Storage>(
        &mut self,
        dat: &Dat<B>,
        events: &mut Events,
    ) -> Result<Vec<u32>, LoadError> {
        let (mut absent, mut damage) = (Vec::new(), None);
        while !self.waiting.is_empty() || self.awaited_scripts().next().is_some() {
            let needed = self.needed_records();
            if needed.is_empty() {
                self.create_waiting(events);
            }
            for id in needed {
                match self.library.read(dat, id) {
                    Ok(true) => continue,
                    Ok(false) => absent.push(id),
                    // The objects wait on, for the host to open the file again.
                    Err(LoadError::Dat(error)) if error.is_unreadable() => return Err(error.into()),
                    Err(error) => damage = damage.or(Some(error)),
                }
                self.library.mark_unavailable(id);
            }
        }
        damage.map_or(Ok(absent), Err)
    }
}
