//! Record ids, one type for each kind so that they cannot be swapped.

use std::fmt;

use binrw::{BinRead, BinWrite};

macro_rules! record_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, BinRead, BinWrite)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(transparent))]
        #[repr(transparent)]
        pub struct $name(pub u32);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "0x{:08X}", self.0)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({self})", stringify!($name))
            }
        }
    };
}

record_id!(
    /// The id of a mesh (GfxObj), `0x01......`.
    MeshId
);
record_id!(
    /// The id of a setup, `0x02......`.
    SetupId
);
record_id!(
    /// The id of an animation, `0x03......`.
    AnimationId
);
record_id!(
    /// The id of a motion table, `0x09......`.
    TableId
);
record_id!(
    /// The id of a physics script, `0x33......`.
    ScriptId
);
record_id!(
    /// The id of a table of physics scripts, `0x34......`.
    ScriptTableId
);
record_id!(
    /// The id of a landblock in the cell file, `0xXXYYFFFF`.
    LandblockId
);
