//! `.ANI` files.

use std::time::Duration;

use flipbook::{Ani, Direction, Player};

/// A file writes back byte for byte, and plays alike in one update or in two.
pub fn ani(bytes: &[u8]) {
    let ani = match Ani::from_bytes(bytes) {
        Ok(ani) => ani,
        Err(error) => return assert!(error.offset() <= bytes.len()),
    };
    assert_eq!(ani.to_bytes().unwrap(), bytes);

    let Ok(clip) = ani.to_clip() else { return };
    let [first, second, looping, _] = ani.unknown;
    let [first, second] = [first, second].map(|word| Duration::from_millis(word as u64 % 1000));
    for direction in [Direction::Forward, Direction::Reverse, Direction::PingPong] {
        let mut whole = Player::new(&clip);
        whole.set_direction(direction);
        whole.set_looping(looping % 2 == 0);
        let mut halves = whole.clone();
        let reports = halves.update(first).count() + halves.update(second).count();
        assert_eq!(whole.update(first + second).count(), reports);
        let place = |player: &Player| (player.position(), player.elapsed());
        assert_eq!(place(&whole), place(&halves));
        assert!(whole.position() < clip.frames().len());
    }
}
