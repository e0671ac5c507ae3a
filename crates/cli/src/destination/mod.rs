//! Writing files: whole or not at all, and never over something that cannot be made again.

mod product;

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;
use tempfile::TempPath;

pub use self::product::Product;
use crate::{file_kind, output};

/// `--force`
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct ForceOption {
    /// Replace the output even if it is read-only, or not what this command writes
    #[arg(long)]
    force: bool,
}

impl ForceOption {
    /// The place of a command's one output: a file, or standard output for `-`.
    pub fn destination(
        self,
        path: &Path,
        product: Product,
        inputs: &[&Path],
    ) -> Result<Destination> {
        self.needs_a_file([path])?;
        Destination::new(path, product, inputs, self)
    }

    /// Refuses the option if none of `paths` could be replaced.
    pub fn needs_a_file<'a>(self, paths: impl IntoIterator<Item = &'a Path>) -> Result<()> {
        ensure!(
            !self.force || paths.into_iter().any(|path| path != "-"),
            "--force is for replacing a file, and this goes to standard output"
        );
        Ok(())
    }
}

/// A place that may be written. Make it before the work, so that a refusal comes at once.
#[derive(Debug)]
pub enum Destination {
    /// Standard output.
    Stdout,
    /// A file, which need not exist.
    File(Target),
}

impl Destination {
    /// Refuses any of `inputs`, and without `--force` any file but an empty one or a `product`.
    pub fn new(
        path: &Path,
        product: Product,
        inputs: &[&Path],
        force: ForceOption,
    ) -> Result<Self> {
        let inputs: Vec<_> = inputs.iter().flat_map(|input| files_of(input)).collect();
        if path == "-" {
            let is_input = |input: &PathBuf| is_same_file(Handle::stdout(), handle(input));
            ensure!(
                !inputs.iter().any(is_input),
                "standard output is also an input; send it to another file"
            );
            return Ok(Self::Stdout);
        }
        let target = Target {
            name: path.display().to_string(),
            path: resolved(path).with_context(|| format!("cannot write {}", path.display()))?,
            product,
            force: force.force,
            may_feed_input: inputs.iter().any(|input| input == "-")
                && !Handle::stdin().is_ok_and(|input| is_regular(&input)),
        };
        // By path where there is one, since a hard link is a name of its own, and safe to replace.
        let is_input = |input: &PathBuf| match input.to_str() {
            Some("-") => is_same_file(Handle::stdin(), handle(&target.path)),
            _ => input.canonicalize().is_ok_and(|input| input == target.path),
        };
        ensure!(
            !inputs.iter().any(is_input),
            "{} is also an input; choose another name for the output",
            target.name
        );
        target.check()?;
        Ok(Self::File(target))
    }

    /// Whether both are the same place.
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Stdout, Self::Stdout) => true,
            (Self::File(one), Self::File(other)) => one.path == other.path,
            (Self::Stdout, Self::File(_)) | (Self::File(_), Self::Stdout) => false,
        }
    }

    /// Keeps what `write` writes, if it succeeds.
    pub fn write<T>(&self, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
        match self {
            Self::Stdout => output::print(write),
            Self::File(target) => {
                let (draft, value) = target.draft(write)?;
                publish(vec![(target, draft)])?;
                Ok(value)
            }
        }
    }

    /// Writes all of the files, or none.
    pub fn write_together(outputs: &[(Self, &[u8])]) -> Result<()> {
        let mut drafts = Vec::new();
        for (destination, bytes) in outputs {
            let write = |out: &mut dyn Write| Ok(out.write_all(bytes)?);
            match destination {
                Self::File(target) => drafts.push((target, target.draft(write)?.0)),
                Self::Stdout => output::unless_reader_left(output::print(write))?,
            }
        }
        publish(drafts)
    }
}

/// A file that is to be written.
#[derive(Debug)]
pub struct Target {
    name: String,
    path: PathBuf,
    product: Product,
    force: bool,
    /// Whether the input is a pipe, at whose far end this very file may be.
    may_feed_input: bool,
}

