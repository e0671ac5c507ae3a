use flipbook::Ani;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

/// Small numbers, so that updates often end exactly on a frame's edge, and many zeros.
fn any_player() -> impl Strategy<Value = Player> {
    let direction = select(&[Direction::Forward, Direction::Reverse, Direction::PingPong]);
    (
        vec(0..5u64, 1..6),
        direction,
        any::<bool>(),
        0..6usize,
        0..8u64,
    )
        .prop_map(|(durations, direction, looping, position, delay)| {
            let mut player = set(player(&durations), direction, looping);
            player.seek(position % durations.len()).unwrap();
            player.set_delay(ms(delay));
            player
        })
}

/// The reports of some updates, apart from the unused time of F10.
fn reports(player: &mut Player, updates: &[u64]) -> Vec<String> {
    let mut all = Vec::new();
    for &time in updates {
        all.extend(player.update(ms(time)).map(|report| match report {
            Report::Finished { .. } => "finished".into(),
            other => describe(other),
        }));
    }
    all
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn f7_any_split_of_a_span_gives_the_same_state_and_reports(
        start in any_player(),
        split in vec(prop_oneof![0..4u64, 0..60u64], 1..10),
    ) {
        let span = split.iter().sum();
        let mut whole = start.clone();
        let expected = reports(&mut whole, &[span]);
        let finest: Vec<u64> = (0..=span).map(|tick| tick.min(1)).collect();
        for updates in [split, finest] {
            let mut player = start.clone();
            prop_assert_eq!(&reports(&mut player, &updates), &expected);
            prop_assert_eq!(&player, &whole);
        }
    }

    #[test]
    fn f17_ignoring_reports_leaves_the_same_state(mut read in any_player(), updates in vec(0..60u64, 1..5)) {
        let mut ignored = read.clone();
        reports(&mut read, &updates);
        for time in updates {
            ignored.update(ms(time));
        }
        prop_assert_eq!(ignored, read);
    }

    #[test]
    fn f21_a_damaged_file_is_refused_or_writes_back_the_same(
        damage in vec((0..80usize, prop_oneof![0..4u8, any::<u8>()]), 0..8),
        length in 60..120usize,
    ) {
        let mut file = ani::example();
        for (offset, byte) in damage {
            file[offset] = byte;
        }
        file.resize(length, 2);
        match Ani::from_bytes(&file) {
            Ok(ani) => prop_assert_eq!(ani.to_bytes(), Ok(file)),
            Err(error) => prop_assert!(error.offset() <= file.len()),
        }
    }
}
