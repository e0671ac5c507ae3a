//! The buffer that events are collected in.

use interpreter::{Event, Listener, ObjectId};

/// Events in the order that they happened, each with its object. Keep one and drain it each
/// frame; once it has grown, it never allocates again.
#[derive(Clone, Debug, Default)]
pub struct Events {
    list: Vec<(ObjectId, Event)>,
    /// Whether an event that the host must carry out has come since the world last looked.
    has_orders: bool,
}

impl Events {
    /// An empty buffer.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty buffer with room for `capacity` events.
    pub fn with_capacity(capacity: usize) -> Self {
        Self {
            list: Vec::with_capacity(capacity),
            has_orders: false,
        }
    }

    /// The events so far.
    #[inline]
    pub fn as_slice(&self) -> &[(ObjectId, Event)] {
        &self.list
    }

    /// Takes the events out, keeping the room.
    #[inline]
    pub fn drain(&mut self) -> impl ExactSizeIterator<Item = (ObjectId, Event)> {
        self.list.drain(..)
    }

    /// Forgets the events, keeping the room.
    #[inline]
    pub fn clear(&mut self) {
        self.list.clear();
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, id: ObjectId, event: Event) {
        use Event::{Launch, Place, SetHeading, SetVelocity, Teleported};
        if matches!(
            event,
            SetHeading { .. } | Place { .. } | Launch { .. } | SetVelocity { .. } | Teleported
        ) {
            self.has_orders = true;
        }
        self.list.push((id, event));
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.list.len()
    }

    #[inline]
    pub(crate) fn take_has_orders(&mut self) -> bool {
        self.has_orders && std::mem::take(&mut self.has_orders)
    }

    #[cfg(feature = "rayon")]
    pub(crate) fn append(&mut self, other: &mut Self) {
        self.list.append(&mut other.list);
    }
}

/// Files one object's events under its id.
pub(crate) struct Filed<'a> {
    pub(crate) id: ObjectId,
    pub(crate) events: &'a mut Events,
}

impl Listener for Filed<'_> {
    #[inline(always)]
    fn event(&mut self, event: Event) {
        self.events.push(self.id, event);
    }
}
