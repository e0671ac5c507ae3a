//! Runs a client's frame through the drawing call, and prints its figures as one JSON object.

mod scene;

use std::alloc::System;
use std::error::Error;
use std::path::PathBuf;
use std::time::Instant;

use acmotion::Sampling;
use clap::Parser;
use scene::{HERTZ, OBJECTS, Scene};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Plays and draws 300 objects of 34 parts at 144 Hz.
#[derive(Parser)]
struct Options {
    #[arg(long, default_value_t = 1440, value_parser = clap::value_parser!(u32).range(1..))]
    frames: u32,
    /// Blends between steps. Otherwise nothing moves between them, as in retail.
    #[arg(long)]
    smooth: bool,
    /// Also writes the records as a DAT file, for running the same frame through a binding.
    #[arg(long, value_name = "FILE")]
    save_records: Option<PathBuf>,
    /// Also writes a snapshot of the scene as it begins, for the same purpose.
    #[arg(long, value_name = "FILE")]
    save_snapshot: Option<PathBuf>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let sampling = if options.smooth {
        Sampling::Smooth
    } else {
        Sampling::WholeFrames
    };
    if let Some(path) = options.save_records {
        let encode = |record: &acmotion::records::Record| {
            record.to_bytes().map(|bytes| (record.id(), bytes))
        };
        let records: Result<Vec<_>, _> = scene::records().iter().map(encode).collect();
        std::fs::write(path, acmotion::dat::to_bytes(records?)?)?;
    }

    let (mut scene, mut heap, mut changed) = (Scene::new()?, Region::new(HEAP), 0);
    if let Some(path) = options.save_snapshot {
        std::fs::write(path, scene.world.snapshot())?;
    }
    let start = Instant::now();
    for frame in 0..options.frames {
        changed += scene.frame(sampling)?;
        if frame < HERTZ {
            heap.reset();
        }
    }
    let (time, heap, frames) = (start.elapsed(), heap.change(), f64::from(options.frames));
    let report = serde_json::json!({
        "objects": OBJECTS,
        "frames": options.frames,
        "smooth": options.smooth,
        "us_per_frame": time.as_secs_f64() * 1e6 / frames,
        "changed_per_frame": changed as f64 / frames,
        "allocations_after_a_second": heap.allocations + heap.reallocations,
        "checksum": format!("{:08x}", scene.checksum(sampling)),
    });
    println!("{report}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use acmotion::{Actor, Position, Transform};

    use super::scene::TOWN;
    use super::*;

    fn posed(actor: &Actor, ahead: f32, sampling: Sampling, root: Transform) -> Vec<[f32; 16]> {
        let mut matrices = vec![[0.0; 16]; 34];
        assert_eq!(
            actor
                .pose_ahead(ahead, sampling)
                .matrices(root, &mut matrices),
            34
        );
        matrices
    }

    /// Calls `check` after each frame, with every object as it began and as it ended the last step.
    fn play(
        sampling: Sampling,
        check: impl Fn(&mut Scene, &[(Actor, Position)], &[(Actor, Position)]),
    ) {
        let copy = |scene: &Scene| -> Vec<_> {
            let objects = scene.world.iter();
            objects.map(|(actor, at)| (actor.clone(), at)).collect()
        };
        let mut scene = Scene::new().unwrap();
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for _ in 0..HERTZ / 2 {
            scene.give_states().unwrap();
            let (start, now) = (copy(&scene), scene.world.now());
            scene.pass_time().unwrap();
            scene.draw(sampling);
            if scene.world.now() > now {
                (before, after) = (start, copy(&scene));
            }
            check(&mut scene, &before, &after);
        }
        assert_eq!(after.len(), OBJECTS as usize);
    }

    #[test]
    fn whole_frames_equal_each_object_posed_by_itself_at_its_last_step() {
        let sampling = Sampling::WholeFrames;
        play(sampling, |scene, _, after| {
            for (figure, (actor, at)) in scene.world.figures(TOWN, sampling).zip(after) {
                assert_eq!(
                    figure.matrices(),
                    posed(actor, 0.0, sampling, at.transform())
                );
            }
        });
    }

    #[test]
    fn smooth_frames_equal_each_object_posed_by_itself_within_its_last_step() {
        let (sampling, step) = (Sampling::Smooth, 5.0 / HERTZ as f32);
        play(sampling, |scene, before, after| {
            let ahead = scene.world.lead() + (step - 1.0 / 30.0);
            let figures = scene.world.figures(TOWN, sampling);
            for (figure, ((actor, from), (_, to))) in figures.zip(before.iter().zip(after)) {
                let root = from.transform().blended(to.transform(), ahead / step);
                assert_eq!(figure.matrices(), posed(actor, ahead, sampling, root));
            }
        });
    }
}
