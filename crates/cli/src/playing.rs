//! Opening and playing whatever can be played, for the commands that show it.

use std::path::Path;

use acmotion::{Dat, Settings};
use anyhow::{Context, Result, bail};
use replay::scenario::{PlayError, Scenario};
use replay::{InputKind, Observer};

use crate::input;
use crate::options::{DatOption, NumberingOption, RulesOptions};

/// The options that say how an input is played.
#[derive(Clone, Debug, clap::Args)]
pub struct PlayOptions {
    #[command(flatten)]
    dat: DatOption,
    #[command(flatten)]
    rules: RulesOptions,
    #[command(flatten)]
    numbering: NumberingOption,
}

/// An input that is open, with the records and the settings to play it by.
#[derive(Debug)]
pub struct Playable {
    name: String,
    source: Source,
    dat: Option<Dat<acmotion::dat::MappedFile>>,
    settings: Settings,
}

#[derive(Debug)]
enum Source {
    Scenario(Scenario),
}

impl PlayOptions {
    /// Opens a scenario, a log or a capture; or, with no path, the demonstration.
    pub fn open(&self, path: Option<&Path>) -> Result<Playable> {
        let numbering = self.numbering.numbering.into();
        let settings = self.rules.settings()?.with_numbering(numbering);
        let Some(path) = path else {
            // Its steps are measured out for the built-in records, in their numbering.
            let scenario = Scenario::read(demo::SCENARIO.as_bytes(), Default::default())?;
            if self.dat.path().is_some() {
                crate::output::warn(
                    "the demonstration plays on its built-in records; name an INPUT to use the DAT",
                );
            }
            return Ok(Playable {
                name: "the demonstration".into(),
                source: Source::Scenario(scenario),
                dat: None,
                settings,
            });
        };
        let name = path.display().to_string();
        let dat = self.dat.open()?;
        let (kind, reader) =
            InputKind::detect(input::open_with_progress(path)?).context(name.clone())?;
        let source = match kind {
            InputKind::Scenario => {
                Source::Scenario(Scenario::read(reader, numbering).context(name.clone())?)
            }
            InputKind::Recording => bail!("{name} is a recording, not a scenario"),
        };
        Ok(Playable {
            name,
            source,
            dat,
            settings,
        })
    }
}

impl Playable {
    /// Whether it is a log or a capture.
    pub fn is_recording(&self) -> bool {
        !matches!(self.source, Source::Scenario(_))
    }

    /// Plays it to its end.
    pub fn play(self, observer: &mut dyn Observer) -> Result<()> {
        let Source::Scenario(scenario) = self.source;
        let (played, hint) = match &self.dat {
            Some(dat) => (scenario.play(dat, self.settings, observer), ""),
            None => (
                scenario.play(&Dat::new(demo::dat())?, self.settings, observer),
                "; these are the built-in records, so name the game's with --dat",
            ),
        };
        match played {
            Err(PlayError::Line(error)) => bail!("{}: {error}{hint}", self.name),
            other => Ok(other?),
        }
    }
}
