//! Chasers and their targets' reports (M24).

use crate::stage::*;

/// `A` at the origin, and `B` 10 m to the north.
fn pair() -> Stage {
    let mut stage = Stage::with(creature(at(0.0, 0.0)));
    stage.create(B, creature(at(0.0, 10.0)));
    stage
}

/// Puts `B` beside the chaser, and counts the steps until a report lets the chase end.
fn steps_until_noticed(stage: &mut Stage) -> usize {
    stage.world.place(B, at(0.0, 1.2)).unwrap();
    let ended = |_: &usize| {
        stage.run(1);
        !stage.endings(A).is_empty()
    };
    (1..64).find(ended).unwrap()
}

#[test]
fn m24_reports_come_on_the_targets_timer_whenever_the_watch_began() {
    for head_start in [3, 10, 16 + 10] {
        let mut stage = pair();
        stage.run(head_start);
        stage.tell(A, chase(B));
        // The report is sent in a step that is a multiple of 16, and A has had its turn by then.
        assert_eq!(
            (head_start + steps_until_noticed(&mut stage)) % 16,
            1,
            "{head_start}"
        );
    }
}

#[test]
fn m24_a_sleeping_target_keeps_its_timer() {
    let mut stage = Stage::with(creature(at(0.0, 0.0)));
    stage.create(B, door(M::OFF, at(0.0, 10.0)));
    stage.run(32 + 10);
    assert!(stage.actor(B).is_settled());
    stage.tell(A, chase(B));
    assert_eq!(steps_until_noticed(&mut stage), 7);
}

#[test]
fn m24_a_chaser_catches_a_target_that_walks_away() {
    let mut stage = pair();
    stage.tell(
        B,
        MotionState {
            forward_speed: 0.25,
            ..state(M::WALK_FORWARD)
        },
    );
    stage.tell(A, chase(B));
    stage.run(320);
    assert_eq!(stage.endings(A), [None]);
    assert!(stage.origin(A).y > 10.0);
}

#[test]
fn m24_a_target_that_goes_tells_every_chaser_and_sticker() {
    let departures: [fn(&mut Stage); 5] = [
        |stage| _ = stage.send(B, Update::Delete { instance: 0 }),
        |stage| _ = stage.create(B, life(1, creature(at(0.0, 10.0)))),
        |stage| stage.correct(B, at(0.0, 11.0), 1),
        |stage| stage.apply(B, Input::Teleport),
        |stage| stage.apply(B, Input::LeaveWorld),
    ];
    for depart in departures {
        let mut stage = pair();
        stage.create(C, creature(at(2.0, 10.0)));
        stage.tell(A, chase(B));
        stage.tell(C, stick(B));
        stage.run(2);
        assert_eq!(stage.actor(C).stuck_to(), Some(B));
        depart(&mut stage);
        assert_eq!(stage.endings(A), [Some(MotionError::TargetLost)]);
        assert_eq!([A, C].map(|id| stage.actor(id).watching()), [None, None]);
    }
}

/// A host that promises reports, at this time. It knows `B`, but not `C`, who holds it.
struct Silent(f64);

impl Scene for Silent {
    fn now(&self) -> f64 {
        self.0
    }

    fn position(&self) -> Position {
        at(0.0, 0.0)
    }

    fn object(&self, id: ObjectId) -> Option<Neighbour> {
        (id == B).then_some(Neighbour {
            parent: Some(C),
            ..Neighbour::default()
        })
    }

    fn relays_reports(&self) -> bool {
        true
    }
}

#[test]
fn m24_a_watch_with_no_report_times_out_after_ten_seconds() {
    let mut actor = Actor::new(
        library().body(None, Some(MODEL)).unwrap(),
        Spawn::creature().with_id(A),
    );
    let mut events = Events::new();
    actor.obey(&chase(B), &Silent(0.0), &mut events).unwrap();
    let gave_up = (
        A,
        Event::MoveEnded {
            error: Some(MotionError::TargetNotFound),
        },
    );
    for (now, expected) in [(10.0, false), (10.1, true)] {
        actor.begin_step(STEP, &Silent(now), &mut events).unwrap();
        actor.end_step(Contact::Ground, &Silent(now), &mut events);
        assert_eq!(events.as_slice().contains(&gave_up), expected);
    }
}

#[test]
fn m24_m25_an_object_created_stuck_waits_for_its_targets_next_report() {
    let mut stage = pair();
    stage.run(4);
    stage.create(
        C,
        Description {
            movement: Some(stick(B)),
            ..creature(at(0.0, 0.0))
        },
    );
    stage.run(11);
    assert_eq!(stage.origin(C), Vec3::ZERO);
    stage.run(1);
    assert!(stage.origin(C).y > 0.0);
}

#[test]
fn m25_sticking_to_a_held_object_sticks_to_its_holder_for_a_second() {
    let mut stage = pair();
    stage.create(
        C,
        Description {
            parent: Some(B),
            location: 1,
            ..creature(at(50.0, 0.0))
        },
    );
    stage.tell(A, stick(C));
    stage.run(32);
    assert_eq!(stage.actor(A).stuck_to(), Some(B));
    assert!((stage.origin(A).y - 8.7).abs() < 1e-3);
    stage.run(1);
    assert_eq!(stage.actor(A).stuck_to(), None);
}

#[test]
fn o21_a_held_object_is_released_for_good_when_its_holder_is_deleted() {
    for restored in [false, true] {
        let mut stage = pair();
        let sword = Description {
            parent: Some(B),
            location: 1,
            ..creature(at(50.0, 0.0))
        };
        stage.create(C, sword);
        if restored {
            stage.world.restore(&stage.world.snapshot()).unwrap();
        }
        stage.send(B, Update::Delete { instance: 0 });
        stage.create(B, life(1, creature(at(0.0, 10.0))));
        stage.tell(A, stick(C));
        assert_eq!(stage.actor(A).stuck_to(), Some(C));
    }
}
