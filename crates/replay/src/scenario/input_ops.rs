//! The ops that give one actor one input.

use acmotion::{Contact, HoldKey, Input, Key, Motion, MotionCommand, MoveFlags, ObjectId};
use serde::Deserialize;

use super::values::{one, spelt, word};
use crate::fields::Fields;

#[derive(Clone, Copy, Debug)]
pub(super) struct InputOp {
    pub(super) id: ObjectId,
    pub(super) input: Input,
    /// Whether its trace line has a `result`.
    pub(super) has_result: bool,
}

macro_rules! input_ops {
    ($($name:literal { $($(#[$how:meta])* $field:ident: $type:ty),* } => $input:expr, $has_result:literal;)*) => {
        pub(super) const NAMES: &[&str] = &[$($name),*];

        /// Reads the op called `name`, which is one of [`NAMES`].
        pub(super) fn read(name: &str, fields: Fields) -> Result<InputOp, String> {
            $(if name == $name {
                #[derive(Deserialize)]
                #[serde(deny_unknown_fields)]
                struct Op { #[serde(deserialize_with = "spelt")] id: ObjectId, $($(#[$how])* $field: $type),* }
                let Op { id, $($field),* } = fields.read()?;
                return Ok(InputOp { id, input: $input, has_result: $has_result });
            })*
            Err(format!("unknown op `{name}`"))
        }
    };
}

input_ops! {
    "perform" {
        #[serde(deserialize_with = "word")] kind: Kind,
        #[serde(default, deserialize_with = "spelt")] motion: Option<MotionCommand>,
        #[serde(default = "one", deserialize_with = "spelt")] speed: f32,
        #[serde(default, deserialize_with = "spelt")] hold: HoldKey,
        #[serde(default)] set_hold: bool
    } => kind.request(motion.map(|motion| Motion::new(motion).with_speed(speed).with_hold(hold)), set_hold)?, true;
    "hold_run" { on: bool } => Input::HoldRun(on), false;
    "contact" { grounded: bool } => contact(grounded), false;
    "charge_jump" {} => Input::ChargeJump, true;
    "jump" { #[serde(deserialize_with = "spelt")] extent: f32 } => Input::Jump(extent), true;
    "press" {
        #[serde(deserialize_with = "spelt")] motion: MotionCommand,
        #[serde(default, deserialize_with = "spelt")] hold: HoldKey
    } => Input::Press(Key { command: motion, hold }), true;
    "release" { #[serde(deserialize_with = "spelt")] motion: MotionCommand } => Input::Release(motion), true;
    "run_by_default" { on: bool } => Input::RunByDefault(on), false;
    "auto_run" {} => Input::AutoRun, true;
    "take_control" {} => Input::TakeControl, true;
    "escape" {} => Input::Escape, true;
    "cast" {} => Input::Cast, true;
    "attack" {} => Input::Attack, true;
    "lose_focus" {} => Input::LoseFocus, true;
    "log_off" {} => Input::LogOff, true;
    "mouse_look" { on: bool } => Input::MouseLook(on), true;
    "mouse_turn" { #[serde(deserialize_with = "spelt")] amount: f32 } => Input::MouseTurn(amount), true;
    "mouse_walk" { on: bool } => Input::MouseWalk(on), true;
    "release_jump" { #[serde(default, deserialize_with = "spelt")] seconds: Option<f32> }
        => seconds.map_or(Input::FinishJump, Input::ReleaseJump), true;
    "cancel_jump" {} => Input::CancelJump, true;
    "abilities" {
        #[serde(default, deserialize_with = "spelt")] run_rate: Option<f32>,
        #[serde(default)] jump_skill: u16,
        #[serde(default, deserialize_with = "spelt")] load: f32
    } => abilities(run_rate, jump_skill, load), false;
    "exhaustion" {} => Input::Exhaustion, true;
    "stick_to" { #[serde(deserialize_with = "spelt")] target: ObjectId } => Input::StickTo(target), true;
}

fn abilities(run_rate: Option<f32>, jump_skill: u16, load: f32) -> Input {
    let mut abilities = acmotion::Abilities::from_skills(0, jump_skill.into(), load);
    abilities.run_rate = run_rate;
    Input::SetAbilities(abilities)
}

pub(super) fn contact(grounded: bool) -> Input {
    Input::Contact(if grounded {
        Contact::Ground
    } else {
        Contact::Air
    })
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Raw,
    Interpreted,
    StopRaw,
    StopInterpreted,
    StopCompletely,
}

impl Kind {
    fn request(self, mut motion: Option<Motion>, set_hold: bool) -> Result<Input, &'static str> {
        if let Some(motion) = motion.as_mut().filter(|_| set_hold) {
            motion.flags |= MoveFlags::SET_HOLD_KEY;
        }
        Ok(match (self, motion) {
            (Self::StopCompletely, None) => Input::StopCompletely,
            (Self::StopCompletely, _) => return Err("`stop_completely` takes no `motion`"),
            (_, None) => return Err("missing field `motion`"),
            (Self::Raw, Some(motion)) => Input::Start(motion),
            (Self::Interpreted, Some(motion)) => Input::StartInterpreted(motion),
            (Self::StopRaw, Some(motion)) => Input::Stop(motion),
            (Self::StopInterpreted, Some(motion)) => Input::StopInterpreted(motion),
        })
    }
}
