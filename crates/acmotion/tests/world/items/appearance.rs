//! Part swaps, hiding, and what a create message says of an object's looks.

use super::*;

fn wearing(sequence: u16, swaps: &[(u8, u32)]) -> Appearance {
    let swap = |&(part, number): &_| PartSwap {
        part,
        mesh: mesh(number),
    };
    Appearance {
        sequence,
        part_swaps: swaps.iter().map(swap).collect(),
    }
}

fn change(sequence: u16, swaps: &[(u8, u32)]) -> Update {
    Update::Appearance {
        instance: 0,
        appearance: wearing(sequence, swaps),
    }
}

#[test]
fn b55_swaps_add_up_the_later_of_two_stands_and_impossible_ones_are_skipped() {
    let mut stage = stage_with([]);
    stage.world.library_mut().mark_unavailable(mesh(66).0);
    stage.create(
        A,
        Description {
            appearance: wearing(5, &[(0, 10)]),
            ..fighter()
        },
    );
    assert_eq!(stage.meshes(A), [10, 2, 3, 4]);
    assert_eq!(stage.explained(A, change(5, &[(0, 11)])), ["B55"]);
    stage.send(
        A,
        change(6, &[(1, 20), (4, 50), (1, 21), (2, 66), (3, 0x0100_0000)]),
    );
    assert_eq!(stage.meshes(A), [10, 21, 3, 4]);
    stage.continues(1);
    stage.world.restore(&stage.world.snapshot()).unwrap();
    assert_eq!(stage.meshes(A), [10, 21, 3, 4]);
    assert_eq!(
        stage.send(A, change(6, &[])),
        Receipt::Dropped(DropReason::Stale)
    );
}

#[test]
fn b55_a_create_with_an_equal_instance_changes_the_appearance_if_its_number_is_newer() {
    let mut stage = armoury();
    let dressed = |sequence, number| Description {
        appearance: wearing(sequence, &[(3, number)]),
        ..fighter()
    };
    assert_eq!(stage.create(A, dressed(1, 40)), Receipt::Applied);
    stage.create(A, dressed(1, 41));
    assert_eq!(stage.meshes(A), [1, 2, 3, 40]);
    stage.create(A, life(1, fighter()));
    assert_eq!(stage.meshes(A), [1, 2, 3, 4]);
}

#[test]
fn another_model_has_none_of_the_old_ones_swaps() {
    let mut stage = armoury();
    stage.send(A, change(1, &[(0, 10)]));
    let body = stage.world.library_mut().body(None, Some(SWORD)).unwrap();
    stage.world.set_body(A, body, &mut stage.events).unwrap();
    assert_eq!(stage.meshes(A), [9]);
}

#[test]
fn a_mesh_in_place_of_a_setup_is_a_model_of_one_part_that_needs_no_record() {
    let mut stage = Stage::of(Library::new());
    let coin = Description {
        setup: Some(SetupId(mesh(7).0)),
        ..sword()
    };
    assert_eq!(stage.create(A, coin), Receipt::Applied);
    assert_eq!(stage.meshes(A), [7]);
    assert_eq!(
        stage.actor(A).pose(Sampling::default()).part(0),
        Some(Transform::IDENTITY)
    );
    stage.continues(1);
}

#[test]
fn b50_a_create_messages_tables_replace_the_setups_even_by_none() {
    let id = SetupId(0x0200_0020);
    let mut setup = fighter_setup(id)
        .default_table(CREATURE)
        .default_script_table(EFFECTS)
        .build();
    setup.default_sound_table = Some(0x2000_0001);
    let mut stage = stage_with([
        setup.into(),
        effects_table(&[(1, 1.0, 1)]),
        script(1, [(0.0, sound(1))]),
    ]);
    stage.create(
        A,
        Description {
            setup: Some(id),
            table: None,
            script_table: None,
            ..fighter()
        },
    );
    stage.create(
        B,
        Description {
            setup: Some(id),
            sound_table: Some(0x2000_0002),
            ..fighter()
        },
    );
    let body = stage.world.library_mut().body(None, Some(id)).unwrap();
    stage
        .world
        .spawn(
            body,
            Spawn::creature().with_id(C),
            at(0.0, 0.0),
            &mut stage.events,
        )
        .unwrap();
    for id in [A, B, C] {
        stage.send(id, play_type(1, 1.0));
        stage.tell(id, state(M::SITTING));
    }
    stage.continues(3);
    let [lost, described, spawned] = [A, B, C].map(|id| {
        (
            stage.showing(id),
            stage.sounds(id),
            stage.world.sound_table(id),
        )
    });
    assert_eq!(lost, ((Take::Idle, 3.0), vec![], None));
    assert_eq!(
        described,
        ((Take::SitDown, 3.0), vec![1], Some(0x2000_0002))
    );
    assert_eq!(spawned, ((Take::SitDown, 3.0), vec![1], Some(0x2000_0001)));
}

fn portal_stage() -> Stage {
    stage_with([
        effects_table(&[(HIDE, 1.0, 1), (UNHIDE, 1.0, 2)]),
        script(1, [(0.0, fade(1.0, 1.0, 0.0))]),
        script(2, [(0.0, fade(1.0, 0.0, 0.125))]),
    ])
}

#[test]
fn b21_hiding_plays_a_script_hides_what_is_held_and_overrides_the_collision_bits() {
    let (mut stage, usual) = (portal_stage(), PhysicsState::GRAVITY);
    let (ignore, report) = (
        PhysicsState::IGNORE_COLLISIONS,
        PhysicsState::REPORT_COLLISIONS,
    );
    stage.create(A, fighter());
    stage.create(B, in_hand_of(A, 1));
    stage.create(C, in_hand_of(B, 1));
    stage.set_state(A, usual | PhysicsState::HIDDEN | report);
    assert_eq!(
        stage.actor(A).physics(),
        usual | PhysicsState::HIDDEN | ignore
    );
    assert_eq!(
        [A, B, C].map(|id| stage.hidden_parts(id)[0]),
        [false, true, false]
    );
    stage.run(1);
    assert_eq!(stage.hidden_parts(A), [true; 4]);

    stage.set_state(A, usual | ignore);
    assert_eq!(stage.actor(A).physics(), usual | report);
    assert!(!stage.has(B, PhysicsState::NO_DRAW) && !stage.hidden_parts(B)[0]);
    stage.continues(5);
    assert_eq!(
        (stage.hidden_parts(A), stage.translucencies(A)),
        (vec![false; 4], vec![0.0; 4])
    );
}

#[test]
fn b21_b5_b4_one_created_hidden_in_no_cell_vanishes_and_so_does_what_it_holds_until_let_go() {
    let mut stage = portal_stage();
    stage.create(
        A,
        Description {
            state: PhysicsState::HIDDEN,
            position: None,
            ..fighter()
        },
    );
    stage.create(B, sword());
    stage.send(B, wield(A, 1, 1));
    assert!(stage.has(A, PhysicsState::IGNORE_COLLISIONS) && stage.has(B, PhysicsState::NO_DRAW));
    stage.correct(A, at(0.0, 0.0), 0);
    stage.run(1);
    assert_eq!(
        (stage.hidden_parts(A), stage.hidden_parts(B)),
        (vec![true; 4], vec![true])
    );
    stage.send(B, pick_up(2));
    assert_eq!(stage.hidden_parts(B), [false]);
}
