//! Restoring refuses a state that no object could be in.

use interpreter::snapshot::StoredInterpreter;
use serde_json::{Value, json};

use crate::harness::*;

#[test]
fn a_stored_state_is_restored_only_within_its_limits() {
    let mut a = creature();
    a.add(TARGET, 5.0, 0.0);
    a.press(C::TURN_LEFT).start(C::WALK_FORWARD).start(C::WAVE);
    a.go(Goal::Object(TARGET), plain());
    a.receive(Update::Position(whereabouts(1, facing(1.0, 2.0, 0.0))));
    let stored = serde_json::to_value(StoredInterpreter::of(&a.me)).unwrap();
    let many = |path: &str, count| json!(vec![&stored.pointer(path).unwrap()[0]; count]);
    let sticky = json!({"target": 2, "radius": 0.5, "deadline": 1.0, "reported": null});
    let limit = |path, most| (path, many(path, most), many(path, most + 1));
    let cases = [
        ("/last_stamp", json!(0x7FFF), json!(0x8000)),
        ("/extras/keys/stamp", json!(0x7FFF), json!(0x8000)),
        limit("/extras/raw_actions", 31),
        limit("/extras/keys/held", 6),
        limit("/extras/glide/nodes", 20),
        ("/extras/glide/window_steps", json!(4), json!(5)),
        ("/extras/sticky", Value::Null, sticky),
        ("/extras/watch/target", json!("0x2"), json!("0x3")),
        ("/extras/glide/nodes/0/origin/2", json!(3.0), json!("NaN")),
        (
            "/extras/glide/nodes/0/rotation",
            json!([0.6, 0, 0, 0.8]),
            json!([0.6, 0, 0, 0.79]),
        ),
    ];
    for (path, possible, impossible) in cases {
        let restores = |value| {
            let edited = with(stored.clone(), |s| *s.pointer_mut(path).unwrap() = value);
            let edited: StoredInterpreter = serde_json::from_value(edited).unwrap();
            edited.restore(&human()).is_ok()
        };
        assert_eq!(
            [possible, impossible].map(restores),
            [true, false],
            "{path}"
        );
    }
}
