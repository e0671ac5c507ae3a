//! What `docs/limits.md` promises of floods and long runs, and the inputs that fuzzing found.

mod floods;
mod fuzzed;
#[path = "../../soak/roam.rs"]
mod roam;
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

#[test]
fn a_short_roam_with_items_missiles_scripts_and_log_offs_has_flat_memory() {
    let mut roam = roam::Roam::new(24);
    let [first, _, third] = [(); 3].map(|()| {
        allocation_counter::measure(|| (0..8).for_each(|_| roam.play_a_minute(5))).bytes_current
    });
    assert!(third < first / 50, "{first} bytes grew by {third}");
    assert!(roam.world.len() <= 101);
    let tally = roam.tally;
    assert_eq!(tally.resets, 6);
    let counts = [
        tally.deletions,
        tally.strikes,
        tally.script_hooks,
        tally.sent,
        tally.parts_drawn,
    ];
    assert!(counts.iter().all(|&count| count > 500), "{tally:?}");
}
