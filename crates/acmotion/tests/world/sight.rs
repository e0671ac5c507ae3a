//! Objects that go out of the player's sight, and are forgotten.

use crate::stage::*;

/// The stage's steps in a second.
pub(crate) const SECOND: usize = 32;

/// A place this many landblocks east of the stage's usual one.
pub(crate) fn east(landblocks: u32) -> Position {
    let usual = at(0.0, 0.0);
    Position {
        cell: usual.cell + (landblocks << 24),
        ..usual
    }
}

fn room(number: u32) -> Position {
    Position {
        cell: 0x0101_0100 + number,
        ..at(0.0, 0.0)
    }
}

/// The player `A`, with `B` walking beside it.
fn town() -> Stage {
    let mut stage = Stage::with_player();
    stage.create(B, creature(at(5.0, 0.0)));
    stage.tell(B, state(M::WALK_FORWARD));
    stage
}

#[test]
fn b14_b15_what_is_two_landblocks_away_is_forgotten_after_25_seconds() {
    let mut stage = town();
    stage.world.settings_mut().limit_range = false;
    stage.events.set_explaining(true);
    stage.correct(A, east(1), 1);
    stage.run(30 * SECOND);
    assert_eq!(stage.world.deadline(B), None);

    stage.correct(A, east(2), 2);
    let left_at = stage.world.position(B);
    assert_eq!(stage.world.deadline(B), Some(55.0));
    stage.run(25 * SECOND);
    assert!(stage.world.is_out_of_sight(B) && !stage.actor(B).is_in_cell());
    assert_eq!(stage.world.position(B), left_at);
    stage.world.restore(&stage.world.snapshot()).unwrap();
    stage.run(1);
    assert_eq!((stage.world.len(), stage.count(B, Event::Deleted)), (1, 1));
    let mut said = stage.events.explanations().iter().map(|it| it.to_string());
    assert!(said.any(|text| text.contains("out of sight for 25 s")));
}

#[test]
fn b15_what_comes_back_into_sight_goes_on_as_it_was_and_no_watcher_is_told() {
    let mut stage = town();
    stage.create(C, creature(at(5.0, -30.0)));
    stage.tell(C, chase(B));
    stage.run(SECOND);
    stage.correct(A, east(5), 1);
    stage.run(20 * SECOND);
    stage.correct(A, east(0), 2);
    assert_eq!((stage.world.deadline(B), stage.origin(B).y), (None, 2.0));
    stage.run(SECOND);
    assert_eq!((stage.origin(B).y, stage.endings(C)), (4.0, vec![]));
}

#[test]
fn b15_each_position_out_of_sight_teleports_it_and_renews_its_deadline() {
    let mut stage = Stage::with_player();
    stage.create(B, creature(east(3)));
    assert_eq!(stage.world.deadline(B), Some(25.0));
    stage.run(10 * SECOND);
    stage.correct(B, east(4), 0);
    assert_eq!(stage.world.deadline(B), Some(35.0));
    stage.correct(B, at(3.0, 0.0), 0);
    assert_eq!((stage.world.deadline(B), stage.origin(B).x), (None, 3.0));
    assert_eq!(stage.count(B, Event::Teleported), 2);
}

#[test]
fn b15_one_that_walks_off_by_itself_goes_out_of_sight_too() {
    let mut stage = Stage::with_player();
    stage.world.settings_mut().limit_range = false;
    stage.create(B, creature(at(0.0, 380.0)));
    stage.tell(B, state(M::WALK_FORWARD));
    stage.run(SECOND);
    assert!(!stage.world.is_out_of_sight(B));
    stage.run(2 * SECOND);
    assert!(stage.world.is_out_of_sight(B));
}

