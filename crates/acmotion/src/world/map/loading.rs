//! Giving a world its landblocks, from the game's files or one at a time.

use dat::{Dat, DatError, MapFile, Storage};
use interpreter::{Event, Location};
use motion_table::{Landblock, LandblockId, Region};
use physics::{Land, Lookup};

use super::atlas::{Atlas, is_outdoors};
use crate::world::object::Object;
use crate::world::stepping::Follower;
use crate::{Events, LoadError, World};

/// Why the map or a landblock could not be read.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    message: Box<str>,
    pub(super) is_said: bool,
    /// Whether an object has been in or beside its landblock since the last sweep.
    pub(super) is_near: bool,
}

impl Fault {
    fn new(message: String) -> Self {
        Self {
            message: message.into(),
            is_said: false,
            is_near: true,
        }
    }
}

/// The objects that have bodies out of doors.
fn outdoors<'a>(objects: impl IntoIterator<Item = &'a Object>) -> impl Iterator<Item = &'a Object> {
    let has_body =
        |object: &&Object| is_outdoors(&object.position) && object.actor.contact().is_some();
    objects.into_iter().filter(has_body)
}

/// Sorts a file that must be opened again, the outer error, from a record that is no use.
fn parsed<T>(
    read: Result<Option<impl AsRef<[u8]>>, DatError>,
    parse: impl FnOnce(&[u8]) -> Result<T, LoadError>,
) -> Result<Result<T, String>, DatError> {
    let record = match read {
        Err(error) if error.is_unreadable() => return Err(error),
        Err(error) => Err(error.into()),
        Ok(None) => return Ok(Err("is missing".into())),
        Ok(Some(bytes)) => parse(bytes.as_ref()),
    };
    Ok(record.map_err(|error| format!("is damaged: {error}")))
}

pub(in crate::world) fn read_landblock(
    file: &MapFile,
    id: LandblockId,
) -> Result<Result<Landblock, String>, DatError> {
    let landblock = parsed(file.read(id.0), |bytes| {
        let landblock = Landblock::from_bytes(bytes)?;
        let (id, found) = (id.0, landblock.id.0);
        (id == found)
            .then_some(landblock)
            .ok_or(LoadError::WrongId { id, found })
    })?;
    Ok(landblock.map_err(|why| {
        format!(
            "the ground is level in landblock {id}, which in {} {why}",
            file.name()
        )
    }))
}

impl World {
    /// Says that there is a map, with this height table. From now on
    /// [`needed_landblocks`](Self::needed_landblocks) lists what to fetch, and a body waits where it
    /// is until its landblock is [added](Self::add_landblock) or
    /// [given up](Self::mark_landblock_unavailable). [`load_waiting`](Self::load_waiting) does all this by itself.
    pub fn offer_map(&mut self, region: Region) {
        let had_ground = self.map.has_ground();
        (self.map.atlas, self.map.fault) = (Some(Atlas::new(region)), None);
        self.note_new_ground(had_ground);
    }

    /// The landblocks to fetch, in ascending order: those that objects are in or within a cell of. One
    /// that has been dropped is listed again when something comes back to it.
    pub fn needed_landblocks(&self) -> Vec<LandblockId> {
        self.needed_by(self.objects.iter())
    }

