//! Tables, animations and setups from a fuzzer's bytes.

use acmotion::records::{
    Animation, AnimationBuilder, Clip, Entry, EntryFlags, MeshId, MotionTable, SetupBuilder,
    TableBuilder,
};
use acmotion::{
    AnimationId, Hook, HookPayload, Library, MotionCommand as M, Settings, Transform, Vec3,
};

use crate::choices::{Choices, STYLES, SUBSTATES};
use crate::fixtures::{SETUP, TABLE};

const ANIMATIONS: u8 = 4;

fn animation_id(number: u8) -> AnimationId {
    AnimationId(0x0300_0001 + u32::from(number))
}

impl Choices<'_> {
    fn transform(&mut self) -> Transform {
        Transform::new(self.vector(), self.rotation())
    }

    fn animation(&mut self, id: AnimationId) -> Animation {
        let frames = self.pick(&[4, 1, 2, 9, 30, 0]);
        let poses = [self.transform(), self.transform()];
        let mut builder = AnimationBuilder::new(id, 1, frames).pose(|frame, _| poses[frame % 2]);
        if let Some(step) = self.maybe(Self::transform) {
            builder = builder.root_motion(|_| step);
        }
        for _ in 0..usize::from(self.below(3)).min(frames) {
            let hook =
                Hook::new(self.pick(&[HookPayload::DefaultScript, HookPayload::AnimationDone]));
            let hook = self.pick(&[hook, hook.forwards(), hook.backwards()]);
            builder = builder.hook(self.below(frames as u8).into(), hook);
        }
        builder.build()
    }

    fn clip(&mut self) -> Clip {
        // One id more than there are animations, so that some are missing.
        let animation = animation_id(self.below(ANIMATIONS + 1));
        let (low, high) = match self.below(8) {
            0..5 => (0, -1),
            5 | 6 => (self.below(10).into(), self.below(10).into()),
            _ => self.any(),
        };
        Clip::new(animation, low, high, self.number() * 30.0)
    }

    fn entry(&mut self) -> Entry {
        let clips = self.pick(&[1, 1, 0, 2, 3]);
        let mut entry = Entry::new((0..clips).map(|_| self.clip()));
        entry.flags = EntryFlags::from_bits_retain(self.pick(&[0, 0, 0, 1, 2, 3]));
        (entry.velocity, entry.omega) = (self.maybe(Self::vector), self.maybe(Self::vector));
        entry
    }

    /// A few entries of any kind, usually on top of a table that can walk and turn.
    fn table(&mut self) -> MotionTable {
        let mut table = TableBuilder::new(TABLE, self.pick(STYLES));
        for _ in 0..self.below(24) {
            let style = self.pick(STYLES);
            table = match self.below(8) {
                0 => table.style(style, self.command()),
                1 | 2 => table.cycle(style, self.command(), self.entry()),
                3 => table.modifier(self.pick(&[M::NONE, style]), self.command(), self.entry()),
                4 => table.link(style, M::NONE, self.command(), self.entry()),
                _ => table.link(style, self.pick(SUBSTATES), self.command(), self.entry()),
            };
        }
        if self.rarely() {
            return table.build();
        }
        let clip = Entry::from(Clip::whole(animation_id(0), 30.0));
        let forwards = clip.clone().with_velocity(Vec3::new(0.0, 3.0, 0.0));
        let turn = Entry::new([]).with_omega(Vec3::new(0.0, 0.0, -1.5));
        table
            .style(M::NON_COMBAT, M::READY)
            .cycle(M::NON_COMBAT, M::READY, clip)
            .cycle(M::NON_COMBAT, M::WALK_FORWARD, forwards)
            .modifier(M::NONE, M::TURN_RIGHT, turn)
            .build()
    }

    /// A library with a table and a setup, less whatever it refuses.
    pub(crate) fn library(&mut self) -> Library {
        let settings = self.pick(&[Settings::default(), Settings::strict_retail()]);
        let mut library = Library::with_settings(settings);
        for number in 0..ANIMATIONS {
            let _ = library.add(self.animation(animation_id(number)));
        }
        let _ = library.add(self.table());
        let setup = SetupBuilder::new(SETUP, [MeshId(0x0100_0001); 2])
            .holding_location(1, 0, Vec3::new(self.number(), 0.0, 0.0))
            .holding_location(2, -1, Vec3::ZERO);
        for record in crate::fixtures::scripts() {
            library.add(record).unwrap();
        }
        let _ = library.add(setup.size(self.number(), self.number()).build());
        for id in library.missing(Some(TABLE), Some(SETUP)) {
            library.mark_unavailable(id);
        }
        library
    }
}
