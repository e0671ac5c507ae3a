//! What objects miss while records load: their messages, and the world's steps.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use interpreter::{Description, Location, ObjectId, Update};
use motion_table::{SetupId, TableId};

/// The steps that an object can make up for: over half a minute of a client's.
pub(super) const MAX_MISSED_STEPS: usize = 1024;

/// The messages kept behind those that objects are stopped at. A login keeps some hundreds.
pub(super) const MAX_KEPT: usize = 65_536;

/// The table and the setup that a create message names.
pub(super) type BodyIds = (Option<TableId>, Option<SetupId>);

/// Why an object cannot take the first of its messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Obstacle {
    /// It creates the object, from records that are not all loaded.
    Records(BodyIds),
    /// It names another object, which is behind.
    Object(ObjectId),
}

impl Obstacle {
    const FIRST_OBJECT: Self = Self::Object(ObjectId(0));

    pub(super) fn records_of(description: &Description) -> Self {
        Self::Records((description.table, description.setup))
    }
}

/// When a message came.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stamp {
    /// The number of the step that followed it.
    pub(super) step: u64,
    pub(super) arrival: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Backlog {
    pub(super) obstacle: Obstacle,
    /// Oldest first, and never empty.
    pub(super) messages: VecDeque<(Stamp, Update)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct MissedStep {
    pub(super) began: f64,
    pub(super) seconds: f32,
    pub(super) viewpoint: Option<Location>,
}

/// An object with a backlog is *behind*: it is not stepped, and may not exist yet.
#[derive(Clone, Debug, Default)]
pub(super) struct Backlogs {
    by_id: BTreeMap<ObjectId, Backlog>,
    by_obstacle: BTreeSet<(Obstacle, ObjectId)>,
    /// The messages in all of them.
    messages: usize,
    /// The latest steps, while any object is behind.
    pub(super) steps: VecDeque<MissedStep>,
    /// What the next message is stamped with.
    pub(super) next: Stamp,
    /// While objects catch up, the stamp of the message that is being taken.
    pub(super) replaying: Option<Stamp>,
}

impl Backlogs {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.by_id.is_empty()
    }

    pub(super) fn len(&self) -> usize {
        self.by_id.len()
    }

    #[inline]
    pub(super) fn contains(&self, id: ObjectId) -> bool {
        self.by_id.contains_key(&id)
    }

    pub(super) fn get(&self, id: ObjectId) -> Option<&Backlog> {
        self.by_id.get(&id)
    }

    /// In ascending id.
    pub(super) fn iter(&self) -> impl Iterator<Item = (ObjectId, &Backlog)> {
        self.by_id.iter().map(|(&id, backlog)| (id, backlog))
    }

    fn stamp(&mut self) -> Stamp {
        self.replaying.unwrap_or_else(|| {
            self.next.arrival += 1;
            self.next
        })
    }

    /// Stops an object, which is not behind yet, at a message.
    pub(super) fn open(&mut self, id: ObjectId, obstacle: Obstacle, update: Update) {
        let messages = [(self.stamp(), update)].into();
        self.insert(id, Backlog { obstacle, messages });
    }

    pub(super) fn insert(&mut self, id: ObjectId, backlog: Backlog) {
        // So that steps need not allocate.
        self.steps.reserve(MAX_MISSED_STEPS - self.steps.len());
        self.messages += backlog.messages.len();
        self.by_obstacle.insert((backlog.obstacle, id));
        self.by_id.insert(id, backlog);
    }

    /// Adds a message to an object's backlog, and says whether its oldest had to go for that.
    pub(super) fn append(&mut self, id: ObjectId, update: Update) -> bool {
        let (stamp, is_full) = (self.stamp(), self.kept() >= MAX_KEPT);
        if let Some(backlog) = self.by_id.get_mut(&id) {
            backlog.messages.push_back((stamp, update));
            if is_full {
                backlog.messages.remove(1);
            } else {
                self.messages += 1;
            }
        }
        is_full
    }

    pub(super) fn kept(&self) -> usize {
        self.messages - self.len()
    }

    pub(super) fn remove(&mut self, id: ObjectId) -> Option<Backlog> {
        let backlog = self.by_id.remove(&id)?;
        self.by_obstacle.remove(&(backlog.obstacle, id));
        self.messages -= backlog.messages.len();
        Some(backlog)
    }

    /// In ascending id.
    pub(super) fn stopped_by(&self, obstacle: Obstacle) -> impl Iterator<Item = ObjectId> {
        let all = (obstacle, ObjectId(0))..=(obstacle, ObjectId(u32::MAX));
        self.by_obstacle.range(all).map(|&(_, id)| id)
    }

    /// Each body that objects wait for, once, with the first of those objects.
    pub(super) fn awaited_bodies(&self) -> impl Iterator<Item = (BodyIds, ObjectId)> {
        use std::ops::Bound::{Excluded, Unbounded};
        let next = |&&(obstacle, _): &&(Obstacle, ObjectId)| {
            let later = (Excluded((obstacle, ObjectId(u32::MAX))), Unbounded);
            self.by_obstacle.range(later).next()
        };
        std::iter::successors(self.by_obstacle.first(), next).map_while(|&(obstacle, id)| {
            match obstacle {
                Obstacle::Records(body) => Some((body, id)),
                Obstacle::Object(_) => None,
            }
        })
    }

    /// Whether a message that names `other` must wait for it.
    pub(super) fn must_wait_for(&self, other: ObjectId) -> bool {
        self.holds_up(other, self.replaying.unwrap_or(self.next))
    }

    /// Nothing waits for another object for longer than can be made up.
    fn holds_up(&self, other: ObjectId, since: Stamp) -> bool {
        self.get(other).is_some_and(|backlog| {
            let first = backlog.messages[0].0.min(since);
            self.next.step - first.step < MAX_MISSED_STEPS as u64
        })
    }

    /// Those that wait for another object, and have no more reason to.
    pub(super) fn waiting_in_vain(&self) -> impl Iterator<Item = ObjectId> {
        let is_vain = |&(obstacle, id): &(Obstacle, ObjectId)| match obstacle {
            Obstacle::Object(other) if !self.holds_up(other, self.by_id[&id].messages[0].0) => {
                Some(id)
            }
            Obstacle::Object(_) | Obstacle::Records(_) => None,
        };
        (self.by_obstacle)
            .range((Obstacle::FIRST_OBJECT, ObjectId(0))..)
            .filter_map(is_vain)
    }

    #[inline]
    pub(super) fn note_step(&mut self, step: MissedStep) {
        if self.is_empty() {
            self.steps.clear();
            self.next = Stamp::default();
            return;
        }
        if self.steps.len() == MAX_MISSED_STEPS {
            self.steps.pop_front();
        }
        self.steps.push_back(step);
        self.next.step += 1;
    }

    /// The number of the oldest step that is remembered.
    pub(super) fn first_step(&self) -> u64 {
        self.next.step - self.steps.len() as u64
    }
}
