//! Where a held object is.

use super::*;

#[track_caller]
fn assert_near(found: Vec3, expected: [f32; 3]) {
    assert!((found - Vec3::from(expected)).length() < 1e-5, "{found:?}");
}

/// Where part 2 of the fighter is, with location 1's offset, when it faces north.
fn right_hand(stage: &Stage) -> Vec3 {
    let (take, frame) = stage.showing(A);
    stage.origin(A) + Vec3::new(take as u32 as f32, frame + 0.25, 2.0)
}

#[test]
fn b6_the_holders_scale_moves_the_part_but_not_the_location() {
    let (id, offset) = (SetupId(0x0200_0020), Vec3::new(0.0, 0.2, 0.0));
    let statue = SetupBuilder::new(id, [mesh(1)])
        .placement(0, |_| Vec3::new(0.3, 0.1, 1.0))
        .holding_location(1, 0, offset)
        .holding_location(2, -1, offset)
        .holding_location(3, 1, offset);
    let mut stage = stage_with([statue.build().into()]);
    let position = Some(Position {
        rotation: Quat::from_heading(90.0),
        ..at(10.0, 20.0)
    });
    stage.create(
        A,
        Description {
            setup: Some(id),
            scale: 2.0,
            position,
            ..sword()
        },
    );
    stage.create(B, sword());
    for (location, expected) in [
        (1, [10.4, 19.4, 2.0]),
        (2, [10.2, 20.0, 0.0]),
        (3, [10.2, 20.0, 0.0]),
    ] {
        stage.send(B, wield(A, location, location as u16));
        assert_near(stage.origin(B), expected);
        assert!((stage.heading(B) - 90.0).abs() < 1e-4);
        assert_eq!(stage.actor(B).scale(), 1.0);
    }
}

#[test]
fn b6_b7_a_wielded_item_follows_the_hand_in_every_kind_of_step() {
    let whole = |stage: &mut Stage| stage.run(1);
    let in_phases = |stage: &mut Stage| {
        for wish in stage.world.begin_step(STEP, &mut stage.events).unwrap() {
            assert_eq!(wish.id, A, "a held object is not stepped");
        }
        stage.world.end_step(&mut stage.events);
    };
    for step in [whole, in_phases] {
        let mut stage = armoury();
        stage.send(B, wield(A, 1, 1));
        stage.create(C, in_hand_of(B, 1));
        stage.tell(A, state(M::RUN_FORWARD));
        for _ in 0..40 {
            step(&mut stage);
            assert_eq!(
                (stage.origin(B), stage.part(B).x),
                (right_hand(&stage), 1.0)
            );
            assert_eq!(stage.origin(C), stage.origin(B) + Vec3::new(0.0, 0.0, 1.0));
        }
        assert!(stage.origin(A).y > 23.0);
        stage.continues(8);
    }
}

#[test]
fn b6_placing_or_teleporting_a_holder_carries_what_it_holds_into_its_cell() {
    let mut stage = armoury();
    stage.send(B, wield(A, 1, 1));
    let [far, further] = [0x0505_0001, 0x0909_0001].map(|cell| Position {
        cell,
        ..at(5.0, 5.0)
    });
    stage.correct(A, far, 1);
    assert_eq!(
        (stage.cell(B), stage.origin(B)),
        (Some(far.cell), right_hand(&stage))
    );
    stage.world.place(A, further).unwrap();
    assert_eq!(
        (stage.cell(B), stage.world.holder(B)),
        (Some(further.cell), Some(A))
    );

    stage.send(A, pick_up(100));
    assert_eq!(stage.cell(B), None);
    let back = PositionUpdate {
        sequence: 101,
        teleport: 1,
        position: far,
        ..PositionUpdate::default()
    };
    stage.send(A, Update::Position(back));
    assert_eq!(stage.cell(B), Some(far.cell));
}

#[test]
fn b6_a_held_object_with_something_to_play_shows_the_frame_that_it_had_reached() {
    let mut stage = armoury();
    stage.create(
        C,
        Description {
            setup: Some(FLAG),
            ..sword()
        },
    );
    stage.run(4);
    stage.send(C, wield(A, 1, 1));
    stage.run(3);
    assert_eq!(
        stage.showing(C),
        (Take::Flutter, 3.0),
        "4/32 s at 30 frames a second"
    );
}

#[test]
fn without_poses_a_held_object_goes_with_the_part_in_its_placement() {
    let mut library = Library::new().without_poses();
    for record in records()
        .into_iter()
        .chain([fighter_setup(FIGHTER).build().into()])
    {
        library.add_record(&record.to_bytes().unwrap()).unwrap();
    }
    let mut stage = Stage::of(library);
    stage.create(A, fighter());
    stage.create(
        B,
        Description {
            setup: Some(CHEST),
            ..in_hand_of(A, 1)
        },
    );
    stage.tell(A, state(M::RUN_FORWARD));
    stage.run(40);
    assert!(stage.origin(A).y > 23.0);
    assert_eq!(
        stage.origin(B),
        stage.origin(A) + Vec3::new(0.0, 0.25, 12.0)
    );
}
