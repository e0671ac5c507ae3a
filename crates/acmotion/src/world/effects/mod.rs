//! Objects' appearance, scripts and ramps (B21, B48-B55). The rules for one object are
//! [`interpreter::effects`]; this is where they meet its actor, its library and what it holds.

mod messages;
mod outfit;
mod stepping;

use std::collections::VecDeque;

use interpreter::effects::{Change, Effects, Moment, Prompt};
use interpreter::{Demands, Event, Input, Listener, MotionError, ObjectId, PhysicsState, Ruling};
use motion_table::HookPayload;

pub use self::outfit::Part;
pub(super) use self::outfit::{Outfit, StoredOutfit};
use super::lives::Asked;
use super::scene::Surroundings;
use crate::{Events, Library, World};

/// A world's part.
#[derive(Clone, Debug, Default)]
pub(super) struct Stage {
    /// The objects whose effects have something to do, in ascending order.
    playing: Vec<ObjectId>,
    /// Room for the hooks that animations fire in one step.
    animation_hooks: Vec<(ObjectId, HookPayload)>,
    /// Hooks that reach beyond their object's own effects, and have not been carried out yet.
    far_hooks: VecDeque<(ObjectId, HookPayload)>,
    is_firing: bool,
}

/// Files the events of one object's effects, and keeps the hooks that the world must carry out.
struct ScriptListener<'a> {
    id: ObjectId,
    events: &'a mut Events,
    asked: &'a mut Asked,
    far_hooks: &'a mut VecDeque<(ObjectId, HookPayload)>,
}

impl Listener for ScriptListener<'_> {
    fn event(&mut self, event: Event) {
        if let Event::ScriptHook { hook, .. } = event
            && reaches_far(hook.payload)
        {
            self.far_hooks.push_back((self.id, hook.payload));
        }
        match event {
            Event::NeedsRecord { id } => {
                self.asked
                    .ask(self.id, id, Ruling::AwaitsScript, self.events)
            }
            _ => self.events.push(self.id, event),
        }
    }
}

#[inline]
fn reaches_far(hook: HookPayload) -> bool {
    matches!(
        hook,
        HookPayload::SetOmega { .. } | HookPayload::DefaultScriptPart { .. }
    )
}

/// Whether a world has anything to do about a hook. The rest are the host's alone.
#[inline]
pub(crate) fn concerns_world(hook: &HookPayload) -> bool {
    use motion_table::HookKind as Kind;
    matches!(
        hook.kind(),
        Kind::Scale
            | Kind::Transparent
            | Kind::TransparentPart
            | Kind::NoDraw
            | Kind::Ethereal
            | Kind::DefaultScript
            | Kind::CallPES
            | Kind::SetOmega
            | Kind::DefaultScriptPart
    )
}

impl World {
    /// Says whether an object overlaps another. While it does, a hook cannot make it solid, so a
    /// door does not shut on whoever stands in it (B54).
    pub fn set_overlapping(
        &mut self,
        id: ObjectId,
        overlaps: bool,
        events: &mut Events,
    ) -> Result<(), MotionError> {
        self.prompt(self.known(id)?, Prompt::Overlap(overlaps), events);
        Ok(())
    }

    /// Plays the script that an object's create message names as its default (B51).
    pub(super) fn play_default_script(&mut self, slot: usize, events: &mut Events) {
        self.prompt(slot, Prompt::Change(Change::DefaultScript), events);
    }

    fn moment(&self, slot: usize) -> Moment {
        let object = &self.objects[slot];
        Moment {
            now: self.now,
            in_cell: object.actor.is_in_cell(),
            held: object.grip().is_some(),
            parts: object
                .actor
                .setup()
                .map_or(0, |setup| setup.parts.len() as u32),
        }
    }

    fn prompt(&mut self, slot: usize, prompt: Prompt, events: &mut Events) {
        self.prompt_at(slot, prompt, self.moment(slot), events);
    }

