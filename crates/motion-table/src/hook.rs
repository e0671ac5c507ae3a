//! Hooks: the effects that an animation's frames set off (files.md 4.1).

use std::fmt;

use binrw::{BinRead, BinWrite};

use crate::codec::{Reader, Writer};
use crate::{MeshId, RecordError, Transform, Vec3};

/// An effect that fires when playback crosses the frame that holds it.
///
/// ```
/// use motion_table::{Hook, HookPayload};
///
/// let footstep = Hook::new(HookPayload::SoundTable { sound: 0x37 }).forwards();
/// assert_eq!(footstep.kind().name(), "SoundTable");
/// assert_eq!(footstep.direction, 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "CAnimHook")]
pub struct Hook {
    /// 0 fires either way, 1 only forwards and -1 only backwards. Other values are kept.
    pub direction: i32,
    /// What to do.
    pub payload: HookPayload,
}

impl Hook {
    /// A hook that fires in either direction.
    pub const fn new(payload: HookPayload) -> Self {
        Self {
            direction: 0,
            payload,
        }
    }

    /// This hook, firing only when played forwards.
    #[must_use]
    pub const fn forwards(self) -> Self {
        Self {
            direction: 1,
            ..self
        }
    }

    /// This hook, firing only when played backwards.
    #[must_use]
    pub const fn backwards(self) -> Self {
        Self {
            direction: -1,
            ..self
        }
    }

    /// The hook's type.
    #[inline]
    pub const fn kind(&self) -> HookKind {
        self.payload.kind()
    }
}

impl From<HookPayload> for Hook {
    fn from(payload: HookPayload) -> Self {
        Self::new(payload)
    }
}

