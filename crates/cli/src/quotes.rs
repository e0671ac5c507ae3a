//! The quotes that Windows' shells leave in a path. No file's name there can hold one.

use std::env;
use std::ffi::OsString;

use anyhow::{Result, bail};

/// The process's arguments. On Windows, the backslash of `"C:\A folder\"` hides the closing quote,
/// so the argument takes in that quote and whatever follows it.
pub(crate) fn arguments() -> Result<Vec<OsString>> {
    let mend = |argument| {
        let argument = unquoted(argument);
        let text = argument.to_string_lossy();
        match text.split_once("\" ") {
            Some((path, _)) if cfg!(windows) => {
                bail!("the backslash in \"{path}\\\" hides the closing quote; leave it out")
            }
            _ => Ok(argument),
        }
    };
    env::args_os().map(mend).collect()
}

/// A path without the quotes at its ends, which `set NAME="C:\A folder"` also keeps.
pub(crate) fn unquoted(path: OsString) -> OsString {
    match path.to_str().map(str::trim_end) {
        Some(text) if cfg!(windows) && text.ends_with('"') => text.trim_matches('"').into(),
        _ => path,
    }
}
