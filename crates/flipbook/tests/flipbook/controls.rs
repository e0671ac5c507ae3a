use super::*;

fn delayed(milliseconds: u64) -> Player {
    let mut player = swipe();
    player.set_delay(ms(milliseconds));
    player
}

#[test]
fn f12_a_delay_absorbs_time_and_passes_on_the_surplus() {
    let mut player = delayed(100);
    assert_eq!(update(&mut player, 60), "");
    assert_eq!(update(&mut player, 60), "delay-ended 0");
    assert_eq!(state(&player), (0, 20));
    assert_eq!(update(&mut delayed(100), 100), "delay-ended 0");
}

#[test]
fn f12_a_delay_in_mid_clip_holds_the_frame_and_replaces_the_last() {
    let mut player = swipe();
    player.update(ms(50));
    player.set_delay(ms(1000));
    player.set_delay(ms(30));
    assert_eq!(update(&mut player, 29), "");
    assert_eq!(state(&player), (1, 10));
    assert_eq!(update(&mut player, 6), "delay-ended");
    assert_eq!(state(&player), (1, 15));
}

#[test]
fn f12_a_delay_of_zero_cancels() {
    let mut player = delayed(100);
    player.set_delay(Duration::ZERO);
    assert_eq!(update(&mut player, 1), "0");
}

#[test]
fn f13_pause_freezes_the_clip_and_the_delay() {
    for mut player in [swipe(), delayed(100)] {
        player.update(ms(50));
        let before = player.clone();
        player.pause();
        assert!(!player.is_playing());
        assert_eq!(update(&mut player, 500), "");
        player.play();
        assert_eq!(player, before);
    }
}

#[test]
fn f13_play_starts_a_finished_player_over() {
    let mut player = once(swipe());
    player.update(ms(500));
    player.play();
    assert_eq!(update(&mut player, 50), "0 1");
}

#[test]
fn f14_reset_clears_everything_but_a_pause() {
    let mut player = once(swipe());
    player.update(ms(500));
    player.set_delay(ms(100));
    player.reset();
    assert_eq!(player, once(swipe()));
    player.pause();
    player.reset();
    assert!(!player.is_playing());
}

#[test]
fn f14_stop_resets_and_pauses() {
    let mut player = swipe();
    player.update(ms(50));
    player.stop();
    assert_eq!(update(&mut player, 50), "");
    player.play();
    assert_eq!(player, swipe());
}

#[test]
fn f15_only_a_change_of_direction_or_looping_resets() {
    let mut player = swipe();
    player.update(ms(50));
    let mut player = set(player, Direction::Forward, true);
    assert_eq!(state(&player), (1, 10));
    player.set_direction(Direction::Reverse);
    assert_eq!(update(&mut player, 85), "2 1");
    player.set_looping(false);
    assert_eq!(update(&mut player, 0), "2");
}

#[test]
fn f15_seek_goes_to_the_first_place_in_the_route() {
    for (direction, reports) in [(Direction::PingPong, "1 2"), (Direction::Reverse, "1 0")] {
        let mut player = set(player(&[10; 4]), direction, false);
        player.update(ms(500));
        player.seek(1).unwrap();
        assert_eq!(update(&mut player, 13), reports);
        assert_eq!(player.elapsed(), ms(3));
    }
}

#[test]
fn f15_seek_keeps_a_pending_delay() {
    let mut player = delayed(100);
    player.seek(2).unwrap();
    assert_eq!(player.delay(), ms(100));
}

#[test]
fn f15_seek_out_of_range_changes_nothing() {
    let mut player = swipe();
    player.update(ms(50));
    let before = player.clone();
    let message = player.seek(3).unwrap_err().to_string();
    assert_eq!(message, "cannot seek to position 3: the clip's last is 2");
    assert!(player.seek(usize::MAX).is_err());
    assert_eq!(player, before);
}
