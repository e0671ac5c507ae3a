//! Loading, posing and the crowd, on data of the real file's size.

mod dormant;
mod portal;
mod records;
#[path = "../../examples/crowd/workload.rs"]
mod workload;

use acmotion::{Actor, Body, Dat, Library, Sampling, TableId, Transform, World};
use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use dormant::Dormant;
use records::{HUMAN, PARTS, TABLES};
use workload::{Crowd, PERIOD};

/// The actors in a posing benchmark: more than are ever on screen.
const ON_SCREEN: u32 = 300;

fn main() {
    divan::main();
}

fn load(tables: u32) -> Vec<Body> {
    let (dat, mut library) = (Dat::open(portal::path()).unwrap(), Library::new());
    (0..tables)
        .map(|n| {
            library
                .load(&dat, Some(TableId(HUMAN.0 + n)), None)
                .unwrap()
        })
        .collect()
}

/// So that counting instructions does not need the large file.
fn body_in_memory() -> Body {
    let (table, mut library) = (records::table(1), Library::new());
    for id in table.animations() {
        library.add(records::animation(id.0 - 0x0300_0001)).unwrap();
    }
    let id = TableId(library.add(table).unwrap());
    library.body(Some(id), None).unwrap()
}

/// Plays for a second, so that each actor has had a state.
fn play_a_second(crowd: &mut Crowd, second: u32) {
    for tick in second * PERIOD..(second + 1) * PERIOD {
        crowd.give_states(tick).unwrap();
        crowd.tick(World::step).unwrap();
    }
}

#[divan::bench(sample_count = 30)]
fn open_and_ready_the_human_table(bencher: Bencher) {
    portal::path();
    bencher.bench_local(|| load(1));
}

#[divan::bench(sample_count = 30)]
fn open_and_ready_the_human_table_without_poses(bencher: Bencher) {
    let path = portal::path();
    bencher.bench_local(|| {
        let (dat, mut library) = (Dat::open(&path).unwrap(), Library::new().without_poses());
        library.load(&dat, Some(HUMAN), None).unwrap()
    });
}

#[divan::bench(sample_count = 5)]
fn open_and_ready_every_table(bencher: Bencher) {
    portal::path();
    bencher.bench_local(|| load(TABLES));
}

/// Items are actor-ticks, states included. With every table in use, the caches miss.
#[divan::bench(args = [1, TABLES], sample_count = 10)]
fn crowd_of_10_000(bencher: Bencher, tables: u32) {
    let mut crowd = Crowd::new(&load(tables), 10_000, false).unwrap();
    let mut seconds = 0..;
    bencher
        .counter(ItemsCount::new(10_000 * PERIOD))
        .bench_local(|| {
            play_a_second(&mut crowd, seconds.next().unwrap());
            (crowd.hooks, crowd.completed)
        });
}

/// Items are object-steps, for objects that a step leaves out. The player runs at 4 m/s all the while.
#[divan::bench(args = [Dormant::Asleep, Dormant::Far], sample_count = 10)]
fn dormant_10_000(bencher: Bencher, dormant: Dormant) {
    let mut scene = dormant::Scene::new(body_in_memory(), dormant);
    bencher
        .counter(ItemsCount::new(dormant::OBJECTS * dormant::STEPS))
        .bench_local(|| scene.run());
}

/// Items are parts.
#[divan::bench(args = [Sampling::WholeFrames, Sampling::Smooth])]
fn pose_transforms(bencher: Bencher, sampling: Sampling) {
    bench_posing(bencher, Transform::IDENTITY, |actor, root, out| {
        actor.pose(sampling).transforms(root, out)
    });
}

/// Items are parts.
#[divan::bench(args = [Sampling::WholeFrames, Sampling::Smooth])]
fn pose_matrices(bencher: Bencher, sampling: Sampling) {
    bench_posing(bencher, [0.0; 16], |actor, root, out| {
        actor.pose(sampling).matrices(root, out)
    });
}

fn bench_posing<T: Copy>(
    bencher: Bencher,
    blank: T,
    pose: impl Fn(&Actor, Transform, &mut [T]) -> usize,
) {
    let mut crowd = Crowd::new(&[body_in_memory()], ON_SCREEN, false).unwrap();
    play_a_second(&mut crowd, 0);
    let mut parts = vec![blank; ON_SCREEN as usize * PARTS];
    bencher
        .counter(ItemsCount::new(parts.len()))
        .bench_local(|| pose_all(&crowd.world, black_box(&mut parts), &pose));
}

#[inline(never)]
fn pose_all<T>(
    world: &World,
    parts: &mut [T],
    pose: impl Fn(&Actor, Transform, &mut [T]) -> usize,
) {
    for ((actor, position), out) in world.iter().zip(parts.chunks_exact_mut(PARTS)) {
        assert_eq!(pose(actor, position.transform(), out), PARTS);
    }
}
