//! The expected traces in `tests/vectors/keys/` say what the worked sequences of keys.md (8) do.
//! The vectors' own test then holds the library to those traces.

use acmotion::wire::{Message, Report};
use acmotion::{HoldKey, MotionCommand as M, Numbering};
use replay::trace::{TraceEvent, TraceLine};

use crate::support::project_path;

/// A message in the specification's shorthand. A `w` marks a state without the run key.
fn shorthand(hex: &str) -> Option<String> {
    let Some(Message::Client(message)) =
        Message::decode(&hex::decode(hex).unwrap(), Numbering::Final).unwrap()
    else {
        panic!("{hex} is no game action");
    };
    let sent = match message.report {
        Report::MoveToState(sent) => sent,
        Report::Jump(jump) => return Some(format!("Jump {}", jump.extent)),
        _ => return None,
    };
    let (keys, has) = (
        sent.state.motion,
        |on: bool, word| if on { word } else { "" },
    );
    let words = [
        has(keys.forward == M::WALK_FORWARD, "F"),
        has(
            keys.forward == M::WALK_FORWARD && sent.state.forward_hold == HoldKey::Run,
            "*",
        ),
        has(keys.forward == M::WALK_BACKWARDS, "B"),
        has(keys.turn == M::TURN_LEFT, "L"),
        has(keys.turn == M::TURN_RIGHT, "R"),
        has(
            sent.actions.iter().any(|action| action.command == M::WAVE),
            "Wave",
        ),
        has(sent.long_jump, "flag"),
        has(sent.state.hold_key != HoldKey::Run, "w"),
    ];
    Some(format!("[{}]", words.concat()))
}

#[test]
fn each_sequence_sends_and_ends_as_the_specification_says() {
    // What is sent, and the cycles that play in turn. The fourth has D9's two more states, and in
    // the twelfth the press while dead lets go of the run key (K19).
    let sequences = [
        ("01_two_turn_keys", "[R] [L] [L] []", "TurnRight Ready"),
        (
            "02_forward_and_back",
            "[F] [B] [F] []",
            "RunForward WalkForward RunForward Ready",
        ),
        (
            "03_back_ends_auto_run",
            "[F*] [B] []",
            "RunForward WalkForward Ready",
        ),
        (
            "04_run_key",
            "[F] [Fw] [F]",
            "RunForward WalkForward RunForward",
        ),
        (
            "05_held_through_a_stance",
            "[F]",
            "RunForward Ready RunForward",
        ),
        (
            "06_release_during_a_move_to",
            "[F]",
            "RunForward Ready WalkForward Ready",
        ),
        (
            "07_an_order_ends_auto_run",
            "[F*] [L] []",
            "RunForward Ready TurnRight Ready",
        ),
        (
            "08_wave",
            "[F] [] [Wave] [L] [L] []",
            "RunForward Ready TurnRight Ready",
        ),
        (
            "09_running_jump",
            "[F] [F] Jump 0.5",
            "RunForward Falling RunForward",
        ),
        ("10_an_order_cancels_the_charge", "[flag]", ""),
        ("11_teleport_ends_auto_run", "[F*] []", "RunForward Ready"),
        ("12_press_while_dead", "[] [Lw]", "Dead Ready TurnRight"),
        (
            "13_cast",
            "[F] [] [L] []",
            "RunForward Ready TurnRight Ready",
        ),
        ("14_dual_wield_jump", "[flag] Jump 0.5", "Falling"),
    ];
    for (name, sends, cycles) in sequences {
        let path = project_path("tests/vectors/keys").join(format!("{name}.trace.jsonl"));
        let text = std::fs::read_to_string(path).unwrap();
        let lines: Vec<TraceLine> = text
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect();
        let events = lines.iter().flat_map(|line| line.events.iter().flatten());
        let sent = events.filter_map(|event| match event {
            TraceEvent::Send(hex) => shorthand(&hex.0),
            _ => None,
        });
        // Each scenario begins by holding the run key.
        assert_eq!(
            sent.collect::<Vec<_>>().join(" "),
            format!("[] {sends}"),
            "{name}"
        );
        let mut played: Vec<_> = lines
            .iter()
            .map(|line| line.substate.clone().unwrap().0)
            .collect();
        played.dedup();
        assert_eq!(played[1..].join(" "), cycles, "{name}");
    }
}
