//! Options that several commands share. Add one with `#[command(flatten)]`.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use acmotion::dat::DiskFile;
use acmotion::{Dat, ObjectId, Settings};
use anyhow::{Context, Result, ensure};

use crate::{input, quotes, values};

/// `--dat`
#[derive(Clone, Debug, clap::Args)]
pub struct DatOption {
    /// The game's client_portal.dat, or the folder that holds it and the map [default: $ACMOTION_DAT]
    #[arg(long, value_name = "PATH")]
    dat: Option<OsString>,
    #[arg(skip = env::var_os("ACMOTION_DAT").map(quotes::unquoted))]
    usual: Option<OsString>,
}

impl DatOption {
    /// The file or folder that was named, if one was. An empty variable names none.
    pub fn path(&self) -> Option<&Path> {
        (self.dat.as_deref().or(self.usual.as_deref()))
            .filter(|path| !path.is_empty())
            .map(Path::new)
    }

    /// Whether the command line names one, and not just the environment.
    pub fn is_given(&self) -> bool {
        self.dat.as_ref().is_some_and(|path| !path.is_empty())
    }

    /// Opens the file that was named, if one was.
    pub fn open(&self) -> Result<Option<Dat<DiskFile>>> {
        self.path().map(|_| self.open_required()).transpose()
    }

    /// Opens the file that was named, for a command that cannot do without.
    pub fn open_required(&self) -> Result<Dat<DiskFile>> {
        let path = self.path();
        let path = path.context(
            "name the game's client_portal.dat or its folder, with --dat or ACMOTION_DAT",
        )?;
        input::open_dat(path)
    }
}

/// `--json`
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct JsonOption {
    /// Print JSON, and nothing else, on standard output
    #[arg(long)]
    pub json: bool,
}

/// `--id`, `--from` and `--to`
#[derive(Clone, Debug, clap::Args)]
#[group(id = "selection")]
pub struct SelectionOptions {
    /// Only these actors, such as 1,3 or 0x50000001
    #[arg(long, value_name = "ID", value_delimiter = ',', value_parser = values::object_id)]
    id: Vec<ObjectId>,
    /// Only from this time on, as `acmotion replay` prints it
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, allow_negative_numbers = true)]
    from: Option<f64>,
    /// Only up to this time
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, allow_negative_numbers = true)]
    to: Option<f64>,
}

impl SelectionOptions {
    /// The actors and the time range that they choose.
    pub fn selection(&self) -> Result<view::Selection> {
        let (ids, from, to) = (self.id.clone(), self.from, self.to);
        let ascends = from.zip(to).is_none_or(|(from, to)| from <= to);
        ensure!(ascends, "--from is later than --to");
        Ok(view::Selection { ids, from, to })
    }
}

/// `--frame-epsilon` and `--strict-retail`
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct RulesOptions {
    /// The margin at a frame's boundary [default: 0.00001, or 0.0002 with --strict-retail]
    #[arg(long, value_name = "E")]
    pub frame_epsilon: Option<f64>,
    /// Follow the September 2013 client where the defaults differ from it
    #[arg(long)]
    pub strict_retail: bool,
}

impl RulesOptions {
    /// The settings that they ask for.
    pub fn settings(self) -> Result<Settings> {
        let preset = if self.strict_retail {
            Settings::strict_retail()
        } else {
            Settings::default()
        };
        Ok(self
            .frame_epsilon
            .map_or(Ok(preset), |epsilon| preset.with_frame_epsilon(epsilon))?)
    }
}

/// `--numbering`
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct NumberingOption {
    /// Which client's command numbers the messages and tables use
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub numbering: NumberingName,
}

/// The values of `--numbering`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum NumberingName {
    /// The last client, which emulators use
    #[default]
    Final,
    /// The client of September 2013
    #[value(name = "2013")]
    September2013,
}

impl From<NumberingName> for motion_table::Numbering {
    fn from(name: NumberingName) -> Self {
        match name {
            NumberingName::Final => Self::Final,
            NumberingName::September2013 => Self::September2013,
        }
    }
}
