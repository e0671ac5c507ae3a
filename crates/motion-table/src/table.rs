//! Motion tables (files.md 3).

use binrw::{BinRead, BinWrite};

use crate::{AnimationId, MotionCommand, TableId, Vec3};

/// The key of a cycle, a modifier or a link group (S3). The class bits of both halves fall away.
///
/// ```
/// use motion_table::{MotionCommand, key};
///
/// assert_eq!(key(MotionCommand::NON_COMBAT, MotionCommand::READY), 0x003D_0003);
/// ```
#[inline]
pub const fn key(style: MotionCommand, command: MotionCommand) -> u32 {
    (style.0 << 16) | (command.0 & 0x00FF_FFFF)
}

/// Which animations a kind of object plays for each command. [`TableBuilder`](crate::TableBuilder)
/// makes one.
///
/// The lists are in the file's order. Where a key repeats, playback uses the last.
#[derive(Clone, Debug, Default, PartialEq)]
#[doc(alias = "CMotionTable")]
pub struct MotionTable {
    /// This record's id.
    pub id: TableId,
    /// The style that an object starts in.
    pub default_style: MotionCommand,
    /// Each style, with the substate that it rests in.
    pub style_defaults: Vec<(MotionCommand, MotionCommand)>,
    /// What loops in a substate, by `key(style, substate)`.
    pub cycles: Vec<Entry>,
    /// What is layered over a cycle, by `key(style, modifier)`; style 0 stands for any.
    pub modifiers: Vec<Entry>,
    /// What plays once, on the way to a substate or a style, or as an action.
    pub links: Vec<LinkGroup>,
}

impl MotionTable {
    /// Every entry: the cycles, the modifiers and then the links.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        let links = self.links.iter().flat_map(|group| &group.entries);
        self.cycles.iter().chain(&self.modifiers).chain(links)
    }

    /// The animations that the table names, each once and in ascending order. Id 0 names none.
    pub fn animations(&self) -> Vec<AnimationId> {
        let clips = self.entries().flat_map(|entry| &entry.clips);
        let mut ids: Vec<_> = clips
            .map(|clip| clip.animation)
            .filter(|id| id.0 != 0)
            .collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }
}

/// The links that leave one substate.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LinkGroup {
    /// `key(style, substate being left)`; substate 0 stands for any.
    pub key: u32,
    /// The links, each keyed by its full 32-bit destination.
    pub entries: Vec<Entry>,
}

/// A cycle, a modifier or a link: the clips to play, and the movement that goes with them.
#[derive(Clone, Debug, Default, PartialEq)]
#[doc(alias = "MotionData")]
pub struct Entry {
    /// What the entry is found by; its meaning depends on the list that holds it.
    pub key: u32,
    /// The clips in playing order. The file has room for 255.
    pub clips: Vec<Clip>,
    /// How a cycle may be entered.
    pub flags: EntryFlags,
    /// Metres a second, in the object's own axes.
    pub velocity: Option<Vec3>,
    /// Radians a second about each axis.
    pub omega: Option<Vec3>,
    /// Presence bits other than those for velocity (0x1) and omega (0x2), kept for writing back.
    pub unknown_presence: u8,
}

bitflags::bitflags! {
    /// The behaviour bits of an [`Entry`]. Unknown bits are kept.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct EntryFlags: u8 {
        /// Entering this cycle clears the modifiers, and none can be added during it.
        const NO_MODIFIERS = 0x1;
        /// This cycle can be entered only from the style's default substate, or from itself.
        const FROM_DEFAULT_ONLY = 0x2;
    }
}

impl Entry {
    /// An entry that plays `clips`. [`TableBuilder`](crate::TableBuilder) gives it its key.
    pub fn new(clips: impl IntoIterator<Item = Clip>) -> Self {
        Self {
            clips: clips.into_iter().collect(),
            ..Self::default()
        }
    }

    /// This entry with a velocity.
    #[must_use]
    pub fn with_velocity(mut self, velocity: impl Into<Vec3>) -> Self {
        self.velocity = Some(velocity.into());
        self
    }

    /// This entry with an angular velocity.
    #[must_use]
    pub fn with_omega(mut self, omega: impl Into<Vec3>) -> Self {
        self.omega = Some(omega.into());
        self
    }

    /// This entry with `flags` set as well.
    #[must_use]
    pub fn with_flags(mut self, flags: EntryFlags) -> Self {
        self.flags |= flags;
        self
    }
}

/// An entry that plays one clip.
impl From<Clip> for Entry {
    fn from(clip: Clip) -> Self {
        Self::new([clip])
    }
}

/// A range of an animation's frames, and how fast to play it.
#[derive(Clone, Copy, Debug, PartialEq, BinRead, BinWrite)]
#[doc(alias = "AnimData")]
pub struct Clip {
    /// The animation.
    pub animation: AnimationId,
    /// The lowest frame.
    pub low: i32,
    /// The highest frame, inclusive; -1 is the last. Playback clamps a range that overshoots.
    pub high: i32,
    /// Frames a second. A negative rate plays backwards, and 0 holds a frame.
    pub rate: f32,
}

impl Clip {
    /// Frames `low` to `high` of an animation, inclusive.
    pub const fn new(animation: AnimationId, low: i32, high: i32, rate: f32) -> Self {
        Self {
            animation,
            low,
            high,
            rate,
        }
    }

    /// Every frame of an animation.
    pub const fn whole(animation: AnimationId, rate: f32) -> Self {
        Self::new(animation, 0, -1, rate)
    }
}
