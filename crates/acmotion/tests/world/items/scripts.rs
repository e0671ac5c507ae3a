//! Which script plays, and when its hooks fire.

use super::*;

/// The scripts of B52's example, in a table with the limits 0.25 and 1.
fn example() -> Stage {
    let mut stage = stage_with([
        effects_table(&[(7, 0.25, 1), (7, 1.0, 2)]),
        script(1, [(0.5, sound(11)), (0.0, sound(10))]),
        script(2, [(0.25, sound(20))]),
        script(3, []),
    ]);
    stage.create(A, fighter());
    stage
}

#[test]
fn b48_a_script_or_a_sound_waits_for_its_object_and_a_script_is_dropped_in_no_cell() {
    let mut stage = example();
    for update in [
        play(2),
        Update::Sound {
            sound: 5,
            volume: 0.5,
        },
    ] {
        assert_eq!(stage.send(B, update), Receipt::Deferred);
    }
    stage.create(B, life(9, sword()));
    assert_eq!(
        stage.count(
            B,
            Event::Sound {
                sound: 5,
                volume: 0.5
            }
        ),
        1
    );
    assert_eq!(stage.listen(B, 10), [(8, 20)]);

    stage.send(A, pick_up(1));
    assert_eq!(stage.send(A, play(2)), Receipt::Dropped(DropReason::NoCell));
    assert_eq!(stage.explained(A, play_type(7, 1.0)), ["B48"]);
    assert_eq!(
        stage.send(A, play_type(7, f32::NAN)),
        Receipt::Dropped(DropReason::NotFinite)
    );
}

#[test]
fn b51_the_intensity_chooses_a_script_or_none() {
    for (intensity, expected) in [(0.25, &[10, 11][..]), (0.5, &[20]), (1.5, &[])] {
        let mut stage = example();
        let why = stage.explained(A, play_type(7, intensity));
        stage.run(32);
        assert_eq!(
            (&stage.sounds(A)[..], why == ["B51"]),
            (expected, expected.is_empty())
        );
    }
}

#[test]
fn b49_b52_scripts_play_in_order_of_time_and_one_after_another() {
    let mut stage = example();
    stage.send(A, play(1));
    assert_eq!(stage.listen(A, 3), [(1, 10)]);
    // An empty script, and an id that is no script's, take no time.
    for update in [
        play(3),
        Update::PlayScript {
            script: ScriptId(FIGHTER.0),
        },
        play(2),
    ] {
        stage.send(A, update);
    }
    assert_eq!(stage.listen(A, 29), [(13, 11), (21, 20)]);
    stage.send(A, play(2));
    assert_eq!(stage.listen(A, 32), [(8, 20)]);
}

#[test]
fn b52_scripts_run_far_away_and_hidden_but_wait_while_frozen_and_skip_nothing() {
    let mut stage = example();
    stage.send(C, Update::Player);
    stage.create(C, creature(at(150.0, 150.0)));
    stage.set_state(A, PhysicsState::HIDDEN);
    stage.send(A, play(2));
    assert_eq!(stage.listen(A, 8), [(8, 20)]);

    stage.set_state(A, PhysicsState::FROZEN);
    stage.send(A, play(1));
    assert_eq!(stage.listen(A, 32), []);
    stage.set_state(A, PhysicsState::GRAVITY);
    assert_eq!(stage.listen(A, 2), [(1, 10), (1, 11)]);
}

#[test]
fn b6_b53_a_held_objects_scripts_run_and_its_ramps_wait() {
    let mut stage = stage_with([script(1, [(0.0, scale(2.0, 0.25)), (0.25, sound(1))])]);
    stage.create(A, fighter());
    stage.create(B, in_hand_of(A, 5));
    stage.send(B, play(1));
    assert_eq!(
        (stage.listen(B, 16), stage.actor(B).scale()),
        (vec![(8, 1)], 1.0)
    );
    stage.correct(B, at(10.0, 20.0), 0);
    stage.run(1);
    assert_eq!(stage.actor(B).scale(), 2.0);
}

#[test]
fn b50_b54_a_setups_script_starts_at_creation_and_loops_in_time_by_calling_itself() {
    let id = SetupId(0x0200_0020);
    let torch = fighter_setup(id).default_script(script_id(1)).build();
    let mut stage = stage_with([
        torch.into(),
        script(1, [(0.0, sound(1)), (0.1, call(1, 0.0))]),
    ]);
    stage.create(
        A,
        Description {
            setup: Some(id),
            ..sword()
        },
    );
    stage.create(
        B,
        Description {
            setup: Some(id),
            position: None,
            ..sword()
        },
    );
    stage.continues(319);
    assert_eq!((stage.sounds(A).len(), stage.sounds(B).len()), (100, 0));
    stage.correct(B, at(0.0, 0.0), 0);
    stage.run(1);
    assert!(stage.sounds(B).len() >= 100);
}

#[test]
fn b54_a_pause_is_random_up_to_its_length_and_goes_on_the_same_from_a_snapshot() {
    let mut stage = stage_with([script(1, [(0.0, sound(1)), (0.0, call(1, 0.5))])]);
    stage.create(A, fighter());
    stage.send(A, play(1));
    let heard = stage.listen(A, 2000);
    let gaps = Vec::from_iter(heard.windows(2).map(|pair| pair[1].0 - pair[0].0));
    assert_eq!(
        (gaps.iter().min(), gaps.iter().max()),
        (Some(&1), Some(&16))
    );
    stage.continues(200);
}

#[test]
fn a_script_that_calls_itself_in_no_time_is_cut_off_with_a_hazard() {
    let mut stage = stage_with([script(1, [(0.0, sound(1)), (0.0, call(1, 0.0))])]);
    stage.create(A, fighter());
    stage.send(A, play(1));
    stage.run(3);
    assert_eq!(stage.sounds(A).len(), 65_536 / 2);
    assert_eq!(stage.count(A, Event::Hazard(Hazard::HooksDropped)), 1);
}

#[test]
fn the_257th_script_or_ramp_pushes_out_the_oldest() {
    let dropped = Event::Hazard(Hazard::EffectsDropped);
    let ramps = (0..257).map(|n| (0.0, scale(2.0 + n as f32, 0.25)));
    let mut stage = stage_with([
        script(1, [(0.0, sound(1))]),
        script(2, [(0.0, sound(2))]),
        script(3, ramps),
    ]);
    stage.create(A, fighter());
    for number in [1].into_iter().chain([2; 256]) {
        stage.send(A, play(number));
    }
    stage.run(1);
    assert_eq!(
        (stage.sounds(A), stage.count(A, dropped)),
        (vec![2; 256], 1)
    );
    stage.send(A, play(3));
    stage.run(16);
    assert_eq!((stage.actor(A).scale(), stage.count(A, dropped)), (3.0, 2));
}

#[test]
fn scripts_and_ramps_end_with_their_object() {
    let mut stage = stage_with([script(1, [(0.0, scale(2.0, 0.5)), (0.5, sound(1))])]);
    stage.create(A, fighter());
    stage.send(A, play(1));
    stage.run(4);
    stage.send(A, Update::Recreate(fighter().into()));
    assert_eq!((stage.listen(A, 32), stage.actor(A).scale()), (vec![], 1.0));
}
