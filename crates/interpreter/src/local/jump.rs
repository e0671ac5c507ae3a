//! Charging and jumping, and the speeds that a launch is made of (I46-I51, K17, K18).

use motion_table::{MotionCommand as Command, Numbering, Vec3};
use sequencer::SMALL;

use super::skills;
use crate::exchange::Exchange;
use crate::{
    Contact, Decision, Event, Grounds, Interpreter, Leap, Listener, MotionError, MotionState,
    Ruling,
};

const WALK_SPEED: f64 = 3.12_f32 as f64;
const RUN_SPEED: f64 = 4.0;
const SIDESTEP_SPEED: f64 = 1.25;
const LEAST_EXTENT: f32 = 0.001;
/// The seconds of a full charge with two weapons, where it is otherwise one.
const DUAL_WIELD_CHARGE: f32 = 0.8;

/// Ready, and whatever is numbered above the postures: walking, running, turning, held emotes and
/// the stances. These are nearly every request, and none of them blocks jumping.
#[inline(always)]
fn is_gait_or_stance(command: Command) -> bool {
    command.0 > Command::SLEEPING.0 || command == Command::READY
}

impl MotionState {
    /// The velocity that a creature takes into the air, in its own axes (I50). On the ground,
    /// movement comes from playback and not from this.
    #[doc(alias = "get_state_velocity")]
    pub fn takeoff_velocity(&self, run_rate: f32) -> Vec3 {
        let sidestep = if self.sidestep == Command::SIDE_STEP_RIGHT {
            SIDESTEP_SPEED
        } else {
            0.0
        };
        let forward = match self.forward {
            Command::WALK_FORWARD => WALK_SPEED,
            Command::RUN_FORWARD => RUN_SPEED,
            _ => 0.0,
        };
        let (x, y) = (
            sidestep * f64::from(self.sidestep_speed),
            forward * f64::from(self.forward_speed),
        );
        let (length, limit) = ((x * x + y * y).sqrt(), RUN_SPEED * f64::from(run_rate));
        let factor = if length > limit.max(0.0) {
            limit / length
        } else {
            1.0
        };
        Vec3::new((x * factor) as f32, (y * factor) as f32, 0.0)
    }
}

impl Interpreter {
    /// Whether no jump can start during a command (I46).
    #[inline]
    pub(crate) fn blocks_jumping(&self, command: Command) -> bool {
        !is_gait_or_stance(command) && self.is_on_block_list(command)
    }

    #[inline(never)]
    fn is_on_block_list(&self, command: Command) -> bool {
        match command.0 {
            0x4000_0008 | 0x4000_0016..=0x4000_0018 | 0x4000_001E..=0x4000_0039 => true,
            0x4100_0012..=0x4100_0014 | 0x1000_0057 | 0x1000_006F..=0x1000_0078 => true,
            other => match self.sequencer.rig().settings().numbering() {
                Numbering::September2013 => matches!(other, 0x1000_0128..=0x1000_0131),
                _ => matches!(other, 0x1000_012B..=0x1000_0134 | 0x1000_019B),
            },
        }
    }

    /// A full run, in m/s (I51).
    pub(crate) fn max_speed(&self) -> f64 {
        RUN_SPEED * f64::from(self.run_rate())
    }

    /// The speed of the run under way, or else of a full one (I51).
    pub(crate) fn adjusted_max_speed(&self) -> f64 {
        let running = self.state.forward == Command::RUN_FORWARD;
        if running {
            RUN_SPEED * f64::from(self.state.forward_speed)
        } else {
            self.max_speed()
        }
    }

    /// The velocity that it would leave the ground with now, in its own axes (I33, I49).
    pub(crate) fn launch_velocity(&self) -> Vec3 {
        let extent = self
            .extras
            .as_ref()
            .map_or(0.0, |extras| extras.jump_extent);
        let me = self.abilities();
        let z = if extent < SMALL {
            0.0
        } else {
            skills::jump_velocity(me.jump_skill, me.load, extent)
        };
        Vec3 {
            z,
            ..self.state.takeoff_velocity(self.run_rate())
        }
    }

