//! Scenarios in which items and hooks once went wrong. Expectations are derived from the
//! specification.

use acmotion::wire::ServerMessage;
use acmotion::{Dat, ObjectId, Position, PositionUpdate, Settings, Update, Vec3};
use replay::scenario::Scenario;
use replay::trace::{TraceLine, TraceWriter, compare};

use crate::support::project_path;

const PLAYER: u64 = 0x5000_0001;
const OTHER: u64 = 0x8000_0002;

/// The trace of a field case with `more` ops after its own.
fn trace(case: &str, more: &str) -> String {
    let dat = Dat::new(std::fs::read(project_path("dat-fixtures/portal.dat")).unwrap()).unwrap();
    let ops = std::fs::read_to_string(project_path(&format!("tests/field-cases/{case}.jsonl")));
    let (ops, settings, mut out) = (ops.unwrap() + more, Settings::default(), Vec::new());
    let scenario = Scenario::read(ops.as_bytes(), settings.numbering()).unwrap();
    scenario
        .play(&dat, settings, &mut TraceWriter::new(&mut out, &mut |_| {}))
        .unwrap();
    String::from_utf8(out).unwrap()
}

fn lines_of(id: u64, trace: &str) -> Vec<TraceLine> {
    let lines = trace
        .lines()
        .map(|line| serde_json::from_str::<TraceLine>(line).unwrap());
    lines.filter(|line| line.id == id).collect()
}

fn last_position(id: u64, trace: &str) -> [f64; 3] {
    lines_of(id, trace).pop().unwrap().position.unwrap()
}

#[test]
fn a_wielded_item_follows_the_hand() {
    let trace = trace("wield", "");
    let holders = Vec::from_iter(
        lines_of(OTHER, &trace)
            .iter()
            .map(|line| line.holder.unwrap()),
    );
    assert_eq!(holders, [None, None, Some(PLAYER), Some(PLAYER)]);
    let [player, item] = [PLAYER, OTHER].map(|id| last_position(id, &trace));
    assert!(player[1] > 27.0, "{player:?}");
    let reach = libm::hypot(item[0] - player[0], item[1] - player[1]);
    assert!(reach < 0.6 && item[2] > 1.0, "{item:?}");
}

#[test]
fn a_trace_that_expects_no_holder_differs_from_one_that_has_one() {
    let trace = trace("wield", "");
    let holder = format!(r#""holder":{PLAYER},"#);
    let differs = |instead| {
        let expected = trace.replace(&holder, instead);
        compare(expected.as_bytes(), trace.as_bytes())
            .unwrap()
            .divergence
            .is_some()
    };
    assert_eq!(
        [&holder, "", r#""holder":null,"#].map(differs),
        [false, false, true]
    );
}

#[test]
fn an_item_that_is_picked_up_appears_at_once_where_it_is_dropped() {
    let position = Position {
        cell: 0xA9B4_0011,
        origin: Vec3::new(62.0, 20.0, 0.0),
        ..Position::default()
    };
    let dropped = PositionUpdate {
        sequence: 2,
        position,
        contact: true,
        ..PositionUpdate::default()
    };
    let message = ServerMessage::new(ObjectId(OTHER as u32), Update::Position(dropped));
    let op = format!(
        r#"{{"op":"packet","hex":"{}"}}"#,
        hex::encode(message.encode().unwrap())
    );
    assert_eq!(
        last_position(OTHER, &trace("pick-up", &op)),
        [62.0, 20.0, 0.0]
    );
}

/// At scale 1 it runs 20.34 m, and the hook's is 1.5. The same animation's SetOmega hook has spun it
/// while it stood (B54, B26), so it runs tilted, and the level ground takes its share (B35).
#[test]
fn a_scale_hook_lengthens_the_stride() {
    let lines = lines_of(OTHER, &trace("scale-hook", ""));
    let [.., start, _, end] = &lines[..] else {
        panic!("{lines:?}")
    };
    let ([x0, y0, _], [x1, y1, _]) = (start.position.unwrap(), end.position.unwrap());
    let [w, x, y, z] = end.rotation.unwrap();
    let rise = 2.0 * (y * z + w * x);
    let strides = libm::hypot(x1 - x0, y1 - y0) / (1.0 - rise * rise).sqrt();
    assert!(
        (strides - 30.5).abs() < 0.02,
        "{strides} m at a rise of {rise}"
    );
}
