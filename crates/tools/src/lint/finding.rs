//! What the lints report.

use serde::{Serialize, Serializer};

use crate::Id;

/// How much a finding matters. Nothing that the game's own data is known to do is an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// It plays well, though not quite as written.
    Note,
    /// It plays, but probably not as meant.
    Warning,
    /// It cannot play.
    Error,
}

impl Severity {
    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

macro_rules! lints {
    ($($(#[$doc:meta])* $variant:ident $name:literal $remedy:literal)*) => {
        /// A kind of finding.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Lint {
            $($(#[$doc])* $variant,)*
        }

        impl Lint {
            /// Every lint.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its stable name.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            fn remedy(self) -> &'static str {
                match self {
                    $(Self::$variant => $remedy,)*
                }
            }
        }
    };
}

lints! {
    /// A record cannot be read.
    DamagedRecord "damaged-record" "write the record again, or restore it from a good copy"
    /// A record is well formed, but the library refuses it.
    Unplayable "unplayable" "give an animation at least one frame, and use finite numbers of ordinary size"
    /// A clip or a setup names an animation that the file lacks.
    MissingAnimation "missing-animation" "add the animation to the file, or name one that is there"
    /// A setup's default table is not in the file.
    MissingTable "missing-table" "add the table, or have every object with this setup name its own"
    /// A style has no default substate, or no cycle for it.
    MissingDefault "missing-default" "give the style a default substate, and a cycle for that substate"
    /// The table's commands are those of the other numbering.
    OtherNumbering "other-numbering" "choose the table's numbering (--numbering), or renumber its commands from index 0x10F up"
    /// A range does not fit its animation.
    ClampedRange "clamped-range" "store the range that should play; a high frame of -1 means the last"
    /// A clip that must end has no rate.
    NeverFinishes "never-finishes" "give the clip a rate, and hold the pose in the last clip of a cycle"
    /// No request looks a link up.
    UnreachableLink "unreachable-link" "add what is missing, correct the link's key, or remove the link"
    /// A hook does not fire.
    SilentHook "silent-hook" "move the hook to a frame that playback leaves, with a direction of 0, 1 or -1"
    /// Animations and setups disagree on the number of parts.
    PartCount "part-count" "pose the same number of parts throughout; only the smaller number of parts moves"
    /// An entry is hidden by a later one.
    RepeatedKey "repeated-key" "remove or merge the earlier one"
    /// A cycle has no clips.
    EmptyCycle "empty-cycle" "give the cycle a clip; one at rate 0 holds a pose"
    /// A modifier has clips.
    ModifierClips "modifier-clips" "use a link if the game's own client must show them"
    /// A record names a script or a script table that the file lacks.
    MissingScript "missing-script" "add the record to the file, or name one that is there"
    /// A script has no hooks.
    EmptyScript "empty-script" "give the script a hook; a NoOp will do"
    /// Scripts call one another for ever without taking any time.
    EndlessScript "endless-script" "give the call a pause, or a time above 0"
    /// No type and intensity choose a table's script.
    UnreachableScript "unreachable-script" "list each type once, with its limits in rising order"
}

impl Serialize for Lint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// One thing to look at.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// How much it matters.
    pub severity: Severity,
    /// Its kind.
    pub lint: Lint,
    /// The record.
    pub record: Id,
    /// Where in the record.
    pub place: String,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub remedy: &'static str,
}

/// Collects one record's findings.
pub(super) struct Notes<'a> {
    pub(super) record: u32,
    pub(super) findings: &'a mut Vec<Finding>,
}

impl Notes<'_> {
    pub(super) fn add(
        &mut self,
        severity: Severity,
        lint: Lint,
        place: impl ToString,
        message: impl ToString,
    ) {
        self.findings.push(Finding {
            severity,
            lint,
            record: Id(self.record),
            place: place.to_string(),
            message: message.to_string(),
            remedy: lint.remedy(),
        });
    }
}
