//! Loading on a thread of the host's.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use dat::{Dat, DatError, Storage};
use motion_table::{Landblock, LandblockId};
use rustc_hash::FxHashSet;

use super::map::read_landblock;
use crate::{Events, LoadError, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Order {
    Record(u32),
    Landblock(LandblockId),
}

#[derive(Debug)]
enum Parcel {
    Record(u32, Option<Vec<u8>>),
    Landblock(LandblockId, Result<Box<Landblock>, String>),
}

/// Reads a file for [`World::load_in_background`], so that no frame waits for the disk.
///
/// ```no_run
/// let (loader, work) = acmotion::Loader::new(acmotion::Dat::open("C:/Turbine/Asheron's Call")?);
/// std::thread::spawn(work);
/// # Ok::<(), acmotion::dat::DatError>(())
/// ```
#[derive(Debug)]
pub struct Loader<B> {
    dat: Arc<Dat<B>>,
    orders: Sender<Order>,
    parcels: Receiver<(Order, Result<Parcel, DatError>)>,
    ordered: FxHashSet<Order>,
}

impl<B: Storage + Send + Sync> Loader<B> {
    /// A loader, and the work to run on a thread of its own. That ends when the loader is dropped.
    pub fn new(dat: impl Into<Arc<Dat<B>>>) -> (Self, impl FnOnce() + Send) {
        let (dat, (orders, inbox), (outbox, parcels)) = (dat.into(), channel(), channel());
        let loader = Self {
            dat: dat.clone(),
            orders,
            parcels,
            ordered: FxHashSet::default(),
        };
        let work = move || {
            let mut fetched = inbox.into_iter().map(|order| (order, fetch(&dat, order)));
            _ = fetched.try_for_each(|parcel| outbox.send(parcel));
        };
        (loader, work)
    }
}

fn fetch(dat: &Dat<impl Storage>, order: Order) -> Result<Parcel, DatError> {
    Ok(match (order, dat.map()) {
        (Order::Record(id), _) => Parcel::Record(id, dat.read(id)?.map(Cow::into_owned)),
        (Order::Landblock(id), Some(Ok(file))) => {
            Parcel::Landblock(id, read_landblock(&file, id)?.map(Box::new))
        }
        (Order::Landblock(id), _) => Parcel::Landblock(id, Err("the file has no map".into())),
    })
}

impl World {
    /// [`load_waiting`](Self::load_waiting) without the wait: takes what the loader has read, and
    /// asks it for what is needed next. Call it every frame. What it returns means the same.
    pub fn load_in_background<B: Storage>(
        &mut self,
        loader: &mut Loader<B>,
        events: &mut Events,
    ) -> Result<Vec<u32>, LoadError> {
        self.open_map(&loader.dat)?;
        let (mut absent, mut damage, mut any_came) = (Vec::new(), None, false);
        while let Ok((order, parcel)) = loader.parcels.try_recv() {
            any_came |= loader.ordered.remove(&order);
            // An unreadable file ends the call early, and the next step then sees to what has come.
            self.note_library_changed();
            let (id, taken) = match (order, parcel) {
                (_, Ok(Parcel::Landblock(id, landblock))) => {
                    self.take_landblock(id, landblock.map(|landblock| *landblock));
                    continue;
                }
                (_, Ok(Parcel::Record(id, _))) if self.library.contains(id) => continue,
                (_, Ok(Parcel::Record(id, bytes))) => {
                    (id, self.library.cache(id, bytes.as_deref()))
                }
                (Order::Record(id), Err(error)) => (id, Err(error.into())),
                (Order::Landblock(_), Err(error)) => return Err(error.into()),
            };
            self.note_read(id, taken, &mut absent, &mut damage)?;
        }
        if any_came {
            self.create_waiting(events);
        }
        let mut order = |order| {
            if loader.ordered.insert(order) {
                // With nobody to do the work, objects go on waiting.
                _ = loader.orders.send(order);
            }
        };
        self.needed_records()
            .into_iter()
            .for_each(|id| order(Order::Record(id)));
        self.tend_map(&loader.dat, events, |_, id| {
            order(Order::Landblock(id));
            Ok(None)
        })?;
        damage.map_or(Ok(absent), Err)
    }
}
