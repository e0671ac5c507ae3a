//! Loading changes no outcome, asks for each record once, and gives back what is not used.

use crate::records::Take::*;
use crate::stage::*;

const FAR: ObjectId = ObjectId(9);

/// A creature whose model, `CHEST`, a cold stage has to load.
fn stranger(position: Position) -> Description {
    Description {
        table: Some(CREATURE),
        setup: Some(CHEST),
        ..creature(position)
    }
}

/// Plays a story with all records loaded, and again with `late` arriving after each number of
/// steps in `delays`. Every object must end in the same state, bit for bit, with the same news.
fn assert_same_outcome(late: u32, delays: &[usize], story: impl Fn(&mut Stage, usize)) -> Stage {
    let play = |delay: usize| {
        let mut library = Library::new();
        for record in records().into_iter().filter(|record| record.id() != late) {
            library.add(record).unwrap();
        }
        let mut stage = Stage::of(library);
        for step in 0..640 {
            if step == delay {
                stage.world.library_mut().add(record(late)).unwrap();
            }
            story(&mut stage, step);
            stage.run(1);
            // Whatever waits is in snapshots.
            if step % 7 == 0 {
                stage.world.restore(&stage.world.snapshot()).unwrap();
            }
        }
        stage
    };
    let outcome = |stage: &Stage, id| {
        let is_of_loading = |event: &Event| {
            matches!(
                event,
                Event::NeedsRecord { .. } | Event::Packet(Receipt::Deferred)
            )
        };
        let news = stage.heard(id, |event| Some(event).filter(|it| !is_of_loading(it)));
        let state = stage.world.actor(id).map(Actor::snapshot);
        (stage.world.position(id), news, state)
    };
    let warm = play(0);
    for &delay in delays {
        let cold = play(delay);
        assert!(
            cold.events
                .as_slice()
                .iter()
                .any(|(_, event)| *event == Event::NeedsRecord { id: late })
        );
        for id in [A, B, C] {
            assert_eq!(outcome(&cold, id), outcome(&warm, id), "{id} after {delay}");
        }
    }
    warm
}

#[test]
fn a_chase_ends_the_same_however_long_its_target_loads() {
    let warm = assert_same_outcome(MODEL.0, &[1, 5, 40, 600], |stage, step| match step {
        0 => {
            stage.create(A, stranger(at(0.0, 0.0)));
            stage.create(B, creature(at(0.0, 20.0)));
        }
        2 => _ = stage.tell(A, chase(B)),
        30 => _ = stage.tell(B, state(M::WALK_FORWARD)),
        94 => _ = stage.tell(B, state(M::READY)),
        _ => {}
    });
    assert_eq!(warm.endings(A), [None]);
    assert!(
        (22.0..24.0).contains(&warm.origin(A).y),
        "{:?}",
        warm.origin(A)
    );
}

#[test]
fn so_do_sticking_turning_and_a_chase_of_the_chaser() {
    let turn = order(MovementKind::TurnToObject {
        target: B,
        fallback_heading: 200.0,
        params: MoveParams::default(),
    });
    for first in [stick(B), turn, chase(B)] {
        let warm = assert_same_outcome(MODEL.0, &[3, 20, 300], |stage, step| match step {
            0 => {
                stage.create(A, stranger(at(0.0, 0.0)));
                stage.create(B, creature(at(4.0, 0.0)));
                stage.create(C, stranger(at(0.0, -9.0)));
            }
            1 => _ = stage.tell(A, first.clone()),
            2 => _ = stage.tell(C, chase(A)),
            _ => {}
        });
        assert!((warm.heading(A) - 90.0).abs() < 1.0);
    }
}

#[test]
fn a_target_that_is_deleted_before_it_has_loaded_is_lost_all_the_same() {
    let warm = assert_same_outcome(CHEST.0, &[5, 100], |stage, step| match step {
        0 => {
            stage.create(A, creature(at(0.0, 0.0)));
            stage.create(B, stranger(at(0.0, 20.0)));
            stage.tell(A, chase(B));
        }
        32 => _ = stage.send(B, Update::Delete { instance: 0 }),
        _ => {}
    });
    assert_eq!(warm.endings(A), [Some(MotionError::TargetLost)]);
}

#[test]
fn an_objects_own_messages_act_at_the_times_that_they_came() {
    let warm = assert_same_outcome(CHEST.0, &[1, 50, 500], |stage, step| match step {
        0 => _ = stage.create(A, stranger(at(0.0, 0.0))),
        4 => _ = stage.tell(A, state(M::WALK_FORWARD)),
        36 => _ = stage.tell(A, actions(M::READY, &[M::WAVE])),
        120 => stage.throw(A, Vec3::new(1.0, 0.0, 4.0)),
        200 => _ = stage.create(A, life(1, stranger(at(0.0, 7.0)))),
        210 => _ = stage.send(A, motion(1, 1, state(M::WALK_FORWARD))),
        242 => _ = stage.send(A, motion(1, 2, state(M::READY))),
        _ => {}
    });
    assert_eq!((warm.origin(A).y, warm.hooks(A).len()), (9.0, 1));
}

