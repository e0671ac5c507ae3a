//! The numbers that say what a message is (wire.md 2 and 6).

/// An enum of the numbers that we know, each named as in the specification.
macro_rules! numbered {
    ($(#[$doc:meta])* $type:ident { $($name:ident = $number:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u32)]
        pub(crate) enum $type {
            $($name = $number,)*
        }

        impl $type {
            #[inline]
            pub(crate) fn from_number(number: u32) -> Option<Self> {
                match number {
                    $($number => Some(Self::$name),)*
                    _ => None,
                }
            }

            #[inline]
            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($name),)*
                }
            }
        }
    };
}

numbered! {
    /// The first word of a server's message.
    Opcode {
        UpdateMotion = 0xF74C,
        CreateObject = 0xF745,
        UpdateObject = 0xF7DB,
        UpdatePosition = 0xF748,
        PositionAndMovement = 0xF619,
        PlayerCreate = 0xF746,
        DeleteObject = 0xF747,
        SetState = 0xF74B,
        VectorUpdate = 0xF74E,
        ParentEvent = 0xF749,
        PickupEvent = 0xF74A,
        ObjDescEvent = 0xF625,
        PlayScriptId = 0xF754,
        PlayScriptType = 0xF755,
        Sound = 0xF750,
        PlayerTeleport = 0xF751,
        LogOff = 0xF653,
    }
}

numbered! {
    /// The third word of a client's GameAction.
    ActionType {
        MoveToState = 0xF61C,
        Jump = 0xF61B,
        AutonomousPosition = 0xF753,
    }
}

numbered! {
    /// The first word of a client's message that is not a GameAction.
    RequestOpcode {
        ForceObjectDesc = 0xF6EA,
        LogOffRequest = 0xF653,
    }
}
