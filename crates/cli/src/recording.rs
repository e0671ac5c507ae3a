//! Opening a message log or a capture, for the commands that read one.

use std::io::BufRead;
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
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
        let recording = Recording::open(source, RecordingOptions { ports, numbering })?;
        ensure!(
            !self.is_given() || recording.has_packets(),
            "--ports is for a capture, and this is not one"
        );
        Ok(recording)
    }

    /// Whether the command line has it.
    pub fn is_given(&self) -> bool {
        self.ports.is_some()
    }
}

/// `--table`
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct TableOption {
    /// The motion table of a recording's objects that have no create message [default: 0x09000001]
    #[arg(long, value_name = "ID", value_parser = values::table_id)]
    table: Option<TableId>,
}

impl TableOption {
    /// The table that was named, or else the human one.
    pub fn id(self) -> TableId {
        self.table.unwrap_or(TableId(0x0900_0001))
    }

    /// Whether the command line has it.
    pub fn is_given(self) -> bool {
        self.table.is_some()
    }
}

/// Ends the reading, which clears its progress bar, and warns of whatever was passed over.
pub fn close(recording: Recording) {
    let warnings = recording.summary().warnings();
    drop(recording);
    warnings.into_iter().for_each(output::warn);
}
