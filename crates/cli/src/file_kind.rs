//! Naming a file that was given in place of another. Every file argument is checked here.

use std::io::{self, Read};

use acmotion::Dat;
use acmotion::dat::{DatError, FileKind};
use anyhow::{Result, bail};
use replay::recording::Recording;

/// How much of a file tells its kind. A DAT's header lies furthest in.
const HEAD_BYTES: u64 = 1024;

/// What an argument takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// A scenario, a message log or a capture.
    Playable,
    /// A message log or a capture.
    Recording,
    /// A trace.
    Trace,
    /// A sprite's `.ANI` file.
    Ani,
    /// The game's records.
    Dat,
}

impl Wanted {
    /// What it is called in a message.
    pub fn name(self) -> &'static str {
        match self {
            Self::Playable => "a scenario, a message log or a capture",
            Self::Recording => "a message log or a capture",
            Self::Trace => "a trace",
            Self::Ani => "a Captain Claw .ANI file",
            Self::Dat => "client_portal.dat",
        }
    }

    /// Refuses a file whose [`head`] shows it to be something else. Any other is left to its reader.
    pub fn check(self, head: &[u8]) -> Result<()> {
        match self.mismatch(head) {
            Some((found, advice)) => bail!("this is {found}, not {}{advice}", self.name()),
            None => Ok(()),
        }
    }

    /// What the file is, and what to do about it.
    fn mismatch(self, head: &[u8]) -> Option<(&'static str, &'static str)> {
        let plays = matches!(self, Self::Playable | Self::Recording);
        let is_text = plays || self == Self::Trace;
        let unpack = "; unpack it first";
        Some(match head {
            [] => ("an empty file", ""),
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [b'{', 0, ..] | [0, b'{', ..] => (
                "UTF-16 text",
                if is_text { "; save it as UTF-8" } else { "" },
            ),
            [b'P', b'K', 3 | 5, ..] => ("a zip archive", unpack),
            [0x1F, 0x8B, ..] => ("a gzip archive", unpack),
            [b'7', b'z', 0xBC, 0xAF, ..] => ("a 7-Zip archive", unpack),
            [b'R', b'a', b'r', b'!', 0x1A, 7, ..] => ("a RAR archive", unpack),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => ("a bzip2 archive", unpack),
            [0xFD, b'7', b'z', b'X', b'Z', 0, ..] => ("an xz archive", unpack),
            [0x28, 0xB5, 0x2F, 0xFD, ..] => ("a Zstandard archive", unpack),
            [0x04, 0x22, 0x4D, 0x18, ..] => ("an LZ4 archive", unpack),
            _ if is_tar(head) => ("a tar archive", unpack),
            [b'A', b'C', b'M', b'O', b'S', b'N', b'A', b'P', ..] => ("a snapshot", ""),
            [0x89, b'P', b'N', b'G', ..] => ("a PNG picture", ""),
            [b'R', b'I', b'F', b'F', ..] => ("a RIFF file (such as a Windows animated cursor)", ""),
            [b'{', ..] | [0xEF, 0xBB, 0xBF, b'{', ..] => (!is_text).then_some(("JSON text", ""))?,
            _ if Recording::is_capture(head) => (!plays).then_some(("a packet capture", ""))?,
            _ => match Dat::new(head) {
                Err(DatError::WrongFile(kind)) => (other_dat(kind)?, ""),
                _ if self == Self::Dat => return None,
                _ => (
                    "a portal DAT",
                    if self == Self::Playable {
                        "; it goes after --dat"
                    } else {
                        ""
                    },
                ),
            },
        })
    }
}

/// What a file is called in a message, if its [`head`] tells.
pub fn describe(head: &[u8]) -> Option<&'static str> {
    // No kind that a head tells is a sprite.
    Wanted::Ani.mismatch(head).map(|(found, _)| found)
}

/// The first bytes of `source`.
pub fn head(source: impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    source.take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok(head)
}

/// A tar file starts with its first member's name, which may look like anything.
fn is_tar(head: &[u8]) -> bool {
    matches!(head.get(257..265), Some(b"ustar\x0000" | b"ustar  \0"))
}

fn other_dat(kind: FileKind) -> Option<&'static str> {
    Some(match kind {
        FileKind::Cell => "the cell DAT (which holds the map)",
        FileKind::Language => "a language DAT (which holds text)",
        FileKind::HighRes => "the highres DAT (which holds textures)",
        FileKind::Pre2005 => "a pre-2005 DAT (which is not supported)",
        FileKind::OtherDataSet => "a DAT of an unknown data set",
        _ => return None,
    })
}
