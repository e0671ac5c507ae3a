//! Every case of `tests/retail/observations.json`. Each test runs either the predictions or the
//! fitted cases, which are weaker evidence.

use std::collections::BTreeMap;

use acmotion::wire::{ClientMessage, Report};
use acmotion::*;
use replay::recording::Change;
use serde::Deserialize;

use super::{HUMAN, human, human_library};
use crate::support::project_path;

const PLAYER: ObjectId = ObjectId(0x5000_0001);

#[derive(Deserialize)]
struct Observations {
    tolerance: Tolerance,
    motion: Vec<Case<MotionCase>>,
    jumps: Vec<Case<JumpCase>>,
    move_to: Vec<Case<MoveToCase>>,
    raw_states: Vec<RawCase>,
}

#[derive(Deserialize)]
struct Tolerance {
    distance: f64,
    distance_uphill: f64,
    yaw: f64,
    velocity: f64,
    heading_degrees: f32,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "UPPERCASE")]
enum Kind {
    Prediction,
    Fitted,
}

#[derive(Deserialize)]
struct Case<T> {
    name: String,
    kind: Kind,
    #[serde(flatten)]
    body: T,
}

#[derive(Deserialize)]
struct MotionCase {
    run_rate: Option<f32>,
    verdicts: BTreeMap<String, String>,
    steps: Vec<Step>,
}

