//! Short ways to write values, and to compare them.

use super::*;

/// A copy with a change.
pub(crate) fn with<T>(mut value: T, change: impl FnOnce(&mut T)) -> T {
    change(&mut value);
    value
}

pub(crate) fn at(x: f32, y: f32) -> Location {
    facing(x, y, 0.0).location()
}

pub(crate) fn facing(x: f32, y: f32, heading: f32) -> Position {
    Position {
        cell: CELL,
        origin: Vec3::new(x, y, 0.0),
        rotation: Quat::from_heading(heading),
    }
}

pub(crate) fn motion(command: C, speed: f32) -> Motion {
    Motion::new(command).with_speed(speed)
}

pub(crate) fn idle() -> MotionState {
    MotionState::default()
}

pub(crate) fn forward(command: C, speed: f32) -> MotionState {
    with(idle(), |s| (s.forward, s.forward_speed) = (command, speed))
}

pub(crate) fn running() -> MotionState {
    forward(C::RUN_FORWARD, 2.0)
}

/// An idle state with a list of the server's own actions.
pub(crate) fn listing(actions: &[(C, u16)]) -> ServerState {
    let action = |&(command, stamp)| Action {
        command,
        speed: 1.0,
        stamp,
        autonomous: false,
    };
    ServerState {
        actions: actions.iter().map(action).collect(),
        ..ServerState::default()
    }
}

pub(crate) fn order(kind: MovementKind) -> Movement {
    Movement {
        style: C::NON_COMBAT,
        kind,
    }
}

pub(crate) fn packet(sequence: u16, control: u16, movement: impl Into<Movement>) -> MotionUpdate {
    MotionUpdate {
        instance: 0,
        sequence,
        control,
        autonomous: false,
        movement: movement.into(),
    }
}

/// A position on the ground.
pub(crate) fn whereabouts(sequence: u16, position: Position) -> PositionUpdate {
    PositionUpdate {
        sequence,
        position,
        contact: true,
        ..PositionUpdate::default()
    }
}

/// The default parameters without `USE_SPHERES`.
pub(crate) fn plain() -> MoveParams {
    with(MoveParams::default(), |p| p.flags -= MoveFlags::USE_SPHERES)
}

pub(crate) fn plain_and(flags: MoveFlags) -> MoveParams {
    with(plain(), |p| p.flags |= flags)
}

pub(crate) fn ending_on(heading: f32) -> MoveParams {
    let params = plain_and(MoveFlags::USE_FINAL_HEADING);
    with(params, |p| p.desired_heading = heading)
}

pub(crate) fn done(command: C, success: bool) -> Event {
    Event::Done { command, success }
}

/// Equal to the last digit that the specification's examples give.
#[track_caller]
pub(crate) fn assert_near(actual: f32, expected: f32) {
    let slack = 1e-5 * expected.abs().max(1.0);
    assert!((actual - expected).abs() <= slack, "{actual} != {expected}");
}

#[track_caller]
pub(crate) fn assert_near3(actual: Vec3, expected: [f32; 3]) {
    assert_near(actual.x, expected[0]);
    assert_near(actual.y, expected[1]);
    assert_near(actual.z, expected[2]);
}
