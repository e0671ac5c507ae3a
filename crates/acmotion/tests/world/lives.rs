//! Placeholders, objects that are made anew, and the player's coming and going.

use crate::sight::{SECOND, east};
use crate::stage::*;

const LAPSED: Event = Event::Packet(Receipt::Dropped(DropReason::Lapsed));
const ARRIVAL: [u8; 12] = [0xB1, 0xF7, 0, 0, 1, 0, 0, 0, 0xA1, 0, 0, 0];

/// Empties the outbox, and counts the messages in it that are `wanted`. Each has the sequence 1.
fn times_sent(stage: &mut Stage, wanted: &[u8]) -> usize {
    let sent = stage.world.drain_outgoing();
    sent.filter(|message| message.encode(&mut 0).unwrap() == wanted)
        .count()
}

fn times_asked_for(stage: &mut Stage, id: ObjectId) -> usize {
    times_sent(stage, &[[0xEA, 0xF6, 0, 0], id.0.to_le_bytes()].concat())
}

#[test]
fn b13_a_placeholder_is_asked_for_after_20_seconds_and_lasts_25_from_its_latest_message() {
    for (created_at, forward) in [(34, M::WALK_FORWARD), (36, M::READY)] {
        let mut stage = Stage::new();
        stage.tell(B, state(M::SITTING));
        stage.run(10 * SECOND);
        stage.tell(B, state(M::WALK_FORWARD));
        stage.run(10 * SECOND);
        assert_eq!(times_asked_for(&mut stage, B), 0);
        stage.world.restore(&stage.world.snapshot()).unwrap();
        stage.run(1);
        assert_eq!(times_asked_for(&mut stage, B), 1);
        stage.run((created_at - 20) * SECOND);
        stage.create(B, creature(at(0.0, 0.0)));
        assert_eq!(stage.actor(B).state().forward, forward);
        assert_eq!(stage.count(B, LAPSED), if created_at == 36 { 2 } else { 0 });
        stage.run(60 * SECOND);
        assert_eq!((times_asked_for(&mut stage, B), stage.world.len()), (0, 1));
    }
}

#[test]
fn b13_a_delete_that_overtook_its_object_acts_only_within_25_seconds() {
    for (seconds, survivors) in [(24, 0), (600, 1)] {
        let mut stage = Stage::new();
        stage.send(B, Update::Delete { instance: 0 });
        stage.run(seconds * SECOND);
        stage.create(B, creature(at(0.0, 0.0)));
        assert_eq!(stage.world.len(), survivors);
    }
}

#[test]
fn b13_a_listed_child_is_asked_for_until_its_holder_has_gone() {
    let mut stage = Stage::new();
    let holder = stage.holder(at(0.0, 0.0));
    let children = vec![Child { id: B, location: 1 }];
    stage.create(A, Description { children, ..holder });
    stage.run(61 * SECOND);
    assert_eq!(
        (times_asked_for(&mut stage, B), stage.world.deadline(B)),
        (3, None)
    );
    stage.send(A, Update::Delete { instance: 0 });
    stage.run(120 * SECOND);
    assert_eq!(times_asked_for(&mut stage, B), 1);
}

#[test]
fn b13_an_object_that_is_loading_is_not_asked_for_and_keeps_its_messages() {
    let mut stage = Stage::of(Library::new());
    stage.tell(B, state(M::SITTING));
    stage.create(B, creature(at(0.0, 0.0)));
    stage.run(60 * SECOND);
    let file = file_with(0, None);
    stage.world.load_waiting(&file, &mut stage.events).unwrap();
    assert_eq!(stage.actor(B).state().forward, M::SITTING);
    assert_eq!(times_asked_for(&mut stage, B), 0);
}

#[test]
fn b17_d13_a_message_for_a_newer_instance_has_no_deadline_and_is_not_lost() {
    let mut stage = Stage::with(creature(at(0.0, 0.0)));
    stage.send(A, motion(1, 1, state(M::SITTING)));
    stage.run(60 * SECOND);
    assert_eq!(
        (times_asked_for(&mut stage, A), stage.world.deadline(A)),
        (0, None)
    );
    stage.create(A, life(1, creature(at(0.0, 0.0))));
    assert_eq!(stage.actor(A).state().forward, M::SITTING);

    // It does not outlast its object for long.
    stage.send(A, motion(2, 1, state(M::SITTING)));
    stage.send(A, Update::Delete { instance: 1 });
    stage.run(26 * SECOND);
    assert_eq!(stage.count(A, LAPSED), 1);
}

