//! A stored sequencer plays on, an impossible one is refused, and rigs are told apart.

use sequencer::snapshot::{Impossible, StoredSequencer};
use serde_json::{Value, json};

use crate::harness::*;

/// Part way through a link, under two modifiers, with one of two done signals counted.
fn busy() -> Story {
    let table = example().link(PEACE, READY, WALK, plays(&["First", "Second"]));
    let mut story = Story::new(table);
    story.start_at(WALK, 2.0).start(TURN).start(SIDE).play(2.75);
    story
}

#[test]
fn a_restored_sequencer_plays_on_as_the_original_does() {
    let mut story = busy();
    let mut twin = story.clone();
    twin.sequencer = StoredSequencer::of(&story).restore(story.rig()).unwrap();
    assert_eq!((twin.state(), twin.credit()), (story.state(), 1));
    assert_eq!(twin.stop(WALK).advance(0.5), story.stop(WALK).advance(0.5));
    assert_eq!((twin.state(), twin.log), (story.state(), story.log));
}

/// Why `story` is refused with `value` stored at `path`.
fn fault(story: &Story, path: &str, value: Value) -> Option<&'static str> {
    let mut stored = serde_json::to_value(StoredSequencer::of(story)).unwrap();
    *stored.pointer_mut(path).unwrap() = value;
    let stored: StoredSequencer = serde_json::from_value(stored).unwrap();
    stored
        .restore(story.rig())
        .err()
        .map(|Impossible(fault)| fault)
}

#[test]
fn each_impossible_sequencer_is_refused_for_its_own_reason() {
    let story = busy();
    let stored = serde_json::to_value(StoredSequencer::of(&story)).unwrap();
    let limit = |path, most, reason| {
        let many = |count| json!(vec![&stored.pointer(path).unwrap()[0]; count]);
        (path, many(most), many(most + 1), reason)
    };
    let infinite = || json!(1e39);
    let cases = [
        (
            "/frame",
            json!(4.0_f64.next_down()),
            json!(4),
            "outside its node",
        ),
        ("/frame", json!(0), json!(-0.5), "outside its node"),
        (
            "/nodes/0/0/high",
            json!(3),
            json!(4),
            "node that the table lacks",
        ),
        (
            "/nodes/0/0/role",
            json!("Link"),
            json!("Cycle"),
            "node that the table lacks",
        ),
        ("/nodes/0/1", json!(-1), infinite(), "rate"),
        ("/omega/2", json!(1), infinite(), "velocity"),
        ("/speed", json!(3), json!(1e30), "speed"),
        ("/modifiers/0/1", json!(3), infinite(), "speed"),
        ("/modifiers/0/0", json!(JUMP.0), json!(WALK.0), "modifier"),
        ("/style", json!(M::NONE.0), json!(SWORD.0), "stance"),
        ("/credit", json!(1), json!(2), "done signals"),
        limit("/nodes", 8 * 1024, "too many nodes"),
        limit("/pending", 1024, "too many pending"),
        limit("/modifiers", 64, "too many modifiers"),
    ];
    for (path, possible, impossible, reason) in cases {
        assert_eq!(fault(&story, path, possible), None, "{path}");
        assert!(
            fault(&story, path, impossible).is_some_and(|fault| fault.contains(reason)),
            "{path}"
        );
    }
}

#[test]
fn a_sequencer_with_nothing_to_play_is_restored_only_at_frame_0_and_speed_1() {
    let story = Story::on(Rig::scenery(None, Settings::default()));
    assert_eq!(fault(&story, "/frame", json!(0)), None);
    assert!(fault(&story, "/frame", json!(1)).is_some());
    assert!(fault(&story, "/speed", json!(2)).is_some());
}

#[test]
fn only_what_bears_on_simulation_changes_a_fingerprint() {
    let print =
        |cycle: Entry, animation| Story::with(looping(cycle), animation).rig().fingerprint();
    let (cycle, still) = (|| plays(&["A"]), || blank("A", 4));
    let plain = print(cycle(), still());
    assert_eq!(print(cycle(), AnimationBuilder::new(id("A"), 3, 4)), plain);
    assert_eq!(print(cycle().with_velocity([-0.0; 3]), still()), plain);

    let scenery = |animation| Rig::scenery(animation, Settings::default()).fingerprint();
    let different = [
        plain,
        print(whole("A", 31.0), still()),
        print(range("A", 1, -1, 30.0), still()),
        print(cycle().with_velocity([1.0, 0.0, 0.0]), still()),
        print(cycle().with_omega([1.0, 0.0, 0.0]), still()),
        print(cycle().with_flags(EntryFlags::NO_MODIFIERS), still()),
        print(cycle(), still().root_motion(|_| v(1.0, 0.0, 0.0))),
        print(cycle(), still().hook(1, sound(1))),
        print(cycle(), still().hook(1, sound(2))),
        print(cycle(), still().hook(2, sound(2))),
        scenery(None),
        scenery(Some(reel(still()))),
    ];
    for (at, print) in different.iter().enumerate() {
        assert!(!different[..at].contains(print), "case {at}");
    }
}
