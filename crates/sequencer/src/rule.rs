//! The rules of the table walk, as values that say what they did.

/// What a rule means for the request that it acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bearing {
    /// It starts the motion.
    Starts,
    /// It finds the motion playing just as it was asked for.
    Repeats,
    /// It stops the motion, which a start may do on its way.
    Stops,
    /// It closes one way to the motion.
    Bars,
    /// It decides nothing.
    Remarks,
}

macro_rules! rules {
    ($($variant:ident $number:ident $bearing:ident $effect:literal)*) => {
        /// A case of a rule of the table walk.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = concat!(stringify!($number), ": ", $effect, ".")] $variant,)*
        }

        impl Rule {
            /// Its number in the specification, such as `"S14"`.
            pub fn number(self) -> &'static str {
                match self { $(Self::$variant => stringify!($number),)* }
            }

            /// What it means for the request.
            pub fn bearing(self) -> Bearing {
                match self { $(Self::$variant => Bearing::$bearing,)* }
            }

            /// What it did to its command, in a few words.
            pub fn effect(self) -> &'static str {
                match self { $(Self::$variant => $effect,)* }
            }
        }
    };
}

rules! {
    NoDefaultState S8 Bars "the table has no default state to start from"
    KeepsMovingOnTheSpot S9 Repeats "does not interrupt a turn or sidestep on the spot"
    NoRoute S10 Remarks "no rule applies"
    SameStance S11 Repeats "is the stance already"
    LinkedStance S11 Starts "changes the stance"
    UnlinkedStance S11 Starts "starts at once, as no link leads there"
    OnlyFromDefault S12 Bars "can become the cycle only from the stance's default"
    SameSpeed S13 Repeats "is playing already at that speed"
    NewSpeed S13 Starts "is playing already, so only its speed changes"
    DirectCycle S14 Starts "becomes the cycle, by a direct link"
    CycleThroughDefault S14 Starts "becomes the cycle, through the stance's default"
    UnlinkedCycle S14 Starts "starts at once, as no link leads there"
    DirectAction S15 Starts "plays ahead of the cycle"
    ActionThroughDefault S16 Starts "plays through the stance's default"
    TakesNoModifiers S17 Bars "the current cycle takes no modifiers"
    UnstoppableModifier S17 Bars "is active already and cannot be stopped"
    SameModifier S17 Repeats "is playing already at that speed"
    NewModifier S17 Starts "is added to the current cycle as a modifier"
    ModifierAnimations D2 Remarks "its animations play ahead of the cycle"
    ReappliedModifier S18 Remarks "is applied afresh to the new cycle"
    NotPlaying S19 Bars "is neither the cycle nor an active modifier"
    NoSuchModifier S19 Bars "this stance has no such modifier"
    StoppedCycle S19 Stops "stops, giving way to the stance's default"
    StoppedModifier S19 Stops "stops as a modifier"
    NothingToStop S20 Repeats "finds nothing to stop"
    StoppedAll S20 Stops "stops every modifier and the cycle"
    DefaultState S21 Starts "enters the table's default state"
    Request S22 Remarks "is accepted"
}

impl Rule {
    /// Whether the stance or the cycle changes with no link to play on the way.
    pub fn lacks_link(self) -> bool {
        matches!(self, Self::UnlinkedStance | Self::UnlinkedCycle)
    }
}
