//! The words that a timeline has for inputs.

use acmotion::*;

#[test]
fn news_and_goals_are_put_in_words() {
    let target = ObjectId(2);
    let report = Input::TargetReport {
        target,
        location: Position::default().location(),
        velocity: Vec3::ZERO,
    };
    let abilities = Abilities::from_skills(0, 150, 0.5).with_run_rate(2.0);
    let chase = Input::Move(Goal::Object(target), MoveParams::default());
    for (input, words) in [
        (report, "target 2 is at (0, 0, 0)"),
        (chase, "move to 2"),
        (Input::TargetLost(target), "target 2 is gone"),
        (Input::StickTo(target), "stick to 2"),
        (Input::EnterWorld(Contact::Ground), "enter the world"),
        (Input::LeaveWorld, "leave the world"),
        (Input::Teleport, "teleport"),
        (
            Input::SetPhysics(PhysicsState::GRAVITY),
            "physics state 0x00000400",
        ),
        (Input::SetLocal(true), "become the local player"),
        (
            Input::SetAbilities(abilities),
            "run rate 2, jump skill 150, load 0.5",
        ),
        (Input::Exhaustion, "take up the new run rate"),
    ] {
        assert_eq!(replay::label::input(input, Numbering::Final), words);
    }
}
