//! Opening a container on disk without loading it.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::{Dat, DatError, Storage};

/// What to look for in a folder, best first. The second is the name before June 2005, so that such
/// an installation is refused for what it is.
const PORTAL_NAMES: [&str; 2] = ["client_portal.dat", "portal.dat"];

/// A file that [`Dat::open`] keeps open. Any number of threads may read it at once.
#[derive(Debug)]
pub struct DiskFile {
    file: File,
    opened: Stamp,
}

/// What writing to a file changes.
#[derive(Debug, PartialEq, Eq)]
struct Stamp {
    size: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    fn of(file: &File) -> io::Result<Self> {
        let metadata = file.metadata()?;
        Ok(Self {
            size: metadata.len(),
            modified: metadata.modified().ok(),
        })
    }
}

impl DiskFile {
    fn open(path: &Path) -> io::Result<Self> {
        // Opening a pipe would wait for its writer, and it has no positions to read at.
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::new(
                ErrorKind::InvalidInput,
                "not a regular file",
            ));
        }
        let file = File::open(path)?;
        let opened = Stamp::of(&file)?;
        Ok(Self { file, opened })
    }
}

impl Storage for DiskFile {
    fn size(&self) -> usize {
        // No offset in the format reaches past 32 bits.
        usize::try_from(self.opened.size).unwrap_or(usize::MAX)
    }

    fn read_at(&self, offset: usize, length: usize) -> io::Result<Cow<'_, [u8]>> {
        let mut bytes = vec![0; length];
        let mut filled = 0;
        while filled < length {
            let position = offset as u64 + filled as u64;
            match read_some(&self.file, &mut bytes[filled..], position) {
                Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
                Ok(count) => filled += count,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(Cow::Owned(bytes))
    }

    fn has_changed(&self) -> io::Result<bool> {
        Ok(Stamp::of(&self.file)? != self.opened)
    }
}

#[cfg(unix)]
fn read_some(file: &File, bytes: &mut [u8], position: u64) -> io::Result<usize> {
    std::os::unix::fs::FileExt::read_at(file, bytes, position)
}

#[cfg(windows)]
fn read_some(file: &File, bytes: &mut [u8], position: u64) -> io::Result<usize> {
    std::os::windows::fs::FileExt::seek_read(file, bytes, position)
}

#[cfg(not(any(unix, windows)))]
fn read_some(_: &File, _: &mut [u8], _: u64) -> io::Result<usize> {
    Err(ErrorKind::Unsupported.into())
}

impl Dat<DiskFile> {
    /// Opens a file, or the `client_portal.dat` in a folder, whatever its letter case. Records are
    /// read from it as they are asked for.
    ///
    /// Once the file's size or time of modification has changed, as when the game patches it, every
    /// read gives [`DatError::Changed`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, DatError> {
        let mut path = path.as_ref().to_owned();
        if path.is_dir() {
            path = portal_in(&path).map_err(|error| DatError::Open { path, error })?;
        }
        Self::new(DiskFile::open(&path).map_err(|error| DatError::Open { path, error })?)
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
