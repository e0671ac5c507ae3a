//! Opening the files that commands read, and showing progress through them.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle, WeakProgressBar};

static LATEST_BAR: Mutex<Option<WeakProgressBar>> = Mutex::new(None);

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn BufRead>> {
    open_with(path, &ProgressBar::hidden())
}

/// Like [`open`], with a bar that follows the reading until the reader is dropped.
pub fn open_with_progress(path: &Path) -> Result<Box<dyn BufRead>> {
    open_with(path, &progress("reading", 0))
}

fn open_with(path: &Path, bar: &ProgressBar) -> Result<Box<dyn BufRead>> {
    if path == "-" {
        return Ok(Box::new(BufReader::new(io::stdin())));
    }
    let name = path.display();
    ensure!(!path.is_dir(), "{name} is a folder, not a file");
    let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
    bar.set_length(file.metadata()?.len());
    Ok(Box::new(BufReader::with_capacity(
        1 << 16,
        bar.wrap_read(file),
    )))
}

/// A bar on standard error for `total` units of work. It shows only on a terminal, and clears
/// itself when dropped.
pub fn progress(label: &'static str, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% ({eta} left)")
        .expect("the template is valid");
    let bar = ProgressBar::new(total)
        .with_style(style)
        .with_message(label)
        .with_finish(ProgressFinish::AndClear);
    *LATEST_BAR.lock().expect("nothing panics with it") = Some(bar.downgrade());
    bar
}

/// The bar that is showing, which other output on the terminal must keep clear of.
pub(crate) fn current_bar() -> Option<ProgressBar> {
    LATEST_BAR.lock().ok()?.as_ref()?.upgrade()
}
