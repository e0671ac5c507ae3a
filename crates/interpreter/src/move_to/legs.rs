//! Running a move-to's turns and moves (M14-M21).

use motion_table::MotionCommand as Command;
use sequencer::SMALL;

use super::geometry::{bearing, is_beyond, left_angle, right_angle, turned};
use super::mover::{Gait, Leg};
use crate::exchange::Exchange;
use crate::{Contact, Event, HoldKey, Listener, Motion, MotionError};

/// The error of heading, in degrees, that a move leaves uncorrected (M18).
const STEERING_SLACK: f32 = 20.0;

impl<L: Listener> Exchange<'_, L> {
    /// A move-to makes no progress in the air (M14).
    pub(crate) fn step_move(&mut self) {
        if !self.is_moving_to() || self.me.contact == Contact::Air {
            return;
        }
        match self.mover().legs[0] {
            Some(Leg::Turn(goal)) => self.step_turn(goal),
            Some(Leg::Move) => self.step_travel(),
            None => {}
        }
    }

    /// Starts the next turn or move, or ends the move-to if there is none (M15).
    pub(super) fn begin_leg(&mut self) {
        match self.mover().legs[0] {
            Some(Leg::Turn(goal)) => self.begin_turn(goal),
            Some(Leg::Move) => self.begin_travel(),
            None => self.complete_move(),
        }
    }

    fn skip_leg(&mut self) {
        self.mover().drop_leg();
        self.begin_leg();
    }

    /// Turns the shorter way, once nothing is pending (M16).
    fn begin_turn(&mut self, goal: f32) {
        if self.has_motions_pending() {
            return;
        }
        let angle = right_angle(self.heading(), goal);
        if angle <= SMALL || angle + SMALL >= 360.0 {
            return self.skip_leg();
        }
        let command = if angle <= 180.0 {
            Command::TURN_RIGHT
        } else {
            Command::TURN_LEFT
        };
        let hold = self.mover().hold;
        if self.hold_command(command, hold) {
            // M20: retail takes the angle for a heading here.
            self.mover().previous_heading = angle;
        }
    }

    /// A turn that passes its goal snaps back to it (M16).
    fn step_turn(&mut self, goal: f32) {
        let command = self.mover().current;
        let rightwards = command == Command::TURN_RIGHT;
        if !rightwards && command != Command::TURN_LEFT {
            return self.begin_turn(goal);
        }
        let heading = self.heading();
        if is_beyond(heading, goal) == rightwards {
            self.set_heading(goal);
            self.issue_stop(command, &mut 1.0);
            let mover = self.mover();
            (mover.current, mover.stalled_steps) = (Command::NONE, 0);
            return self.skip_leg();
        }
        let previous = std::mem::replace(&mut self.mover().previous_heading, heading);
        let swept = if rightwards {
            right_angle(previous, heading)
        } else {
            left_angle(previous, heading)
        };
        self.count_progress(swept > SMALL && swept < 180.0);
    }

    /// Chooses the gait from the distance, once for the whole leg (M17).
    fn begin_travel(&mut self) {
        let (distance, now) = (self.current_distance(), self.scene.now());
        let Some(gait) = Gait::choose(&self.mover().params, distance) else {
            return self.skip_leg();
        };
        if self.hold_command(gait.command, gait.hold) {
            let mover = self.mover();
            (mover.hold, mover.moving_away) = (gait.hold, gait.moving_away);
            mover.set_marks(distance, now);
        }
    }

    /// Steers, and checks for arrival and for straying too far (M18).
    fn step_travel(&mut self) {
        // M18: the step's requests share this speed, and each keeps the last one's adjustment. So
        // arriving at a run during a left turn stops the wrong command.
        let mut speed = self.mover().params.speed;
        self.steer(&mut speed);
        let (distance, now) = (self.current_distance(), self.scene.now());
        let progressing = self.mover().is_progressing(distance, now);
        self.count_progress(progressing);
        if progressing {
            let here = self.position().location();
            let mover = self.mover();
            if mover.has_arrived(distance) {
                self.release_commands(&mut speed);
                self.skip_leg();
            } else if mover.start.distance_to(here) > f64::from(mover.params.fail_distance) {
                self.cancel_move(MotionError::TooFar);
            }
        }
        if self.mover().watched.is_some() {
            self.estimate_arrival(distance);
        }
    }

    /// Turns on the way, unless a link is playing (M18, step 1).
    fn steer(&mut self, speed: &mut f32) {
        let wanted = if self.has_motions_pending() {
            None
        } else {
            self.steering_turn()
        };
        let auxiliary =
            std::mem::replace(&mut self.mover().auxiliary, wanted.unwrap_or(Command::NONE));
        match wanted {
            None => self.issue_stop(auxiliary, speed),
            Some(turn) if turn != auxiliary => {
                let hold = self.mover().hold;
                if let Err(error) = self.issue_start(turn, speed, hold) {
                    self.emit(Event::Refused {
                        command: turn,
                        error,
                    });
                }
            }
            Some(_) => {}
        }
    }

    fn steering_turn(&mut self) -> Option<Command> {
        let here = self.position();
        let mover = self.mover();
        let fleeing = mover.moving_away && mover.current == Command::WALK_FORWARD;
        let wanted = turned(
            bearing(here.location(), mover.target),
            if fleeing { 180.0 } else { 0.0 },
        );
        match right_angle(here.rotation.heading(), wanted) {
            angle if angle <= STEERING_SLACK || angle >= 360.0 - STEERING_SLACK => None,
            angle if angle < 180.0 => Some(Command::TURN_RIGHT),
            _ => Some(Command::TURN_LEFT),
        }
    }

    /// Steps spent gliding or in a link do not count as stalled (M20).
    fn count_progress(&mut self, progressing: bool) {
        let excused = self.me.is_gliding() || self.has_motions_pending();
        let count = &mut self.mover().stalled_steps;
        *count = if progressing {
            0
        } else {
            count.saturating_add((!excused).into())
        };
    }

    /// Starts the leg's command. A refusal cancels the move, and gives false.
    fn hold_command(&mut self, command: Command, hold: HoldKey) -> bool {
        let mut speed = self.mover().params.speed;
        match self.issue_start(command, &mut speed, hold) {
            Ok(()) => self.mover().current = command,
            Err(error) => self.cancel_move(error),
        }
        self.is_moving_to()
    }

    /// Stops and clears the current command and then the auxiliary one.
    pub(super) fn release_commands(&mut self, speed: &mut f32) {
        let mover = self.mover();
        for command in [&mut mover.current, &mut mover.auxiliary].map(std::mem::take) {
            self.issue_stop(command, speed);
        }
    }

    /// A move-to's commands are adjusted as keys are, but skip the raw state (M15).
    fn issue_start(
        &mut self,
        command: Command,
        speed: &mut f32,
        hold: HoldKey,
    ) -> Result<(), MotionError> {
        let motion = self.adjust_in_place(command, speed, hold);
        self.start(motion)
    }

    /// M15. A refused stop changes nothing; the final stop completely ends whatever is left.
    fn issue_stop(&mut self, command: Command, speed: &mut f32) {
        if command != Command::NONE {
            let hold = self.mover().hold;
            let motion = self.adjust_in_place(command, speed, hold);
            let _ = self.stop(motion);
        }
    }

    fn adjust_in_place(&self, command: Command, speed: &mut f32, hold: HoldKey) -> Motion {
        let (command, adjusted) = self.me.adjust(command, *speed, hold);
        *speed = adjusted;
        Motion::new(command).with_speed(adjusted)
    }

    fn has_motions_pending(&self) -> bool {
        !self.me.sequencer.pending().is_empty()
    }
}
