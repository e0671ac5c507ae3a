//! The states that the benchmarks give out.

use acmotion::{MotionCommand as M, MotionState, Movement};

/// Which state an actor gets at a tick.
pub(crate) fn pick(actor: u64, tick: u64) -> usize {
    let mut z = (actor * 300 + tick + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    ((z ^ (z >> 31)) >> 61) as usize
}

pub(crate) fn all() -> [Movement; 8] {
    [
        (M::READY, 1.0, None),
        (M::READY, 1.0, None),
        (M::WALK_FORWARD, 1.0, None),
        (M::WALK_FORWARD, 1.0, Some(-1.0)),
        (M::RUN_FORWARD, 1.5, None),
        (M::RUN_FORWARD, 2.5, None),
        (M::RUN_FORWARD, 2.0, Some(1.5)),
        (M::READY, 1.0, Some(1.0)),
    ]
    .map(|(forward, forward_speed, turn)| {
        let (turn, turn_speed) = turn.map_or((M::NONE, 1.0), |speed| (M::TURN_RIGHT, speed));
        MotionState {
            forward,
            forward_speed,
            turn,
            turn_speed,
            ..MotionState::default()
        }
        .into()
    })
}
