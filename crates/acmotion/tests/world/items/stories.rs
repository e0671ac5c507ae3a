//! Any run of messages about items leaves a world whole.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

/// An object, a kind of message or step, another object and a location.
fn happening() -> impl Strategy<Value = (ObjectId, u8, ObjectId, u32)> {
    let id = || (1..6_u32).prop_map(ObjectId);
    (id(), 0..14_u8, id(), select(&[1, 1, 2, 3, 5][..]))
}

fn message(kind: u8, other: ObjectId, location: u32, sequence: u16) -> Option<Update> {
    let described = |description: Description| {
        let sequences = Sequences {
            position: sequence,
            state: sequence,
            ..Sequences::default()
        };
        Box::new(Description {
            sequences,
            ..description
        })
    };
    let state = |state| Update::State {
        instance: 0,
        sequence,
        state,
    };
    let children = vec![Child {
        id: other,
        location,
    }];
    Some(match kind {
        0 => Update::Create(described(fighter())),
        1 => Update::Create(described(Description {
            parent: Some(other),
            location,
            ..fighter()
        })),
        2 => Update::Recreate(described(Description {
            children,
            ..fighter()
        })),
        3 | 4 => wield(other, location, sequence),
        5 => pick_up(sequence),
        6 => Update::Position(PositionUpdate {
            sequence,
            position: at(location as f32, 0.0),
            contact: true,
            ..PositionUpdate::default()
        }),
        7 => Update::Delete { instance: 0 },
        8 => state(PhysicsState::HIDDEN),
        9 => state(PhysicsState::GRAVITY),
        10 => play(location),
        _ => return None,
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(64)
    })]

    #[test]
    fn holders_and_held_agree_and_a_restored_world_keeps_up(story in proptest::collection::vec(happening(), 80)) {
        let mut stage = stage_with([
            effects_table(&[(HIDE, 1.0, 1), (UNHIDE, 1.0, 2), (0, 0.0, 2)]),
            script(1, [(0.0, fade(0.0, 1.0, 0.1)), (0.05, HookPayload::DefaultScriptPart { part: 2 })]),
            script(2, [(0.0, scale(2.0, 0.1)), (0.0, call(1, 0.1)), (0.1, HookPayload::NoDraw { on: 1 })]),
        ]);
        let mut twin = Stage::of(stage.world.library().clone());
        for (sequence, (id, kind, other, location)) in (1..).zip(story) {
            twin.world.restore(&stage.world.snapshot()).unwrap();
            for stage in [&mut stage, &mut twin] {
                stage.events.clear();
                match message(kind, other, location, sequence) {
                    Some(update) => drop(stage.send(id, update)),
                    None => stage.run(2),
                }
            }
            prop_assert_eq!(twin.events.as_slice(), stage.events.as_slice());
            prop_assert!(twin.world.snapshot() == stage.world.snapshot());
            for (actor, _) in stage.world.iter() {
                let id = actor.id();
                prop_assert!(stage.held_by(id).iter().all(|&held| stage.world.holder(held) == Some(id)));
                match stage.world.holder(id) {
                    Some(holder) => {
                        prop_assert!(stage.held_by(holder).contains(&id) && actor.contact().is_none());
                        prop_assert_eq!(stage.cell(id), stage.cell(holder));
                    }
                    None => prop_assert_eq!(stage.cell(id).is_some(), actor.contact().is_some()),
                }
            }
        }
    }
}
