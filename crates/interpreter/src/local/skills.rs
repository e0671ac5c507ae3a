//! The formulas for burden, running and jumping (I52).
//!
//! Skills are the current, enchanted values, and count as 0 while stamina is 0.

/// What the host knows about a character's speed and strength (I8).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Abilities {
    /// The run rate; without one, the last that the server sent is used (I12).
    pub run_rate: Option<f32>,
    /// The Jump skill.
    pub jump_skill: u32,
    /// Burden as a fraction of capacity; from 2 up the character cannot jump.
    pub load: f32,
    /// Whether it is a player killer within 20 s of an attack, whose jumps cost far more.
    pub pk_timer: bool,
}

impl Abilities {
    /// The abilities of a character with these skills and this [`load`].
    pub fn from_skills(run_skill: u32, jump_skill: u32, load: f32) -> Self {
        Self {
            run_rate: Some(run_rate(run_skill, load)),
            jump_skill,
            load,
            pk_timer: false,
        }
    }

    /// The same with this run rate.
    #[must_use]
    pub fn with_run_rate(self, run_rate: f32) -> Self {
        Self {
            run_rate: Some(run_rate),
            ..self
        }
    }

    /// Whether no number is NaN or infinite.
    pub fn is_finite(self) -> bool {
        self.load.is_finite() && self.run_rate.is_none_or(f32::is_finite)
    }
}

/// The burden that a character carries without slowing.
pub fn capacity(strength: i32, augmentations: i32) -> i64 {
    i64::from(strength.max(0)) * (150 + 30 * i64::from(augmentations.clamp(0, 5)))
}

/// Burden as a fraction of capacity.
pub fn load(burden: i64, capacity: i64) -> f32 {
    if capacity <= 0 {
        3.0
    } else {
        (burden.max(0) as f64 / capacity as f64) as f32
    }
}

/// The multiplier of the run cycle's speed.
pub fn run_rate(skill: u32, load: f32) -> f32 {
    // I52: retail tests for exactly 800, so one more point of skill is much slower.
    if skill == 800 {
        return 4.5;
    }
    let skill = f64::from(skill);
    ((load_factor(load) * 11.0 * skill / (skill + 200.0) + 4.0) / 4.0) as f32
}

/// How high a jump of this extent goes, in metres.
pub fn jump_height(skill: u32, load: f32, extent: f32) -> f32 {
    let skill = f64::from(skill);
    let full = f64::from(22.2_f32) * skill / (skill + 1300.0) + f64::from(0.05_f32);
    ((load_factor(load) * full * f64::from(extent.clamp(0.0, 1.0))) as f32).max(0.35)
}

/// The upward speed at which a jump of this extent starts, in m/s.
pub fn jump_velocity(skill: u32, load: f32, extent: f32) -> f32 {
    (f64::from(19.6_f32) * f64::from(jump_height(skill, load, extent))).sqrt() as f32
}

/// The stamina that a jump of this extent costs.
pub fn jump_stamina(load: f32, extent: f32, pk_timer: bool) -> u32 {
    let (load, extent) = (f64::from(load), f64::from(extent));
    (if pk_timer {
        (extent + 1.0) * 100.0
    } else {
        ((load + 0.5) * extent * 8.0 + 2.0).ceil()
    }) as u32
}

fn load_factor(load: f32) -> f64 {
    (2.0 - f64::from(load)).clamp(0.0, 1.0)
}
