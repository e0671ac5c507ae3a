//! Invented tables. At speed 1 a tick plays one frame; a link has 4 frames and an action 8.

use std::sync::{Arc, LazyLock};

use motion_table::{
    AnimationBuilder, AnimationId, Clip, Entry, EntryFlags, HookPayload, MotionCommand as C,
    TableBuilder, TableId,
};
use sequencer::{Reel, Rig, Settings};

const RATE: f32 = 32.0;
const CYCLE: Clip = Clip::whole(AnimationId(0x0300_0010), RATE);
const HELD: Clip = Clip::new(CYCLE.animation, 15, 15, 0.0);
const LINK: Clip = Clip::whole(AnimationId(0x0300_0004), RATE);
/// The only animation with a hook, which is on frame 2.
pub(crate) const ACTION: Clip = Clip::whole(AnimationId(0x0300_0008), RATE);

/// An animation has as many frames as the end of its id says.
fn reel(id: AnimationId) -> Option<Reel> {
    let mut animation = AnimationBuilder::new(id, 1, id.0 as usize & 0xFF);
    if id == ACTION.animation {
        animation = animation.hook(2, HookPayload::SoundTable { sound: 7 });
    }
    Reel::new(animation.build()).ok()
}

/// Walks at 2 m/s, runs at 4, sidesteps at 1.25 and turns at 1.5 rad/s, in two stances. Postures
/// allow no modifiers. It has no Hover, BowDeep or BowCombat.
pub(crate) fn human() -> Arc<Rig> {
    static RIG: LazyLock<Arc<Rig>> = LazyLock::new(|| human_with(Settings::default(), C::NONE));
    RIG.clone()
}

/// The same without one cycle or modifier.
pub(crate) fn human_without(missing: C) -> Arc<Rig> {
    human_with(Settings::default(), missing)
}

pub(crate) fn human_with(settings: Settings, missing: C) -> Arc<Rig> {
    let cycle = || Entry::new([CYCLE]);
    let posture = || cycle().with_flags(EntryFlags::NO_MODIFIERS);
    let mut table = TableBuilder::new(TableId(0x0900_0001), C::NON_COMBAT);
    let stances = [C::NON_COMBAT, C::SWORD_COMBAT];
    for (style, other) in stances.into_iter().zip(stances.into_iter().rev()) {
        table = table
            .style(style, C::READY)
            .cycle(style, C::READY, cycle())
            .link(style, C::READY, other, LINK);
        let linked = [
            (C::WALK_FORWARD, cycle().with_velocity([0.0, 2.0, 0.0])),
            (C::RUN_FORWARD, cycle().with_velocity([0.0, 4.0, 0.0])),
            (C::FALLING, cycle()),
            (C::FALLEN, cycle()),
            (C::PICKUP, cycle()),
            (C::CROUCH, posture()),
            (C::SITTING, posture()),
            (C::SLEEPING, posture()),
            (
                C::DEAD,
                Entry::new([HELD]).with_flags(EntryFlags::NO_MODIFIERS),
            ),
        ];
        for (substate, entry) in linked.into_iter().filter(|(c, _)| *c != missing) {
            table = table
                .cycle(style, substate, entry)
                .link(style, C::READY, substate, LINK)
                .link(style, substate, C::READY, LINK);
        }
        let layered = [
            (C::TURN_RIGHT, cycle().with_omega([0.0, 0.0, -1.5])),
            (C::SIDE_STEP_RIGHT, cycle().with_velocity([1.25, 0.0, 0.0])),
        ];
        for (command, entry) in layered.into_iter().filter(|(c, _)| *c != missing) {
            let modifier = Entry {
                clips: Vec::new(),
                ..entry.clone()
            };
            table = table
                .cycle(
                    style,
                    command,
                    entry.with_flags(EntryFlags::FROM_DEFAULT_ONLY),
                )
                .modifier(style, command, modifier);
        }
        for action in [C::WAVE, C::THRUST_MED, C::MAGIC_POWER_UP_01] {
            table = table.link(style, C::READY, action, ACTION);
        }
    }
    Arc::new(Rig::new(&table.build(), reel, settings).unwrap())
}

/// Rests Off, holds either pose, and can wave.
pub(crate) fn door_rig(style: C) -> Arc<Rig> {
    let table = TableBuilder::new(TableId(0x0900_0002), style)
        .style(style, C::OFF)
        .cycle(style, C::OFF, HELD)
        .cycle(style, C::ON, HELD)
        .link(style, C::OFF, C::ON, ACTION)
        .link(style, C::ON, C::OFF, ACTION)
        .link(style, C::OFF, C::WAVE, ACTION);
    Arc::new(Rig::new(&table.build(), reel, Settings::default()).unwrap())
}

/// No table, and nothing playing.
pub(crate) fn rock_rig() -> Arc<Rig> {
    Arc::new(Rig::scenery(None, Settings::default()))
}
