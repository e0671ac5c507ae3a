//! Playing an input into a film, for the commands that show it.

use std::path::{Path, PathBuf};

use acmotion::records::RecordKind;
use acmotion::{Dat, ObjectId, SetupId};
use anyhow::{Context, Result, ensure};
use view::{Cast, Film, Recorder, Selection};

use crate::output;
use crate::playing::PlayOptions;

/// The input, how it is played, and what is kept of it.
#[derive(Clone, Debug, clap::Args)]
pub struct FilmOptions {
    /// The file to play, or - for standard input [default: the built-in demonstration]
    pub input: Option<PathBuf>,
    /// How it is played.
    #[command(flatten)]
    pub play: PlayOptions,
    /// Keep only these actors, such as 1,3 or 0x50000001
    #[arg(long, value_name = "ID", value_delimiter = ',', value_parser = object_id)]
    id: Vec<ObjectId>,
    /// Start at this time, as `acmotion replay` prints it
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    from: Option<f64>,
    /// End at this time
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    to: Option<f64>,
    /// The model of actors that have none [default: 0x02000001 for table 0x09000001]
    #[arg(long, value_name = "ID", value_parser = setup_id)]
    setup: Option<SetupId>,
}

impl FilmOptions {
    /// A recorder of the actors and the time range that were chosen.
    pub fn recorder(&self) -> Result<Recorder> {
        let (ids, from, to) = (self.id.clone(), self.from, self.to);
        let ascends = from.zip(to).is_none_or(|(from, to)| from <= to);
        ensure!(ascends, "--from is later than --to");
        Ok(Recorder::new(Selection { ids, from, to }))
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
    pub fn cast(&self, film: &Film, dat: &Dat<impl AsRef<[u8]>>) -> Result<Cast> {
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
        if path == "-" {
            return output::print(|out| Ok(write(out)?));
        }
        let inputs: Vec<_> = self
            .input
            .as_deref()
            .into_iter()
            .chain(self.play.dat_path())
            .collect();
        output::write_file(path, &inputs, |out| Ok(write(out)?))
    }
}

fn object_id(text: &str) -> Result<ObjectId> {
    let text = text.trim().to_lowercase();
    let id = text
        .strip_prefix("0x")
        .map_or_else(|| text.parse(), |hex| u32::from_str_radix(hex, 16));
    id.ok()
        .map(ObjectId)
        .context("an actor's id is a number, like 3 or 0x50000001")
}

fn seconds(text: &str) -> Result<f64> {
    let seconds = text
        .trim()
        .parse::<f64>()
        .ok()
        .filter(|seconds| seconds.is_finite());
    seconds.context("a time is a number of seconds, like 12.5")
}

fn setup_id(text: &str) -> Result<SetupId> {
    let id = crate::records::id(text).ok();
    let id = id.filter(|&id| RecordKind::of(id) == Some(RecordKind::Setup));
    id.map(SetupId)
        .context("a setup's id is hex, like 0x02000001")
}
