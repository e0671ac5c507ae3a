//! Playing an input into a film, for the commands that show it.

use std::path::{Path, PathBuf};

use acmotion::dat::Storage;
use acmotion::{Dat, SetupId};
use anyhow::Result;
use view::{Cast, Film, Recorder};

use crate::options::SelectionOptions;
use crate::playing::PlayOptions;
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
}

impl FilmOptions {
    /// A recorder of the actors and the time range that were chosen.
    pub fn recorder(&self) -> Result<Recorder> {
        Ok(Recorder::new(self.selection.selection()?))
    }

    /// Plays the input.
    pub fn film(&self, mut recorder: Recorder) -> Result<(Film, Cast)> {
        self.play.open(self.input.as_deref())?.play(&mut recorder)?;
        let film = recorder.into_film()?;
        let cast = match self.input {
            Some(_) => self.play.with_records(|dat| self.cast(&film, dat)),
            None => self.cast(&film, &Dat::new(demo::dat())?),
        }?;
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

    /// Writes the result to `path`, or to standard output for `-`, and never over an input.
    pub fn write(
        &self,
        path: &Path,
        write: impl FnOnce(&mut dyn std::io::Write) -> Result<(), view::Error>,
    ) -> Result<()> {
        let inputs: Vec<_> = self
            .input
            .as_deref()
            .into_iter()
            .chain(self.play.dat_path())
            .collect();
        output::write_file(path, &inputs, |out| Ok(write(out)?))
    }
}
