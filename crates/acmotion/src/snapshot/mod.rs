//! Saving an actor or a world to bytes, and continuing from them. `docs/snapshots.md` has the format.

mod envelope;
mod error;
mod manifest;
mod settings;

use interpreter::snapshot::{StoredInterpreter, VERSION};

pub use self::envelope::SnapshotKind;
pub(crate) use self::envelope::{Opened, open, seal};
pub use self::error::SnapshotError;
pub(crate) use self::manifest::Manifest;
pub use self::manifest::SnapshotInfo;
#[cfg(feature = "recorder")]
pub(crate) use self::settings::{StoredNumbering, settings};
use crate::{Actor, Body, Library};

impl Actor {
    /// Saves the actor's whole state. Equal states give equal bytes, on every target, and every
    /// later release can restore them. Its position is the host's to save.
    ///
    /// ```
    /// # use acmotion::*;
    /// # let mut library = Library::new();
    /// # let actor = Actor::new(library.body(None, None)?, Spawn::object());
    /// let bytes = actor.snapshot();
    /// let twin = Actor::restore(&bytes, &mut library)?;
    /// assert_eq!(twin.snapshot(), bytes);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn snapshot(&self) -> Vec<u8> {
        let mut manifest = Manifest::new(self.sequencer().rig().settings());
        manifest.enlist(self);
        seal(
            SnapshotKind::Actor,
            &manifest,
            &<StoredInterpreter>::of(&self.interpreter),
        )
    }

    /// The actor that [`snapshot`](Self::snapshot) saved, which continues bit for bit. The library
    /// needs the same settings and the records that [`SnapshotInfo`] lists.
    pub fn restore(snapshot: &[u8], library: &mut Library) -> Result<Self, SnapshotError> {
        let opened = open(snapshot)?;
        match opened.version {
            1 => Self::restore_version::<1>(&opened, library),
            _ => Self::restore_version::<VERSION>(&opened, library),
        }
    }

    fn restore_version<const V: u16>(
        opened: &Opened,
        library: &mut Library,
    ) -> Result<Self, SnapshotError> {
        let stored: StoredInterpreter<V> = opened.state(SnapshotKind::Actor)?;
        match opened.manifest.bodies(library)?.as_slice() {
            [body] => Self::from_stored(&stored, body),
            _ => Err(SnapshotError::Impossible(
                "an actor without exactly one body",
            )),
        }
    }

    pub(crate) fn from_stored<const V: u16>(
        stored: &StoredInterpreter<V>,
        body: &Body,
    ) -> Result<Self, SnapshotError> {
        Ok(Self::from_parts(
            stored.restore(&body.rig)?,
            body.setup.clone(),
        ))
    }
}
