//! Opening the files that commands read.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use acmotion::Dat;
use acmotion::dat::{DatError, DiskFile};
use anyhow::{Context, Result, bail, ensure};
use indicatif::ProgressBar;

use crate::file_kind::{self, Wanted};
use crate::gzip::{self, Inflated};
use crate::progress;

/// Opens a file, or standard input for `-`, unless it is plainly not what is `wanted`. A
/// gzipped file is inflated.
pub fn open(path: &Path, wanted: Wanted) -> Result<Box<dyn BufRead>> {
    open_with(path, wanted, &ProgressBar::hidden())
}

/// Like [`open`], with a bar that follows the reading until the reader is dropped.
pub fn open_with_progress(path: &Path, wanted: Wanted) -> Result<Box<dyn BufRead>> {
    open_with(path, wanted, &progress::bar("reading", 0))
}

fn open_with(path: &Path, wanted: Wanted, bar: &ProgressBar) -> Result<Box<dyn BufRead>> {
    let name = name(path);
    let mut source: Box<dyn Read> = if path == "-" {
        Box::new(io::stdin())
    } else {
        ensure!(
            !path.is_dir(),
            "{name}: this is a folder, not {}",
            wanted.name()
        );
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        bar.set_length(file.metadata()?.len());
        Box::new(bar.wrap_read(file))
    };
    let unreadable = || format!("cannot read {name}");
    let mut head = file_kind::head(&mut source).with_context(unreadable)?;
    if gzip::recognises(&head) {
        source = Box::new(Inflated::new(Cursor::new(head).chain(source), name.clone()));
        head = file_kind::head(&mut source).with_context(unreadable)?;
    }
    wanted.check(&head).context(name)?;
    let whole = Cursor::new(head).chain(source);
    Ok(Box::new(BufReader::with_capacity(1 << 16, whole)))
}

/// Two readers of the file at `path`, of which `first` is one. What can be read only once, such as
/// a pipe, goes through a temporary file.
pub fn twice(
    path: &Path,
    wanted: Wanted,
    mut first: impl BufRead + 'static,
) -> Result<[Box<dyn BufRead>; 2]> {
    if path != "-" && path.is_file() {
        return Ok([Box::new(first), open_with_progress(path, wanted)?]);
    }
    let mut copy = tempfile::NamedTempFile::new()?;
    io::copy(&mut first, &mut copy).with_context(|| format!("cannot read {}", name(path)))?;
    Ok([
        Box::new(BufReader::new(copy.reopen()?)),
        Box::new(BufReader::new(copy.reopen()?)),
    ])
}

/// Opens the portal file at `path`, or the one in that folder.
pub fn open_dat(path: &Path) -> Result<Dat<DiskFile>> {
    let name = path.display().to_string();
    match Dat::open(path) {
        Err(error @ DatError::Open { .. }) => bail!("{error}"),
        Err(error @ DatError::WrongFile(_)) if path.is_file() => {
            let head = file_kind::head(File::open(path)?)?;
            Wanted::Dat.check(&head).and(Err(error.into()))
        }
        opened => opened.map_err(Into::into),
    }
    .context(name)
}

/// What a message calls the input at `path`.
pub fn name(path: &Path) -> String {
    if path == "-" {
        "standard input".into()
    } else {
        path.display().to_string()
    }
}
