//! `acmotion flipbook`

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use flipbook::{Ani, Clip, Direction, Frame, Player, Report};
use serde::{Serialize, Serializer};

use crate::file_kind::Wanted;
use crate::options::JsonOption;
use crate::{input, output};

/// The most ticks: over four hours at 16 ms, where a lap takes a few dozen.
const MAX_TICKS: u32 = 1_000_000;
/// The longest tick, in milliseconds: a day, where a slow frame is a second.
const MAX_TICK_MS: f64 = 86_400_000.0;
/// The most reports listed for one tick, which usually has one. A long tick can have billions.
const MAX_REPORTS: usize = 1000;
/// The largest file, in bytes: some 50,000 frames, where a sprite has dozens.
const MAX_FILE_BYTES: u64 = 1 << 20;

/// Play a sprite animation tick by tick
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  acmotion flipbook
  acmotion flipbook DUCKPISTOL.ANI --tick 50 --direction ping-pong --once --json")]
pub(crate) struct Args {
    /// A Captain Claw .ANI file, or - for standard input [default: a swipe of 40, 40 and 80 ms]
    #[arg(value_name = "FILE.ani")]
    file: Option<PathBuf>,
    /// The length of a tick in milliseconds, such as 16 or 16.667
    #[arg(long, value_name = "MS", default_value = "16", value_parser = tick, allow_negative_numbers = true)]
    tick: Duration,
    /// How many ticks to play [default: enough for one lap]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_TICKS)))]
    ticks: Option<u32>,
    /// The order of the frames
    #[arg(
        long,
        value_name = "D",
        value_enum,
        default_value_t,
        ignore_case = true
    )]
    direction: DirectionName,
    /// Play one lap and finish, instead of looping
    #[arg(long)]
    once: bool,
    #[command(flatten)]
    format: JsonOption,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum DirectionName {
    #[default]
    Forward,
    Reverse,
    #[value(alias = "pingpong", alias = "ping_pong")]
    PingPong,
}

fn tick(text: &str) -> Result<Duration> {
    let milliseconds = text
        .parse()
        .ok()
        .filter(|ms| (0.0..=MAX_TICK_MS).contains(ms));
    let milliseconds: f64 = milliseconds.with_context(|| {
        format!("it is a number of milliseconds from 0 to {MAX_TICK_MS}, such as 16.667")
    })?;
    Ok(flipbook::seconds(milliseconds / 1000.0)?)
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let clip = match &args.file {
        Some(path) => read(path)?,
        None => swipe()?,
    };
    let mut player = Player::new(&clip);
    player.set_looping(!args.once);
    player.set_direction(match args.direction {
        DirectionName::Forward => Direction::Forward,
        DirectionName::Reverse => Direction::Reverse,
        DirectionName::PingPong => Direction::PingPong,
    });
    let ticks = match args.ticks {
        Some(ticks) => ticks,
        None => ticks_in(player.lap(), args.tick)?,
    };
    output::print(|out| {
        if !args.format.json {
            writeln!(
                out,
                "   tick     time ms  position  image  elapsed ms  reports"
            )?;
        }
        for tick in 1..=ticks {
            let line = Line::play(&mut player, tick, args.tick);
            if args.format.json {
                serde_json::to_writer(&mut *out, &line)?;
                writeln!(out)?;
            } else {
                line.write_row(out)?;
            }
        }
        Ok(ExitCode::SUCCESS)
    })
}

fn swipe() -> Result<Clip> {
    let frame = |(image, ms)| Frame::new(image, Duration::from_millis(ms));
    Ok(Clip::new([(0, 40), (1, 40), (2, 80)].map(frame))?)
}

fn read(path: &Path) -> Result<Clip> {
    let name = input::name(path);
    let mut bytes = Vec::new();
    let mut file = input::open(path, Wanted::Ani)?.take(MAX_FILE_BYTES + 1);
    file.read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {name}"))?;
    let wrong = || format!("{name} cannot be read as {}", Wanted::Ani.name());
    ensure!(
        bytes.len() as u64 <= MAX_FILE_BYTES,
        "{}: it is over the limit of {MAX_FILE_BYTES} bytes",
        wrong()
    );
    Ok(Ani::from_bytes(&bytes).with_context(wrong)?.to_clip()?)
}

fn ticks_in(lap: Duration, tick: Duration) -> Result<u32> {
    if tick.is_zero() {
        return Ok(1);
    }
    let ticks = lap.as_nanos().div_ceil(tick.as_nanos()).max(1);
    ensure!(
        ticks <= MAX_TICKS.into(),
        "a lap takes {ticks} ticks, and the limit is {MAX_TICKS}; give --ticks or a longer --tick"
    );
    Ok(ticks as u32)
}

/// The player after a tick.
#[derive(Serialize)]
struct Line {
    tick: u32,
    time_ms: Milliseconds,
    position: usize,
    image: u32,
    elapsed_ms: Milliseconds,
    finished: bool,
    reports: Vec<Reported>,
    /// There were more than [`MAX_REPORTS`].
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    more_reports: bool,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Reported {
    Entered {
        position: usize,
        image: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        event: Option<String>,
    },
    Looped,
    Finished {
        unused_ms: Milliseconds,
    },
}

impl Reported {
    fn new(report: Report) -> Option<Self> {
        match report {
            Report::Entered {
                position,
                image,
                event,
            } => Some(Self::Entered {
                position,
                image,
                event: event.map(str::to_owned),
            }),
            Report::Looped => Some(Self::Looped),
            Report::Finished { unused } => Some(Self::Finished {
                unused_ms: unused.into(),
            }),
            // The command sets no delay.
            _ => None,
        }
    }
}

impl Line {
    fn play(player: &mut Player, tick: u32, length: Duration) -> Self {
        let mut all = player.update(length).filter_map(Reported::new);
        let reports = all.by_ref().take(MAX_REPORTS).collect();
        let more_reports = all.next().is_some();
        Self {
            tick,
            time_ms: (length * tick).into(),
            position: player.position(),
            image: player.image(),
            elapsed_ms: player.elapsed().into(),
            finished: player.is_finished(),
            reports,
            more_reports,
        }
    }

    fn write_row(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self {
            tick,
            position,
            image,
            ..
        } = self;
        let (time, elapsed) = (self.time_ms.0, self.elapsed_ms.0);
        write!(
            out,
            "{tick:7} {time:11} {position:9} {image:6} {elapsed:11}"
        )?;
        for (index, report) in self.reports.iter().enumerate() {
            out.write_all(if index == 0 { b"  " } else { b", " })?;
            match report {
                Reported::Entered {
                    position,
                    event: None,
                    ..
                } => write!(out, "entered {position}"),
                // Quoted and escaped, so that a name can neither steer the terminal nor forge a row.
                Reported::Entered {
                    position,
                    event: Some(name),
                    ..
                } => write!(out, "entered {position} {name:?}"),
                Reported::Looped => write!(out, "looped"),
                Reported::Finished { unused_ms } => {
                    write!(out, "finished with {} ms unused", unused_ms.0)
                }
            }?;
        }
        let more = if self.more_reports { ", and more" } else { "" };
        writeln!(out, "{more}")
    }
}

struct Milliseconds(f64);

impl From<Duration> for Milliseconds {
    fn from(time: Duration) -> Self {
        Self(time.as_nanos() as f64 / 1e6)
    }
}

/// A whole number has no point, so that readers with integer fields accept it.
impl Serialize for Milliseconds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 {
            serializer.serialize_u64(self.0 as u64)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}
