//! Every expectation here is derived from `docs/spec/flipbook.md`.

mod ani;
mod clips;
mod controls;
mod playing;
mod properties;

use std::time::Duration;

use flipbook::{Clip, Direction, Frame, Player, Report};

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// A player of frames with these durations, whose images are 100, 101 and so on.
fn player(durations: &[u64]) -> Player {
    let frames = (100..)
        .zip(durations)
        .map(|(image, &d)| Frame::new(image, ms(d)));
    Player::new(&Clip::new(frames).unwrap())
}

fn swipe() -> Player {
    player(&[40, 40, 80])
}

fn set(mut player: Player, direction: Direction, looping: bool) -> Player {
    player.set_direction(direction);
    player.set_looping(looping);
    player
}

fn once(player: Player) -> Player {
    set(player, Direction::Forward, false)
}

fn describe(report: Report) -> String {
    match report {
        Report::Entered {
            position,
            event: None,
            ..
        } => position.to_string(),
        Report::Entered {
            position,
            event: Some(name),
            ..
        } => format!("{position}:{name}"),
        Report::Looped => "looped".into(),
        Report::DelayEnded => "delay-ended".into(),
        Report::Finished { unused } => format!("finished+{}", unused.as_millis()),
        other => panic!("unknown report {other:?}"),
    }
}

/// An update's reports, with numbers for the positions entered.
fn update(player: &mut Player, milliseconds: u64) -> String {
    player
        .update(ms(milliseconds))
        .map(describe)
        .collect::<Vec<_>>()
        .join(" ")
}

/// The position, and the milliseconds elapsed on it.
fn state(player: &Player) -> (usize, u128) {
    (player.position(), player.elapsed().as_millis())
}
