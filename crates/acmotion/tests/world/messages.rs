//! Deferral, creation, deletion and parents (I36, I43-I45, O1, O10, O21).

use crate::records::Take::*;
use crate::stage::*;

fn standing() -> Description {
    creature(at(0.0, 0.0))
}

#[test]
fn i36_early_messages_are_applied_in_their_order_of_arrival() {
    let mut stage = Stage::new();
    assert_eq!(
        stage.send(A, motion(0, 2, state(M::SITTING))),
        Receipt::Deferred
    );
    stage.send(B, motion(0, 1, state(M::DEAD)));
    stage.send(A, motion(0, 1, state(M::RUN_FORWARD)));
    stage.create(A, standing());
    assert_eq!(stage.watch(A, 16), [SitDown, Sit]);
    assert_eq!(
        stage.count(A, Event::Packet(Receipt::Dropped(DropReason::Stale))),
        1
    );
    stage.create(B, standing());
    assert_eq!(stage.showing(B), (Die, 0.0));
}

#[test]
fn i36_a_message_for_a_later_instance_outlasts_the_earlier_ones() {
    let mut stage = Stage::with(standing());
    assert_eq!(
        stage.send(A, motion(2, 1, state(M::SITTING))),
        Receipt::Deferred
    );
    stage.create(A, life(1, standing()));
    assert_eq!(stage.showing(A).0, Idle);
    stage.send(A, Update::Delete { instance: 1 });
    stage.create(A, life(2, standing()));
    assert_eq!(stage.showing(A).0, SitDown);
}

#[test]
fn i36_the_4097th_deferred_message_pushes_out_the_oldest() {
    for (others, shown, lost) in [(4095, SitDown, 0), (4096, Idle, 1)] {
        let mut stage = Stage::new();
        stage.tell(A, state(M::SITTING));
        for _ in 0..others {
            stage.tell(B, state(M::READY));
        }
        stage.create(A, standing());
        assert_eq!(stage.showing(A).0, shown);
        assert_eq!(
            stage.count(A, Event::Packet(Receipt::Dropped(DropReason::Overflow))),
            lost
        );
    }
}

#[test]
fn a_message_that_is_unfit_malformed_or_foreign_changes_nothing() {
    let mut stage = Stage::new();
    let unfit = stage.create(A, creature(at(f32::NAN, 0.0)));
    assert_eq!(unfit, Receipt::Dropped(DropReason::NotFinite));
    let bytes = wire::ServerMessage::new(A, Update::Create(standing().into()))
        .encode()
        .unwrap();
    assert!(
        stage
            .world
            .receive_bytes(&bytes[..30], &mut stage.events)
            .is_err()
    );
    assert_eq!(
        stage
            .world
            .receive_bytes(&[0xE0, 0xF7, 0, 0], &mut stage.events),
        Ok(None)
    );
    assert!(stage.world.is_empty());
}

#[test]
fn messages_cannot_pass_the_limit_on_objects_but_can_replace_one() {
    let mut stage = Stage::with(standing());
    stage.world.settings_mut().max_objects = 1;
    assert_eq!(
        stage.create(B, standing()),
        Receipt::Dropped(DropReason::Overflow)
    );
    assert_eq!(stage.create(A, life(1, standing())), Receipt::Applied);
    assert_eq!(stage.world.len(), 1);
}

#[test]
fn i43_i44_a_new_creature_is_in_its_cycle_and_its_actions_are_spent_unseen() {
    let waving = actions(M::RUN_FORWARD, &[M::ATTACK_HIGH_1]);
    let mut stage = Stage::with(Description {
        movement: Some(waving.clone().into()),
        ..standing()
    });
    assert_eq!(stage.events.as_slice(), [(A, Event::Created)]);
    assert_eq!(stage.watch(A, 16), [Run]);
    stage.tell(A, waving);
    assert_eq!(stage.watch(A, 16), [Run]);
}

#[test]
fn i45_only_a_newer_instance_or_an_update_object_recreates() {
    let mut stage = Stage::with(life(5, standing()));
    let elsewhere = |instance, x| life(instance, creature(at(x, 0.0)));
    assert_eq!(
        stage.create(A, elsewhere(4, 4.0)),
        Receipt::Dropped(DropReason::OldInstance)
    );
    assert_eq!(
        stage.create(A, elsewhere(5, 5.0)),
        Receipt::Dropped(DropReason::Stale)
    );
    assert_eq!(
        (stage.origin(A).x, stage.count(A, Event::Deleted)),
        (0.0, 0)
    );
    assert_eq!(stage.create(A, elsewhere(6, 6.0)), Receipt::Applied);
    assert_eq!(stage.origin(A).x, 6.0);
    stage.send(A, Update::Recreate(elsewhere(1, 1.0).into()));
    assert_eq!(
        (
            stage.origin(A).x,
            stage.count(A, Event::Deleted),
            stage.world.len()
        ),
        (1.0, 2, 1)
    );
}

