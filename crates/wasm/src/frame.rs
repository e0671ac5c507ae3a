//! What happens every frame: stepping and posing. `package/src/frame.js` is the other half.

use acmotion::{Actor, Position, Sampling, Transform};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Failure, Result};
use crate::results::CONTACTS;
use crate::world::World;

/// The last poses, which JavaScript copies out of this module's memory.
#[derive(Debug, Default)]
pub(crate) struct Sheet {
    ids: Vec<u32>,
    cells: Vec<u32>,
    counts: Vec<u32>,
    roots: Vec<Transform>,
    transforms: Vec<Transform>,
    matrices: Vec<[f32; 16]>,
}

struct Style {
    matrices: bool,
    sampling: Sampling,
    own_axes: bool,
    ahead: f32,
    move_ahead: bool,
    /// The parts that the caller has room for. Any more are only counted.
    room: usize,
}

impl Sheet {
    /// Returns the number of parts.
    fn fill<'a>(
        &mut self,
        world: &acmotion::World,
        actors: impl Iterator<Item = (&'a Actor, Position)>,
        style: &Style,
    ) -> usize {
        self.ids.clear();
        self.cells.clear();
        self.counts.clear();
        self.roots.clear();
        let mut end = 0_usize;
        for (actor, mut position) in actors {
            let ahead = world.time_ahead(position, style.ahead);
            if style.move_ahead {
                position = position.moved(actor.offset_ahead(ahead));
            }
            let pose = actor.pose_ahead(ahead, style.sampling);
            self.ids.push(actor.id().0);
            self.cells.push(position.cell);
            self.counts.push(pose.part_count() as u32);
            self.roots.push(position.transform());
            let start = end;
            end = end.saturating_add(pose.part_count());
            let root = if style.own_axes {
                Transform::IDENTITY
            } else {
                position.transform()
            };
            if end > style.room {
                continue;
            } else if style.matrices {
                pose.matrices(root, grown(&mut self.matrices, start, end));
            } else {
                pose.transforms(root, grown(&mut self.transforms, start, end));
            }
        }
        end
    }
}

fn grown<T: Clone + Default>(list: &mut Vec<T>, start: usize, end: usize) -> &mut [T] {
    list.resize(end.max(list.len()), T::default());
    &mut list[start..end]
}

#[wasm_bindgen]
impl World {
    pub fn now(&self) -> f64 {
        self.world.now()
    }

    pub fn lead(&self) -> f32 {
        self.world.lead()
    }

    pub fn step(&mut self, seconds: f32) -> Result {
        Ok(self.world.step(seconds, &mut self.events)?)
    }

    pub fn update(&mut self, seconds: f64) -> Result {
        Ok(self.world.update(seconds, &mut self.events)?)
    }

    /// The moves as columns, one after another: ids, contacts, the cells and then the transforms
    /// that they start from, and the same for their ends.
    #[wasm_bindgen(js_name = beginStep)]
    pub fn begin_step(&mut self, seconds: f32) -> Result<Vec<u32>> {
        let moves = &*self.world.begin_step(seconds, &mut self.events)?;
        let mut words = Vec::with_capacity(18 * moves.len());
        words.extend(moves.iter().map(|wish| wish.id.0));
        words.extend(moves.iter().map(|wish| {
            let earlier = CONTACTS
                .iter()
                .take_while(|(contact, _)| *contact != wish.contact);
            earlier.count() as u32
        }));
        for is_end in [false, true] {
            let places = moves
                .iter()
                .map(|wish| if is_end { wish.to } else { wish.from });
            words.extend(places.clone().map(|place| place.cell));
            words.extend(
                places.flat_map(|place| <[f32; 7]>::from(place.transform()).map(f32::to_bits)),
            );
        }
        Ok(words)
    }

    #[wasm_bindgen(js_name = endStep)]
    pub fn end_step(&mut self, ids: &[u32], contacts: &[u8], cells: &[u32], to: &[f32]) -> Result {
        let moves = self.world.moves_mut();
        let lengths = [contacts.len(), cells.len(), to.len() / 7];
        if lengths != [moves.len(); 3] || !moves.iter().map(|wish| &wish.id.0).eq(ids) {
            return Err(Failure::argument(
                "moves: these are not the moves of a step that has begun",
            ));
        }
        let to = to.as_chunks::<7>().0;
        if let Some(at) = to.iter().position(|&to| !Transform::from(to).is_finite()) {
            return Err(Failure::argument(format!(
                "moves.to: move {at} is not a finite transform"
            )));
        }
        let ends = contacts.iter().zip(cells).zip(to);
        for (wish, ((&contact, &cell), &to)) in moves.iter_mut().zip(ends) {
            let Transform { origin, rotation } = to.into();
            wish.to = Position {
                cell,
                origin,
                rotation,
            };
            wish.contact = CONTACTS
                .get(usize::from(contact))
                .map_or(wish.contact, |known| known.0);
        }
        self.world.end_step(&mut self.events);
        Ok(())
    }

    #[wasm_bindgen(js_name = offsetAhead)]
    pub fn offset_ahead(&self, id: u32, seconds: f32) -> Result<String> {
        let (actor, position) = self.find(id)?;
        let ahead = self.world.time_ahead(position, seconds);
        Ok(json!(actor.offset_ahead(ahead)).to_string())
    }

    /// Poses one object or all of them. Returns the numbers of objects and of parts, and then the
    /// addresses of the ids, cells, part counts, roots and parts, which last until the next call.
    #[allow(
        clippy::too_many_arguments,
        reason = "numbers cross the boundary for nothing"
    )]
    pub fn pose(
        &mut self,
        id: Option<u32>,
        matrices: bool,
        smooth: bool,
        own_axes: bool,
        ahead: f32,
        move_ahead: bool,
        room: usize,
    ) -> Result<Vec<usize>> {
        let style = Style {
            matrices,
            sampling: sampling(smooth),
            own_axes,
            ahead,
            move_ahead,
            room,
        };
        let mut sheet = std::mem::take(&mut self.sheet);
        let parts = match id {
            Some(id) => sheet.fill(&self.world, [self.find(id)?].into_iter(), &style),
            None => sheet.fill(&self.world, self.world.iter(), &style),
        };
        let layout = vec![
            sheet.ids.len(),
            parts,
            address(&sheet.ids),
            address(&sheet.cells),
            address(&sheet.counts),
            address(&sheet.roots),
            if matrices {
                address(&sheet.matrices)
            } else {
                address(&sheet.transforms)
            },
        ];
        self.sheet = sheet;
        Ok(layout)
    }
}

pub(crate) fn sampling(smooth: bool) -> Sampling {
    if smooth {
        Sampling::Smooth
    } else {
        Sampling::WholeFrames
    }
}

pub(crate) fn address<T>(list: &[T]) -> usize {
    list.as_ptr().expose_provenance()
}
