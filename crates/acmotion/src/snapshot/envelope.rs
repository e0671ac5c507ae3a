//! The frame around a snapshot's contents, which is the same in every version.

use std::fmt;

use interpreter::snapshot::VERSION;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Manifest, SnapshotError};

const MAGIC: &[u8; 8] = b"ACMOSNAP";

/// The magic, the version, the kind and the length of the whole.
const HEADER: usize = 8 + 2 + 1 + 8;
const CHECKSUM: usize = 4;

/// What a snapshot was taken of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SnapshotKind {
    /// One [`Actor`](crate::Actor).
    Actor,
    /// A [`World`](crate::World).
    World,
}

impl SnapshotKind {
    fn tag(self) -> u8 {
        match self {
            Self::Actor => b'A',
            Self::World => b'W',
        }
    }
}

impl fmt::Display for SnapshotKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Actor => "an actor",
            Self::World => "a world",
        })
    }
}

pub(crate) fn seal(kind: SnapshotKind, manifest: &Manifest, state: &impl Serialize) -> Vec<u8> {
    let header = [&MAGIC[..], &VERSION.to_le_bytes(), &[kind.tag()], &[0; 8]].concat();
    let mut bytes =
        postcard::to_extend(&(manifest, state), header).expect("every list knows its length");
    let length = (bytes.len() + CHECKSUM) as u64;
    bytes[HEADER - 8..HEADER].copy_from_slice(&length.to_le_bytes());
    bytes.extend(sequencer::checksum(&bytes).to_le_bytes());
    bytes
}

/// A snapshot whose frame has been checked.
pub(crate) struct Opened<'a> {
    pub(crate) version: u16,
    pub(crate) kind: SnapshotKind,
    pub(crate) manifest: Manifest,
    state: &'a [u8],
}

impl Opened<'_> {
    /// The state of a snapshot that must be of the `expected` kind, as a type of its version.
    pub(crate) fn state<T: DeserializeOwned>(
        &self,
        expected: SnapshotKind,
    ) -> Result<T, SnapshotError> {
        let found = self.kind;
        if found != expected {
            return Err(SnapshotError::WrongKind { expected, found });
        }
        match postcard::take_from_bytes(self.state) {
            Ok((state, [])) => Ok(state),
            _ => Err(MALFORMED),
        }
    }
}

const MALFORMED: SnapshotError =
    SnapshotError::Impossible("contents that are not laid out as its version says");

pub(crate) fn open(bytes: &[u8]) -> Result<Opened<'_>, SnapshotError> {
    if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
        return Err(SnapshotError::NotASnapshot);
    }
    let cut_short = SnapshotError::CutShort {
        length: bytes.len(),
    };
    let (sealed, checksum) = bytes
        .split_last_chunk::<CHECKSUM>()
        .ok_or(cut_short.clone())?;
    let (header, contents) = sealed
        .split_first_chunk::<HEADER>()
        .ok_or(cut_short.clone())?;
    let [_, _, _, _, _, _, _, _, low, high, tag, length @ ..] = *header;
    let (version, length) = (u16::from_le_bytes([low, high]), u64::from_le_bytes(length));
    if length > bytes.len() as u64 {
        return Err(cut_short);
    }
    if length < bytes.len() as u64 || sequencer::checksum(sealed).to_le_bytes() != *checksum {
        return Err(SnapshotError::Damaged);
    }
    if version > VERSION {
        return Err(SnapshotError::Newer { version });
    }
    let kind = [SnapshotKind::Actor, SnapshotKind::World]
        .into_iter()
        .find(|kind| kind.tag() == tag);
    match (version, kind, postcard::take_from_bytes(contents)) {
        (1.., Some(kind), Ok((manifest, state))) => Ok(Opened {
            version,
            kind,
            manifest,
            state,
        }),
        _ => Err(MALFORMED),
    }
}
