//! Opening a message log or a capture, for the commands that read one.

use std::io::BufRead;
use std::ops::RangeInclusive;

use anyhow::Result;
use motion_table::{Numbering, TableId};
use replay::recording::{Recording, RecordingOptions};

use crate::{output, values};

/// `--ports`
#[derive(Clone, Debug, clap::Args)]
pub struct PortsOption {
    /// The server's UDP ports in a capture [default: 9000-10013]
    #[arg(long, value_name = "LOW-HIGH", value_parser = values::port_range)]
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
    #[arg(long, value_name = "ID", default_value = "0x09000001", value_parser = values::table_id)]
    pub table: TableId,
}

/// Ends the reading, which clears its progress bar, and warns of whatever was passed over.
pub fn close(recording: Recording) {
    let warnings = recording.summary().warnings();
    drop(recording);
    warnings.into_iter().for_each(output::warn);
}
