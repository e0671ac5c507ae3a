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
    Record(u32, Result<Option<Vec<u8>>, DatError>),
    /// The inner error is the landblock's own fault, and the outer one the file's.
    Landblock(
        LandblockId,
        Box<Result<Result<Landblock, String>, DatError>>,
    ),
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
    parcels: Receiver<Parcel>,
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
            let mut fetched = inbox.into_iter().map(|order| fetch(&dat, order));
            _ = fetched.try_for_each(|parcel| outbox.send(parcel));
        };
        (loader, work)
    }
}

fn fetch(dat: &Dat<impl Storage>, order: Order) -> Parcel {
    match (order, dat.map()) {
        (Order::Record(id), _) => {
            Parcel::Record(id, dat.read(id).map(|bytes| bytes.map(Cow::into_owned)))
        }
        (Order::Landblock(id), Some(Ok(file))) => {
            Parcel::Landblock(id, read_landblock(&file, id).into())
        }
        (Order::Landblock(id), _) => {
            Parcel::Landblock(id, Ok(Err("the file has no map".into())).into())
        }
    }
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
        while let Ok(parcel) = loader.parcels.try_recv() {
            any_came = true;
            // An unreadable file ends the call early, and the next step then sees to what has come.
            self.note_library_changed();
            match parcel {
                Parcel::Landblock(id, landblock) => {
                    loader.ordered.remove(&Order::Landblock(id));
                    self.take_landblock(id, (*landblock)?);
                }
                Parcel::Record(id, bytes) => {
                    loader.ordered.remove(&Order::Record(id));
                    if !self.library.contains(id) {
                        let read = bytes.map(|bytes| bytes.map(Cow::Owned));
                        self.take_record(id, read, &mut absent, &mut damage)?;
                    }
                }
            }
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
