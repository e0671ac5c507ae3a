//! Where to draw an object between steps (D8, P33).

use crate::harness::*;

#[test]
fn d8_an_object_is_drawn_ahead_only_while_playback_moves_it() {
    let mut runner = Actor::new(human(), with(Spawn::creature(), |s| s.scale = 3.0));
    runner
        .obey(forward(C::RUN_FORWARD, 1.0))
        .add(TARGET, 5.0, 0.0);
    // Half a tick at 4 m/s, scaled.
    let ahead = |a: &Actor| a.me.offset_ahead(TICK / 2.0);
    assert_near3(ahead(&runner).origin, [0.0, 0.1875, 0.0]);

    for input in [
        Input::StickTo(TARGET),
        Input::SetPhysics(PhysicsState::STATIC),
        Input::SetPhysics(PhysicsState::HIDDEN),
        Input::SetPhysics(PhysicsState::FROZEN),
    ] {
        assert_eq!(
            ahead(runner.clone().apply(input)),
            Transform::IDENTITY,
            "{input:?}"
        );
    }
    runner.receive(Update::Position(whereabouts(1, facing(1.0, 0.0, 0.0))));
    assert_eq!(ahead(&runner), Transform::IDENTITY);
}
