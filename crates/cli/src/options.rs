//! Options that several commands share. Add one with `#[command(flatten)]`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

/// The name of the file with the motion records, in the game's folder.
const PORTAL: &str = "client_portal.dat";

/// `--dat`
#[derive(Clone, Debug, clap::Args)]
pub struct DatOption {
    /// The game's client_portal.dat, or the folder that holds it
    #[arg(long, value_name = "PATH", env = "ACMOTION_DAT")]
    dat: Option<PathBuf>,
}

impl DatOption {
    /// The file that was named, if one was.
    pub fn path(&self) -> Result<Option<PathBuf>> {
        let Some(path) = &self.dat else {
            return Ok(None);
        };
        let name = path.display();
        ensure!(path.exists(), "cannot open {name}: no such file or folder");
        if !path.is_dir() {
            return Ok(Some(path.clone()));
        }
        // The game comes from Windows, where letter case is free.
        path.read_dir()
            .with_context(|| format!("cannot read the folder {name}"))?
            .flatten()
            .find(|entry| entry.file_name().eq_ignore_ascii_case(PORTAL))
            .map(|entry| Some(entry.path()))
            .with_context(|| format!("the folder {name} has no {PORTAL}"))
    }

    /// The file that was named, for a command that cannot do without.
    pub fn required_path(&self) -> Result<PathBuf> {
        self.path()?.with_context(|| {
            format!("name the game's {PORTAL} or its folder, with --dat or ACMOTION_DAT")
        })
    }
}

/// `--json`
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct JsonOption {
    /// Print JSON, and nothing else, on standard output
    #[arg(long)]
    pub json: bool,
}

/// `--frame-epsilon` and `--strict-retail`
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct RulesOptions {
    /// The margin at a frame's boundary [default: 0.00001, or 0.0002 with --strict-retail]
    #[arg(long, value_name = "E", value_parser = frame_epsilon)]
    pub frame_epsilon: Option<f64>,
    /// Follow the September 2013 client where the defaults differ from it
    #[arg(long)]
    pub strict_retail: bool,
}

fn frame_epsilon(text: &str) -> Result<f64> {
    let epsilon: f64 = text.parse()?;
    ensure!(
        epsilon > 0.0 && epsilon < 0.5,
        "it is a small part of a frame, above 0 and below 0.5"
    );
    Ok(epsilon)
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
