//! Reading records from a container.

use dat::{Dat, Storage};
use motion_table::{RecordKind, SetupId, TableId};

use super::{Library, LoadError};
use crate::Body;

impl Library {
    /// Reads what a body needs from a file, and makes it. An error changes nothing.
    pub fn load<B: Storage>(
        &mut self,
        dat: &Dat<B>,
        table: Option<TableId>,
        setup: Option<SetupId>,
    ) -> Result<Body, LoadError> {
        let mut added = Vec::new();
        let body = self
            .read_missing(dat, table, setup, &mut added)
            .and_then(|()| self.body(table, setup));
        if body.is_err() {
            added.into_iter().for_each(|id| self.remove(id));
        }
        body
    }

    /// Adds every needed record that the file has, and notes each in `added`.
    pub(crate) fn read_missing<B: Storage>(
        &mut self,
        dat: &Dat<B>,
        table: Option<TableId>,
        setup: Option<SetupId>,
        added: &mut Vec<u32>,
    ) -> Result<(), LoadError> {
        loop {
            let before = added.len();
            for id in self.missing(table, setup) {
                if self.read(dat, id)? {
                    added.push(id);
                }
            }
            if added.len() == before {
                return Ok(());
            }
        }
    }

    /// Adds a missing record from a file, and says whether the file had it.
    pub(crate) fn read<B: Storage>(&mut self, dat: &Dat<B>, id: u32) -> Result<bool, LoadError> {
        self.take(id, dat.read(id)?.as_deref())
    }

    pub(super) fn take(&mut self, id: u32, bytes: Option<&[u8]>) -> Result<bool, LoadError> {
        // An id of any other kind, such as a texture's named as an animation, stays missing.
        let playable = matches!(
            RecordKind::of(id),
            Some(
                RecordKind::Table
                    | RecordKind::Animation
                    | RecordKind::Setup
                    | RecordKind::Script
                    | RecordKind::ScriptTable
            )
        );
        let Some(bytes) = bytes.filter(|_| playable && !self.contains(id)) else {
            return Ok(false);
        };
        let record = self.parse(bytes)?;
        if record.id() != id {
            return Err(LoadError::WrongId {
                id,
                found: record.id(),
            });
        }
        self.add(record).map(|_| true)
    }
}
