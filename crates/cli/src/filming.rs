//! Playing an input into a film, for the commands that show it.

use std::path::{Path, PathBuf};

use acmotion::dat::Storage;
use acmotion::{Dat, SetupId};
use anyhow::{Result, ensure};
use view::{Cast, Film, Recorder};

use crate::destination::{Destination, ForceOption, Product};
use crate::options::SelectionOptions;
use crate::playing::{PlayOptions, Playable};
use crate::{output, values};

/// The input, how it is played, and what is kept of it.
#[derive(Clone, Debug, clap::Args)]
pub struct FilmOptions {
    /// The file to play, or - for standard input [default: the built-in demonstration]
    pub input: Option<PathBuf>,
    /// How it is played.
    #[command(flatten)]
    pub play: PlayOptions,
    #[command(flatten)]
    selection: SelectionOptions,
    /// The model of actors that have none [default: 0x02000001 for table 0x09000001]
    #[arg(long, value_name = "ID", value_parser = values::setup_id)]
    setup: Option<SetupId>,
    #[command(flatten)]
    force: ForceOption,
}

impl FilmOptions {
    /// Plays the input, and keeps the actors and the time range that were chosen.
    pub fn film(&self) -> Result<(Film, Cast)> {
        let recorder = self.recorder()?;
        self.shoot(self.play.open(self.input.as_deref())?, recorder)
    }

    /// The same, with the explanation of each request and `verify`'s verdicts.
    pub fn explained_film(&self) -> Result<(Film, Cast)> {
        let recorder = self.recorder()?.explaining();
        let (playable, score) = self.play.open_scored(self.input.as_deref())?;
        self.shoot(playable, recorder.scored(score))
    }

    fn recorder(&self) -> Result<Recorder> {
        Ok(Recorder::new(self.selection.selection()?).keeping_names(self.play.names))
    }

    fn shoot(&self, playable: Playable, mut recorder: Recorder) -> Result<(Film, Cast)> {
        playable.play(&mut recorder)?;
        let film = recorder.into_film()?;
        let cast = match self.input {
            Some(_) if self.play.dat_path().is_some() => {
                self.play.with_records(|dat| self.cast(&film, dat))?
            }
            Some(_) => self.cast(&film, &Dat::new(demo::dat())?)?.standing_in(),
            None => self.cast(&film, &Dat::new(demo::dat())?)?,
        };
        ensure!(
            self.setup.is_none() || self.input.is_some(),
            "--setup is for actors that have no model, and the demonstration's all have one"
        );
        Ok((film, cast))
    }

    /// Reads the models of a film's actors.
    pub fn cast(&self, film: &Film, dat: &Dat<impl Storage>) -> Result<Cast> {
        let cast = Cast::load(film, dat, self.setup)?;
        cast.warnings().iter().for_each(output::warn);
        Ok(cast)
    }

    /// The input's name, without its folder, which is nobody else's business.
    pub fn title(&self) -> String {
        match &self.input {
            None => "The demonstration".into(),
            Some(path) if path == "-" => "Standard input".into(),
            Some(path) => path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
        }
    }

    /// Where the result goes, which is never over an input.
    pub fn destination(&self, path: &Path, product: Product) -> Result<Destination> {
        let inputs = self
            .input
            .as_deref()
            .into_iter()
            .chain(self.play.dat_path());
        self.force
            .destination(path, product, &Vec::from_iter(inputs))
    }
}
