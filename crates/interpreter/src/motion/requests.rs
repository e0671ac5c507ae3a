//! The five requests (I16-I22).

use motion_table::MotionCommand as Command;

use crate::exchange::Exchange;
use crate::{HoldKey, Listener, Motion, MotionError, MoveFlags, Ruling};

/// The waiting actions at which a raw start refuses another (I19).
const MAX_ACTIONS: usize = 6;

impl<L: Listener> Exchange<'_, L> {
    /// I16: a request through the dispatcher, which then retires.
    pub(crate) fn perform<T>(&mut self, request: impl FnOnce(&mut Self) -> T) -> T {
        let result = request(self);
        self.retire();
        result
    }

    pub(crate) fn perform_start(&mut self, motion: Motion) -> Result<(), MotionError> {
        self.me.autonomous = true;
        self.perform(|call| call.start_raw(motion))
    }

    pub(crate) fn perform_stop(&mut self, motion: Motion) -> Result<(), MotionError> {
        self.me.autonomous = true;
        self.perform(|call| call.stop_raw(motion))
    }

    pub(crate) fn perform_stop_completely(&mut self) {
        self.perform(Self::stop_completely);
    }

    /// Plays a motion, and remembers it if the table accepts it (I17).
    pub(crate) fn start(&mut self, motion: Motion) -> Result<(), MotionError> {
        let Motion {
            command,
            speed,
            flags,
            ..
        } = motion;
        let result = self.start_unrecorded(
            command,
            speed,
            flags.contains(MoveFlags::DISABLE_JUMP_DURING_LINK),
        );
        if result.is_ok() {
            self.me.record_start(motion);
        }
        self.flush_unless_in_world();
        result
    }

    #[inline(always)]
    pub(super) fn start_unrecorded(
        &mut self,
        command: Command,
        speed: f32,
        block_jumps: bool,
    ) -> Result<(), MotionError> {
        if command.is_action() {
            self.require_ground(command)?;
        }
        if self.is_held_back(
            command,
            Ruling::StartWaitsForGround,
            Ruling::StartAimsLongJump,
        ) {
            return Ok(());
        }
        if command == Command::DEAD {
            self.flush();
        }
        self.play(|sequencer, relay| sequencer.start(command, speed, relay))?;
        // A jump must wait for this request if it, or what it interrupts, forbids one (I28).
        let me = &mut *self.me;
        if block_jumps
            || me.blocks_jumping(command)
            || (!command.is_action() && me.blocks_jumping(me.state.forward))
        {
            me.sequencer.block_jumps();
        }
        Ok(())
    }

    /// An action cannot wait for the landing, as a cycle does (I17, step 1).
    #[inline(always)]
    pub(crate) fn require_ground(&mut self, action: Command) -> Result<(), MotionError> {
        if !self.me.passes_contact(action) {
            return self.settle(Ruling::ActionNeedsGround.about(action));
        }
        Ok(())
    }

    /// Stops a motion, and forgets it if it was playing (I18).
    pub(crate) fn stop(&mut self, motion: Motion) -> Result<(), MotionError> {
        let result = self.stop_unrecorded(motion.command);
        if result.is_ok() {
            self.me.record_stop(motion);
        }
        self.flush_unless_in_world();
        result
    }

    #[inline(always)]
    pub(super) fn stop_unrecorded(&mut self, command: Command) -> Result<(), MotionError> {
        if !self.is_held_back(
            command,
            Ruling::StopWaitsForGround,
            Ruling::StopAimsLongJump,
        ) {
            self.play(|sequencer, relay| sequencer.stop(command, relay))?;
        }
        Ok(())
    }

    /// Whether a command changes only the state for now, without the table seeing it (I17, I18).
    #[inline(always)]
    fn is_held_back(&mut self, command: Command, in_air: Ruling, aiming: Ruling) -> bool {
        if !self.me.passes_contact(command) {
            self.decide(in_air.about(command));
            return true;
        }
        let aims_leap = self.me.long_jump
            && matches!(
                command,
                Command::WALK_FORWARD | Command::RUN_FORWARD | Command::SIDE_STEP_RIGHT
            );
        if aims_leap {
            self.decide(aiming.about(command));
        }
        aims_leap
    }

    /// I19. The first two steps stand even if a later one refuses.
    pub(crate) fn start_raw(&mut self, motion: Motion) -> Result<(), MotionError> {
        if motion.flags.contains(MoveFlags::CANCEL_MOVE_TO) {
            self.cancel_move(MotionError::Cancelled);
        }
        if motion.flags.contains(MoveFlags::SET_HOLD_KEY) {
            self.set_hold_key(motion.hold);
        }
        if let Some(ruling) = self.raw_refusal(motion.command) {
            return self.settle(ruling.about(motion.command));
        }
        self.start(self.adjusted(motion))?;
        self.me.record_raw_start(motion);
        Ok(())
    }

    fn raw_refusal(&self, command: Command) -> Option<Ruling> {
        let in_combat = self.me.state.style != Command::NON_COMBAT;
        match command {
            Command::CROUCH if in_combat => Some(Ruling::CrouchInCombat),
            Command::SITTING if in_combat => Some(Ruling::SitInCombat),
            Command::SLEEPING if in_combat => Some(Ruling::SleepInCombat),
            _ if in_combat && command.is_chat_emote() => Some(Ruling::EmoteInCombat),
            _ if command.is_action() && self.me.actions().len() >= MAX_ACTIONS => {
                Some(Ruling::TooManyActions)
            }
            _ => None,
        }
    }

    /// Stops what a key started (I20).
    fn stop_raw(&mut self, motion: Motion) -> Result<(), MotionError> {
        if motion.flags.contains(MoveFlags::CANCEL_MOVE_TO) {
            self.cancel_move(MotionError::Cancelled);
        }
        self.stop(self.adjusted(motion))?;
        self.me.record_raw_stop(motion);
        Ok(())
    }

    pub(crate) fn adjusted(&self, motion: Motion) -> Motion {
        let (command, speed) = self.me.adjust(motion.command, motion.speed, motion.hold);
        Motion {
            command,
            speed,
            ..motion
        }
    }

    /// Ends the move-to and all three axes, even in the air (I21).
    fn stop_completely(&mut self) {
        self.cancel_move(MotionError::Cancelled);
        let blocked = self.me.blocks_jumping(self.me.state.forward);
        self.me.state.stop_every_axis();
        self.me.raw.motion.stop_every_axis();
        if self
            .play(|sequencer, relay| sequencer.stop_all(relay))
            .is_ok()
            && blocked
        {
            self.me.sequencer.block_jumps();
        }
        self.flush_unless_in_world();
    }

    pub(crate) fn hold_run(&mut self, run: bool) {
        self.set_hold_key(if run { HoldKey::Run } else { HoldKey::None });
    }

    /// A change of gait plays the whole state again (I22).
    fn set_hold_key(&mut self, hold: HoldKey) {
        if hold != HoldKey::Current && hold != self.me.raw.hold_key {
            self.me.raw.hold_key = hold;
            self.reapply(false);
        }
    }

    /// Completes the requests that have nothing to play (I11).
    pub(crate) fn retire(&mut self) {
        self.play(|sequencer, relay| sequencer.sweep(relay));
    }

    /// Skips to the cycle, failing whatever is pending (I11).
    #[inline(never)]
    pub(crate) fn flush(&mut self) {
        self.play(|sequencer, relay| sequencer.flush(relay));
    }

    #[inline(always)]
    pub(super) fn flush_unless_in_world(&mut self) {
        if !self.me.is_in_cell() {
            self.flush();
        }
    }
}