impl Target {
    fn failure(&self) -> String {
        format!("cannot write {}", self.name)
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    fn check(&self) -> Result<()> {
        let Ok(old) = self.path.symlink_metadata() else {
            return Ok(());
        };
        let failure = self.failure();
        ensure!(!old.is_dir(), "{failure}: it is a folder");
        // Renaming over a device such as /dev/null would replace it.
        ensure!(old.is_file(), "{failure}: it is not a regular file");
        if !self.force
            && let Some(objection) = self.objection(&old).with_context(|| self.failure())?
        {
            bail!("{failure}: it is {objection}; choose another name, or replace it with --force");
        }
        Ok(())
    }

    /// Why the file that is there should stay.
    fn objection(&self, old: &fs::Metadata) -> io::Result<Option<String>> {
        // A rename needs no leave to write the file itself, so ask for it.
        let denied = |error: io::Error| error.kind() == io::ErrorKind::PermissionDenied;
        if old.permissions().readonly()
            || (File::options().append(true).open(&self.path)).is_err_and(denied)
        {
            return Ok(Some("read-only".into()));
        }
        if old.len() == 0 || self.product.is_at(&self.path)? {
            return Ok(None);
        }
        let own = self.product.name();
        let head = file_kind::head(File::open(&self.path)?)?;
        Ok(Some(match file_kind::describe(&head) {
            Some(found) => format!("{found}, not {own}"),
            None => format!("not {own}"),
        }))
    }

    /// A draft has no name, so the system removes it however the process ends.
    fn draft<T>(&self, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<(File, T)> {
        let draft = tempfile::tempfile_in(self.folder()).with_context(|| self.failure())?;
        let mut out = BufWriter::with_capacity(1 << 16, &draft);
        let value = write(&mut out)?;
        out.flush().with_context(|| self.failure())?;
        drop(out);
        Ok((draft, value))
    }

    /// A log is both read and written, so one that may be the input must not change.
    fn check_draft(&self, mut draft: &File) -> Result<()> {
        if self.may_feed_input
            && !self.force
            && matches!(self.product, Product::Log)
            && let Ok(old) = fs::read(&self.path)
            && !old.is_empty()
        {
            draft.rewind()?;
            ensure!(
                io::read_to_string(draft)?.as_bytes() == old,
                "{}: it may be what is piped in; choose another name, or replace it with --force",
                self.failure()
            );
        }
        self.check()
    }

    /// Copies a draft to a file that can be renamed.
    fn stage(&self, mut draft: File) -> io::Result<TempPath> {
        let mut staged =
            tempfile::Builder::new().make_in(self.folder(), |path| File::create_new(path))?;
        // A private file stays private.
        #[cfg(unix)]
        if let Ok(old) = self.path.metadata() {
            staged.as_file().set_permissions(old.permissions())?;
        }
        draft.rewind()?;
        io::copy(&mut draft, staged.as_file_mut())?;
        staged.as_file().sync_all()?;
        Ok(staged.into_temp_path())
    }

    fn replace_with(&self, staged: TempPath) -> io::Result<()> {
        // Windows will not rename over a read-only file, which only --force gets this far with.
        #[cfg(windows)]
        if let Ok(mut permissions) = self.path.metadata().map(|old| old.permissions()) {
            #[expect(clippy::permissions_set_readonly_false, reason = "it is not Unix")]
            permissions.set_readonly(false);
            fs::set_permissions(&self.path, permissions)?;
        }
        Ok(staged.persist(&self.path)?)
    }
}

/// Puts finished drafts in place. Whatever is likely to fail comes before the first is.
fn publish(drafts: Vec<(&Target, File)>) -> Result<()> {
    // The work may have been long enough for something else to appear there.
    drafts
        .iter()
        .try_for_each(|(target, draft)| target.check_draft(draft))?;
    // Ctrl-C now would strand a copy, and only the copying is left, so let it finish.
    let _ = ctrlc::set_handler(|| ());
    let mut staged = Vec::new();
    for (target, draft) in drafts {
        staged.push((
            target,
            target.stage(draft).with_context(|| target.failure())?,
        ));
    }
    (staged.into_iter())
        .try_for_each(|(target, file)| target.replace_with(file).with_context(|| target.failure()))
}

/// The one spelling of a file that may not exist yet.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|error| {
        let absolute = path::absolute(path)?;
        let ends_as_folder = path.to_string_lossy().ends_with(path::is_separator);
        match (absolute.parent(), absolute.file_name()) {
            (Some(folder), Some(name)) if !ends_as_folder => Ok(folder.canonicalize()?.join(name)),
            _ => Err(error),
        }
    })
}

/// An input, the portal file in it if it is the game's folder, and the cell file that goes with either.
fn files_of(input: &Path) -> impl Iterator<Item = PathBuf> {
    let named = |folder: &Path, name: &'static str| {
        let files = folder.read_dir().into_iter().flatten().flatten();
        let found = files.filter(move |file| file.file_name().eq_ignore_ascii_case(name));
        found.map(|file| file.path())
    };
    let beside = input.parent().filter(|_| input.is_file());
    let cells = named(
        &Path::new(".").join(beside.unwrap_or(input)),
        "client_cell_1.dat",
    );
    named(input, "client_portal.dat")
        .chain(cells)
        .chain([input.to_owned()])
}

fn handle(path: &Path) -> io::Result<Handle> {
    match path {
        _ if path == "-" => Handle::stdin(),
        // Opening a pipe would wait for its writer.
        _ if path.is_file() => Handle::from_path(path),
        _ => Err(io::ErrorKind::InvalidInput.into()),
    }
}

/// A terminal is both standard input and standard output, and nothing is lost by that.
fn is_same_file(one: io::Result<Handle>, other: io::Result<Handle>) -> bool {
    matches!((one, other), (Ok(one), Ok(other)) if one == other && is_regular(&one))
}

fn is_regular(handle: &Handle) -> bool {
    handle.as_file().metadata().is_ok_and(|it| it.is_file())
}
