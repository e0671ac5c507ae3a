//! Opening and playing whatever can be played, for the commands that show it.

use std::io::BufRead;
use std::path::Path;

use acmotion::dat::{DiskFile, Storage};
use acmotion::{Dat, Library, Settings, TableId};
use anyhow::{Context, Result, bail, ensure};
use replay::recording::{PlaybackError, Recording, Score, verify};
use replay::scenario::{PlayError, Played, Scenario};
use replay::{InputKind, Observer};

use crate::file_kind::Wanted;
use crate::input;
use crate::options::{DatOption, NumberingName, NumberingOption, RulesOptions};
use crate::progress::Progress;
use crate::recording::{self, PortsOption, TableOption};

/// The options that say how an input is played.
#[derive(Clone, Debug, clap::Args)]
pub struct PlayOptions {
    #[command(flatten)]
    dat: DatOption,
    #[command(flatten)]
    rules: RulesOptions,
    #[command(flatten)]
    numbering: NumberingOption,
    #[command(flatten)]
    table: TableOption,
    #[command(flatten)]
    ports: PortsOption,
    /// Show players' real names, in place of "Player 1", "Player 2" and so on
    #[arg(long, requires = "input")]
    pub names: bool,
}

/// An input that is open, with the records and the settings to play it by.
#[derive(Debug)]
pub struct Playable {
    name: String,
    source: Source,
    dat: Option<Dat<DiskFile>>,
    /// What it plays on without one.
    built_in: fn() -> Vec<u8>,
    settings: Settings,
}

#[derive(Debug)]
enum Source {
    Scenario(Scenario),
    /// With the table of objects that have no create message.
    Recording(Box<Recording<'static>>, TableId),
}

impl PlayOptions {
    /// The settings that they ask for.
    pub fn settings(&self) -> Result<Settings> {
        let numbering = self.numbering.numbering.into();
        Ok(self.rules.settings()?.with_numbering(numbering))
    }

    /// `--table`
    pub fn table(&self) -> TableId {
        self.table.id()
    }

    /// `--dat`
    pub fn dat_path(&self) -> Option<&Path> {
        self.dat.path()
    }

    /// Gives `read` the DAT that was named, or else the built-in records.
    pub fn with_records<T>(&self, read: impl FnOnce(&Dat<&dyn Storage>) -> Result<T>) -> Result<T> {
        match self.dat.open()? {
            Some(dat) => read(&dat.as_dyn()),
            None => read(&Dat::new(demo::dat())?.as_dyn()),
        }
    }

    /// Opens a scenario, a log or a capture; or, with no path, the demonstration.
    pub fn open(&self, path: Option<&Path>) -> Result<Playable> {
        self.open_with(path, |_, reader| Ok(reader))
    }

    /// The same, with what `verify` makes of it if it is a recording that can be scored.
    pub fn open_scored(&self, path: Option<&Path>) -> Result<(Playable, Option<Score>)> {
        let mut score = None;
        let playable = self.open_with(path, |path, reader| {
            let [first, second] = input::twice(path, Wanted::Playable, reader)?;
            // A fault in the recording stops the play too. The page says if it has no verdicts.
            score = self.score(first).ok();
            Ok(second)
        })?;
        Ok((playable, score))
    }

    fn score(&self, reader: Box<dyn BufRead>) -> Result<Score> {
        let settings = self.settings()?;
        let mut recording = self.ports.open(reader, settings.numbering())?;
        self.with_records(|dat| {
            let body = Library::with_settings(settings).load(dat, Some(self.table()), None)?;
            Ok(verify(&mut recording, dat, &body)?)
        })
    }

    /// A recording's reader goes through `preview`, which gives one that is at its start.
    fn open_with(
        &self,
        path: Option<&Path>,
        preview: impl FnOnce(&Path, Box<dyn BufRead>) -> Result<Box<dyn BufRead>>,
    ) -> Result<Playable> {
        let settings = self.settings()?;
        let numbering = settings.numbering();
        let Some(path) = path else {
            self.refuse_recording_options("the demonstration")?;
            ensure!(
                !self.dat.is_given() && self.numbering.numbering == NumberingName::Final,
                "the demonstration plays on its built-in records; name an INPUT to use --dat or --numbering"
            );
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
                built_in: demo::dat,
                settings,
            });
        };
        let name = input::name(path);
        let dat = self.dat.open()?;
        let (kind, reader) = InputKind::detect(input::open_with_progress(path, Wanted::Playable)?)
            .context(name.clone())?;
        let source = match kind {
            InputKind::Scenario => {
                let scenario = Scenario::read(reader, numbering).context(name.clone())?;
                self.refuse_recording_options(&name)?;
                ensure!(
                    settings == Settings::default()
                        || scenario.own_settings().is_none_or(|own| own == settings),
                    "{name} has settings of its own; leave out --strict-retail, --frame-epsilon and --numbering"
                );
                Source::Scenario(scenario)
            }
            InputKind::Recording => {
                let reader = preview(path, Box::new(reader))?;
                let recording = self.ports.open(reader, numbering).context(name.clone())?;
                Source::Recording(recording.into(), self.table.id())
            }
        };
        Ok(Playable {
            name,
            source,
            dat,
            built_in: demo::dat_without_map,
            settings,
        })
    }

    fn refuse_recording_options(&self, scenario: &str) -> Result<()> {
        ensure!(
            !self.table.is_given(),
            "--table is for a recording or for export's --motion; {scenario} is a scenario, which names its own tables"
        );
        ensure!(
            !self.ports.is_given(),
            "--ports is for a capture; {scenario} is a scenario"
        );
        Ok(())
    }
}

impl Playable {
    /// Whether it is a log or a capture.
    pub fn is_recording(&self) -> bool {
        !matches!(self.source, Source::Scenario(_))
    }

    /// Whether it checks itself, so that playing it gives a verdict.
    pub fn has_expectation(&self) -> bool {
        matches!(&self.source, Source::Scenario(scenario) if scenario.has_expectation())
    }

    /// Plays it to its end.
    pub fn play(mut self, observer: &mut dyn Observer) -> Result<Played> {
        if let Some(dat) = self.dat.take() {
            return self.play_on(&dat, "", observer);
        }
        if self.is_recording() {
            crate::output::warn("playing on the built-in records; name the game's with --dat");
        }
        let hint = "; these are the built-in records, so name the game's with --dat";
        let dat = Dat::new((self.built_in)())?;
        self.play_on(&dat, hint, observer)
    }

    /// `hint` ends the message about a record that cannot be loaded.
    fn play_on(
        self,
        dat: &Dat<impl Storage>,
        hint: &str,
        observer: &mut dyn Observer,
    ) -> Result<Played> {
        let name = self.name;
        match self.source {
            Source::Scenario(scenario) => {
                let observer = &mut Progress::new(&scenario, observer);
                match scenario.play(dat, self.settings, observer) {
                    Err(PlayError::Line(error)) => bail!("{name}: {error}{hint}"),
                    other => Ok(other?),
                }
            }
            Source::Recording(mut recording, table) => {
                let played = recording.play(dat, self.settings, table, observer);
                if played.is_ok() && recording.summary().motion_messages == 0 {
                    crate::output::warn("no message bears on motion");
                }
                recording::close(*recording);
                match played {
                    Err(PlaybackError::Read(error)) => bail!("{name}: {error}"),
                    Err(error @ PlaybackError::Load { .. }) => bail!("{name}: {error}{hint}"),
                    other => Ok(other.map(|()| Played::default())?),
                }
            }
        }
    }
}
