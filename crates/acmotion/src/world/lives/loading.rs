//! Asking for the records that objects wait for, and giving back those that none uses.

use std::borrow::Cow;
use std::collections::BTreeSet;

use dat::{Dat, DatError, Storage};
use interpreter::{Description, Event, Grounds, ObjectId, Receipt, Ruling, Update};

use super::backlogs::Obstacle;
use crate::{Events, LoadError, World};

/// The seconds between two looks at which records are in use.
const SWEEP_INTERVAL: f64 = 60.0;

/// The requests that are remembered, since a server can name any number of records.
const MAX_ASKED: usize = 65_536;

#[derive(Clone, Debug, Default)]
pub(super) struct Loading {
    pub(super) asked: Asked,
    /// Whether the library may have changed since waiting objects were last tried.
    pub(super) library_changed: bool,
    /// When it was last seen which records are in use.
    pub(super) swept: f64,
}

/// The records that the host has been asked for, and has not answered for.
#[derive(Clone, Debug, Default)]
pub(in crate::world) struct Asked(pub(super) BTreeSet<u32>);

impl Asked {
    /// Says that an object waits for a record, and asks for it unless that has been done.
    pub(in crate::world) fn ask(
        &mut self,
        id: ObjectId,
        record: u32,
        why: Ruling,
        events: &mut Events,
    ) {
        if self.0.len() >= MAX_ASKED && !self.0.contains(&record) {
            self.0.clear();
        }
        if self.0.insert(record) {
            let decision = why.because(Grounds::Record(record));
            events.push_decided(id, Event::NeedsRecord { id: record }, decision);
        }
    }
}

impl World {
    /// The records that objects are waiting for, in ascending order.
    pub fn needed_records(&self) -> Vec<u32> {
        let mut ids: Vec<u32> = (self.lives.backlogs.awaited_bodies())
            .flat_map(|((table, setup), _)| self.library.missing(table, setup))
            .chain(self.awaited_scripts().filter(|&id| self.library.lacks(id)))
            .collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// Creates the objects whose records have arrived, and takes them through the messages and the
    /// steps that they have missed; scripts catch up too. Records that have come to light are asked
    /// for. The next step does all this if the host has not.
    pub fn create_waiting(&mut self, events: &mut Events) {
        let (library, loading) = (&self.library, &mut self.lives.loading);
        loading.library_changed = false;
        loading.asked.0.retain(|&id| library.lacks(id));
        let (backlogs, mut ready) = (&self.lives.backlogs, Vec::new());
        for (body @ (table, setup), first) in backlogs.awaited_bodies() {
            let missing = library.missing(table, setup);
            if missing.is_empty() {
                ready.extend(backlogs.stopped_by(Obstacle::Records(body)));
            }
            for record in missing {
                (loading.asked).ask(first, record, Ruling::AwaitsRecord, events);
            }
        }
        self.resume_scripts(events);
        self.catch_up(ready, events);
        let bodies = self.lives.backlogs.awaited_bodies();
        self.library.limit_unavailable(bodies.map(|(body, _)| body));
    }

    /// Reads from a file whatever objects are waiting for, and creates them. They do without the
    /// records that the file lacks, as in retail (P8); those ids are returned. They do without
    /// damaged ones too, and the first of those is returned as an error once all are created.
    ///
    /// What it reads is [cached](crate::Library::cache_record), and so is given back when unused.
    ///
    /// If the file has a [map](Dat::map), as the game's folder does, this also reads the landblocks
    /// that objects are in or near. A fault in the map is no error, but an [`Event::NoGround`](crate::Event::NoGround).
    pub fn load_waiting<B: Storage>(
        &mut self,
        dat: &Dat<B>,
        events: &mut Events,
    ) -> Result<Vec<u32>, LoadError> {
        self.open_map(dat)?;
        let (mut absent, mut damage) = (Vec::new(), None);
        while self.lives.backlogs.awaited_bodies().next().is_some()
            || self.awaited_scripts().next().is_some()
        {
            let needed = self.needed_records();
            if needed.is_empty() {
                self.create_waiting(events);
            }
            for id in needed {
                self.take_record(id, dat.read(id), &mut absent, &mut damage)?;
            }
        }
        self.load_landblocks(dat, events)?;
        damage.map_or(Ok(absent), Err)
    }

    /// Caches what a file gave for a record. Objects do without one that it lacks, or holds damaged.
    pub(in crate::world) fn take_record(
        &mut self,
        id: u32,
        read: Result<Option<Cow<[u8]>>, DatError>,
        absent: &mut Vec<u32>,
        damage: &mut Option<LoadError>,
    ) -> Result<(), LoadError> {
        let read = read.map_err(LoadError::from);
        match read.and_then(|bytes| self.library.cache(id, bytes.as_deref())) {
            Ok(true) => return Ok(()),
            Ok(false) => absent.push(id),
            // The objects wait on, for the host to open the file again.
            Err(LoadError::Dat(error)) if error.is_unreadable() => return Err(error.into()),
            Err(error) => _ = damage.get_or_insert(error),
        }
        self.library.mark_unavailable(id);
        Ok(())
    }

    /// Has a new object wait for the records that its description names.
    pub(super) fn await_records(
        &mut self,
        id: ObjectId,
        description: &Description,
        missing: &[u32],
        events: &mut Events,
    ) -> Receipt {
        let before = events.as_slice().len();
        for &record in missing {
            (self.lives.loading.asked).ask(id, record, Ruling::AwaitsRecord, events);
        }
        if let Some(&record) = missing
            .first()
            .filter(|_| events.as_slice().len() == before)
        {
            events.explain(id, Ruling::AwaitsRecord.because(Grounds::Record(record)));
        }
        let update = Update::Create(description.clone().into());
        (self.lives.backlogs).open(id, Obstacle::records_of(description), update);
        Receipt::Deferred
    }

    /// Lets whatever can go on do so, before a step.
    #[inline]
    pub(in crate::world) fn finish_loading(&mut self, events: &mut Events) {
        if self.lives.loading.library_changed {
            self.create_waiting(events);
        }
        if !self.lives.backlogs.is_empty() {
            self.catch_up(self.lives.backlogs.waiting_in_vain().collect(), events);
        }
    }

    /// Has the next step try again whatever waits for records.
    pub(in crate::world) fn note_library_changed(&mut self) {
        self.lives.loading.library_changed = true;
    }

    /// The same after a restoration, if this library has what the saved one was waiting for.
    pub(in crate::world) fn note_library_replaced(&mut self) {
        self.lives.loading.swept = self.now;
        let library = &self.library;
        let has_body = (self.lives.backlogs.awaited_bodies())
            .any(|((table, setup), _)| library.missing(table, setup).is_empty());
        let has_script = self.awaited_scripts().any(|id| !library.lacks(id));
        self.lives.loading.library_changed |= has_body || has_script;
    }

    #[inline]
    pub(super) fn give_back_records(&mut self) {
        if self.now - self.lives.loading.swept < SWEEP_INTERVAL {
            return;
        }
        self.lives.loading.swept = self.now;
        let in_use = self.objects.iter().map(|object| {
            let setup = object.actor.setup().map(|setup| setup.id);
            (object.actor.sequencer().rig().table_id(), setup)
        });
        let awaited = self.lives.backlogs.awaited_bodies().map(|(body, _)| body);
        self.library.sweep(in_use.chain(awaited));
    }
}
