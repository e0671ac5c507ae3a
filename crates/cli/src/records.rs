//! What the commands that work through a file's records share.

use anyhow::{Context, Result};

use crate::input;

/// Reads a record's id: hexadecimal in any letter case, with or without `0x` and spaces.
pub(crate) fn id(text: &str) -> Result<u32> {
    let digits = text.to_lowercase().replace(' ', "");
    u32::from_str_radix(digits.strip_prefix("0x").unwrap_or(&digits), 16)
        .ok()
        .context("an id is up to eight hexadecimal digits, such as 0x09000001")
}

/// Runs `work` with a progress bar, which is gone by the time that it returns.
pub(crate) fn with_progress<T>(label: &'static str, work: impl FnOnce(tools::Progress) -> T) -> T {
    let bar = input::progress(label, 1);
    work(&mut |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    })
}

/// A number with its noun: `1 table`, `2 tables`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
