//! The soak of `docs/limits.md`: a simulated day of a thousand busy creatures.

#[allow(dead_code, reason = "the tests of captures use the rest")]
#[path = "../suite/captures/build.rs"]
mod build;
mod roam;
mod run;
mod server;

use std::alloc::System;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::Parser;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

use build::Order;
use run::{Soak, TICKS_PER_SECOND};
use server::Server;

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Plays a busy server's messages, and checks the world 24 times on the way.
#[derive(Parser)]
struct Options {
    #[arg(long, default_value_t = 1000)]
    creatures: u16,
    #[arg(long, default_value_t = 24 * 60)]
    minutes: u16,
    /// Write the messages to this pcapng file, and play nothing.
    #[arg(long)]
    capture: Option<PathBuf>,
    /// Play a client that travels to a new landblock every minute, and draws.
    #[arg(long, conflicts_with_all = ["creatures", "capture"])]
    roam: bool,
}

fn main() -> io::Result<()> {
    let options = Options::parse();
    let (creatures, seconds) = (options.creatures.into(), u32::from(options.minutes) * 60);
    if let Some(path) = options.capture {
        return write_capture(&path, Server::new(creatures), seconds);
    }
    if options.roam {
        roam(options.minutes.into());
        return Ok(());
    }
    let mut soak = Soak::new(creatures);
    for _ in 0..24 {
        soak.play(seconds / 24);
        soak.check();
        let (kilobytes, hours) = (heap_kilobytes(), soak.world.now() / 3600.0);
        let error = soak.rotation_error();
        println!("{hours:5.2} h: {kilobytes} kB of heap, rotations within {error:.1e} of unit");
    }
    println!("{:?}", soak.tally);
    Ok(())
}

fn heap_kilobytes() -> usize {
    let heap = HEAP.stats();
    (heap.bytes_allocated - heap.bytes_deallocated) / 1000
}

fn roam(minutes: u32) {
    let mut roam = roam::Roam::new(minutes);
    let game = heap_kilobytes();
    for minute in 1..=minutes {
        roam.play_a_minute(TICKS_PER_SECOND);
        if minute % 60 == 0 {
            let (hours, kilobytes, objects) =
                (minute / 60, heap_kilobytes() - game, roam.world.len());
            println!("{hours:2} h: {kilobytes} kB of heap, {objects} objects");
        }
    }
    println!("{:?}", roam.tally);
}

fn write_capture(path: &Path, mut server: Server, seconds: u32) -> io::Result<()> {
    let (mut out, order) = (BufWriter::new(File::create(path)?), Order::Little);
    out.write_all(&[order.section(), order.interface(1, 6)].concat())?;
    let mut sent = 0;
    for tick in 0..u64::from(seconds * TICKS_PER_SECOND) {
        let microseconds = tick * 1_000_000 / u64::from(TICKS_PER_SECOND);
        for message in server.tick() {
            sent += 1;
            let frame = build::from_server(&build::single(sent, &message));
            out.write_all(&order.timed(0, microseconds, &frame))?;
        }
    }
    out.flush()
}
