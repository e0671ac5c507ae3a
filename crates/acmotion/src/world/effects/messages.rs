//! What creation, scripts' messages and a new state word do to an object's effects (B21, B48, B50).

use interpreter::effects::{Change, Prompt};
use interpreter::{Description, Input, PhysicsState, Ruling, Update};
use motion_table::ScriptId;

use super::outfit::{Outfit, plain_description};
use crate::{Events, World};

/// The script types that make an object appear and vanish.
const UNHIDE: u32 = 0x75;
const HIDE: u32 = 0x76;

fn call(script: ScriptId) -> Prompt {
    Prompt::Change(Change::Call { script, pause: 0.0 })
}

impl World {
    /// Starts the effects of a new object. A create message's tables replace its setup's, even by
    /// none (B50).
    pub(in crate::world) fn dress(
        &mut self,
        slot: usize,
        description: Option<&Description>,
        events: &mut Events,
    ) {
        let object = &mut self.objects[slot];
        if let Some(described) = description {
            let key = |d: &Description| {
                (
                    d.script_table,
                    d.sound_table,
                    d.translucency,
                    d.default_script,
                    d.default_script_intensity,
                )
            };
            if key(described) != key(&plain_description(&object.actor)) {
                object.outfit = Some(Outfit::described(object.actor.id(), described));
            }
            self.swap_parts(slot, &described.appearance.part_swaps);
        }
        let actor = &self.objects[slot].actor;
        let state = actor.physics();
        if let Some(script) = actor.setup().and_then(|setup| setup.default_script) {
            self.prompt_anywhere(slot, call(ScriptId(script)), events);
        }
        if state.contains(PhysicsState::HIDDEN) {
            self.hide(slot, true, events);
        }
    }

    /// Queues the script of a message that the object has accepted.
    pub(in crate::world) fn play_as_told(
        &mut self,
        slot: usize,
        update: &Update,
        events: &mut Events,
    ) {
        let prompt = match *update {
            Update::PlayScript { script } => call(script),
            Update::PlayScriptType {
                script_type,
                intensity,
            } => Prompt::Play(script_type, intensity),
            _ => return,
        };
        self.prompt(slot, prompt, events);
        if self.objects[slot].outfit().effects.is_idle() {
            events.explain(self.objects[slot].actor.id(), Ruling::NoScript.into());
        }
    }

    /// Follows up a state word that has replaced `old`.
    pub(in crate::world) fn take_state(
        &mut self,
        slot: usize,
        old: PhysicsState,
        events: &mut Events,
    ) {
        let object = &mut self.objects[slot];
        let new = object.actor.physics();
        object.look_changed |= (old ^ new).contains(PhysicsState::NO_DRAW);
        if object.outfit.is_some() {
            self.prompt(slot, Prompt::State(new), events);
        }
        if (old ^ new).contains(PhysicsState::HIDDEN) {
            self.hide(slot, new.contains(PhysicsState::HIDDEN), events);
        }
    }

    /// Follows up a scale that the host has set.
    pub(in crate::world) fn take_scale(&mut self, slot: usize, events: &mut Events) {
        let object = &mut self.objects[slot];
        object.look_changed = true;
        if object.outfit.is_some() {
            let (end, seconds) = (object.actor.scale(), 0.0);
            self.prompt(slot, Prompt::Change(Change::Scale { end, seconds }), events);
        }
    }

    /// Retail quirk (B21): it is the script that makes the object itself vanish, so one without it
    /// stays in sight.
    fn hide(&mut self, slot: usize, hidden: bool, events: &mut Events) {
        let object = &self.objects[slot];
        let mut state = object.actor.physics();
        if object.outfit.is_some() || plain_description(&object.actor).script_table.is_some() {
            let script_type = if hidden { HIDE } else { UNHIDE };
            self.prompt_anywhere(slot, Prompt::Play(script_type, 1.0), events);
            state = self.objects[slot].actor.physics();
        }
        state.set(PhysicsState::IGNORE_COLLISIONS, hidden);
        state.set(PhysicsState::REPORT_COLLISIONS, !hidden);
        self.tell_quietly(slot, Input::SetPhysics(state), events);
        for at in 0..self.objects[slot].held().len() {
            if let Some(held) = self.slot(self.objects[slot].held()[at]) {
                self.set_no_draw(held, hidden, events);
            }
        }
    }

    /// Sets or clears an object's no-draw bit, which hides or shows every part.
    pub(in crate::world) fn set_no_draw(&mut self, slot: usize, on: bool, events: &mut Events) {
        self.prompt(slot, Prompt::Change(Change::NoDraw(on)), events);
    }
}
