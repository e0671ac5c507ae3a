//! The cost of an update: `cargo bench -p acmotion-flipbook`.

use std::hint::black_box;
use std::time::Duration;

use divan::Bencher;
use flipbook::{Clip, Player};

const FRAMES: u32 = 8;
const FRAME: Duration = Duration::from_millis(50);

fn main() {
    divan::main();
}

fn player(each: Duration) -> Player {
    Player::new(&Clip::counted(FRAMES, each).expect("there are frames"))
}

fn read_reports(bencher: Bencher, mut player: Player, time: Duration) {
    bencher.bench_local(|| {
        for report in black_box(&mut player).update(black_box(time)) {
            black_box(report);
        }
    });
}

fn ignore_reports(bencher: Bencher, time: Duration) {
    let mut player = player(FRAME);
    bencher.bench_local(|| {
        black_box(black_box(&mut player).update(black_box(time)));
    });
}

#[divan::bench(sample_count = 1000, sample_size = 1000)]
fn stay_on_a_frame(bencher: Bencher) {
    read_reports(bencher, player(Duration::MAX), Duration::from_millis(16));
}

#[divan::bench(sample_count = 1000, sample_size = 1000)]
fn enter_the_next_frame(bencher: Bencher) {
    read_reports(bencher, player(FRAME), FRAME);
}

#[divan::bench(sample_count = 1000, sample_size = 1000)]
fn one_lap_ignoring_reports(bencher: Bencher) {
    ignore_reports(bencher, FRAME * FRAMES);
}

/// 9,000 laps and a bit, so that successive updates begin and end all round the lap.
#[divan::bench(sample_count = 1000, sample_size = 1000)]
fn one_hour_ignoring_reports(bencher: Bencher) {
    ignore_reports(bencher, Duration::from_secs(3600) + FRAME * (FRAMES - 1));
}