#[test]
fn b15_what_it_holds_is_forgotten_with_it_but_not_what_is_picked_up() {
    let mut stage = town();
    let (holder, item) = (ObjectId(10), |n: u32| ObjectId(10 + n));
    let description = stage.holder(at(0.0, 3.0));
    stage.create(holder, description);
    let held = Description {
        parent: Some(holder),
        location: 1,
        ..creature(at(0.0, 0.0))
    };
    stage.create(item(1), held.clone());
    stage.correct(A, east(5), 1);
    assert_eq!(stage.world.deadline(item(1)), Some(25.0));
    stage.create(item(2), held);
    let (instance, sequence) = (0, 1);
    stage.send(B, Update::Pickup { instance, sequence });
    stage.run(51 * SECOND);
    assert!(stage.world.iter().map(|(actor, _)| actor.id()).eq([A, B]));
}

#[test]
fn b15_d14_scenery_the_hosts_own_and_an_onlookers_objects_stay() {
    let mut stage = Stage::with_player();
    let scenery = Description {
        state: PhysicsState::STATIC,
        ..creature(at(1.0, 0.0))
    };
    stage.create(B, scenery);
    let body = stage.world.library_mut().body(None, Some(MODEL)).unwrap();
    let (spawn, events) = (Spawn::creature().with_id(C), &mut stage.events);
    stage.world.spawn(body, spawn, east(9), events).unwrap();
    stage.correct(A, east(5), 1);
    stage.run(30 * SECOND);
    assert_eq!(stage.world.len(), 3);

    let mut onlooker = Stage::with(creature(east(0)));
    onlooker.create(B, creature(east(9)));
    onlooker.run(30 * SECOND);
    assert_eq!(onlooker.world.len(), 2);
}

#[test]
fn b15_d14_indoors_the_host_can_say_which_cells_are_visible() {
    let mut stage = town();
    stage.create(C, creature(room(2)));
    stage.correct(A, room(0), 1);
    let unseen = |stage: &Stage| [B, C].map(|id| stage.world.is_out_of_sight(id));
    assert_eq!(unseen(&stage), [false, false]);
    for (rooms, sees_outside, expected) in [
        ([2, 0], false, [true, false]),
        ([0, 1], true, [false, false]),
        ([0, 1], false, [true, true]),
    ] {
        let cells = rooms.map(|number| room(number).cell);
        (stage.world).set_visible_cells(&cells, sees_outside, &mut stage.events);
        stage.world.restore(&stage.world.snapshot()).unwrap();
        stage.run(SECOND);
        assert_eq!(unseen(&stage), expected);
    }
    stage.correct(A, east(0), 2);
    assert_eq!(unseen(&stage), [false, false]);
}

#[test]
fn b16_a_second_description_renews_the_deadline_even_if_it_is_stale() {
    let mut stage = Stage::with_player();
    stage.create(B, creature(east(3)));
    stage.run(10 * SECOND);
    assert_ne!(stage.create(B, creature(east(3))), Receipt::Applied);
    assert_eq!(stage.world.deadline(B), Some(35.0));
}

#[test]
fn b12_cells_are_loaded_before_deadlines_pass_and_those_before_steps() {
    for (returns, steps_taken) in [(true, Some(1.0)), (false, None)] {
        let mut stage = town();
        stage.correct(A, east(5), 1);
        stage.run(25 * SECOND);
        if returns {
            stage.world.place(A, east(0)).unwrap();
        }
        stage.run(1);
        let walked = stage.world.position(B).map(|at| at.origin.y);
        assert_eq!(walked.map(|metres| metres / (2.0 * STEP)), steps_taken);
    }
}

#[test]
fn after_a_return_to_town_the_servers_fresh_numbers_are_not_stale() {
    let mut stage = town();
    stage.create(C, door(M::OFF, at(2.0, 0.0)));
    stage.send(C, motion(0, 6, state(M::ON)));
    stage.correct(A, east(40), 1);
    stage.run(60 * SECOND);
    stage.correct(A, east(0), 2);
    stage.create(C, door(M::OFF, at(2.0, 0.0)));
    assert_eq!(stage.send(C, motion(0, 2, state(M::ON))), Receipt::Applied);
    // It died while the player was away.
    assert!(stage.world.actor(B).is_none());
}
