//! What `docs/limits.md` promises of floods and long runs, and the inputs that fuzzing found.

mod floods;
mod fuzzed;
mod roaming;
#[path = "../../soak/run.rs"]
mod run;
#[path = "../../soak/server.rs"]
mod server;

#[test]
fn a_short_soak_keeps_its_size_and_nothing_sticks() {
    let mut soak = run::Soak::new(20);
    let sizes = [(); 4].map(|()| {
        soak.play(100);
        soak.check();
        soak.world.snapshot().len()
    });
    assert!(sizes[3] < sizes[0] * 3 / 2, "{sizes:?}");
    let tally = soak.tally;
    let rarest = [tally.waves, tally.moves, tally.jumps, tally.deletions];
    assert!(rarest.iter().all(|&count| count > 10), "{tally:?}");
}