    /// The same for the two scripts that play even in no cell (B21, B50).
    fn prompt_anywhere(&mut self, slot: usize, prompt: Prompt, events: &mut Events) {
        let moment = Moment {
            in_cell: true,
            ..self.moment(slot)
        };
        self.prompt_at(slot, prompt, moment, events);
    }

    fn prompt_at(&mut self, slot: usize, prompt: Prompt, moment: Moment, events: &mut Events) {
        self.with_effects(slot, events, |effects, library, listener| {
            effects.prompt(prompt, moment, library, listener)
        });
    }

    /// Lends out an object's effects, and then brings its actor into line with them.
    fn with_effects(
        &mut self,
        slot: usize,
        events: &mut Events,
        change: impl FnOnce(&mut Effects, &Library, &mut ScriptListener) -> bool,
    ) {
        let object = &mut self.objects[slot];
        let (id, scale, state) = (
            object.actor.id(),
            object.actor.scale(),
            object.actor.physics(),
        );
        let (effects, far_hooks) = (&mut object.outfit().effects, &mut self.stage.far_hooks);
        let shaded = change(
            effects,
            &self.library,
            &mut ScriptListener {
                id,
                events,
                asked: self.lives.asked(),
                far_hooks,
            },
        );
        let (new_scale, new_state) = (effects.scale(), effects.applied_to(state));
        if !effects.is_idle() {
            self.stage.list(id);
        }
        object.look_changed |= shaded || new_scale != scale;
        if new_scale != scale {
            self.tell_quietly(slot, Input::SetScale(new_scale), events);
        }
        if new_state != state {
            self.tell_quietly(slot, Input::SetPhysics(new_state), events);
        }
        self.fire_far_hooks(events);
    }

    /// Carries out the hooks that scripts have left to the world, and those that come of them.
    fn fire_far_hooks(&mut self, events: &mut Events) {
        if std::mem::replace(&mut self.stage.is_firing, true) {
            return;
        }
        while let Some((id, hook)) = self.stage.far_hooks.pop_front() {
            self.fire(id, hook, events);
        }
        self.stage.is_firing = false;
    }

    fn fire(&mut self, id: ObjectId, hook: HookPayload, events: &mut Events) {
        let Some(slot) = self.slot(id) else { return };
        if let Some(change) = Change::of(hook) {
            self.prompt(slot, Prompt::Change(change), events);
        } else if let HookPayload::SetOmega { omega } = hook
            && omega.is_finite()
        {
            self.set_spin(slot, omega);
        } else if let HookPayload::DefaultScriptPart { part } = hook
            && let Some(held) = self.held_at_part(slot, part)
        {
            self.play_default_script(held, events);
        }
    }

    /// The slot of the first object that hangs from a part.
    fn held_at_part(&self, holder: usize, part: u32) -> Option<usize> {
        let holder = &self.objects[holder];
        let is_there = |&slot: &usize| {
            let location = || {
                holder
                    .actor
                    .setup()?
                    .holding_location(self.objects[slot].grip()?.location)
            };
            location().is_some_and(|location| location.part as u32 == part)
        };
        (holder.held().iter().filter_map(|&id| self.slot(id))).find(is_there)
    }

    fn set_spin(&mut self, slot: usize, spin: motion_table::Vec3) {
        let object = &mut self.objects[slot];
        if object.actor.physics().contains(PhysicsState::STATIC) {
            if object
                .actor
                .setup()
                .is_some_and(|setup| setup.default_animation.is_some())
            {
                object.outfit().turn = spin;
                self.stage.list(object.actor.id());
            }
            return;
        }
        let mut demands = Demands::default();
        demands.spin = Some(spin);
        object.meet(demands, &Surroundings::alone(self.now, &self.settings));
        self.roster.list(slot);
    }
}

impl Stage {
    pub(super) fn unlist(&mut self, id: ObjectId) {
        if let Ok(at) = self.playing.binary_search(&id) {
            self.playing.remove(at);
        }
    }

    fn list(&mut self, id: ObjectId) {
        if let Err(at) = self.playing.binary_search(&id) {
            self.playing.insert(at, id);
        }
    }
}
