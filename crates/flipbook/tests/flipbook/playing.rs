use Direction::{Forward, PingPong, Reverse};

use super::*;

#[test]
fn f4_routes() {
    for (frames, direction, looping, route) in [
        (4, Forward, true, "0 1 2 3 looped 0"),
        (4, Reverse, true, "3 2 1 0 looped 3"),
        (4, Reverse, false, "3 2 1 0 finished+0"),
        (4, PingPong, true, "0 1 2 3 2 1 looped 0"),
        (4, PingPong, false, "0 1 2 3 2 1 0 finished+0"),
        (2, PingPong, true, "0 1 looped 0"),
        (2, PingPong, false, "0 1 0 finished+0"),
        (1, Reverse, true, "0 looped 0"),
        (1, PingPong, true, "0 looped 0"),
        (1, PingPong, false, "0 finished+0"),
    ] {
        let mut player = set(player(&[10, 20, 40, 80][..frames]), direction, looping);
        let lap = player.lap().as_millis() as u64;
        assert_eq!(update(&mut player, lap), route);
        assert!(player.is_finished() || player.elapsed().is_zero());
    }
}

#[test]
fn f5_a_new_player_is_at_the_start_playing_and_looping() {
    let player = swipe();
    assert_eq!((state(&player), player.direction()), ((0, 0), Forward));
    assert!(player.is_playing() && player.is_looping() && !player.is_finished());
}

#[test]
fn f6_the_surplus_carries_through_the_worked_ticks() {
    let mut player = swipe();
    let positions = [0, 0, 1, 1, 2, 2, 2, 2, 2, 0];
    for expected in positions
        .into_iter()
        .zip([16, 32, 8, 24, 0, 16, 32, 48, 64, 0])
    {
        player.update(ms(16));
        assert_eq!(state(&player), expected);
    }
}

#[test]
fn f7_worked_examples_catch_up_across_frames_and_laps() {
    for (mut player, time, reports, end) in [
        (swipe(), 50, "0 1", (1, 10)),
        (swipe(), 250, "0 1 2 looped 0 1 2", (2, 10)),
        (set(swipe(), Reverse, true), 100, "2 1", (1, 20)),
        (
            set(player(&[100; 4]), PingPong, true),
            700,
            "0 1 2 3 2 1 looped 0 1",
            (1, 0),
        ),
        (
            set(player(&[100; 4]), PingPong, false),
            700,
            "0 1 2 3 2 1 0 finished+0",
            (0, 100),
        ),
    ] {
        assert_eq!(update(&mut player, time), reports);
        assert_eq!(state(&player), end);
    }
}

#[test]
fn f7_the_longest_durations_do_not_overflow() {
    let clip = Clip::counted(3, Duration::MAX).unwrap();
    let mut player = set(Player::new(&clip), PingPong, true);
    assert_eq!(player.lap(), Duration::MAX);
    player.update(Duration::MAX - ms(1));
    for position in [1, 2, 1, 0] {
        player.update(Duration::MAX);
        assert_eq!(
            (player.position(), player.elapsed()),
            (position, Duration::MAX - ms(1))
        );
    }
    let unused = Duration::MAX;
    assert_eq!(
        once(super::player(&[0])).update(unused).last(),
        Some(Report::Finished { unused })
    );
}

#[test]
fn f8_an_event_fires_once_on_each_entry() {
    let frames = [
        Frame::new(0, ms(40)).with_event("step"),
        Frame::new(1, ms(40)),
    ];
    let mut player = Player::new(&Clip::new(frames).unwrap());
    assert_eq!(update(&mut player, 0), "0:step");
    assert_eq!(update(&mut player, 0), "");
    assert_eq!(update(&mut player, 39), "");
    assert_eq!(update(&mut player, 130), "1 looped 0:step 1 looped 0:step");
}

#[test]
fn f8_an_entry_names_its_image() {
    let entry = Report::Entered {
        position: 1,
        image: 101,
        event: None,
    };
    assert_eq!(swipe().update(ms(40)).last(), Some(entry));
}

#[test]
fn f9_looped_comes_between_the_laps() {
    let mut player = swipe();
    assert_eq!(update(&mut player, 159), "0 1 2");
    assert_eq!(update(&mut player, 1), "looped 0");
}

#[test]
fn f10_a_one_shot_finishes_once_after_its_last_frame() {
    let mut player = once(player(&[50; 8]));
    assert_eq!(update(&mut player, 399), "0 1 2 3 4 5 6 7");
    assert!(!player.is_finished());
    assert_eq!(update(&mut player, 11), "finished+10");
    assert_eq!(update(&mut player, 500), "");
    assert_eq!(state(&player), (7, 50));
    assert!(player.is_finished() && !player.is_playing());
}

#[test]
fn f11_first_and_last_are_steps_of_the_route() {
    let mut player = set(player(&[10; 3]), PingPong, false);
    for expected in [
        (100, true, false),
        (101, false, false),
        (102, false, false),
        (101, false, false),
        (100, false, true),
    ] {
        for _ in 0..2 {
            assert_eq!(
                (
                    player.image(),
                    player.is_on_first_frame(),
                    player.is_on_last_frame()
                ),
                expected
            );
            assert!(!player.is_finished());
            player.update(ms(5));
        }
    }
    assert!(player.is_finished() && player.is_on_last_frame());
    assert!(set(swipe(), Reverse, true).is_on_first_frame());
}

#[test]
fn f16_a_zero_length_frame_is_reported_and_left() {
    let mut player = player(&[40, 0, 40]);
    assert_eq!(update(&mut player, 40), "0 1 2");
    assert_eq!(state(&player), (2, 0));
}

#[test]
fn f16_a_loop_of_no_length_is_a_still() {
    let mut still = player(&[0, 0]);
    assert_eq!(update(&mut still, 100), "0");
    assert_eq!(update(&mut still, 100), "");
    assert_eq!(state(&still), (0, 0));
    assert_eq!(update(&mut once(still), 7), "0 1 finished+7");
}

#[test]
fn f17_ignoring_reports_skips_any_number_of_laps() {
    // Some 10^27 laps, which no loop could walk.
    let mut player = Player::new(&Clip::counted(7, Duration::from_nanos(1)).unwrap());
    assert_eq!(player.update(Duration::MAX).nth(7), Some(Report::Looped));
    assert_eq!(player.position() as u128, Duration::MAX.as_nanos() % 7);
}

#[test]
fn f17_updates_and_their_reports_allocate_nothing() {
    let clip = Clip::new([Frame::new(0, ms(40)).with_event("step")]).unwrap();
    let mut events = 0;
    let allocations = allocation_counter::measure(|| {
        let mut player = Player::new(&clip);
        for _ in 0..100 {
            events += player.update(ms(100)).filter_map(Report::event).count();
        }
    });
    assert_eq!((events, allocations.count_total), (251, 0));
}
