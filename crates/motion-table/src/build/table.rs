use crate::{Entry, LinkGroup, MotionCommand, MotionTable, TableId, key};

/// Makes a [`MotionTable`]. Where an entry is wanted, a single [`Clip`](crate::Clip) will do. A
/// later entry with the same key hides an earlier one.
///
/// ```
/// use motion_table::{AnimationId, Clip, Entry, MotionCommand as M, TableBuilder, TableId};
///
/// let [idle, run, wave] = [1, 2, 3].map(|n| Clip::whole(AnimationId(0x0300_0000 + n), 30.0));
/// let table = TableBuilder::new(TableId(0x0900_0001), M::NON_COMBAT)
///     .style(M::NON_COMBAT, M::READY)
///     .cycle(M::NON_COMBAT, M::READY, idle)
///     .cycle(M::NON_COMBAT, M::RUN_FORWARD, Entry::new([run]).with_velocity([0.0, 4.0, 0.0]))
///     .link(M::NON_COMBAT, M::READY, M::WAVE, wave)
///     .modifier(M::NONE, M::TURN_RIGHT, Entry::new([]).with_omega([0.0, 0.0, -1.5]))
///     .build();
/// assert_eq!(table.animations().len(), 3);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct TableBuilder(MotionTable);

impl TableBuilder {
    /// An empty table. Before it can play, `default_style` needs a [`style`](Self::style) and a
    /// [`cycle`](Self::cycle).
    pub fn new(id: TableId, default_style: MotionCommand) -> Self {
        Self(MotionTable {
            id,
            default_style,
            ..MotionTable::default()
        })
    }

    /// Adds a style, with the substate that it rests in.
    pub fn style(mut self, style: MotionCommand, default_substate: MotionCommand) -> Self {
        self.0.style_defaults.push((style, default_substate));
        self
    }

    /// Adds what loops while in `substate`.
    pub fn cycle(
        mut self,
        style: MotionCommand,
        substate: MotionCommand,
        entry: impl Into<Entry>,
    ) -> Self {
        self.0.cycles.push(keyed(key(style, substate), entry));
        self
    }

    /// Adds a modifier. The style [`NONE`](MotionCommand::NONE) stands for any.
    pub fn modifier(
        mut self,
        style: MotionCommand,
        modifier: MotionCommand,
        entry: impl Into<Entry>,
    ) -> Self {
        self.0.modifiers.push(keyed(key(style, modifier), entry));
        self
    }

    /// Adds what plays once between the substate `from` and `to`, which is a substate, an action
    /// or a style. `from` may be [`NONE`](MotionCommand::NONE), which stands for any.
    pub fn link(
        mut self,
        style: MotionCommand,
        from: MotionCommand,
        to: MotionCommand,
        entry: impl Into<Entry>,
    ) -> Self {
        let (key, entry) = (key(style, from), keyed(to.0, entry));
        match self.0.links.iter_mut().rfind(|group| group.key == key) {
            Some(group) => group.entries.push(entry),
            None => self.0.links.push(LinkGroup {
                key,
                entries: vec![entry],
            }),
        }
        self
    }

    /// The finished table.
    pub fn build(self) -> MotionTable {
        self.0
    }
}

/// Carries on from a table that exists.
impl From<MotionTable> for TableBuilder {
    fn from(table: MotionTable) -> Self {
        Self(table)
    }
}

fn keyed(key: u32, entry: impl Into<Entry>) -> Entry {
    Entry {
        key,
        ..entry.into()
    }
}
