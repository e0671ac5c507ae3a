//! Effects in a step. They run after the loop, over the few objects that have any.

use interpreter::effects::Prompt;
use interpreter::{ObjectId, PhysicsState};
use motion_table::{HookPayload, Quat, Vec3};

use crate::world::stepping::is_near;
use crate::{Events, World};

impl World {
    /// Has `events` keep the hooks that concern the world, until [`fire_hooks`](Self::fire_hooks).
    #[inline]
    pub(in crate::world) fn collect_hooks(&mut self, events: &mut Events) {
        events.world_hooks = Some(std::mem::take(&mut self.stage.animation_hooks));
    }

    /// Applies the ramps, and then the hooks that animations have just fired (B53).
    pub(in crate::world) fn fire_hooks(&mut self, events: &mut Events) {
        let hooks = events.world_hooks.take().unwrap_or_default();
        self.each_playing(|world, slot| world.apply_ramps(slot, events));
        self.fire_all(hooks, events);
    }

    fn apply_ramps(&mut self, slot: usize, events: &mut Events) {
        if self.is_active(slot) {
            self.turn_scenery(slot);
            self.prompt(slot, Prompt::Ramps, events);
        }
    }

    fn fire_all(&mut self, mut hooks: Vec<(ObjectId, HookPayload)>, events: &mut Events) {
        hooks.retain(|_| self.settings.hooks_act);
        for (id, hook) in hooks.drain(..) {
            self.fire(id, hook, events);
        }
        self.stage.animation_hooks = hooks;
    }

    /// Ends a step: scripts run (B52), and held objects follow (B6).
    pub(in crate::world) fn run_scripts_and_follow(&mut self, events: &mut Events) {
        self.each_playing(|world, slot| world.run_scripts(slot, events));
        let mut playing = std::mem::take(&mut self.stage.playing);
        playing.retain(|&id| {
            let outfit = self
                .slot(id)
                .and_then(|slot| self.objects[slot].outfit.as_ref());
            outfit.is_some_and(|outfit| !outfit.is_idle())
        });
        self.stage.playing = playing;
        self.lead_all_held(events);
    }

    fn run_scripts(&mut self, slot: usize, events: &mut Events) {
        // Those of a held object run as it follows, and any other's even when it is far away.
        let outermost = self.outermost(slot);
        if self.is_active(outermost) || (outermost == slot && self.is_stepped(slot)) {
            self.prompt(slot, Prompt::Scripts, events);
        }
    }

    /// All of the above for one object that has taken a step by itself.
    pub(in crate::world) fn finish_effects_alone(&mut self, slot: usize, events: &mut Events) {
        let hooks = events.world_hooks.take().unwrap_or_default();
        if self.is_playing(slot) {
            self.apply_ramps(slot, events);
        }
        self.fire_all(hooks, events);
        if self.is_playing(slot) {
            self.run_scripts(slot, events);
        }
        self.lead_held(slot, events);
    }

    fn is_playing(&self, slot: usize) -> bool {
        (self.objects[slot].outfit.as_ref()).is_some_and(|outfit| !outfit.is_idle())
    }

    /// The records that objects' scripts are waiting for, with repeats.
    pub(in crate::world) fn awaited_scripts(&self) -> impl Iterator<Item = u32> {
        let awaited = |&id| {
            self.objects[self.slot(id)?]
                .outfit
                .as_ref()?
                .effects
                .awaited()
        };
        self.stage.playing.iter().filter_map(awaited)
    }

    /// Lets the scripts whose records have come catch up.
    pub(in crate::world) fn resume_scripts(&mut self, events: &mut Events) {
        self.each_playing(|world, slot| {
            world.with_effects(slot, events, |effects, library, listener| {
                effects.resume(library, listener)
            });
            world.lead_held(slot, events);
        });
    }

    /// Visits them in ascending id. The list may grow meanwhile.
    fn each_playing(&mut self, mut visit: impl FnMut(&mut Self, usize)) {
        let mut at = 0;
        while let Some(&id) = self.stage.playing.get(at) {
            if let Some(slot) = self.slot(id).filter(|&slot| self.is_playing(slot)) {
                visit(self, slot);
            }
            at += self.stage.playing[at..]
                .iter()
                .take_while(|&&other| other <= id)
                .count();
        }
    }

    /// Whether it takes steps at all (P32).
    fn is_stepped(&self, slot: usize) -> bool {
        let actor = &self.objects[slot].actor;
        actor.contact().is_some() && !actor.physics().contains(PhysicsState::FROZEN)
    }

    fn is_active(&self, slot: usize) -> bool {
        self.is_stepped(slot) && is_near(self.viewpoint, self.objects[slot].position)
    }

    /// Retail quirk (B54): scenery turns by its whole spin in each step, however long that is.
    fn turn_scenery(&mut self, slot: usize) {
        let object = &mut self.objects[slot];
        let turn = object.outfit().turn;
        if turn != Vec3::ZERO {
            let rotation = object.position.rotation;
            let turned = Quat::from_rotation_vector(turn) * rotation;
            object.position.rotation = turned.normalized().unwrap_or(rotation);
            (object.asleep, object.touched) = (false, true);
            self.roster.list(slot);
        }
    }
}
