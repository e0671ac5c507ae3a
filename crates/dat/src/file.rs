//! Opening a container on disk without loading it.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::{CellDat, Dat, DatError, Storage};

/// What to look for in a folder, best first. The second is the name before June 2005, so that such
/// an installation is refused for what it is.
const PORTAL_NAMES: [&str; 2] = ["client_portal.dat", "portal.dat"];
const CELL_NAMES: [&str; 2] = ["client_cell_1.dat", "cell.dat"];

/// A file that [`Dat::open`] keeps open. Any number of threads may read it at once.
#[derive(Debug)]
pub struct DiskFile {
    file: File,
    opened: Stamp,
    cells: Option<Box<Result<CellDat<DiskFile>, DatError>>>,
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
    /// Opens a file, or the one in a folder that has one of these names.
    fn find(path: &Path, names: [&str; 2]) -> Result<Self, DatError> {
        let mut path = path.to_owned();
        if path.is_dir() {
            path = file_in(&path, names).map_err(|error| DatError::Open { path, error })?;
        }
        Self::open(&path).map_err(|error| DatError::Open { path, error })
    }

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
        Ok(Self {
            file,
            opened,
            cells: None,
        })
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

    fn cell_file(&self) -> Option<Result<&CellDat<DiskFile>, &DatError>> {
        self.cells.as_deref().map(Result::as_ref)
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
    /// read from it as they are asked for. The `client_cell_1.dat` beside it is opened too, as its
    /// [`map`](Self::map).
    ///
    /// Once the file's size or time of modification has changed, as when the game patches it, every
    /// read gives [`DatError::Changed`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, DatError> {
        let path = path.as_ref();
        let mut file = DiskFile::find(path, PORTAL_NAMES)?;
        // The game's folder should have one. A file that is named by itself need not.
        let is_absent = |cells: &Result<_, _>| matches!(cells, Err(DatError::Open { error, .. }) if error.kind() == ErrorKind::NotFound);
        let cells =
            Some(CellDat::open_beside(path)).filter(|cells| path.is_dir() || !is_absent(cells));
        file.cells = cells.map(Box::new);
        Self::new(file)
    }
}

impl CellDat<DiskFile> {
    /// Opens a file, or the `client_cell_1.dat` in a folder, as [`Dat::open`] does.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, DatError> {
        Self::new(DiskFile::find(path.as_ref(), CELL_NAMES)?)
    }

    /// Opens the `client_cell_1.dat` that goes with a path for [`Dat::open`]: the one in that
    /// folder, or beside that file.
    pub fn open_beside(portal: impl AsRef<Path>) -> Result<Self, DatError> {
        let portal = portal.as_ref();
        match portal.parent().filter(|_| portal.is_file()) {
            Some(folder) if folder.as_os_str().is_empty() => Self::open("."),
            Some(folder) => Self::open(folder),
            None => Self::open(portal),
        }
    }
}

fn file_in(folder: &Path, wanted: [&str; 2]) -> io::Result<PathBuf> {
    let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name()));
    let names = names.collect::<io::Result<Vec<_>>>()?;
    let missing = || format!("the folder has no {}", wanted[0]);
    wanted
        .iter()
        .find_map(|wanted| {
            names
                .iter()
                .filter(|name| name.eq_ignore_ascii_case(wanted))
                .max()
        })
        .map(|name| folder.join(name))
        .ok_or_else(|| io::Error::new(ErrorKind::NotFound, missing()))
}
