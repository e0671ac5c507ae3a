//! The buffer that events are collected in.

use interpreter::{Decision, Event, Listener, ObjectId, Receipt};
use motion_table::HookPayload;

use crate::Explanation;
use crate::world::concerns_world;

/// Events in the order that they happened, each with its object. Keep one and drain it each
/// frame; once it has grown, it never allocates again.
///
/// ```
#[doc = include_str!("doctest_library.txt")]
/// # let body = library.body(Some(table), None)?;
/// let (mut world, mut events, id) = (World::new(library), Events::new(), ObjectId(7));
/// world.spawn(body, Spawn::creature().with_id(id), Position::default(), &mut events)?;
/// world.remove(id, &mut events);
///
/// assert!(events.drain().eq([(id, Event::Created), (id, Event::Deleted)]));
/// assert!(events.as_slice().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Events {
    list: Vec<(ObjectId, Event)>,
    /// While a world steps: where it is handed the hooks that it must carry out.
    pub(crate) world_hooks: Option<Vec<(ObjectId, HookPayload)>>,
    explaining: bool,
    pub(crate) explanations: Vec<Explanation>,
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
            ..Self::default()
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

    /// Forgets the events and the explanations, keeping the room.
    #[inline]
    pub fn clear(&mut self) {
        self.list.clear();
        self.explanations.clear();
    }

    /// Starts or stops collecting an [`Explanation`] of each request that is made with this
    /// buffer. Playback is the same either way. While it is on, requests allocate.
    pub fn set_explaining(&mut self, on: bool) {
        self.explaining = on;
    }

    /// Whether explanations are being collected.
    #[inline(always)]
    pub fn is_explaining(&self) -> bool {
        self.explaining
    }

    /// The explanations so far, in the order of their requests.
    pub fn explanations(&self) -> &[Explanation] {
        &self.explanations
    }

    /// Takes the explanations out. [`drain`](Self::drain) leaves them.
    pub fn drain_explanations(&mut self) -> impl ExactSizeIterator<Item = Explanation> {
        self.explanations.drain(..)
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, id: ObjectId, event: Event) {
        self.list.push((id, event));
    }

    #[inline(always)]
    pub(crate) fn push_from_actor(&mut self, id: ObjectId, event: Event) {
        if let Event::Hook { hook, .. } = &event
            && concerns_world(&hook.payload)
            && let Some(hooks) = &mut self.world_hooks
        {
            hooks.push((id, hook.payload));
        }
        self.push(id, event);
    }

    /// Has the world that is stepping act as if on a hook of this object's.
    pub(crate) fn push_world_hook(&mut self, id: ObjectId, hook: HookPayload) {
        if let Some(hooks) = &mut self.world_hooks {
            hooks.push((id, hook));
        }
    }

    /// Says what a world itself has done with a message.
    pub(crate) fn announce(&mut self, id: ObjectId, decision: impl Into<Decision>) -> Receipt {
        let decision = decision.into();
        let receipt = decision.ruling.receipt();
        self.push_decided(id, Event::Packet(receipt), decision);
        receipt
    }

    /// Adds the event for what a world itself decides about a message, with its explanation.
    pub(crate) fn push_decided(&mut self, id: ObjectId, event: Event, decision: Decision) {
        self.explain(id, decision);
        self.push(id, event);
    }

    pub(crate) fn explain(&mut self, id: ObjectId, decision: Decision) {
        if self.explaining {
            self.explanations
                .push(Explanation::of_message(id, decision));
        }
    }

    #[cfg(feature = "rayon")]
    pub(crate) fn append(&mut self, other: &mut Self) {
        self.list.append(&mut other.list);
        self.explanations.append(&mut other.explanations);
        if let (Some(hooks), Some(more)) = (&mut self.world_hooks, &mut other.world_hooks) {
            hooks.append(more);
        }
    }
}

/// Files one object's events under its id.
pub(crate) struct ActorListener<'a> {
    pub(crate) id: ObjectId,
    pub(crate) events: &'a mut Events,
}

impl Listener for ActorListener<'_> {
    #[inline(always)]
    fn event(&mut self, event: Event) {
        self.events.push_from_actor(self.id, event);
    }
}