#[test]
fn b18_update_object_makes_even_the_player_anew_whatever_its_numbers() {
    let mut stage = Stage::with_player();
    stage.create(A, life(5, creature(at(0.0, 0.0))));
    stage.create(B, creature(at(0.0, 30.0)));
    stage.create(C, creature(east(3)));
    stage.tell(B, chase(A));
    stage.run(SECOND);
    stage.send(A, Update::Recreate(life(2, creature(at(7.0, 0.0))).into()));
    assert_eq!(
        (stage.actor(A).sequences().instance, stage.origin(A).x),
        (2, 7.0)
    );
    assert!(stage.actor(A).is_local());
    assert_eq!(stage.endings(B), [Some(MotionError::TargetLost)]);
    assert_eq!(stage.world.deadline(C), Some(25.0));
}

#[test]
fn b19_d12_a_second_character_finds_nothing_of_the_first() {
    let endings: [fn(&mut Stage); 3] = [
        |stage| _ = stage.send(ObjectId(0), Update::LogOff),
        |stage| stage.world.reset(&mut stage.events),
        |_| {},
    ];
    for end_visit in endings {
        let mut stage = Stage::with_player();
        let abilities = stage.actor(A).abilities();
        stage.create(B, creature(at(3.0, 0.0)));
        stage.tell(C, state(M::SITTING));
        let setup = Some(SetupId(0x0200_0999));
        stage.create(
            ObjectId(4),
            Description {
                setup,
                ..Description::default()
            },
        );
        stage.send(A, Update::Player);
        assert_eq!(stage.world.len(), 2);

        end_visit(&mut stage);
        stage.send(C, Update::Player);
        assert!(stage.world.is_empty() && stage.world.needed_records().is_empty());
        assert_eq!([A, B].map(|id| stage.count(id, Event::Deleted)), [1, 1]);
        assert_eq!(stage.count(A, Event::Reset), 1);
        assert_eq!(stage.create(C, creature(east(9))), Receipt::Applied);
        assert_eq!(stage.world.player(), Some(C));
        assert_eq!(stage.actor(C).state().forward, M::READY);
        assert_eq!(stage.actor(C).abilities(), abilities);
    }
}

#[test]
fn b20_the_player_waits_in_portal_space_until_it_is_teleported_or_shown() {
    let arrivals: [fn(&mut Stage); 2] = [
        |stage| stage.correct(A, east(9), 1),
        |stage| stage.set_state(A, PhysicsState::GRAVITY),
    ];
    for arrive in arrivals {
        let mut stage = Stage::with_player();
        stage.apply(A, Input::Press(M::WALK_FORWARD.into()));
        for _ in 0..2 {
            stage.send(A, Update::PlayerTeleport { sequence: 1 });
        }
        stage.run(SECOND);
        assert_eq!(
            (stage.origin(A).y, stage.actor(A).sequences().teleport),
            (2.0, 0)
        );
        stage.correct(A, at(0.0, 2.0), 0);
        stage.set_state(A, PhysicsState::GRAVITY | PhysicsState::HIDDEN);
        stage.world.restore(&stage.world.snapshot()).unwrap();
        assert!(stage.world.is_in_portal_space());
        assert_eq!(times_sent(&mut stage, &ARRIVAL), 0);

        arrive(&mut stage);
        assert!(!stage.world.is_in_portal_space());
        let changes = [true, false].map(|waiting| stage.count(A, Event::PortalSpace { waiting }));
        assert_eq!((changes, times_sent(&mut stage, &ARRIVAL)), ([1, 1], 1));
    }
}

#[test]
fn b20_a_teleport_is_ignored_without_a_player_or_when_it_is_old() {
    let teleport = |sequence| Update::PlayerTeleport { sequence };
    let receipt = Stage::new().send(A, teleport(1));
    assert_eq!(receipt, Receipt::Dropped(DropReason::NoPlayer));

    let mut stage = Stage::with_player();
    stage.correct(A, east(1), 5);
    assert_eq!(
        stage.send(A, teleport(4)),
        Receipt::Dropped(DropReason::OldTeleport)
    );
    assert!(!stage.world.is_in_portal_space());
    assert_eq!(stage.send(A, teleport(5)), Receipt::Applied);
}

#[test]
fn b20_a_host_with_a_tunnel_to_fade_reports_the_arrival_when_it_likes() {
    let mut stage = Stage::with_player();
    stage.world.settings_mut().reports_arrival = false;
    stage.send(A, Update::PlayerTeleport { sequence: 1 });
    stage.correct(A, east(9), 1);
    assert_eq!(times_sent(&mut stage, &ARRIVAL), 0);
    stage.world.report_arrival();
    assert_eq!(times_sent(&mut stage, &ARRIVAL), 1);
}

#[test]
fn b20_a_player_that_logs_in_hidden_reports_its_arrival_once() {
    let mut stage = Stage::new();
    let hidden = Description {
        state: PhysicsState::GRAVITY | PhysicsState::HIDDEN,
        ..creature(at(0.0, 0.0))
    };
    stage.send(A, Update::Player);
    stage.create(A, hidden.clone());
    stage.send(A, Update::Recreate(hidden.into()));
    assert_eq!(times_sent(&mut stage, &ARRIVAL), 1);
}
