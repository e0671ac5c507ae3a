//! Scripts that are loaded on need.

use super::*;

/// A fade out that calls a swelling, and a fade in with a random call to a sound.
fn scripts() -> Vec<Record> {
    vec![
        effects_table(&[(HIDE, 1.0, 1), (UNHIDE, 1.0, 2)]),
        script(
            1,
            [
                (0.0, fade(0.0, 1.0, 0.25)),
                (0.125, sound(1)),
                (0.25, call(3, 0.0)),
            ],
        ),
        script(
            2,
            [
                (0.0, fade(1.0, 0.25, 0.125)),
                (0.0, call(4, 0.25)),
                (0.125, sound(2)),
            ],
        ),
        script(
            3,
            [
                (0.0, scale(2.0, 0.25)),
                (0.0, HookPayload::NoDraw { on: 1 }),
            ],
        ),
        script(4, [(0.0, sound(4))]),
    ]
}

/// Hides and shows `A`, whose wave then sets its scale. A record comes this many steps after it is
/// asked for; with `None`, all are there from the start.
fn session(delay: Option<usize>) -> Stage {
    let (table, records) = waving_with(&[scale(3.0, 0.0)]);
    let mut stage = stage_with(
        records
            .into_iter()
            .chain(scripts().into_iter().filter(|_| delay.is_none())),
    );
    stage.create(
        A,
        Description {
            table: Some(table),
            ..fighter()
        },
    );
    let mut asked = std::collections::BTreeMap::new();
    for step in 0..400 {
        match step {
            2 => stage.set_state(A, PhysicsState::GRAVITY | PhysicsState::HIDDEN),
            14 => stage.set_state(A, PhysicsState::GRAVITY),
            24 => stage.apply(A, Input::StartInterpreted(M::WAVE.into())),
            30 => stage.world.restore(&stage.world.snapshot()).unwrap(),
            _ => {}
        }
        for id in stage.world.needed_records() {
            if *asked.entry(id).or_insert(step) + delay.unwrap() == step {
                let record = scripts().into_iter().find(|record| record.id() == id);
                stage.world.library_mut().add(record.unwrap()).unwrap();
            }
        }
        stage.run(1);
    }
    stage
}

#[test]
fn scripts_that_come_late_leave_the_object_just_as_if_they_had_been_there() {
    let on_time = session(None);
    assert_eq!(
        (on_time.sounds(A), on_time.actor(A).scale()),
        (vec![1, 2, 4], 3.0)
    );
    assert_eq!(on_time.translucencies(A), [0.25; 4]);
    for delay in [0, 1, 5, 20, 60] {
        let late = session(Some(delay));
        assert_eq!(late.sounds(A), on_time.sounds(A), "{delay}");
        assert_eq!(late.world.snapshot(), on_time.world.snapshot(), "{delay}");
        for record in scripts() {
            assert_eq!(late.count(A, Event::NeedsRecord { id: record.id() }), 1);
        }
    }
}

#[test]
fn a_file_gives_scripts_on_need_and_objects_do_without_those_that_it_lacks() {
    let stored = scripts()
        .into_iter()
        .map(|record| (record.id(), record.to_bytes().unwrap()));
    let file = Dat::new(dat::to_bytes(stored).unwrap()).unwrap();
    let mut stage = stage_with([]);
    assert_eq!(stage.create(A, fighter()), Receipt::Applied);
    assert_eq!(stage.world.needed_records(), [0; 0]);
    assert_eq!(stage.explained(A, play(9)), ["B52"]);
    stage.send(A, play(4));
    assert_eq!(
        stage.world.load_waiting(&file, &mut stage.events).unwrap(),
        [script_id(9).0]
    );
    assert_eq!(stage.listen(A, 2), [(1, 4)]);
}

#[test]
fn a_script_that_never_comes_holds_up_the_others_for_1024_steps_and_hooks_not_at_all() {
    let (table, records) = waving_with(&[scale(3.0, 0.0)]);
    let mut stage = stage_with(records.into_iter().chain(scripts()));
    stage.create(
        A,
        Description {
            table: Some(table),
            ..fighter()
        },
    );
    stage.send(A, play(9));
    stage.send(A, play(4));
    stage.apply(A, Input::StartInterpreted(M::WAVE.into()));
    stage.continues(2);
    assert_eq!(stage.actor(A).scale(), 3.0);
    assert_eq!(stage.listen(A, 1100), [(1021, 4)]);
    assert_eq!(
        (stage.world.needed_records(), stage.actor(A).scale()),
        (vec![], 3.0)
    );
}

#[test]
fn a_world_that_is_restored_without_its_scripts_asks_for_them_and_goes_on() {
    let mut stage = stage_with(scripts());
    stage.create(A, fighter());
    stage.send(A, play(1));
    stage.run(2);
    let mut copy = stage_with([]);
    copy.world.restore(&stage.world.snapshot()).unwrap();
    copy.run(8);
    assert_eq!(copy.world.needed_records(), [script_id(1).0]);
    for record in scripts() {
        copy.world.library_mut().add(record).unwrap();
    }
    copy.run(24);
    stage.run(32);
    assert_eq!(copy.world.snapshot(), stage.world.snapshot());
}
