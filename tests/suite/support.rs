//! What the modules share.

use std::path::{Path, PathBuf};

/// A path from the repository's root.
pub(crate) fn project_path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("..")
        .join(relative)
}
