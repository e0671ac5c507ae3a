//! Obeying a server's movement (I37-I41).

use motion_table::MotionCommand as Command;

use crate::exchange::Exchange;
use crate::objects::is_newer_stamp;
use crate::{
    Action, Event, Goal, Listener, Motion, MotionError, MoveFlags, MoveParams, Movement,
    MovementKind, Ruling, ServerState,
};

impl<L: Listener> Exchange<'_, L> {
    /// Obeying a movement message hands control to the server (I36, step 5).
    #[inline(always)]
    pub(crate) fn accept_movement(&mut self, movement: &Movement, autonomous: bool) {
        self.me.autonomous = autonomous;
        self.unpack(movement);
        if self.me.local || self.me.extras.is_some() {
            self.lose_control();
        }
        if self.me.local {
            self.emit(Event::ServerControl);
        }
    }

    /// A movement overrides any move-to or sticking, and its header's stance comes first (I37).
    #[inline(always)]
    pub(crate) fn unpack(&mut self, movement: &Movement) {
        if !self.me.has_table() {
            return self.decide(Ruling::MovementWithoutTable);
        }
        self.cancel_move(MotionError::Cancelled);
        self.me.unstick();
        if movement.style != self.me.state.style {
            self.start_header_style(movement.style);
        }
        match &movement.kind {
            MovementKind::State(state) => self.obey_state(state),
            order => self.obey_order(order),
        }
    }

    #[cold]
    fn start_header_style(&mut self, command: Command) {
        match self.start_raw(command.into()) {
            // Emulated servers send Invalid for "no change", so that refusal is no news.
            Err(error) if command != Command::INVALID => {
                self.emit(Event::Refused { command, error })
            }
            _ => {}
        }
    }

    #[cold]
    fn obey_order(&mut self, order: &MovementKind) {
        if let MovementKind::MoveToObject { run_rate, .. }
        | MovementKind::MoveToPosition { run_rate, .. } = *order
        {
            self.me.remembered_run_rate = run_rate;
        }
        let knows = |id| self.neighbour(id).is_some();
        let (goal, params) = match *order {
            MovementKind::MoveToObject { target, params, .. } if knows(target) => {
                (Goal::Object(target), params)
            }
            MovementKind::MoveToObject {
                fallback: target,
                params,
                ..
            }
            | MovementKind::MoveToPosition { target, params, .. } => {
                (Goal::Position(target), params)
            }
            MovementKind::TurnToObject { target, params, .. } if knows(target) => {
                (Goal::Facing(target), params)
            }
            MovementKind::TurnToObject {
                fallback_heading,
                params,
                ..
            } => (
                Goal::Heading,
                MoveParams {
                    desired_heading: fallback_heading,
                    ..params
                },
            ),
            MovementKind::TurnToHeading { params } => (Goal::Heading, params),
            MovementKind::State(_) => return,
        };
        // An unknown target has been replaced by its fallback, so this cannot fail.
        let _ = self.begin_move(goal, params);
    }

    /// The server's state replaces the object's whole, and then its actions play (I38, I39).
    #[inline(always)]
    fn obey_state(&mut self, state: &ServerState) {
        let me = &mut *self.me;
        me.raw.motion.style = state.motion.style;
        let block_jumps = me.blocks_jumping(me.state.forward);
        me.state = state.motion;
        self.reapply(block_jumps);
        for action in &state.actions {
            self.play_listed(action);
        }
        if let Some(target) = state.sticky.filter(|target| target.0 != 0) {
            // The rest of the state stands without its target (M25).
            let _ = self.stick_to_object(target);
        }
        // I38: set last, so this packet was applied under the previous one's flag.
        self.me.long_jump = state.long_jump;
    }

    /// I40. The stamp is spent even if the action is refused, so that one is lost for good.
    #[cold]
    fn play_listed(
        &mut self,
        &Action {
            command,
            speed,
            stamp,
            autonomous,
        }: &Action,
    ) {
        let stamp = stamp & 0x7FFF;
        if !is_newer_stamp(stamp, self.me.last_stamp) {
            return self.decide(Ruling::SpentStamp.about(command));
        }
        if autonomous && self.me.local {
            return self.decide(Ruling::OwnAction.about(command));
        }
        self.me.last_stamp = stamp;
        let mut motion = Motion::new(command).with_speed(speed);
        motion.flags.set(MoveFlags::AUTONOMOUS, autonomous);
        if let Err(error) = self.start(motion) {
            self.emit(Event::Refused { command, error });
        }
    }
}
