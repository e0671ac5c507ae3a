//! Restoring refuses a state that no object could be in, and text spells every value to the bit.

use interpreter::snapshot::{Command, Form, Hex, Real32, StoredInterpreter};
use serde_json::{Value, json};

use crate::harness::*;

#[test]
fn a_stored_state_is_restored_only_within_its_limits() {
    let mut a = creature();
    a.add(TARGET, 5.0, 0.0);
    a.press(C::TURN_LEFT).start(C::WALK_FORWARD).start(C::WAVE);
    a.go(Goal::Object(TARGET), plain());
    a.receive(Update::Position(whereabouts(1, facing(1.0, 2.0, 0.0))));
    let stored = serde_json::to_value(<StoredInterpreter>::of(&a.me)).unwrap();
    let many = |path: &str, count| json!(vec![&stored.pointer(path).unwrap()[0]; count]);
    let sticky = json!({"target": 2, "radius": 0.5, "deadline": 1.0, "reported": null});
    let limit = |path, most| (path, many(path, most), many(path, most + 1));
    let cases = [
        ("/last_stamp", json!(0x7FFF), json!(0x8000)),
        ("/extras/controls/stamp", json!(0x7FFF), json!(0x8000)),
        limit("/extras/raw_actions", 31),
        limit("/extras/glide/nodes", 20),
        ("/extras/glide/window_steps", json!(4), json!(5)),
        ("/extras/sticky", Value::Null, sticky),
        ("/extras/mover/recent/distance", json!("inf"), json!("NaN")),
        ("/scale", json!(2.0), json!("inf")),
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

#[test]
fn text_gives_a_number_back_to_the_bit() {
    // Read as an f64 and then rounded, the last one's shortest spelling gives its neighbour.
    for number in [0.1, -0.0, f32::NEG_INFINITY, f32::NAN, 7.038531e-26] {
        let text = serde_json::to_string(&Real32::<false>(number)).unwrap();
        let Real32::<false>(read) = serde_json::from_str(&text).unwrap();
        assert_eq!(read.to_bits(), number.to_bits(), "{text}");
    }
}

#[test]
fn text_spells_ids_in_hexadecimal_and_commands_by_name() {
    let written = json!([Hex(0x0900_00AB), Command::of(&C::WAVE)]);
    assert_eq!(written, json!(["0x090000AB", "Wave"]));
    let id = |value| serde_json::from_value::<Hex>(value).ok();
    for value in [json!(" 0X09 00 00 ab"), json!(0x0900_00AB)] {
        assert_eq!(id(value), Some(Hex(0x0900_00AB)));
    }
    for value in [json!("090000AB"), json!("0x100000000"), json!(-1)] {
        assert_eq!(id(value), None);
    }
}