/// Makes both enums from one list. A payload's fields are stored in the order given.
macro_rules! hook_types {
    ($(
        $(#[$doc:meta])*
        $code:literal $name:ident $({ $($(#[$field_doc:meta])* $field:ident: $type:ty,)* })?
    )*) => {
        /// The type of a [`Hook`], numbered as in the files.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[repr(u32)]
        pub enum HookKind {
            $($(#[$doc])* $name = $code,)*
        }

        impl HookKind {
            /// The type that has this number, if there is one.
            pub const fn from_code(code: u32) -> Option<Self> {
                match code {
                    $($code => Some(Self::$name),)*
                    _ => None,
                }
            }

            /// The type's number.
            #[inline]
            pub const fn code(self) -> u32 {
                self as u32
            }

            /// The name that traces use, which is the variant's.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($name),)*
                }
            }
        }

        /// What a [`Hook`] asks of the host. A part index is not checked against any setup.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub enum HookPayload {
            $($(#[$doc])* $name $({ $($(#[$field_doc])* $field: $type,)* })?,)*
        }

        impl HookPayload {
            /// The payload's type.
            #[inline]
            pub const fn kind(&self) -> HookKind {
                match self {
                    $(Self::$name { .. } => HookKind::$name,)*
                }
            }

            pub(crate) fn read(kind: HookKind, reader: &mut Reader) -> Result<Self, RecordError> {
                Ok(match kind {
                    $(HookKind::$name => Self::$name { $($($field: reader.value("hook")?,)*)? },)*
                })
            }

            pub(crate) fn write(&self, writer: &mut Writer) {
                match self {
                    $(Self::$name { $($($field,)*)? } => { $($(writer.value($field);)*)? })*
                }
            }
        }
    };
}

hook_types! {
    /// Does nothing.
    0 NoOp
    /// Plays a sound.
    1 Sound {
        /// The wave's record id.
        wave: u32,
    }
    /// Plays a sound from the object's sound table.
    2 SoundTable {
        /// The sound type, a key of that table.
        sound: u32,
    }
    /// The moment at which a blow lands, and the wedge that it sweeps.
    3 Attack {
        /// The part that strikes.
        part: u32,
        /// The direction of the left edge, as x and y.
        left: [f32; 2],
        /// The direction of the right edge, as x and y.
        right: [f32; 2],
        /// The reach in metres.
        radius: f32,
        /// The height in metres.
        height: f32,
    }
    /// The client's own end-of-animation signal. A stored one never plays (P27).
    4 AnimationDone
    /// Swaps a part's mesh.
    5 ReplaceObject {
        /// The part.
        part: u8,
        /// Its new mesh.
        mesh: PackedMeshId,
    }
    /// Lets things pass through the object, as with an open door.
    6 Ethereal {
        /// 0 for off.
        on: i32,
    }
    /// Fades a part.
    7 TransparentPart {
        /// The part.
        part: u32,
        /// Its translucency over time.
        ramp: Ramp,
    }
    /// Makes the object glow.
    8 Luminous {
        /// Its luminosity over time.
        ramp: Ramp,
    }
    /// Makes a part glow.
    9 LuminousPart {
        /// The part.
        part: u32,
        /// Its luminosity over time.
        ramp: Ramp,
    }
    /// Changes the object's diffuse lighting.
    10 Diffuse {
        /// The level over time.
        ramp: Ramp,
    }
    /// Changes a part's diffuse lighting.
    11 DiffusePart {
        /// The part.
        part: u32,
        /// The level over time.
        ramp: Ramp,
    }
    /// Grows or shrinks the object.
    12 Scale {
        /// The scale to reach.
        end: f32,
        /// How long that takes.
        seconds: f32,
    }
    /// Starts a particle emitter.
    13 CreateParticle {
        /// What to start, and where.
        emitter: Emitter,
    }
    /// Removes an emitter and its particles.
    14 DestroyParticle {
        /// The emitter's [`handle`](Emitter::handle).
        handle: u32,
    }
    /// Stops an emitter.
    15 StopParticle {
        /// The emitter's [`handle`](Emitter::handle).
        handle: u32,
    }
    /// Hides the object.
    16 NoDraw {
        /// 0 shows it again.
        on: u32,
    }
    /// Plays the object's default physics script.
    17 DefaultScript
    /// Plays the default physics script of what a part holds.
    18 DefaultScriptPart {
        /// The part.
        part: u32,
    }
    /// Plays a physics script.
    19 CallPES {
        /// The script's record id.
        script: u32,
        /// The pause before it, in seconds.
        pause: f32,
    }
    /// Fades the object.
    20 Transparent {
        /// Its translucency over time.
        ramp: Ramp,
    }
    /// Plays a sound, with settings.
    21 SoundTweaked {
        /// The wave's record id.
        wave: u32,
        /// The chance that it plays.
        probability: f32,
        /// Its priority among sounds.
        priority: f32,
        /// Its volume.
        volume: f32,
    }
    /// Sets the object spinning.
    22 SetOmega {
        /// Radians a second about each axis.
        omega: Vec3,
    }
    /// Scrolls the object's textures.
    23 TextureVelocity {
        /// The speed along u.
        u: f32,
        /// The speed along v.
        v: f32,
    }
    /// Scrolls a part's textures.
    24 TextureVelocityPart {
        /// The part.
        part: u32,
        /// The speed along u.
        u: f32,
        /// The speed along v.
        v: f32,
    }
    /// Switches the object's lights.
    25 SetLight {
        /// 0 for off.
        on: i32,
    }
    /// Starts a particle emitter, of the blocking kind.
    26 CreateBlockingParticle {
        /// What to start, and where.
        emitter: Emitter,
    }
}

impl fmt::Display for HookKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A value that changes evenly over time.
#[derive(Clone, Copy, Debug, Default, PartialEq, BinRead, BinWrite)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ramp {
    /// The first value.
    pub start: f32,
    /// The last value.
    pub end: f32,
    /// The time between them.
    pub seconds: f32,
}

/// A particle emitter attached to a part.
#[derive(Clone, Copy, Debug, Default, PartialEq, BinRead, BinWrite)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Emitter {
    /// The record id of its definition.
    pub definition: u32,
    /// The part.
    pub part: u32,
    /// Its place relative to the part.
    pub offset: Transform,
    /// What later hooks call it.
    pub handle: u32,
}

/// A mesh id that remembers whether it was stored in two bytes or four (files.md 1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, BinRead, BinWrite)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PackedMeshId {
    first: u16,
    #[br(if(first & PackedMeshId::LONG != 0))]
    #[bw(if(first & PackedMeshId::LONG != 0))]
    second: u16,
}

impl PackedMeshId {
    const BASE: u32 = 0x0100_0000;
    const LONG: u16 = 0x8000;
    const HIGH_BITS: u16 = 0x3FFF;

    /// The shortest form of `id`, or `None` if no form can hold it. Every id in the range of
    /// meshes has one.
    pub fn new(id: MeshId) -> Option<Self> {
        let offset = id.0.checked_sub(Self::BASE)?;
        let (high, low) = ((offset >> 16) as u16, offset as u16);
        let (first, second) = if offset < Self::LONG.into() {
            (low, 0)
        } else {
            (Self::LONG | high, low)
        };
        (high <= Self::HIGH_BITS).then_some(Self { first, second })
    }

    /// The mesh's id.
    pub fn id(self) -> MeshId {
        let offset = if self.first & Self::LONG == 0 {
            self.first.into()
        } else {
            u32::from(self.first & Self::HIGH_BITS) << 16 | u32::from(self.second)
        };
        MeshId(Self::BASE + offset)
    }
}