    fn can_jump(&self) -> bool {
        self.local && self.abilities().load < 2.0
    }

    /// On the ground, with no command on any axis (I51).
    pub(super) fn is_standing_still(&self) -> bool {
        let MotionState {
            forward,
            sidestep,
            turn,
            ..
        } = self.state;
        self.contact == Contact::Ground
            && (forward, sidestep, turn) == (Command::READY, Command::NONE, Command::NONE)
    }
}

impl<L: Listener> Exchange<'_, L> {
    /// A charge from a standstill is a long jump, which the keys aim without moving (I47).
    pub(crate) fn charge_jump(&mut self) -> Result<(), MotionError> {
        if self.me.controls().charge.is_some() {
            return self.settle(Ruling::ChargingAlready);
        }
        if !self.me.can_jump() {
            return self.settle(Ruling::CannotCharge);
        }
        let is_down = matches!(
            self.me.state.forward,
            Command::FALLEN | Command::CROUCH | Command::SITTING | Command::SLEEPING
        );
        if is_down || self.me.is_dead() {
            return self
                .settle(Ruling::ChargeBlocked.because(Grounds::During(self.me.state.forward)));
        }
        self.me.long_jump |= self.me.is_standing_still();
        self.controls().charge = Some(self.scene.now());
        self.send_state();
        Ok(())
    }

    /// Forgets the charge with no re-application, so keys that aimed it stay idle (K18).
    pub(crate) fn cancel_charge(&mut self) {
        if self.controls().charge.take().is_some() {
            self.me.long_jump = false;
        }
    }

    /// Jumps as hard as the charge was long, which the scene's clock gives unless the host does. A
    /// refusal sends nothing (K18, B47).
    pub(crate) fn release_jump(&mut self, seconds: Option<f32>) -> Result<(), MotionError> {
        let Some(since) = self.me.controls().charge else {
            return self.settle(Ruling::NoCharge);
        };
        let mut power = seconds.unwrap_or_else(|| (self.scene.now() - since) as f32);
        if self.me.state.style == Command::DUAL_WIELD_COMBAT {
            power /= DUAL_WIELD_CHARGE;
        }
        self.cancel_charge();
        self.jump(power.clamp(LEAST_EXTENT, 1.0))
    }

    /// Leaves the ground, unless something refuses (I48). Either way the charge is over, and only
    /// a Jump message or a state can tell the server so.
    pub(crate) fn jump(&mut self, extent: f32) -> Result<(), MotionError> {
        if let Some(extras) = &mut self.me.extras {
            extras.controls.charge = None;
        }
        self.cancel_move(MotionError::Cancelled);
        if let Some(refusal) = self.jump_refusal() {
            self.announcing(|rules| rules.me.long_jump = false);
            return self.settle(refusal);
        }
        self.me.extras().jump_extent = extent;
        let (velocity, me) = (self.me.launch_velocity(), self.me.abilities());
        let velocity = Some(velocity).filter(|v| v.is_finite()).unwrap_or_default();
        self.me.long_jump = false;
        self.set_contact(Contact::Air);
        self.demands.jump = Some(Leap { extent, velocity });
        let stamina = skills::jump_stamina(me.load, extent, me.pk_timer);
        self.emit(Event::Jumped {
            extent,
            velocity,
            stamina,
        });
        Ok(())
    }

    fn jump_refusal(&self) -> Option<Decision> {
        let me = &*self.me;
        let blocked_by = |command| Ruling::JumpBlocked.because(Grounds::During(command));
        if me.can_fall() && me.contact != Contact::Ground {
            Some(Ruling::JumpNeedsGround.into())
        } else if self.scene.is_constrained() {
            Some(Ruling::JumpLeashed.into())
        } else if let Some(oldest) = me.sequencer.pending().first()
            && oldest.blocks_jump
        {
            Some(blocked_by(oldest.command))
        } else if !me.can_jump() {
            Some(Ruling::CannotJump.into())
        } else {
            me.blocks_jumping(me.state.forward)
                .then(|| blocked_by(me.state.forward))
        }
    }
}
