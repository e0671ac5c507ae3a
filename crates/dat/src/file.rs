//! Opening a container on disk without loading it.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use memmap2::Mmap;

use crate::{Dat, DatError};

/// What to look for in a folder, best first. The second is the name before June 2005, so that such
/// an installation is refused for what it is.
const PORTAL_NAMES: [&str; 2] = ["client_portal.dat", "portal.dat"];

/// A file mapped into memory by [`Dat::open`].
#[derive(Debug)]
pub struct MappedFile(Mmap);

impl AsRef<[u8]> for MappedFile {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Dat<MappedFile> {
    /// Maps a file, or the `client_portal.dat` in a folder, whatever its letter case.
    ///
    /// The file must not be changed or shortened, as the game's patcher does, while it is open.
    /// Where that cannot be ruled out, read it whole and use [`Dat::new`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, DatError> {
        let mut path = path.as_ref().to_owned();
        if path.is_dir() {
            path = portal_in(&path).map_err(|error| DatError::Open { path, error })?;
        }
        Self::new(map(&path).map_err(|error| DatError::Open { path, error })?)
    }
}

fn portal_in(folder: &Path) -> io::Result<PathBuf> {
    let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name()));
    let names = names.collect::<io::Result<Vec<_>>>()?;
    PORTAL_NAMES
        .iter()
        .find_map(|wanted| {
            names
                .iter()
                .filter(|name| name.eq_ignore_ascii_case(wanted))
                .max()
        })
        .map(|name| folder.join(name))
        .ok_or_else(|| io::Error::new(ErrorKind::NotFound, "the folder has no client_portal.dat"))
}

#[expect(unsafe_code, reason = "the file mapping")]
fn map(path: &Path) -> io::Result<MappedFile> {
    // Opening a pipe would wait for its writer, and it could not be mapped anyway.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::new(
            ErrorKind::InvalidInput,
            "not a regular file",
        ));
    }
    let file = File::open(path)?;
    // SAFETY: the map is read-only, and `Dat::open` states that the file must not change under it.
    unsafe { Mmap::map(&file) }.map(MappedFile)
}
