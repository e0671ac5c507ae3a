//! A host's own requests, which go round the keys and must leave the key layer telling the truth.

use motion_table::MotionCommand as Command;

use super::controls::Axis;
use crate::exchange::Exchange;
use crate::{Goal, Listener, Motion, MotionError, MoveParams};

impl<L: Listener> Exchange<'_, L> {
    /// A raw start or stop is the player's own doing, so it has control. Keys on the same axis no
    /// longer count.
    pub(crate) fn request_raw(
        &mut self,
        motion: Motion,
        request: fn(&mut Self, Motion) -> Result<(), MotionError>,
    ) -> Result<(), MotionError> {
        if !self.me.local {
            return request(self, motion);
        }
        self.announcing(|rules| {
            // What the keys left in the raw state must not act again unless they are still held.
            if rules.controls().keyed {
                rules.take_control();
            }
            let (was_dead, autonomous, hold_key) = (
                rules.me.is_dead(),
                rules.me.autonomous,
                rules.me.raw.hold_key,
            );
            let result = request(rules, motion);
            if was_dead && rules.me.is_dead() && rules.controls().keyed {
                rules.me.autonomous = autonomous;
                return result;
            }
            rules.controls().has_control = true;
            if rules.me.raw.hold_key != hold_key {
                let runs = rules.me.raw.hold_key == crate::HoldKey::Run;
                rules.controls().run_key = runs != rules.controls().run_by_default;
            }
            result.inspect(|()| rules.discount_keys_against(motion.command))
        })
    }

    fn discount_keys_against(&mut self, command: Command) {
        let takes_forward = command.is_substate() || command.is_style();
        let Some(axis) = Axis::of(command).or(takes_forward.then_some(Axis::Forward)) else {
            return;
        };
        self.controls().strike(|key| Axis::of(key) == Some(axis));
        if axis == Axis::Forward {
            self.controls().end_auto_run();
            self.controls().posing = false;
        }
    }

    /// No key counts after a complete stop, as after a halt.
    pub(crate) fn request_stop_completely(&mut self) {
        if let Some(extras) = &mut self.me.extras {
            extras.controls.strike(|_| true);
            extras.controls.end_auto_run();
            extras.controls.posing = false;
        }
        self.announcing(Self::perform_stop_completely);
    }

    /// Held keys wait for a host's move-to as they do for the server's, and a press cancels it.
    pub(crate) fn request_own_move(
        &mut self,
        goal: Goal,
        params: MoveParams,
    ) -> Result<(), MotionError> {
        self.announcing(|rules| rules.request_move(goal, params))?;
        if self.me.controls().keyed {
            self.lose_control();
        }
        Ok(())
    }
}