    fn needed_by<'a>(&self, objects: impl Iterator<Item = &'a Object>) -> Vec<LandblockId> {
        let cells = outdoors(objects).map(|object| object.position.cell);
        let atlas = self
            .map
            .atlas
            .as_ref()
            .filter(|_| self.walks_on_landblocks());
        atlas.map_or_else(Vec::new, |atlas| atlas.needed(cells))
    }

    /// Adds a landblock, and puts the bodies that were waiting for it on its ground. It is dropped
    /// once nothing has been in or beside it for 10 to 15 s. This fails only before
    /// [`offer_map`](Self::offer_map).
    pub fn add_landblock(
        &mut self,
        landblock: &Landblock,
        events: &mut Events,
    ) -> Result<(), LoadError> {
        let atlas = self.map.atlas.as_mut();
        let atlas = atlas.ok_or_else(|| LoadError::Missing(vec![Region::ID]))?;
        if atlas.add(landblock) && self.walks_on_landblocks() {
            let is_there =
                |object: &&mut Object| LandblockId::of_cell(object.position.cell) == landblock.id;
            self.objects
                .iter_mut()
                .filter(is_there)
                .for_each(Object::doubt_ground);
            self.roster.list_all();
        }
        self.finish_placings(0..self.objects.len(), events);
        Ok(())
    }

    /// Says that a landblock will not come, so that the ground there is level.
    pub fn mark_landblock_unavailable(&mut self, id: LandblockId, events: &mut Events) {
        if let Some(atlas) = &mut self.map.atlas
            && matches!(atlas.find(id), Lookup::Waiting)
        {
            atlas.unavailable.insert(id, None);
            self.finish_placings(0..self.objects.len(), events);
        }
    }

    /// The landblocks that it holds, in no order.
    pub fn landblocks(&self) -> impl Iterator<Item = &Land> {
        self.map.atlas.iter().flat_map(Atlas::lands)
    }

    /// The terrain's height under a point, if that lies within its cell's landblock and the world holds that.
    pub fn terrain_height(&self, point: Location) -> Option<f32> {
        let (x, y) = (point.origin.x, point.origin.y);
        let is_within = [x, y].iter().all(|along| (0.0..=192.0).contains(along));
        match self
            .map
            .atlas
            .as_ref()?
            .find(LandblockId::of_cell(point.cell))
        {
            Lookup::Ready(land) => is_within.then(|| land.surface(x, y).height),
            Lookup::Waiting | Lookup::Missing => None,
        }
    }

    /// The message that goes with an [`Event::NoGround`]. It names the file and the fault.
    pub fn why_no_ground(&self, landblock: Option<LandblockId>) -> Option<&str> {
        let fault = match landblock {
            Some(id) => self.map.atlas.as_ref()?.unavailable.get(&id)?,
            None => &self.map.fault,
        };
        Some(&fault.as_ref()?.message)
    }

    fn walks_on_landblocks(&self) -> bool {
        self.settings.flat_ground && self.map.heights.is_none()
    }

    /// Takes up the map that goes with a file, unless there is one already.
    pub(in crate::world) fn open_map(&mut self, dat: &Dat<impl Storage>) -> Result<(), DatError> {
        let is_settled = self.map.atlas.is_some() || self.map.fault.is_some();
        let Some(file) = dat
            .map()
            .filter(|_| !is_settled && self.walks_on_landblocks())
        else {
            return Ok(());
        };
        let region = match file {
            Ok(_) => parsed(dat.read(Region::ID), |bytes| Ok(Region::from_bytes(bytes)?))?
                .map_err(|why| format!("the height table, record 0x{:08X}, {why}", Region::ID)),
            Err(error) => Err(format!("client_cell_1.dat cannot be used: {error}")),
        };
        match region {
            Ok(region) => self.offer_map(region),
            Err(why) => {
                self.map.fault = Some(Fault::new(format!("all ground is level, since {why}")))
            }
        }
        Ok(())
    }

    /// Reads the landblocks that are needed, and says where there are none to stand on.
    pub(in crate::world) fn load_landblocks(
        &mut self,
        dat: &Dat<impl Storage>,
        events: &mut Events,
    ) -> Result<(), DatError> {
        self.tend_map(dat, events, |file, id| read_landblock(file, id).map(Some))
    }

    /// The same with `fetch` for the reading, which gives `None` for a landblock that will come later.
    /// A host calls this in every frame, so it looks only at objects that may have moved.
    pub(in crate::world) fn tend_map(
        &mut self,
        dat: &Dat<impl Storage>,
        events: &mut Events,
        mut fetch: impl FnMut(
            &MapFile,
            LandblockId,
        ) -> Result<Option<Result<Landblock, String>>, DatError>,
    ) -> Result<(), DatError> {
        let Some(file) = dat.map().filter(|_| self.roster.take_news()) else {
            return Ok(());
        };
        let (mut stirred, count) = (std::mem::take(&mut self.spare_slots), self.objects.len());
        for word in 0..self.roster.len() {
            let slots = self.roster.take_stirred(word, Follower::Map);
            stirred.extend(
                slots
                    .take_while(|&slot| slot < count)
                    .map(|slot| slot as u32),
            );
        }
        if let Ok(file) = file {
            // A host's own placings would otherwise wait for the next step.
            self.finish_placings(stirred.iter().map(|&slot| slot as usize), events);
            let needed = self.needed_by(stirred.iter().map(|&slot| &self.objects[slot as usize]));
            for &id in &needed {
                if let Some(read) = fetch(&file, id).inspect_err(|_| self.roster.list_all())? {
                    self.take_landblock(id, read);
                }
            }
            if !needed.is_empty() {
                self.finish_placings(0..count, events);
            }
        }
        self.say_faults(&stirred, events);
        stirred.clear();
        self.spare_slots = stirred;
        Ok(())
    }

    pub(in crate::world) fn take_landblock(
        &mut self,
        id: LandblockId,
        read: Result<Landblock, String>,
    ) {
        self.roster.list_all();
        match (&mut self.map.atlas, read) {
            (Some(atlas), Ok(landblock)) => _ = atlas.add(&landblock),
            (Some(atlas), Err(why)) => _ = atlas.unavailable.insert(id, Some(Fault::new(why))),
            (None, _) => {}
        }
    }

    /// Says each fault once, when something first stands there.
    fn say_faults(&mut self, slots: &[u32], events: &mut Events) {
        let map = &mut self.map;
        let has_gaps = map
            .atlas
            .as_ref()
            .is_some_and(|atlas| !atlas.unavailable.is_empty());
        if !has_gaps && map.fault.as_ref().is_none_or(|fault| fault.is_said) {
            return;
        }
        for object in outdoors(slots.iter().map(|&slot| &self.objects[slot as usize])) {
            let id = LandblockId::of_cell(object.position.cell);
            let (landblock, fault) = match &mut map.atlas {
                Some(atlas) => (
                    Some(id),
                    atlas.unavailable.get_mut(&id).and_then(Option::as_mut),
                ),
                None => (None, map.fault.as_mut()),
            };
            if fault.is_some_and(|fault| !std::mem::replace(&mut fault.is_said, true)) {
                events.push(object.actor.id(), Event::NoGround { landblock });
            }
        }
    }

    fn finish_placings(&mut self, slots: impl Iterator<Item = usize>, events: &mut Events) {
        for slot in slots {
            if self.finish_placing(slot, events) {
                self.lead_held(slot, events);
            }
        }
    }

    #[inline]
    pub(in crate::world) fn drop_far_landblocks(&mut self, seconds: f32) {
        if let Some(atlas) = &mut self.map.atlas {
            let in_world = self
                .objects
                .iter()
                .filter(|object| object.actor.contact().is_some());
            atlas.age(seconds, in_world.map(|object| object.position.cell));
        }
    }
}