#[test]
fn a_player_that_loads_late_is_the_player_and_is_chased() {
    let warm = assert_same_outcome(CHEST.0, &[2, 90], |stage, step| {
        if step == 0 {
            stage.send(A, Update::Player);
            stage.create(A, stranger(at(0.0, 20.0)));
            stage.create(B, creature(at(0.0, 0.0)));
            stage.tell(B, chase(A));
            stage.send(A, Update::PlayerTeleport { sequence: 1 });
        }
    });
    assert!(warm.actor(A).is_local() && warm.world.is_in_portal_space());
    assert!(warm.origin(B).y > 18.0);
}

#[test]
fn a_target_that_never_loads_holds_a_chaser_up_only_for_a_while() {
    let mut stage = Stage::with(creature(at(0.0, 9.0)));
    let absent = Description {
        setup: Some(SetupId(0x0200_0999)),
        ..creature(at(0.0, 20.0))
    };
    stage.create(B, absent);
    assert_eq!(stage.tell(A, chase(B)), Receipt::Deferred);
    stage.run(1024);
    let problems = stage.world.status(A).unwrap().problems;
    assert_eq!(problems[0].kind, ProblemKind::NotStepped);
    stage.run(1);
    // It has made up for the wait, on the way to the order's own position.
    assert_eq!(stage.endings(A), [None]);
    assert!(stage.origin(A).y < 1.5);
    assert_eq!(stage.tell(A, chase(B)), Receipt::Applied);
    assert!(stage.world.is_loading(B) && stage.world.deadline(B).is_none());
}

fn requests(stage: &Stage) -> Vec<u32> {
    let request = |&(_, event): &(_, Event)| match event {
        Event::NeedsRecord { id } => Some(id),
        _ => None,
    };
    stage.events.as_slice().iter().filter_map(request).collect()
}

#[test]
fn a_record_is_asked_for_once_however_many_objects_wait() {
    let mut stage = Stage::of(Library::new());
    for id in 1..=50 {
        stage.create(ObjectId(id), creature(at(0.0, 0.0)));
    }
    // The host answers one request in each step.
    let mut answered = 0;
    while let Some(&id) = requests(&stage).get(answered) {
        stage.world.library_mut().add(record(id)).unwrap();
        stage.run(1);
        answered += 1;
    }
    let animations = library().table(CREATURE).unwrap().animations();
    assert_eq!((stage.world.len(), answered), (50, 2 + animations.len()));
}

/// Lets minutes pass.
fn idle(stage: &mut Stage, minutes: usize) {
    for _ in 0..minutes * 60 {
        stage.world.step(1.0, &mut stage.events).unwrap();
    }
}

#[test]
fn records_from_the_file_go_when_unused_and_come_back_on_need() {
    let (mut stage, file) = (Stage::of(Library::new()), file_with(0, None));
    let flag = Description {
        setup: Some(FLAG),
        ..Description::default()
    };
    stage.create(A, door(M::OFF, at(0.0, 0.0)));
    stage.create(B, creature(at(0.0, 0.0)));
    stage.create(FAR, flag);
    stage.world.load_waiting(&file, &mut stage.events).unwrap();
    let ids = [
        DOOR.0,
        Swing.id().0,
        FLAG.0,
        Flutter.id().0,
        MODEL.0,
        Walk.id().0,
    ];
    let loaded = |stage: &Stage| ids.map(|id| stage.world.library().contains(id));
    idle(&mut stage, 5);
    assert_eq!(loaded(&stage), [true; 6]);

    for id in [A, FAR] {
        stage.send(id, Update::Delete { instance: 0 });
    }
    idle(&mut stage, 2);
    assert_eq!(loaded(&stage), [true; 6]);
    idle(&mut stage, 1);
    assert_eq!(loaded(&stage), [false, false, false, false, true, true]);

    stage.create(A, door(M::ON, at(0.0, 0.0)));
    assert_eq!(stage.count(A, Event::NeedsRecord { id: DOOR.0 }), 2);
    stage.world.load_waiting(&file, &mut stage.events).unwrap();
    assert_eq!(stage.showing(A), (Swing, 7.0));
}

#[test]
fn only_what_the_host_can_fetch_again_is_given_back() {
    let mut stage = Stage::of(Library::new());
    let library = stage.world.library_mut();
    let bytes = |id| record(id).to_bytes().unwrap();
    library.add_record(&bytes(CHEST.0)).unwrap();
    for id in [
        CHEST.0,
        DOOR.0,
        Swing.id().0,
        FLAG.0,
        FLAG.0,
        Flutter.id().0,
    ] {
        library.cache_record(&bytes(id)).unwrap();
    }
    library.body(Some(DOOR), None).unwrap();
    idle(&mut stage, 4);
    let library = stage.world.library_mut();
    assert!(library.body(Some(DOOR), Some(CHEST)).is_ok() && library.contains(Swing.id().0));
    assert_eq!(library.missing(None, Some(FLAG)), [FLAG.0]);
    assert!(!library.contains(Flutter.id().0));
}