#[test]
fn i45_an_equal_instance_acts_as_a_movement_and_plays_its_link() {
    let mut stage = Stage::with(standing());
    let sequences = Sequences {
        movement: 1,
        ..Sequences::default()
    };
    stage.create(
        A,
        Description {
            movement: Some(state(M::SITTING).into()),
            sequences,
            ..standing()
        },
    );
    assert_eq!(stage.watch(A, 16), [SitDown, Sit]);
}

#[test]
fn o21_a_deletion_forgets_one_object_and_leaves_the_others_as_they_were() {
    let mut stage = Stage::with(standing());
    stage.create(B, creature(at(2.0, 0.0)));
    stage.create(C, creature(at(3.0, 0.0)));
    stage.send(A, Update::Delete { instance: 0 });
    assert!(stage.world.actor(A).is_none());
    assert_eq!([B, C].map(|id| stage.origin(id).x), [2.0, 3.0]);
    assert_eq!(
        stage
            .world
            .apply(A, Input::StopCompletely, &mut stage.events),
        Err(MotionError::UnknownObject)
    );
}

#[test]
fn o21_an_early_deletion_takes_effect_when_that_instance_is_created() {
    let mut stage = Stage::new();
    assert_eq!(
        stage.send(A, Update::Delete { instance: 0 }),
        Receipt::Deferred
    );
    stage.create(A, standing());
    assert!(stage.world.is_empty());
}

#[test]
fn o21_the_player_is_never_deleted_and_stays_the_player_when_recreated() {
    let mut stage = Stage::with_player();
    let abilities = stage.actor(A).abilities();
    assert_eq!(
        stage.send(A, Update::Delete { instance: 0 }),
        Receipt::Dropped(DropReason::LocalPlayer)
    );
    stage.create(A, life(1, standing()));
    assert!(stage.actor(A).is_local());
    assert_eq!(stage.actor(A).abilities(), abilities);
}

#[test]
fn o10_o4_an_object_is_picked_up_and_a_position_puts_it_down() {
    let mut stage = Stage::with(standing());
    stage.create(B, creature(at(0.0, 30.0)));
    stage.tell(B, chase(A));
    let sequences = Sequences {
        position: 1,
        ..Sequences::default()
    };
    stage.create(
        A,
        Description {
            position: None,
            sequences,
            ..standing()
        },
    );
    assert_eq!(stage.actor(A).contact(), None);
    assert_eq!(stage.endings(B), [], "B3: no watcher is told");

    stage.correct(A, at(4.0, 0.0), 0);
    assert_eq!(
        (stage.actor(A).contact(), stage.origin(A).x),
        (Some(Contact::Ground), 4.0)
    );
    stage.run(3);
    assert_eq!(stage.showing(A), (Idle, 3.0));
}

#[test]
fn o6_o8_a_teleport_places_at_once_and_the_object_runs_on() {
    let mut stage = Stage::with_player();
    stage.create(
        B,
        Description {
            movement: Some(state(M::RUN_FORWARD).into()),
            ..standing()
        },
    );
    stage.run(1);
    for id in [A, B] {
        stage.correct(id, at(50.0, 0.0), 1);
        assert_eq!(
            (stage.origin(id).x, stage.count(id, Event::Teleported)),
            (50.0, 1)
        );
    }
    stage.correct(A, at(60.0, 0.0), 1);
    assert_eq!(stage.watch(B, 8), [Run]);
    assert_eq!((stage.origin(A).x, stage.origin(B).y), (50.0, 1.0));
}

#[test]
fn a_removed_player_makes_way_for_the_next() {
    let Stage { world, events, .. } = &mut Stage::new();
    let body = world.library_mut().body(None, Some(MODEL)).unwrap();
    for id in [A, B] {
        let spawn = Spawn::player().with_id(id);
        world
            .spawn(body.clone(), spawn, at(0.0, 0.0), events)
            .unwrap();
        assert_eq!(world.player(), Some(id));
        assert!(world.remove(id, events));
        assert_eq!(world.player(), None);
    }
}