#[derive(Deserialize)]
struct Step {
    r#do: Vec<Deed>,
    wait: f64,
    #[serde(default)]
    shift: f64,
    #[serde(default)]
    joins_next: bool,
    reported: Option<Reported>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Deed {
    Keys(Keys),
    StopCompletely(bool),
    ServerState { style: String, forward: String },
    Contact(bool),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    run: bool,
    forward: Option<String>,
    turn: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Reported {
    right: Option<f64>,
    forward: Option<f64>,
    yaw: f64,
}

#[derive(Deserialize)]
struct JumpCase {
    keys: Keys,
    run_rate: Option<f32>,
    jump_skill: Option<u32>,
    extent: f32,
    reported_velocity: [f32; 3],
}

#[derive(Deserialize)]
struct MoveToCase {
    r#type: u8,
    flags: String,
    distance_to_object: Option<f32>,
    walk_run_threshold: Option<f32>,
    start: [f32; 3],
    start_heading: f32,
    target: [f32; 3],
    reported_heading: f32,
    reported_gait: Option<String>,
}

#[derive(Deserialize)]
struct RawCase {
    flags: String,
    fields: RawFields,
    contact: bool,
    long_jump: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RawFields {
    hold_key: Option<u8>,
    style: Option<String>,
    forward: Option<String>,
    forward_hold_key: Option<u8>,
    turn: Option<String>,
}

fn observations() -> Observations {
    let json = std::fs::read(project_path("tests/retail/observations.json")).unwrap();
    serde_json::from_slice(&json).unwrap()
}

fn command(name: &str) -> MotionCommand {
    name.parse().unwrap()
}

fn word(text: &str) -> u32 {
    u32::from_str_radix(text.trim_start_matches("0x"), 16).unwrap()
}

/// A local player in a world that never lands it of its own accord.
struct Game {
    world: World,
    /// The forward key and the turn key.
    held: [Option<MotionCommand>; 2],
    events: Events,
}

impl Game {
    fn new(body: &Body, run_rate: Option<f32>) -> Self {
        let (mut world, mut events) = (World::default(), Events::new());
        world.settings_mut().flat_ground = false;
        let mut spawn = Spawn::player().with_id(PLAYER);
        spawn.abilities.run_rate = run_rate;
        world
            .spawn(body.clone(), spawn, Position::default(), &mut events)
            .unwrap();
        Self {
            world,
            held: [None; 2],
            events,
        }
    }

    fn actor(&self) -> &Actor {
        self.world.actor(PLAYER).unwrap()
    }

    fn position(&self) -> Position {
        self.world.position(PLAYER).unwrap()
    }

    #[track_caller]
    fn apply(&mut self, input: Input) {
        self.world.apply(PLAYER, input, &mut self.events).unwrap();
    }

    fn obey(&mut self, movement: Movement) {
        self.world
            .obey(PLAYER, &movement, &mut self.events)
            .unwrap();
    }

    fn wait(&mut self, seconds: f64) {
        self.world.step(seconds as f32, &mut self.events).unwrap();
    }

    fn hold(&mut self, keys: &Keys) {
        self.apply(Input::HoldRun(keys.run));
        let wanted = [&keys.forward, &keys.turn].map(|key| key.as_deref().map(command));
        for (old, new) in self
            .held
            .into_iter()
            .zip(wanted)
            .filter(|(old, new)| old != new)
        {
            new.into_iter()
                .for_each(|key| self.apply(Input::Press(key.into())));
            old.into_iter()
                .for_each(|key| self.apply(Input::Release(key)));
        }
        self.held = wanted;
    }

    fn carry_out(&mut self, deed: &Deed) {
        match deed {
            Deed::Keys(keys) => self.hold(keys),
            Deed::StopCompletely(true) => {
                self.apply(Input::StopCompletely);
                for key in std::mem::take(&mut self.held).into_iter().flatten() {
                    self.apply(Input::Release(key));
                }
            }
            Deed::ServerState { style, forward } => {
                let state = MotionState {
                    style: command(style),
                    forward: command(forward),
                    ..MotionState::default()
                };
                self.obey(state.into());
            }
            Deed::Contact(false) => self.apply(Input::Contact(Contact::Air)),
            Deed::StopCompletely(false) | Deed::Contact(true) => panic!("no case does this"),
        }
    }
}

fn check_motion(body: &Body, case: &MotionCase, tolerance: &Tolerance) -> Result<(), String> {
    let mut game = Game::new(body, case.run_rate);
    for (step, number) in case.steps.iter().zip(1..) {
        step.r#do.iter().for_each(|deed| game.carry_out(deed));
        game.wait(step.wait + step.shift);
        if step.joins_next {
            continue;
        }
        let played = Change::from(game.position().transform());
        game.world.place(PLAYER, Position::default()).unwrap();
        let Some(reported) = &step.reported else {
            continue;
        };
        let distance_fits = match (reported.right, reported.forward) {
            (Some(right), Some(forward)) => {
                libm::hypot(played.right - right, played.forward - forward) <= tolerance.distance
            }
            (None, Some(forward)) => (played.forward - forward).abs() <= tolerance.distance_uphill,
            _ => true,
        };
        if !distance_fits || (played.yaw - reported.yaw).abs() > tolerance.yaw {
            return Err(format!("step {number} gives {played:?}"));
        }
    }
    Ok(())
}

fn check_jump(body: &Body, case: &JumpCase, tolerance: &Tolerance) -> Result<(), String> {
    let mut game = Game::new(body, case.run_rate);
    let mut abilities = game.actor().abilities();
    abilities.jump_skill = case.jump_skill.unwrap_or_default();
    game.apply(Input::SetAbilities(abilities));
    game.hold(&case.keys);
    game.wait(1.0);
    game.apply(Input::ChargeJump);
    game.apply(Input::ReleaseJump(case.extent));
    let launched = game.events.drain().find_map(|(_, event)| match event {
        Event::Jumped { velocity, .. } => Some(velocity),
        _ => None,
    });
    let error = launched.ok_or("no jump")? - case.reported_velocity.into();
    (error.length() <= tolerance.velocity)
        .then_some(())
        .ok_or(format!("off by {error:?}"))
}

/// Plays the order until its turn is over, then looks at the heading and the gait.
fn check_move_to(body: &Body, case: &MoveToCase, tolerance: &Tolerance) -> Result<(), String> {
    let mut game = Game::new(body, Some(1.5));
    let at = |origin: [f32; 3], heading| Position {
        cell: 0,
        origin: origin.into(),
        rotation: Quat::from_heading(heading),
    };
    let (target, there) = (ObjectId(0x8000_0001), at(case.target, 0.0));
    game.world
        .place(PLAYER, at(case.start, case.start_heading))
        .unwrap();
    let spawn = Spawn::object().with_id(target);
    game.world
        .spawn(body.clone(), spawn, there, &mut game.events)
        .unwrap();
    game.apply(Input::HoldRun(true));

    let usual = MoveParams::default();
    let params = MoveParams {
        flags: MoveFlags::from_bits_retain(word(&case.flags)),
        distance_to_object: case.distance_to_object.unwrap_or(usual.distance_to_object),
        walk_run_threshold: case.walk_run_threshold.unwrap_or(usual.walk_run_threshold),
        ..usual
    };
    let kind = match case.r#type {
        6 => MovementKind::MoveToObject {
            target,
            fallback: Location::default(),
            params,
            run_rate: 1.0,
        },
        _ => MovementKind::TurnToObject {
            target,
            fallback_heading: 0.0,
            params,
        },
    };
    game.obey(Movement {
        style: MotionCommand::NON_COMBAT,
        kind,
    });
    for _ in 0..90 {
        game.wait(1.0 / 30.0);
        if game.actor().state().forward != MotionCommand::READY {
            break;
        }
    }
    let gait = match game.actor().state().forward {
        MotionCommand::RUN_FORWARD => Some("run"),
        MotionCommand::WALK_FORWARD => Some("walk"),
        _ => None,
    };
    let heading = game.position().rotation.heading();
    let fits = (heading - case.reported_heading).abs() <= tolerance.heading_degrees;
    (fits && gait == case.reported_gait.as_deref())
        .then_some(())
        .ok_or(format!("heading {heading}, gait {gait:?}"))
}

/// Runs the cases of one kind, and gives their number.
#[track_caller]
fn run<T>(
    cases: fn(&Observations) -> &[Case<T>],
    kind: Kind,
    check: fn(&Body, &T, &Tolerance) -> Result<(), String>,
) -> usize {
    let (all, body) = (observations(), human());
    let chosen: Vec<_> = cases(&all)
        .iter()
        .filter(|case| case.kind == kind)
        .collect();
    let failure = |case: &&Case<T>| {
        let error = check(&body, &case.body, &all.tolerance).err()?;
        Some(format!("{}: {error}", case.name))
    };
    assert_eq!(Vec::from_iter(chosen.iter().filter_map(failure)), [""; 0]);
    chosen.len()
}

#[test]
fn predicted_movement_is_what_the_client_reported() {
    assert_eq!(run(|all| &all.motion, Kind::Prediction, check_motion), 12);
}

#[test]
fn fitted_movement_is_reproduced() {
    assert_eq!(run(|all| &all.motion, Kind::Fitted, check_motion), 10);
}

#[test]
fn predicted_jumps_launch_as_the_clients_did() {
    assert_eq!(run(|all| &all.jumps, Kind::Prediction, check_jump), 5);
}

#[test]
fn fitted_jumps_are_reproduced() {
    assert_eq!(run(|all| &all.jumps, Kind::Fitted, check_jump), 2);
}

#[test]
fn predicted_move_tos_take_the_clients_heading_and_gait() {
    assert_eq!(run(|all| &all.move_to, Kind::Prediction, check_move_to), 5);
}

/// All are predictions but the one with a key of its own on the forward axis, which is told it.
#[test]
fn key_presses_give_the_raw_states_that_the_client_sent() {
    let (cases, body) = (observations().raw_states, human());
    assert_eq!(cases.len(), 14);
    for case in cases {
        let (mut game, fields) = (Game::new(&body, None), &case.fields);
        let is_run = |key| key == Some(HoldKey::Run as u8);
        let hold = if is_run(fields.forward_hold_key) {
            HoldKey::Run
        } else {
            HoldKey::Current
        };
        game.apply(Input::HoldRun(is_run(fields.hold_key)));
        let mut press = |name: &Option<String>, hold, absent| {
            let Some(command) = name.as_deref().map(command) else {
                return absent;
            };
            game.apply(Input::Press(Key { command, hold }));
            command
        };
        let expected = MotionState {
            style: press(&fields.style, HoldKey::Current, MotionCommand::NON_COMBAT),
            forward: press(&fields.forward, hold, MotionCommand::READY),
            turn: press(&fields.turn, HoldKey::Current, MotionCommand::NONE),
            ..MotionState::default()
        };
        if case.long_jump {
            game.apply(Input::ChargeJump);
        }
        if !case.contact {
            game.apply(Input::Contact(Contact::Air));
        }

        let sent = game.actor().outgoing(game.position());
        assert_eq!(sent.state.motion, expected);
        assert_eq!(
            (sent.contact, sent.long_jump),
            (case.contact, case.long_jump)
        );
        let bytes = ClientMessage::new(1, Report::MoveToState(sent))
            .encode()
            .unwrap();
        assert_eq!(
            bytes[12..16],
            word(&case.flags).to_le_bytes(),
            "{}",
            case.flags
        );
    }
}

#[test]
fn a_turn_rate_one_percent_off_fails_exactly_the_cases_that_turn() {
    let mut library = human_library();
    let mut table = library.table(HUMAN).unwrap().clone();
    for entry in table.cycles.iter_mut().chain(&mut table.modifiers) {
        entry.omega = entry.omega.map(|omega| omega * 1.01);
    }
    library.add(table).unwrap();
    let (all, wrong) = (observations(), library.body(Some(HUMAN), None).unwrap());
    let mut failures = 0;
    for case in &all.motion {
        let fails = check_motion(&wrong, &case.body, &all.tolerance).is_err();
        let turns = case.body.verdicts["no_turn_factor"] == "fails";
        assert_eq!(fails, turns, "{}", case.name);
        failures += usize::from(fails);
    }
    assert_eq!(failures, 10);
}
