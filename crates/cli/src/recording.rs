//! Opening a message log or a capture, for the commands that read one.

use std::io::BufRead;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use motion_table::{Numbering, RecordKind, TableId};
use replay::recording::{Recording, RecordingOptions};

use crate::output;

/// `--ports`
#[derive(Clone, Debug, clap::Args)]
pub struct PortsOption {
    /// The server's UDP ports in a capture [default: 9000-10013]
    #[arg(long, value_name = "LOW-HIGH", value_parser = port_range)]
    ports: Option<RangeInclusive<u16>>,
}

impl PortsOption {
    /// Starts reading `source` as a recording.
    pub fn open<'a>(
        &self,
        source: impl BufRead + 'a,
        numbering: Numbering,
    ) -> Result<Recording<'a>> {
        let ports = self
            .ports
            .clone()
            .unwrap_or(RecordingOptions::default().ports);
        Ok(Recording::open(
            source,
            RecordingOptions { ports, numbering },
        )?)
    }
}

/// `--table`
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct TableOption {
    /// The motion table of a recording's objects that have no create message
    #[arg(long, value_name = "ID", default_value = "0x09000001", value_parser = table_id)]
    pub table: TableId,
}

fn table_id(text: &str) -> Result<TableId> {
    let id = crate::records::id(text).ok();
    let id = id.filter(|&id| RecordKind::of(id) == Some(RecordKind::Table));
    id.map(TableId)
        .context("a motion table's id is hex, like 0x09000001")
}

fn port_range(text: &str) -> Result<RangeInclusive<u16>> {
    let port = |text: &str| {
        let port = text.trim().parse::<u16>().ok();
        port.context("give a port or a range of them, such as 9000-9001")
    };
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    let range = port(low)?..=port(high)?;
    ensure!(!range.is_empty(), "the lower port comes first");
    Ok(range)
}

/// Ends the reading, which clears its progress bar, and warns of whatever was passed over.
pub fn close(recording: Recording) {
    let warnings = recording.summary().warnings();
    drop(recording);
    warnings.into_iter().for_each(output::warn);
}
