//! Runs the crowd benchmark and prints its figures as one JSON object.

mod hills;
mod workload;

use std::alloc::System;
use std::collections::BTreeMap;
use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use acmotion::{Dat, Events, Library, MotionError, SetupId, TableId, World};
use clap::Parser;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use workload::{Crowd, PERIOD};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Steps a crowd of humanoids at 30 Hz, giving each a new state once a second.
#[derive(Parser)]
struct Options {
    /// The file with table 0x09000001: dat-fixtures/portal.dat for the published figures.
    #[arg(long)]
    dat: PathBuf,
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    actors: u32,
    #[arg(long, default_value_t = 300)]
    ticks: u32,
    /// More than one needs `--features rayon`.
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    /// Every tenth actor chases the next such actor, and sticks to it.
    #[arg(long)]
    chasers: bool,
    /// Steps in two phases, with a host that changes nothing between them.
    #[arg(long, conflicts_with = "threads")]
    two_phase: bool,
    /// The actors walk on made-up hills.
    #[arg(long, conflicts_with = "two_phase")]
    terrain: bool,
    /// Gives them no sphere there. The default one has a radius of 0.1 m, so a stride takes more shares.
    #[arg(long, requires = "terrain")]
    no_sphere: bool,
}

fn main() -> ExitCode {
    let options = Options::parse();
    let report = match options.threads {
        _ if options.two_phase => run(&options, step_in_two_phases),
        1 => run(&options, World::step),
        _ => run_in_parallel(&options),
    };
    match report {
        Ok(report) => println!("{report}"),
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

fn step_in_two_phases(
    world: &mut World,
    seconds: f32,
    events: &mut Events,
) -> Result<(), MotionError> {
    std::hint::black_box(world.begin_step(seconds, events)?);
    world.end_step(events);
    Ok(())
}

type Report = Result<serde_json::Value, Box<dyn Error + Send + Sync>>;

#[cfg(feature = "rayon")]
fn run_in_parallel(options: &Options) -> Report {
    // Running inside the pool saves waking it from outside for every step.
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(options.threads.into())
        .build()?;
    pool.install(|| run(options, World::par_step))
}

#[cfg(not(feature = "rayon"))]
fn run_in_parallel(_: &Options) -> Report {
    Err("--threads needs a build with `--features rayon`".into())
}

fn run(options: &Options, step: workload::Step) -> Report {
    let mut library = Library::new();
    let setup =
        (options.terrain && !options.no_sphere).then(|| library.add(hills::person()).map(SetupId));
    let body = library.load(
        &Dat::open(&options.dat)?,
        Some(TableId(0x0900_0001)),
        setup.transpose()?,
    )?;
    let bytes_before = live_bytes();
    let bodies = std::slice::from_ref(&body);
    let mut crowd = if options.terrain {
        let mut world = World::new(Library::new());
        hills::offer(&mut world);
        Crowd::at(world, hills::START, bodies, options.actors, options.chasers)?
    } else {
        Crowd::new(bodies, options.actors, options.chasers)?
    };

    let (mut states, mut state_time, mut tick_time) = (0, Duration::ZERO, Duration::ZERO);
    let (mut in_states, mut in_ticks) = (0, 0);
    for tick in 0..options.ticks {
        hills::supply(&mut crowd.world)?;
        let start = (Instant::now(), allocations());
        states += crowd.give_states(tick)?;
        let middle = (Instant::now(), allocations());
        crowd.tick(step)?;
        tick_time += middle.0.elapsed();
        state_time += middle.0 - start.0;
        if tick >= PERIOD {
            in_states += middle.1 - start.1;
            in_ticks += allocations() - middle.1;
        }
    }
    // The event buffer is the host's, and is sized by it.
    drop(crowd.events);
    let bytes = live_bytes() - bytes_before;

    let mut substates = BTreeMap::new();
    let mut distance = 0.0;
    for (actor, _) in crowd.world.iter() {
        *substates
            .entry(actor.sequencer().substate())
            .or_insert(0_u32) += 1;
        let position = crowd.world.position_since_placing(actor.id());
        distance += position.unwrap_or_default().origin.length();
    }
    let substates: BTreeMap<_, _> = substates
        .iter()
        .map(|(name, count)| (name.to_string(), count))
        .collect();
    let actors = f64::from(options.actors);
    let nanoseconds = |time: Duration, count: f64| time.as_secs_f64() * 1e9 / count.max(1.0);
    Ok(serde_json::json!({
        "actors": options.actors,
        "ticks": options.ticks,
        "threads": options.threads,
        "states": states,
        "substates": substates,
        "hooks": crowd.hooks,
        "completed": crowd.completed,
        "mean_distance": distance / actors,
        "ns_per_actor_tick": nanoseconds(tick_time, actors * f64::from(options.ticks)),
        "ns_per_state": nanoseconds(state_time, states as f64),
        "bytes_per_actor": bytes as f64 / actors,
        "allocations": in_states + in_ticks,
        "allocations_in_ticks": in_ticks,
    }))
}

fn allocations() -> usize {
    let stats = HEAP.stats();
    stats.allocations + stats.reallocations
}

fn live_bytes() -> usize {
    let stats = HEAP.stats();
    stats.bytes_allocated - stats.bytes_deallocated
}
