//! The two numberings of the command catalogue (wire.md 8.3).

use std::borrow::Cow;

use super::MotionCommand;
use super::catalogue::{ALIASES, NAMES, VALUES};

/// The final client put three actions at this index, and moved all later commands up.
const INSERTED_AT: u16 = 0x10F;
const INSERTED: u16 = 3;
const SEPTEMBER_2013_COUNT: u16 = 408;
/// More characters than any name has. The rest of a longer text is not worth comparing or quoting.
const LONGEST_QUOTED: usize = 64;

/// Which client's command numbers a message or a data file uses. They agree up to index 0x10E.
///
/// ```
/// use motion_table::{MotionCommand, Numbering};
///
/// let old = Numbering::September2013;
/// let command = old.command(0x118);
/// assert_eq!(old.name(command), Some("AFKState"));
/// assert_eq!(old.translate(command, Numbering::Final), Some(MotionCommand::AFK_STATE));
/// assert_eq!(Numbering::Final.command(0x118), MotionCommand::SNOW_ANGEL_STATE);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Numbering {
    /// The final client's 412 commands, which the end-of-retail data files use.
    #[default]
    Final,
    /// The September 2013 client's 408 commands.
    September2013,
}

impl Numbering {
    /// The command that a 16-bit wire value stands for. An index past the end of the catalogue
    /// gives the index itself, which has no class bits.
    #[inline]
    pub fn command(self, index: u16) -> MotionCommand {
        let class = self.row(index).map_or(0, |row| VALUES[row] & 0xFF00_0000);
        MotionCommand(class | u32::from(index))
    }

    /// Every command, in the order of the wire indices.
    pub fn commands(self) -> impl Iterator<Item = MotionCommand> + Clone {
        (0..self.count()).map(move |index| self.command(index))
    }

    /// The command's name, if this numbering has that very value.
    pub fn name(self, command: MotionCommand) -> Option<&'static str> {
        let row = self.row_of(command)?;
        let renamed = self != Self::Final && VALUES[row] == MotionCommand::STRETCH_UI.0;
        Some(if renamed {
            "SideBySideVitals"
        } else {
            NAMES[row]
        })
    }

    /// The command's name, or else its value in hexadecimal: what [`parse`](Self::parse) reads.
    pub fn label(self, command: MotionCommand) -> Cow<'static, str> {
        let hex = || format!("0x{:08X}", command.0).into();
        self.name(command).map_or_else(hex, Cow::Borrowed)
    }

    /// Reads a name or an alias in any letter case, or a value in hexadecimal after `0x`.
    pub fn parse(self, text: &str) -> Result<MotionCommand, ParseCommandError> {
        let text = text.trim();
        self.names()
            .find(|(name, _)| name.eq_ignore_ascii_case(text))
            .map(|(_, command)| command)
            .or_else(|| parse_hex(text))
            .ok_or_else(|| self.unknown(text))
    }

    /// The same command in the numbering `to`, or `None` if it has none such. A value that this
    /// numbering does not know is returned as it is.
    pub fn translate(self, command: MotionCommand, to: Self) -> Option<MotionCommand> {
        let Some(row) = self.row_of(command) else {
            return Some(command);
        };
        let index = row as u16;
        [index, index.wrapping_sub(INSERTED)]
            .into_iter()
            .find(|&index| to.row(index) == Some(row))
            .map(|index| to.command(index))
    }

    #[inline]
    fn count(self) -> u16 {
        match self {
            Self::Final => VALUES.len() as u16,
            Self::September2013 => SEPTEMBER_2013_COUNT,
        }
    }

    /// The place in the final catalogue of the command at `index`.
    #[inline]
    fn row(self, index: u16) -> Option<usize> {
        let shifted = self == Self::September2013 && index >= INSERTED_AT;
        (index < self.count()).then(|| usize::from(if shifted { index + INSERTED } else { index }))
    }

    fn row_of(self, command: MotionCommand) -> Option<usize> {
        let index = command.index();
        self.row(index).filter(|_| self.command(index) == command)
    }

    fn names(self) -> impl Iterator<Item = (&'static str, MotionCommand)> {
        let aliases = ALIASES.into_iter().filter_map(move |(alias, command)| {
            Some((alias, Self::Final.translate(command, self)?))
        });
        self.commands()
            .filter_map(move |command| Some((self.name(command)?, command)))
            .chain(aliases)
    }

    fn unknown(self, text: &str) -> ParseCommandError {
        let text: String = text.chars().take(LONGEST_QUOTED).collect();
        let lower = text.to_ascii_lowercase();
        let likeness = |name: &str| strsim::jaro_winkler(&lower, &name.to_ascii_lowercase());
        let nearest = self
            .names()
            .map(|(name, _)| (likeness(name), name))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .and_then(|(likeness, name)| (likeness > 0.8).then_some(name));
        ParseCommandError { text, nearest }
    }
}

fn parse_hex(text: &str) -> Option<MotionCommand> {
    let digits = text.strip_prefix("0x").or(text.strip_prefix("0X"))?;
    u32::from_str_radix(&digits.replace(' ', ""), 16)
        .ok()
        .map(MotionCommand)
}

/// A text that is neither a command's name nor a 32-bit hexadecimal value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown motion command {text:?}; {}", self.advice())]
pub struct ParseCommandError {
    text: String,
    nearest: Option<&'static str>,
}

impl ParseCommandError {
    fn advice(&self) -> String {
        match self.nearest {
            Some(name) => format!("did you mean {name}?"),
            None => "give a name such as RunForward, or a value such as 0x44000007".into(),
        }
    }
}
