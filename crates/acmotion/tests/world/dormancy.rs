//! Steps leave out the objects that they would not change, and nothing else shows it.

use crate::stage::*;

fn awake(stage: &Stage) -> Vec<ObjectId> {
    stage
        .world
        .iter_awake()
        .map(|(actor, _)| actor.id())
        .collect()
}

#[test]
fn a_step_passes_over_what_is_asleep_held_far_or_out_of_sight() {
    let mut stage = Stage::with_player();
    let [held, far, unseen] = [4, 5, 6].map(ObjectId);
    stage.create(B, door(M::OFF, at(3.0, 0.0)));
    stage.create(
        held,
        Description {
            position: None,
            parent: Some(B),
            location: 1,
            ..creature(at(0.0, 0.0))
        },
    );
    stage.create(far, creature(at(0.0, 150.0)));
    stage.create(
        unseen,
        creature(Position {
            cell: 0x0909_0001,
            ..at(0.0, 0.0)
        }),
    );
    stage.run(20);
    assert_eq!((awake(&stage), stage.world.len()), (vec![A], 5));

    stage.tell(B, state(M::ON));
    stage.run(2);
    assert_eq!(awake(&stage), [A, B, held]);
}

#[test]
fn p32_a_far_object_plays_from_the_step_that_begins_with_the_player_in_range() {
    let mut stage = Stage::with_player();
    stage.create(B, creature(at(0.0, 130.0)));
    for y in 0..40 {
        let before = stage.showing(B);
        stage.world.place(A, at(0.0, y as f32)).unwrap();
        stage.run(1);
        assert_eq!(stage.showing(B) != before, y > 34, "at {y}");
    }
}

#[test]
fn m24_a_timer_keeps_its_phase_however_long_nothing_reads_it() {
    for wait in [5, 700, 1024, 2500] {
        // The first is watched all along, so its timer is read in every step.
        let [watched, unwatched] = [true, false].map(|is_watched| {
            let mut stage = Stage::with(door(M::OFF, at(0.0, 50.0)));
            stage.create(C, creature(at(0.0, 49.0)));
            if is_watched {
                stage.tell(C, stick(A));
            }
            for step in 0..wait {
                let seconds = 0.03 + (step * 7 % 11) as f32 / 300.0;
                stage.world.step(seconds, &mut stage.events).unwrap();
                if is_watched {
                    stage.tell(C, stick(A));
                }
            }
            stage.create(B, creature(at(0.0, 0.0)));
            stage.tell(B, chase(A));
            stage.run(1);
            stage.world.place(A, at(50.0, 0.0)).unwrap();
            let turns = |_: &usize| {
                stage.run(1);
                stage.heading(B) > 0.0
            };
            (0..40).find(turns)
        });
        assert!(watched.is_some());
        assert_eq!(watched, unwatched, "after {wait} steps");
    }
}
