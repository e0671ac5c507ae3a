//! Which objects a step looks at, so that those asleep or far away cost it nothing.

use interpreter::Location;

/// The slots in one word.
pub(super) const WORD: usize = u64::BITS as usize;
/// The metres that the player may move before far objects are looked at again.
pub(super) const LEEWAY: f64 = 8.0;

/// A bit for each slot. Listing too many costs only time, as the step strikes off those that it can.
#[derive(Clone, Debug, Default)]
pub(in crate::world) struct Roster {
    pub(super) words: Vec<Word>,
    /// Where the player was when far objects were last looked at.
    anchor: Option<Location>,
    /// Whether anything has been stepped or listed since [`take_news`](Self::take_news).
    has_news: bool,
}

/// What must hear of each object that moves, even one that is struck off before it looks.
#[derive(Clone, Copy)]
pub(in crate::world) enum Follower {
    Sight,
    Map,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Word {
    pub(super) listed: u64,
    /// Those struck off for their distance, which are listed again when the player has moved.
    far: u64,
    /// Those struck off since each [`Follower`] last looked.
    struck: [u64; 2],
}

impl Word {
    #[inline(always)]
    pub(super) fn strike_off(&mut self, bit: usize) {
        self.listed &= !(1 << bit);
        self.struck = self.struck.map(|struck| struck | 1 << bit);
    }

    pub(super) fn strike_off_as_far(&mut self, bit: usize) {
        self.strike_off(bit);
        self.far |= 1 << bit;
    }
}

/// The numbers of the bits that are set, from the lowest.
#[inline(always)]
pub(super) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

impl Roster {
    /// Has the next step look at an object that has been woken or moved.
    #[inline(always)]
    pub(in crate::world) fn list(&mut self, slot: usize) {
        self.words[slot / WORD].listed |= 1 << (slot % WORD);
        self.has_news = true;
    }

    pub(in crate::world) fn list_all(&mut self) {
        self.words.iter_mut().for_each(|word| word.listed = !0);
        self.has_news = true;
    }

    pub(in crate::world) fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.has_news)
    }

    /// Follows the world's objects, which now number `count`, after a change at `slot`.
    pub(in crate::world) fn resize(&mut self, count: usize, slot: usize) {
        self.words.resize(count.div_ceil(WORD), Word::default());
        if slot < count {
            self.list(slot);
        }
    }

    pub(super) fn look_from(&mut self, viewpoint: Option<Location>) {
        self.has_news = true;
        let stays = match (self.anchor, viewpoint) {
            (Some(anchor), Some(here)) => anchor.distance_to(here) < LEEWAY,
            (anchor, here) => anchor == here,
        };
        if !stays {
            self.anchor = viewpoint;
            for word in &mut self.words {
                word.listed |= std::mem::take(&mut word.far);
            }
        }
    }

    /// The number of words. Each of the two calls below gives one word's slots, which may run past
    /// the last object.
    pub(in crate::world) fn len(&self) -> usize {
        self.words.len()
    }

    pub(in crate::world) fn listed(&self, word: usize) -> impl Iterator<Item = usize> + use<> {
        ones(self.words[word].listed).map(move |bit| word * WORD + bit)
    }

    /// Those that may have moved since they were last taken.
    pub(in crate::world) fn take_stirred(
        &mut self,
        word: usize,
        follower: Follower,
    ) -> impl Iterator<Item = usize> + use<> {
        let Word { listed, struck, .. } = &mut self.words[word];
        ones(*listed | std::mem::take(&mut struck[follower as usize]))
            .map(move |bit| word * WORD + bit)
    }
}
