//! Numbers, ids and commands: plain bits in a snapshot, and readable in a recording.

use std::fmt::Display;
use std::str::FromStr;

use motion_table::{MeshId, MotionCommand, Quat, ScriptId, ScriptTableId, SetupId, TableId, Vec3};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Check, Form};
use crate::{MoveFlags, ObjectId, PhysicsState};

/// A value as text holds it.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number that fits, or text in quotes")]
enum Spelling<N> {
    Number(N),
    Text(String),
}

/// Reads an `N`, which text may also spell as a `T` in quotes.
fn read<'de, D, N, T>(source: D, convert: impl Fn(T) -> N) -> Result<N, D::Error>
where
    D: Deserializer<'de>,
    N: Deserialize<'de>,
    T: FromStr<Err: Display>,
{
    if !source.is_human_readable() {
        return N::deserialize(source);
    }
    match Spelling::deserialize(source)? {
        Spelling::Number(number) => Ok(number),
        Spelling::Text(text) => text.trim().parse().map(convert).map_err(D::Error::custom),
    }
}

macro_rules! reals {
    ($($name:ident($float:ty)),*) => {$(
        /// A number, to the bit. In a state it is never NaN, and infinite only if not `FINITE`.
        #[derive(Clone, Copy, Debug)]
        pub struct $name<const FINITE: bool = true>(pub $float);

        impl<const FINITE: bool> Form<$float> for $name<FINITE> {
            fn of(live: &$float) -> Self {
                Self(*live)
            }

            fn live(&self) -> $float {
                self.0
            }
        }

        impl<const FINITE: bool> Check for $name<FINITE> {
            fn is_sound(&self) -> bool {
                if FINITE { self.0.is_finite() } else { !self.0.is_nan() }
            }
        }

        impl<const FINITE: bool> PartialEq for $name<FINITE> {
            fn eq(&self, other: &Self) -> bool {
                self.0.to_bits() == other.0.to_bits()
            }
        }

        impl<const FINITE: bool> Serialize for $name<FINITE> {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                if !out.is_human_readable() {
                    self.0.serialize(out)
                } else if !self.0.is_finite() {
                    out.collect_str(&self.0)
                } else if self.0.to_string().parse().map(|wide: f64| wide as $float) == Ok(self.0) {
                    self.0.serialize(out)
                } else {
                    // Text is read as f64, and rounding twice would give the next f32.
                    f64::from(self.0).serialize(out)
                }
            }
        }

        impl<'de, const FINITE: bool> Deserialize<'de> for $name<FINITE> {
            fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
                read(source, |number: $float| number).map(Self)
            }
        }
    )*};
}

reals!(Real32(f32), Real64(f64));

/// A product of finite numbers, which absurd input can overflow.
pub(super) type Product = Real32<false>;

/// A number that is checked where it is used, and may be NaN until then.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Unchecked(Real32);

impl Check for Unchecked {}

/// x, y, z.
pub type Vector = [Real32; 3];

/// w, x, y, z.
pub type Rotation = [Real32; 4];

/// An id or a word of flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hex(pub u32);

/// A command's value. Text gives it the final client's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Command(u32);

impl Check for Hex {}
impl Check for Command {}

macro_rules! conversions {
    ($($form:ty: $live:ty = $store:expr, $restore:expr;)*) => {$(
        impl Form<$live> for $form {
            fn of(live: &$live) -> Self {
                let store: fn($live) -> Self = $store;
                store(*live)
            }

            fn live(&self) -> $live {
                let restore: fn(Self) -> $live = $restore;
                restore(*self)
            }
        }
    )*};
}

conversions! {
    Vector: Vec3 = |v| [v.x, v.y, v.z].map(Real32), |[x, y, z]| Vec3::new(x.0, y.0, z.0);
    Rotation: Quat = |q| [q.w, q.x, q.y, q.z].map(Real32), |[w, x, y, z]| Quat::new(w.0, x.0, y.0, z.0);
    Unchecked: f32 = |number| Unchecked(Real32(number)), |number| number.0.0;
    Command: MotionCommand = |command| Command(command.0), |command| MotionCommand(command.0);
    Hex: u32 = Hex, |hex| hex.0;
    Hex: ObjectId = |id| Hex(id.0), |hex| ObjectId(hex.0);
    Hex: TableId = |id| Hex(id.0), |hex| TableId(hex.0);
    Hex: SetupId = |id| Hex(id.0), |hex| SetupId(hex.0);
    Hex: MeshId = |id| Hex(id.0), |hex| MeshId(hex.0);
    Hex: ScriptId = |id| Hex(id.0), |hex| ScriptId(hex.0);
    Hex: ScriptTableId = |id| Hex(id.0), |hex| ScriptTableId(hex.0);
    Hex: MoveFlags = |flags| Hex(flags.bits()), |hex| MoveFlags::from_bits_retain(hex.0);
    Hex: PhysicsState = |state| Hex(state.bits()), |hex| PhysicsState::from_bits_retain(hex.0);
}

impl FromStr for Hex {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.to_ascii_lowercase().replace(' ', "");
        let value = lower
            .strip_prefix("0x")
            .and_then(|digits| u32::from_str_radix(digits, 16).ok());
        value
            .map(Self)
            .ok_or_else(|| format!("expected 32 bits like \"0x09000001\", not {text:?}"))
    }
}

macro_rules! words {
    ($($name:ident written as $shown:ident, read as $parsed:ty;)*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                if out.is_human_readable() { out.collect_str(&$shown(self.0)) } else { self.0.serialize(out) }
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
                read(source, |word: $parsed| word.0).map(Self)
            }
        }
    )*};
}

words! {
    Hex written as ObjectId, read as Hex;
    Command written as MotionCommand, read as MotionCommand;
}
